package bench_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/collector"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// translator is the graph of pennant serve, with no API server and no client.
type translator struct {
	*frontend.Pipeline
	workload
	cache *xds.Cache
}

// newTranslator has been given so many apps, and has yet to translate them.
func newTranslator(w workload, apps int) translator {
	cache := xds.NewCache()
	t := translator{frontend.NewPipeline(controllers.All(), frontend.Options{Settings: settings, Cache: cache, Log: slog.New(slog.DiscardHandler)}), w, cache}
	for _, owner := range w.owners() {
		owner.SetUID("edge")
		t.Sources.Put(owner)
	}
	for a := range app(apps) {
		for _, object := range w.objects(a) {
			t.Sources.Put(object)
		}
	}
	return t
}

// translate runs a pass, up to the published snapshot. With a text to look for,
// it goes on to the bytes of an app's route table as a stream sends them.
func (t translator) translate(ctx context.Context, a app, want string) (time.Duration, error) {
	before, start := t.cache.Snapshot(t.fleet).Hash(), time.Now()
	if err := t.Graph.Settle(ctx); err != nil {
		return 0, err
	}
	published := t.cache.Snapshot(t.fleet)
	table := published.Get(snapshot.Ref{Type: snapshot.Route, Name: t.table(a)})
	if table == nil || published.Hash() == before {
		return 0, fmt.Errorf("%s has no new snapshot with a route table", t.fleet)
	}
	var sent []byte
	if want != "" {
		sent, _ = table.Encoded()
	}
	elapsed := time.Since(start)
	if !bytes.Contains(sent, []byte(want)) {
		return 0, fmt.Errorf("the route table lacks %s", want)
	}
	return elapsed, nil
}

func BenchmarkTranslate(b *testing.B)          { benchmarkTranslate(b, ingresses) }
func BenchmarkHTTPRouteTranslate(b *testing.B) { benchmarkTranslate(b, httpRoutes) }
func BenchmarkHTTPProxyTranslate(b *testing.B) { benchmarkTranslate(b, httpProxies) }

// benchmarkTranslate times the pass that follows a watch's events. "endpoint" and
// "route" end with the published snapshot, in which every host is encoded. The
// other two add the copy of those hosts into the one buffer that streams share.
func benchmarkTranslate(b *testing.B, w workload) {
	for _, apps := range []int{size(500), size(5000)} {
		run := func(work string, atLeast time.Duration, step func() (translator, app, string)) {
			b.Run(fmt.Sprintf("routes=%d/work=%s/server=pennant", apps, work), func(b *testing.B) {
				var total time.Duration
				runtime.GC()
				samples := repeat(b, atLeast, func() {
					t, a, want := step()
					elapsed, err := t.translate(b.Context(), a, want)
					must(b, err)
					total += elapsed
				})
				b.ReportMetric(float64(total)/float64(samples), "ns/op")
			})
		}
		run("scratch", time.Second, func() (translator, app, string) {
			return newTranslator(w, apps), app(apps - 1), app(apps - 1).host()
		})

		t, changes := newTranslator(w, apps), 0
		must(b, t.Graph.Settle(b.Context()))
		next := func() app {
			changes++
			return app(changes % apps)
		}
		run("endpoint", 3*time.Second, func() (translator, app, string) {
			a := next()
			t.Sources.Put(a.slice(changes))
			return t, a, ""
		})
		changeRoute := func() app {
			a := next()
			t.Sources.Put(w.route(a, changes))
			return a
		}
		run("route", 3*time.Second, func() (translator, app, string) {
			return t, changeRoute(), ""
		})
		run("route-encoded", 3*time.Second, func() (translator, app, string) {
			a := changeRoute()
			return t, a, pathAfter(changes)
		})
	}
}

// startUpVariable makes the test binary translate so many apps of a workload and
// exit, so that its peak memory is that of this work alone.
const startUpVariable = "PENNANT_BENCH_START_UP"

func startUp(task string) error {
	var kind string
	var apps int
	if _, err := fmt.Sscan(task, &kind, &apps); err != nil {
		return err
	}
	w := map[string]workload{ingresses.kind: ingresses, httpRoutes.kind: httpRoutes, httpProxies.kind: httpProxies}[kind]
	collector.Pace()
	before, err := peakResident(os.Getpid())
	if err != nil {
		return err
	}
	start := time.Now()
	if _, err := newTranslator(w, apps).translate(context.Background(), app(apps-1), app(apps-1).host()); err != nil {
		return err
	}
	elapsed := time.Since(start)
	after, err := peakResident(os.Getpid())
	fmt.Println(int64(elapsed), after-before)
	return err
}

func BenchmarkStartUp(b *testing.B)          { benchmarkStartUp(b, ingresses) }
func BenchmarkHTTPRouteStartUp(b *testing.B) { benchmarkStartUp(b, httpRoutes) }
func BenchmarkHTTPProxyStartUp(b *testing.B) { benchmarkStartUp(b, httpProxies) }

// benchmarkStartUp goes from no objects to an encoded snapshot in a new process.
// It bypasses the API server, which would take minutes to load, and builds each
// object where a watch would decode it. Memory is what the work adds to the
// peak, since the fixed part would flatter the ratio.
func benchmarkStartUp(b *testing.B, w workload) {
	type total struct{ samples, elapsed, added float64 }
	small, large, rounds := ingressSize(5000), ingressSize(50000), 3
	if testing.Short() {
		rounds = 1
	}
	// The sizes take turns, since a shared machine's speed drifts by more than they differ.
	totals := map[int]total{}
	for _, apps := range slices.Repeat([]int{small, small, large, small, small}, rounds) {
		elapsed, added := startUpChild(b, w, apps)
		t := totals[apps]
		totals[apps] = total{t.samples + 1, t.elapsed + elapsed, t.added + added}
	}
	for _, apps := range []int{small, large} {
		b.Run(fmt.Sprintf("routes=%d/server=pennant", apps), func(b *testing.B) {
			t := totals[apps]
			b.ReportMetric(t.elapsed/t.samples, "ns/op")
			b.ReportMetric(t.added/t.samples, "resident-B")
			b.ReportMetric(t.samples, "samples")
		})
	}
}

func startUpChild(b *testing.B, w workload, apps int) (elapsed, added float64) {
	self, err := os.Executable()
	must(b, err)
	cmd := exec.CommandContext(b.Context(), self)
	cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprintf("%s=%s %d", startUpVariable, w.kind, apps)), os.Stderr
	output, err := cmd.Output()
	must(b, err)
	_, err = fmt.Sscan(string(output), &elapsed, &added)
	must(b, err)
	return elapsed, added
}
