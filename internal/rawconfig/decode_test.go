package rawconfig

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/pennant/pennant/snapshot"
)

const (
	extensions = "type.googleapis.com/envoy.extensions."
	tcpProxy   = extensions + "filters.network.tcp_proxy.v3.TcpProxy"
	manager    = extensions + "filters.network.http_connection_manager.v3.HttpConnectionManager"
)

func decode(t snapshot.Type, text string) (proto.Message, error) {
	document, err := Parse(text, nil, new(Budget))
	if err != nil {
		return nil, err
	}
	return document.Decode(t, new(Budget))
}

// The expected messages are in canonical JSON, and are read by protojson.
func TestDecode(t *testing.T) {
	for name, c := range map[string]struct {
		kind       snapshot.Type
		text, want string
	}{
		"the schema decides a scalar's type": {snapshot.Cluster,
			"name: no\nalt_stat_name: 0123\nrespect_dns_ttl: yes\nignore_health_on_host_removal: Off\nlb_policy: maglev\ntype: 2",
			`{"name": "no", "altStatName": "0123", "respectDnsTtl": true, "lbPolicy": "MAGLEV", "type": "LOGICAL_DNS"}`},
		"numbers": {snapshot.Cluster,
			`{per_connection_buffer_limit_bytes: 0x10, max_requests_per_connection: "010", circuit_breakers: {thresholds: [{max_requests: 1e+06, max_retries: 1_000, max_connections: {value: 3}}]}}`,
			`{"perConnectionBufferLimitBytes": 16, "maxRequestsPerConnection": 10, "circuitBreakers": {"thresholds": [{"maxRequests": 1000000, "maxRetries": 1000, "maxConnections": 3}]}}`},
		"durations":                {snapshot.Cluster, "connectTimeout: 0.25s\ncleanup_interval: {seconds: 5}", `{"connectTimeout": "0.250s", "cleanupInterval": "5s"}`},
		"durations in other units": {snapshot.Cluster, "connect_timeout: 10ms\ncleanup_interval: 1m30s", `{"connectTimeout": "0.010s", "cleanupInterval": "90s"}`},
		"nulls": {snapshot.Cluster, "name: 'null'\nalt_stat_name: ~\nmetadata:\nhealth_checks:\n-\n- {tcp_health_check: {send: {binary: aGk}}}",
			`{"name": "null", "healthChecks": [{"tcpHealthCheck": {"send": {"binary": "aGk="}}}]}`},
		"as saved on Windows":    {snapshot.Cluster, "\uFEFF---\r\n# web\r\nname: |-\r\n  a\r\n  b\r\n\r\n---\r\n", `{"name": "a\nb"}`},
		"JSON that YAML refuses": {snapshot.Cluster, "\uFEFF\t{\n\t\"name\"\n:\"a\\/\\ud83d\\ude00\", \"metadata\": null}", `{"name": "a/😀"}`},
		"anchors and merges": {snapshot.Cluster,
			"health_checks:\n- &a {timeout: &t 1s, interval: 2s}\n- &b {<<: *a, interval: *t}\n- {<<: [*b, *a], timeout: 3s}",
			`{"healthChecks": [{"timeout": "1s", "interval": "2s"}, {"timeout": "1s", "interval": "1s"}, {"timeout": "3s", "interval": "1s"}]}`},
		"values without a schema": {snapshot.Runtime,
			"layer: {a: yes, b: 'yes', c: 1.5, d: '1', e: ~, f: [1, null, x], on: {h: !!str no}, i: 2001-01-01, j: nan}",
			`{"layer": {"a": true, "b": "yes", "c": 1.5, "d": "1", "e": null, "f": [1, null, "x"], "on": {"h": "no"}, "i": "2001-01-01", "j": "nan"}}`},
		"a well-known type in an Any": {snapshot.ExtensionConfig,
			"typed_config: {'@type': type.googleapis.com/google.protobuf.StringValue, value: 5}",
			`{"typedConfig": {"@type": "type.googleapis.com/google.protobuf.StringValue", "value": "5"}}`},
		"a TypedStruct of a known type": {snapshot.ExtensionConfig,
			"typed_config: {'@type': type.googleapis.com/udpa.type.v1.TypedStruct, type_url: " + tcpProxy + ", value: {cluster: 1}}",
			`{"typedConfig": {"@type": "` + tcpProxy + `", "cluster": "1"}}`},
		"a TypedStruct of another type": {snapshot.ExtensionConfig,
			"typed_config: {'@type': type.googleapis.com/xds.type.v3.TypedStruct, type_url: x/my.Filter, value: {a: 1}}",
			`{"typedConfig": {"@type": "type.googleapis.com/xds.type.v3.TypedStruct", "typeUrl": "x/my.Filter", "value": {"a": 1}}}`},
		"eds-server": {snapshot.Cluster,
			"eds_cluster_config: {eds_config: {resource_api_version: V2, api_config_source: {grpc_services: [{envoy_grpc: {cluster_name: eds-server}}]}}}",
			`{"edsClusterConfig": {"edsConfig": {"ads": {}, "resourceApiVersion": "V3"}}}`},
		"another endpoint server": {snapshot.Cluster,
			"eds_cluster_config: {eds_config: {api_config_source: {grpc_services: [{envoy_grpc: {cluster_name: mine}}]}}}",
			`{"edsClusterConfig": {"edsConfig": {"apiConfigSource": {"grpcServices": [{"envoyGrpc": {"clusterName": "mine"}}]}}}}`},
		"bare filters": {snapshot.ExtensionConfig,
			"typed_config: {'@type': " + manager + ", http_filters: [{name: mine}, {name: envoy.cors, config_discovery: {}}, {name: envoy.router, typed_config: {}}]}",
			`{"typedConfig": {"@type": "` + manager + `", "httpFilters": [{"name": "mine"}, {"name": "envoy.cors", "configDiscovery": {}},
			{"name": "envoy.router", "typedConfig": {"@type": "` + extensions + `filters.http.router.v3.Router"}}]}}`},
		"the stray field": {snapshot.ExtensionConfig,
			"typed_config: {'@type': " + tcpProxy + ", cluster_not_found_response_code: NOT_FOUND}", `{"typedConfig": {"@type": "` + tcpProxy + `"}}`},
	} {
		t.Run(name, func(t *testing.T) {
			want := c.kind.New()
			if err := protojson.Unmarshal([]byte(c.want), want); err != nil {
				t.Fatal(err)
			}
			got, err := decode(c.kind, c.text)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	const keyLine = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
	filter := "name: a\nfilter_chains:\n- filters:\n  - name: f\n    typedConfig:\n"
	for text, want := range map[string]string{
		"# nothing":                                  "is empty",
		"- a":                                        "line 1: must be a mapping",
		"name: a\r\n\r\nnam: b":                      "line 3: nam: unknown field",
		"name: a\nname: b":                           "line 2: name: is given twice",
		"stat_prefix: a\nstatPrefix: b":              "line 2: statPrefix: is given twice",
		"name: [a]":                                  "line 1: name: must be a string of UTF-8",
		"name: a\n---\nname: b":                      "line 3: a second YAML document starts here, but an entry holds one resource",
		"\nfilter_chains: {}":                        "line 2: filter_chains: must be a list",
		"transparent: " + keyLine:                    "line 1: transparent: must be true or false",
		"drain_type: " + keyLine:                     "line 1: drain_type: must be one of DEFAULT, MODIFY_ONLY",
		"tcp_backlog_size: -1":                       "line 1: tcp_backlog_size: must be a whole number (uint32)",
		"tcp_backlog_size: 1.5":                      "line 1: tcp_backlog_size: must be a whole number (uint32)",
		"listener_filters_timeout: 5":                "line 1: listener_filters_timeout: must be a duration with its unit, such as 5s or 250ms",
		"{name: a,\n " + keyLine + "}":               "line 2: (text): unknown field",
		"name: a\naddress: *" + keyLine:              "line 2: invalid YAML: unknown anchor '(text)' referenced",
		"{\"name\": \"é\",\n\"x\": 1}":               "line 2: x: unknown field",
		"{\"name\": \"a\"\n\"x\": 1}":                "line 1: invalid YAML: did not find expected ',' or '}'",
		"name: a\n\taddress: b":                      "line 2: invalid YAML: found a tab character that violates indentation",
		filter + "      a: b\n     c: d\n":           "line 7: invalid YAML: did not find expected key",
		"cluster_not_found_response_code: 1":         "line 1: cluster_not_found_response_code: unknown field",
		"address:\n  pipe: {}\n  socket_address: {}": "line 3: address.socket_address: cannot be given together with pipe",
		filter + "      a: b":                        `line 6: filter_chains[0].filters[0].typedConfig: needs an "@type"`,
		filter + "      '@type': x/no.Such":          "line 6: filter_chains[0].filters[0].typedConfig.@type: unknown type x/no.Such",
		filter + "      '@type': x/envoy.config.filter.network.tcp_proxy.v2.TcpProxy": "line 6: filter_chains[0].filters[0].typedConfig.@type: " +
			"x/envoy.config.filter.network.tcp_proxy.v2.TcpProxy belongs to the v2 API, which Envoy has removed: name the v3 type",

		// These decode, and then fail validation.
		"\nstat_prefix: a": "line 2: name: a resource needs a name",
		"name: a\naddress:\n  socketAddress:\n    address: '::'\n    portValue: 70000":      "line 5: address.socket_address.port_value: value must be less than or equal to 65535",
		filter + "      '@type': " + tcpProxy + "\n      cluster: c\n      stat_prefix: ''": "line 8: filter_chains[0].filters[0].typed_config.stat_prefix: value length must be at least 1 runes",
		filter + "      '@type': " + tcpProxy + "\n      cluster: c":                        "line 5: filter_chains[0].filters[0].typed_config.stat_prefix: value length must be at least 1 runes",
	} {
		document, err := Parse(text, nil, new(Budget))
		if err == nil {
			_, err = document.Resource(snapshot.Listener, nil, new(Budget))
		}
		if err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestTablesNameWhatExists(t *testing.T) {
	for name := range formatFields {
		if _, err := protoregistry.GlobalFiles.FindDescriptorByName(name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, table := range []map[string]string{bareHTTPFilters, bareListenerFilters, bareNetworkFilters, bareAccessLogs, bareTransportSockets} {
		for _, name := range table {
			if _, err := protoregistry.GlobalTypes.FindMessageByURL(extensions + name); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

// populate sets every field of m that its oneofs allow, to some depth.
func populate(m protoreflect.Message, depth int) {
	if m.Descriptor().ParentFile().Package() == "google.protobuf" {
		if value := m.Descriptor().Fields().ByName("string_value"); value != nil {
			m.Set(value, protoreflect.ValueOfString("no"))
		}
		return
	}
	item := func(field protoreflect.FieldDescriptor, empty func() protoreflect.Value) protoreflect.Value {
		switch field.Kind() {
		case protoreflect.MessageKind:
			v := empty()
			populate(v.Message(), depth-1)
			return v
		case protoreflect.EnumKind:
			return protoreflect.ValueOfEnum(field.Enum().Values().Get(field.Enum().Values().Len() - 1).Number())
		}
		return samples[field.Kind()]
	}
	for i := range m.Descriptor().Fields().Len() {
		switch field := m.Descriptor().Fields().Get(i); {
		case field.Message() != nil && depth == 0:
		case field.IsMap():
			entries := m.Mutable(field).Map()
			entries.Set(item(field.MapKey(), nil).MapKey(), item(field.MapValue(), entries.NewValue))
		case field.IsList():
			list := m.Mutable(field).List()
			list.Append(item(field, list.NewElement))
		default:
			m.Set(field, item(field, func() protoreflect.Value { return m.NewField(field) }))
		}
	}
}

var samples = map[protoreflect.Kind]protoreflect.Value{
	protoreflect.StringKind: protoreflect.ValueOfString("null"), protoreflect.BytesKind: protoreflect.ValueOfBytes([]byte{0xff, 0xfe}),
	protoreflect.BoolKind:  protoreflect.ValueOfBool(true),
	protoreflect.FloatKind: protoreflect.ValueOfFloat32(0.1), protoreflect.DoubleKind: protoreflect.ValueOfFloat64(-1e-30),
	protoreflect.Int32Kind: protoreflect.ValueOfInt32(-7), protoreflect.Sint32Kind: protoreflect.ValueOfInt32(-7),
	protoreflect.Int64Kind: protoreflect.ValueOfInt64(-1 << 62), protoreflect.Sint64Kind: protoreflect.ValueOfInt64(-7),
	protoreflect.Sfixed64Kind: protoreflect.ValueOfInt64(-7),
	protoreflect.Uint32Kind:   protoreflect.ValueOfUint32(1 << 31), protoreflect.Fixed32Kind: protoreflect.ValueOfUint32(7),
	protoreflect.Uint64Kind: protoreflect.ValueOfUint64(1<<63 + 1), protoreflect.Fixed64Kind: protoreflect.ValueOfUint64(7),
}

func TestReadsWhatProtojsonWritesForEveryType(t *testing.T) {
	checked := 0
	for messageType := range protoregistry.GlobalTypes.RangeMessages {
		name := string(messageType.Descriptor().FullName())
		if !strings.HasPrefix(name, "envoy.") || !strings.Contains(name, ".v3") {
			continue
		}
		checked++
		want := messageType.New()
		populate(want, 1)
		encoded, err := protojson.Marshal(want.Interface())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		// The comment sends the same text through the YAML parser.
		for _, text := range []string{string(encoded), "# YAML\n" + string(encoded)} {
			document, err := Parse(text, nil, new(Budget))
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			got := messageType.New()
			if f := (&decoder{Document: document, budget: new(Budget)}).message(document.root, got); f != nil {
				t.Errorf("%s: %v", name, document.errorFor(f))
			} else if !proto.Equal(want.Interface(), got.Interface()) {
				t.Errorf("%s: %s", name, cmp.Diff(want.Interface(), got.Interface(), protocmp.Transform()))
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d types are linked", checked)
	}
}
