package marin3r_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/controllers/marin3r"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/snapshot"
)

const (
	gatewayFleet  = "envoyconfig/default/gateway"
	gatewayObject = "EnvoyConfig/gateway"

	edsCluster = `{type: cluster, value: {name: web, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}}}`
	fromSlices = `{type: endpoint, generateFromEndpointSlices: {clusterName: web, targetPort: http, selector: {matchLabels: {kubernetes.io/service-name: web}}}}`
	fromSecret = `{type: secret, generateFromTlsSecret: site}`
)

func configWith(name, spec string) string {
	return fmt.Sprintf("apiVersion: marin3r.3scale.net/v1alpha1\nkind: EnvoyConfig\nmetadata: {name: %s}\nspec: {nodeID: node, %s}", name, spec)
}

func resources(items ...string) string { return "resources: [" + strings.Join(items, ", ") + "]" }

func gateway(items ...string) string { return configWith("gateway", resources(items...)) }

func tcpListener(name string, port int, cluster string) string {
	return fmt.Sprintf(`{type: listener, value: {name: %s, address: {socket_address: {address: 0.0.0.0, port_value: %d}}, filter_chains: [{filters: [{name: tcp,
  typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy, stat_prefix: tcp, cluster: %s}}]}]}}`, name, port, cluster)
}

func writtenEndpoint(host string) string {
	return fmt.Sprintf("{type: endpoint, value: {cluster_name: web, endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: %s, port_value: 80}}}}]}]}}", host)
}

func webSlice(name, address string) string {
	return frontendtest.Slice(name, "web", "IPv4", "{name: http, port: 8080}", "{addresses: ["+address+"]}")
}

func TestSpecsThatAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		spec string
		want []string
	}{
		"no form":    {"envoyAPI: v3", []string{"spec.resources: either this or envoyResources is required"}},
		"both forms": {resources(edsCluster) + ", envoyResources: {}", []string{"spec.resources: cannot be used together"}},
		"errors together": {
			resources("{type: secret}", "{type: cluster, value: {nam: x}}", "{type: route}", `{type: extensionConfig, value: {name: a, typed_config: {"@type": no.Such}}}`),
			[]string{"spec.resources[0]: a secret needs", "spec.resources[1] (cluster): nam: unknown field", "spec.resources[2]: value is required", "spec.resources[3] (extensionConfig): typed_config"},
		},
		"errors together, in the older form": {
			`envoyResources: {clusters: [{name: a, value: "name: a\ntype: MAGIC"}], routes: [{value: ""}], secrets: [{name: a, ref: {namespace: theirs}}]}`,
			[]string{`spec.envoyResources.clusters[0] (name "a"): line 2: type`, "spec.envoyResources.routes[0]: is empty", "spec.envoyResources.secrets[0].ref.namespace"},
		},
		"too many errors": {resources(strings.Repeat("{type: cluster, value: {nam: x}}, ", 30)), []string{"spec.resources[9] (cluster): nam: unknown field; and more"}},
		"one name twice": {
			resources("{type: cluster, value: {name: a}}", "{type: cluster, value: {name: a, connect_timeout: 1s}}"),
			[]string{`spec.resources[1] (cluster): a different cluster named "a" comes from resources[0]`},
		},
		"written and generated": {resources(writtenEndpoint("192.0.2.1"), fromSlices), []string{`a different endpoint named "web" comes from resources[1]`}},
		"the bootstrap's name":  {resources("{type: cluster, value: {name: pennant_xds}}"), []string{`spec.resources[0] (cluster): the name "pennant_xds" is taken`}},
		"the bootstrap's port":  {resources(tcpListener("a", 19001, "web")), []string{"spec.resources[0] (listener): address: TCP port 19001 is taken"}},
		"one address twice":     {resources(tcpListener("a", 80, "web"), tcpListener("b", 80, "web")), []string{"spec: ", "address"}},
		"references to nothing": {
			resources(edsCluster, "{type: scopedRoute, value: {name: s, route_configuration_name: gone, key: {fragments: [{string_key: a}]}}}"),
			[]string{`spec.resources[0] (cluster): refers to the endpoint "web"`, `spec.resources[1] (scopedRoute): refers to the route "gone"`},
		},
		"a loopback backend":  {resources(writtenEndpoint("127.0.0.1")), []string{"spec.resources[0] (endpoint): endpoints: 127.0.0.1 is a loopback address"}},
		"an unknown resolver": {resources(writtenEndpoint("192.0.2.1, resolver_name: nonesuch")), []string{`(endpoint): endpoints: resolver_name: Envoy has no resolver "nonesuch"`}},
		"a named port":        {resources(strings.Replace(writtenEndpoint("192.0.2.1"), "port_value: 80", "named_port: http", 1)), []string{"(endpoint): endpoints: named_port"}},
		"weights that overflow": {
			resources("{type: endpoint, value: {cluster_name: web, endpoints: [{load_balancing_weight: 4294967295}, {locality: {zone: b}, load_balancing_weight: 1}]}}"),
			[]string{"(endpoint): endpoints: load_balancing_weight"},
		},
		"too large": {
			resources("{type: runtime, value: {name: runtime, layer: {a: " + strings.Repeat("x", 730<<10) + "}}}"),
			[]string{"spec: has 731 KiB, and a revision holds at most 720 KiB"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := frontendtest.New(t, marin3r.FrontEnd(), configWith("gateway", c.spec))
			w.ExpectFault(gatewayObject, "InvalidSpec", c.want...)
			if w.Cache.Snapshot(gatewayFleet) != nil {
				t.Errorf("it is served:\n%s", w.Printed(gatewayFleet))
			}
		})
	}
}

