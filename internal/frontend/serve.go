package frontend

import (
	"cmp"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// Serve publishes and provisions the fleets that one kind owns, and returns
// what becomes of them. A fleet's resources change together, in one snapshot.
// The ledger, if any, counts the snapshots.
func (b *Builder) Serve(
	kind string, fleets *graph.Collection[fleet.ID, Fleet], resources *graph.Collection[ResourceKey, Resource], ledger *status.Ledger,
) *graph.Collection[fleet.ID, State] {
	return b.ServeKinds([]string{kind}, fleets, resources, ledger)
}

// ServeKinds is [Builder.Serve] for the fleets of several kinds.
func (b *Builder) ServeKinds(
	kinds []string, fleets *graph.Collection[fleet.ID, Fleet], resources *graph.Collection[ResourceKey, Resource], ledger *status.Ledger,
) *graph.Collection[fleet.ID, State] {
	workloads := make([]*graph.Collection[fleet.ID, provision.Observed], len(kinds))
	for i, kind := range kinds {
		workloads[i] = b.provision(kind, graph.Map(fleets, graph.Never, func(_ *graph.Reader, id fleet.ID, f Fleet) (Fleet, bool) { return f, id.Kind == kind }))
	}
	var local *localPorts
	if b.options.LocalPort != nil {
		resources, local = moveToLoopback(resources, b.options.LocalPort)
	}
	all := b.serve(fleets, resources, ledger, graph.Join(workloads[0], workloads[1:]...), local)
	for _, kind := range kinds {
		b.images.states[kind] = all
	}
	return all
}

// ServePods is [Builder.Serve] for fleets that are made of users' Pods, and for which nothing is provisioned.
func (b *Builder) ServePods(fleets *graph.Collection[fleet.ID, Fleet], resources *graph.Collection[ResourceKey, Resource]) *graph.Collection[fleet.ID, State] {
	nothing := graph.Map(fleets, graph.Deep, func(*graph.Reader, fleet.ID, Fleet) (provision.Observed, bool) { return provision.Observed{}, true })
	return b.serve(fleets, resources, nil, nothing, nil)
}

func (b *Builder) serve(
	fleets *graph.Collection[fleet.ID, Fleet], resources *graph.Collection[ResourceKey, Resource], ledger *status.Ledger,
	workloads *graph.Collection[fleet.ID, provision.Observed], local *localPorts,
) *graph.Collection[fleet.ID, State] {
	published := b.publish(fleets, resources, ledger)
	b.pipeline.Roster.enrol(fleets, ledger)
	return states{
		proxies:   b.pipeline.Proxies,
		local:     local,
		workloads: workloads,
		configs: graph.Map(published, graph.Same, func(_ *graph.Reader, _ fleet.ID, p publication) (config, bool) {
			return config{p.snapshot.ConfigHash(), p.snapshot != nil, p.fault}, true
		}),
		faults: graph.NewIndex(graph.Map(resources, graph.Same, func(_ *graph.Reader, _ ResourceKey, resource Resource) (status.Fault, bool) {
			return resource.Fault, resource.Fault.Exists()
		}), fleetOf),
	}.of(fleets)
}

// publication is a fleet as the xDS cache and the ledger see it.
type publication struct {
	uid      string
	counter  status.Slot
	relays   xds.Identity       // zero if none may serve it
	snapshot *snapshot.Snapshot // nil while the fleet is on hold
	fault    status.Fault       // why its resources were put on hold, or fall short
}

func (b *Builder) publish(
	fleets *graph.Collection[fleet.ID, Fleet], resources *graph.Collection[ResourceKey, Resource], ledger *status.Ledger,
) *graph.Collection[fleet.ID, publication] {
	assemblies := graph.Fold(resources, assembly.equal, func(key ResourceKey) fleet.ID { return key.Fleet }, assemble)
	b.Certify(graph.Distinct(assemblies, func(id fleet.ID, a assembly) (holders []identity.Holder) {
		for _, mesh := range a.reaches.meshes {
			holders = append(holders, identity.OfFleet(mesh, id))
		}
		return holders
	}))
	empty, laid := &snapshot.Snapshot{}, overlays{}
	published := graph.Map(fleets, graph.Same, func(r *graph.Reader, id fleet.ID, f Fleet) (publication, bool) {
		p := publication{uid: string(f.Owner.UID), counter: f.Counter}
		if f.Relay != (fleet.Owner{}) {
			p.relays = pki.IdentityOf(f.Relay)
		}
		if !f.Hold {
			assembled, _ := assemblies.Get(r, id)
			if f.Base != (fleet.ID{}) {
				base, _ := assemblies.Get(r, f.Base)
				base.snapshot = laid.over(id, base.snapshot, assembled.snapshot)
				assembled = base
			}
			p.snapshot = cmp.Or(assembled.snapshot, empty)
			if p.fault = checkPublishable(p.snapshot, assembled.limit()); p.fault.Exists() {
				p.snapshot = nil
			}
			p.fault = cmp.Or(p.fault, assembled.fault())
		}
		return p, true
	})
	graph.Watch(published, func(id fleet.ID, p publication, exists bool) {
		name := id.String()
		if exists {
			b.options.Cache.Publish(name, p.uid, p.snapshot)
		} else {
			b.options.Cache.Remove(name)
			delete(laid, id)
		}
		// A fleet on hold keeps its last snapshot, which only the cache has.
		b.pipeline.Feeds.Publish(p.relays, name, p.uid, b.options.Cache.Snapshot(name))
		if ledger != nil {
			ledger.Record(id, p.counter, p.snapshot)
		}
		if b.options.OnFleet != nil {
			b.options.OnFleet(id, exists)
		}
	})
	return published
}

func fleetOf[V any](key ResourceKey, _ V) []fleet.ID { return []fleet.ID{key.Fleet} }
