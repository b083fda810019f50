package bench_test

import (
	"fmt"
	"log/slog"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"k8s.io/klog/v2"

	"github.com/pennant/pennant/snapshot"
)

// BenchmarkSidecars runs the pennant binary on a real API server, with a Service and an injected Pod
// for each sidecar. Each shape has a new process: ten sidecars to an account, and then an account for each.
func BenchmarkSidecars(b *testing.B) {
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // its lines would split those of the results
	apps := ingressSize(1000)
	m := newServiceMesh(b, apps)
	for _, s := range []struct {
		name     string
		accounts int
	}{{"usual", apps / 10}, {"worst", apps}} {
		b.Run(fmt.Sprintf("sidecars=%d/services=%d/accounts=%d/shape=%s", apps, apps, s.accounts, s.name), func(b *testing.B) {
			m.begin(b, s.accounts)
			few, all := m.memoryWith(b, apps/10), m.memoryWith(b, apps)
			b.Run("work=memory/server=pennant", func(b *testing.B) {
				further := float64(apps - apps/10)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric((all.live-few.live)/further, "live-B/sidecar")
				b.ReportMetric((all.peak-few.peak)/further, "resident-B/sidecar")
				b.ReportMetric(all.peak, "resident-B")
				b.ReportMetric(all.sent, "new-service-B/sidecar")
			})
			b.Run("work=endpoint/server=pennant", m.measureChanges)
			b.Run("work=endpoint/server=floor", func(b *testing.B) {
				config := shareAuthority(b)
				a := newAudience(b, "floor-tls", shape{1, apps, true}, apps)
				a.dialOptions = []grpc.DialOption{grpc.WithTransportCredentials(credentials.NewTLS(config))}
				a.measureChanges(b)
			})
		})
	}
}

// footprint is the memory of the process, and the bytes that a new Service sends to each sidecar.
type footprint struct{ live, peak, sent float64 }

// memoryWith measures after a Service has been added, since each sidecar has then
// changed its subscriptions, and after an endpoint has changed.
func (m *serviceMesh) memoryWith(b *testing.B, sidecars int) footprint {
	m.grow(b, sidecars)
	m.changes++
	added := app(m.apps + m.changes)
	service, slice := added.balancedService(), added.slice(0)
	service.Namespace, slice.Namespace = app(0).namespace(), app(0).namespace()
	must(b, m.Client.Create(b.Context(), slice))
	before := m.sidecars.received.Load()
	m.sidecars.deliver(b, snapshot.Listener, added.name(), func() { must(b, m.Client.Create(b.Context(), service)) })
	sent := m.sidecars.received.Load() - before
	m.changeEndpoint(b)
	m.awaitProgrammed(b)

	peak, err := peakResident(m.pennant.PID()) // first, since a profile takes memory too
	must(b, err)
	held := liveMemory(b, m.profiles)
	return footprint{held.heap + held.stacks, float64(peak), float64(sent) / float64(sidecars)}
}

func (m *serviceMesh) changeEndpoint(b *testing.B) {
	m.changes++
	slice := app(m.changes * 37 % m.apps).slice(m.changes)
	m.sidecars.deliver(b, snapshot.Endpoint, addressAfter(m.changes), func() { must(b, m.Client.Update(b.Context(), slice)) })
}

// measureChanges lasts long enough for the collector to have its share.
func (m *serviceMesh) measureChanges(b *testing.B) {
	before, start := cpuOf(b, m.pennant.PID()), time.Now()
	samples := repeat(b, 10*time.Second, func() { m.changeEndpoint(b) })
	reportMeans(b, time.Since(start), cpuOf(b, m.pennant.PID())-before, samples)
}
