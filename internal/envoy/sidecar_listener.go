package envoy

import (
	"net/netip"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	originaldstv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/listener/original_dst/v3"
	tlsinspectorv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/listener/tls_inspector/v3"
	tcpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/tcp_proxy/v3"
	networkinputsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/matching/common_inputs/network/v3"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// helloTimeout is how long a plain-text server that speaks first waits to be
// called. It is the same in strict mode, since a change would drain every connection.
const helloTimeout = time.Second

// SidecarInbound returns the listener for the connections that come to a Pod, in one address family.
func SidecarInbound(s model.Sidecar, ipv6 bool) (*snapshot.Resource, error) {
	var p packer
	everywhere := netip.IPv4Unspecified()
	if ipv6 {
		everywhere = netip.IPv6Unspecified()
	}
	listener := p.capturing("inbound", netip.AddrPortFrom(everywhere, agent.InboundPort))
	listener.TrafficDirection = corev3.TrafficDirection_INBOUND
	listener.ListenerFilters = append(listener.ListenerFilters, p.listenerFilter("envoy.filters.listener.tls_inspector", &tlsinspectorv3.TlsInspector{}))
	listener.ListenerFiltersTimeout, listener.ContinueOnListenerFiltersTimeout = durationpb.New(helloTimeout), true

	guarded := func(name string, match *listenerv3.FilterChainMatch, last *listenerv3.Filter, protocols ...string) *listenerv3.FilterChain {
		return &listenerv3.FilterChain{
			Name: name, FilterChainMatch: match, Filters: []*listenerv3.Filter{policyFilter(model.SidecarPolicy), last},
			TransportSocket: p.tlsSocket(mutualTLS(s.Certificate, s.Authority, protocols...)),
		}
	}
	ofMesh := []string{"*" + model.MeshSuffix}
	bytes := p.tcpFilter(afterHandshake(p.relay("inbound", applicationCluster, s)))
	listener.FilterChains = append(listener.FilterChains,
		guarded("http", &listenerv3.FilterChainMatch{ServerNames: ofMesh, ApplicationProtocols: []string{model.SidecarHTTP}}, p.inboundHTTP(s)),
		guarded("tcp", &listenerv3.FilterChainMatch{ServerNames: ofMesh}, bytes))
	if s.Strict { // gRPC's own clients send no such server name, and insist on h2.
		listener.DefaultFilterChain = guarded("strict", nil, bytes, "h2")
		return p.resource(listener)
	}
	gate := p.pack(p.admitting(p.isOn(&networkinputsv3.DestinationPortInput{}, model.PlainSwitch)))
	listener.DefaultFilterChain = &listenerv3.FilterChain{Name: "plain", Filters: []*listenerv3.Filter{
		{Name: "permissive", ConfigType: &listenerv3.Filter_TypedConfig{TypedConfig: gate}}, p.tcpFilter(p.relay("plain", applicationCluster, s)),
	}}
	return p.resource(listener)
}

// SidecarOutbound returns the listener for the connections that a Pod opens, with the [DestinationChain]s of one address family.
func SidecarOutbound(s model.Sidecar, ipv6 bool, chains *snapshot.Parts) (*snapshot.Resource, error) {
	var p packer
	loopback, elsewhere := netip.AddrFrom4([4]byte{127, 0, 0, 1}), model.PassthroughCluster
	if ipv6 {
		loopback = netip.IPv6Loopback()
	}
	if s.RegistryOnly {
		elsewhere = blockedCluster
	}
	listener := p.capturing("outbound", netip.AddrPortFrom(loopback, agent.OutboundPort))
	listener.TrafficDirection = corev3.TrafficDirection_OUTBOUND
	listener.DefaultFilterChain = &listenerv3.FilterChain{Name: elsewhere, Filters: []*listenerv3.Filter{p.tcpFilter(p.relay(elsewhere, elsewhere, s))}}
	if p.err != nil {
		return nil, p.err
	}
	return snapshot.Compose(listener, chains)
}

// SidecarListenerName returns that of the inbound or the outbound listener of an address family.
func SidecarListenerName(direction string, ipv6 bool) string {
	if ipv6 {
		return direction + "6"
	}
	return direction
}

// capturing returns a listener that closes the connections which were meant for itself. They would go round for ever.
func (p *packer) capturing(name string, at netip.AddrPort) *listenerv3.Listener {
	itself := &listenerv3.FilterChainMatch{DestinationPort: wrapperspb.UInt32(uint32(at.Port()))}
	if at.Addr().IsLoopback() {
		itself = dialling(at)
	}
	name = SidecarListenerName(name, at.Addr().Is6())
	return &listenerv3.Listener{
		Name: name, StatPrefix: name, Address: address(boundTo(model.Socket{IP: at.Addr(), Port: at.Port()})),
		ListenerFilters: []*listenerv3.ListenerFilter{p.listenerFilter("envoy.filters.listener.original_dst", &originaldstv3.OriginalDst{})},
		FilterChains:    []*listenerv3.FilterChain{{Name: "itself", FilterChainMatch: itself}},
	}
}

func dialling(at netip.AddrPort) *listenerv3.FilterChainMatch {
	return &listenerv3.FilterChainMatch{
		DestinationPort: wrapperspb.UInt32(uint32(at.Port())),
		PrefixRanges:    []*corev3.CidrRange{{AddressPrefix: at.Addr().String(), PrefixLen: wrapperspb.UInt32(uint32(at.Addr().BitLen()))}},
	}
}

// DestinationChain returns the part of a [SidecarOutbound] for one address, after which it is named.
func DestinationChain(s model.Sidecar, d model.Destination) (*snapshot.Part, error) {
	var p packer
	filter := p.tcpFilter(p.relay("outbound", d.Cluster, s))
	if d.HTTP {
		filter = p.outboundHTTP(s, d.Cluster)
	}
	return p.part(&listenerv3.FilterChain{Name: d.Address.String(), FilterChainMatch: dialling(d.Address), Filters: []*listenerv3.Filter{filter}})
}

// relay lets a connection idle for as long as it could without a sidecar.
func (p *packer) relay(statistics, cluster string, s model.Sidecar) *tcpproxyv3.TcpProxy {
	proxy := shareConnections(statistics, []model.Backend{{Cluster: cluster}})
	proxy.IdleTimeout, proxy.AccessLog = durationpb.New(0), p.accessLogs(s.Log)
	if cluster == applicationCluster || cluster == model.PassthroughCluster || cluster == blockedCluster {
		proxy.MaxConnectAttempts = nil // there is no other address to try
	}
	return proxy
}
