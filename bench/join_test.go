package bench_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkJoin has all clients connect at once to a server that has just
// started, and fetch its clusters and then their endpoints. Each sample has a
// new process, and the figures are means.
func BenchmarkJoin(b *testing.B) {
	clients, clusters := size(500), size(1000)
	for _, variant := range variants {
		for _, server := range servers {
			b.Run(fmt.Sprintf("variant=%s/clients=%d/clusters=%d/server=%s", variant, clients, clusters, server), func(b *testing.B) {
				var total usage
				var elapsed time.Duration
				samples := repeat(b, 6*time.Second, func() {
					a := newAudience(b, server, shape{1, clusters, variant == "delta"}, clients)
					defer a.stop()
					used := a.server.measure(func() {
						start := time.Now()
						a.join(clients)
						elapsed += time.Since(start)
					})
					total = usage{total.cpu + used.cpu, total.peak + used.peak}
				})
				reportMeans(b, elapsed, total.cpu, samples)
				b.ReportMetric(float64(total.peak)/float64(samples), "server-peak-B")
			})
		}
	}
}

// BenchmarkStorm has delta clients come back with an outdated version of every
// resource, which is the dearest way to join. The baseline is the same clients
// arriving four at a time, and so needing little but their connections.
func BenchmarkStorm(b *testing.B) {
	clients, clusters := size(2000), size(1000)
	for _, atOnce := range []int{4, clients} {
		b.Run(fmt.Sprintf("clients=%d/clusters=%d/at-once=%d/server=pennant", clients, clusters, atOnce), func(b *testing.B) {
			var peak float64
			for b.Loop() {
				a := newAudience(b, "pennant", shape{1, clusters, true}, clients)
				a.held = map[string]string{}
				for _, name := range a.names {
					a.held[name] = strings.Repeat("1", 32)
				}
				peak = max(peak, float64(a.server.measure(func() { a.join(atOnce) }).peak))
				a.stop()
			}
			b.ReportMetric(peak, "server-peak-B")
		})
	}
}
