//go:build linux

package federation_test

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testkit"
)

// tally counts the outcomes of some requests for shop/web, each on a new connection.
func tally(edge *edgetest.Edge, requests int) map[string]int {
	counts := map[string]int{}
	for range requests {
		counts[edge.Get(webURL).Outcome()]++
	}
	return counts
}

// answeredBy waits until, at each edge, a run of requests has exactly some outcomes, given in order.
func (w *world) answeredBy(want ...string) {
	w.Helper()
	for _, edge := range w.edges {
		testkit.Eventually(w, func() error {
			counts := tally(edge, 1)
			if slices.ContainsFunc(want, func(outcome string) bool { return counts[outcome] > 0 }) {
				counts = tally(edge, 30)
			}
			if !slices.Equal(slices.Sorted(maps.Keys(counts)), want) {
				return fmt.Errorf("the edge at %s is answered by %v, want %q", edge.HTTP, counts, want)
			}
			return nil
		})
	}
}

// unanswered waits until shop/web has no backend at any edge.
func (w *world) unanswered() {
	w.Helper()
	for i, outcome := range []string{"503", "503", "closed"} {
		w.edges[i].Await(w, edgetest.Outcomes{webURL: outcome})
	}
}

// underLoad fails the case if any request for shop/web fails during fn.
func (w *world) underLoad(fn func()) {
	w.Helper()
	defer w.in(w.east, "shop").KeepCalling(w.edges, 1, webURL)()
	fn()
}

// withUnready adds three backends that are not ready to east's one, until the case ends.
func (w *world) withUnready() {
	w.Helper()
	shop := w.in(w.east, "shop")
	for _, suffix := range []string{"b", "c", "d"} {
		shop.Slice("web", suffix, "http", w.backend("unready", w.east.backends), discoveryv1.EndpointConditions{Ready: new(false)})
		w.removeLater(&discoveryv1.EndpointSlice{ObjectMeta: shop.Meta("web-" + suffix)})
	}
}

func testFailover(w *world) {
	// This comes first, so that every edge is known to have west before east's backend goes.
	w.run("spill", testSpill)
	w.underLoad(func() {
		w.answeredBy("east")
		restore := w.withoutLocalBackend()
		w.answeredBy("west")
		restore()
		w.answeredBy("east")
	})
}

func testSpill(w *world) {
	w.withUnready()
	w.answeredBy("east", "west")
	for _, edge := range w.edges {
		// A quarter is ready, and Envoy asks 1.4 times as much of those: 35 in 100.
		testkit.Eventually(w, func() error {
			counts := tally(edge, 200)
			same(w, "the requests that ready backends answered", counts["east"]+counts["west"], 200)
			if counts["east"] < 55 || counts["east"] > 85 {
				return fmt.Errorf("the edge at %s is answered by %v, want about 70 by east", edge.HTTP, counts)
			}
			return nil
		})
	}
}

func testOnlyGlobalServices(w *world) {
	eastOnly, westOnly, shared := w.share("east-only", w.east), w.share("west-only", w.west), w.share("shared", w.east, w.west)
	for _, namespace := range []string{"east-only", "west-only", "shared"} {
		w.serve(w.west, namespace, w.east.backends)
	}
	x := w.in(w.east, "shared")
	x.Edge = w.edges[0]
	x.Expect(edgetest.Outcomes{eastOnly: "503", westOnly: "503", shared: "west"})

	w.annotate(w.west, "east-only", "pennant.dev/global", "true")
	w.annotate(w.east, "west-only", "pennant.dev/global", "true")
	w.annotate(w.west, "shared", "pennant.dev/global", "false")
	x.Expect(edgetest.Outcomes{eastOnly: "west", westOnly: "west", shared: "503"})
	for _, namespace := range []string{"east-only", "west-only", "shared"} {
		w.must(w.west.API.Client.Delete(w.Context(), &corev1.Service{ObjectMeta: w.in(w.west, namespace).Meta("web")}))
	}
	x.Expect(edgetest.Outcomes{eastOnly: "503", westOnly: "503"})
}

func (w *world) disable(c *cluster, name string) (enable func()) {
	w.Helper()
	const patch = `{"metadata": {"annotations": {"cluster-registry.k8s.cisco.com/cluster-disabled": %s}}}`
	w.patch(c, clusterNamed(name), patch, `""`)
	enable = func() { w.patch(c, clusterNamed(name), patch, "null") }
	w.Cleanup(enable)
	return enable
}

func testDrain(w *world) {
	w.withUnready() // so that both clusters have traffic to lose
	w.answeredBy("east", "west")
	w.underLoad(func() {
		for _, drain := range []struct {
			in         *cluster
			name, left string
		}{{w.east, "east", "west"}, {w.east, "west", "east"}, {w.west, "west", "east"}} {
			enable := w.disable(drain.in, drain.name)
			w.answeredBy(drain.left)
			status := w.awaitCluster(drain.in, drain.name, "Disabled")
			same(w, "what is left of the status", fmt.Sprint(status.Type, status.Version, status.Provider, len(status.Conditions)), "Peer0")
			if drain.in == w.west {
				w.awaitCluster(w.east, "west", "Ready", "EndpointsUsable=False/Drained")
			}
			enable()
			w.answeredBy("east", "west")
		}
	})
}

func testWrongClusterID(w *world) {
	w.withoutLocalBackend()
	w.answeredBy("west")
	setID := func(id string) { w.patch(w.east, clusterNamed("west"), `{"spec": {"clusterID": %q}}`, id) }
	setID("00000000-0000-0000-0000-000000000000")
	defer setID(w.west.id)
	w.contains("the message", w.awaitCluster(w.east, "west", "Failed", "EndpointsUsable=False/WrongCluster").Message, w.west.id)
	w.unanswered()
	setID(w.west.id)
	w.answeredBy("west")
}

// removeLater deletes an object of east when the case ends.
func (w *world) removeLater(object client.Object) {
	w.Cleanup(func() { w.must(client.IgnoreNotFound(w.east.API.Client.Delete(context.Background(), object))) })
}
