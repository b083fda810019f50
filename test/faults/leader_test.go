//go:build e2e

package faults_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestTheLeaderIsKilledTwentyTimes(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.underLoad(func() {
		for round := range 20 {
			leader, before := w.leader(), w.counters.of("web")
			killed := make(chan struct{})
			var burst sync.WaitGroup
			burst.Go(func() {
				// Every other burst ends on edition 0, whose hashes are known.
				if err := w.burst(killed, round%2); err != nil {
					t.Error(err)
				}
			})
			func() {
				defer burst.Wait()
				defer close(killed)
				w.awaitCounterAbove("web", before)
				time.Sleep(time.Duration(round) * 15 * time.Millisecond) // each time elsewhere between two writes
				leader.Kill()
			}()
			w.awaitLeader(w.other(leader))
			leader.Start()
			w.converge()
		}
	})
}

// burst edits until a little after the signal, and ends on an edition below 2.
func (w *world) burst(signal <-chan struct{}, last int) error {
	for i, more := 0, 2; more > 0; i++ {
		if err := w.tryEdit(2 + i%20); err != nil {
			return err
		}
		select {
		case <-signal:
			more--
		case <-time.After(20 * time.Millisecond):
		}
	}
	return w.tryEdit(last)
}

// The leader resumes with the worst view: its Deployments are current, and its
// members are not. Later it leads again with that view.
func TestTheLeaderIsPausedPastItsLease(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	paused := w.leader()
	successor := w.other(paused)
	w.underLoad(func() {
		w.pauseInMidRenewal(paused)
		release := w.links[paused].stall("loadbalancers")
		w.awaitLeader(successor)
		must(t, w.applyMember("web", "envoy-replica-count: 3"))
		must(t, w.applyMember("newcomer", ""))
		w.awaitCounterAbove("newcomer", 0)
		w.edit(1)
		w.awaitCounterAbove("newcomer", 1)
		generation, transitions := w.awaitReplicas(3).Generation, w.leaseTransitions()

		ended := strings.Count(paused.Log(), "no longer leading")
		must(t, syscall.Kill(paused.PID(), syscall.SIGCONT))
		awaitLog(t, paused, "no longer leading", ended+1)
		w.converge()
		if got := w.awaitReplicas(3).Generation; got != generation {
			t.Errorf("the Deployment went from generation %d to %d", generation, got)
		}
		if got := w.leaseTransitions(); got != transitions || w.leader() != successor {
			t.Errorf("the successor was deposed: the lease had changed hands %d times, and now %d", transitions, got)
		}

		w.links[paused].meddle(nil)
		successor.Kill()
		w.awaitLeader(paused)
		before := w.counters.of("web")
		w.edit(0)
		w.awaitCounterAbove("web", before)
		release()
		w.converge()
		w.awaitCounterAbove("newcomer", 2)
		w.awaitReplicas(3)
	})
}

// pauseInMidRenewal also makes the replica's later calls about the lease slow.
func (w *world) pauseInMidRenewal(r *testenv.Replica) {
	stopped := make(chan error, 1)
	var once sync.Once
	w.links[r].meddle(func(rw http.ResponseWriter, call *http.Request, api http.Handler) {
		if !strings.Contains(call.URL.Path, "/leases/") {
			api.ServeHTTP(rw, call)
			return
		}
		once.Do(func() { stopped <- syscall.Kill(r.PID(), syscall.SIGSTOP) })
		time.Sleep(leaseDuration / 5)
		api.ServeHTTP(rw, call)
	})
	w.t.Cleanup(r.Kill) // a process that is stopped would outwait SIGTERM
	must(w.t, <-stopped)
}

func (w *world) leaseTransitions() int32 {
	lease := testenv.Await(w.t, w.APIServer, "pennant-system", "pennant", &coordinationv1.Lease{}, func(*coordinationv1.Lease) error { return nil })
	return ptr.Deref(lease.Spec.LeaseTransitions, 0)
}

func (w *world) awaitReplicas(want int32) *appsv1.Deployment {
	w.t.Helper()
	return testenv.Await(w.t, w.APIServer, namespace, "web-envoy", &appsv1.Deployment{}, func(d *appsv1.Deployment) error {
		if got := ptr.Deref(d.Spec.Replicas, 0); got != want {
			return fmt.Errorf("the Deployment has %d replicas, want %d", got, want)
		}
		return nil
	})
}

func (w *world) awaitCounterAbove(name string, floor int64) {
	w.t.Helper()
	testkit.Eventually(w.t, func() error {
		if got := w.counters.of(name); got <= floor {
			return fmt.Errorf("the counter of %s is %d, want more than %d", name, got, floor)
		}
		return nil
	})
}

func awaitLog(t *testing.T, r *testenv.Replica, text string, times int) {
	t.Helper()
	testkit.Eventually(t, func() error {
		if got := strings.Count(r.Log(), text); got < times {
			return fmt.Errorf("the replica has said %q %d times, want %d", text, got, times)
		}
		return nil
	})
}
