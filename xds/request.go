package xds

import (
	"encoding/hex"
	"iter"
	"maps"

	"github.com/pennant/pennant/snapshot"
)

const wildcard = "*"

// request is a request of either variant.
type request struct {
	typ     snapshot.Type
	nonce   uint64 // of the response that it replies to
	failure string // not empty in a rejection; it may hold secrets

	// State of the world.
	version   string
	names     []string
	sameNames bool // names is left out, being the same as in the last request

	// Delta.
	subscribe, unsubscribe []string
	listed                 map[string]string // the versions held from an earlier stream
}

// isPlain reports whether a request does no more than accept a response.
func (r *request) isPlain(v variant) bool {
	return r.failure == "" && (r.sameNames || v == delta && len(r.subscribe)+len(r.unsubscribe) == 0)
}

// handle takes in a request, and reports whether a flush is called for.
func (s *session) handle(r *request) bool {
	sub := &s.subs[r.typ]
	first := !sub.requested
	sub.requested = true
	s.stirred = s.stirred || isConfig(r.typ) || sub.troubled || first && s.scope.single ||
		r.typ == snapshot.Secret && s.rejection.Message != ""
	if first && r.typ == snapshot.Cluster {
		sub.kept = nil // Those were a guess, and the request says more.
	}
	s.spellOut(sub)
	if !r.isPlain(s.variant) {
		sub.unfold()
	}
	s.judge(sub, r)
	if s.variant == delta {
		s.handleDelta(sub, r, first)
	} else {
		s.handleStateOfTheWorld(sub, r, first)
	}
	if first && isConfig(r.typ) {
		s.restartGrace()
	}
	if len(sub.flights) == 0 && (!sub.wildcard || len(sub.pending) == 0) {
		sub.dropped = extent{}
	}
	s.noteWarming(sub, r, first)
	return s.stirred || sub.hasWork()
}

func (s *session) noteWarming(sub *subscription, r *request, first bool) {
	switch {
	case s.scope.single:
	case first && sub.typ == snapshot.Endpoint && !s.subs[snapshot.Cluster].requested:
		s.warming, s.stirred = len(sub.names) > 0, true
		// The cluster that warms may have been removed since.
		s.resumed = r.version != "" || s.variant == delta
	case !s.warming:
	case sub.typ == snapshot.Cluster,
		// A running Envoy asks for listeners before it can reply to anything.
		sub.typ == snapshot.Endpoint && len(sub.flights) == 0 && !s.subs[snapshot.Listener].wildcard:
		s.warming, s.stirred = false, true
	}
}

// handleStateOfTheWorld turns a full list of names into changes of interest.
func (s *session) handleStateOfTheWorld(sub *subscription, r *request, first bool) {
	// A request that crossed a response gets no answer of its own. Its names
	// still count, and go with the next change or the next current request: a
	// steady flow of responses could otherwise keep them out for ever.
	crossed := sub.lastNonce != 0 && r.nonce != sub.lastNonce
	if r.sameNames {
		sub.stale = sub.stale && crossed
		return
	}
	defer func() { sub.stale = crossed }()
	sub.named = sub.named || len(r.names) > 0
	if !first || !s.start(sub, r.names) {
		s.setNames(sub, r.names)
	}
	switch {
	case !sub.wildcard && len(sub.names) == 0:
		// Envoy does not reply for a type that it no longer uses.
		sub.flights, sub.retries, sub.unacked, sub.owed = nil, nil, nil, false
	case first:
		sub.owed = true
		if sub.typ == snapshot.Cluster {
			s.resumed = r.version != "" && (!sub.wildcard || r.version != s.snapshot.Version(sub.typ).String())
		}
	}
}

func (s *session) setNames(sub *subscription, names []string) {
	wanted := make(map[string]struct{}, len(names))
	for _, name := range names {
		wanted[name] = struct{}{}
	}
	_, all := wanted[wildcard]
	all = all || !sub.named && isRoot(sub.typ)
	for name := range wanted {
		if _, has := sub.names[name]; !has && name != wildcard {
			s.subscribe(sub, name)
		}
	}
	s.setWildcard(sub, all)
	for name := range sub.names {
		if _, ok := wanted[name]; !ok {
			s.unsubscribe(sub, name)
		}
	}
}

