package envoy

import (
	"math"
	"time"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	upstreamproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/proxy_protocol/v3"
	rawbufferv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/raw_buffer/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

const (
	connectTimeout  = 5 * time.Second
	failuresToEject = 3
	ejectionTime    = 5 * time.Second
)

// A TCP proxy's next attempt may pick the same dead backend again. Envoy counts a failed connect as a 5xx.
var afterFailedConnects = &clusterv3.OutlierDetection{
	Consecutive_5Xx:      wrapperspb.UInt32(failuresToEject),
	EnforcingSuccessRate: wrapperspb.UInt32(0),
	MaxEjectionPercent:   wrapperspb.UInt32(50),
	Interval:             durationpb.New(ejectionTime),
	BaseEjectionTime:     durationpb.New(ejectionTime),
	MaxEjectionTime:      durationpb.New(6 * ejectionTime),
}

// Cluster returns the resource for a cluster.
func Cluster(c model.Cluster) (*snapshot.Resource, error) {
	// Envoy's default breakers would refuse the 1,025th connection.
	unlimited := wrapperspb.UInt32(math.MaxInt32)
	cluster := &clusterv3.Cluster{
		Name:           c.Name,
		ConnectTimeout: durationpb.New(connectTimeout),
		CircuitBreakers: &clusterv3.CircuitBreakers{Thresholds: []*clusterv3.CircuitBreakers_Thresholds{{
			MaxConnections: unlimited, MaxPendingRequests: unlimited, MaxRequests: unlimited,
		}}},
		OutlierDetection: afterFailedConnects,
	}
	var p packer
	p.discover(cluster, c)
	if c.Verify != nil {
		cluster.TransportSocket = p.tlsSocket(backendTLS(c.Verify, c.DNS.Host, false))
	}
	if err := SendProxyProtocol(cluster, c.ProxyProtocol); err != nil {
		return nil, err
	}
	return p.resource(cluster)
}

// SendProxyProtocol makes a cluster start each connection with a PROXY header,
// unless it sends one already.
func SendProxyProtocol(cluster *clusterv3.Cluster, version model.ProxyProtocol) (err error) {
	if version == model.NoProxyProtocol {
		return nil
	}
	for _, match := range cluster.GetTransportSocketMatches() {
		if match.TransportSocket, err = withProxyHeader(match.GetTransportSocket(), version); err != nil {
			return err
		}
	}
	cluster.TransportSocket, err = withProxyHeader(cluster.GetTransportSocket(), version)
	return err
}

func withProxyHeader(inner *corev3.TransportSocket, version model.ProxyProtocol) (_ *corev3.TransportSocket, err error) {
	wrapper := &upstreamproxyv3.ProxyProtocolUpstreamTransport{Config: &corev3.ProxyProtocolConfig{}, TransportSocket: inner}
	if inner.GetTypedConfig().MessageIs(wrapper) {
		return inner, nil
	}
	if version == model.ProxyProtocolV2 {
		wrapper.Config.Version = corev3.ProxyProtocolConfig_V2
	}
	if inner == nil {
		if wrapper.TransportSocket, err = transportSocket("envoy.transport_sockets.raw_buffer", &rawbufferv3.RawBuffer{}); err != nil {
			return nil, err
		}
	}
	return transportSocket("envoy.transport_sockets.upstream_proxy_protocol", wrapper)
}

func transportSocket(name string, config proto.Message) (*corev3.TransportSocket, error) {
	packed, err := snapshot.Pack(config)
	return &corev3.TransportSocket{Name: name, ConfigType: &corev3.TransportSocket_TypedConfig{TypedConfig: packed}}, err
}
