package integration_test

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestAReturnAfterAPartlyRejectedUpdateIsExact(t *testing.T) {
	taken, _ := takenPort(t)
	s := newSite(t, "--removal-grace", "1s")
	s.apply(sharedGroup)
	var all []*rollback
	for name, flags := range variants {
		all = append(all, newRollback(s, name, flags, taken))
	}
	each := func(step func(*rollback)) {
		for _, r := range all {
			step(r)
		}
	}

	t.Log("the return comes while Pennant is away, so it never hears of the rejection")
	each((*rollback).update)
	s.Kill()
	each((*rollback).undo)
	s.Start()
	each((*rollback).awaitEarlier)

	t.Log("the return comes after the restarted Pennant has been rejected too")
	each((*rollback).update)
	s.Kill()
	each((*rollback).countRejections)
	s.Start()
	each((*rollback).awaitRejection)
	each((*rollback).undo)
	each((*rollback).awaitEarlier)
}

// rollback is a member that goes from one layout to another that Envoy partly rejects, and back.
type rollback struct {
	*envoy
	site           *site
	name           string
	earlier, later layout
	want           running
	renamed, stray int // ports
	rejections     int
}

func listenerName(port int) string { return fmt.Sprint("TCP-", port) }

func newRollback(s *site, name string, flags []string, taken int) *rollback {
	t := s.t
	kept, dropped := testkit.FreePort(t), testkit.FreePort(t)
	r := &rollback{site: s, name: name, renamed: testkit.FreePort(t), stray: testkit.FreePort(t)}
	r.earlier, r.later = plainLayout(kept, dropped, r.renamed), plainLayout(kept, r.renamed, r.stray, taken)
	// A removal waits for the other listeners to be accepted, unless one needs its
	// port. So it takes a new name to get a removal into the rejected response.
	r.later.flips, r.later.listener = 1, strings.NewReplacer(
		"{{.PortName}}", fmt.Sprintf("{{if eq .Port %d}}new-{{end}}{{.PortName}}", r.renamed),
		"stat_prefix: http", "stat_prefix: later",
	).Replace(routedListenerEntry)

	s.addMember(name, r.earlier, httpBackend(t, "a"), httpBackend(t, "b"))
	r.envoy = s.envoy(name, flags...)
	r.awaitEarlierAnswers()
	r.want = r.running()
	got := [][]string{names(r.want.Listeners), names(r.want.Routes), names(r.want.Clusters), names(r.want.Endpoints), names(r.want.Warming)}
	listeners := slices.Sorted(slices.Values([]string{listenerName(kept), listenerName(dropped), listenerName(r.renamed)}))
	if diff := cmp.Diff([][]string{listeners, {"routes"}, {"a-0"}, {"a-0"}, nil}, got); diff != "" {
		t.Fatalf("%s: the names in the config dump (-want +got):\n%s", name, diff)
	}
	return r
}

