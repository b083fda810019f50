// Package remote reads other clusters' API servers, and keeps what lets them read this one.
package remote

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"net/netip"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/graph"
)

// DefaultGrace is how long a peer's endpoints outlast the loss of its API server.
const DefaultGrace = 15 * time.Minute

// Self is the name of the link to this cluster's own API server. No Cluster has it.
const Self = ""

// Options are the same for every link.
type Options struct {
	Own    *rest.Config
	Policy endpoints.Policy
	Grace  time.Duration // zero is the default
	Log    *slog.Logger
	// Dials says that [Links.Run] is going to be called, so that a sighting is worth waiting for.
	Dials bool
}

// Target is a peer. While it has no kubeconfig it is not dialled, and counts as lost.
type Target struct {
	ID         types.UID
	Kubeconfig string
	// These, if set, replace the kubeconfig's.
	Server, Authorities string
	// LostAt is when a checkpoint says that it was last reached, if it does.
	LostAt time.Time
}

// Sighting is what one replica knows of a cluster.
type Sighting struct {
	// For is the ID that its target names.
	For types.UID
	// Problem is why the last probe failed. Unsafe says that the kubeconfig was refused.
	Problem string
	Unsafe  bool
	// ID is the cluster that has answered, if any has.
	ID types.UID
	// Synced says that its exports have been read whole, though that may be long ago.
	Synced bool
	// LostAt is zero while it is in touch. Expired says that the grace period has passed since.
	LostAt  time.Time
	Expired bool

	// NodesPending says that Metadata has only a version, and Reserved nothing, since the Nodes have yet to be listed.
	NodesPending bool
	Metadata     clusterv1.ClusterMetadata
	Clusters     []Registration
	Meshes       []endpoints.PeerMesh
	// Reserved has the ranges of Pods, nodes and Services, for [Self] alone.
	Reserved []netip.Prefix
}

// Registration is a Cluster object of a peer.
type Registration struct {
	Name            string
	ID              types.UID
	Ready, Disabled bool
}

// Links keeps a link to each target, and feeds what it sees into a graph.
type Links struct {
	Sightings graph.Input[string, Sighting]
	Exports   graph.Input[endpoints.ExportKey, endpoints.Export]

	options Options
	exports exports

	mu      sync.Mutex
	wanted  map[string]Target
	forSelf int // how many front ends want it
	changed chan struct{}
}

// NewLinks dials nothing until [Links.Run].
func NewLinks(g *graph.Graph, o Options) *Links {
	o.Grace = cmp.Or(o.Grace, DefaultGrace)
	exported := graph.NewInput[endpoints.ExportKey](g, graph.Deep[endpoints.Export])
	return &Links{
		Sightings: graph.NewInput[string](g, graph.Deep[Sighting]), Exports: exported,
		exports: exports{input: exported, byPeer: map[string]map[types.NamespacedName]endpoints.Export{}},
		options: o, wanted: map[string]Target{}, changed: make(chan struct{}, 1),
	}
}

// Follow links to some peers.
func (l *Links) Follow(targets *graph.Collection[string, Target]) {
	graph.Watch(targets, func(name string, target Target, present bool) {
		l.edit(func() {
			if delete(l.wanted, name); present {
				l.wanted[name] = target
			}
		})
	})
}

// Here links to this cluster for as long as there is any object, and returns a way
// to read that link. The reader waits for the first probe, so only read it for such an object.
func Here[K comparable, V any](l *Links, objects *graph.Collection[K, V]) func(*graph.Reader) Sighting {
	wants := 0
	graph.Watch(graph.Distinct(objects, func(K, V) []bool { return []bool{true} }), func(_ bool, _ struct{}, present bool) {
		l.edit(func() {
			l.forSelf -= wants
			if wants = 0; present {
				wants = 1
			}
			l.forSelf += wants
		})
	})
	return func(r *graph.Reader) Sighting {
		if l.options.Dials {
			return l.Sightings.Need(r, Self)
		}
		sighting, _ := l.Sightings.Get(r, Self)
		return sighting
	}
}

func (l *Links) edit(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	kick(l.changed)
}

// Run keeps the links until ctx ends.
func (l *Links) Run(ctx context.Context) {
	running := map[string]*link{}
	defer func() {
		for _, k := range running {
			k.stop()
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.changed:
		}
		l.mu.Lock()
		wanted := maps.Clone(l.wanted)
		if l.forSelf > 0 {
			wanted[Self] = Target{}
		}
		l.mu.Unlock()
		for name, k := range running {
			if target, kept := wanted[name]; !kept || target.ID != k.target.ID {
				k.stop()
				l.exports.withdraw(name)
				l.Sightings.Delete(name)
				delete(running, name)
			}
		}
		for name, target := range wanted {
			if running[name] == nil {
				running[name] = newLink(l, name, target)
			}
			running[name].aim(ctx, target)
		}
	}
}

// kick wakes the reader of a channel with room for one.
func kick(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
