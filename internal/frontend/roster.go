package frontend

import (
	"sync"

	"github.com/pennant/pennant/internal/census"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// Roster lists the fleets for readers outside the graph.
type Roster struct {
	mu     sync.Mutex
	fleets map[fleet.ID]enrolled
	// counters is lazy, since a group's status changes far more often than it is looked at.
	counters map[holder]func() map[string]status.Version
}

// holder is an object whose status stores counters.
type holder struct {
	ledger *status.Ledger
	name   Name
}

type enrolled struct {
	census.Fleet
	holder holder
	key    string
}

// RosterEntry is a fleet, and the version that status has stored for it, if any.
type RosterEntry struct {
	census.Fleet
	Stored status.Version
}

func newRoster() *Roster {
	return &Roster{fleets: map[fleet.ID]enrolled{}, counters: map[holder]func() map[string]status.Version{}}
}

func (r *Roster) enrol(fleets *graph.Collection[fleet.ID, Fleet], ledger *status.Ledger) {
	graph.Watch(fleets, func(id fleet.ID, f Fleet, present bool) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if present {
			r.fleets[id] = enrolled{census.Fleet{Owner: f.Owner, Relay: f.Relay}, holder{ledger, f.Counter.Object}, f.Counter.Key}
		} else {
			delete(r.fleets, id)
		}
	})
}

func followCounters[T source.Object, S any](r *Roster, shape status.Shape[T, S], reports *graph.Collection[Name, status.Report[T, S]]) {
	graph.Watch(reports, func(name Name, report status.Report[T, S], present bool) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if object := report.Object; present {
			r.counters[holder{shape.Ledger, name}] = func() map[string]status.Version { return shape.Versions(shape.Status(object)) }
		} else {
			delete(r.counters, holder{shape.Ledger, name})
		}
	})
}

// List returns the chosen fleets, in no order.
func (r *Roster) List(chosen func(fleet.ID) bool) (entries []RosterEntry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	stored := map[holder]map[string]status.Version{}
	for id, f := range r.fleets {
		if !chosen(id) {
			continue
		}
		if _, known := stored[f.holder]; !known && r.counters[f.holder] != nil {
			stored[f.holder] = r.counters[f.holder]()
		}
		entries = append(entries, RosterEntry{f.Fleet, stored[f.holder][f.key]})
	}
	return entries
}
