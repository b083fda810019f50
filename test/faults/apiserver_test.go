//go:build e2e

package faults_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// answered counts the requests that an Envoy of each fleet has passed on with success.
var answered = map[string]string{memberFleet: "http.http.downstream_rq_2xx", configFleet: "http.https.downstream_rq_2xx"}

func TestTheAPIServerIsAwayForAMinute(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	folders := map[string]string{}
	for fleet := range answered {
		folders[fleet] = w.Bootstrap(t, fleet, w.front)
	}
	w.underLoad(func() {
		w.KillAPIServer()
		minute := time.After(time.Minute)
		w.eachLink((*link).cut)
		for _, r := range w.replicas {
			awaitLog(t, r, "cut off from the API server", 1)
		}
		for fleet, folder := range folders {
			w.startEnvoyIn(fleet, folder).AwaitStat(answered[fleet], 1)
		}
		<-minute
		for _, r := range w.replicas {
			must(t, errors.Join(r.Err(), r.Probe("/readyz")))
		}

		w.eachLink((*link).restore) // so that the replicas meet an API server that is still starting
		w.RestartAPIServer(t)
		w.edit(1)
		w.converge()
	})
}

func TestTheAPIServerRestartsWithItsHistoryCompacted(t *testing.T) {
	t.Parallel()
	for name, away := range map[string]func(*link) (back func()){
		"refused": func(l *link) func() { l.cut(); return l.restore },
		"hung up": (*link).hangUp,
	} {
		t.Run(name, func(t *testing.T) { missEdits(t, away, restartCompacted) })
	}
	t.Run("unnoticed", func(t *testing.T) {
		missEdits(t, (*link).mute, restartCompacted).eachLink(func(l *link) {
			if l.expired.Load() == 0 {
				t.Error("no watch asked for history that was gone")
			}
		})
	})
}

// The watches could resume, each as soon as its own answer comes.
func TestTheAPIServerIsBrieflyAwayBehindABalancer(t *testing.T) {
	missEdits(t, (*link).hangUp, func(*world) {})
}

func restartCompacted(w *world) {
	var past appsv1.DeploymentList
	must(w.t, w.Client.List(w.t.Context(), &past))
	w.Compact(w.t)
	w.KillAPIServer()
	w.RestartAPIServer(w.t)
	history := &metav1.ListOptions{ResourceVersion: past.ResourceVersion, ResourceVersionMatch: metav1.ResourceVersionMatchExact}
	if err := w.Client.List(w.t.Context(), &past, &client.ListOptions{Raw: history}); !apierrors.IsResourceExpired(err) {
		w.t.Fatalf("asking for the past gave %v", err)
	}
}

// missEdits replaces the fleets' sources while the replicas cannot see it.
func missEdits(t *testing.T, away func(*link) (back func()), meanwhile func(*world)) *world {
	t.Parallel()
	w := newWorld(t)
	must(t, w.applyMember("doomed", ""))
	w.awaitCounterAbove("doomed", 0)
	seen := testenv.Await(t, w.APIServer, namespace, "doomed-envoy", &appsv1.Deployment{}, func(*appsv1.Deployment) error { return nil })

	w.underLoad(func() {
		back := map[*link]func(){}
		w.eachLink(func(l *link) { back[l] = away(l) })
		w.edition = 1
		must(t, errors.Join(w.applyGroup(1), w.applySources("next", 1), w.applyConfig("next", 1)))
		w.Kubectl(t, "", "delete", "lb/doomed", "secret/app", "endpointslice/app")
		meanwhile(w)

		// The EnvoyConfig, if taken alone, would name a Secret and endpoints that are not known yet.
		var releases []func()
		w.eachLink(func(l *link) {
			releases = append(releases, l.stall("secrets", "endpointslices"))
			back[l]()
		})
		time.Sleep(lateness)
		for _, release := range releases {
			release()
		}
		w.converge()
		testenv.Await(t, w.APIServer, namespace, "edge", &epicv1.LBServiceGroup{}, func(g *epicv1.LBServiceGroup) error {
			_, counted := g.Status.ProxySnapshotVersions["doomed"]
			if err := w.get(seen.Name, &appsv1.Deployment{}); counted || !apierrors.IsNotFound(err) {
				return errors.Join(fmt.Errorf("the deleted member has a Deployment, or a counter in %v", g.Status.ProxySnapshotVersions), err)
			}
			return nil
		})
	})
	return w
}

const lateness = 10 * time.Second

func TestListsArriveLateAfterARestart(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	member, config := w.counters.of("web"), w.counters.of("gateway")
	// The second replica waits for one list alone, so that neither can hide behind the other.
	for _, late := range [][2][]string{{{"secrets", "endpointslices"}, {"secrets"}}, {{"secrets", "endpointslices"}, {"endpointslices"}}} {
		w.underLoad(func() {
			var releases []func()
			for _, r := range w.replicas {
				r.Kill()
			}
			for i, r := range w.replicas {
				releases = append(releases, w.links[r].stall(late[i]...))
				r.Launch()
				testkit.Eventually(t, func() error { return r.Probe("/healthz") })
			}
			// This one does not ask whether the replica is ready.
			fresh := w.startEnvoy(configFleet, w.replicas[1].XDS)
			time.Sleep(lateness)
			for i, r := range w.replicas {
				if r.Probe("/readyz") == nil {
					t.Errorf("a replica is ready without its %v", late[i])
				}
			}
			if got := fresh.Stat("cluster_manager.cds.update_success"); got > 0 {
				t.Errorf("a replica sent clusters without its %v", late[1])
			}
			for _, release := range releases {
				release()
			}
			fresh.AwaitStat(answered[configFleet], 1)
			w.converge()
		})
	}
	if m, c := w.counters.of("web"), w.counters.of("gateway"); m != member || c != config {
		t.Errorf("with no edit, the counters went from %d and %d to %d and %d", member, config, m, c)
	}
}

func (w *world) eachLink(do func(*link)) {
	for _, l := range w.links {
		do(l)
	}
}
