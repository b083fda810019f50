package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// results are the output of one run of the benchmarks.
type results struct {
	raw        string
	cpu, cores string
	benchmarks []benchmark // in the order that they ran
}

// benchmark has every sample of each unit: more than one with -count.
type benchmark struct {
	path    []string // the parts of its name
	samples map[string][]float64
}

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-(\d+))?\s+\d+\s+(.*)`)

func parse(raw string) (results, error) {
	r, passed := results{raw: raw, cores: "1"}, false
	for line := range strings.Lines(raw) {
		line = strings.TrimSpace(line)
		passed = passed || line == "PASS"
		if strings.HasPrefix(line, "FAIL") || strings.HasPrefix(line, "--- FAIL") {
			return r, errors.New("the benchmarks failed")
		}
		if cpu, ok := strings.CutPrefix(line, "cpu: "); ok {
			r.cpu = cpu
		}
		m := resultLine.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		if m[2] != "" {
			r.cores = m[2]
		}
		if err := r.add(strings.Split(m[1], "/"), strings.Fields(m[3])); err != nil {
			return r, fmt.Errorf("benchmark %s: %w", m[1], err)
		}
	}
	if !passed {
		return r, errors.New("the benchmarks did not finish")
	}
	return r, nil
}

func (r *results) add(path, valuesAndUnits []string) error {
	i := slices.IndexFunc(r.benchmarks, func(b benchmark) bool { return slices.Equal(b.path, path) })
	if i < 0 {
		i, r.benchmarks = len(r.benchmarks), append(r.benchmarks, benchmark{path, map[string][]float64{}})
	}
	for pair := range slices.Chunk(valuesAndUnits, 2) {
		value, err := strconv.ParseFloat(pair[0], 64)
		if err != nil || len(pair) < 2 {
			return fmt.Errorf("%q is not a value and its unit", pair)
		}
		r.benchmarks[i].samples[pair[1]] = append(r.benchmarks[i].samples[pair[1]], value)
	}
	return nil
}

// group is the benchmarks whose names have some parts in common. Sizes are left
// out of those parts, so that a -short run gets a table too.
type group []benchmark

func (g group) with(parts ...string) group {
	return slices.DeleteFunc(slices.Clone(g), func(b benchmark) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(b.path, part) })
	})
}

// large returns the last to run, which is the larger if there are two sizes. It
// is empty if the group is.
func (g group) large() benchmark {
	if len(g) == 0 {
		return benchmark{}
	}
	return g[len(g)-1]
}

// small returns the smaller of two sizes, and is empty unless both ran.
func (g group) small() benchmark {
	if len(g) < 2 {
		return benchmark{}
	}
	return g[0]
}

// value returns the median of a unit, or NaN if it was not measured.
func (b benchmark) value(unit string) float64 {
	s := slices.Sorted(slices.Values(b.samples[unit]))
	if len(s) == 0 {
		return math.NaN()
	}
	return (s[len(s)/2] + s[(len(s)-1)/2]) / 2
}

// describe replaces each {key} in text with the size that the name gives it.
func (b benchmark) describe(text string) string {
	for _, part := range b.path {
		key, value, _ := strings.Cut(part, "=")
		if size, err := strconv.ParseFloat(value, 64); err == nil {
			text = strings.ReplaceAll(text, "{"+key+"}", count(size))
		}
	}
	return text
}
