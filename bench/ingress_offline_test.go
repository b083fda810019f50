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
	"strconv"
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
	cache *xds.Cache
}

// newTranslator has been given so many apps, and has yet to translate them.
func newTranslator(apps int) translator {
	cache := xds.NewCache()
	t := translator{frontend.NewPipeline(controllers.All(), frontend.Options{Settings: settings, Cache: cache, Log: slog.New(slog.DiscardHandler)}), cache}
	contour := contourObject()
	contour.UID = "edge"
	t.Sources.Put(contour)
	for a := range app(apps) {
		for _, object := range a.objects() {
			t.Sources.Put(object)
		}
	}
	return t
}

// translate runs a pass, up to the published snapshot. With a text to look for,
// it goes on to the route table's bytes as a stream sends them.
func (t translator) translate(ctx context.Context, want string) (time.Duration, error) {
	before, start := t.cache.Snapshot(contourFleet).Hash(), time.Now()
	if err := t.Graph.Settle(ctx); err != nil {
		return 0, err
	}
	published := t.cache.Snapshot(contourFleet)
	table := published.Get(snapshot.Ref{Type: snapshot.Route, Name: "http"})
	if table == nil || published.Hash() == before {
		return 0, fmt.Errorf("%s has no new snapshot with a route table", contourFleet)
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

// BenchmarkTranslate times the pass that follows a watch's events. "endpoint" and
// "route" end with the published snapshot, in which every host is encoded. The
// other two add the copy of those hosts into the one buffer that streams share.
func BenchmarkTranslate(b *testing.B) {
	for _, apps := range []int{size(500), size(5000)} {
		run := func(work string, atLeast time.Duration, step func() (translator, string)) {
			b.Run(fmt.Sprintf("routes=%d/work=%s/server=pennant", apps, work), func(b *testing.B) {
				var total time.Duration
				runtime.GC()
				samples := repeat(b, atLeast, func() {
					t, want := step()
					elapsed, err := t.translate(b.Context(), want)
					must(b, err)
					total += elapsed
				})
				b.ReportMetric(float64(total)/float64(samples), "ns/op")
			})
		}
		run("scratch", time.Second, func() (translator, string) { return newTranslator(apps), app(apps - 1).host() })

		t, changes := newTranslator(apps), 0
		must(b, t.Graph.Settle(b.Context()))
		next := func() app {
			changes++
			return app(changes % apps)
		}
		run("endpoint", 3*time.Second, func() (translator, string) {
			a := next()
			t.Sources.Put(a.slice(changes))
			return t, ""
		})
		changeRoute := func() {
			a := next()
			t.Sources.Put(a.ingress(changes))
		}
		run("route", 3*time.Second, func() (translator, string) {
			changeRoute()
			return t, ""
		})
		run("route-encoded", 3*time.Second, func() (translator, string) {
			changeRoute()
			return t, pathAfter(changes)
		})
	}
}

// startUpVariable makes the test binary translate so many apps and exit, so
// that its peak memory is that of this work alone.
const startUpVariable = "PENNANT_BENCH_START_UP"

func startUp(count string) error {
	apps, err := strconv.Atoi(count)
	if err != nil {
		return err
	}
	collector.Pace()
	before, err := peakResident(os.Getpid())
	if err != nil {
		return err
	}
	start := time.Now()
	if _, err := newTranslator(apps).translate(context.Background(), app(apps-1).host()); err != nil {
		return err
	}
	elapsed := time.Since(start)
	after, err := peakResident(os.Getpid())
	fmt.Println(int64(elapsed), after-before)
	return err
}

// BenchmarkStartUp goes from no objects to an encoded snapshot in a new process.
// It bypasses the API server, which would take minutes to load, and builds each
// object where a watch would decode it. Memory is what the work adds to the
// peak, since the fixed part would flatter the ratio.
func BenchmarkStartUp(b *testing.B) {
	type total struct{ samples, elapsed, added float64 }
	small, large, rounds := ingressSize(5000), ingressSize(50000), 3
	if testing.Short() {
		rounds = 1
	}
	// The sizes take turns, since a shared machine's speed drifts by more than they differ.
	totals := map[int]total{}
	for _, apps := range slices.Repeat([]int{small, small, large, small, small}, rounds) {
		elapsed, added := startUpChild(b, apps)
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

func startUpChild(b *testing.B, apps int) (elapsed, added float64) {
	self, err := os.Executable()
	must(b, err)
	cmd := exec.CommandContext(b.Context(), self)
	cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprintf("%s=%d", startUpVariable, apps)), os.Stderr
	output, err := cmd.Output()
	must(b, err)
	_, err = fmt.Sscan(string(output), &elapsed, &added)
	must(b, err)
	return elapsed, added
}
