package envoy

import (
	"maps"
	"slices"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	dnsv3 "github.com/envoyproxy/go-control-plane/envoy/data/dns/v3"
	tcpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/tcp_proxy/v3"
	dnsfilterv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/udp/dns_filter/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// PassageChain returns the part of a TLS listener that leads callers of a mesh to a service.
func PassageChain(listener string, passage model.Passage, mutual model.Mutual) (*snapshot.Part, error) {
	var p packer
	proxy, chain := shareConnections(listener, []model.Backend{{Cluster: passage.Cluster}}), chainFor(passage.ServerName)
	proxy.IdleTimeout = durationpb.New(idleTunnelTimeout)
	if passage.Through {
		chain.Filters = []*listenerv3.Filter{p.tcpFilter(proxy)}
		return p.part(chain)
	}
	chain.Filters = []*listenerv3.Filter{policyFilter(passage.Policy), p.tcpFilter(afterHandshake(proxy))}
	context := mutualTLS(mutual.Certificate, mutual.Authority)
	context.CommonTlsContext.GetCombinedValidationContext().DefaultValidationContext.MatchTypedSubjectAltNames = []*tlsv3.SubjectAltNameMatcher{urisFrom(mutual.Callers)}
	chain.TransportSocket = p.tlsSocket(context)
	return p.part(chain)
}

// afterHandshake keeps a backend from being dialled for anyone who can reach the port.
func afterHandshake(proxy *tcpproxyv3.TcpProxy) *tcpproxyv3.TcpProxy {
	proxy.UpstreamConnectMode, proxy.MaxEarlyDataBytes = tcpproxyv3.UpstreamConnectMode_ON_DOWNSTREAM_TLS_HANDSHAKE, wrapperspb.UInt32(64<<10)
	return proxy
}

func mutualTLS(certificate, authority string, protocols ...string) *tlsv3.DownstreamTlsContext {
	context := serverTLS(tlsVersions(model.TLS13, model.TLS13), protocols, certificate)
	checkClients(context, model.ClientTLS{Authority: authority})
	return context
}

// NameServer returns the listener that answers some names, and no others.
func NameServer(server model.NameServer) (*snapshot.Resource, error) {
	var p packer
	table := &dnsv3.DnsTable{}
	for _, name := range slices.Sorted(maps.Keys(server.Answers)) {
		table.VirtualDomains = append(table.VirtualDomains, &dnsv3.DnsTable_DnsVirtualDomain{Name: name, Endpoint: &dnsv3.DnsTable_DnsEndpoint{
			EndpointConfig: &dnsv3.DnsTable_DnsEndpoint_AddressList{AddressList: &dnsv3.DnsTable_AddressList{Address: []string{server.Answers[name].String()}}},
		}})
	}
	socket := boundTo(server.At)
	socket.Protocol = corev3.SocketAddress_UDP
	return p.resource(&listenerv3.Listener{Name: server.Name, StatPrefix: server.Name, Address: address(socket), ListenerFilters: []*listenerv3.ListenerFilter{
		p.listenerFilter("envoy.filters.udp.dns_filter", &dnsfilterv3.DnsFilterConfig{
			StatPrefix: server.Name, CaseInsensitive: true,
			ServerConfig: &dnsfilterv3.DnsFilterConfig_ServerContextConfig{ConfigSource: &dnsfilterv3.DnsFilterConfig_ServerContextConfig_InlineDnsTable{InlineDnsTable: table}},
		}),
	}})
}

func boundTo(at model.Socket) *corev3.SocketAddress {
	socket := anyAddress(at.Port, at.IPv6 && !at.IP.IsValid())
	if at.IP.IsValid() {
		socket.Address = at.IP.String()
	}
	return socket
}
