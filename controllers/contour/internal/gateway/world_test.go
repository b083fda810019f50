package gateway_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/snapshot"
)

const (
	mainFleet = "gateway/default/main"
	toMain    = "parentRefs: [{name: main, namespace: default}]"
	toWeb     = "backendRefs: [{name: web, port: 80}]"
	everyone  = "allowedRoutes: {namespaces: {from: All}}"
)

var (
	ourClass = object("GatewayClass", "name: ours", "controllerName: example.com/pennant")
	web      = frontendtest.Service("web", "ports: [{name: http, port: 80}, {name: dns, port: 53, protocol: UDP}]")
	plain    = listener("plain", "HTTP", 80, "")
)

func object(kind, metadata, spec string) string {
	return fmt.Sprintf("apiVersion: gateway.networking.k8s.io/v1\nkind: %s\nmetadata: {%s}\nspec: {%s}", kind, metadata, spec)
}

// born is the metadata of an object that was created on a day of one month.
func born(name string, day int) string {
	return fmt.Sprintf("name: %s, creationTimestamp: '2020-01-%02dT00:00:00Z'", name, day)
}

func in(namespace, manifest string) string {
	return strings.Replace(manifest, "metadata: {", "metadata: {namespace: "+namespace+", ", 1)
}

func contourWith(spec string) string {
	return "apiVersion: operator.projectcontour.io/v1alpha1\nkind: Contour\nmetadata: {name: edge}\n" +
		"spec: {gatewayControllerName: example.com/pennant, " + spec + "}"
}

func listener(name, protocol string, port int, host string, more ...string) string {
	if host != "" {
		more = append(more, fmt.Sprintf("hostname: %q", host))
	}
	return fmt.Sprintf("{name: %s, protocol: %s, port: %d, %s}", name, protocol, port, strings.Join(append(more, everyone), ", "))
}

func secure(name string, port int, host string) string {
	return listener(name, "HTTPS", port, host, "tls: {certificateRefs: [{name: cert}]}")
}

func passthrough(name string, port int, host string) string {
	return listener(name, "TLS", port, host, "tls: {mode: Passthrough}")
}

func list(items ...string) string { return "[" + strings.Join(items, ", ") + "]" }

func each(count int, item func(i int) string) []string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

// mainWith is the Gateway of [mainFleet]. more is empty, or ends in a comma.
func mainWith(more string, listeners ...string) string {
	return object("Gateway", "name: main", more+"gatewayClassName: ours, allowedListeners: {namespaces: {from: All}}, listeners: "+list(listeners...))
}

func listenerSet(metadata string, listeners ...string) string {
	return object("ListenerSet", metadata, "parentRef: {name: main, namespace: default}, listeners: "+list(listeners...))
}

// route has its hosts joined by spaces, and its rules without their braces.
func route(kind, metadata, parents, hosts string, rules ...string) string {
	if hosts != "" {
		parents += `, hostnames: ["` + strings.ReplaceAll(hosts, " ", `", "`) + `"]`
	}
	return object(kind, metadata, parents+", rules: [{"+strings.Join(rules, "}, {")+"}]")
}

func under(path string) string { return "matches: [{path: {value: " + path + "}}], " + toWeb }

func certificate(t *testing.T, metadata string) string {
	manifest, _ := frontendtest.TLSSecret(t, metadata)
	return manifest
}

// authority returns a Secret with a new ca.crt.
func authority(t *testing.T, metadata string) string {
	return strings.NewReplacer("tls.crt", "ca.crt", "kubernetes.io/tls", "Opaque").Replace(certificate(t, metadata))
}

func checkingClients(secret string) string {
	return "tls: {frontend: {default: {validation: {caCertificateRefs: [{group: '', kind: Secret, name: " + secret + "}]}}}}, "
}

func policy(metadata, target, secret string) string {
	return object("BackendTLSPolicy", metadata, "targetRefs: [{group: '', kind: Service, name: "+target+"}], "+
		"validation: {hostname: web.example.com, caCertificateRefs: [{group: '', kind: Secret, name: "+secret+"}]}")
}

// world has a Contour, its class and a Service, besides what a test gives it.
type world struct{ *frontendtest.World }

func newWorld(t *testing.T, manifests ...string) world {
	t.Helper()
	return world{frontendtest.New(t, contour.FrontEnd(), append([]string{contourWith(""), ourClass, web}, manifests...)...)}
}

func (w world) snapshot() *snapshot.Snapshot {
	w.T.Helper()
	s := w.Cache.Snapshot(mainFleet)
	if s == nil {
		w.T.Fatalf("the Gateway is on hold: %v", w.Verdicts["Gateway/main"])
	}
	return s
}

func (w world) names(resourceType snapshot.Type) (names []string) {
	for resource := range w.snapshot().All(resourceType) {
		names = append(names, resource.Ref().Name)
	}
	return slices.Sorted(slices.Values(names))
}

// routesAt returns those of a host, over all tables.
func (w world) routesAt(host string) (routes []*routev3.Route) {
	w.T.Helper()
	for resource := range w.snapshot().All(snapshot.Route) {
		for _, virtual := range decoded(w.T, resource).(*routev3.RouteConfiguration).GetVirtualHosts() {
			if slices.Contains(virtual.GetDomains(), host) {
				routes = append(routes, virtual.GetRoutes()...)
			}
		}
	}
	return routes
}

// expectRoutes compares the names of the objects whose rules a host has, in order.
func (w world) expectRoutes(host string, want ...string) {
	w.T.Helper()
	var got []string
	for _, r := range w.routesAt(host) {
		if parts := strings.Split(r.GetName(), "/"); len(parts) > 2 {
			got = append(got, parts[2])
		}
	}
	expect(w.T, "the routes of "+host, slices.Compact(got), want)
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got)\n%s", what, diff)
	}
}
