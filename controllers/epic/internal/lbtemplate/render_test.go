package lbtemplate_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
	"github.com/pennant/pennant/snapshot"
)

func TestListenerVariablesAndFunctions(t *testing.T) {
	m := member("a", "b", "c")
	m.Ports = []lbtemplate.Port{{Number: 53, Protocol: "udp", Clusters: m.Clusters}, {Number: 54, Protocol: "TCP"}}
	got := config(t, listenerSpec(`
name: {{.PortName}} {{.Port}} {{.Protocol}} {{ToUpper .Protocol}} {{.ServiceNamespace}}/{{.ServiceName}} {{.PureLBServiceName}}
stat_prefix: {{.Clusters}} {{.ClusterWeight}}/{{.TotalWeight}} {{len .Routes}}{{len (HTTPRoutes .Routes)}}{{len (TCPRoutes .Routes)}}
  {{HostnameOrDefault nil}} {{StatusToResponse 301}} {{StatusToResponse 302}} {{StripTrailingSlash "a//"}}
{{- range .Routes}}{{PathTypeExact .}}{{PathTypePathPrefix .}}{{HeaderTypeExact .}}{{HeaderTypeRegex .}}{{RuleRedirect .}}{{RefWeightsTotal .}}{{end}}`), m)
	if len(got) != 1 {
		t.Fatalf("got %s", names(got))
	}
	expect(t, got[0], `{"name": "udp-53 53 udp UDP shop/web Web", "statPrefix": "[a b c] 33/99 000 [*] MOVED_PERMANENTLY FOUND a/"}`)
}

func TestClusterVariables(t *testing.T) {
	s := specOf(t, `envoyResources:
  clusters:
  - value: |
      name: {{.ClusterName}} {{.ServiceNamespace}}/{{.ServiceName}} {{.PureLBServiceName}}
      {{- range $.Endpoints}}
      alt_stat_name: {{.Name}} {{.ObjectMeta.Name}} {{.Labels.zone}} {{.Spec.Cluster}} {{.Spec.Address}} {{.Spec.NodeAddress}}
        {{with .Spec.Port}}{{.Name}} {{.Port}} {{.Protocol}} {{.AppProtocol}} {{DerefStr .AppProtocol}}{{end}}
      per_connection_buffer_limit_bytes: {{.Labels.unset}}
      {{- end}}`)
	m := member("west")
	m.Backends = backends(1)
	b := m.Backends[0]
	b.Name, b.Labels, b.Spec.NodeAddress, b.Spec.Port.Name, b.Spec.Port.AppProtocol = "b", map[string]string{"zone": "z"}, "10.1.1.1", "http", new("h2")
	expect(t, config(t, s, m)[0], `{"name": "west shop/web Web", "altStatName": "b b z east 10.0.0.0 10.1.1.1 http 8080 tcp h2 h2"}`)
	if !compile(t, s).UsesBackends() || compile(t, agedSpec(t)).UsesBackends() {
		t.Error("UsesBackends must follow the cluster entries alone")
	}
}

func TestEveryFormGivesTheSameResource(t *testing.T) {
	const text = "name: {{.PortName}}\naddress:\n  socket_address: {address: '::', ipv4_compat: yes, port_value: {{.Port}}}\n" +
		"metadata: {filter_metadata: {{\"{\"}}{{.ServiceName}}: {tcp: '{{if eq .Protocol \"TCP\"}}\"\\{{end}}'}}}\n"
	for name, s := range map[string]*spec{
		"YAML":         listenerSpec(text),
		"BOM and CRLF": listenerSpec("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")),
		"JSON": listenerSpec(`{"name": "{{.PortName}}", "address": {"socketAddress": {"address": "::", "ipv4Compat": true, "portValue": {{.Port}}}},
			"metadata": {"filterMetadata": {"{{.ServiceName}}": {"tcp": "{{if eq .Protocol "TCP"}}\"\\{{end}}"}}}}`),
		"string value": specOf(t, "resources:\n- type: listener\n  value: |\n    "+strings.ReplaceAll(text, "\n", "\n    ")),
		"object value": specOf(t, `resources:
- type: listener
  value:
    name: "{{.PortName}}"
    address: {socket_address: {address: "::", ipv4_compat: "{{eq .Port 80}}", port_value: "{{.Port}}"}}
    metadata: {filter_metadata: {"{{.ServiceName}}": {tcp: '{{if eq .Protocol "TCP"}}"\{{end}}'}}}`),
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, config(t, s, member("east"))[0], `{"name": "TCP-80", "metadata": {"filterMetadata": {"web": {"tcp": "\"\\"}}},
				"address": {"socketAddress": {"address": "::", "ipv4Compat": true, "portValue": 80}}}`)
		})
	}
}

