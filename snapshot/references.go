package snapshot

import (
	"cmp"
	"iter"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	ratelimitv3 "github.com/envoyproxy/go-control-plane/envoy/config/ratelimit/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	tracev3 "github.com/envoyproxy/go-control-plane/envoy/config/trace/v3"
	authzv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/ext_authz/v3"
	jwtv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/jwt_authn/v3"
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
		if eds := m.GetEdsClusterConfig(); m.GetType() == clusterv3.Cluster_EDS {
			w.noteFetch(Endpoint, cmp.Or(eds.GetServiceName(), m.GetName()), eds.GetEdsConfig())
		}
	case *hcmv3.Rds:
		w.noteFetch(Route, m.GetRouteConfigName(), m.GetConfigSource())
	case *routev3.ScopedRouteConfiguration:
		if !m.GetOnDemand() {
			w.note(Route, m.GetRouteConfigurationName())
		}
	case *tlsv3.SdsSecretConfig:
		w.noteFetch(Secret, m.GetName(), m.GetSdsConfig())
	case *routev3.RouteAction:
		w.note(Cluster, m.GetCluster())
	case *routev3.RouteAction_RequestMirrorPolicy:
		w.note(Cluster, m.GetCluster())
	case *routev3.WeightedCluster_ClusterWeight:
		w.note(Cluster, m.GetName())
	case *authzv3.ExtAuthz:
		w.note(Cluster, m.GetGrpcService().GetEnvoyGrpc().GetClusterName())
		w.note(Cluster, m.GetHttpService().GetServerUri().GetCluster())
	case *jwtv3.RemoteJwks:
		w.note(Cluster, m.GetHttpUri().GetCluster())
	case *ratelimitv3.RateLimitServiceConfig:
		w.note(Cluster, m.GetGrpcService().GetEnvoyGrpc().GetClusterName())
	case *tracev3.ZipkinConfig:
		w.note(Cluster, m.GetCollectorCluster())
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
	if name := parent.Descriptor().Fields().ByName("name"); name != nil {
		w.noteFetch(ExtensionConfig, parent.Get(name).String(), source.GetConfigSource())
	}
}

func (w *walker) note(t Type, name string) {
	if name != "" {
		w.references = append(w.references, Ref{t, name})
	}
}

// fetch is a reference with the config source that it is asked for by. Envoy
// shares a child between parents only if both agree.
type fetch struct {
	ref    Ref
	source string
}

func compareFetches(a, b fetch) int {
	return cmp.Or(compareRefs(a.ref, b.ref), cmp.Compare(a.source, b.source))
}

func (w *walker) noteFetch(t Type, name string, source *corev3.ConfigSource) {
	if name == "" || source.GetAds() == nil && source.GetSelf() == nil {
		return
	}
	w.note(t, name)
	encoded, _ := marshal(source) // A failure recurs when the parent is encoded.
	w.fetches = append(w.fetches, fetch{Ref{t, name}, string(encoded)})
}

// Awaits yields what Envoy waits for before r replaces previous, which may be
// nil: a cluster's endpoints, always, and any other child that previous did not
// fetch in the same way. Envoy does not ask again for a name that it already
// subscribes to, so a server must send these unasked.
func (r *Resource) Awaits(previous *Resource) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		var given map[fetch]bool // Parts can share a child.
		visit := func(fetches []fetch) bool {
			for _, f := range fetches {
				if given[f] || f.ref.Type != Endpoint && previous.hasFetch(f) {
					continue
				}
				if !yield(f.ref) {
					return false
				}
				if given != nil {
					given[f] = true
				}
			}
			return true
		}
		if r.composed != nil {
			given = map[fetch]bool{}
		}
		if !visit(r.fetches) || r.composed == nil {
			return
		}
		for _, p := range previous.parts().diff(r.parts()) {
			if p != nil && !visit(p.fetches) {
				return
			}
		}
	}
}

func (r *Resource) hasFetch(f fetch) bool {
	if r == nil {
		return false
	}
	_, own := slices.BinarySearchFunc(r.fetches, f, compareFetches)
	return own || r.composed != nil && r.parts().has(f.use())
}
