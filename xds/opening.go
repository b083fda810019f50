package xds

import (
	"maps"
	"slices"
	"sync"
	"weak"

	"github.com/pennant/pennant/snapshot"
)

// The proxies of a fleet ask for the same clusters and endpoints, and are first
// sent the same responses. This file lets their sessions share that work, and
// put off their state for each name until something but an acceptance happens:
//
//   - a blank subscription stands for every name being pending, until spellOut;
//   - a flight of an opening stands for its names being unacked, until unfold;
//   - shared names are replaced by changeSharedNames, or copied by ownNames before they change.

// commons is what the sessions of one fleet share. Its pointers are weak, so it
// holds nothing that no session needs.
type commons struct {
	mu       sync.Mutex
	openings [delta + 1][numTypes]weak.Pointer[opening]
}

// opening is the immutable answer to a blank subscription.
type opening struct {
	version   snapshot.Hash
	names     *nameSet // nil for a wildcard
	responses []*response
	flights   []flight
	// awaits has the names, by type, that the resources wait for.
	awaits [numTypes]map[string]struct{}
}

// start takes the names of a first request as a blank subscription, if they ask
// for all clusters or for endpoints by name. Neither ever has to wait.
func (s *session) start(sub *subscription, names []string) bool {
	switch {
	case sub.typ == snapshot.Cluster && (len(names) == 0 || slices.Equal(names, []string{wildcard})):
		sub.wildcard, sub.owed = true, true
	case sub.typ == snapshot.Endpoint && len(names) > 0 && !slices.Contains(names, wildcard) && !slices.Contains(names, ""):
		sub.shared = intern(names)
		sub.names, sub.nameBytes = sub.shared.names, sub.shared.bytes
	default:
		return false
	}
	sub.blank = true
	return true
}

// open answers a blank subscription.
func (s *session) open(sub *subscription) {
	o := s.commons.opening(s, sub)
	for i, shared := range o.responses {
		s.nonce++
		r := *shared
		r.nonce = s.nonce
		s.outbox = append(s.outbox, &r)
		sub.flights = append(sub.flights, flight{nonce: s.nonce, config: s.snapshot.ConfigHash(), items: o.flights[i].items, opening: o, sent: s.now})
		sub.lastNonce = s.nonce
	}
	sub.blank, sub.owed = false, false
	for t, names := range o.awaits {
		switch child := &s.subs[t]; {
		case !child.requested && s.variant == delta:
			child.awaited = names
		case child.requested:
			for name := range names {
				s.sendAgain(snapshot.Ref{Type: child.typ, Name: name})
			}
		}
	}
}

// opening returns the answer to a blank subscription. A new one comes from a
// scratch session that takes the long way, so the two ways cannot differ.
func (c *commons) opening(s *session, sub *subscription) *opening {
	c.mu.Lock()
	defer c.mu.Unlock()
	latest, version := &c.openings[s.variant][sub.typ], s.snapshot.Version(sub.typ)
	if o := latest.Value(); o != nil && o.version == version && o.names == sub.shared {
		return o
	}
	scratch, copied := newSession(s.variant, s.snapshot, 0, 0), *sub
	scratch.scope = scope{single: true, only: sub.typ}
	scratch.spellOut(&copied)
	scratch.respond(&copied)

	o := &opening{version: version, names: sub.shared, responses: scratch.outbox, flights: copied.flights}
	for _, r := range o.responses {
		r.join()
		for _, resource := range r.resources {
			for ref := range resource.Awaits(nil) {
				put(&o.awaits[ref.Type], ref.Name, struct{}{})
			}
		}
	}
	*latest = weak.Make(o)
	return o
}

// spellOut makes pending all that a blank subscription covers.
func (s *session) spellOut(sub *subscription) {
	if !sub.blank {
		return
	}
	sub.blank = false
	if sub.wildcard {
		sub.pending = make(map[string]change, s.snapshot.Len(sub.typ))
		s.all(sub.typ, func(r *snapshot.Resource) { sub.pending[r.Ref().Name] = change{} })
		return
	}
	sub.pending = make(map[string]change, len(sub.names))
	for name := range sub.names {
		sub.pending[name] = change{force: true}
	}
}

// folded reports whether the flights are those of an opening. They are all or
// none, since any later response unfolds them.
func (sub *subscription) folded() bool { return len(sub.flights) > 0 && sub.flights[0].opening != nil }

// unfold enters the names of an opening's flights in unacked.
func (sub *subscription) unfold() {
	if !sub.folded() {
		return
	}
	sub.unacked = make(map[string]attempt, len(sub.flights[0].items))
	for i, f := range sub.flights {
		for _, it := range f.items {
			sub.unacked[it.name] = attempt{since: f.nonce, nonce: f.nonce, removal: it.resource == nil}
		}
		sub.flights[i].opening = nil
	}
}

func (sub *subscription) ownNames() {
	if sub.shared != nil {
		sub.names, sub.shared = maps.Clone(sub.names), nil
	}
}
