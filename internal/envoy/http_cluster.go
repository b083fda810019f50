package envoy

import (
	"cmp"
	"net"
	"time"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	caresv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/network/dns_resolver/cares/v3"
	httpv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/upstreams/http/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

const (
	httpConnectTimeout = 2 * time.Second
	// A connection that began with a PROXY header serves one client's connection
	// alone. By default Envoy would keep it for an hour after that has closed.
	proxiedIdleTimeout = model.Timeout(2 * time.Second)
)

var families = map[model.Family]clusterv3.Cluster_DnsLookupFamily{model.IPv4Only: clusterv3.Cluster_V4_ONLY, model.IPv6Only: clusterv3.Cluster_V6_ONLY}

// HTTPCluster returns the resource for a cluster.
func HTTPCluster(c model.HTTPCluster) (*snapshot.Resource, error) {
	var p packer
	cluster := &clusterv3.Cluster{
		Name:            c.Name,
		ConnectTimeout:  timeout(model.Timeout(cmp.Or(c.Connect, httpConnectTimeout))),
		CommonLbConfig:  &clusterv3.Cluster_CommonLbConfig{HealthyPanicThreshold: &typev3.Percent{}},
		CircuitBreakers: circuitBreakers(c.Limits),
	}
	p.discover(cluster, c.Cluster)
	balance(cluster, c)
	if c.ProxyProtocol != model.NoProxyProtocol {
		c.Idle = cmp.Or(c.Idle, proxiedIdleTimeout)
	}
	if c.HTTP2 || c.Idle != 0 {
		options := protocolOptions(c)
		cluster.TypedExtensionProtocolOptions = map[string]*anypb.Any{string(proto.MessageName(options)): p.pack(options)}
	}
	if c.TLS || c.Verify != nil {
		cluster.TransportSocket = p.tlsSocket(backendTLS(c.Verify, cmp.Or(c.ServerName, c.DNS.Host), c.HTTP2))
	}
	if err := SendProxyProtocol(cluster, c.ProxyProtocol); err != nil {
		return nil, err
	}
	return p.resource(cluster)
}

func (p *packer) discover(cluster *clusterv3.Cluster, c model.Cluster) {
	kind, name := clusterv3.Cluster_STRICT_DNS, c.DNS
	switch {
	case c.Closed:
		cluster.ClusterDiscoveryType = &clusterv3.Cluster_Type{Type: clusterv3.Cluster_STATIC}
		return
	case name.Host == "":
		cluster.ClusterDiscoveryType = &clusterv3.Cluster_Type{Type: clusterv3.Cluster_EDS}
		cluster.EdsClusterConfig = &clusterv3.Cluster_EdsClusterConfig{EdsConfig: untilAnswered, ServiceName: c.Endpoints}
		return
	case net.ParseIP(name.Host) != nil:
		kind = clusterv3.Cluster_STATIC
	default:
		cluster.DnsLookupFamily = families[name.Family]
		// Envoy accepts no other cluster until this one's first lookup ends, which
		// by default takes minutes if the name's server is silent.
		cluster.TypedDnsResolverConfig = &corev3.TypedExtensionConfig{
			Name:        "envoy.network.dns_resolver.cares",
			TypedConfig: p.pack(&caresv3.CaresDnsResolverConfig{QueryTimeoutSeconds: wrapperspb.UInt64(1), QueryTries: wrapperspb.UInt32(2)}),
		}
	}
	cluster.ClusterDiscoveryType = &clusterv3.Cluster_Type{Type: kind}
	cluster.LoadAssignment = &endpointv3.ClusterLoadAssignment{
		ClusterName: cluster.GetName(),
		Endpoints:   []*endpointv3.LocalityLbEndpoints{{LbEndpoints: []*endpointv3.LbEndpoint{checkedAt(name.HealthPort, endpoint(name.Host, name.Port))}}},
	}
}

func circuitBreakers(l model.Limits) *clusterv3.CircuitBreakers {
	if l == (model.Limits{}) {
		return nil
	}
	limit := func(n uint32) *wrapperspb.UInt32Value {
		if n == 0 {
			return nil
		}
		return wrapperspb.UInt32(n)
	}
	breakers := &clusterv3.CircuitBreakers{Thresholds: []*clusterv3.CircuitBreakers_Thresholds{{
		MaxConnections: limit(l.Connections), MaxPendingRequests: limit(l.PendingRequests),
		MaxRequests: limit(l.Requests), MaxRetries: limit(l.Retries),
	}}}
	if l.ConnectionsPerBackend > 0 {
		breakers.PerHostThresholds = []*clusterv3.CircuitBreakers_Thresholds{{MaxConnections: limit(l.ConnectionsPerBackend)}}
	}
	return breakers
}

func protocolOptions(c model.HTTPCluster) *httpv3.HttpProtocolOptions {
	version := &httpv3.HttpProtocolOptions_ExplicitHttpConfig{
		ProtocolConfig: &httpv3.HttpProtocolOptions_ExplicitHttpConfig_HttpProtocolOptions{HttpProtocolOptions: &corev3.Http1ProtocolOptions{}},
	}
	if c.HTTP2 {
		version.ProtocolConfig = &httpv3.HttpProtocolOptions_ExplicitHttpConfig_Http2ProtocolOptions{Http2ProtocolOptions: &corev3.Http2ProtocolOptions{}}
	}
	options := &httpv3.HttpProtocolOptions{UpstreamProtocolOptions: &httpv3.HttpProtocolOptions_ExplicitHttpConfig_{ExplicitHttpConfig: version}}
	if c.Idle != 0 {
		options.CommonHttpProtocolOptions = &corev3.HttpProtocolOptions{IdleTimeout: timeout(c.Idle)}
	}
	return options
}
