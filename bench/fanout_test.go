package bench_test

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkFanOut changes one endpoint and waits until every client has
// acknowledged it. Each client subscribes to every cluster and its endpoints.
func BenchmarkFanOut(b *testing.B) {
	clients, clusters := size(500), size(1000)
	for _, variant := range variants {
		for _, server := range servers {
			b.Run(fmt.Sprintf("variant=%s/clients=%d/clusters=%d/server=%s", variant, clients, clusters, server), func(b *testing.B) {
				measureChanges(b, server, shape{1, clusters, variant == "delta"}, clients)
			})
		}
	}
}

// BenchmarkManyClusters is the delta fan-out to fewer clients, at two sizes.
func BenchmarkManyClusters(b *testing.B) {
	clients := size(50)
	for _, server := range servers {
		for _, clusters := range []int{size(1000), size(10000)} {
			b.Run(fmt.Sprintf("clients=%d/clusters=%d/server=%s", clients, clusters, server), func(b *testing.B) {
				measureChanges(b, server, shape{1, clusters, true}, clients)
			})
		}
	}
}

// BenchmarkManyFleets changes one endpoint of one fleet, among few fleets and
// among many. Each has 10 clusters and 5 delta streams, and the changes go round
// the fleets, so that the one that changes is not in the processor's cache.
func BenchmarkManyFleets(b *testing.B) {
	const perFleet = 5
	for _, server := range servers {
		for _, fleets := range []int{10, size(1000)} {
			b.Run(fmt.Sprintf("streams=%d/fleets=%d/server=%s", fleets*perFleet, fleets, server), func(b *testing.B) {
				measureChanges(b, server, shape{fleets, 10, true}, perFleet)
			})
		}
	}
}

func measureChanges(b *testing.B, server string, s shape, perFleet int) {
	newAudience(b, server, s, perFleet).measureChanges(b)
}

func (a *audience) measureChanges(b *testing.B) {
	a.join(10)
	var samples int
	var elapsed time.Duration
	used := a.server.measure(func() {
		start := time.Now()
		samples = repeat(b, 4*time.Second, a.change)
		elapsed = time.Since(start)
	})
	reportMeans(b, elapsed, used.cpu, samples)
}
