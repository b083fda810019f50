package bench_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/snapshot"
)

func BenchmarkIngress(b *testing.B)   { benchmarkLive(b, ingresses) }
func BenchmarkHTTPRoute(b *testing.B) { benchmarkLive(b, httpRoutes) }
func BenchmarkHTTPProxy(b *testing.B) { benchmarkLive(b, httpProxies) }

// benchmarkLive runs the pennant binary on one real API server, which is
// loaded once. Its parts therefore run in turn on one process, and the peak of
// "first-start" covers all that went before it.
func benchmarkLive(b *testing.B, w workload) {
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // its lines would split those of the results
	apps, secrets := ingressSize(5000), ingressSize(10000)
	c := newIngressCluster(b, w, apps)
	run := func(work string, measure func(*testing.B)) {
		b.Run(fmt.Sprintf("routes=%d/clients=%d/%s/server=pennant", apps, viewerCount, work), measure)
	}
	run("work=endpoint", c.measureEndpointChanges)
	run("work=route", c.measureRouteChanges)
	run("work=unreferenced", func(b *testing.B) { c.measureSilence(b, 5*time.Second, c.changeUnreferenced) })
	run("work=quiet", func(b *testing.B) { c.measureSilence(b, time.Minute, func(*testing.B) int { return 0 }) })
	run("work=first-start", func(b *testing.B) {
		for b.Loop() {
			c.changeEndpoint(b)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(c.peak(b), "resident-B")
	})
	run("work=restart/secrets=0", c.measureRestarts)
	loaded := false
	run(fmt.Sprintf("work=restart/secrets=%d", secrets), func(b *testing.B) {
		if !loaded {
			load(b, c.APIServer, secrets, func(i int) []client.Object { return []client.Object{spareSecret(i, apps)} })
			loaded = true
		}
		c.measureRestarts(b)
	})
}

// changeEndpoint returns when the write began, and when the last client had it.
func (c *ingressCluster) changeEndpoint(b *testing.B) (start, end time.Time) {
	slice := c.nextApp().slice(c.changes)
	start = time.Now()
	must(b, c.Client.Update(b.Context(), slice))
	return start, c.viewers.await(b, snapshot.Endpoint, addressAfter(c.changes))
}

func (c *ingressCluster) changeRoute(b *testing.B) (start, end time.Time) {
	route := c.route(c.nextApp(), c.changes)
	start = time.Now()
	must(b, c.Client.Patch(b.Context(), route, client.Merge)) // An update of a custom resource needs its version.
	return start, c.viewers.await(b, snapshot.Route, pathAfter(c.changes))
}

// betweenChanges lets acknowledgements pass, so that each change is an isolated one.
const betweenChanges = 20 * time.Millisecond

// measureEndpointChanges sets the last client beside a watch that only decodes
// the same write.
func (c *ingressCluster) measureEndpointChanges(b *testing.B) {
	var list discoveryv1.EndpointSliceList
	must(b, c.Client.List(b.Context(), &list, client.Limit(1)))
	bare, err := c.Client.Watch(b.Context(), &list, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: list.ResourceVersion}})
	must(b, err)
	defer bare.Stop()
	seen := make(chan time.Time, 1)
	go func() {
		defer close(seen)
		for event := range bare.ResultChan() {
			if event.Type == watch.Modified {
				seen <- time.Now()
			}
		}
	}()

	var served, watched []float64
	before := c.cpu(b)
	samples := repeat(b, 10*time.Second, func() {
		start, end := c.changeEndpoint(b)
		at, open := <-seen
		if !open {
			b.Fatal("the bare watch has ended")
		}
		served, watched = append(served, float64(end.Sub(start))), append(watched, float64(at.Sub(start)))
		time.Sleep(betweenChanges)
	})
	b.ReportMetric(medianOf(served), "ns/op")
	b.ReportMetric(medianOf(watched), "bare-watch-ns/op")
	b.ReportMetric(float64(c.cpu(b)-before)/float64(samples), "server-cpu-ns/op")
}

func (c *ingressCluster) measureRouteChanges(b *testing.B) {
	var served []float64
	before, pushed := c.cpu(b), c.viewers.pushed.Load()
	samples := repeat(b, 10*time.Second, func() {
		start, end := c.changeRoute(b)
		served = append(served, float64(end.Sub(start)))
		time.Sleep(betweenChanges)
	})
	b.ReportMetric(medianOf(served), "ns/op")
	b.ReportMetric(float64(c.cpu(b)-before)/float64(samples), "server-cpu-ns/op")
	// Whatever else the changes caused is sent before this one.
	c.changeEndpoint(b)
	b.ReportMetric(float64(c.viewers.pushed.Load()-pushed-int64((samples+1)*viewerCount)), "other-pushes")
}

// changeUnreferenced creates, changes and deletes an object of each watched
// kind that no served route needs, and returns the number of its writes.
func (c *ingressCluster) changeUnreferenced(b *testing.B) (writes int) {
	spare := app(c.apps)
	objects := func(change int) []client.Object {
		foreign, secret, service := c.foreign(spare, change), spareSecret(change, c.apps), spare.service()
		secret.Name = spare.name()
		service.Spec.Ports[0].Port += int32(change)
		return []client.Object{foreign, secret, service, spare.slice(change)}
	}
	for i, object := range objects(0) {
		changed := objects(1)[i]
		object.SetNamespace(metav1.NamespaceDefault)
		changed.SetNamespace(metav1.NamespaceDefault)
		must(b, c.Client.Create(b.Context(), object))
		changed.SetResourceVersion(object.GetResourceVersion())
		time.Sleep(betweenChanges)
		must(b, c.Client.Update(b.Context(), changed))
		time.Sleep(betweenChanges)
		must(b, c.Client.Delete(b.Context(), changed))
		writes += 3
	}
	return writes
}

// measureSilence counts the pushes and writes from the start of act, which
// returns the number of its own writes, to the end of a period after it.
func (c *ingressCluster) measureSilence(b *testing.B, period time.Duration, act func(*testing.B) int) {
	// Status follows the last change by a moment.
	lull := 3 * time.Second
	if testing.Short() {
		period, lull = period/100, lull/5
	}
	before := awaitLull(b, c.APIServer, lull)
	pushed, own := c.viewers.pushed.Load(), 0
	for b.Loop() {
		own += act(b)
		time.Sleep(period)
	}
	after := writesTo(b, c.APIServer)
	b.ReportMetric(float64(c.viewers.pushed.Load()-pushed), "pushes")
	b.ReportMetric(float64(after.others-before.others-own), "api-writes")
	b.ReportMetric(float64(after.leases-before.leases), "lease-writes")
	c.changeEndpoint(b) // Silence would also come of a dead watch or stream.
}

// measureRestarts gives each new process the same work, which is enough for
// several rounds of the collector.
func (c *ingressCluster) measureRestarts(b *testing.B) {
	var ready, peaks []float64
	repeat(b, 0, func() {
		ready = append(ready, float64(c.restart(b)))
		for range ingressSize(100) {
			c.changeRoute(b)
			c.changeEndpoint(b)
		}
		peaks = append(peaks, c.peak(b))
	})
	b.ReportMetric(medianOf(ready), "ns/op")
	b.ReportMetric(slices.Max(peaks), "resident-B")
}

func (c *ingressCluster) peak(b *testing.B) float64 {
	peak, err := peakResident(c.pennant.PID())
	must(b, err)
	return float64(peak)
}

func medianOf(samples []float64) float64 {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}
