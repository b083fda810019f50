package dataplane

import (
	"cmp"
	"slices"

	"github.com/pennant/pennant/controllers/maistra/internal/inject"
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

// rules are what holds for all the sidecars of a mesh.
type rules struct {
	identity.Terms
	// gateway is the account of the Mesh's gateways, as NAMESPACE/ACCOUNT, unless it has none.
	gateway string
	// common admits the members, if the Mesh is open. With a switch for each, one that leaves loses its open connections too.
	common identity.Policy
}

// door is a port of a Service, at the Pods of one fleet.
type door struct {
	fleet fleet.ID
	port  portKey
}

// entrance is what a Service's policy adds to the common one. It holds only at the Service's own
// backends, since a caller could name one Service and dial another's Pod of the same account.
type entrance struct {
	model.Entrance
	cluster string
	on      []string
}

// policies has each base's, and that of each fleet which needs its own.
func (t translator) policies(all *ports) *resources {
	byPlane := graph.Map(t.Realms, graph.Deep, func(r *graph.Reader, plane string, realm Realm) (rules, bool) {
		circle := t.Meshes.Circles.Need(r, realm.Mesh)
		ru := rules{Terms: identity.Terms{Domains: realm.Domains, Open: circle.Open, Within: t.Namespaces.Need(r, plane)}}
		if ru.common = ru.PolicyOf(frontend.Name{}, ""); !realm.Sidecar.Strict {
			ru.common.On = append(ru.common.On, model.PlainSwitch)
		}
		if !circle.Standalone {
			ru.gateway = circle.Gateway.Namespace + "/" + circle.Gateway.Account
		}
		return ru, true
	})
	entrances := graph.FlatMap(all, graph.Deep, func(r *graph.Reader, key portKey, p port) map[door]entrance {
		if key.base.Kind != inject.Sidecar {
			return nil
		}
		return t.entrancesOf(r, byPlane.Need(r, key.base.Namespace), key, p)
	})
	byFleet := graph.NewIndex(entrances, func(d door, _ entrance) []fleet.ID { return []fleet.ID{d.fleet} })
	return graph.Join(
		graph.FlatMap(t.bases, frontend.Resource.Equal, func(r *graph.Reader, base fleet.ID, _ struct{}) built {
			ru, exists := byPlane.Get(r, base.Namespace)
			if !exists || base.Kind != inject.Sidecar {
				return nil
			}
			return ru.encode(base, nil)
		}),
		graph.FlatMap(t.enrolled, frontend.Resource.Equal, func(r *graph.Reader, id fleet.ID, home Home) built {
			own := byFleet.List(r, id, func(a, b entrance) int { return cmp.Compare(a.cluster, b.cluster) })
			if len(own) == 0 {
				return nil
			}
			return byPlane.Need(r, home.Plane).encode(id, own)
		}))
}

func (t translator) entrancesOf(r *graph.Reader, ru rules, key portKey, p port) map[door]entrance {
	// A gateway leaves the policy to the sidecar, and callers from other clusters need not be in a member.
	exposed := p.global && ru.gateway != ""
	if !exposed && (ru.Open || p.allowed == "") {
		return nil
	}
	if exposed {
		ru.Within, p.allowed = nil, ru.gateway+","+p.allowed
	}
	policy, doors := ru.PolicyOf(key.service, p.allowed), map[door]entrance{}
	for _, at := range t.catalogue.Addresses(r, key.selector()) {
		if account, captured := t.catalogue.Sidecars.At(r, key.service.Namespace, at); captured {
			d := door{fleet.ID{Kind: inject.Sidecar, Namespace: key.service.Namespace, Name: account}, key}
			doors[d] = entrance{model.Entrance{At: append(doors[d].At, at), Grants: policy.Grants}, key.cluster(), policy.On}
		}
	}
	return doors
}

func (ru rules) encode(id fleet.ID, own []entrance) built {
	on, entrances := slices.Clone(ru.common.On), make([]model.Entrance, len(own))
	for i, e := range own {
		on, entrances[i] = append(on, e.on...), e.Entrance
	}
	policy, err := envoy.Policy(model.SidecarPolicy, ru.common.Grants, entrances...)
	out := routing.Built{}.Add(id, snapshot.Ref{Type: snapshot.ExtensionConfig, Name: model.SidecarPolicy}, policy, err)
	layer, err := envoy.Switches(bootstrap.RuntimeLayer, on)
	return out.Add(id, snapshot.Ref{Type: snapshot.Runtime, Name: bootstrap.RuntimeLayer}, layer, err)
}
