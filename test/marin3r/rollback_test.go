package marin3r_test

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// badListener has a script that only Envoy can tell is no Lua.
func (s *site) badListener() entry {
	return listener(s.port, byRDS, `{name: script, typed_config: {"@type": `+extensions+`filters.http.lua.v3.Lua, default_source_code: {inline_string: "not lua"}}},`, "")
}

func testRollback(s *site, flags ...string) {
	_, good := s.serving(flags...)
	for i, bad := range []struct {
		entries []entry
		message string
	}{
		{s.plain("bad", badCluster), badClusterMessage},
		{[]entry{s.badListener(), routes("bad"), webCluster, webSlices}, "script load error"},
	} {
		s.edit(bad.entries...)
		s.awaitStatus(func(now *marin3r.EnvoyConfigStatus) error {
			if condition("Programmed", "False/Rejected", bad.message)(now) == nil {
				return nil
			}
			return condition("Programmed", "False/RolledBack", bad.message)(now)
		})
		if i == 0 {
			event := s.api.AwaitEvent(s.T, s.namespace, "EnvoyConfig", configName, "Rejected")
			must(s.T, equal("the Event has Envoy's message", strings.Contains(event, bad.message), true))
		}
		rolledBack := s.awaitStatus(recorded, state(marin3r.Rollback), publishes(good.DesiredVersion), taints(i+1),
			condition("Accepted", "True/Accepted"), condition("Ready", "False/RolledBack", bad.message),
			condition("CacheOutOfSync", "True/CantPublishDesiredVersion", bad.message), condition("RollbackFailed", ""))
		s.awaitAnswer("good", "one")
		s.awaitRevision(rolledBack.DesiredVersion, isTainted("ResourcesFailing", bad.message))
		s.awaitRevision(good.DesiredVersion, isPublished)
	}

	s.edit(s.plain("corrected", clusterAt("127.0.0.1"))...)
	s.awaitAnswer("corrected", "one")
	s.awaitStatus(settled, taints(2), condition("CacheOutOfSync", "False/DesiredVersionPublished"))

	s.Log("earlier content is that revision again, with its taint")
	s.edit(s.plain("bad", badCluster)...)
	again := s.awaitStatus(recorded, state(marin3r.Rollback), taints(2))
	must(s.T, equal("the number of revisions", len(again.ConfigRevisions), 4))
}

// testKilled has a fleet whose spec Envoy rejects, and one whose spec does not decode.
func testKilled(t *testing.T, api *testenv.APIServer, replica *testenv.Replica) {
	sites := map[*site]entry{newSite(t, api, replica): badCluster, newSite(t, api, replica): {kind: "cluster", value: "{nam: x}"}}
	before := map[*site]*marin3r.EnvoyConfigStatus{}
	var proxies []*testenv.FleetProxy
	for s, bad := range sites {
		proxy, good := s.serving()
		s.edit(s.plain("bad", bad)...)
		before[s], proxies = s.awaitStatus(recorded, state(marin3r.Rollback), publishes(good.DesiredVersion)), append(proxies, proxy)
	}
	replica.Kill()
	for _, proxy := range proxies {
		proxy.Kill()
	}
	replica.Start()

	for s, last := range before {
		fresh := s.envoy()
		s.awaitAnswer("good", "one")
		s.backend("two")
		s.awaitAnswer("good", "two")
		must(t, equal("the fresh Envoy's rejections", fresh.Stat("cluster_manager.cds.update_rejected"), 0))
		s.awaitStatus(state(marin3r.Rollback), publishes(last.PublishedVersion), func(now *marin3r.EnvoyConfigStatus) error {
			return errors.Join(equal("taints", now.Taints, last.Taints), equal("the counter has risen", now.SnapshotVersion > last.SnapshotVersion, true))
		})
		s.edit(s.plain("corrected")...)
		s.awaitAnswer("corrected", "two")
		s.awaitStatus(state(marin3r.InSync))
	}
}

