package envoy

import (
	"cmp"
	"net/netip"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	httpv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/upstreams/http/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

const (
	applicationCluster = "application"
	blockedCluster     = "blocked"
	collectorCluster   = "zipkin"
)

// SidecarClusters returns those that a sidecar's listeners name, less the ones of its destinations.
func SidecarClusters(s model.Sidecar) (all []*snapshot.Resource, err error) {
	var p packer
	add := func(cluster *snapshot.Resource, fault error) { all, err = append(all, cluster), cmp.Or(err, fault) }
	source := func(ip netip.Addr) *corev3.SocketAddress { return boundTo(model.Socket{IP: ip}) }
	application := asDialled(applicationCluster)
	application.UpstreamBindConfig = &corev3.BindConfig{
		SourceAddress: source(agent.LocalSource4), ExtraSourceAddresses: []*corev3.ExtraSourceAddress{{Address: source(agent.LocalSource6)}},
	}
	p.asReceived(application)
	add(p.resource(application))
	add(p.resource(asDialled(model.PassthroughCluster)))
	add(HTTPCluster(model.HTTPCluster{Cluster: model.Cluster{Name: blockedCluster, Closed: true}}))
	if s.Tracing.Collector.Host != "" {
		add(HTTPCluster(model.HTTPCluster{Cluster: model.Cluster{Name: collectorCluster, DNS: s.Tracing.Collector}}))
	}
	return all, err
}

// ServiceCluster returns a sidecar's cluster for a port of a Service.
func ServiceCluster(name string, http bool) (*snapshot.Resource, error) {
	var p packer
	cluster := unbounded(name)
	if p.discover(cluster, model.Cluster{}); http {
		p.asReceived(cluster)
	}
	return p.resource(cluster)
}

// DirectCluster dials the very Pod that the application did, under mutual TLS.
func DirectCluster(name string, tls model.BackendTLS) (*snapshot.Resource, error) {
	var p packer
	cluster := asDialled(name)
	cluster.TransportSocket = p.tlsSocket(backendTLS(&tls, "", false))
	return p.resource(cluster)
}

func unbounded(name string) *clusterv3.Cluster {
	return &clusterv3.Cluster{Name: name, ConnectTimeout: durationpb.New(connectTimeout), CircuitBreakers: circuitBreakers(model.Unlimited)}
}

func asDialled(name string) *clusterv3.Cluster {
	cluster := unbounded(name)
	cluster.ClusterDiscoveryType, cluster.LbPolicy = &clusterv3.Cluster_Type{Type: clusterv3.Cluster_ORIGINAL_DST}, clusterv3.Cluster_CLUSTER_PROVIDED
	return cluster
}

// asReceived has a cluster speak the version of HTTP that the client does.
func (p *packer) asReceived(cluster *clusterv3.Cluster) {
	options := &httpv3.HttpProtocolOptions{UpstreamProtocolOptions: &httpv3.HttpProtocolOptions_UseDownstreamProtocolConfig{
		UseDownstreamProtocolConfig: &httpv3.HttpProtocolOptions_UseDownstreamHttpConfig{
			HttpProtocolOptions: &corev3.Http1ProtocolOptions{EnableTrailers: true}, Http2ProtocolOptions: &corev3.Http2ProtocolOptions{},
		},
	}}
	cluster.TypedExtensionProtocolOptions = map[string]*anypb.Any{string(proto.MessageName(options)): p.pack(options)}
}
