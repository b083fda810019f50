package envoy

import (
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	tlsinspectorv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/listener/tls_inspector/v3"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// HTTPListener returns the resource for a listener. One with TLS is given the
// [TLSChain] of each host, or the [SiteChain] of each site. A plain one has no
// chains, and reads the [RouteTable] that has its name, or if it is bare, the [Shard]s of that.
func HTTPListener(l model.HTTPListener, chains *snapshot.Parts) (*snapshot.Resource, error) {
	var p packer
	listener := &listenerv3.Listener{
		Name: l.Name, StatPrefix: l.Name, Address: address(boundTo(model.Socket{IP: l.IP, Port: l.Port, IPv6: l.IPv6})),
		// Finds clients that have vanished, and keeps outside balancers from forgetting idle ones.
		TcpKeepalive: &corev3.TcpKeepalive{
			KeepaliveTime: wrapperspb.UInt32(45), KeepaliveInterval: wrapperspb.UInt32(5), KeepaliveProbes: wrapperspb.UInt32(9),
		},
	}
	if l.ProxyHeader != model.RefuseProxyHeader {
		listener.ListenerFilters = append(listener.ListenerFilters, p.proxyHeaderFilter(l.ProxyHeader))
	}
	if !l.TLS {
		listener.FilterChains = []*listenerv3.FilterChain{{Filters: p.serveHTTP(manager{
			listener: l.Name, table: l.Name, style: l.Style, sharded: l.Style == model.Bare, settings: l.Settings,
		})}}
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
func TLSChain(listener, host string, tls model.TLS, settings model.Settings) (*snapshot.Part, error) {
	var p packer
	chain := chainFor(host)
	var protocols []string
	switch {
	case tls.Tunnel != nil:
		chain.Filters = p.tunnel(listener, tls.Tunnel, settings.Log)
	case tls.ServesHTTP():
		protocols, chain.Filters = httpProtocols, p.serveHTTP(manager{
			listener: listener, table: GatedTableName(listener, host, tls.Gate), ownHostOnly: model.IsWildcard(host), settings: settings, gate: tls.Gate,
		})
	}
	if tls.Certificate != "" {
		context := serverTLS(tlsVersions(tls.MinVersion, tls.MaxVersion), protocols, tls.Certificate)
		if tls.Gate != nil {
			checkClients(context, tls.Gate.Clients)
		}
		chain.TransportSocket = p.tlsSocket(context)
	}
	return p.part(chain)
}

// SiteChain returns the part of a listener that serves a site. One that serves
// HTTP reads the [RouteTable] whose name is its [TLSTableName], or if it [HasShards], the [Shard]s of that.
func SiteChain(listener string, site model.Site, settings model.Settings) (*snapshot.Part, error) {
	var p packer
	chain := chainFor(site.ServerName)
	switch {
	case site.Mode == model.Passthrough:
		chain.Filters = p.proxyTCP(listener, site.Backends)
	case len(site.Certificates) == 0 && !site.OnDemand:
		// The chain closes its connections, which would otherwise go to a broader site.
	case site.Mode == model.Terminate:
		chain.Filters = p.proxyTCP(listener, site.Backends)
		chain.TransportSocket = p.siteTLS(site, nil)
	default:
		chain.Filters = p.serveHTTP(manager{
			listener: listener, table: TLSTableName(listener, site.ServerName),
			style: site.Style, sharded: HasShards(site.Style, site.ServerName), ownHostOnly: site.OnDemand, settings: settings,
		})
		chain.TransportSocket = p.siteTLS(site, httpProtocols)
	}
	return p.part(chain)
}

// HasShards says whether a site's table is cut into shards. One for a single host is
// spared their scripts, each of which costs an interpreter on every worker.
func HasShards(style model.Style, serverName string) bool {
	return style == model.Bare && (serverName == model.AnyHost || model.IsWildcard(serverName))
}

func chainFor(serverName string) *listenerv3.FilterChain {
	match := &listenerv3.FilterChainMatch{TransportProtocol: "tls"}
	if serverName != model.AnyHost {
		match.ServerNames = []string{serverName}
	}
	return &listenerv3.FilterChain{Name: serverName, FilterChainMatch: match}
}
