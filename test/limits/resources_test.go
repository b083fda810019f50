//go:build e2e

package limits_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/controllers/epic"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/snapshot"
)

var gateway = member("GWProxy", "default", "gw", "edge", "gateway: {listeners: [{name: web, protocol: HTTP, port: 80}]}")

// route has as many rules as backends in each. The first is NAME-0-0.
func route(name string, side int) string {
	var rules strings.Builder
	for i := range side {
		fmt.Fprintf(&rules, "{matches: [{path: {value: /%s/%d}}], backendRefs: [", name, i)
		for j := range side {
			fmt.Fprintf(&rules, "{name: %s-%d-%d},", name, i, j)
		}
		rules.WriteString("]},")
	}
	return epicObject("GWRoute", "name: "+name, "http: {parentRefs: [{name: gw}], rules: ["+rules.String()+"]}")
}

// greedyRoutes have 256 backends each, so that the last, r093, is one too many.
func greedyRoutes() (routes []string) {
	for i := range 94 {
		routes = append(routes, route(fmt.Sprintf("r%03d", i), 16))
	}
	return routes
}

func TestAFullGWProxyRefusesItsNewestRoutes(t *testing.T) {
	const id = "gwproxy/default/gw"
	w := frontendtest.New(t, epic.FrontEnd(), append(greedyRoutes(), group("default", "edge", ""), gateway, route("a-shop", 1))...)
	expectClusters := func(want int) {
		t.Helper()
		if got := w.Cache.Snapshot(id).Len(snapshot.Cluster); got != want {
			t.Errorf("it has %d clusters, want %d", got, want)
		}
	}
	w.ExpectFault("GWProxy/gw", "")
	w.ExpectFault("GWRoute/r092", "")
	w.ExpectFault("GWRoute/r093", "ResourceLimitExceeded", "GWProxy default/gw", "limit of 24000 backends")
	expectClusters(1 + 93*256)

	w.Apply(route("r000", 1))
	w.ExpectFault("GWRoute/r093", "")
	expectClusters(2 + 93*256)
}

// greedyIngresses are charged 10,000 resources each, so that the last, i14, is one too many.
func greedyIngresses() (ingresses []string) {
	for i := range 15 {
		ingresses = append(ingresses, ingress("hostile", fmt.Sprintf("i%02d", i), fmt.Sprintf("i%02d.test", i), 9_997))
	}
	return ingresses
}

func TestATenantThatFillsAContourLosesOnlyItsOwnNewest(t *testing.T) {
	w := frontendtest.New(t, contour.FrontEnd(), append(greedyIngresses(), edgeContour, service("hostile"), service("default"))...)
	const served = "SecretNotFound" // which a refusal would outrank
	w.ExpectFault("Ingress/i13", served)
	w.ExpectFault("Ingress/i14", "ResourceLimitExceeded", "Contour default/edge", "limit of 150000 resources")

	w.Apply(ingress("default", "z-later", "later.test", 0), frontendtest.Slice("web", "web", "IPv4", "{port: 80}", "{addresses: [10.0.0.1]}"))
	w.ExpectFault("Ingress/z-later", "")
	w.ExpectBackends(edgeFleet, map[string]string{"hostile/web/80": "", "default/web/80": "10.0.0.1:80"})
	expectUnavailable(t, w, 1)

	w.Apply(ingress("hostile", "i00", "i00.test", 0))
	w.ExpectFault("Ingress/i14", served)
	expectUnavailable(t, w, 0)

	// What is refused for its own size takes nobody's share.
	w.Apply(ingress("default", "huge", "huge.test", 100_000))
	w.ExpectFault("Ingress/i14", served)
	expectUnavailable(t, w, 1)
}

func TestIngressesAndHTTPProxiesShareAContoursRoom(t *testing.T) {
	root := func(namespace, name, created string) string {
		return fmt.Sprintf(`apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {namespace: %s, name: %s, creationTimestamp: %s}
spec: {virtualhost: {fqdn: %[2]s.test}, routes: [{services: [{name: web, port: 80}]}]}`, namespace, name, created)
	}
	const later = "'2020-01-01T00:00:00Z'" // than objects that have no time
	// These leave room for 4 resources, and a root needs 2.
	ingresses := slices.Replace(greedyIngresses(), 14, 15, ingress("hostile", "i14", "i14.test", 9_987))
	w := frontendtest.New(t, contour.FrontEnd(), append(ingresses, edgeContour, service("hostile"), service("default"),
		root("hostile", "first", later), root("hostile", "second", later))...)
	w.ExpectFault("HTTPProxy/second", "")
	expectUnavailable(t, w, 0)

	w.Apply(root("default", "neighbour", later))
	w.ExpectFault("HTTPProxy/neighbour", "")
	w.ExpectFault("HTTPProxy/first", "")
	w.ExpectFault("HTTPProxy/second", "ResourceLimitExceeded", "limit of 150000 resources")
	expectUnavailable(t, w, 1)

	w.Apply(root("hostile", "a", "null"), root("hostile", "b", "null"))
	w.ExpectFault("HTTPProxy/b", "")
	w.ExpectFault("Ingress/i14", "ResourceLimitExceeded")
}
