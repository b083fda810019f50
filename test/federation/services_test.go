//go:build linux

package federation_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

// lookUp asks a gateway's DNS, and nothing else.
func (w *world) lookUp(server *proxy, name string) ([]netip.Addr, error) {
	ctx, cancel := context.WithTimeout(w.Context(), 5*time.Second)
	defer cancel()
	resolver := net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) { return net.Dial("udp", server.ip+":5353") }}
	return resolver.LookupNetIP(ctx, "ip4", name+".")
}

func testDNSAndMetrics(w *world) {
	w.apply(w.west, system, `{apiVersion: mesh.webmesh.io/v1, kind: NodeGroup, metadata: {name: inner},
		spec: {mesh: {name: main}, config: {services: {meshDNS: {}, metrics: {path: /numbers}}}}}`)
	inner := w.startProxy(w.west, "nodegroup/pennant-system/inner", system, "main-inner")
	var address netip.Addr
	testenv.Await(w, w.west.API, system, "main", &meshv1.Mesh{}, func(m *meshv1.Mesh) (err error) {
		address, err = netip.ParseAddr(m.Status.VirtualAddresses["shop/web"])
		return err
	})
	if !netip.MustParsePrefix("172.24.0.0/13").Contains(address) {
		w.Errorf("the virtual address %s is not in the half of the range that the Nodes leave", address)
	}
	for _, name := range []string{"web.shop.svc.cluster.local", "web.shop.svc.main.pennant-system.mesh.internal"} {
		edgetest.Becomes(w, name, func() string { return fmt.Sprint(w.lookUp(inner, name)) }, fmt.Sprintf("[%s] <nil>", address))
	}
	var failure *net.DNSError
	if found, err := w.lookUp(inner, "kubernetes.default.svc.cluster.local"); !errors.As(err, &failure) || !failure.IsNotFound {
		w.Errorf("a Service that is not global: got %v and %v, want no such host", found, err)
	}

	scraper := webtest.Client{HTTP: inner.ip + ":8080"}
	scraper.Await(w, edgetest.Outcomes{"http://inner/numbers": "200", "http://inner/metrics": "404", "http://inner/config_dump": "404"})
	w.contains("the metrics", scraper.Get("http://inner/numbers").Body, "# TYPE envoy_server_live gauge")
}
