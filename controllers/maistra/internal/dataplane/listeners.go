package dataplane

import (
	"cmp"
	"net/netip"

	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/snapshot"
)

// dialled is an address that the sidecars of a base know.
type dialled struct {
	base    fleet.ID
	address netip.AddrPort
}

// claim is one Service's word on an address. A Pod can be behind several that are headless.
type claim struct {
	model.Destination
	ofPod bool
}

type claimKey struct {
	dialled
	by portKey
}

// side is a base's listeners of one address family.
type side struct {
	base fleet.ID
	ipv6 bool
}

// foundations has what each sidecar needs whatever Services there are.
func (t translator) foundations() *resources {
	return graph.FlatMap(t.bases, frontend.Resource.Equal, func(r *graph.Reader, base fleet.ID, _ struct{}) built {
		realm, exists := t.Realms.Get(r, base.Namespace)
		if !exists || base.Kind != inject.Sidecar {
			return nil
		}
		roots := t.Meshes.Circles.Need(r, realm.Mesh).Roots
		out := routing.Built{}.Add(base, roots.Ref(), roots, nil)
		clusters, err := envoy.SidecarClusters(realm.Sidecar)
		for _, cluster := range clusters {
			out.Add(base, snapshot.Ref{Type: snapshot.Cluster, Name: model.PassthroughCluster}, cluster, err)
		}
		return out
	})
}

func (t translator) listeners(all *ports, pods *graph.Collection[frontend.Name, pod]) *resources {
	chains := routing.GatherParts(t.chains(all),
		func(d dialled) side { return side{d.base, d.address.Addr().Is6()} }, func(d dialled) string { return d.address.String() })
	withIPv6 := t.planesWithIPv6(pods)
	sides := graph.FlatMap(t.bases, graph.Deep, func(r *graph.Reader, base fleet.ID, _ struct{}) map[side]model.Sidecar {
		realm, exists := t.Realms.Get(r, base.Namespace)
		if !exists || base.Kind != inject.Sidecar {
			return nil
		}
		families := map[side]model.Sidecar{{base, false}: realm.Sidecar}
		if _, has := withIPv6.Get(r, base.Namespace); has {
			families[side{base, true}] = realm.Sidecar
		}
		return families
	})
	refOf := func(name string, s side) snapshot.Ref {
		return snapshot.Ref{Type: snapshot.Listener, Name: envoy.SidecarListenerName(name, s.ipv6)}
	}
	return graph.Join(
		graph.FlatMap(sides, frontend.Resource.Equal, func(_ *graph.Reader, s side, sidecar model.Sidecar) built {
			listener, err := envoy.SidecarInbound(sidecar, s.ipv6)
			return routing.Built{}.Add(s.base, refOf("inbound", s), listener, err)
		}),
		graph.FlatMap(sides, frontend.Resource.Equal, func(r *graph.Reader, s side, sidecar model.Sidecar) built {
			parts, _ := chains.Get(r, s)
			listener, err := envoy.SidecarOutbound(sidecar, s.ipv6, parts)
			return routing.Built{}.Add(s.base, refOf("outbound", s), listener, err)
		}))
}

// chains has one for each address, so that a Service or a Pod that comes or goes drains no other's connections.
func (t translator) chains(all *ports) *graph.Collection[dialled, *snapshot.Part] {
	claims := graph.FlatMap(all, graph.Same, t.claimsOf)
	byAddress := graph.NewIndex(claims, func(key claimKey, _ claim) []dialled { return []dialled{key.dialled} })
	addresses := graph.Distinct(claims, func(key claimKey, _ claim) []dialled { return []dialled{key.dialled} })
	return graph.Map(addresses, (*snapshot.Part).Equal, func(r *graph.Reader, d dialled, _ struct{}) (*snapshot.Part, bool) {
		realm := t.Realms.Need(r, d.base.Namespace)
		chain, err := envoy.DestinationChain(realm.Sidecar, byAddress.List(r, d, claim.compare)[0].Destination)
		return chain, err == nil // its settings are those of the inbound listener, which says what is wrong
	})
}

// compare keeps a hand-written endpoint from taking a Service's own address, and prefers mutual TLS to none.
func (c claim) compare(other claim) int {
	rank := func(c claim) int {
		switch {
		case !c.ofPod:
			return 0
		case c.Cluster != model.PassthroughCluster:
			return 1
		}
		return 2
	}
	return cmp.Or(cmp.Compare(rank(c), rank(other)), cmp.Compare(c.Cluster, other.Cluster))
}

func (t translator) claimsOf(r *graph.Reader, key portKey, p port) map[claimKey]claim {
	if key.base.Kind != inject.Sidecar {
		return nil
	}
	claims := map[claimKey]claim{}
	if p.headless {
		for _, at := range t.catalogue.Addresses(r, key.selector()) {
			destination := model.Destination{Address: at, Cluster: model.PassthroughCluster}
			if _, captured := t.catalogue.Sidecars.At(r, key.service.Namespace, at); captured {
				destination.Cluster = directCluster(key.service.Namespace)
			}
			if !at.Addr().IsLoopback() { // it is never captured, and may be the listener's own
				claims[claimKey{dialled{key.base, at}, key}] = claim{destination, true}
			}
		}
	}
	for _, ip := range p.addresses {
		at := netip.AddrPortFrom(ip, uint16(key.number))
		claims[claimKey{dialled{key.base, at}, key}] = claim{Destination: model.Destination{Address: at, Cluster: key.cluster(), HTTP: p.http}}
	}
	return claims
}

// directCluster has a colon, which no Service's has.
func directCluster(namespace string) string { return "pods:" + namespace }

func (t translator) directClusters(all *ports) *resources {
	type within struct {
		base      fleet.ID
		namespace string
	}
	needed := graph.Distinct(all, func(key portKey, p port) []within {
		if !p.headless || key.base.Kind != inject.Sidecar {
			return nil
		}
		return []within{{key.base, key.service.Namespace}}
	})
	return graph.FlatMap(needed, frontend.Resource.Equal, func(r *graph.Reader, w within, _ struct{}) built {
		realm, name := t.Realms.Need(r, w.base.Namespace), directCluster(w.namespace)
		cluster, err := envoy.DirectCluster(name, model.BackendTLS{
			ServerName: w.namespace + model.MeshSuffix, URIPrefixes: realm.Within(w.namespace), Certificate: realm.Sidecar.Certificate, Authority: realm.Sidecar.Authority,
		})
		return routing.Built{}.Add(w.base, snapshot.Ref{Type: snapshot.Cluster, Name: name}, cluster, err)
	})
}
