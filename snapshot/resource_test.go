package snapshot_test

import (
	"bytes"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

var shorthand = strings.NewReplacer(
	"HTTP", `"@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager`,
	"TCP", `"@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy`,
	"UDP", `"@type": type.googleapis.com/envoy.extensions.filters.udp.udp_proxy.v3.UdpProxyConfig`,
	"UPSTREAM", `"@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext`,
)

func parse(t *testing.T, typ snapshot.Type, text string) proto.Message {
	t.Helper()
	m := typ.New()
	j, err := yaml.YAMLToJSON([]byte(shorthand.Replace("{" + text + "}")))
	if err == nil {
		err = protojson.Unmarshal(j, m)
	}
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return m
}

func TestAFaultIsReportedAtItsField(t *testing.T) {
	for _, c := range []struct {
		typ                snapshot.Type
		text, path, reason string
	}{
		{snapshot.Listener, ``, "name", "needs a name"},
		{snapshot.Endpoint, `cluster_name: "*"`, "cluster_name", "wildcard"},
		{snapshot.Cluster, `name: a, connect_timeout: 0s`, "connect_timeout", "greater than 0s"},
		{snapshot.Cluster, `name: a, http2_protocol_options: {max_concurrent_streams: 0}`, "http2_protocol_options max_concurrent_streams", "range"},
		{snapshot.Endpoint, `cluster_name: a, endpoints: [{lb_endpoints: [{}, {endpoint: {address: {socket_address: {address: x, port_value: 70000}}}}]}]`,
			"endpoints 0 lb_endpoints 1 endpoint address socket_address port_value", "65535"},
		{snapshot.Endpoint, `cluster_name: a, named_endpoints: {"x[1].y": {address: {}}}`, "named_endpoints x[1].y address address", "required"},
		{snapshot.Endpoint, `cluster_name: a, endpoints: [{lb_endpoints: [{metadata: {typed_filter_metadata: {k: {TCP, cluster: c}}}}]}]`,
			"endpoints 0 lb_endpoints 0 metadata typed_filter_metadata k stat_prefix", "at least 1"},
		{snapshot.Listener, `name: a, filter_chains: [{filters: [{name: f, typed_config: {TCP, cluster: c}}]}]`,
			"filter_chains 0 filters 0 typed_config stat_prefix", "at least 1"},
		{snapshot.Listener, `name: a, api_listener: {api_listener: {HTTP, stat_prefix: s, route_config: {}, http_filters: [{name: f, typed_config: {TCP, stat_prefix: s}}]}}`,
			"api_listener api_listener http_filters 0 typed_config cluster_specifier", "required"},
		{snapshot.Route, `name: a, virtual_hosts: [{name: v, domains: [a], routes: [{match: {safe_regex: {regex: "(?=a)"}}, route: {cluster: c}}]}]`,
			"virtual_hosts 0 routes 0 match safe_regex regex", "(?="},
		{snapshot.Route, `name: a, virtual_hosts: [{name: v, domains: [a], routes: [{match: {safe_regex: {regex: '\pL{1000}'}}, route: {cluster: c}}]}]`,
			"virtual_hosts 0 routes 0 match safe_regex regex", "limit of 690000"},
		{snapshot.Secret, `name: a, validation_context: {trusted_ca: {inline_string: text}}`, "validation_context trusted_ca", "no PEM"},
		{snapshot.Route, `name: a, virtual_hosts: [{name: v, domains: [a.com]}, {name: w, domains: [b.com, A.com]}]`, "virtual_hosts 1 domains 1", `"v"`},
		{snapshot.Listener, `name: a, filter_chains: [{}, {filter_chain_match: {}}]`, "filter_chains 1 filter_chain_match", "chain 0"},
		{snapshot.Listener, `name: a, filter_chains: [{filter_chain_match: {server_names: [a, b], source_ports: [1, 2]}}, {}, {filter_chain_match: {server_names: [B], source_ports: [2]}}]`,
			"filter_chains 2 filter_chain_match", "chain 0"},
		{snapshot.Listener, `name: a, filter_chain_matcher: {}, filter_chains: [{name: x}, {name: x}]`, "filter_chains 1 name", "unique"},
	} {
		_, err := snapshot.NewResource(parse(t, c.typ, c.text))
		if e, ok := errors.AsType[*snapshot.FieldError](err); !ok || strings.Join(e.Path, " ") != c.path || !strings.Contains(e.Reason, c.reason) {
			t.Errorf("%s:\ngot %v, want %q at %q", c.text, err, c.reason, c.path)
		}
	}
}

func TestDistinctFilterChainsAreAccepted(t *testing.T) {
	xdstest.Resource(t, parse(t, snapshot.Listener, `name: a, filter_chains: [{},
		{filter_chain_match: {server_names: [a]}}, {filter_chain_match: {server_names: [a], application_protocols: [h2]}},
		{filter_chain_match: {destination_port: 1}}, {filter_chain_match: {transport_protocol: tls}},
		{filter_chain_match: {prefix_ranges: [{address_prefix: 10.0.0.0, prefix_len: 8}]}},
		{filter_chain_match: {prefix_ranges: [{address_prefix: 10.0.0.0, prefix_len: 16}]}}]`))
	xdstest.Resource(t, parse(t, snapshot.Listener, `name: a, filter_chain_matcher: {}, filter_chains: [{name: x}, {name: z}]`))
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	holding := func(a *anypb.Any) proto.Message {
		return &clusterv3.Cluster{Name: "a", TypedExtensionProtocolOptions: map[string]*anypb.Any{"x": a}}
	}
	deep := xdstest.Any(&structpb.Struct{})
	for range 100 {
		deep = xdstest.Any(deep)
	}
	for reason, m := range map[string]proto.Message{
		"not an xDS resource": nil,
		"needs a name":        (*clusterv3.Cluster)(nil),
		"unknown type":        holding(&anypb.Any{TypeUrl: "type.googleapis.com/no.Such"}),
		"not an encoded":      holding(&anypb.Any{TypeUrl: snapshot.Route.URL(), Value: []byte{0xff}}),
		"nested more than":    holding(deep),
		"cannot be encoded":   &endpointv3.ClusterLoadAssignment{ClusterName: "\xff"},
	} {
		if _, err := snapshot.NewResource(m); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestAKeyMustMatchItsCertificate(t *testing.T) {
	authority := xdstest.NewAuthority(t)
	certificate, key := xdstest.PEM(t, authority.Issue(t, pkix.Name{}, time.Hour))
	_, other := xdstest.PEM(t, authority.Issue(t, pkix.Name{}, time.Hour))
	secret := func(key string) proto.Message {
		m := snapshot.Secret.New()
		text := fmt.Sprintf(`{"name": "a", "tls_certificate": {"certificate_chain": {"inline_string": %q}, "private_key": {"inline_string": %q}}}`, certificate, key)
		if err := protojson.Unmarshal([]byte(text), m); err != nil {
			t.Fatal(err)
		}
		return m
	}
	r := xdstest.Resource(t, secret(key))
	if printed := fmt.Sprintf("%v %+v", r, []*snapshot.Resource{r}); printed != fmt.Sprintf("secret/a@%s [secret/a@%[1]s]", r.Hash()) {
		t.Errorf("a secret prints as %s", printed)
	}
	for _, bad := range []string{other, key[:100], "-----BEGIN sesame-----\n-----END sesame-----\n"} {
		_, err := snapshot.NewResource(secret(bad))
		if want := "tls_certificate.private_key: is not the PEM key of the first certificate in certificate_chain"; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestReferences(t *testing.T) {
	for _, c := range []struct {
		typ        snapshot.Type
		text, want string
	}{
		{snapshot.Cluster, `name: a, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}`, "[endpoint/a]"},
		{snapshot.Cluster, `name: a, type: EDS, eds_cluster_config: {eds_config: {path_config_source: {path: /a}}}`, "[]"},
		{snapshot.Cluster, `name: a, type: EDS, eds_cluster_config: {service_name: b, eds_config: {self: {}}},
			transport_socket: {name: t, typed_config: {UPSTREAM, common_tls_context: {
				tls_certificate_sds_secret_configs: [{name: key, sds_config: {ads: {}}}], validation_context_sds_secret_config: {name: static}}}}`,
			"[endpoint/b secret/key]"},
		{snapshot.Listener, `name: a, default_filter_chain: {filters: [
			{name: net, config_discovery: {config_source: {ads: {}}, type_urls: [x]}},
			{name: f, typed_config: {HTTP, stat_prefix: s, rds: {route_config_name: r, config_source: {ads: {}}},
				http_filters: [{name: web, config_discovery: {config_source: {ads: {}}, type_urls: [x]}}]}}]}`,
			"[route/r extensionConfig/net extensionConfig/web]"},
		{snapshot.Listener, `name: a, filter_chains: [{filters: [{name: f, typed_config: {TCP, stat_prefix: s,
			weighted_clusters: {clusters: [{name: c, weight: 1}, {name: b, weight: 1}]}}}]}],
			default_filter_chain: {filters: [{name: g, typed_config: {TCP, stat_prefix: s, cluster: d}}]}`,
			"[cluster/b cluster/c cluster/d]"},
		{snapshot.Listener, `name: a, listener_filters: [{name: f, typed_config: {UDP, stat_prefix: s, cluster: b}},
			{name: g, typed_config: {UDP, stat_prefix: s, matcher: {on_no_match: {action: {name: r, typed_config: {
				"@type": type.googleapis.com/envoy.extensions.filters.udp.udp_proxy.v3.Route, cluster: c}}}}}}]`,
			"[cluster/b cluster/c]"},
		{snapshot.Route, `name: a, virtual_hosts: [{name: v, domains: [a], routes: [
			{match: {prefix: /}, route: {cluster: b, request_mirror_policies: [{cluster: d}]}},
			{match: {prefix: /}, route: {weighted_clusters: {clusters: [{name: c}, {name: b}]}}},
			{match: {prefix: /}, route: {cluster_header: h}}]}]`, "[cluster/b cluster/c cluster/d]"},
		{snapshot.ScopedRoute, `name: a, route_configuration_name: r, key: {fragments: [{string_key: k}]}`, "[route/r]"},
	} {
		if got := fmt.Sprint(xdstest.Resource(t, parse(t, c.typ, c.text)).References()); got != c.want {
			t.Errorf("%s:\ngot %s, want %s", c.text, got, c.want)
		}
	}
}

func TestAwaits(t *testing.T) {
	cluster := func(source string) *snapshot.Resource {
		return xdstest.Resource(t, parse(t, snapshot.Cluster, `name: a, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}, transport_socket: {name: t,
			typed_config: {UPSTREAM, common_tls_context: {tls_certificate_sds_secret_configs: [{name: key, sds_config: {`+source+`}}]}}}`))
	}
	r := cluster("ads: {}")
	for previous, want := range map[*snapshot.Resource]string{
		nil: "[endpoint/a secret/key]", r: "[endpoint/a]", cluster("ads: {}, resource_api_version: V3"): "[endpoint/a secret/key]",
	} {
		if got := fmt.Sprint(slices.Collect(r.Awaits(previous))); got != want {
			t.Errorf("after %v: got %s, want %s", previous, got, want)
		}
	}
}

func TestEqualMessagesHaveEqualBytesAtEveryDepth(t *testing.T) {
	// Concatenated encodings merge, which puts a map's entries in a chosen order.
	cluster := func(keys ...string) proto.Message {
		inner := xdstest.Any(&structpb.Struct{})
		for _, key := range keys {
			inner.Value = append(inner.Value, xdstest.Any(&structpb.Struct{Fields: map[string]*structpb.Value{key: structpb.NewBoolValue(true)}}).Value...)
		}
		middle := &clusterv3.Filter{Name: "f", TypedConfig: inner}
		return &clusterv3.Cluster{Name: "a", TypedExtensionProtocolOptions: map[string]*anypb.Any{"x": xdstest.Any(middle)}}
	}
	forward, backward := cluster("a", "b", "c"), cluster("c", "b", "a")
	a, b := xdstest.Resource(t, forward), xdstest.Resource(t, backward)
	if !a.Equal(b) || a.Equal(xdstest.Resource(t, cluster("a", "b"))) || a.Equal(nil) || !(*snapshot.Resource)(nil).Equal(nil) {
		t.Error("Equal does not follow content")
	}
	packed, err := snapshot.Pack(backward)
	if _, encoded := a.Encoded(); err != nil || !bytes.HasSuffix(encoded, packed.GetValue()) || packed.GetTypeUrl() != snapshot.Cluster.URL() {
		t.Errorf("Pack returned %v and %v", packed, err)
	}
	if !proto.Equal(backward, cluster("c", "b", "a")) {
		t.Error("the argument was modified")
	}
}

func TestEncodedIsAResponseOfEitherVariant(t *testing.T) {
	for _, typ := range snapshot.Types() {
		text := map[snapshot.Type]string{
			snapshot.Endpoint: `cluster_name: a`, snapshot.ScopedRoute: `name: a, key: {fragments: [{string_key: k}]}`,
			snapshot.ExtensionConfig: `name: a, typed_config: {TCP, stat_prefix: s, cluster: ` + strings.Repeat("c", 20000) + `}`,
		}[typ]
		if text == "" {
			text = "name: a"
		}
		m := parse(t, typ, text)
		r := xdstest.Resource(t, m)
		forDelta, forState := r.Encoded()
		var delta discoveryv3.DeltaDiscoveryResponse
		var state discoveryv3.DiscoveryResponse
		copied, err := r.Message()
		if err = errors.Join(err, proto.Unmarshal(forDelta, &delta), proto.Unmarshal(forState, &state)); err != nil {
			t.Fatal(err)
		}
		want := []proto.Message{m, &discoveryv3.DiscoveryResponse{Resources: []*anypb.Any{xdstest.Any(m)}}, &discoveryv3.DeltaDiscoveryResponse{
			Resources: []*discoveryv3.Resource{{Name: "a", Version: r.Hash().String(), Resource: xdstest.Any(m)}},
		}}
		if diff := cmp.Diff(want, []proto.Message{copied, &state, &delta}, protocmp.Transform()); diff != "" || r.Ref().Type != typ {
			t.Errorf("%s as %s (-want +got):\n%s", typ, r.Ref(), diff)
		}
	}
}

// Assignments skip the walk unless they use these fields, so a newer Envoy API
// must not add another way to an Any or a regular expression.
func TestAnAssignmentHasNoOtherWayToAnExtension(t *testing.T) {
	var found []string
	seen := map[protoreflect.FullName]bool{}
	var visit func(m protoreflect.MessageDescriptor)
	visit = func(m protoreflect.MessageDescriptor) {
		for i := range m.Fields().Len() {
			f := m.Fields().Get(i)
			switch child := f.Message(); {
			case child == nil || f.ContainingOneof() != nil && f.ContainingOneof().Name() == "lb_config":
			case slices.Contains([]protoreflect.Name{"Any", "RegexMatcher", "Metadata"}, child.Name()):
				found = append(found, string(m.Name()+"."+f.Name()))
			case !seen[child.FullName()]:
				seen[child.FullName()] = true
				visit(child)
			}
		}
	}
	visit(snapshot.Endpoint.New().ProtoReflect().Descriptor())
	if diff := cmp.Diff([]string{"LocalityLbEndpoints.metadata", "LbEndpoint.metadata"}, found); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
