// Package share keeps each fleet within its limit on resources, at the cost of the namespaces
// that ask for the most. Were a fleet left to pass it, one of them could freeze the routes of all.
package share

import (
	"cmp"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
)

// Ask is the most resources that one object can add to one fleet.
type Ask struct {
	Fleet     fleet.ID
	Kind      string
	Object    frontend.Name
	Created   time.Time
	Resources int
}

// tenant is a namespace on one fleet.
type tenant struct {
	fleet     fleet.ID
	namespace string
}

type askKey struct {
	tenant
	kind, name string
}

func (a Ask) key() askKey { return askKey{tenant{a.Fleet, a.Object.Namespace}, a.Kind, a.Object.Name} }

// Shares says which objects their fleets have no room for.
type Shares struct {
	// cut has the tenants that ask for more than their share. It is empty until a fleet is full.
	cut     *graph.Collection[tenant, struct{}]
	surplus *graph.Collection[askKey, struct{}]
}

// Asker is the objects of one kind.
type Asker struct {
	asked     *graph.Collection[askKey, int] // by tenant and kind, with no name
	contested func(cut *graph.Collection[tenant, struct{}]) *graph.Collection[askKey, Ask]
}

// From returns some objects as an asker. asks returns at most one for a fleet.
func From[K comparable, V any](objects *graph.Collection[K, V], asks func(V) []Ask) Asker {
	asked := graph.Sum(objects, func(_ K, object V, add func(askKey, int)) {
		for _, ask := range asks(object) {
			add(askKey{tenant: ask.key().tenant, kind: ask.Kind}, ask.Resources)
		}
	})
	return Asker{asked, func(isCut *graph.Collection[tenant, struct{}]) *graph.Collection[askKey, Ask] {
		return graph.FlatMap(objects, graph.Same, func(r *graph.Reader, _ K, object V) (all map[askKey]Ask) {
			for _, ask := range asks(object) {
				if _, cut := isCut.Get(r, ask.key().tenant); cut && ask.Resources > 0 {
					if all == nil {
						all = map[askKey]Ask{}
					}
					all[ask.key()] = ask
				}
			}
			return all
		})
	}}
}

// Divide gives each fleet so much room. There is at least one asker, and no two have one kind.
func Divide(room int, askers ...Asker) Shares {
	byKind := joined(askers, func(a Asker) *graph.Collection[askKey, int] { return a.asked })
	asked := graph.Sum(byKind, func(key askKey, resources int, add func(tenant, int)) { add(key.tenant, resources) })
	byFleet := graph.NewIndex(asked, func(t tenant, _ int) []fleet.ID { return []fleet.ID{t.fleet} })
	totals := graph.Sum(asked, func(t tenant, resources int, add func(fleet.ID, int)) { add(t.fleet, resources) })
	ceilings := graph.Map(totals, graph.Same, func(r *graph.Reader, id fleet.ID, total int) (int, bool) {
		if total <= room {
			return 0, false
		}
		return ceiling(byFleet.List(r, id, cmp.Compare), room), true
	})
	cuts := graph.Map(asked, graph.Same, func(r *graph.Reader, t tenant, resources int) (int, bool) {
		share, full := ceilings.Get(r, t.fleet)
		return share, full && resources > share
	})

	// Apart from the size of the share, which moves with every other tenant's objects.
	isCut := graph.Map(cuts, graph.Same, func(*graph.Reader, tenant, int) (struct{}, bool) { return struct{}{}, true })
	contested := joined(askers, func(a Asker) *graph.Collection[askKey, Ask] { return a.contested(isCut) })
	return Shares{isCut, graph.Surplus(contested, cuts,
		func(key askKey, ask Ask) (tenant, int) { return key.tenant, ask.Resources },
		func(a, b Ask) int {
			return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.Object.Name, b.Object.Name), cmp.Compare(a.Kind, b.Kind))
		})}
}

func joined[V any](askers []Asker, of func(Asker) *graph.Collection[askKey, V]) *graph.Collection[askKey, V] {
	var all []*graph.Collection[askKey, V]
	for _, asker := range askers {
		all = append(all, of(asker))
	}
	return graph.Join(all[0], all[1:]...)
}

// ceiling returns the most that any one may have, if all are to fit. The smallest ask comes first.
func ceiling(asks []int, left int) int {
	for i, ask := range asks {
		if even := left / (len(asks) - i); ask > even {
			return even
		}
		left -= ask
	}
	return left + asks[len(asks)-1]
}

// Refuses says whether the namespace has had its share before this object.
func (s Shares) Refuses(r *graph.Reader, ask Ask) bool {
	if _, cut := s.cut.Get(r, ask.key().tenant); !cut {
		return false // and shares one read with its whole namespace
	}
	_, refused := s.surplus.Get(r, ask.key())
	return refused
}