// connectBystander adds a proxy that gives no verdict, so that nothing is rolled back.
func (r *rollback) connectBystander() (leave func()) {
	conn, err := xdstest.Dial(r.site.XDS, r.site.credentials(r.name))
	if err != nil {
		r.t.Fatal(err)
	}
	leave = func() { _ = conn.Close() }
	r.t.Cleanup(leave)
	stream, err := xdstest.Open(r.t.Context(), conn, xdstest.Options{Delta: true, Node: "bystander"})
	if err == nil {
		_ = stream.Subscribe(snapshot.Cluster) // Recv has the status of a refused stream
		_, err = stream.Recv()
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return leave
}

// update returns once Envoy has rejected one listener and carried out the rest.
func (r *rollback) update() {
	r.connectBystander()
	await(r.site, r.name, &epicv1.LoadBalancer{}, func(lb *epicv1.LoadBalancer) error {
		if lb.Status.ConnectedProxies != 2 {
			return fmt.Errorf("%s has %d proxies", r.name, lb.Status.ConnectedProxies)
		}
		return nil
	})
	r.site.patch(r.name, r.later.spec())
	lb := r.site.awaitCondition(r.name, "Programmed", "Rejected")
	expectContains(r.t, meta.FindStatusCondition(lb.Status.Conditions, "Programmed").Message, "1 of 2 proxies", "cannot bind")
	if len(lb.Status.Taints) > 0 {
		r.t.Errorf("%s: one proxy of two has made the taints %v", r.name, lb.Status.Taints)
	}
	awaitAnswer(r.t, r.stray, "b", "b-1")
	testkit.Eventually(r.t, func() error {
		got, old := names(r.running().Listeners), listenerName(r.renamed)
		if slices.Contains(got, old) || !slices.Contains(got, "new-"+old) {
			return fmt.Errorf("%s: %s is not renamed in %v", r.name, old, got)
		}
		return nil
	})
}

const rejectedListeners = "listener_manager.lds.update_rejected"

func (r *rollback) countRejections() { r.rejections = r.Stat(rejectedListeners) }

func (r *rollback) awaitRejection() { r.AwaitStat(rejectedListeners, r.rejections+1) }

func (r *rollback) undo() { r.site.patch(r.name, r.earlier.spec()) }

func (r *rollback) awaitEarlier() {
	testkit.Eventually(r.t, func() error {
		if diff := cmp.Diff(r.want, r.running()); diff != "" {
			return fmt.Errorf("%s: the config dump (-earlier +now):\n%s", r.name, diff)
		}
		return refuses(r.stray)
	})
	r.awaitEarlierAnswers()
	r.connectBystander()() // or status would wait for its return
	r.site.awaitProgrammed(r.name)
}

func (r *rollback) awaitEarlierAnswers() {
	for _, port := range r.earlier.ports {
		awaitAnswer(r.t, port, "a", "a-0")
	}
}

func refuses(port int) error {
	conn, err := net.DialTimeout("tcp", loopback(port), patience)
	if errors.Is(err, syscall.ECONNREFUSED) {
		return nil
	}
	if err == nil {
		_ = conn.Close()
		err = fmt.Errorf("port %d accepts connections", port)
	}
	return err
}

// TestEnvoyOutOfTouch is mostly waiting, so it has an API server of its own and
// runs beside another test. Its subtests start from goroutines, since t.Parallel
// would admit only one for each CPU.
func TestEnvoyOutOfTouch(t *testing.T) {
	t.Parallel()
	s := newSiteOn(t, testenv.Cluster(t), "--leader-elect")
	s.apply(sharedGroup)
	var subtests sync.WaitGroup
	defer subtests.Wait()
	for variant, flags := range variants {
		for name, test := range map[string]func(*site, string, []string){"away": startedWhilePennantIsAway, "frozen": frozenConnection} {
			member := name + "-" + variant
			subtests.Go(func() { t.Run(member, func(t *testing.T) { test(s.in(t), member, flags) }) })
		}
	}
}

func startedWhilePennantIsAway(s *site, member string, flags []string) {
	// By default Envoy gives up on its runtime layer, its clusters and its
	// listeners in turn, after 15 s each, and is then ready.
	const defaultTimeouts = 3 * 15

	t, port := s.t, testkit.FreePort(s.t)
	s.addMember(member, plainLayout(port), httpBackend(t, "a"))
	late := s.NewReplica(t, "--leader-elect")
	proxy := s.envoyVia(late.XDS, member, flags...)
	proxy.AwaitStat("cluster.pennant_xds.upstream_cx_connect_fail", 1)
	proxy.AwaitStat("server.uptime", proxy.Stat("server.uptime")+defaultTimeouts+2)
	// An Envoy that was ever ready would still be.
	if state, err := proxy.Ask("/ready"); err == nil || !strings.Contains(state, "INITIALIZING") {
		t.Fatalf("without Pennant, /ready says %q: %v", state, err)
	}

	late.Start()
	testkit.Eventually(t, func() error {
		_, err := proxy.Ask("/ready")
		return err
	})
	awaitAnswer(t, port, "a", "a-0")
}

func frozenConnection(s *site, member string, flags []string) {
	t, port := s.t, testkit.FreePort(s.t)
	l, relay := plainLayout(port), newRelay(t, s.XDS)
	s.addMember(member, l, httpBackend(t, "a"), httpBackend(t, "b"))
	s.envoyVia(relay.address, member, flags...)
	awaitAnswer(t, port, "a", "a-0")

	relay.freeze()
	frozen := time.Now()
	l.flips++
	s.patch(member, l.spec())
	awaitAnswer(t, port, "b", "b-1")
	took := relay.lastOpened().Sub(frozen)
	if took <= 0 || took > time.Minute {
		t.Fatalf("the last connection was made %v after the freeze, want a new one within a minute", took)
	}
	t.Logf("reconnected after %v", took.Round(time.Second))
}
