//go:build e2e

// Package faults_test breaks replicas and the API server while real Envoys carry
// load. In every test no request fails, no counter falls or names two contents,
// and everything converges with no further edit.
package faults_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var must = testkit.Must

const (
	namespace = "default"
	// The LoadBalancer is a member of the group edge, and serves HTTP. The EnvoyConfig serves HTTPS.
	memberFleet, configFleet = "loadbalancer/default/web", "envoyconfig/default/gateway"
	memberURL, configURL     = "http://faults.test", "https://faults.test"

	leaseDuration = 4 * time.Second
)

// world is an API server of its own, two replicas behind a stand-in for their
// Service, and two fleets with an Envoy each.
type world struct {
	*testenv.APIServer
	t        *testing.T
	replicas [2]*testenv.Replica
	links    map[*testenv.Replica]*link
	// front is the xDS address that leads to any ready replica.
	front string
	// envoys lists each fleet's running proxies, all of which status must count.
	envoys map[string][]*testenv.FleetProxy
	web    webtest.Client

	ports    struct{ http, https int }
	variants [3]variant
	edition  int // the last that was applied
	// home is what status stored of edition 0 before any fault.
	home     hashes
	counters *counters
}

type hashes struct{ member, config string }

// newWorld returns a world that has converged on edition 0, and whose counters
// are watched. The first replica leads. The flags are added to both.
func newWorld(t *testing.T, flags ...string) *world {
	w := newIdleWorld(t, flags...)
	w.replicas[0].Start()
	w.awaitLeader(w.replicas[0])
	w.replicas[1].Start()
	w.startEnvoy(memberFleet, w.front)
	w.startEnvoy(configFleet, w.front, "--sotw")
	w.converge()
	return w
}

// newIdleWorld has the objects of edition 0, and neither replicas nor Envoys running.
func newIdleWorld(t *testing.T, flags ...string) *world {
	w := &world{APIServer: testenv.Cluster(t), t: t, links: map[*testenv.Replica]*link{}, envoys: map[string][]*testenv.FleetProxy{}}
	account := w.Install(t)
	for i := range w.replicas {
		l := newLink(t, w.APIServer, account)
		w.replicas[i] = w.NewReplica(t, append([]string{
			"--kubeconfig", l.kubeconfig, "--leader-elect", "--lease-duration", leaseDuration.String(), "--drain-time", "1s",
		}, flags...)...)
		w.links[w.replicas[i]] = l
	}
	w.front = testenv.Service(t, func() []*testenv.Replica {
		first := rand.IntN(2)
		return []*testenv.Replica{w.replicas[first], w.replicas[1-first]}
	})
	w.ports.http, w.ports.https = testkit.FreePort(t), testkit.FreePort(t)
	w.web = webtest.Client{HTTP: testenv.Loopback(w.ports.http), HTTPS: testenv.Loopback(w.ports.https)}
	for i := range w.variants {
		w.variants[i] = newVariant(t, i)
	}
	w.counters = watchCounters(t, w.APIServer)
	must(t, errors.Join(w.tryEdit(0), w.applyMember("web", "")))
	return w
}

// startEnvoy adds a proxy to a fleet. The flags are those of pennant bootstrap.
// The proxies of a fleet share its port.
func (w *world) startEnvoy(fleet, xdsAddress string, flags ...string) *testenv.FleetProxy {
	return w.startEnvoyIn(fleet, w.Bootstrap(w.t, fleet, xdsAddress, flags...))
}

// startEnvoyIn is startEnvoy for a folder that pennant bootstrap has written.
func (w *world) startEnvoyIn(fleet, dir string) *testenv.FleetProxy {
	proxy := testenv.EnvoyIn(w.t, dir)
	w.envoys[fleet] = append(w.envoys[fleet], proxy)
	return proxy
}

// leader returns the replica whose address the lease names, or nil.
func (w *world) leader() *testenv.Replica {
	var lease coordinationv1.Lease
	must(w.t, client.IgnoreNotFound(w.Client.Get(w.t.Context(), client.ObjectKey{Namespace: "pennant-system", Name: "pennant"}, &lease)))
	for _, r := range w.replicas {
		if strings.HasSuffix(ptr.Deref(lease.Spec.HolderIdentity, ""), "@"+r.XDS) {
			return r
		}
	}
	return nil
}

