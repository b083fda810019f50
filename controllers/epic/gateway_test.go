package epic_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/snapshot"
)

const gatewayFleet = "gwproxy/default/gw"

// born gives a manifest a creation time, which the API server would.
func born(second int, manifest string) string {
	return strings.Replace(manifest, "metadata: {", fmt.Sprintf(`metadata: {creationTimestamp: "2026-01-01T00:00:%02dZ", `, second), 1)
}

func gwProxy(name, spec string) string {
	return strings.Replace(member(name, spec), "LoadBalancer", "GWProxy", 1)
}

const oneListener = "gateway: {listeners: [{name: web, protocol: HTTP, port: 80}]}"

// gwRoute sends one prefix to the backend that has the route's name.
func gwRoute(name, parent, client string) string {
	return fmt.Sprintf(`apiVersion: epic.acnodal.io/v1
kind: GWRoute
metadata: {name: %[1]s}
spec:
  clientRef: {clusterID: %[3]q}
  http: {parentRefs: [{name: %[2]s}], rules: [{matches: [{path: {value: /%[1]s}}], backendRefs: [{name: %[1]s}]}]}`, name, parent, client)
}

func gwSlice(name, parent, rest string) string {
	return fmt.Sprintf("apiVersion: epic.acnodal.io/v1\nkind: GWEndpointSlice\nmetadata: {name: %s}\nspec: {parentRef: {uid: %q}, addressType: IPv4, %s}", name, parent, rest)
}

// httpRoutes is a listener that has a route for each rule. extra follows each one's prefix.
func httpRoutes(extra string) string {
	return entry("listener", `
name: {{.PortName}}
address: {socket_address: {address: 0.0.0.0, port_value: {{.Port}} } }
filter_chains:
- filters:
  - name: http
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: http
      route_config:
        virtual_hosts:
        - name: all
          domains: ["*"]
          routes:
          {{- range HTTPRoutes .Routes}}{{range .Rules}}
          - match: {prefix: "{{(index .Matches 0).Path.Value}}"}`+extra+`
            route: {cluster: "{{(index .BackendRefs 0).Name}}"}
          {{- end}}{{end}}`)
}

var gatewayTemplate = template(edsCluster, httpRoutes(""), assignment)

func TestSlicesArePooledAndOnlyReadyBackendsServe(t *testing.T) {
	for spec, cluster := range map[string]string{"": "http/app", gatewayTemplate: "app"} {
		w := newWorld(t, group(spec), gwProxy("gw", oneListener), gwRoute("app", "gw", ""),
			gwSlice("one", "app", `ports: [{port: 1}, {port: 9}], endpoints: [{addresses: [10.0.0.1, 10.0.0.2]}, {addresses: [10.0.0.3], conditions: {ready: false}}]`),
			gwSlice("two", "app", `ports: [{port: 1}], endpoints: [{addresses: [10.0.0.1]}, {addresses: [169.254.0.1]},
  {addresses: [10.0.0.4], conditions: {ready: false, serving: true, terminating: true}}]`),
			gwSlice("portless", "app", "endpoints: [{addresses: [10.0.0.5]}]"),
			gwSlice("sctp", "app", "ports: [{port: 1, protocol: SCTP}], endpoints: [{addresses: [10.0.0.6]}]"))
		w.ExpectFault("GWEndpointSlice/sctp", "InvalidSpec", "spec.ports[0].protocol")
		w.ExpectFault("GWProxy/gw", "")
		w.ExpectFault("GWEndpointSlice/one", "")
		w.ExpectFault("GWEndpointSlice/two", "InvalidAddress", "spec.endpoints[1].addresses[0]", "link-local")
		w.ExpectFault("GWEndpointSlice/portless", "InvalidSpec", "spec.ports[0].port")
		w.ExpectBackends(gatewayFleet, map[string]string{cluster: "10.0.0.1:1 10.0.0.2:1"})

		config := w.Cache.Snapshot(gatewayFleet).ConfigHash()
		w.Remove(gwSlice("one", "app", ""))
		w.Apply(gwSlice("two", "app", "ports: [{port: 1}], endpoints: [{addresses: [10.0.0.4], conditions: {ready: false, serving: true, terminating: true}}]"))
		w.ExpectBackends(gatewayFleet, map[string]string{cluster: "10.0.0.4:1"})
		w.Remove(gwSlice("two", "app", ""))
		w.ExpectBackends(gatewayFleet, map[string]string{cluster: ""})
		if w.Cache.Snapshot(gatewayFleet).ConfigHash() != config {
			t.Error("backends changed more than their assignment")
		}
	}
}

