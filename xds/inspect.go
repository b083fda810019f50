package xds

import (
	"iter"

	"github.com/pennant/pennant/snapshot"
)

// This file is what the server may ask of a session. Nothing here changes what
// it will do.

// extent is a number of names and the sum of their lengths.
type extent struct{ names, bytes int }

func (e extent) plus(other extent) extent {
	return extent{e.names + other.names, e.bytes + other.bytes}
}

// extent returns the names that the proxy has made the session hold.
func (s *session) extent() (total extent) {
	for t := range s.subs {
		sub := &s.subs[t]
		total = total.plus(extent{len(sub.names), sub.nameBytes}).plus(sub.dropped)
	}
	return total
}

// quiet reports whether there is nothing to send and no reply to wait for.
func (s *session) quiet() bool {
	for t := range s.subs {
		if sub := &s.subs[t]; len(sub.flights) > 0 || sub.hasWork() {
			return false
		}
	}
	return true
}

// heldBack returns a resource that waits for an unanswered cluster, and the
// nonce of the oldest unanswered response of clusters. It is zero if none waits.
func (s *session) heldBack() (snapshot.Ref, uint64) {
	clusters := &s.subs[snapshot.Cluster]
	if len(clusters.flights) == 0 {
		return snapshot.Ref{}, 0
	}
	for _, t := range sendOrder {
		sub := &s.subs[t]
		if !isConfig(t) || t == snapshot.Cluster || !sub.requested {
			continue
		}
		for name, c := range sub.pending {
			if want := s.lookup(sub, name); want != nil && want.Hash() != c.have.hash && s.lacksCluster(want) {
				return want.Ref(), clusters.flights[0].nonce
			}
		}
	}
	return snapshot.Ref{}, 0
}

// backlog returns the oldest unanswered nonce of a type that has too many for
// more to be sent, or zero. Clusters do not count: a healthy Envoy withholds
// those replies for as long as one warms.
func (s *session) backlog() uint64 {
	for t := range s.subs {
		if sub := &s.subs[t]; len(sub.flights) >= maxFlights && sub.typ != snapshot.Cluster {
			return sub.flights[0].nonce
		}
	}
	return 0
}

// entry is how a proxy stands with one resource that it subscribes to.
type entry struct {
	ref snapshot.Ref
	// version is what it should have, and zero if that does not exist.
	version snapshot.Hash
	// accepted is what it last accepted, and zero if nothing.
	accepted snapshot.Hash
	// rejection is the redacted reason, if one stands.
	rejection string
}

// entries yields all that the proxy subscribes to, in no order.
func (s *session) entries() iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for t := range s.subs {
			sub := &s.subs[t]
			for name := range s.subscribed(sub) {
				if !yield(s.entry(sub, name)) {
					return
				}
			}
		}
	}
}

func (s *session) subscribed(sub *subscription) map[string]struct{} {
	if !sub.wildcard {
		return sub.names
	}
	names := make(map[string]struct{}, s.snapshot.Len(sub.typ))
	s.all(sub.typ, func(r *snapshot.Resource) { names[r.Ref().Name] = struct{}{} })
	for name := range sub.names {
		names[name] = struct{}{}
	}
	for name := range sub.kept {
		names[name] = struct{}{}
	}
	return names
}

func (s *session) entry(sub *subscription, name string) entry {
	e := entry{ref: snapshot.Ref{Type: sub.typ, Name: name}, version: s.sent(sub, name).hash}
	if sub.blank {
		return e
	}
	sub.unfold()
	e.accepted = e.version
	if c, ok := sub.pending[name]; ok {
		e.accepted = c.have.hash
	}
	if a, ok := sub.unacked[name]; ok {
		if e.accepted = a.good.hash; a.rejection != nil {
			e.rejection = a.rejection.Message
		}
	}
	return e
}
