// Package metrics is what a replica or relay tells Prometheus.
//
// No label names a fleet, a proxy or an object, so the number of series does
// not depend on the cluster. Gauges are worked out at each scrape, and counters
// are bound to their labels beforehand, so serving pays only for atomic adds.
package metrics

import (
	"net/http"
	"runtime"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/pennant/pennant/internal/version"
)

// Registry holds the metrics of one replica or relay. Each of its methods adds
// some, and may be called once.
type Registry struct {
	own *prometheus.Registry
	add promauto.Factory
}

// New returns the metrics of a process that serves once ready is closed.
func New(ready <-chan struct{}) *Registry {
	own := prometheus.NewRegistry()
	r := &Registry{own, promauto.With(own)}
	r.add.NewGauge(prometheus.GaugeOpts{
		Name: "pennant_build_info", Help: "Always 1. Its labels name the release.",
		ConstLabels: prometheus.Labels{"version": version.Get(), "go_version": runtime.Version()},
	}).Set(1)
	r.flag("pennant_ready", "1 once the first snapshots are whole and xDS is served.", func() bool {
		select {
		case <-ready:
			return true
		default:
			return false
		}
	})
	return r
}

// Handler serves the metrics, with those of the Go runtime and the process.
func (r *Registry) Handler() http.Handler {
	return promhttp.InstrumentMetricHandler(prometheus.DefaultRegisterer,
		promhttp.HandlerFor(prometheus.Gatherers{prometheus.DefaultGatherer, r.own}, promhttp.HandlerOpts{}))
}

// Role adds whether a central replica leads, and whether it is cut off from the API server.
func (r *Registry) Role(leading, cutOff func() bool) {
	r.flag("pennant_leader", "1 while this replica leads.", leading)
	r.flag("pennant_api_server_cut_off", "1 while the API server has not answered this replica for 30 seconds.", cutOff)
}

// Watches adds how many of a central replica's watches are broken.
func (r *Registry) Watches(broken func() int) {
	r.add.NewGaugeFunc(prometheus.GaugeOpts{Name: "pennant_broken_watches", Help: "Watches that have ended and cannot start again, so that their objects are stale."},
		func() float64 { return float64(broken()) })
}

// Feed adds whether a relay goes without updates.
func (r *Registry) Feed(unfed func() bool) {
	r.flag("pennant_relay_unfed", "1 while this relay gets no updates from a central replica.", unfed)
}

func (r *Registry) flag(name, help string, isSet func() bool) {
	r.add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
		if isSet() {
			return 1
		}
		return 0
	})
}

// setGauge gives one series its value in the current scrape.
type setGauge func(gauge *prometheus.Desc, value float64, labels ...string)

// gauges is a collector that works several gauges out together.
type gauges struct {
	descriptions []*prometheus.Desc
	read         func(setGauge)
}

func (r *Registry) onScrape(read func(setGauge), descriptions ...*prometheus.Desc) {
	r.own.MustRegister(gauges{descriptions, read})
}

func (g gauges) Describe(out chan<- *prometheus.Desc) {
	for _, description := range g.descriptions {
		out <- description
	}
}

func (g gauges) Collect(out chan<- prometheus.Metric) {
	g.read(func(gauge *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(gauge, prometheus.GaugeValue, value, labels...)
	})
}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, labels, nil)
}
