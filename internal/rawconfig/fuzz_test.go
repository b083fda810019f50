package rawconfig

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/pennant/pennant/snapshot"
)

func resourceOf(t snapshot.Type, text string) (*snapshot.Resource, error) {
	var budget Budget
	document, err := Parse(text, nil, &budget)
	if err != nil {
		return nil, err
	}
	return document.Resource(t, nil, &budget)
}

func FuzzResource(f *testing.F) {
	for _, seed := range []struct {
		kind snapshot.Type
		text string
	}{
		{snapshot.Cluster, "name: a\ntype: EDS\nconnect_timeout: 1.5s\nlb_policy: MAGLEV\neds_cluster_config: {eds_config: {ads: {}}}\nhttp2_protocol_options: {}"},
		{snapshot.Cluster, `{"name": "a", "perConnectionBufferLimitBytes": 1e3, "commonLbConfig": {"healthyPanicThreshold": {"value": 0.5}}}`},
		{snapshot.Endpoint, "cluster_name: a\nendpoints:\n- lb_endpoints:\n  - &e {endpoint: {address: {socket_address: {address: 10.0.0.1, port_value: 0x50}}}}\n  - <<: *e"},
		{snapshot.Listener, "name: a\nfilter_chains:\n- filters:\n  - name: t\n    typed_config: {'@type': " + tcpProxy + ", stat_prefix: a, cluster: a}"},
		{snapshot.Listener, "name: a\nfilter_chains: [{filters: [{name: h, typed_config: {'@type': " + manager +
			", stat_prefix: a, http_filters: [{name: envoy.filters.http.router}], rds: {route_config_name: a, config_source: {ads: {}}}}}]}]"},
		{snapshot.Route, "name: a\nvirtual_hosts: [{name: a, domains: ['*'], routes: [{match: {safe_regex: {regex: '/a+'}}, direct_response: {status: 200, body: {inline_bytes: !!binary YQ==}}}]}]"},
		{snapshot.Runtime, "name: a\nlayer:\n  a: [1, -2.5, true, ~, \"x\", {b: 2001-01-01}]\n  ? c\n  : |\n    d\n...\n"},
	} {
		if _, err := resourceOf(seed.kind, seed.text); err != nil {
			f.Fatalf("%s: %v", seed.text, err)
		}
		f.Add(uint8(seed.kind), seed.text)
	}
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		kind := snapshot.Type(int(index) % len(snapshot.Types()))
		resource, err := resourceOf(kind, text)
		if second, again := resourceOf(kind, text); fmt.Sprint(again) != fmt.Sprint(err) || !resource.Equal(second) {
			t.Fatalf("first %v, %v; then %v, %v", resource, err, second, again)
		}
		if err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Line > 1+strings.Count(text, "\n") || strings.ContainsAny(err.Error(), "\r\n") {
				t.Fatalf("got %#v", err)
			}
			return
		}
		// What is accepted must print, and mean the same in the canonical form.
		message, err := resource.Message()
		if err != nil {
			t.Fatal(err)
		}
		canonical, err := protojson.Marshal(message)
		if err != nil {
			t.Fatal(err)
		}
		if second, err := resourceOf(kind, string(canonical)); err != nil || !resource.Equal(second) {
			t.Fatalf("%s reads as another resource: %v", canonical, err)
		}
	})
}
