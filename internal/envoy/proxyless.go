package envoy

import (
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	routerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// MeshProvider names, in a gRPC client's bootstrap, the source of its certificate and of the mesh's roots.
const MeshProvider = "mesh"

// ChannelListener returns the resource that a gRPC client asks for by its target.
func ChannelListener(c model.Channel) (*snapshot.Resource, error) {
	var p packer
	return p.resource(&listenerv3.Listener{Name: c.Target, ApiListener: &listenerv3.ApiListener{ApiListener: p.pack(&hcmv3.HttpConnectionManager{
		StatPrefix: "channel", HttpFilters: p.routerAlone(&routerv3.Router{}),
		RouteSpecifier: &hcmv3.HttpConnectionManager_RouteConfig{RouteConfig: allTo(c.Cluster, &routev3.RouteAction{})},
	})}})
}

// ChannelCluster returns a gRPC client's cluster. Given the prefixes of its servers' URIs, it has mutual TLS.
func ChannelCluster(name string, servers []string) (*snapshot.Resource, error) {
	var p packer
	cluster := unbounded(name)
	if p.discover(cluster, model.Cluster{}); len(servers) == 0 {
		return p.resource(cluster)
	}
	provider := &tlsv3.CertificateProviderPluginInstance{InstanceName: MeshProvider}
	checks := &tlsv3.CertificateValidationContext{CaCertificateProviderInstance: provider}
	for _, prefix := range servers {
		checks.MatchSubjectAltNames = append(checks.MatchSubjectAltNames, urisFrom(prefix).Matcher) //nolint:staticcheck // gRPC reads no other field.
	}
	cluster.TransportSocket = p.tlsSocket(&tlsv3.UpstreamTlsContext{CommonTlsContext: &tlsv3.CommonTlsContext{
		TlsCertificateProviderInstance: provider, ValidationContextType: &tlsv3.CommonTlsContext_ValidationContext{ValidationContext: checks},
	}})
	return p.resource(cluster)
}
