package xds

import (
	"slices"

	"github.com/pennant/pennant/snapshot"
)

// ProxyState is what the proxy on one stream runs. Accepted changes to
// endpoints and secrets do not alter it.
type ProxyState struct {
	Fleet, UID string
	// Stream is unique in the process. One node can have several streams.
	Stream uint64
	// Node is the proxy's node.id, shortened if need be. Nothing verifies it.
	Node string
	// EnvoyVersion is what an Envoy says of itself, such as "1.40.0". It is empty for other clients.
	EnvoyVersion string
	Connected    bool
	// SingleType marks a stream of CDS, EDS or the like, of which one proxy can
	// have many. Its Config speaks only for the type that it carries.
	SingleType bool
	// Config is the ConfigHash of the newest snapshot of which the proxy has
	// accepted all that it needs: listeners and clusters, the route tables that
	// those listeners name, and whatever else it subscribes to. Clusters in
	// their grace period do not count. It is zero until there is one.
	Config snapshot.Hash
	// Rejection is zero unless the proxy has rejected something and has not
	// accepted its replacement.
	Rejection Rejection
	// Stuck means that a route or listener has been held back for 30 seconds,
	// because the proxy has not answered for a cluster that it names.
	Stuck bool
}

// Rejection is a proxy's refusal of a response.
type Rejection struct {
	// Type is Secret, too, for a listener or the like that refers to a secret
	// which the proxy has rejected.
	Type snapshot.Type
	// Config is the ConfigHash of the newest snapshot that is known to hold the
	// rejected content. It is zero while a secret that is yet to be answered may be the cause.
	Config snapshot.Hash
	// Message is the proxy's reason, on one line, without secrets and at most
	// 1 KiB long. It is never empty.
	Message string
}

// milestone is a configuration that has been sent in full. The proxy runs it
// once it has accepted every response up to nonce.
type milestone struct {
	config snapshot.Hash
	nonce  uint64
}

// review brings config and rejection up to date.
func (s *session) review() {
	s.rejection = Rejection{}
	sent := true
	var oldest, newest uint64 // of the unanswered responses
	for _, t := range sendOrder {
		sub := &s.subs[t]
		if r := s.standing(sub); r != nil && (s.rejection.Message == "" || isConfig(r.Type) && !isConfig(s.rejection.Type)) {
			if s.rejection = r.Rejection; isConfig(r.Type) && s.awaitsSecrets(sub) {
				s.rejection.Config = snapshot.Hash{}
			}
		}
		if !isConfig(t) {
			continue
		}
		sent = sent && s.allSent(sub)
		if n := len(sub.flights); n > 0 {
			newest = max(newest, sub.flights[n-1].nonce)
			if oldest == 0 || sub.flights[0].nonce < oldest {
				oldest = sub.flights[0].nonce
			}
		}
	}
	if sent && s.isLinked() {
		config := s.snapshot.ConfigHash()
		s.milestones = slices.DeleteFunc(s.milestones, func(m milestone) bool { return m.nonce >= newest })
		s.milestones = append(s.milestones, milestone{config, newest})
	}
	for len(s.milestones) > 0 && (oldest == 0 || s.milestones[0].nonce < oldest) {
		s.config, s.milestones = s.milestones[0].config, s.milestones[1:]
	}
}

func (s *session) allSent(sub *subscription) bool {
	if !sub.requested && s.scope.single {
		return sub.typ != s.scope.only
	}
	if !sub.requested {
		// A starting Envoy asks for listeners only once its clusters are ready.
		return s.snapshot.Len(sub.typ) == 0 || sub.typ != snapshot.Cluster && sub.typ != snapshot.Listener
	}
	return len(sub.pending) == 0 && !sub.owed && !sub.troubled
}

// standing returns the latest rejection of a type that still stands, or nil.
func (s *session) standing(sub *subscription) *rejection {
	if !sub.troubled {
		return nil
	}
	var latest *rejection
	for _, a := range sub.unacked {
		if a.rejection != nil && (latest == nil || a.rejection.nonce > latest.nonce) {
			latest = a.rejection
		}
	}
	sub.troubled = latest != nil
	if latest != nil && !s.replacing(sub) {
		latest.Config = s.snapshot.ConfigHash()
	}
	return latest
}

// replacing reports whether anything that may clear a rejection is on its way.
func (s *session) replacing(sub *subscription) bool {
	for name := range sub.pending {
		if sub.unacked[name].rejection != nil || sub.fullState && s.lookup(sub, name) != nil {
			return true
		}
	}
	return len(sub.flights) > 0 || len(sub.retries) > 0
}

// unlink notes that a subscription changed in a way that isLinked may see.
func (s *session) unlink(sub *subscription) {
	if isConfig(sub.typ) && sub.typ != snapshot.Cluster {
		s.linked = false
	}
}

// isLinked reports whether the proxy subscribes to every route table and
// extension configuration that its listeners lead to. Envoy accepts a listener
// before it has them, and serves with the old one until it does.
func (s *session) isLinked() bool {
	if s.linked || s.scope.single {
		return true
	}
	s.linked = true
	for _, t := range []snapshot.Type{snapshot.Listener, snapshot.ScopedRoute, snapshot.ExtensionConfig} {
		sub := &s.subs[t]
		visit := func(r *snapshot.Resource) {
			s.linked = s.linked && (r == nil || !slices.ContainsFunc(r.References(), s.isUnreached))
		}
		if sub.wildcard {
			s.all(t, visit)
			continue
		}
		for name := range sub.names {
			visit(s.lookup(sub, name))
		}
	}
	return s.linked
}

func (s *session) isUnreached(ref snapshot.Ref) bool {
	switch sub := &s.subs[ref.Type]; ref.Type {
	case snapshot.Route:
		return !sub.covers(ref.Name) || s.snapshot.Get(ref) == nil
	case snapshot.ExtensionConfig:
		return !sub.covers(ref.Name) // A filter can have a default in its place.
	default:
		return false
	}
}
