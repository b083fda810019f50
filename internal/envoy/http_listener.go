package envoy

import (
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	tlsinspectorv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/listener/tls_inspector/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// HTTPListener returns the resource for a listener. One with TLS is given the
// [TLSChain] of each host, or the [SiteChain] of each site. A plain one has no
// chains, and reads the [RouteTable] that has its name.
func HTTPListener(l model.HTTPListener, chains *snapshot.Parts) (*snapshot.Resource, error) {
	var p packer
	listener := &listenerv3.Listener{
		Name: l.Name, StatPrefix: l.Name, Address: address(anyAddress(l.Port, l.IPv6)),
		// Finds clients that have vanished, and keeps outside balancers from forgetting idle ones.
		TcpKeepalive: &corev3.TcpKeepalive{
			KeepaliveTime: wrapperspb.UInt32(45), KeepaliveInterval: wrapperspb.UInt32(5), KeepaliveProbes: wrapperspb.UInt32(9),
		},
	}
	if l.ProxyHeader != model.RefuseProxyHeader {
		listener.ListenerFilters = append(listener.ListenerFilters, p.proxyHeaderFilter(l.ProxyHeader))
	}
	if !l.TLS {
		listener.FilterChains = []*listenerv3.FilterChain{{Filters: p.serveHTTP(l.Name, l.Name)}}
		return p.resource(listener)
	}
	listener.ListenerFilters = append(listener.ListenerFilters,
		p.listenerFilter("envoy.filters.listener.tls_inspector", &tlsinspectorv3.TlsInspector{}))
	// Envoy rejects a listener with no chain at all. One with no filter closes its connections.
	listener.DefaultFilterChain = &listenerv3.FilterChain{Name: "unknown host"}
	if p.err != nil {
		return nil, p.err
	}
	return snapshot.Compose(listener, chains)
}

// TLSChain returns the part of a listener that serves one host, from its
// [TLSRouteTable]. Envoy drains a chain that changes, so this holds only the
// names of the routes and the certificate.
func TLSChain(listener, host string, tls model.TLS) (*snapshot.Part, error) {
	var p packer
	var first []httpFilter
	if model.IsWildcard(host) {
		first = append(first, misdirectedFilter)
	}
	chain := chainFor(host)
	chain.Filters = p.serveHTTP(listener, TLSTableName(listener, host), first...)
	chain.TransportSocket = p.decrypt(tlsVersions(tls.MinVersion, tls.MaxVersion), httpProtocols, tls.Certificate)
	return p.part(chain)
}

// SiteChain returns the part of a listener that serves a site. One that serves
// HTTP reads the [RouteTable] whose name is its [TLSTableName].
func SiteChain(listener string, site model.Site) (*snapshot.Part, error) {
	var p packer
	chain, versions := chainFor(site.ServerName), tlsVersions(model.TLS12, model.TLS13)
	switch {
	case site.Mode == model.Passthrough:
		chain.Filters = p.proxyTCP(listener, site.Backends)
	case len(site.Certificates) == 0:
		// The chain closes its connections, which would otherwise go to a broader site.
	case site.Mode == model.Terminate:
		chain.Filters = p.proxyTCP(listener, site.Backends)
		chain.TransportSocket = p.decrypt(versions, nil, site.Certificates...)
	default:
		chain.Filters = p.serveHTTP(listener, TLSTableName(listener, site.ServerName))
		chain.TransportSocket = p.decrypt(versions, httpProtocols, site.Certificates...)
	}
	return p.part(chain)
}

var httpProtocols = []string{"h2", "http/1.1"}

func chainFor(serverName string) *listenerv3.FilterChain {
	match := &listenerv3.FilterChainMatch{TransportProtocol: "tls"}
	if serverName != model.AnyHost {
		match.ServerNames = []string{serverName}
	}
	return &listenerv3.FilterChain{Name: serverName, FilterChainMatch: match}
}

func (p *packer) decrypt(versions *tlsv3.TlsParameters, protocols []string, certificates ...string) *corev3.TransportSocket {
	context := &tlsv3.CommonTlsContext{TlsParams: versions, AlpnProtocols: protocols}
	for _, name := range certificates {
		context.TlsCertificateSdsSecretConfigs = append(context.TlsCertificateSdsSecretConfigs, &tlsv3.SdsSecretConfig{Name: name, SdsConfig: untilAnswered})
	}
	return p.tlsSocket(&tlsv3.DownstreamTlsContext{CommonTlsContext: context})
}

// tlsVersions reads zero as the widest bound. The ciphers are left to Envoy,
// whose defaults are all ECDHE with AES-GCM or ChaCha20.
func tlsVersions(lowest, highest model.TLSVersion) *tlsv3.TlsParameters {
	params := &tlsv3.TlsParameters{
		TlsMinimumProtocolVersion: tlsv3.TlsParameters_TLSv1_2, TlsMaximumProtocolVersion: tlsv3.TlsParameters_TLSv1_3,
	}
	if lowest == model.TLS13 {
		params.TlsMinimumProtocolVersion = tlsv3.TlsParameters_TLSv1_3
	}
	if highest == model.TLS12 {
		params.TlsMaximumProtocolVersion = tlsv3.TlsParameters_TLSv1_2
	}
	return params
}
