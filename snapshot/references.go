package snapshot

import (
	"cmp"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	tcpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/tcp_proxy/v3"
	udpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/udp/udp_proxy/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// noteReferences records the names in m's own fields. The walk reaches its
// children.
func (w *walker) noteReferences(m proto.Message) {
	switch m := m.(type) {
	case *clusterv3.Cluster:
		if eds := m.GetEdsClusterConfig(); m.GetType() == clusterv3.Cluster_EDS && overADS(eds.GetEdsConfig()) {
			w.note(Endpoint, cmp.Or(eds.GetServiceName(), m.GetName()))
		}
	case *hcmv3.Rds:
		if overADS(m.GetConfigSource()) {
			w.note(Route, m.GetRouteConfigName())
		}
	case *routev3.ScopedRouteConfiguration:
		if !m.GetOnDemand() {
			w.note(Route, m.GetRouteConfigurationName())
		}
	case *tlsv3.SdsSecretConfig:
		if overADS(m.GetSdsConfig()) {
			w.note(Secret, m.GetName())
		}
	case *routev3.RouteAction:
		w.note(Cluster, m.GetCluster())
	case *routev3.RouteAction_RequestMirrorPolicy:
		w.note(Cluster, m.GetCluster())
	case *routev3.WeightedCluster_ClusterWeight:
		w.note(Cluster, m.GetName())
	case *tcpproxyv3.TcpProxy:
		w.note(Cluster, m.GetCluster())
	case *tcpproxyv3.TcpProxy_WeightedCluster_ClusterWeight:
		w.note(Cluster, m.GetName())
	case *udpproxyv3.UdpProxyConfig:
		w.note(Cluster, m.GetCluster()) //nolint:staticcheck // Deprecated, but Envoy still honours it.
	case *udpproxyv3.Route:
		w.note(Cluster, m.GetCluster())
	}
}

// noteExtensionConfig records an ECDS reference. Every kind of filter spells
// it alike: a config_discovery field beside the name to ask for.
func (w *walker) noteExtensionConfig(parent protoreflect.Message, field protoreflect.FieldDescriptor) {
	if field.Name() != "config_discovery" || field.Cardinality() == protoreflect.Repeated {
		return
	}
	source, _ := parent.Get(field).Message().Interface().(*corev3.ExtensionConfigSource)
	if name := parent.Descriptor().Fields().ByName("name"); name != nil && overADS(source.GetConfigSource()) {
		w.note(ExtensionConfig, parent.Get(name).String())
	}
}

func (w *walker) note(t Type, name string) {
	if name != "" {
		w.references = append(w.references, Ref{t, name})
	}
}

func overADS(source *corev3.ConfigSource) bool {
	return source.GetAds() != nil || source.GetSelf() != nil
}