func testPartialRejection(s *site) {
	able, good := s.serving()
	testenv.EnvoyIn(s.T, s.bootstrap(), "--disable-extensions", "envoy.filters.http/envoy.filters.http.cors")
	s.awaitStatus(settled, func(now *marin3r.EnvoyConfigStatus) error { return equal("connectedProxies", now.ConnectedProxies, 2) })

	s.edit(listener(s.port, byRDS, `{name: cors, typed_config: {"@type": `+extensions+`filters.http.cors.v3.Cors}},`, ""), routes("good"), webCluster, webSlices)
	able.AwaitStat("listener_manager.listener_modified", 1)
	partial := s.awaitStatus(recorded, state(marin3r.Rejected), condition("Programmed", "False/Rejected", "1 of 2 proxies", "cors"), taints(0))
	must(s.T, errors.Join(equal("publishedVersion", partial.PublishedVersion, partial.DesiredVersion), equal("lastGood", partial.LastGood, good.LastGood)))
	s.awaitRevision(partial.DesiredVersion, isPublished)

	s.Log("once the proxy that accepts it is gone, all reject it")
	able.Kill()
	s.awaitStatus(state(marin3r.Rollback), publishes(good.DesiredVersion), taints(1))
}

func testRollbackFailed(s *site) {
	s.backend("one")
	s.edit(s.plain("bad", entry{kind: "cluster", value: "{nam: x}"})...)
	const unknown = "spec.resources[4] (cluster): nam: unknown field"
	first := s.awaitStatus(recorded, state(marin3r.RollbackFailed), publishes(""),
		condition("Accepted", "False/InvalidSpec", unknown), condition("RollbackFailed", "True/AllRevisionsTainted", unknown))
	s.awaitRevision(first.DesiredVersion, isTainted("FailedLoadingResources", unknown))
	s.api.AwaitEvent(s.T, s.namespace, "EnvoyConfig", configName, "InvalidSpec")

	s.envoy()
	s.edit(s.plain("bad", badCluster)...)
	s.awaitStatus(state(marin3r.RollbackFailed), publishes(""), taints(1), condition("RollbackFailed", "True/AllRevisionsTainted", badClusterMessage))

	s.edit(s.plain("good")...)
	s.awaitAnswer("good", "one")
	s.awaitStatus(settled, condition("RollbackFailed", "False/Recovered"), condition("CacheOutOfSync", "False/DesiredVersionPublished"))
}

// testUntriedEdits makes a bad edit while no proxy is there to say so.
func testUntriedEdits(s *site) {
	proxy, good := s.serving()
	proxy.Kill()
	s.awaitStatus(condition("Programmed", "False/NoProxies"))
	s.edit(s.plain("bad", badCluster)...)
	s.awaitStatus(recorded, state(marin3r.InSync), func(now *marin3r.EnvoyConfigStatus) error {
		return equal("the edit passes for good", now.LastGood != good.LastGood, true)
	})
	s.envoy()
	s.awaitStatus(state(marin3r.Rollback), publishes(good.DesiredVersion))
	s.awaitAnswer("good", "one")
}

func testManyBadEdits(s *site) {
	_, good := s.serving()
	var versions []string
	for i := range 12 {
		bad := clusterAt(fmt.Sprint("host-", i))
		if i%3 == 0 {
			bad.value = "{nam: x}"
		}
		s.edit(s.plain(fmt.Sprint("bad-", i), bad)...)
		versions = append(versions, s.awaitStatus(recorded, state(marin3r.Rollback), publishes(good.DesiredVersion)).DesiredVersion)
	}
	s.awaitAnswer("good", "one")
	want := append([]string{good.DesiredVersion}, versions[3:]...)
	var listed []string
	for _, ref := range s.awaitStatus().ConfigRevisions {
		listed = append(listed, strings.TrimPrefix(ref.Ref.Name, "node-v3-"))
	}
	must(s.T, equal("status.revisions", listed, want))
	slices.Sort(want)
	testkit.Eventually(s.T, func() error {
		shown, _ := s.revisions()
		var got []string
		for _, r := range shown {
			got = append(got, r.Spec.Version)
		}
		return equal("the EnvoyConfigRevisions", got, want)
	})
}

