package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// staleTime is how long a proxy may be behind before it counts as stale. It is
// well under the 50 seconds after which a silent one is disconnected.
const staleTime = 10 * time.Second

type typeTraffic struct {
	pushes, nacks prometheus.Counter
	latency       prometheus.Observer
}

// Traffic returns the observer for an xDS server.
func (r *Registry) Traffic() xds.Observer {
	byType := []string{"type"}
	pushes := r.add.NewCounterVec(prometheus.CounterOpts{Name: "pennant_xds_pushes_total", Help: "Responses sent to proxies."}, byType)
	nacks := r.add.NewCounterVec(prometheus.CounterOpts{Name: "pennant_xds_nacks_total", Help: "Responses that proxies rejected."}, byType)
	latency := r.add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "pennant_xds_change_to_ack_seconds", Help: "Time from the publish of the oldest change that a proxy lacked to its acceptance.",
		Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30},
	}, byType)
	var all []typeTraffic // by snapshot.Type
	for _, t := range snapshot.Types() {
		all = append(all, typeTraffic{pushes.WithLabelValues(t.String()), nacks.WithLabelValues(t.String()), latency.WithLabelValues(t.String())})
	}
	return xds.Observer{
		Sent:     func(t snapshot.Type) { all[t].pushes.Inc() },
		Accepted: func(t snapshot.Type, after time.Duration) { all[t].latency.Observe(after.Seconds()) },
		Rejected: func(t snapshot.Type) { all[t].nacks.Inc() },
	}
}

// Proxies adds the gauges of a server's streams.
func (r *Registry) Proxies(server *xds.Server) {
	connected := describe("pennant_xds_connected_proxies", "Open xDS streams.")
	stale := describe("pennant_xds_stale_proxies", "Streams that have been behind for over 10 seconds, and reject nothing.")
	rejecting := describe("pennant_xds_rejecting_proxies", "Streams on which a rejection stands.")
	r.onScrape(func(set setGauge) {
		var count struct{ connected, stale, rejecting float64 }
		for stream := range server.Streams() {
			count.connected++
			if stream.Rejecting {
				count.rejecting++
			} else if stream.Behind > staleTime {
				count.stale++
			}
		}
		set(connected, count.connected)
		set(stale, count.stale)
		set(rejecting, count.rejecting)
	}, connected, stale, rejecting)
}