func (w *world) awaitLeader(r *testenv.Replica) {
	w.t.Helper()
	testkit.Eventually(w.t, func() error {
		if w.leader() != r {
			return fmt.Errorf("the replica on %s does not hold the lease", r.XDS)
		}
		return nil
	})
}

func (w *world) other(r *testenv.Replica) *testenv.Replica {
	return w.replicas[1-slices.Index(w.replicas[:], r)]
}

// underLoad runs work while both fleets get POSTs on new and on kept connections. None may fail.
func (w *world) underLoad(work func()) {
	ctx, stop := context.WithCancel(w.t.Context())
	var callers sync.WaitGroup
	defer callers.Wait()
	defer stop()
	for _, url := range []string{memberURL, configURL} {
		for _, keep := range []bool{false, true} {
			callers.Go(func() {
				sent, err := w.web.KeepPosting(ctx, url, keep, 25*time.Millisecond)
				if err != nil || sent == 0 {
					w.t.Errorf("%s, keeping the connection %t: at %s, after %d requests: %v", url, keep, time.Now().Format(time.StampMilli), sent, err)
				}
				w.t.Logf("%s, keeping the connection %t: %d requests", url, keep, sent)
			})
		}
	}
	work()
}

// converge waits until traffic and status are those of the last edition.
func (w *world) converge() {
	w.t.Helper()
	testkit.Eventually(w.t, func() error { return errors.Join(w.checkTraffic(), w.checkStatus()) })
}

// awaitTraffic is converge for when status cannot be written.
func (w *world) awaitTraffic() {
	w.t.Helper()
	testkit.Eventually(w.t, w.checkTraffic)
}

func (w *world) checkTraffic() error {
	want := w.variant(w.edition)
	// Enough connections that each proxy on a port is likely to get one.
	for _, url := range slices.Repeat([]string{memberURL, configURL}, 4) {
		conn, err := w.web.Dial(url)
		if err != nil {
			return err
		}
		answer := conn.Get(url)
		_ = conn.Close()
		if got := answer.Header.Get("x-edition"); got != editionName(w.edition) || answer.Outcome() != want.backend.Name {
			return fmt.Errorf("%s: %s answers through %q, want %s through %q", url, answer.Outcome(), got, want.backend.Name, editionName(w.edition))
		}
		if url == configURL && conn.Certificate != string(want.chain) {
			return fmt.Errorf("%s shows another edition's certificate", url)
		}
	}
	return nil
}

func (w *world) checkStatus() error {
	group, member, config := &epicv1.LBServiceGroup{}, &epicv1.LoadBalancer{}, &marin3r.EnvoyConfig{}
	if err := errors.Join(w.get("edge", group), w.get("web", member), w.get("gateway", config)); err != nil {
		return err
	}
	if member.Status.ObservedGroupGeneration != group.Generation {
		return fmt.Errorf("the member is of generation %d of its group, want %d", member.Status.ObservedGroupGeneration, group.Generation)
	}
	if err := errors.Join(
		w.checkProgrammed(memberFleet, member, member.Status.Conditions, member.Status.ConnectedProxies),
		w.checkProgrammed(configFleet, config, config.Status.Conditions, config.Status.ConnectedProxies),
	); err != nil {
		return err
	}
	stored, atHome := hashes{group.Status.ProxySnapshotHashes["web"], config.Status.SnapshotHash}, w.edition == 0
	if stored.member == "" || stored.config == "" {
		return fmt.Errorf("the stored hashes are %+v", stored)
	}
	if atHome && w.home == (hashes{}) {
		w.home = stored
	}
	if (stored.member == w.home.member) != atHome || (stored.config == w.home.config) != atHome {
		return fmt.Errorf("at edition %d the stored hashes are %+v; those of edition 0 are %+v", w.edition, stored, w.home)
	}
	return nil
}

func (w *world) checkProgrammed(fleet string, object client.Object, conditions []metav1.Condition, proxies int32) error {
	c := meta.FindStatusCondition(conditions, "Programmed")
	if c == nil || c.Status != metav1.ConditionTrue || c.ObservedGeneration != object.GetGeneration() || int(proxies) != len(w.envoys[fleet]) {
		return fmt.Errorf("%s of generation %d has %d of %d proxies, and %+v", fleet, object.GetGeneration(), proxies, len(w.envoys[fleet]), c)
	}
	return nil
}

func (w *world) get(name string, object client.Object) error {
	return w.Client.Get(w.t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, object)
}
