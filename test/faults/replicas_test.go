//go:build e2e

package faults_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
)

// newFollowedWorld is newWorld with no Envoy at the leader.
func newFollowedWorld(t *testing.T) (w *world, leader, follower *testenv.Replica) {
	w = newIdleWorld(t)
	leader, follower = w.startReplicas()
	w.startEnvoy(memberFleet, follower.XDS)
	w.startEnvoy(configFleet, follower.XDS, "--sotw")
	w.converge()
	return w, leader, follower
}

func (w *world) startReplicas() (leader, follower *testenv.Replica) {
	w.replicas[0].Start()
	w.awaitLeader(w.replicas[0])
	w.replicas[1].Start()
	return w.replicas[0], w.replicas[1]
}

// withBrokenScript adds a filter that is valid by Envoy's API, and that Envoy rejects.
func withBrokenScript(manifest string) string {
	return strings.Replace(manifest, "http_filters: [", `http_filters: [{name: lua, typed_config: {`+
		`"@type": type.googleapis.com/envoy.extensions.filters.http.lua.v3.Lua, default_source_code: {inline_string: "oops("} } }, `, 1)
}

func checkRolledBack(conditions []metav1.Condition) error {
	if c := meta.FindStatusCondition(conditions, "Programmed"); c == nil || c.Reason != "RolledBack" || !strings.Contains(c.Message, "script load error") {
		return fmt.Errorf("want a rollback in Envoy's words, got %+v", c)
	}
	return nil
}

func TestARejectionThatOnlyAFollowerSeesRollsBack(t *testing.T) {
	t.Parallel()
	w, leader, _ := newFollowedWorld(t)
	w.underLoad(func() {
		must(t, errors.Join(
			w.apply(groupManifest, clusterEntry, endpointsEntry, withBrokenScript(fmt.Sprintf(listenerEntry, editionName(0)))),
			w.apply(withBrokenScript(configManifest), w.ports.https, "app", editionName(0))))
		testenv.Await(t, w.APIServer, namespace, "web", &epicv1.LoadBalancer{}, func(lb *epicv1.LoadBalancer) error {
			return checkRolledBack(lb.Status.Conditions)
		})
		testenv.Await(t, w.APIServer, namespace, "gateway", &marin3r.EnvoyConfig{}, func(ec *marin3r.EnvoyConfig) error {
			return checkRolledBack(ec.Status.Conditions)
		})
		// Envoys that never had the good listeners get them, from the replica that saw no rejection too.
		for _, fleet := range []string{memberFleet, configFleet} {
			w.startEnvoy(fleet, leader.XDS).AwaitStat("listener_manager.workers_started", 1)
			w.envoys[fleet][1].AwaitStat("listener_manager.total_listeners_active", 1)
		}
		w.awaitTraffic()
		w.edit(1)
		w.converge()
	})
}

func TestAFollowerPushesEndpointsWhileThereIsNoLeader(t *testing.T) {
	t.Parallel()
	w, leader, follower := newFollowedWorld(t)
	w.links[follower].meddle(func(out http.ResponseWriter, r *http.Request, api http.Handler) {
		if r.Method != http.MethodGet && strings.Contains(r.URL.Path, "/leases") {
			http.Error(out, "this replica may not lead", http.StatusServiceUnavailable)
		} else {
			api.ServeHTTP(out, r)
		}
	})
	w.underLoad(func() {
		leader.Stop(time.Minute)
		before := w.counters.of("web") + w.counters.of("gateway")
		for _, v := range []variant{w.variant(1), w.variant(2)} {
			port := v.backend.Address.Port()
			must(t, errors.Join(w.apply(remoteEndpointManifest, port), w.apply(sliceManifest, "app", port)))
			w.web.Await(t, map[string]string{memberURL: v.backend.Name, configURL: v.backend.Name})
		}
		w.edit(1)
		w.awaitTraffic()
		if after := w.counters.of("web") + w.counters.of("gateway"); w.leader() != nil || after != before {
			t.Fatalf("there has been a leader: the counters' sum went from %d to %d", before, after)
		}
		w.links[follower].meddle(nil)
		w.converge()
	})
}