func TestEveryListIsServed(t *testing.T) {
	got := config(t, specOf(t, `envoyResources:
  clusters:
  - value: "{name: {{.ClusterName}}, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}}"
  - value: "{name: auth, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}}"
  - value: "# {{.ClusterName}} has nothing here"
  endpoints: [{value: "cluster_name: {{.ClusterName}}"}, {value: "cluster_name: auth"}]
  listeners: [{value: "{{if eq .Port 443}}name: tls{{end}}"}, {value: "name: fixed"}]
  routes: [{value: "name: '{{.Verbatim}}'"}]
  scopedRoutes: [{value: "{name: s, route_configuration_name: r, key: {fragments: [{string_key: k}]}}"}]
  runtimes: [{value: "name: runtime"}]
  extensionConfigs: [{value: "{name: e, typed_config: {'@type': `+tcpProxy+`, stat_prefix: s, cluster: c}}"}]`), member("west", "east"))
	const want = "[cluster/auth cluster/east cluster/west endpoint/auth listener/fixed route/{{.Verbatim}} scopedRoute/s runtime/runtime extensionConfig/e]"
	if names(got) != want {
		t.Errorf("got %s", names(got))
	}
}

const edsCluster = `{value: "{name: {{.ClusterName}}, type: EDS, eds_cluster_config: {service_name: {{.ClusterName}}-eds, eds_config: {ads: {}}}}"}`

func TestErrors(t *testing.T) {
	const web = `envoyResources.listeners[0] (name "web")`
	for _, c := range []struct {
		spec *spec
		want string
	}{
		{listenerSpec("name: a\n{{if}}"), web + ": line 2: missing value for if"},
		{listenerSpec("name: a\nb: {{.ClusterName}}"), web + ", for port TCP-80: line 2: there is no .ClusterName here"},
		{listenerSpec("name: a\n{{range 9}}\n# a\n{{end}}\nfilter_chains:\n{{- if false}}\n\n{{- end}}\n- filters:\n  - typed_config:\n      '@type': " + tcpProxy + "\n      stat_prefx: a"),
			web + ", for port TCP-80: line 12: filter_chains[0].filters[0].typed_config.stat_prefx: unknown field"},
		{listenerSpec("{{range 9}}\n{{end}}name: {{.ServiceName}}\naddress:\n  a: b\n c: d\n"), web + ", for port TCP-80: line 5: invalid YAML: did not find expected key"},
		{listenerSpec("{{range 9}}\n{{end}}name: a\naddress: {socket_address: {address: {{.ServiceName}},\n  port_value: {{.Port}}000}}"),
			web + ", for port TCP-80: line 4: address.socket_address.port_value: value must be less than or equal to 65535"},
		{listenerSpec(strings.Repeat("#", 128<<10)), "envoyResources: the template has 131132 bytes, and the limit is 131072 (128 KB)"},
		{specOf(t, `resources: [{type: listener, value: {filter_chains: [{name: "{{.Port"}]}}]`), "resources[0] (listener): filter_chains[0].name: unclosed action"},
		{specOf(t, `resources: [{type: listener, value: {name: a, transparent: "{{.Port}}"}}]`), "resources[0] (listener), for port TCP-80: transparent: must be true or false"},
		{specOf(t, `resources: [{type: route, value: "name: a\nx: 1"}]`), "resources[0] (route): line 2: x: unknown field"},
		{specOf(t, `resources: [{type: runtime, value: {name: a}}, {type: runtime, value: {name: a, layer: {}}}]`),
			`resources[1] (runtime): name: a different runtime named "a" comes from resources[0] (runtime)`},
		{specOf(t, `envoyResources: {clusters: [{value: "name: a\nalt_stat_name: {{.ClusterName}}"}]}`),
			`envoyResources.clusters[0], for cluster "west": line 1: name: a different cluster named "a" comes from envoyResources.clusters[0], for cluster "east"`},
		{specOf(t, `envoyResources: {endpoints: [{value: "cluster_name: a\n{{range .Endpoints}}\n{{.Spec.Addr}}{{end}}"}]}`),
			`envoyResources.endpoints[0], for cluster "east": line 3: there is no .Addr here`},
		{specOf(t, `envoyResources: {endpoints: [{value: "{{range .Endpoints}}{{.SetName 1}}{{end}}"}]}`),
			`envoyResources.endpoints[0], for cluster "east": line 1: there is no .SetName here`},
		{specOf(t, `envoyResources: {clusters: [`+edsCluster+`], endpoints: [{value: "cluster_name: {{.ClusterName}}"}]}`),
			`envoyResources.endpoints[0], for cluster "east": line 1: cluster_name: is "east", but the cluster asks for "east-eds"`},
		{specOf(t, `envoyResources: {endpoints: [{value: "cluster_name: a # {{len .Endpoints}}"}]}`),
			`envoyResources.endpoints[0], for cluster "west": line 1: cluster_name: a different endpoint named "a" comes from envoyResources.endpoints[0], for cluster "east"`},
		{specOf(t, `envoyResources: {endpoints: [{value: ""}, {value: "{{.Endpoints}}"}]}`),
			"envoyResources.endpoints[1]: only the first endpoints entry, envoyResources.endpoints[0], can read .Endpoints"},
	} {
		if _, err := render(c.spec, member("east", "west")); err == nil || err.Error() != c.want {
			t.Errorf("\n got %v\nwant %s", err, c.want)
		}
	}
}

