// Package dataplane serves the fleets of sidecars and of gRPC clients.
//
// All the fleets of one kind in one mesh share a base, which has the Services of the
// members and is translated once. A fleet adds only its certificate and its own policy.
package dataplane

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/internal/webhook"
)

// Realm is what a control plane says of its proxies' configuration. A change of it translates all its Services again.
type Realm struct {
	endpoints.Enclave
	Sidecar       model.Sidecar
	ClusterDomain string
	PreferLocal   bool
}

// Home is a namespace that is in a mesh.
type Home struct {
	Plane string // the namespace of its control plane
	UID   types.UID
}

// Inputs are by the namespace of a control plane, but for Homes and Addresses.
type Inputs struct {
	Homes *graph.Collection[string, Home]
	// Realms has those whose Mesh has a root.
	Realms     *graph.Collection[string, Realm]
	Namespaces *graph.Collection[string, []string] // sorted
	// Addresses has each Mesh's virtual addresses, by Service.
	Addresses *graph.Collection[frontend.Name, map[string]string]
	Meshes    *identity.Directory
}

// Served is what has become of the fleets.
type Served struct {
	// Standings are by the namespace of their control plane.
	Standings *graph.Index[string, fleet.ID, Standing]
	Enrol     func(webhook.Applicant) (webhook.Ticket, error)
}

// Standing is the state of one fleet.
type Standing struct {
	Fleet      fleet.ID
	Plane      string
	Connected  int32
	Programmed status.Fault
}

type (
	resources = graph.Collection[frontend.ResourceKey, frontend.Resource]
	built     = map[frontend.ResourceKey]frontend.Resource
)

// baseOf has no name, so it is no fleet's own.
func baseOf(kind, plane string) fleet.ID { return fleet.ID{Kind: kind, Namespace: plane} }

// translator has what every step reads.
type translator struct {
	Inputs
	catalogue *endpoints.Catalogue
	// enrolled has the fleets that have a Pod in a member, and bases those that they use.
	enrolled *graph.Collection[fleet.ID, Home]
	bases    *graph.Collection[fleet.ID, struct{}]
}

// Serve tells the catalogue which backends have sidecars, and serves the fleets.
func Serve(b *frontend.Builder, in Inputs) Served {
	pods := frontend.Summarize(b, &corev1.Pod{}, inject.KindLabel, summarize)
	t := translator{Inputs: in, catalogue: b.Endpoints()}
	t.catalogue.Sidecars = &endpoints.Sidecars{Pods: sidecarsOf(pods), Enclaves: graph.Map(in.Homes, graph.Deep, func(r *graph.Reader, _ string, home Home) (endpoints.Enclave, bool) {
		realm, exists := in.Realms.Get(r, home.Plane)
		return realm.Enclave, exists
	})}
	t.enrolled = graph.Map(graph.Distinct(pods, fleetOf), graph.Same, func(r *graph.Reader, id fleet.ID, _ struct{}) (Home, bool) {
		return in.Homes.Get(r, id.Namespace)
	})
	t.bases = graph.Distinct(t.enrolled, func(id fleet.ID, home Home) []fleet.ID { return []fleet.ID{baseOf(id.Kind, home.Plane)} })

	holders := graph.Map(t.enrolled, graph.Same, func(r *graph.Reader, id fleet.ID, home Home) (identity.Holder, bool) {
		realm, exists := in.Realms.Get(r, home.Plane)
		return identity.Holder{Mesh: realm.Mesh, Namespace: id.Namespace, Account: id.Name}, exists
	})
	b.Certify(graph.Distinct(holders, func(_ fleet.ID, h identity.Holder) []identity.Holder { return []identity.Holder{h} }))
	badges := graph.Map(holders, badge.equal, func(r *graph.Reader, id fleet.ID, h identity.Holder) (badge, bool) {
		leaf, circle, issued := in.Meshes.Credentials(r, h)
		return badge{ownerOf(id, t.enrolled.Need(r, id)), leaf, circle.Bundle}, issued
	})

	ports, leftOut := t.ports()
	states := b.ServePods(t.fleets(pods, badges), graph.Join(
		t.foundations(), t.clusters(ports), t.assignments(ports), t.listeners(ports, pods), t.directClusters(ports), t.channels(ports), t.policies(ports), certificates(badges), leftOut))
	return Served{t.standings(states), enrolment(graph.Mirror(badges), b.Contact().XDSAddress)}
}

// ownerOf ties a certificate to its namespace, so that it does not pass to a later one of that name.
func ownerOf(id fleet.ID, home Home) fleet.Owner {
	return fleet.Owner{Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, UID: home.UID}
}

func (t translator) fleets(pods *graph.Collection[frontend.Name, pod], badges *graph.Collection[fleet.ID, badge]) *graph.Collection[fleet.ID, frontend.Fleet] {
	// A gRPC client has no stream until it dials.
	ready := graph.NewIndex(pods, func(name frontend.Name, p pod) []fleet.ID {
		if !p.ready || p.kind != inject.Sidecar {
			return nil
		}
		return fleetOf(name, p)
	})
	return graph.Map(t.enrolled, graph.Deep, func(r *graph.Reader, id fleet.ID, home Home) (frontend.Fleet, bool) {
		_, certified := badges.Get(r, id)
		f := frontend.Fleet{Owner: ownerOf(id, home), Base: baseOf(id.Kind, home.Plane), Hold: !certified}
		for _, p := range ready.List(r, id, func(a, b pod) int { return cmp.Compare(a.name, b.name) }) {
			f.Pods = append(f.Pods, p.name)
		}
		return f, true
	})
}

func (t translator) standings(states *graph.Collection[fleet.ID, frontend.State]) *graph.Index[string, fleet.ID, Standing] {
	return graph.NewIndex(graph.Map(states, graph.Same, func(r *graph.Reader, id fleet.ID, state frontend.State) (Standing, bool) {
		home, exists := t.enrolled.Get(r, id)
		return Standing{id, home.Plane, state.ConnectedProxies, cmp.Or(state.Resources, state.Programmed)}, exists
	}), func(_ fleet.ID, s Standing) []string { return []string{s.Plane} })
}
