package main

import (
	"math"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// metric is a unit of the benchmarks' output, and how to print it.
type metric struct {
	unit   string
	format func(float64) string
}

var (
	wallTime   = metric{"ns/op", duration}
	serverCPU  = metric{"server-cpu-ns/op", duration}
	peakMemory = metric{"server-peak-B", func(v float64) string { return count(v/(1<<20)) + " MiB" }}
	bareWatch  = metric{"bare-watch-ns/op", duration}
	resident   = metric{"resident-B", func(v float64) string { return count(v/1e6) + " MB" }}
	resent     = metric{"resent-resources/op", count}
	sentBytes  = metric{"sent-B/op", func(v float64) string { return count(v) + " B" }}
	snapshots  = metric{"snapshots/s", perSecond}
	writes     = metric{"peak-status-writes/s", perSecond}
	lag        = metric{"counter-lag-s", func(v float64) string { return duration(v * 1e9) }}
)

func (m metric) of(b benchmark) string { return m.format(b.value(m.unit)) }

func count(v float64) string { return message.NewPrinter(language.English).Sprintf("%.0f", v) }

func perSecond(v float64) string { return count(v) + " a second" }

// rounded keeps three digits, and drops zeros after the point.
func rounded(v float64) string {
	if v >= 100 {
		return count(v)
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}

func duration(ns float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if math.Round(ns) < 1000 {
			return rounded(ns) + " " + unit
		}
		ns /= 1000
	}
	return rounded(ns) + " s"
}

// ratio prints a small one as a fraction.
func ratio(v float64) string {
	if v > 0 && v < 0.5 {
		return "1/" + rounded(1/v)
	}
	return rounded(v) + " ×"
}