func TestAProxyThatCannotBeSharedAdmitsOneClientCluster(t *testing.T) {
	w := newWorld(t, group(""), gwProxy("gw", oneListener),
		born(2, gwRoute("a", "gw", "east")), born(1, gwRoute("b", "gw", "west")), born(0, gwRoute("local", "gw", "")))
	w.ExpectBackends(gatewayFleet, map[string]string{"http/b": "", "http/local": ""})
	w.ExpectFault("GWRoute/a", "NotShareable", "spec.clientRef.clusterID", `"west"`)

	w.Apply(gwProxy("gw", oneListener+", clientRef: {clusterID: east}"))
	w.ExpectBackends(gatewayFleet, map[string]string{"http/a": "", "http/local": ""})
	w.ExpectFault("GWRoute/b", "NotShareable", `"east"`)

	w.Apply(group("can-be-shared: true"))
	w.ExpectBackends(gatewayFleet, map[string]string{"http/a": "", "http/b": "", "http/local": ""})
	w.ExpectFault("GWRoute/b", "")
}

func TestARouteFollowsItsParent(t *testing.T) {
	w := newWorld(t, group(""), gwProxy("gw", oneListener), gwRoute("a", "gw", ""))
	w.Apply(gwRoute("a", "next", ""))
	w.ExpectBackends(gatewayFleet, map[string]string{})
	w.ExpectFault("GWRoute/a", "GWProxyNotFound", "default/next")
	w.Apply(gwProxy("next", "public-ports: [{port: 8080}]"))
	w.ExpectBackends("gwproxy/default/next", map[string]string{"http/a": ""})
	w.ExpectFault("GWRoute/a", "")
}

func TestATemplateThatFailsOnRoutesGivesWayToOneThatTakesThem(t *testing.T) {
	w := newWorld(t, group(template(edsCluster, httpRoutes("{{.Oops}}"))), gwRoute("a", "gw", ""),
		gwProxy("gw", oneListener)+"\nstatus: {lastGood: {revision: built-in, listeners: [{name: web, protocol: HTTP, port: 80}]}}")
	w.ExpectBackends(gatewayFleet, map[string]string{"http/a": ""})
	w.ExpectFault("GWProxy/gw", "InvalidTemplate", "LBServiceGroup default/edge", "Oops")
	w.ExpectFault("GWRoute/a", "")
}

func TestTheNewerOfTwoMembersWithOneNameIsRefused(t *testing.T) {
	balancer, proxy := member("gw", onePort), gwProxy("gw", oneListener)
	w := newWorld(t, group(""), born(1, balancer), born(2, proxy))
	w.ExpectFault("LoadBalancer/gw", "")
	w.ExpectFault("GWProxy/gw", "NameTaken", "metadata.name", "LoadBalancer default/gw")
	if w.Cache.Snapshot(gatewayFleet) != nil {
		t.Error("the refused member is served")
	}
	w.Remove(balancer)
	w.Apply(born(3, balancer))
	w.ExpectFault("GWProxy/gw", "")
	w.ExpectFault("LoadBalancer/gw", "NameTaken", "GWProxy default/gw")
	if w.Cache.Snapshot(gatewayFleet).Len(snapshot.Listener) != 1 {
		t.Errorf("the member that is left lacks its listener:\n%s", w.Printed(gatewayFleet))
	}
}

func TestABadGatewayIsNamed(t *testing.T) {
	for spec, field := range map[string]string{
		"display-name: empty": "spec.gateway.listeners",
		"gateway: {listeners: [{name: a, protocol: SCTP, port: 80}]}": "spec.gateway.listeners[0].protocol",
	} {
		newWorld(t, group(""), gwProxy("gw", spec)).ExpectFault("GWProxy/gw", "InvalidSpec", field)
	}
}

func TestAGroupMayHaveATemplateForGatewaysAlone(t *testing.T) {
	w := newWorld(t, group(template(edsCluster, tcpProxyTo("{{(index (index (index (HTTPRoutes .Routes) 0).Rules 0).BackendRefs 0).Name}}"))))
	w.ExpectFault("LBServiceGroup/edge", "")
}

