package xds_test

import (
	"net/http"
	"testing"
	"time"

	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

// impossibleCluster passes validation, and Envoy rejects it.
func impossibleCluster() []proto.Message {
	c := xdstest.Cluster("impossible", time.Second)
	c.TransportSocket = tlsSocket(&tlsv3.UpstreamTlsContext{CommonTlsContext: &tlsv3.CommonTlsContext{
		TlsParams: &tlsv3.TlsParameters{CipherSuites: []string{"no-such-cipher"}},
	}})
	return []proto.Message{c, xdstest.Endpoints("impossible")}
}

func TestEnvoyMovesARouteWhileItRejectsAnotherCluster(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		t.Parallel()
		address := xdstest.Loopback(testkit.FreePort(t)).String()
		s, web := serveAt(t, address, xds.NewCache(), xds.Options{}), newSite(t, "blue", "green")
		s.Publish("edge", "1", web.snapshot("blue", time.Second))
		startEnvoy(t, address, delta)
		web.await(web.port, "/", "blue", true)

		defer web.load()()
		s.Publish("edge", "1", web.snapshot("green", time.Second, impossibleCluster()...))
		web.await(web.port, "/", "green", true)

		// On a new stream, the proxy has acknowledged no cluster at all.
		s.stop()
		s.Publish("edge", "1", web.snapshot("blue", time.Second, impossibleCluster()...))
		s = serveAt(t, address, s.Cache, xds.Options{})
		web.await(web.port, "/", "blue", true)
		s.await(t, func(p xds.ProxyState) bool { return p.Rejection.Type == snapshot.Cluster && p.Rejection.Message != "" })
		s.program(t, web.snapshot("blue", time.Second))
	})
}

func TestEnvoyGetsTheGoodRouteTableBehindABadOne(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, web, port := serve(t, xds.Options{}), newSite(t, "blue", "green"), testkit.FreePort(t)
		edition := func(cluster string, first *routev3.RouteConfiguration) *snapshot.Snapshot {
			return web.snapshot(cluster, time.Second, xdstest.HTTPListener("other", port, "first"), first,
				xdstest.Cluster("spare", time.Second), xdstest.Endpoints("spare", web.backends["blue"]))
		}
		s.Publish("edge", "1", edition("blue", xdstest.Routes("first", "spare")))
		startEnvoy(t, s.address, delta)
		web.await(web.port, "/", "blue", true)

		// Both wait for the new cluster, so they share a response, the bad one first.
		bad := xdstest.Routes("first", "green")
		bad.ValidateClusters = wrapperspb.Bool(true)
		bad.VirtualHosts[0].Routes = append(bad.VirtualHosts[0].Routes, xdstest.Routes("", "nowhere").VirtualHosts[0].Routes...)
		s.Publish("edge", "1", edition("green", bad))
		web.await(web.port, "/", "green", true)
		s.await(t, func(p xds.ProxyState) bool { return p.Rejection.Type == snapshot.Route })
		web.await(port, "/", "blue", true)
	})
}

func TestEnvoyStopsForAnEmptyChildButNotForARemovedOne(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, web := serve(t, xds.Options{}), newSite(t, "blue")
		whole := web.snapshot("blue", time.Second)
		s.Publish("edge", "1", whole)
		admin := startEnvoy(t, s.address, delta)
		web.await(web.port, "/", "blue", true)

		// A listener follows the removals on the stream, and shows that they arrived.
		marker := xdstest.Resource(t, xdstest.TCPListener("marker", testkit.FreePort(t), "blue"))
		bare := whole.Apply(nil, []snapshot.Ref{{Type: snapshot.Endpoint, Name: "blue"}, {Type: snapshot.Route, Name: "routes"}})
		stop := web.load()
		s.Publish("edge", "1", bare.Apply([]*snapshot.Resource{marker}, nil))
		web.await(admin, "/listeners", "marker", true)
		s.Publish("edge", "1", bare)
		web.await(admin, "/listeners", "marker", false)
		web.await(web.port, "/", "blue", true)
		stop()

		s.Publish("edge", "1", whole.Apply([]*snapshot.Resource{xdstest.Resource(t, xdstest.Endpoints("blue"))}, nil))
		web.awaitStatus(web.port, http.StatusServiceUnavailable)
		s.Publish("edge", "1", whole.Apply([]*snapshot.Resource{xdstest.Resource(t, &routev3.RouteConfiguration{Name: "routes"})}, nil))
		web.awaitStatus(web.port, http.StatusNotFound)
		// None of this touched the cluster or the listener, which would drop connections.
		web.await(admin, "/stats?filter=_modified", "cluster_manager.cluster_modified: 0\nlistener_manager.listener_modified: 0\n", true)
	})
}
