package epic

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// renderBuiltIn balances each public port over one cluster of all its backends.
// An upstream that comes or goes then changes no listener and drains nothing,
// and one that is empty takes no share of the traffic.
func renderBuiltIn(namespace string, rc *recipe) (map[snapshot.Ref]provenance, error) {
	origins := map[snapshot.Ref]provenance{}
	for i, port := range rc.PublicPorts {
		protocol := model.Protocol(protocolOf(port.Protocol))
		// Templates usually name a listener so, and Envoy then replaces it in place.
		name := fmt.Sprintf("%s-%d", protocol, port.Port)
		listener, err := envoy.Listener(model.Listener{
			Name: name, Protocol: protocol, Port: uint16(port.Port), IPv6: rc.IPv6,
			Backends: []model.Backend{{Cluster: name}}, ProxyHeader: rc.proxyHeader(),
		})
		if err != nil {
			return nil, fmt.Errorf("spec.public-ports[%d]: %w", i, err)
		}
		backends := model.Cluster{Name: name}
		if protocol == model.TCP {
			backends.ProxyProtocol = frontend.ToBackends(rc.ProxyProtocol)
		}
		cluster, err := envoy.Cluster(backends)
		if err != nil {
			return nil, fmt.Errorf("spec.public-ports[%d]: %w", i, err)
		}
		p := &pool{name: name, clusters: rc.UpstreamClusters, admits: servesPort(port, rc.PublicPorts)}
		for _, service := range rc.UpstreamServices {
			p.services = append(p.services, servicePort(namespace, service, port))
		}
		origins[listener.Ref()] = provenance{fixed: listener}
		origins[cluster.Ref()] = provenance{fixed: cluster}
		origins[snapshot.Ref{Type: snapshot.Endpoint, Name: name}] = provenance{pool: p}
	}
	return origins, nil
}

// servesPort says which RemoteEndpoints are behind a public port: all of its
// protocol if it is the only such port, and otherwise those that it names.
func servesPort(port epicv1.PublicPort, all []epicv1.PublicPort) func(backend) bool {
	protocol := protocolOf(port.Protocol)
	alone := !slices.ContainsFunc(all, func(p epicv1.PublicPort) bool { return p.Port != port.Port && protocolOf(p.Protocol) == protocol })
	target, _ := targetOf(port)
	return func(b backend) bool {
		own := b.object.Spec.Port
		named := own.Name != "" && (own.Name == port.Name || target == intstr.FromString(own.Name))
		return b.protocol == protocol && (alone || named || target == intstr.FromInt32(own.Port))
	}
}

func (rc *recipe) acceptsProxyProtocol() bool {
	return rc.ProxyProtocol != nil && ptr.Deref(rc.ProxyProtocol.FromClients, false)
}

func (rc *recipe) proxyHeader() model.ProxyHeader {
	if rc.acceptsProxyProtocol() {
		return model.RequireProxyHeader
	}
	return model.RefuseProxyHeader
}
