package mesh

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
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
	ports []corev1.ServicePort
	identity.Policy
	mesh       frontend.Name
	mutual     model.Mutual
	toBackends model.ProxyProtocol
}

// passage is a port of an offer.
type passage struct {
	offer
	port int32
}

// way is how a passage is served.
type way struct {
	mesh       frontend.Name
	mutual     model.Mutual
	toBackends model.ProxyProtocol
	// through says that every backend has a sidecar. With only some, the gateway calls those under its own identity.
	through bool
}

func (p passage) cluster(w way) string {
	name := p.service.String() + "/" + strconv.Itoa(int(p.port))
	if w.through {
		name += "/through"
	}
	return name
}

func policyName(service frontend.Name) string { return "policy:" + service.String() }

// serveGateways gives each group a way to every global Service's local endpoints, and to no peer's.
func serveGateways(
	groups *graph.Collection[fleet.ID, *group], meshes *graph.Collection[frontend.Name, *meshv1.Mesh], t trust, catalogue *endpoints.Catalogue,
) *resources {
	posts := graph.Map(groups, graph.Same, func(r *graph.Reader, _ fleet.ID, g *group) (post, bool) {
		c, trusted := t.circles.Get(r, g.mesh)
		if !g.joined || !trusted {
			return post{}, false
		}
		mutual := identity.Secrets(g.mesh)
		mutual.Callers = model.Identities(c.Domain)
		return post{c.mesh, mutual, g.toBackends}, true
	})
	allPosts := graph.NewIndex(graph.Map(posts, graph.Same, func(_ *graph.Reader, id fleet.ID, _ post) (fleet.ID, bool) { return id, true }),
		func(fleet.ID, fleet.ID) []struct{} { return []struct{}{{}} })
	offers := graph.FlatMap(catalogue.Globals(), graph.Deep, func(r *graph.Reader, name frontend.Name, service *endpoints.Service) map[offer]offered {
		all := map[offer]offered{}
		for _, id := range allPosts.List(r, struct{}{}, func(a, b fleet.ID) int { return cmp.Compare(a.String(), b.String()) }) {
			if p, exists := posts.Get(r, id); exists {
				all[offer{id, name}] = offered{service.TCPPorts(), p.mesh.terms().PolicyOf(name, service.Annotations[meshv1.AllowAnnotation]), p.mesh.name(), p.mutual, p.toBackends}
			}
		}
		return all
	})
	passages := graph.FlatMap(offers, graph.Same, func(r *graph.Reader, key offer, o offered) map[passage]way {
		all := map[passage]way{}
		for _, port := range o.ports {
			with, without := catalogue.Shielded(r, o.mesh, endpoints.TCP(key.service, port.Port))
			all[passage{key, port.Port}] = way{o.mesh, o.mutual, o.toBackends, with > 0 && without == 0}
		}
		return all
	})
	return graph.Join(
		gatewayListeners(groups, passages), sideListeners(groups, meshes), secretsOf(groups, t), policiesOf(offers), switchesOf(groups, offers), backendsOf(passages, catalogue),
	)
}

func gatewayListeners(groups *graph.Collection[fleet.ID, *group], passages *graph.Collection[passage, way]) *resources {
	chains := graph.FlatMap(passages, (*snapshot.Part).Equal, func(_ *graph.Reader, p passage, at way) map[routing.HostKey]*snapshot.Part {
		name := endpoints.ServerName(p.service, p.port)
		chain, err := envoy.PassageChain(tlsListener, model.Passage{ServerName: name, Cluster: p.cluster(at), Policy: policyName(p.service), Through: at.through}, at.mutual)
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
		leaf, _, _ := t.Credentials(r, c.gateway())
		return routing.Built{}.Add(id, leaf.Secret.Ref(), leaf.Secret, nil).Add(id, c.roots.Ref(), c.roots, nil)
	})
}

func policiesOf(offers *graph.Collection[offer, offered]) *resources {
	return graph.FlatMap(offers, frontend.Resource.Equal, func(_ *graph.Reader, key offer, o offered) map[frontend.ResourceKey]frontend.Resource {
		name := policyName(key.service)
		encoded, err := envoy.Policy(name, o.Grants)
		return routing.Built{}.Add(key.fleet, snapshot.Ref{Type: snapshot.ExtensionConfig, Name: name}, encoded, err)
	})
}

// switchesOf has a layer even for a group that has left its mesh: Envoy would keep one that is removed.
func switchesOf(groups *graph.Collection[fleet.ID, *group], offers *graph.Collection[offer, offered]) *resources {
	on := graph.NewIndex(graph.Map(offers, slices.Equal, func(_ *graph.Reader, _ offer, o offered) ([]string, bool) { return o.On, len(o.On) > 0 }),
		func(key offer, _ []string) []fleet.ID { return []fleet.ID{key.fleet} })
	return graph.FlatMap(groups, frontend.Resource.Equal, func(r *graph.Reader, id fleet.ID, _ *group) map[frontend.ResourceKey]frontend.Resource {
		layer, err := envoy.Switches(bootstrap.RuntimeLayer, slices.Concat(on.List(r, id, slices.Compare)...))
		return routing.Built{}.Add(id, snapshot.Ref{Type: snapshot.Runtime, Name: bootstrap.RuntimeLayer}, layer, err)
	})
}

func backendsOf(passages *graph.Collection[passage, way], catalogue *endpoints.Catalogue) *resources {
	return graph.Join(
		graph.FlatMap(passages, frontend.Resource.Equal, func(_ *graph.Reader, p passage, w way) map[frontend.ResourceKey]frontend.Resource {
			if w.through {
				w.toBackends = model.NoProxyProtocol // a sidecar reads none
			}
			cluster, err := envoy.Cluster(model.Cluster{Name: p.cluster(w), ProxyProtocol: w.toBackends})
			return routing.Built{}.Add(p.fleet, snapshot.Ref{Type: snapshot.Cluster, Name: p.cluster(w)}, cluster, err)
		}),
		graph.FlatMap(passages, frontend.Resource.Equal, func(r *graph.Reader, p passage, w way) map[frontend.ResourceKey]frontend.Resource {
			var spread *endpoints.Spread
			port := endpoints.TCP(p.service, p.port)
			if !w.through {
				spread = catalogue.SpreadFor(r, endpoints.Dialler{Mesh: w.mesh, Secrets: w.mutual, LocalOnly: true}, port)
			}
			backends, _ := catalogue.Service(r, port)
			return routing.Built{}.AddBackends(p.fleet, p.cluster(w), backends, spread)
		}))
}