func TestSpecsThatAreServed(t *testing.T) {
	for name, c := range map[string]struct{ spec, reason, message, printed string }{
		"nothing":         {spec: resources()},
		"an exact repeat": {spec: resources("{type: cluster, value: {name: twice}}", "{type: cluster, value: {name: twice}}"), printed: "twice"},
		"braces are text": {spec: `envoyResources: {runtimes: [{value: "{name: runtime, layer: {a: '{{.Port}} {{'}}"}]}`, printed: "{{.Port}} {{"},
		"a dead end":      {resources(tcpListener("a", 80, "gone")), "ClusterNotFound", `spec.resources[0] (listener): refers to the cluster "gone"`, "gone"},
		"no Secret":       {resources(fromSecret, "{type: cluster, value: {name: rest}}"), "SecretNotFound", "spec.resources[0]: Secret default/site does not exist", "rest"},
		"no slice":        {resources(edsCluster, fromSlices), "ServiceNotFound", "spec.resources[1]: no EndpointSlice matches", "web"},
	} {
		t.Run(name, func(t *testing.T) {
			w := frontendtest.New(t, marin3r.FrontEnd(), configWith("gateway", c.spec))
			w.ExpectFault(gatewayObject, c.reason, c.message)
			if w.Cache.Snapshot(gatewayFleet) == nil || !strings.Contains(w.Printed(gatewayFleet), c.printed) {
				t.Errorf("%q is not served", c.printed)
			}
		})
	}
}

func TestARuntimeThatNothingLoadsIsUnsupported(t *testing.T) {
	w := frontendtest.New(t, marin3r.FrontEnd(), gateway("{type: runtime, value: {name: runtime}}", "{type: runtime, value: {name: other}}"))
	w.ExpectFault(gatewayObject, "")
	if got := w.Verdicts[gatewayObject].Unsupported; len(got) != 1 || got[0].Field != "spec.resources[1]" {
		t.Errorf("got %+v", got)
	}
}

func TestAChangedSourceReplacesItsOneResource(t *testing.T) {
	secret, _ := frontendtest.TLSSecret(t, "name: site")
	rotated, _ := frontendtest.TLSSecret(t, "name: site")
	other, _ := frontendtest.TLSSecret(t, "name: other")
	theirs := strings.Replace(webSlice("theirs", "192.0.2.9"), "metadata: {", "metadata: {namespace: theirs, ", 1)
	byExpression := strings.NewReplacer("clusterName: web", "clusterName: any", "matchLabels: {kubernetes.io/service-name: web}",
		"matchExpressions: [{key: kubernetes.io/service-name, operator: NotIn, values: [web]}]").Replace(fromSlices)
	w := frontendtest.New(t, marin3r.FrontEnd(), secret, other, theirs, webSlice("a", "192.0.2.1"),
		frontendtest.Slice("db", "db", "IPv4", "{name: http, port: 1}", "{addresses: [192.0.2.5]}"),
		gateway(tcpListener("a", 80, "web"), edsCluster, fromSlices, byExpression, fromSecret, "{type: secret, generateFromTlsSecret: other}"))
	w.ExpectFault(gatewayObject, "")

	for change, want := range map[string]string{rotated: "secret/site", webSlice("b", "192.0.2.2"): "endpoint/web"} {
		before := w.Cache.Snapshot(gatewayFleet)
		w.Apply(change)
		var remade []string
		for _, kind := range snapshot.Types() {
			for resource := range w.Cache.Snapshot(gatewayFleet).All(kind) {
				if before.Get(resource.Ref()) != resource {
					remade = append(remade, resource.Ref().String())
				}
			}
		}
		if diff := cmp.Diff([]string{want}, remade); diff != "" {
			t.Error(diff)
		}
	}
	w.ExpectBackends(gatewayFleet, map[string]string{"web": "192.0.2.1:8080 192.0.2.2:8080", "any": "192.0.2.5:1"})
}

func TestIncrementalTranslationEqualsOneFromScratch(t *testing.T) {
	manifests := []string{webSlice("a", "192.0.2.1"), webSlice("a", "192.0.2.2"), webSlice("b", "192.0.2.3"),
		frontendtest.Slice("b", "db", "IPv4", "{name: http, port: 1}", "{addresses: [192.0.2.4]}"),
		frontendtest.Slice("a", "web", "IPv4", "{name: grpc, port: 1}", "{addresses: [192.0.2.4]}"),
	}
	for range 2 {
		secret, _ := frontendtest.TLSSecret(t, "name: site")
		manifests = append(manifests, secret)
	}
	for _, name := range []string{"a", "b"} {
		for _, spec := range []string{
			resources(), resources(edsCluster), resources(edsCluster, writtenEndpoint("192.0.2.8")),
			resources(tcpListener("a", 80, "web"), edsCluster, fromSlices, fromSecret),
			resources(fromSlices, "{type: secret, generateFromTlsSecret: site, blueprint: validationContext}"),
			`envoyResources: {clusters: [{value: "name: web"}], secrets: [{name: alias, ref: {name: site}}]}`,
		} {
			manifests = append(manifests, configWith(name, spec))
		}
	}
	frontendtest.CheckIncremental(t, marin3r.FrontEnd(), manifests)
}
