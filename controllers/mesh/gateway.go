package mesh

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/snapshot"
)

const (
	tlsListener     = "grpc"
	dnsListener     = "dns"
	metricsListener = "metrics"
)

type resources = graph.Collection[frontend.ResourceKey, frontend.Resource]

// post is a group that has joined a mesh, as its services need it.
type post struct {
	mesh       *mesh
	mutual     model.Mutual
	toBackends model.ProxyProtocol
}

// offer is a global Service at one group.
type offer struct {
	fleet   fleet.ID
	service frontend.Name
}

// offered is an offer's TCP ports and policy.
type offered struct {
	ports []int32
	policy
	mutual     model.Mutual
	toBackends model.ProxyProtocol
}

// passage is a port of an offer.
type passage struct {
	offer
	port int32
}

func (p passage) cluster() string { return p.service.String() + "/" + strconv.Itoa(int(p.port)) }

// serveGateways gives each group a way to every global Service's local endpoints, and to no peer's.
func serveGateways(
	groups *graph.Collection[fleet.ID, *group], meshes *graph.Collection[frontend.Name, *meshv1.Mesh], t trust, catalogue *endpoints.Catalogue,
) *resources {
	posts := graph.Map(groups, graph.Same, func(r *graph.Reader, _ fleet.ID, g *group) (post, bool) {
		c, trusted := t.circles.Get(r, g.mesh)
		if !g.joined || !trusted {
			return post{}, false
		}
		certificate, roots := t.credentialsOf(r, c.gateway())
		return post{c.mesh, model.Mutual{Certificate: certificate.Ref().Name, Authority: roots.Ref().Name, Callers: callersOf(c.Domain)}, g.toBackends}, true
	})
	allPosts := graph.NewIndex(graph.Map(posts, graph.Same, func(_ *graph.Reader, id fleet.ID, _ post) (fleet.ID, bool) { return id, true }),
		func(fleet.ID, fleet.ID) []struct{} { return []struct{}{{}} })
	offers := graph.FlatMap(catalogue.Globals(), graph.Deep, func(r *graph.Reader, name frontend.Name, service *endpoints.Service) map[offer]offered {
		all := map[offer]offered{}
		for _, id := range allPosts.List(r, struct{}{}, func(a, b fleet.ID) int { return cmp.Compare(a.String(), b.String()) }) {
			if p, exists := posts.Get(r, id); exists {
				all[offer{id, name}] = offered{service.TCPPorts(), policyOf(p.mesh, name, service), p.mutual, p.toBackends}
			}
		}
		return all
	})
	passages := graph.FlatMap(offers, graph.Deep, func(_ *graph.Reader, key offer, o offered) map[passage]post {
		all := map[passage]post{}
		for _, port := range o.ports {
			all[passage{key, port}] = post{mutual: o.mutual, toBackends: o.toBackends}
		}
		return all
	})
	return graph.Join(
		gatewayListeners(groups, passages), sideListeners(groups, meshes), secretsOf(groups, t), policiesOf(offers), switchesOf(groups, offers), backendsOf(passages, catalogue),
	)
}

func gatewayListeners(groups *graph.Collection[fleet.ID, *group], passages *graph.Collection[passage, post]) *resources {
	chains := graph.FlatMap(passages, (*snapshot.Part).Equal, func(_ *graph.Reader, p passage, at post) map[routing.HostKey]*snapshot.Part {
		name := endpoints.ServerName(p.service, p.port)
		chain, err := envoy.PassageChain(tlsListener, model.Passage{ServerName: name, Cluster: p.cluster(), Policy: policyName(p.service)}, at.mutual)
		if err != nil {
			return nil // its connections are closed
		}
		return map[routing.HostKey]*snapshot.Part{{Fleet: p.fleet, Listener: tlsListener, Host: name}: chain}
	})
	return routing.ServeChains(graph.Map(groups, graph.Deep, func(_ *graph.Reader, _ fleet.ID, g *group) (routing.Fleet, bool) {
		listener := model.HTTPListener{Name: tlsListener, Port: g.port, IPv6: g.ipv6, TLS: true, ProxyHeader: g.header}
		return routing.Fleet{Listeners: []model.HTTPListener{listener}}, g.joined && g.port != bootstrap.HealthPort
	}), chains)
}

func secretsOf(groups *graph.Collection[fleet.ID, *group], t trust) *resources {
	return graph.FlatMap(groups, frontend.Resource.Equal, func(r *graph.Reader, id fleet.ID, g *group) map[frontend.ResourceKey]frontend.Resource {
		c, trusted := t.circles.Get(r, g.mesh)
		if !g.joined || !trusted {
			return nil
		}
		certificate, roots := t.credentialsOf(r, c.gateway())
		return routing.Built{}.Add(id, certificate.Ref(), certificate, nil).Add(id, roots.Ref(), roots, nil)
	})
}

func policiesOf(offers *graph.Collection[offer, offered]) *resources {
	return graph.FlatMap(offers, frontend.Resource.Equal, func(_ *graph.Reader, key offer, o offered) map[frontend.ResourceKey]frontend.Resource {
		name := policyName(key.service)
		encoded, err := envoy.Policy(name, o.grants)
		return routing.Built{}.Add(key.fleet, snapshot.Ref{Type: snapshot.ExtensionConfig, Name: name}, encoded, err)
	})
}

// switchesOf has a layer even for a group that has left its mesh: Envoy would keep one that is removed.
func switchesOf(groups *graph.Collection[fleet.ID, *group], offers *graph.Collection[offer, offered]) *resources {
	on := graph.NewIndex(graph.Map(offers, slices.Equal, func(_ *graph.Reader, _ offer, o offered) ([]string, bool) { return o.on, len(o.on) > 0 }),
		func(key offer, _ []string) []fleet.ID { return []fleet.ID{key.fleet} })
	return graph.FlatMap(groups, frontend.Resource.Equal, func(r *graph.Reader, id fleet.ID, _ *group) map[frontend.ResourceKey]frontend.Resource {
		layer, err := envoy.Switches(bootstrap.RuntimeLayer, slices.Concat(on.List(r, id, slices.Compare)...))
		return routing.Built{}.Add(id, snapshot.Ref{Type: snapshot.Runtime, Name: bootstrap.RuntimeLayer}, layer, err)
	})
}

func backendsOf(passages *graph.Collection[passage, post], catalogue *endpoints.Catalogue) *resources {
	return graph.Join(
		graph.FlatMap(passages, frontend.Resource.Equal, func(_ *graph.Reader, p passage, at post) map[frontend.ResourceKey]frontend.Resource {
			cluster, err := envoy.Cluster(model.Cluster{Name: p.cluster(), ProxyProtocol: at.toBackends})
			return routing.Built{}.Add(p.fleet, snapshot.Ref{Type: snapshot.Cluster, Name: p.cluster()}, cluster, err)
		}),
		graph.FlatMap(passages, frontend.Resource.Equal, func(r *graph.Reader, p passage, _ post) map[frontend.ResourceKey]frontend.Resource {
			backends, _ := catalogue.Service(r, endpoints.ServicePort{Service: p.service, Protocol: corev1.ProtocolTCP, Port: intstr.FromInt32(p.port)})
			assignment, err := envoy.Assignment(p.cluster(), backends)
			return routing.Built{}.Add(p.fleet, snapshot.Ref{Type: snapshot.Endpoint, Name: p.cluster()}, assignment, err)
		}))
}
