// Package envoy turns the model into Envoy's protobufs.
package envoy

import (
	"slices"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	proxyprotocolv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/listener/proxy_protocol/v3"
	udpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/udp/udp_proxy/v3"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

const (
	// Twice the failures that eject a backend, so that the last attempts avoid it.
	connectAttempts = 2 * failuresToEject
	// Envoy drops datagrams over 1,500 bytes by default. This fits a jumbo frame.
	maxDatagramBytes = 9216
)

// Listener returns the resource for a listener.
func Listener(l model.Listener) (*snapshot.Resource, error) {
	socket := anyAddress(l.Port, l.IPv6)
	listener := &listenerv3.Listener{Name: l.Name, StatPrefix: l.Name, Address: address(socket)}
	forward := forwardTCP
	if l.Protocol == model.UDP {
		socket.Protocol, forward = corev3.SocketAddress_UDP, forwardUDP
	}
	if err := forward(listener, l); err != nil {
		return nil, err
	}
	return snapshot.NewResource(listener)
}

func forwardTCP(listener *listenerv3.Listener, l model.Listener) error {
	var p packer
	listener.FilterChains = []*listenerv3.FilterChain{{Filters: p.proxyTCP(l.Name, l.Backends)}}
	if l.ProxyHeader != model.RefuseProxyHeader {
		listener.ListenerFilters = []*listenerv3.ListenerFilter{p.proxyHeaderFilter(l.ProxyHeader)}
	}
	return p.err
}

func forwardUDP(listener *listenerv3.Listener, l model.Listener) error {
	var p packer
	socket := &corev3.UdpSocketConfig{MaxRxDatagramSize: wrapperspb.UInt64(maxDatagramBytes)}
	listener.UdpListenerConfig = &listenerv3.UdpListenerConfig{DownstreamSocketConfig: socket}
	listener.ListenerFilters = []*listenerv3.ListenerFilter{p.listenerFilter("envoy.filters.udp_listener.udp_proxy", &udpproxyv3.UdpProxyConfig{
		StatPrefix:           l.Name,
		UpstreamSocketConfig: socket,
		RouteSpecifier:       &udpproxyv3.UdpProxyConfig_Matcher{Matcher: p.shareDatagrams(l.Backends)},
	})}
	return p.err
}

// AcceptProxyProtocol makes a TCP listener require a PROXY header, unless it reads one already.
func AcceptProxyProtocol(listener *listenerv3.Listener) error {
	config := &proxyprotocolv3.ProxyProtocol{}
	socket := listener.GetAddress().GetSocketAddress()
	if socket == nil || socket.GetProtocol() != corev3.SocketAddress_TCP ||
		slices.ContainsFunc(listener.GetListenerFilters(), func(f *listenerv3.ListenerFilter) bool {
			return f.GetTypedConfig().MessageIs(config)
		}) {
		return nil
	}
	var p packer
	// First, since the header comes before anything that other filters inspect.
	listener.ListenerFilters = slices.Insert(listener.ListenerFilters, 0, p.proxyHeaderFilter(model.RequireProxyHeader))
	return p.err
}

func (p *packer) proxyHeaderFilter(header model.ProxyHeader) *listenerv3.ListenerFilter {
	return p.listenerFilter("envoy.filters.listener.proxy_protocol",
		&proxyprotocolv3.ProxyProtocol{AllowRequestsWithoutProxyProtocol: header == model.AllowProxyHeader})
}

// Binds says whether any address of a listener has this port.
func Binds(listener *listenerv3.Listener, protocol model.Protocol, port uint16) bool {
	has := func(a *corev3.Address) bool {
		socket := a.GetSocketAddress()
		return socket.GetPortValue() == uint32(port) && socket.GetProtocol().String() == string(protocol)
	}
	return has(listener.GetAddress()) ||
		slices.ContainsFunc(listener.GetAdditionalAddresses(), func(other *listenerv3.AdditionalAddress) bool { return has(other.GetAddress()) })
}

// MoveToLoopback returns a listener that binds 127.0.0.1 alone, at the port
// that localPort gives for its own. One that binds no port is returned as it is.
func MoveToLoopback(resource *snapshot.Resource, localPort func(model.Protocol, uint16) (uint16, error)) (*snapshot.Resource, error) {
	message, err := resource.Message()
	if err != nil {
		return nil, err
	}
	listener, _ := message.(*listenerv3.Listener)
	socket := listener.GetAddress().GetSocketAddress()
	if socket == nil {
		return resource, nil
	}
	port, err := localPort(model.Protocol(socket.GetProtocol().String()), uint16(socket.GetPortValue()))
	if err != nil {
		return nil, err
	}
	socket.Address, socket.Ipv4Compat = "127.0.0.1", false
	socket.PortSpecifier = &corev3.SocketAddress_PortValue{PortValue: uint32(port)}
	listener.AdditionalAddresses = nil
	return snapshot.NewResource(listener)
}

func anyAddress(port uint16, ipv6 bool) *corev3.SocketAddress {
	socket := &corev3.SocketAddress{Address: "0.0.0.0", PortSpecifier: &corev3.SocketAddress_PortValue{PortValue: uint32(port)}}
	if ipv6 {
		socket.Address, socket.Ipv4Compat = "::", true
	}
	return socket
}

func address(socket *corev3.SocketAddress) *corev3.Address {
	return &corev3.Address{Address: &corev3.Address_SocketAddress{SocketAddress: socket}}
}
