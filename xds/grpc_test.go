package xds_test

import (
	"crypto/tls"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/grpc/metadata"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

func TestGRPCBalancesOverEndpointsAndFollowsThem(t *testing.T) {
	s := serveTLS(t, tls.RequireAndVerifyClientCert)
	a, b, c := grpcBackend(t), grpcBackend(t), grpcBackend(t)
	// The client could use neither of these, and must not be sent them.
	first := newGRPCConfig(t, "shop", a, b, a).snapshot(t, xdstest.TCPListener("tcp", 80, "static"), &clusterv3.Cluster{Name: "static"})
	s.Publish("edge", "1", first)
	channel := dialThroughXDS(t, s.server, grpcMutualTLS(t, s.authority))
	channel.awaitBackends(a, b)
	s.program(t, first)

	s.program(t, newGRPCConfig(t, "shop", b, c).snapshot(t))
	channel.awaitBackends(b, c)
	s.program(t, newGRPCConfig(t, "shop").snapshot(t))
	channel.awaitFailure("")
	s.program(t, newGRPCConfig(t, "shop", a).snapshot(t))
	channel.awaitBackends(a)
	if i := slices.IndexFunc(s.reports(), func(p xds.ProxyState) bool { return p.Rejection != xds.Rejection{} }); i >= 0 {
		t.Errorf("the client rejected something: %+v", s.reports()[i])
	}

	s.Publish("edge", "1", xdstest.Snapshot(t))
	channel.awaitFailure("has been removed")
}

// grpc-go starts to route by a new table a moment before its balancer knows the
// clusters that are new in it, and fails calls meanwhile, whatever the server does.
const grpcOwnRace = "unknown cluster selected for RPC"

func TestGRPCMovesARouteWithoutFailingACall(t *testing.T) {
	// With no grace to speak of, only the client's interest keeps a cluster.
	s := serve(t, xds.Options{RemovalGrace: time.Nanosecond})
	backends := []netip.AddrPort{grpcBackend(t), grpcBackend(t), grpcBackend(t)}
	config := func(i int) grpcConfig { return newGRPCConfig(t, fmt.Sprint("shop-", i%3), backends[i%3]) }
	s.Publish("edge", "1", config(0).snapshot(t))
	channel := dialThroughXDS(t, s, grpcPlainText)
	channel.awaitBackends(backends[0])
	probe := channel
	probe.ctx = metadata.AppendToOutgoingContext(t.Context(), "probe", "yes")

	defer channel.load()()
	for i := 1; i <= 50; i++ {
		// Because of grpcOwnRace, the next cluster comes in on a route of its own.
		current, next := config(i-1), config(i)
		early := config(i).routes.VirtualHosts[0].Routes
		early[0].Match.Headers = []*routev3.HeaderMatcher{{Name: "probe", HeaderMatchSpecifier: &routev3.HeaderMatcher_PresentMatch{PresentMatch: true}}}
		current.routes.VirtualHosts[0].Routes = append(early, current.routes.VirtualHosts[0].Routes...)
		s.program(t, current.snapshot(t, next.cluster, next.endpoints))
		probe.awaitBackends(backends[i%3])

		s.program(t, next.snapshot(t))
		channel.awaitBackends(backends[i%3])
	}
}

func TestGRPCMovesARouteInOneStep(t *testing.T) {
	s := serve(t, xds.Options{RemovalGrace: time.Nanosecond})
	backends := []netip.AddrPort{grpcBackend(t), grpcBackend(t), grpcBackend(t)}
	edition := func(i int) *snapshot.Snapshot {
		return newGRPCConfig(t, fmt.Sprint("shop-", i%3), backends[i%3]).snapshot(t)
	}
	s.Publish("edge", "1", edition(0))
	channel := dialThroughXDS(t, s, grpcPlainText)
	channel.awaitBackends(backends[0])

	defer channel.load(grpcOwnRace)()
	for i := 1; i <= 50; i++ {
		s.program(t, edition(i))
		channel.awaitBackends(backends[i%3])
	}
}

func TestGRPCFollowsAMoveMadeWhileTheServerWasAway(t *testing.T) {
	address := xdstest.Loopback(testkit.FreePort(t)).String()
	s, blue, green := serveAt(t, address, xds.NewCache(), xds.Options{}), grpcBackend(t), grpcBackend(t)
	s.Publish("edge", "1", newGRPCConfig(t, "blue", blue).snapshot(t))
	channel := dialThroughXDS(t, s, grpcPlainText)
	channel.awaitBackends(blue)

	defer channel.load(grpcOwnRace)()
	s.stop()
	s.Publish("edge", "1", newGRPCConfig(t, "green", green).snapshot(t))
	serveAt(t, address, s.Cache, xds.Options{})
	channel.awaitBackends(green)
}

func TestGRPCRejectionIsReportedAndClears(t *testing.T) {
	s, backend := serve(t, xds.Options{}), grpcBackend(t)
	good := newGRPCConfig(t, "shop", backend).snapshot(t)
	s.Publish("edge", "1", good)
	channel := dialThroughXDS(t, s, grpcPlainText)
	channel.awaitBackends(backend)

	defer channel.load()()
	for _, c := range []struct {
		typ    snapshot.Type
		reason string
		spoil  func(grpcConfig)
	}{
		{snapshot.Listener, "filters list is empty", func(c grpcConfig) { c.manager.HttpFilters = nil }},
		{snapshot.Listener, "duplicate filter name", func(c grpcConfig) { c.manager.HttpFilters = slices.Repeat(c.manager.HttpFilters, 2) }},
		{snapshot.Listener, "xff_num_trusted_hops", func(c grpcConfig) { c.manager.XffNumTrustedHops = 1 }},
		{snapshot.Route, "no valid cluster", func(c grpcConfig) {
			c.routes.VirtualHosts[0].Routes[0].GetRoute().ClusterSpecifier = &routev3.RouteAction_WeightedClusters{
				WeightedClusters: &routev3.WeightedCluster{Clusters: []*routev3.WeightedCluster_ClusterWeight{{Name: "shop"}}},
			}
		}},
		{snapshot.Cluster, "unsupported cluster type", func(c grpcConfig) { c.cluster.ClusterDiscoveryType = nil }},
		{snapshot.Cluster, "unexpected lbPolicy", func(c grpcConfig) { c.cluster.LbPolicy = clusterv3.Cluster_MAGLEV }},
		{snapshot.Cluster, "transport_socket_matches", func(c grpcConfig) {
			c.cluster.TransportSocketMatches = []*clusterv3.Cluster_TransportSocketMatch{{Name: "any"}}
		}},
		{snapshot.Endpoint, "locality without ID", func(c grpcConfig) { c.endpoints.Endpoints[0].Locality = nil }},
		{snapshot.Endpoint, "priority 0 missing", func(c grpcConfig) { c.endpoints.Endpoints[0].Priority = 1 }},
		{snapshot.Endpoint, "duplicate endpoint", func(c grpcConfig) {
			c.endpoints.Endpoints[0].LbEndpoints = slices.Repeat(c.endpoints.Endpoints[0].LbEndpoints, 2)
		}},
	} {
		s.program(t, good)
		bad := newGRPCConfig(t, "shop", backend)
		c.spoil(bad)
		s.Publish("edge", "1", bad.snapshot(t))
		p := s.await(t, func(p xds.ProxyState) bool { return p.Rejection != xds.Rejection{} })
		if p.Rejection.Type != c.typ || !strings.Contains(p.Rejection.Message, c.reason) || p.Config != good.ConfigHash() {
			t.Errorf("the state is %+v, want a %s rejected for %q and %s running", p, c.typ, c.reason, good.ConfigHash())
		}
		channel.awaitBackends(backend)
	}
	s.program(t, good)
}
