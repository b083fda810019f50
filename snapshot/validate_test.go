package snapshot_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

func TestValidate(t *testing.T) {
	type resource struct {
		typ  snapshot.Type
		text string
	}
	at := func(name, socket string) resource {
		return resource{snapshot.Listener, fmt.Sprintf("name: %s, address: {socket_address: {%s}}", name, socket)}
	}
	scope := func(name, key string) resource {
		return resource{snapshot.ScopedRoute, fmt.Sprintf("name: %s, on_demand: true, route_configuration_name: r, key: {fragments: [{string_key: %s}]}", name, key)}
	}
	for _, c := range []struct {
		resources []resource
		want      []string
	}{
		{[]resource{{snapshot.Cluster, `name: a, type: EDS, eds_cluster_config: {service_name: s, eds_config: {ads: {}}}`}}, []string{"cluster/a refers to endpoint/s"}},
		{[]resource{{snapshot.Listener, `name: a, api_listener: {api_listener: {HTTP, stat_prefix: s, rds: {route_config_name: r, config_source: {ads: {}}}}}`}}, []string{"listener/a refers to route/r"}},
		{[]resource{{snapshot.Cluster, `name: a, transport_socket: {name: t, typed_config: {UPSTREAM, common_tls_context: {validation_context_sds_secret_config: {name: ca, sds_config: {ads: {}}}}}}`}}, []string{"secret/ca"}},
		{[]resource{at("a", `address: "::", port_value: 80`), at("b", `address: "0::0", port_value: 80`)}, []string{"listener/a and listener/b", "TCP address [::]:80"}},
		{[]resource{scope("a", "k"), scope("b", "k")}, []string{"scopedRoute/a and scopedRoute/b", `key ["k"]`}},
		{[]resource{scope("a", "k"), scope("b", "l"),
			at("a", `address: "::", port_value: 80`), at("b", `address: "::", port_value: 81`), at("c", `address: "::1", port_value: 80`),
			at("d", `address: "::", port_value: 0`), at("e", `address: "::", port_value: 0`),
			at("f", `address: "::", port_value: 80, protocol: 1`)}, nil},
	} {
		var s *snapshot.Snapshot
		for _, r := range c.resources {
			s = s.Apply([]*snapshot.Resource{xdstest.Resource(t, parse(t, r.typ, r.text))}, nil)
		}
		err := s.Validate()
		if (err == nil) != (c.want == nil) || slices.ContainsFunc(c.want, func(text string) bool { return !strings.Contains(err.Error(), text) }) {
			t.Errorf("%v:\ngot %v, want %q", c.resources, err, c.want)
		}
	}
}

func TestValidateFollowsEveryChange(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		var s *snapshot.Snapshot
		ports := map[string]int{}
		for range rapid.IntRange(1, 20).Draw(rt, "steps") {
			var put []*snapshot.Resource
			var remove []snapshot.Ref
			for name, port := range rapid.MapOf(rapid.StringMatching("[a-d]"), rapid.IntRange(0, 4)).Draw(rt, "ports") {
				if delete(ports, name); port == 0 {
					remove = append(remove, snapshot.Ref{Type: snapshot.Listener, Name: name})
				} else {
					ports[name], put = port, append(put, xdstest.Resource(t, xdstest.TCPListener(name, port, "tolerated")))
				}
			}
			s = s.Apply(put, remove)
			distinct := len(slices.Compact(slices.Sorted(maps.Values(ports)))) == len(ports)
			if err := s.Validate(snapshot.Cluster); (err == nil) != distinct {
				rt.Fatalf("got %v for the ports %v", err, ports)
			}
		}
	})
}

func TestValidatingASoundSnapshotWalksNothing(t *testing.T) {
	var resources []*snapshot.Resource
	for i := range 1000 {
		name := fmt.Sprint(i)
		resources = append(resources, xdstest.Resource(t, xdstest.Cluster(name, time.Second)), xdstest.Resource(t, xdstest.Endpoints(name)))
	}
	s, err := snapshot.New(resources...)
	if allocations := testing.AllocsPerRun(10, func() { err = s.Validate() }); err != nil || allocations > 0 {
		t.Errorf("got %v with %v allocations", err, allocations)
	}
}