func (s *session) handleDelta(sub *subscription, r *request, first bool) {
	if !first {
		s.changeNames(sub, r)
		return
	}
	awaited := sub.pending
	sub.pending = nil
	if len(r.unsubscribe) > 0 || !s.start(sub, r.subscribe) {
		s.changeNames(sub, r)
	}
	if len(r.subscribe)+len(r.unsubscribe) == 0 && isRoot(sub.typ) {
		s.setWildcard(sub, true)
	}
	s.resume(sub, r.listed, awaited)
	sub.awaited = nil
}

func (s *session) changeNames(sub *subscription, r *request) {
	if sub.changeSharedNames(r.subscribe, r.unsubscribe) {
		return
	}
	for _, name := range r.unsubscribe {
		_, named := sub.names[name]
		switch {
		case name == wildcard:
			s.setWildcard(sub, false)
		case named && sub.wildcard:
			// The proxy cannot tell whether the wildcard covers the name.
			sub.touch(name, s.sent(sub, name), true)
			fallthrough
		case named:
			s.unsubscribe(sub, name)
		}
	}
	for _, name := range r.subscribe {
		if name == wildcard {
			s.setWildcard(sub, true)
		} else {
			s.subscribe(sub, name)
		}
	}
}

// resume takes the word of a reconnecting delta proxy for what it holds.
// awaited has the names that a parent sent on this stream waits for.
func (s *session) resume(sub *subscription, listed map[string]string, awaited map[string]change) {
	// After a rejection Envoy's list of listeners can be wrong, and an identical
	// listener costs it nothing. If it asks for endpoints before clusters, some
	// cluster is warming and there is no telling which.
	distrust := sub.typ == snapshot.Listener || sub.typ == snapshot.Endpoint && !s.subs[snapshot.Cluster].requested
	if len(listed) > 0 {
		s.spellOut(sub)
	}
	for name, version := range listed {
		if name == "" || !sub.covers(name) {
			continue
		}
		have, want := held{hash: parseVersion(version)}, s.lookup(sub, name)
		if want != nil && want.Hash() == have.hash {
			have.resource = want
		}
		_, warming := sub.awaited[name]
		put(&sub.pending, name, change{have: have, force: distrust || warming || awaited[name].force})
		if want == nil {
			s.keep(sub, name, have)
		}
	}
}

// parseVersion returns a hash that no resource has if version is not one.
func parseVersion(version string) snapshot.Hash {
	b, err := hex.DecodeString(version)
	if err != nil || len(b) != len(snapshot.Hash{}) || snapshot.Hash(b) == (snapshot.Hash{}) {
		return snapshot.Hash{1}
	}
	return snapshot.Hash(b)
}

// sent returns what the proxy was last sent under a name that is not pending.
func (s *session) sent(sub *subscription, name string) held {
	if !sub.covers(name) {
		return held{}
	}
	if k, ok := sub.kept[name]; ok {
		return k.held
	}
	return holding(s.lookup(sub, name))
}

// subscribe makes sure of an answer, whatever the proxy was sent before.
func (s *session) subscribe(sub *subscription, name string) {
	if name != "" {
		sub.touch(name, s.sent(sub, name), true)
		if _, has := sub.names[name]; !has {
			sub.ownNames()
			put(&sub.names, name, struct{}{})
			sub.nameBytes += len(name)
		}
		s.unlink(sub)
	}
}

func (s *session) unsubscribe(sub *subscription, name string) {
	sub.ownNames()
	delete(sub.names, name)
	sub.nameBytes -= len(name)
	sub.dropped = sub.dropped.plus(extent{1, len(name)})
	if !sub.wildcard {
		sub.forget(name)
		s.unlink(sub)
	}
}

func (s *session) setWildcard(sub *subscription, on bool) {
	if on == sub.wildcard {
		return
	}
	s.unlink(sub)
	if on {
		s.all(sub.typ, func(r *snapshot.Resource) {
			if name := r.Ref().Name; !sub.covers(name) {
				sub.touch(name, held{}, false)
			}
		})
		sub.wildcard, sub.owed = true, true
		return
	}
	sub.wildcard = false
	for _, names := range []iter.Seq[string]{maps.Keys(sub.pending), maps.Keys(sub.unacked), maps.Keys(sub.kept)} {
		for name := range names {
			if !sub.covers(name) {
				sub.forget(name)
			}
		}
	}
}