// testOverlappingErrors has Envoy answer two responses at once. While a cluster
// warms it holds its replies back, and the first one's error arrives on the second's nonce.
func testOverlappingErrors(s *site) {
	proxy, _ := s.serving("--sotw")
	// This cluster warms until its health check ends, which is when the test closes the port.
	stalled, err := net.Listen("tcp", "127.0.0.1:0")
	must(s.T, err)
	defer func() { _ = stalled.Close() }()
	warming := entry{kind: "cluster", value: fmt.Sprintf(`{name: warming, type: STATIC, load_assignment: {cluster_name: warming, endpoints: [{lb_endpoints: [
  {endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: %d}}}}]}]},
  health_checks: [{timeout: 600s, interval: 600s, unhealthy_threshold: 1, healthy_threshold: 1, http_health_check: {path: /}}]}`, stalled.Addr().(*net.TCPAddr).Port)}

	s.edit(s.plain("bad", warming, badCluster)...)
	proxy.AwaitStat("cluster_manager.cds.update_rejected", 1)
	proxy.AwaitStat("cluster_manager.warming_clusters", 1)
	s.edit(s.plain("corrected", warming, clusterAt("127.0.0.1"))...)
	proxy.AwaitStat("cluster.extra.membership_total", 1)
	must(s.T, stalled.Close())

	s.awaitAnswer("corrected", "one")
	s.awaitStatus(settled, taints(0))
}

// testRetry has Envoy reject a sound spec for a reason that passes: its port is in use.
func testRetry(s *site) {
	s.serving()
	port := testkit.FreePort(s.T)
	squatter, err := net.Listen("tcp", testenv.Loopback(port))
	must(s.T, err)
	s.edit(s.plain("second", listener(port, byRDS, "", ""))...)
	version := s.awaitStatus(state(marin3r.Rollback), condition("Programmed", "False/RolledBack", "cannot bind")).DesiredVersion

	s.Log("deleting its EnvoyConfigRevision loses nothing")
	deleted := s.awaitRevision(version, isTainted("ResourcesFailing", "cannot bind"))
	must(s.T, s.api.Client.Delete(s.Context(), deleted, client.Preconditions{UID: &deleted.UID}))
	s.awaitRevision(version, isTainted("ResourcesFailing", "cannot bind"))

	must(s.T, squatter.Close())
	s.kubectl("", "annotate", "ec", configName, "pennant.dev/retry=1")
	s.awaitStatus(settled, taints(0))
	s.HTTP = testenv.Loopback(port)
	s.awaitAnswer("second", "one")
	s.awaitRevision(version, isPublished)
}

// testFaultsOfTheFallback has things go wrong while the fleet is rolled back.
func testFaultsOfTheFallback(s *site) {
	proxy, good := s.serving()
	s.edit(s.plain("bad", badCluster)...)
	s.awaitStatus(state(marin3r.Rollback), condition("Programmed", "False/RolledBack"))

	s.kubectl("", "delete", "endpointslice", "web")
	s.awaitStatus(condition("Accepted", "False/ServiceNotFound", "in the last good configuration", "no EndpointSlice matches"))
	s.backend("two")
	s.awaitStatus(condition("Accepted", "True/Accepted"))

	s.Log("the only proxy restarts, and for a while cannot bind")
	proxy.Kill()
	squatter, err := net.Listen("tcp", testenv.Loopback(s.port))
	must(s.T, err)
	proxy = s.envoy()
	s.awaitStatus(condition("Programmed", "False/Rejected", "cannot bind", badClusterMessage), state(marin3r.Rollback), publishes(good.DesiredVersion), taints(1))
	proxy.Kill()
	must(s.T, squatter.Close())
	s.envoy()
	s.awaitAnswer("good", "two")
	s.awaitStatus(condition("Programmed", "False/RolledBack"), taints(1))
}
