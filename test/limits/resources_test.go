//go:build e2e

package limits_test

import (
	"fmt"
	"strings"
	"testing"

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

// greedyRoutes make 150,016 clusters and assignments.
func greedyRoutes() (routes []string) {
	for i := range 293 {
		routes = append(routes, route(fmt.Sprint("r", i), 16))
	}
	return routes
}

func TestAGWProxyPastItsResourcesKeepsItsRoutesAndGetsNewBackends(t *testing.T) {
	const id = "gwproxy/default/gw"
	w := frontendtest.New(t, epic.FrontEnd(), group("default", "edge", ""), gateway, route("shop", 1))
	before, routes := w.Cache.Snapshot(id).ConfigHash(), w.Parse(greedyRoutes()...)
	for _, object := range routes {
		w.Sources.Put(object)
	}
	w.Settle()
	w.ExpectFault("GWProxy/gw", "ResourceLimitExceeded", "limit of 150000")

	w.Apply(epicObject("GWEndpointSlice", "name: shop", "parentRef: {uid: shop-0-0}, addressType: IPv4, ports: [{port: 80}], endpoints: [{addresses: [10.0.0.1]}]"))
	w.ExpectBackends(id, map[string]string{"http/shop-0-0": "10.0.0.1:80"})
	if w.Cache.Snapshot(id).ConfigHash() != before {
		t.Error("the configuration changed")
	}

	w.Sources.Remove(routes[0])
	w.Settle()
	w.ExpectFault("GWProxy/gw", "")
	if got, want := w.Cache.Snapshot(id).Len(snapshot.Cluster), 1+292*16*16; got != want {
		t.Errorf("back within the limit, it has %d clusters, want %d", got, want)
	}
}
