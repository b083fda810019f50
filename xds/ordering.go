package xds

import (
	"fmt"
	"maps"
	"slices"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"

	"github.com/pennant/pennant/snapshot"
)

// This file is make before break: what has to wait, and what has to stay.

// lacksCluster reports whether r names a cluster that the proxy is yet to
// accept. Routes do not warm, so sending the cluster first is not enough. A
// client that asks for clusters by name learns them from r, and cannot wait.
func (s *session) lacksCluster(r *snapshot.Resource) bool {
	clusters := &s.subs[snapshot.Cluster]
	if !s.warming && (!clusters.wildcard || clusters.settled()) {
		return false
	}
	lacks := func(name string) bool {
		clusters.unfold()
		if c, ok := clusters.pending[name]; s.warming || ok && !c.have.exists() {
			return s.lookup(clusters, name) != nil
		}
		a, ok := clusters.unacked[name]
		return ok && !a.removal && !a.good.exists()
	}
	if s.warming || clusters.folded() || len(clusters.pending)+len(clusters.unacked) > fewClusters {
		return slices.ContainsFunc(r.References(), func(ref snapshot.Ref) bool { return ref.Type == snapshot.Cluster && lacks(ref.Name) })
	}
	unsettled := slices.AppendSeq(slices.Collect(maps.Keys(clusters.pending)), maps.Keys(clusters.unacked))
	return slices.ContainsFunc(unsettled, func(name string) bool {
		return lacks(name) && r.Refers(snapshot.Ref{Type: snapshot.Cluster, Name: name})
	})
}

// fewClusters is how many unsettled clusters are each looked up in a resource.
// That is the usual case, and spares a walk over all that a large table names.
const fewClusters = 32

// limitWarming gives a proxy one grace period to ask for clusters.
func (s *session) limitWarming(now time.Time) {
	switch {
	case !s.warming || due(s.warmUntil, now):
		s.warming, s.warmUntil = false, time.Time{}
	case s.warmUntil.IsZero():
		s.warmUntil = now.Add(s.grace)
	}
}

// creditClusters finds clusters that a state-of-the-world proxy has although it
// rejected the response with them: Envoy asks for the endpoints of those alone,
// and replies only when none is warming. One bad cluster would otherwise hold
// the routes to every new one, and after a reconnect all are new.
func (s *session) creditClusters(rejected uint64) {
	clusters := &s.subs[snapshot.Cluster]
	// Interest in an assignment proves nothing if another cluster may be its cause.
	borrowed := map[string]bool{}
	note := func(r *snapshot.Resource) {
		if r == nil {
			return
		}
		for _, ref := range r.References() {
			if ref.Type == snapshot.Endpoint && ref.Name != r.Ref().Name {
				borrowed[ref.Name] = true
			}
		}
	}
	s.all(snapshot.Cluster, note)
	for _, k := range clusters.kept {
		note(k.resource)
	}
	for _, a := range clusters.unacked {
		note(a.good.resource)
	}
	for name, a := range clusters.unacked {
		if _, asked := s.subs[snapshot.Endpoint].names[name]; asked && !borrowed[name] && !a.removal && !a.good.exists() && a.nonce <= rejected {
			a.good, a.credited = s.sent(clusters, name), true
			if c, ok := clusters.pending[name]; ok {
				a.good = c.have
			}
			clusters.unacked[name] = a
		}
	}
}

// sendAgain repeats a resource that a parent is warming on. Envoy does not ask
// for it if it already subscribes to the name.
func (s *session) sendAgain(ref snapshot.Ref) {
	sub := &s.subs[ref.Type]
	switch {
	case !s.scope.carries(ref.Type), sub.blank:
	case sub.covers(ref.Name):
		sub.touch(ref.Name, s.sent(sub, ref.Name), true)
	case !sub.requested && s.variant == delta && s.lookup(sub, ref.Name) != nil:
		// The first request may be about to list it as already held.
		sub.touch(ref.Name, held{}, true)
	}
}

// keep holds back the removal of a cluster, or of what such a cluster may need,
// and reports whether it did.
func (s *session) keep(sub *subscription, name string, have held) bool {
	switch {
	case sub.typ == snapshot.Cluster:
		c, subscribed := sub.pending[name]
		if have = c.have; !subscribed || !have.exists() {
			return false
		}
	case isConfig(sub.typ) || len(s.subs[snapshot.Cluster].kept) == 0:
		return false
	}
	put(&sub.kept, name, keptResource{held: have})
	s.stirred = true
	return true
}

// restore keeps lately removed clusters for a proxy that has reconnected and has
// not said which it holds. Its routes may still need them.
func (s *session) restore(removed []removal, now time.Time) {
	s.resumed, s.stirred = false, true
	clusters := &s.subs[snapshot.Cluster]
	for _, gone := range slices.Backward(removed) {
		if now.Sub(gone.at) >= s.grace {
			return
		}
		if clusters.requested && !clusters.covers(gone.resources[0].Ref().Name) {
			continue
		}
		for _, r := range gone.resources {
			sub, name := &s.subs[r.Ref().Type], r.Ref().Name
			if s.lookup(sub, name) != nil || sub.typ == snapshot.ExtensionConfig {
				continue
			}
			put(&sub.kept, name, keptResource{held: holding(r)})
			if sub.covers(name) {
				sub.touch(name, held{}, true)
			}
		}
	}
}

