package epic

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/origin"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// templated is a template and the member that it is rendered for.
type templated struct {
	template *lbtemplate.Template
	member   lbtemplate.Member
	pools    []*pool // one for each of member.Clusters
}

func compile(namespace, content string) (*lbtemplate.Template, error) {
	var spec marin3rv1alpha1.EnvoyConfigSpec
	if err := json.Unmarshal([]byte(content), &spec); err != nil {
		return nil, err
	}
	return lbtemplate.Compile(&spec, namespace)
}

// bind gives a template one cluster for each upstream cluster, and one for each
// Service port in use. Those of a GWProxy come with its routes.
func bind(template *lbtemplate.Template, name frontend.Name, rc *recipe, policy endpoints.Policy) *templated {
	t := &templated{template: template, member: lbtemplate.Member{Name: name.Name, Namespace: name.Namespace, DisplayName: rc.DisplayName}}
	t.member.Adjust = func(message proto.Message) error { return adjust(message, rc, policy) }
	if rc.ofGateway() {
		return t
	}
	add := func(p *pool) {
		if !slices.Contains(t.member.Clusters, p.name) {
			t.pools, t.member.Clusters = append(t.pools, p), append(t.member.Clusters, p.name)
		}
	}
	for _, cluster := range rc.UpstreamClusters {
		add(&pool{name: cluster, clusters: []string{cluster}})
	}
	for _, port := range rc.PublicPorts {
		clusters := slices.Clone(rc.UpstreamClusters)
		for _, service := range rc.UpstreamServices {
			target := servicePort(name.Namespace, service, port)
			cluster := fmt.Sprintf("%s/%s", target.Service, target.Port.String())
			if target.Protocol == corev1.ProtocolUDP {
				cluster += "/udp"
			}
			add(&pool{name: cluster, services: []endpoints.ServicePort{target}})
			clusters = append(clusters, cluster)
		}
		t.member.Ports = append(t.member.Ports, lbtemplate.Port{Number: port.Port, Protocol: port.Protocol, Clusters: clusters})
	}
	return t
}

// adjust holds a template to the member's settings and to the rules for backends.
func adjust(message proto.Message, rc *recipe, policy endpoints.Policy) error {
	switch m := message.(type) {
	case *listenerv3.Listener:
		if rc.acceptsProxyProtocol() {
			if err := envoy.AcceptProxyProtocol(m); err != nil {
				return err
			}
		}
	case *clusterv3.Cluster:
		// A cluster with addresses of its own is a helper, such as an authorization server.
		if m.GetType() == clusterv3.Cluster_EDS || slices.Contains(rc.UpstreamClusters, m.GetName()) {
			if err := envoy.SendProxyProtocol(m, frontend.ToBackends(rc.ProxyProtocol)); err != nil {
				return err
			}
		}
	}
	return origin.Check(message, policy)
}

// render returns where each resource of the fleet comes from.
func (t *templated) render() (map[snapshot.Ref]provenance, error) {
	fixed, err := t.template.Config(t.member)
	if err != nil {
		return nil, err
	}
	// References are checked below, against all that the fleet is to have.
	if err := new(snapshot.Snapshot).Apply(fixed, nil).Validate(snapshot.Types()...); err != nil {
		return nil, err
	}
	origins := map[snapshot.Ref]provenance{}
	for _, resource := range fixed {
		if bootstrap.Defines(resource.Ref()) {
			return nil, fmt.Errorf("%s: that name is taken by the proxies' bootstrap", resource.Ref())
		}
		origins[resource.Ref()] = provenance{fixed: resource}
	}
	for _, source := range t.template.EndpointSlices() {
		origins[snapshot.Ref{Type: snapshot.Endpoint, Name: source.ClusterName}] = provenance{slices: &source}
	}
	pools, err := t.poolsByAssignment()
	if err != nil {
		return nil, err
	}
	listens := slices.ContainsFunc(fixed, func(r *snapshot.Resource) bool { return r.Ref().Type == snapshot.Listener })
	for _, resource := range fixed {
		for _, ref := range resource.References() {
			isSecret := func(s rawconfig.SecretSource) bool { return ref == snapshot.Ref{Type: snapshot.Secret, Name: s.Name} }
			if _, defined := origins[ref]; defined || slices.ContainsFunc(t.template.Secrets(), isSecret) {
				continue
			}
			p := pools[ref.Name]
			switch {
			case ref.Type == snapshot.Endpoint && p != nil:
				origins[ref] = provenance{pool: p}
			case ref.Type == snapshot.Endpoint:
				return nil, fmt.Errorf("%s asks for the endpoints %q: set its eds_cluster_config.service_name to .ClusterName, or add an endpoints entry that gives them",
					resource.Ref(), ref.Name)
			case listens || ref.Type != snapshot.Cluster: // a fixed route table precedes the first upstream
				return nil, fmt.Errorf("%s refers to %s, which the template does not give", resource.Ref(), ref)
			}
		}
	}
	return origins, nil
}

// checkListeners says which public port the Service would send to nothing.
func checkListeners(rc *recipe, origins map[snapshot.Ref]provenance) status.Fault {
	var listeners []*listenerv3.Listener
	for ref, o := range origins {
		if ref.Type == snapshot.Listener {
			message, _ := o.fixed.Message() // it was encoded from this type
			listeners = append(listeners, message.(*listenerv3.Listener))
		}
	}
	cause := "the template does not listen on it"
	if !rc.ofGateway() && len(rc.UpstreamClusters)+len(rc.UpstreamServices) == 0 {
		cause = "a template gives no listeners until there are upstream-clusters or upstream-services"
	}
	for i, port := range rc.PublicPorts {
		protocol := model.Protocol(protocolOf(port.Protocol))
		if !slices.ContainsFunc(listeners, func(l *listenerv3.Listener) bool { return envoy.Binds(l, protocol, uint16(port.Port)) }) {
			field := fmt.Sprintf("spec.public-ports[%d]", i)
			if rc.ofGateway() {
				field = "spec.gateway.listeners"
			}
			return status.Faultf("NoListener", "%s: %s port %d is closed: %s", field, protocol, port.Port, cause)
		}
	}
	return status.Fault{}
}

// poolsByAssignment learns from a sample backend what the template calls each cluster's assignment.
func (t *templated) poolsByAssignment() (map[string]*pool, error) {
	pools := map[string]*pool{}
	for _, p := range t.pools {
		name := p.name
		if t.template.HasAssignment() {
			sample := remoteEndpointAt(p.name, backend{address: netip.MustParseAddrPort("192.0.2.1:80"), protocol: corev1.ProtocolTCP})
			assignment, err := t.template.Assignment(t.member, p.name, []*epicv1.RemoteEndpoint{sample})
			if err != nil {
				return nil, err
			}
			name = assignment.Ref().Name
		}
		pools[name] = p
	}
	return pools, nil
}
