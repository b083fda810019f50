package httpproxy_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

const (
	edgeFleet = "contour/default/edge"
	hostA     = "a.example.com"
	toWeb     = "services: [{name: web, port: 80}]"
	withTLS   = "tls: {secretName: cert}"
	// sharedKey is the HMAC key of [keySet], as JSON has it.
	sharedKey = "YS1zaGFyZWQta2V5LW9mLXRoaXJ0eS10d28tYnl0ZXM"
	keySet    = "apiVersion: v1\nkind: Secret\nmetadata: {name: keys}\nstringData: {jwks: '{\"keys\": [{\"kty\": \"oct\", \"k\": \"" + sharedKey + "\"}]}'}"
	localKeys = "localJWKS: {secretName: keys, key: jwks}"
)

var web = frontendtest.Service("web", "ports: [{name: http, port: 80}]")

func object(version, kind, metadata, spec string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: %s}\nspec: {%s}", version, kind, metadata, spec)
}

func edge(spec string) string {
	return object("operator.projectcontour.io/v1alpha1", "Contour", "edge", spec)
}

// proxy takes a name, which more metadata may follow, and the fields of a spec.
func proxy(name string, fields ...string) string {
	return object("projectcontour.io/v1", "HTTPProxy", name, strings.Join(fields, ", "))
}

func extension(name, spec string) string {
	return object("projectcontour.io/v1alpha1", "ExtensionService", name, spec)
}

func delegation(secret, target string) string {
	return object("projectcontour.io/v1", "TLSCertificateDelegation", "grant, namespace: certs",
		"delegations: [{secretName: "+secret+", targetNamespaces: ["+target+"]}]")
}

func ingress(name, more, host, path string) string {
	return object("networking.k8s.io/v1", "Ingress", name,
		fmt.Sprintf("%srules: [{host: %q, http: {paths: [{path: %s, pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}]}}]", more, host, path))
}

func born(name string, day int) string {
	return fmt.Sprintf("%s, creationTimestamp: '2020-01-%02dT00:00:00Z'", name, day)
}

func host(name string, fields ...string) string {
	return fmt.Sprintf("virtualhost: {fqdn: %q, %s}", name, strings.Join(fields, ", "))
}

// routes and includes take their entries without braces.
func routes(entries ...string) string { return "routes: [{" + strings.Join(entries, "}, {") + "}]" }

func includes(entries ...string) string { return "includes: [{" + strings.Join(entries, "}, {") + "}]" }

func under(prefix string) string { return "conditions: [{prefix: " + prefix + "}], " }

func include(name, prefix string) string { return under(prefix) + "name: " + name }

func each(count int, item func(i int) string) []string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

func certificate(t *testing.T, name string) string {
	manifest, _ := frontendtest.TLSSecret(t, "name: "+name)
	return manifest
}

func authority(t *testing.T, name string) string {
	return strings.NewReplacer("tls.crt", "ca.crt", "kubernetes.io/tls", "Opaque").Replace(certificate(t, name))
}

// world has a Contour and a Service, unless a test gives it others.
type world struct{ *frontendtest.World }

func newWorld(t *testing.T, manifests ...string) world {
	t.Helper()
	w := world{frontendtest.New(t, contour.FrontEnd(), edge(""), web)}
	w.Apply(manifests...)
	w.ExpectFault("Contour/edge", "")
	if missing := w.Cache.Snapshot(edgeFleet).Missing(); len(missing) > 0 {
		t.Errorf("these are named, but missing: %v", missing)
	}
	return w
}

// routesAt returns those of a host, in the tables whose names start so. It is nil only if none has the host.
func (w world) routesAt(table, name string) (all []*routev3.Route) {
	w.T.Helper()
	for resource := range w.Cache.Snapshot(edgeFleet).All(snapshot.Route) {
		if !strings.HasPrefix(resource.Ref().Name, table) {
			continue
		}
		message, err := resource.Message()
		if err != nil {
			w.T.Fatal(err)
		}
		for _, virtual := range message.(*routev3.RouteConfiguration).GetVirtualHosts() {
			if slices.Contains(virtual.GetDomains(), name) {
				all = append([]*routev3.Route{}, virtual.GetRoutes()...)
			}
		}
	}
	return all
}

// described has "MATCH ANSWER" for each route. An exact path starts with =, and an expression with ~.
func described(all []*routev3.Route) (lines []string) {
	for _, r := range all {
		m := r.GetMatch()
		match := m.GetPrefix()
		if m.GetPath() != "" {
			match = "=" + m.GetPath()
		} else if m.GetSafeRegex() != nil {
			match = "~" + m.GetSafeRegex().GetRegex()
		}
		for _, header := range m.GetHeaders() {
			match += "+" + header.GetName()
		}
		for _, parameter := range m.GetQueryParameters() {
			match += "?" + parameter.GetName()
		}
		answer := fmt.Sprint(r.GetDirectResponse().GetStatus())
		if r.GetRedirect() != nil {
			answer = "redirect"
		} else if r.GetRoute() != nil {
			answer = strings.Split(cmp.Or(r.GetRoute().GetCluster(), "/several"), "/")[1]
		}
		lines = append(lines, match+" "+answer)
	}
	return lines
}

// expectPlain and expectSecure compare the routes of [hostA], in order.
func (w world) expectPlain(want ...string) {
	w.T.Helper()
	all := w.routesAt("http", hostA)
	if all == nil {
		w.T.Error("the host's requests would go to a wildcard")
	}
	expect(w.T, "the plain routes", described(all), want)
}

func (w world) expectSecure(want ...string) {
	w.T.Helper()
	expect(w.T, "the routes over TLS", described(w.routesAt("tls/", hostA)), want)
}

// expectError wants an object to have errors of one reason alone, the first at a field.
func (w world) expectError(name, reason, field string) {
	w.T.Helper()
	faults := w.Verdicts[name].Faults
	if len(faults) == 0 || !strings.HasPrefix(faults[0].Message, field+": ") || slices.ContainsFunc(faults, func(f status.Fault) bool { return f.Reason != reason }) {
		w.T.Errorf("%s: got %.500v, want %s at %s", name, fmt.Sprint(faults), reason, field)
	}
}

func (w world) expectWarning(name, reason, field string) {
	w.T.Helper()
	w.ExpectFault(name, "")
	if got := w.Verdicts[name].Warnings; len(got) != 1 || got[0].Reason != reason || !strings.HasPrefix(got[0].Message, field+": ") {
		w.T.Errorf("%s: got the warnings %v, want %s at %s", name, got, reason, field)
	}
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got)\n%s", what, diff)
	}
}
