package xds

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
)

// roster holds the calls that are open, by the fleet that they may read.
type roster struct {
	limit int

	mu     sync.Mutex
	fleets map[*fleet]map[*call]struct{}
}

func (r *roster) add(f *fleet, c *call) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.fleets[f]) >= r.limit {
		return errLimit("streams of one fleet", r.limit)
	}
	if r.fleets == nil {
		r.fleets = map[*fleet]map[*call]struct{}{}
	}
	if r.fleets[f] == nil {
		r.fleets[f] = map[*call]struct{}{}
	}
	r.fleets[f][c] = struct{}{}
	return nil
}

func (r *roster) remove(f *fleet, c *call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if delete(r.fleets[f], c); len(r.fleets[f]) == 0 {
		delete(r.fleets, f)
	}
}

func (r *roster) of(f *fleet) []*call {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.fleets[f]))
}

// all returns every call, with the fleets mixed.
func (r *roster) all() (calls []*call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, members := range r.fleets {
		calls = slices.AppendSeq(calls, maps.Keys(members))
	}
	rand.Shuffle(len(calls), func(i, j int) { calls[i], calls[j] = calls[j], calls[i] })
	return calls
}