// startGrace starts the grace period of kept clusters once no route that the
// proxy runs can name them. If it rejects the routes, the clusters stay. A
// client that takes its clusters' names from its routes, as gRPC does, needs no
// period: it drops a name when the last call that uses it has ended.
func (s *session) startGrace(now time.Time) {
	s.wakeAt = s.warmUntil
	clusters := &s.subs[snapshot.Cluster]
	routed := s.subs[snapshot.Listener].requested || s.subs[snapshot.Route].requested
	if len(clusters.kept) == 0 || clusters.requested && !clusters.wildcard && routed {
		return
	}
	unused := s.subs[snapshot.Listener].settled() && s.subs[snapshot.Route].settled() &&
		s.subs[snapshot.ScopedRoute].settled() && s.subs[snapshot.ExtensionConfig].settled() && s.isLinked()
	// A credited cluster may itself cause the rejection that holds the routes
	// which would free it, so it does not wait for those.
	blocked := false
	for name, a := range clusters.unacked {
		blocked = blocked || name != wholeResponse && a.rejection != nil && !a.removal && !a.good.exists()
	}
	for name, k := range clusters.kept {
		suspect := blocked && clusters.unacked[name].credited
		if k.early && !suspect {
			k.until, k.early = time.Time{}, false // It waits for the routes after all.
		}
		if k.until.IsZero() && (unused || suspect) {
			k.until, k.early = now.Add(s.grace), !unused
		}
		clusters.kept[name] = k
		if !k.until.IsZero() && (s.wakeAt.IsZero() || k.until.Before(s.wakeAt)) {
			s.wakeAt = k.until
		}
	}
}

// restartGrace is for when the proxy turns out to have more that may route to
// kept clusters, as it does type by type on reconnecting.
func (s *session) restartGrace() {
	kept := s.subs[snapshot.Cluster].kept
	for name, k := range kept {
		kept[name] = keptResource{held: k.held}
	}
}

// release lets go of clusters whose time is up, and of what only they needed.
func (s *session) release(now time.Time) {
	clusters := &s.subs[snapshot.Cluster]
	needed := map[snapshot.Ref]bool{}
	unknown := false // whether some kept cluster is known only by its version
	for name := range clusters.kept {
		s.withdrawRejected(clusters, name)
		k, ok := clusters.kept[name]
		switch {
		case !ok:
		case due(k.until, now):
			s.drop(clusters, name)
		case k.resource == nil:
			unknown = true
		default:
			for _, ref := range k.resource.References() {
				needed[ref] = true
			}
		}
	}
	for _, t := range []snapshot.Type{snapshot.Endpoint, snapshot.Secret} {
		for name := range s.subs[t].kept {
			if !needed[snapshot.Ref{Type: t, Name: name}] && (!unknown || t != snapshot.Endpoint) {
				s.drop(&s.subs[t], name)
			}
		}
	}
}

func (s *session) drop(sub *subscription, name string) {
	if sub.covers(name) {
		sub.touch(name, sub.kept[name].held, false)
	} else {
		delete(sub.pending, name)
	}
	delete(sub.kept, name)
}

// withdrawRejected keeps a removed cluster that the proxy rejected only in the
// form that it accepted before, if any. The rejection would otherwise outlive
// its cause by the grace period.
func (s *session) withdrawRejected(clusters *subscription, name string) {
	k, a := clusters.kept[name], clusters.unacked[name]
	switch {
	case a.rejection == nil || a.good.hash == k.hash:
		return
	case a.rejection.nonce < a.nonce:
		return // That was of an earlier form, and the reply about this one is yet to come.
	case !a.good.exists():
		s.drop(clusters, name)
		return
	case a.good.resource == nil:
		delete(clusters.unacked, name)
		k.held = held{hash: parseVersion("")}
	default:
		clusters.touch(name, k.held, false)
		k.held = a.good
	}
	clusters.kept[name] = k
}

// deferListenerRemovals takes removals out of items until every other listener
// is accepted, because Envoy carries them out even if it rejects the
// replacement. A listener whose port another needs has to go at once.
func (s *session) deferListenerRemovals(sub *subscription, items []item, waiting bool) []item {
	isRemoval := func(it item) bool { return it.resource == nil }
	if !slices.ContainsFunc(items, isRemoval) {
		return items
	}
	var wanted []string
	for _, it := range items {
		if !isRemoval(it) {
			waiting, wanted = true, append(wanted, ports(it.resource)...)
		}
	}
	for name, a := range sub.unacked {
		waiting = waiting || !a.removal && s.lookup(sub, name) != nil
	}
	return slices.DeleteFunc(items, func(it item) bool {
		old := sub.pending[it.name].have.resource
		if a, ok := sub.unacked[it.name]; !waiting || !isRemoval(it) || old == nil || ok && a.rejection != nil {
			return false
		}
		return !slices.ContainsFunc(ports(old), func(port string) bool { return slices.Contains(wanted, port) })
	})
}

// ports returns what a listener binds. It leaves out IP addresses, since
// different ones can conflict.
func ports(r *snapshot.Resource) []string {
	m, _ := r.Message() // It was encoded from the same type.
	listener, _ := m.(*listenerv3.Listener)
	describe := func(a *corev3.Address) string {
		return fmt.Sprint(a.GetSocketAddress().GetProtocol(), a.GetSocketAddress().GetPortValue(), a.GetPipe().GetPath())
	}
	out := []string{describe(listener.GetAddress())}
	for _, a := range listener.GetAdditionalAddresses() {
		out = append(out, describe(a.GetAddress()))
	}
	return out
}
