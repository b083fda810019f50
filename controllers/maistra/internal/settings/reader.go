package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"

	"github.com/pennant/pennant/internal/identity"
)

// reader takes values out of a tree. What is left at the end has no effect.
type reader struct {
	root   *tree
	faults field.ErrorList
}

var istioPath = field.NewPath("spec", "istio")

func (r *reader) refuse(path, value, why string) {
	r.faults = append(r.faults, field.Invalid(istioPath.Child(path), value, why))
}

// take returns nil for a value that is absent.
func (r *reader) take(path string) json.RawMessage {
	at, steps := r.root, strings.Split(path, ".")
	for i, step := range steps {
		if at == nil {
			return nil
		}
		if at.fields == nil {
			if parent := strings.Join(steps[:i], "."); !at.isOff() {
				r.refuse(parent, string(at.leaf), "must be an object")
				at.leaf = null.leaf // once is enough
			}
			return nil
		}
		if i == len(steps)-1 {
			defer delete(at.fields, step)
		}
		at = at.fields[step]
	}
	if at == nil {
		return nil
	}
	return at.raw().Raw
}

func decode[T any](r *reader, path, shape string) (value T) {
	if text := r.take(path); text != nil {
		unknown, err := kjson.UnmarshalStrict(text, &value)
		if err != nil || len(unknown) > 0 {
			r.refuse(path, string(text), "must be "+shape)
			return *new(T)
		}
	}
	return value
}

// text reads any scalar, as a chart would: people write a port as a number, and a switch in quotes.
func (r *reader) text(path string) (text string) {
	switch raw := r.take(path); {
	case raw == nil, json.Unmarshal(raw, &text) == nil:
	case raw[0] == '{' || raw[0] == '[':
		r.refuse(path, string(raw), "must be one value")
	default:
		text = string(raw)
	}
	return text
}

// parsed returns the default for a value that is absent or empty.
func parsed[T any](r *reader, path string, byDefault T, parse func(string) (T, error)) T {
	text := strings.TrimSpace(r.text(path))
	if text == "" {
		return byDefault
	}
	value, err := parse(text)
	if err != nil {
		r.refuse(path, text, err.Error())
	}
	return value
}

func (r *reader) flag(path string, byDefault bool) bool {
	return parsed(r, path, byDefault, func(text string) (bool, error) {
		return text == "true", oneOf(text, "true", "false")
	})
}

// choice has the first for its default.
func (r *reader) choice(path string, choices ...string) string {
	return parsed(r, path, choices[0], func(text string) (string, error) { return text, oneOf(text, choices...) })
}

func oneOf(text string, choices ...string) error {
	if slices.Contains(choices, text) {
		return nil
	}
	return fmt.Errorf("must be one of %s", strings.Join(slices.DeleteFunc(slices.Clone(choices), func(c string) bool { return c == "" }), ", "))
}

func (r *reader) number(path string, byDefault, least, most float64) float64 {
	return parsed(r, path, byDefault, func(text string) (float64, error) {
		if n, err := strconv.ParseFloat(text, 64); err == nil && n >= least && n <= most {
			return n, nil
		}
		return 0, fmt.Errorf("must be a number from %v to %v", least, most)
	})
}

// listed reads text with commas.
func listed[T any](r *reader, path, byDefault string, parse func(string) ([]T, error)) (all []T) {
	for _, entry := range identity.SplitList(cmp.Or(r.text(path), byDefault)) {
		values, err := parse(entry)
		if err != nil {
			r.refuse(path, entry, err.Error())
		}
		all = append(all, values...)
	}
	return all
}

func parseDomain(text string) (string, error) {
	if problems := validation.IsDNS1123Subdomain(text); len(problems) > 0 {
		return "", errors.New(problems[0])
	}
	return text, nil
}

func parseLogLevel(text string) (string, error) {
	if text == "false" { // which is how YAML reads off
		return "off", nil
	}
	return text, oneOf(text, "trace", "debug", "info", "warn", "warning", "error", "critical", "off")
}

func parsePort(text string) ([]uint16, error) {
	if port, err := strconv.ParseUint(text, 10, 16); err == nil && port > 0 {
		return []uint16{uint16(port)}, nil
	}
	return nil, errors.New("must be a port")
}

func parseRange(text string) ([]netip.Prefix, error) {
	if text == "*" {
		return []netip.Prefix{netip.PrefixFrom(netip.IPv4Unspecified(), 0), netip.PrefixFrom(netip.IPv6Unspecified(), 0)}, nil
	}
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return []netip.Prefix{prefix.Masked()}, nil
	}
	return nil, errors.New("must be a range such as 10.0.0.0/8, or *")
}
