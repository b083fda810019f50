package gwproxy_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

func TestMembers(t *testing.T) {
	runCases(t, map[string]func(*tenant){
		"both kinds are counted":           bothKindsAreCounted,
		"churn writes no slice's status":   churnWritesNoSlicesStatus,
		"a counter passes to its namesake": aCounterPassesToItsNamesake,
	})
}

// awaitCounters returns the group's counters once a member's is above a value.
func (x *tenant) awaitCounters(member string, above int64) map[string]int64 {
	x.Helper()
	return testenv.Await(x, x.api, x.namespace, "edge", &epicv1.LBServiceGroup{}, func(g *epicv1.LBServiceGroup) error {
		if g.Status.ProxySnapshotVersions[member] <= above {
			return fmt.Errorf("the counters are %v", g.Status.ProxySnapshotVersions)
		}
		return nil
	}).Status.ProxySnapshotVersions
}

func bothKindsAreCounted(x *tenant) {
	x.apply(group(""), proxy(x.httpListener()), manifest("LoadBalancer", "lb", "public-ports: [{port: 80}]"))
	x.awaitCounters("lb", 0)
	before := x.awaitCounters("gw", 0)
	x.apply(httpRoute("all", "rules: [{backendRefs: [{name: a}]}]"))
	x.awaitRoute("all", "Accepted")
	after := x.awaitCounters("gw", before["gw"])
	if after["lb"] != 1 || !slices.Equal(slices.Sorted(maps.Keys(after)), []string{"gw", "lb"}) {
		x.Errorf("the counters went from %v to %v", before, after)
	}

	name := testenv.Await(x, x.api, x.namespace, "gw", &epicv1.GWProxy{}, func(p *epicv1.GWProxy) error {
		if p.Status.ServiceName == "" {
			return fmt.Errorf("no Service in %+v", p.Status)
		}
		return nil
	}).Status.ServiceName
	service := testenv.Await(x, x.api, x.namespace, name, &corev1.Service{}, func(*corev1.Service) error { return nil })
	if ports := service.Spec.Ports; len(ports) != 1 || int(ports[0].Port) != x.http {
		x.Errorf("the Service has the ports %v, want that of the listener", ports)
	}
}

func aCounterPassesToItsNamesake(x *tenant) {
	x.apply(group(""), manifest("LoadBalancer", "gw", "public-ports: [{port: 80}]"))
	before := x.awaitCounters("gw", 0)
	x.apply(proxy(x.httpListener()))
	x.awaitProxy("Accepted", "NameTaken")
	x.api.Kubectl(x, "", "-n", x.namespace, "delete", "lb", "gw")
	x.awaitProxy("Accepted", "Accepted")
	x.apply(httpRoute("all", "rules: [{backendRefs: [{name: a}]}]"))
	x.backends("a")
	x.awaitCounters("gw", before["gw"])
}

func churnWritesNoSlicesStatus(x *tenant) {
	tunnelled := func(backend string) string {
		port := (&webtest.Backend{Name: backend}).Start(x).Address.Port()
		return strings.Replace(slice("app", "app", port, true), "spec: {", "spec: {nodeAddresses: {node: 192.0.2.1}, ", 1)
	}
	reported := func() *epicv1.GWEndpointSlice {
		return testenv.Await(x, x.api, x.namespace, "app", &epicv1.GWEndpointSlice{}, func(s *epicv1.GWEndpointSlice) error {
			if len(s.Status.Unsupported) != 1 {
				return fmt.Errorf("the status is %+v", s.Status)
			}
			return nil
		})
	}
	x.apply(group(""), proxy(x.httpListener()), httpRoute("all", "rules: [{backendRefs: [{name: app}]}]"), tunnelled("a"))
	x.envoy()
	reported()
	for _, backend := range []string{"b", "c"} {
		x.apply(tunnelled(backend))
		x.Await(x, outcomes{"http://any.test/": backend})
	}
	if s := reported(); s.Generation != 3 || s.Status.Conditions[0].ObservedGeneration != 1 {
		x.Errorf("generation %d has the status %+v, want that of the first", s.Generation, s.Status)
	}
}