func TestAdjust(t *testing.T) {
	s, m := listenerSpec("name: a\nstat_prefix: b"), member("east")
	m.Adjust = func(m proto.Message) error {
		if l, ok := m.(*listenerv3.Listener); ok {
			l.Name = "adjusted"
		}
		return nil
	}
	expect(t, config(t, s, m)[0], `{"name": "adjusted", "statPrefix": "b"}`)

	for want, fault := range map[string]error{
		"TCP-80: no":                      errors.New("no"),
		"TCP-80: line 2: stat_prefix: no": &snapshot.FieldError{Path: []string{"stat_prefix"}, Reason: "no"},
	} {
		m.Adjust = func(proto.Message) error { return fault }
		if _, err := render(s, m); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAssignment(t *testing.T) {
	got, err := compile(t, agedSpec(t)).Assignment(member("east"), "east", backends(2))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, got, `{"clusterName": "east", "endpoints": [{"lbEndpoints": [
		{"endpoint": {"address": {"socketAddress": {"address": "10.0.0.0", "portValue": 8080}}}},
		{"endpoint": {"address": {"socketAddress": {"address": "10.0.0.1", "portValue": 8080}}}}]}]}`)
}

// These renderings differ only in their strings, so they share parsed text.
func TestConcurrentAssignmentsKeepTheirOwnValues(t *testing.T) {
	template := compile(t, agedSpec(t))
	all := backends(200)
	results := make([]*snapshot.Resource, len(all))
	var group errgroup.Group
	for i := range all {
		group.Go(func() (err error) {
			results[i], err = template.Assignment(member("east"), "east", all[i:i+1])
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	for i, r := range results {
		expect(t, r, `{"clusterName": "east", "endpoints": [{"lbEndpoints": [
			{"endpoint": {"address": {"socketAddress": {"address": "`+all[i].Spec.Address+`", "portValue": 8080}}}}]}]}`)
	}
}

func TestAssignmentHasTheNameThatTheClusterAsksFor(t *testing.T) {
	template := compile(t, specOf(t, `envoyResources: {clusters: [`+edsCluster+`], endpoints: [{value: `+
		`"{{with len .Endpoints}}{{if ne . 1}}cluster_name: {{$.ClusterName}}-{{if eq . 2}}eds{{end}}{{end}}{{end}}"}]}`))
	for _, n := range []int{1, 2} {
		got, err := template.Assignment(member("east"), "east", backends(n))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, got, `{"clusterName": "east-eds"}`)
	}
	_, err := template.Assignment(member("east"), "east", backends(3))
	if err == nil || !strings.HasSuffix(err.Error(), `is "east-", but the cluster asks for "east-eds"`) {
		t.Errorf("got %v", err)
	}
}

func manual(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../../../docs/templates.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// documented returns the templates in the manual.
func documented(t *testing.T) []*spec {
	t.Helper()
	var specs []*spec
	for _, block := range regexp.MustCompile("(?s)```yaml\nenvoy-template:\n(.*?)```").FindAllStringSubmatch(manual(t), -1) {
		specs = append(specs, specOf(t, block[1]))
	}
	if len(specs) == 0 || len(specs) != strings.Count(manual(t), "```yaml") {
		t.Fatalf("only %d of the manual's examples are templates", len(specs))
	}
	return specs
}

func TestTheManualsError(t *testing.T) {
	s := documented(t)[0]
	listener := &s.EnvoyResources.Listeners[0]
	listener.Value = strings.Replace(listener.Value, "stat_prefix", "stat_prefx", 1)
	if _, err := render(s, member("east")); err == nil || !strings.Contains(manual(t), "\n"+err.Error()+"\n") {
		t.Errorf("the manual does not show %v", err)
	}
}
