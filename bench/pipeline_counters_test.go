package bench_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/controlplane"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// BenchmarkCounters changes the backends of one large group as fast as its
// clients acknowledge them, while the counters go to a real API server. An
// operation is one burst. The baseline is the same translation and xDS server,
// with a read and an update of the group's status before each change; it stores
// no hashes, and takes changes in turn so that it meets no conflict.
func BenchmarkCounters(b *testing.B) {
	members, burst := manyMembers(), 10*time.Second
	if testing.Short() {
		burst = time.Second
	}
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // its lines would split those of the results
	b.Run(fmt.Sprintf("members=%d/status=before-each-publish", members), func(b *testing.B) {
		writeBeforeEachPublish(b, members, burst)
	})
	b.Run(fmt.Sprintf("members=%d/server=pennant", members), func(b *testing.B) {
		writeBehind(b, members, burst)
	})
}

func writeBeforeEachPublish(b *testing.B, members int, burst time.Duration) {
	api, ctx, stored := testenv.Cluster(b).Client, b.Context(), groupObject()
	must(b, api.Create(ctx, stored))
	stored.Status.ProxySnapshotVersions = map[string]int64{}
	for i := range members {
		stored.Status.ProxySnapshotVersions[memberName(i)] = 1
	}
	must(b, api.Status().Update(ctx, stored))
	g := newServiceGroup(b, members)
	g.runOffline()

	snapshots := 0
	for b.Loop() {
		for end := time.Now().Add(burst); time.Now().Before(end); snapshots++ {
			member := snapshots % members
			must(b, api.Get(ctx, client.ObjectKeyFromObject(stored), stored))
			stored.Status.ProxySnapshotVersions[memberName(member)]++
			must(b, api.Status().Update(ctx, stored))
			g.change(member)
			must(b, <-g.acked[member])
		}
	}
	b.ReportMetric(float64(snapshots)/b.Elapsed().Seconds(), "snapshots/s")
}

func writeBehind(b *testing.B, members int, burst time.Duration) {
	api, g, writes := testenv.Cluster(b), newServiceGroup(b, members), &groupWrites{}
	config := rest.CopyConfig(api.Config)
	config.Wrap(writes.wrap)
	g.runReplica(api, config)

	var busy, lag time.Duration
	var snapshots int64
	for b.Loop() {
		before := sumOfCounters(b, api.Client)
		start := time.Now()
		published := g.changeAllUntil(start.Add(burst))
		last := time.Now()
		// The sum is exact, which also shows that no snapshot went uncounted.
		testkit.Eventually(b, func() error {
			if counted := sumOfCounters(b, api.Client) - before; counted != published {
				return fmt.Errorf("%d of %d snapshots are counted", counted, published)
			}
			return nil
		})
		busy, lag, snapshots = busy+last.Sub(start), max(lag, time.Since(last)), snapshots+published
	}
	b.ReportMetric(float64(snapshots)/busy.Seconds(), "snapshots/s")
	b.ReportMetric(float64(writes.mostInASecond()), "peak-status-writes/s")
	b.ReportMetric(lag.Seconds(), "counter-lag-s")
}

// runReplica creates the group and its members, and returns once a whole
// replica has provisioned them and has nothing left to write.
func (g *serviceGroup) runReplica(api *testenv.APIServer, config *rest.Config) {
	b, ctx := g.b, g.b.Context()
	must(b, api.Client.Create(ctx, groupObject()))
	for i := range g.changes {
		must(b, api.Client.Create(ctx, memberObject(i)))
	}
	replica, err := controlplane.New(controlplane.Config{
		Settings: settings, FrontEnds: controllers.All(), REST: config, Namespace: controlplane.DefaultNamespace,
		LeaderElect: true, Insecure: true, Log: slog.New(slog.DiscardHandler),
	})
	must(b, err)
	g.running.Go(func() { _ = replica.Run(ctx, g.listener) }) // the clients fail if it does
	<-replica.Ready()
	g.sources = replica.Sources
	g.addBackends()

	// No controller runs the Deployments, so that is what a provisioned member waits for.
	awaitMembers := func(programmed string) {
		for i := range g.changes {
			testkit.Eventually(b, func() error {
				lb := memberObject(i)
				must(b, api.Client.Get(ctx, client.ObjectKeyFromObject(lb), lb))
				p, ready := meta.FindStatusCondition(lb.Status.Conditions, "Programmed"), meta.FindStatusCondition(lb.Status.Conditions, "Ready")
				if lb.Status.LastGood == nil || p.Reason != programmed || ready.Reason != "RollingOut" {
					return fmt.Errorf("%s has the status %+v", lb.Name, lb.Status)
				}
				return nil
			})
		}
	}
	awaitMembers("NoProxies")
	g.connect()
	awaitMembers("Programmed")
	testkit.Eventually(b, func() error {
		if !meta.IsStatusConditionTrue(storedGroup(b, api.Client).Status.Conditions, "Programmed") {
			return errors.New("the group is not Programmed")
		}
		return nil
	})
}

// changeAllUntil keeps one change of each member in flight, so that each is a
// snapshot of its own, and returns how many were acknowledged.
func (g *serviceGroup) changeAllUntil(end time.Time) (snapshots int64) {
	counts := make([]int64, len(g.changes))
	var changing errgroup.Group
	for member := range g.changes {
		changing.Go(func() (err error) {
			for ; err == nil && time.Now().Before(end); counts[member]++ {
				g.change(member)
				err = <-g.acked[member]
			}
			return err
		})
	}
	must(g.b, changing.Wait())
	for _, count := range counts {
		snapshots += count
	}
	return snapshots
}

func storedGroup(b *testing.B, api client.Client) *epicv1.LBServiceGroup {
	stored := &epicv1.LBServiceGroup{}
	must(b, api.Get(b.Context(), client.ObjectKey{Namespace: groupNamespace, Name: groupName}, stored))
	return stored
}

func sumOfCounters(b *testing.B, api client.Client) (sum int64) {
	for _, counter := range storedGroup(b, api).Status.ProxySnapshotVersions {
		sum += counter
	}
	return sum
}

// groupWrites notes when a group's status is written.
type groupWrites struct {
	mu    sync.Mutex
	times []time.Time
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func (w *groupWrites) wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(r *http.Request) (*http.Response, error) {
		if strings.HasSuffix(r.URL.Path, "/lbservicegroups/"+groupName+"/status") {
			w.mu.Lock()
			w.times = append(w.times, time.Now())
			w.mu.Unlock()
		}
		return next.RoundTrip(r)
	})
}

func (w *groupWrites) mostInASecond() (most int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	first := 0
	for i, t := range w.times {
		for t.Sub(w.times[first]) >= time.Second {
			first++
		}
		most = max(most, i-first+1)
	}
	return most
}
