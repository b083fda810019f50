package xds

import (
	"time"

	"google.golang.org/grpc/mem"

	"github.com/pennant/pennant/snapshot"
)

// variant is a form of the protocol.
type variant uint8

const (
	stateOfTheWorld variant = iota
	delta
)

// scope is the types that a stream can carry. The zero value is all, as in ADS.
type scope struct {
	single bool
	only   snapshot.Type
}

func (s scope) carries(t snapshot.Type) bool { return !s.single || t == s.only }

const numTypes = int(snapshot.ExtensionConfig) + 1

// sendOrder puts clusters before what routes to them, and parents before the
// children that they wait for.
var sendOrder = [numTypes]snapshot.Type{
	snapshot.Runtime, snapshot.Cluster, snapshot.Endpoint, snapshot.Listener,
	snapshot.ExtensionConfig, snapshot.ScopedRoute, snapshot.Route, snapshot.Secret,
}

// isConfig reports whether a type counts towards a snapshot's ConfigHash.
func isConfig(t snapshot.Type) bool { return t != snapshot.Endpoint && t != snapshot.Secret }

// isRoot reports whether Envoy asks for all resources of a type, not for names
// that it learnt from a parent.
func isRoot(t snapshot.Type) bool {
	return t == snapshot.Cluster || t == snapshot.Listener || t == snapshot.ScopedRoute
}

// session is the protocol state of one stream. It has no goroutine, lock or
// clock: handle takes in a request, and flush says what to send.
//
// The proxy is taken to have been sent all that it subscribes to in snapshot.
// Only the exceptions are stored, so a session's work follows what changes.
type session struct {
	variant  variant
	scope    scope
	grace    time.Duration
	snapshot *snapshot.Snapshot
	commons  *commons
	subs     [numTypes]subscription
	nonce    uint64 // the last one used

	// These only date changes and responses, and decide nothing.
	edition *edition // that of snapshot, if it is known
	now     moment   // of the latest flush

	// stirred is set by everything but the plain flow of endpoints and secrets,
	// which skips the work on ordering and progress.
	stirred bool
	// resumed asks flush to restore lately removed clusters.
	resumed bool
	// warming is set while the proxy has asked for endpoints but not for
	// clusters, as a reconnecting Envoy does until no cluster warms. Some clients
	// never ask for clusters, so it lapses at warmUntil.
	warming   bool
	warmUntil time.Time
	// linked caches that the proxy subscribes to all that its listeners name.
	linked bool
	// wakeAt is when the next kept cluster is due to go, or zero.
	wakeAt time.Time

	milestones []milestone
	config     snapshot.Hash
	rejection  Rejection

	outbox []*response
}

// response is a response of either variant, before it is encoded.
type response struct {
	variant   variant
	typ       snapshot.Type
	version   snapshot.Hash
	nonce     uint64
	resources []*snapshot.Resource
	removed   []string
	// body, if it is set, is the encodings of resources in one piece.
	body mem.SliceBuffer
}

// output is the result of a flush.
type output struct {
	responses []*response
	wakeAt    time.Time // when to flush again if nothing else happens, or zero
	config    snapshot.Hash
	rejection Rejection
}

func newSession(v variant, s *snapshot.Snapshot, grace time.Duration, nonce uint64) *session {
	n := &session{variant: v, grace: grace, snapshot: s, commons: new(commons), nonce: nonce}
	for t := range n.subs {
		n.subs[t].typ = snapshot.Type(t)
		n.subs[t].fullState = v == stateOfTheWorld && isRoot(snapshot.Type(t))
	}
	return n
}

// flush moves the session to an edition and returns all that can be sent now.
func (s *session) flush(e *edition, now time.Time) output {
	s.stirred = s.stirred || e.snapshot.ConfigHash() != s.snapshot.ConfigHash() || due(s.wakeAt, now)
	for t := range s.subs {
		// An opening knows of nothing but one snapshot.
		if sub := &s.subs[t]; sub.blank && (e.snapshot != s.snapshot || s.resumed || len(sub.kept) > 0) {
			s.spellOut(sub)
		}
	}
	s.now = momentOf(now)
	s.advance(e)
	if s.resumed {
		s.restore(e.removed, now)
	}
	if s.stirred {
		s.limitWarming(now)
		s.release(now)
		s.followSecrets()
	}
	for _, t := range sendOrder {
		if sub := &s.subs[t]; sub.hasWork() && (s.stirred || !isConfig(t)) {
			s.respond(sub)
		}
	}
	if s.stirred {
		s.startGrace(now)
		s.review()
	}
	out := output{s.outbox, s.wakeAt, s.config, s.rejection}
	s.outbox, s.stirred = nil, false
	return out
}

func due(at, now time.Time) bool { return !at.IsZero() && !now.Before(at) }

// advance turns the difference from the previous snapshot into pending changes.
func (s *session) advance(e *edition) {
	// The changes of editions that were skipped all count from the first of them.
	var published moment
	if s.edition != nil && s.edition != e {
		published = s.edition.supersededAt
	}
	previous, next := s.snapshot, e.snapshot
	s.snapshot, s.edition = next, e
	// Clusters are the first type, and which are kept decides which endpoints are.
	for t := range s.subs {
		sub := &s.subs[t]
		if !s.scope.carries(sub.typ) || previous.Version(sub.typ) == next.Version(sub.typ) {
			continue
		}
		for before, after := range previous.Diff(next, sub.typ) {
			s.noteChange(sub, before, after, published)
		}
		if sub.typ == snapshot.Listener {
			s.retryRejected(sub)
		}
	}
}

func (s *session) noteChange(sub *subscription, before, after *snapshot.Resource, published moment) {
	either, have := before, holding(before)
	if before == nil {
		either = after
	}
	name := either.Ref().Name
	if k, ok := sub.kept[name]; ok {
		have = k.held
		delete(sub.kept, name)
		s.stirred = true
	}
	if sub.typ != snapshot.Cluster && isConfig(sub.typ) && (sub.typ != snapshot.Route || after == nil) {
		s.linked = false
	}
	if sub.covers(name) {
		sub.merge(name, change{have: have, published: published})
	}
	if after == nil && !s.keep(sub, name, have) && !sub.requested {
		delete(sub.pending, name) // It may have been awaited.
	}
}

// lookup returns what the proxy should have under a name, or nil.
func (s *session) lookup(sub *subscription, name string) *snapshot.Resource {
	if r := s.snapshot.Get(snapshot.Ref{Type: sub.typ, Name: name}); r != nil {
		return r
	}
	return sub.kept[name].resource
}

// all visits the snapshot's resources of a type without the cost of sorting.
func (s *session) all(t snapshot.Type, visit func(*snapshot.Resource)) {
	var none *snapshot.Snapshot
	for _, r := range none.Diff(s.snapshot, t) {
		visit(r)
	}
}
