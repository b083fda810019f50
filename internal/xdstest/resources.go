package xdstest

import (
	"net/netip"
	"testing"
	"time"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	routerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	tcpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/tcp_proxy/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/pennant/pennant/snapshot"
)

// Resource is snapshot.NewResource for a message that must be valid.
func Resource(t testing.TB, m proto.Message) *snapshot.Resource {
	t.Helper()
	r, err := snapshot.NewResource(m)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Snapshot returns a snapshot of messages that must be valid.
func Snapshot(t testing.TB, messages ...proto.Message) *snapshot.Snapshot {
	t.Helper()
	resources := make([]*snapshot.Resource, len(messages))
	for i, m := range messages {
		resources[i] = Resource(t, m)
	}
	s, err := snapshot.New(resources...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Any packs m without validating it.
func Any(m proto.Message) *anypb.Any {
	a, err := anypb.New(m)
	if err != nil {
		panic(err)
	}
	return a
}

// ADS returns the config source of the aggregated stream.
func ADS() *corev3.ConfigSource {
	return &corev3.ConfigSource{
		ResourceApiVersion:    corev3.ApiVersion_V3,
		ConfigSourceSpecifier: &corev3.ConfigSource_Ads{Ads: &corev3.AggregatedConfigSource{}},
	}
}

// Cluster returns a cluster whose endpoints have its name.
func Cluster(name string, connectTimeout time.Duration) *clusterv3.Cluster {
	return &clusterv3.Cluster{
		Name:                 name,
		ConnectTimeout:       durationpb.New(connectTimeout),
		ClusterDiscoveryType: &clusterv3.Cluster_Type{Type: clusterv3.Cluster_EDS},
		EdsClusterConfig:     &clusterv3.Cluster_EdsClusterConfig{EdsConfig: ADS()},
	}
}

// Endpoints returns an assignment.
func Endpoints(name string, backends ...netip.AddrPort) *endpointv3.ClusterLoadAssignment {
	group := &endpointv3.LocalityLbEndpoints{}
	for _, backend := range backends {
		group.LbEndpoints = append(group.LbEndpoints, &endpointv3.LbEndpoint{
			HostIdentifier: &endpointv3.LbEndpoint_Endpoint{Endpoint: &endpointv3.Endpoint{Address: address(backend)}},
		})
	}
	return &endpointv3.ClusterLoadAssignment{ClusterName: name, Endpoints: []*endpointv3.LocalityLbEndpoints{group}}
}

// Loopback returns a port of 127.0.0.1.
func Loopback(port int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), uint16(port))
}

func address(a netip.AddrPort) *corev3.Address {
	return &corev3.Address{Address: &corev3.Address_SocketAddress{SocketAddress: &corev3.SocketAddress{
		Address: a.Addr().String(), PortSpecifier: &corev3.SocketAddress_PortValue{PortValue: uint32(a.Port())},
	}}}
}

// Routes returns a route table that sends everything to one cluster.
func Routes(name, cluster string) *routev3.RouteConfiguration {
	return &routev3.RouteConfiguration{Name: name, VirtualHosts: []*routev3.VirtualHost{{
		Name: "all", Domains: []string{"*"},
		Routes: []*routev3.Route{{
			Match: &routev3.RouteMatch{PathSpecifier: &routev3.RouteMatch_Prefix{Prefix: "/"}},
			Action: &routev3.Route_Route{Route: &routev3.RouteAction{
				ClusterSpecifier: &routev3.RouteAction_Cluster{Cluster: cluster},
			}},
		}},
	}}}
}

// HTTPListener returns a loopback listener whose route table comes over ADS.
func HTTPListener(name string, port int, routes string, filters ...*hcmv3.HttpFilter) *listenerv3.Listener {
	return Listener(name, port, HTTPManager(name, routes, filters...))
}

// HTTPManager returns a connection manager whose route table comes over ADS.
// The filters go before the router.
func HTTPManager(name, routes string, filters ...*hcmv3.HttpFilter) *hcmv3.HttpConnectionManager {
	return &hcmv3.HttpConnectionManager{
		StatPrefix:     name,
		RouteSpecifier: &hcmv3.HttpConnectionManager_Rds{Rds: &hcmv3.Rds{RouteConfigName: routes, ConfigSource: ADS()}},
		HttpFilters: append(filters, &hcmv3.HttpFilter{
			Name: "router", ConfigType: &hcmv3.HttpFilter_TypedConfig{TypedConfig: Any(&routerv3.Router{})},
		}),
	}
}

// TCPListener returns a loopback listener that proxies to a cluster.
func TCPListener(name string, port int, cluster string) *listenerv3.Listener {
	return Listener(name, port, &tcpproxyv3.TcpProxy{StatPrefix: name, ClusterSpecifier: &tcpproxyv3.TcpProxy_Cluster{Cluster: cluster}})
}

// Listener returns a loopback listener with one network filter.
func Listener(name string, port int, filter proto.Message) *listenerv3.Listener {
	return &listenerv3.Listener{
		Name:    name,
		Address: address(Loopback(port)),
		FilterChains: []*listenerv3.FilterChain{{Filters: []*listenerv3.Filter{{
			Name: "filter", ConfigType: &listenerv3.Filter_TypedConfig{TypedConfig: Any(filter)},
		}}}},
	}
}
