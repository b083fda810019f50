// Package frontend is the contract between a front end and the shared parts.
//
// A front end declares, once, how its kinds turn into fleets and status:
//
//	objects := frontend.Watch(b, &Kind{})         // what it reads
//	fleets := graph.Map(objects, ...)             // who gets proxies
//	resources := graph.FlatMap(objects, ...)      // what they are sent
//	states := b.Serve("kind", fleets, resources, nil)
//	frontend.Report(b, objects, shape, func(...)) // status, which may read states
//
// All its functions are pure and hold no client. The shared parts watch,
// publish, provision and write, so the same declaration runs against a cluster,
// on files, and in benchmarks.
package frontend

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/census"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// FrontEnd is all that a package under controllers exports.
type FrontEnd struct {
	Name        string   // for --front-ends
	Groups      []string // the API groups of its CRDs
	AddToScheme func(*runtime.Scheme) error
	Declare     func(*Builder)
	Owners      []OwnerKind
	// PodKinds are those of its fleets that are made of users' Pods, and that no object owns.
	PodKinds []string
}

// Name is the key of an object.
type Name = types.NamespacedName

// Fleet is a set of proxies that get the same snapshot.
type Fleet struct {
	Owner fleet.Owner
	// Site is nil for objects beside their owner. See [Builder.Sites].
	Site *provision.Site
	// Names, if set, replace those that the kind gives objects beside their owner.
	Names provision.Names
	// Workload is nil to leave the Pods and the Service as they are.
	Workload *provision.Workload
	// Credentials gives a fleet with no Workload its Secret, for Envoys that run
	// anywhere. It is then Ready once it is Programmed, unless the Secret cannot be written.
	Credentials bool
	// Pods are the ready Pods that others run for the fleet. Programmed counts them as its own.
	Pods []string
	// Hold says that there is nothing valid to serve, so that the proxies keep
	// what they have. Without it, a fleet with no resources has an empty snapshot.
	Hold bool
	// Counter is where the fleet's snapshots are counted, if anywhere.
	Counter status.Slot
	// Base, if set, is the fleet that this one's resources are laid over. No such fleet need be
	// served. Its snapshot is assembled once, however many share it.
	Base fleet.ID
	// Relay is the owner whose relays may serve this fleet, if any.
	Relay fleet.Owner
}

// ResourceKey names one resource of one fleet.
type ResourceKey struct {
	Fleet fleet.ID
	snapshot.Ref
}

// Resource is an Envoy resource, what is wrong with it, or both.
type Resource struct {
	Value *snapshot.Resource
	Fault status.Fault

	spread *spreading
}

// Equal is the graph.Equal of resources.
func (r Resource) Equal(other Resource) bool {
	return r.Fault == other.Fault && r.Value.Equal(other.Value) && r.spread.equal(other.spread)
}

// State is what has become of a fleet. Endpoint and Secret churn does not
// change it. Read it with Need, since the zero value has no fault, and pass it through [State.Given].
type State struct {
	pennantv1.FleetStatus
	provision.Presence

	// Each of these says why something does not hold.
	Resources   status.Fault // every resource is sound
	Programmed  status.Fault // the proxies run the current configuration
	Unavailable status.Fault // the workload is as asked for, and its Pods are available
	Ready       status.Fault // both

	revision.Verdict
	// RejectsEndpoints says that some proxy does, which is no verdict on the configuration.
	RejectsEndpoints bool

	phase census.Phase
	heard int32 // proxies that have given a verdict since the start
}