func TestGatewayFieldsWithNoEffectAreListed(t *testing.T) {
	w := newWorld(t, group(gatewayTemplate), gwSlice("a", "a", "nodeAddresses: {node: 10.0.0.1}"),
		gwProxy("gw", `alt-address: 10.0.0.1, gateway: {addresses: [{value: 10.0.0.2}], listeners: [
  {name: a, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: Same}}},
  {name: b, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: cert}]}, allowedRoutes: {kinds: [{kind: HTTPRoute}]}}]}`))
	var got []string
	for _, object := range []string{"GWProxy/gw", "GWEndpointSlice/a"} {
		for _, u := range w.Verdicts[object].Unsupported {
			got = append(got, u.Field)
		}
	}
	want := []string{"spec.alt-address", "spec.gateway.addresses", "spec.gateway.listeners[1].tls", "spec.gateway.listeners[1].allowedRoutes", "spec.nodeAddresses"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAListenerThatCannotBeOpenedFailsAlone(t *testing.T) {
	for _, spec := range []string{"", gatewayTemplate} {
		for reason, listener := range map[string]string{"UnsupportedProtocol": "protocol: SCTP, port: 81", "PortUnavailable": "protocol: HTTP, port: 19001"} {
			w := newWorld(t, group(spec), gwProxy("gw", strings.Replace(oneListener, "}]", "}, {name: bad, "+listener+"}]", 1)),
				gwRoute("a", "gw", ""), gwRoute("b", "gw, sectionName: bad", ""))
			w.ExpectFault("GWProxy/gw", "")
			w.ExpectFault("GWRoute/a", "")
			w.ExpectFault("GWRoute/b", "NotAllowedByListeners")
			if got := w.Verdicts["GWProxy/gw"].Warnings; len(got) != 1 || got[0].Reason != reason || !strings.HasPrefix(got[0].Message, "spec.gateway.listeners[1].") {
				t.Errorf("%s: the warnings are %v", listener, got)
			}
			w.expectTexts(map[string]bool{"prefix: /a": true, "prefix: /b": false, "19001": false})
		}
	}
}

func TestATemplateSeesTheMetadataOfATCPRoute(t *testing.T) {
	naming := strings.Replace(tcpProxyTo("db"), "templated", "{{with index .Routes 0}}x{{.Labels.team}}-{{.Annotations.tier}}{{end}}", 1)
	w := newWorld(t, group(template(edsCluster, naming)), gwProxy("gw", oneListener),
		strings.Replace(tcpRoute("db"), "metadata: {", "metadata: {labels: {team: red}, annotations: {tier: gold}, ", 1))
	w.expectTexts(map[string]bool{"xred-gold": true})
}

func TestABuiltInListenerLosesADeletedCertificate(t *testing.T) {
	secret, _ := frontendtest.TLSSecret(t, "name: cert")
	w := newWorld(t, group(""), secret, gwProxy("gw", "gateway: {listeners: [{name: a, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: cert}]}}]}"))
	w.expectTexts(map[string]bool{"default/cert": true})
	w.Remove(secret)
	w.expectTexts(map[string]bool{"default/cert": false})
	w.ExpectFault("GWProxy/gw", "SecretNotFound")
}

func TestARouteEditRedoesNoOtherRouteAndNoAssignment(t *testing.T) {
	const backends = 1000
	for _, spec := range []string{"", gatewayTemplate} {
		w := newWorld(t, group(spec), gwProxy("gw", oneListener), gwRoute("big", "gw", ""))
		edits := append(w.Parse(gwRoute("a", "gw", "")), w.Parse(strings.Replace(gwRoute("a", "gw", ""), "/a}", "/other}", 1))...)
		cost := func() (allocations int64) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for _, edit := range edits {
				w.Sources.Put(edit.DeepCopyObject().(source.Object))
				w.Settle()
			}
			runtime.ReadMemStats(&after)
			return int64(after.Mallocs - before.Mallocs)
		}
		cost()
		without := cost()
		var endpoints strings.Builder
		for i := range backends {
			fmt.Fprintf(&endpoints, "{addresses: [10.0.%d.%d]},", i/250, i%250+1)
		}
		w.Apply(gwSlice("big", "big", "ports: [{port: 1}], endpoints: ["+endpoints.String()+"]"))
		w.ExpectFault("GWEndpointSlice/big", "")
		clear(w.Verdicts)
		if with := cost(); with > without+2*backends {
			t.Errorf("two edits take %d allocations beside %d backends, and %d beside none", with, backends, without)
		}
		if _, redone := w.Verdicts["GWRoute/big"]; redone {
			t.Error("the status of the other route was worked out again")
		}
	}
}
