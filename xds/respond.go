package xds

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"github.com/pennant/pennant/snapshot"
)

// maxResponseSize keeps a response that can be split under the 4 MiB that gRPC
// clients accept by default.
const maxResponseSize = 3 << 20

// respond sends those pending changes of a type that need not wait.
func (s *session) respond(sub *subscription) {
	if sub.blank {
		s.open(sub)
		return
	}
	sub.unfold()
	candidates := len(sub.pending)
	items, waiting := s.choose(sub)
	if waiting && sub.fullState {
		return // Leaving out what has to wait could delete it.
	}
	if sub.typ == snapshot.Listener {
		items = s.deferListenerRemovals(sub, items, waiting)
	}
	// Removals go first, since an addition may need what they free.
	slices.SortFunc(items, func(a, b item) int {
		if (a.resource == nil) == (b.resource == nil) {
			return strings.Compare(a.name, b.name)
		}
		if a.resource == nil {
			return -1
		}
		return 1
	})
	// An empty first response would tell a starting Envoy that it has it all.
	for owed := sub.owed && !waiting; owed || len(items) > 0; owed = false {
		n := s.fitting(sub, items)
		s.send(sub, items[:n], true)
		items = items[n:]
	}
	shrink(&sub.pending, candidates)
	s.sendRetries(sub)
}

// choose returns the pending changes that can go now, and whether others have
// to wait. It drops those that need no response.
func (s *session) choose(sub *subscription) (items []item, waiting bool) {
	items = make([]item, 0, len(sub.pending))
	for name, c := range sub.pending {
		want := s.lookup(sub, name)
		_, kept := sub.kept[name]
		switch {
		case want == nil && kept, !c.force && holding(want).hash == c.have.hash:
			delete(sub.pending, name)
		case want == nil && s.variant == stateOfTheWorld && !sub.fullState:
			// There is no way to say so. The proxy drops it with its parent.
			sub.forget(name)
			s.stirred = s.stirred || sub.troubled
		case want != nil && want.Hash() != c.have.hash && s.lacksCluster(want):
			waiting = true
		default:
			items = append(items, item{name, want})
		}
	}
	return items, waiting
}

// fitting returns how many of the items go into one response.
func (s *session) fitting(sub *subscription, items []item) int {
	if sub.fullState {
		return len(items)
	}
	size := 0
	for i, it := range items {
		size += len(it.name)
		if it.resource != nil {
			size += len(s.variant.encoded(it.resource))
		}
		if size > maxResponseSize && i > 0 {
			return i
		}
	}
	return len(items)
}

// send queues one response. Its items are pending changes if fresh is set, and
// otherwise repeat part of a rejected response.
func (s *session) send(sub *subscription, items []item, fresh bool) {
	s.nonce++
	r := &response{variant: s.variant, typ: sub.typ, version: s.snapshot.Version(sub.typ), nonce: s.nonce}
	if sub.unacked == nil {
		sub.unacked = make(map[string]attempt, len(items))
	}
	var changed moment
	for _, it := range items {
		have := sub.unacked[it.name].good
		if fresh {
			c := sub.pending[it.name]
			have, changed = c.have, changed.earlier(c.published)
			delete(sub.pending, it.name)
		}
		s.record(sub, it, have)
		switch {
		case sub.fullState:
		case it.resource == nil:
			r.removed = append(r.removed, it.name)
		default:
			r.resources = append(r.resources, it.resource)
		}
	}
	if sub.fullState {
		s.fill(sub, r)
	}
	s.outbox = append(s.outbox, r)
	sub.flights = append(sub.flights, flight{nonce: s.nonce, config: s.snapshot.ConfigHash(), items: items, sent: s.now, changed: changed})
	sub.lastNonce, sub.owed = s.nonce, false
	if s.variant == stateOfTheWorld && sub.typ == snapshot.ScopedRoute && len(r.resources) == 0 {
		// An Envoy that has stopped using scopes still asks for all of them,
		// and does not reply when there are none.
		s.judge(sub, &request{nonce: s.nonce})
	}
}

// record notes that an item replaces have in the response being built.
func (s *session) record(sub *subscription, it item, have held) {
	a, ok := sub.unacked[it.name]
	if !ok {
		a = attempt{good: have, since: s.nonce}
	}
	a.nonce, a.removal = s.nonce, it.resource == nil
	if a.removal {
		a.good, a.since = held{}, s.nonce
	}
	sub.unacked[it.name] = a
	if it.resource != nil && it.resource.Hash() != have.hash {
		for ref := range it.resource.Awaits(have.resource) {
			s.sendAgain(ref)
		}
	}
}

// fill lists every resource that the proxy should have in a full-state response.
func (s *session) fill(sub *subscription, r *response) {
	add := func(resource *snapshot.Resource) {
		if resource != nil {
			r.resources = append(r.resources, resource)
		}
	}
	if sub.wildcard {
		r.resources = make([]*snapshot.Resource, 0, s.snapshot.Len(sub.typ)+len(sub.kept))
		s.all(sub.typ, add)
	} else {
		for _, name := range slices.Sorted(maps.Keys(sub.names)) {
			add(s.snapshot.Get(snapshot.Ref{Type: sub.typ, Name: name}))
		}
	}
	current := len(r.resources)
	for _, name := range slices.Sorted(maps.Keys(sub.kept)) {
		add(sub.kept[name].resource)
	}
	for _, name := range slices.Sorted(maps.Keys(sub.pending)) {
		add(sub.pending[name].have.resource) // Only deferred removals are left.
	}
	if extra := r.resources[current:]; len(extra) > 0 {
		// This is not the snapshot's content, so it must not have its version.
		h := sha256.New()
		h.Write(r.version[:])
		for _, resource := range extra {
			hash := resource.Hash()
			h.Write(hash[:])
		}
		r.version = snapshot.Hash(h.Sum(nil))
	}
}
