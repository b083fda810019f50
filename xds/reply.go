package xds

import (
	"slices"

	"github.com/pennant/pennant/snapshot"
)

// wholeResponse is the name in unacked that bears a rejection which no single
// resource can. No resource has it, and any later acceptance clears it.
const wholeResponse = ""

// rejection is shared by the attempts that one reply rejected.
type rejection struct {
	Rejection
	nonce uint64
	// secrets are the rejected ones that it is put down to.
	secrets []string
}

// judge applies the verdict in a request to the response that it names, and to
// earlier ones without a reply: a client may answer several at once.
func (s *session) judge(sub *subscription, r *request) {
	i := slices.IndexFunc(sub.flights, func(f flight) bool { return f.nonce == r.nonce })
	if i < 0 {
		return
	}
	answered := sub.flights[:i+1]
	switch {
	case sub.folded(): // Only an acceptance leaves it so, and there is nothing to clear.
	case r.failure == "":
		sub.accept(answered)
	case sub.fullState && len(answered) > 1:
		// Envoy merges replies that it withheld, and the error may be that of an
		// earlier response. The last one is asked about again, alone.
		sub.owed = sub.owed || len(answered) == len(sub.flights)
		s.milestones = nil
	default:
		s.reject(sub, answered, r.failure)
	}
	sub.flights = slices.Delete(sub.flights, 0, i+1)
}

func (sub *subscription) accept(flights []flight) {
	before, last := len(sub.unacked), flights[len(flights)-1].nonce
	delete(sub.unacked, wholeResponse)
	for _, f := range flights {
		for _, it := range f.items {
			switch a, ok := sub.unacked[it.name]; {
			case !ok || f.nonce < a.since:
			case f.nonce == a.nonce:
				delete(sub.unacked, it.name)
			default:
				a.good, a.rejection = holding(it.resource), nil
				sub.unacked[it.name] = a
			}
		}
	}
	if sub.fullState {
		// The response also held whatever earlier ones had rejected.
		for name, a := range sub.unacked {
			if a.rejection = nil; a.nonce <= last {
				delete(sub.unacked, name)
			} else {
				sub.unacked[name] = a
			}
		}
	}
	shrink(&sub.unacked, before)
}

func (s *session) reject(sub *subscription, flights []flight, failure string) {
	last := flights[len(flights)-1]
	r := &rejection{Rejection: Rejection{sub.typ, last.config, redact(failure, s.quotable(sub, flights))}, nonce: last.nonce}
	sub.troubled, s.stirred = true, true
	if isConfig(sub.typ) {
		s.milestones = nil
	}
	blame := func(name string) {
		a := sub.unacked[name]
		a.rejection = r
		put(&sub.unacked, name, a)
	}
	if sub.fullState || len(last.items) == 0 {
		blame(wholeResponse)
	}
	if sub.fullState {
		// Nothing can be left out to find the fault, since that would delete it.
		for name, a := range sub.unacked {
			if a.since <= last.nonce {
				blame(name)
			}
		}
		if sub.typ == snapshot.Cluster && sub.wildcard {
			s.creditClusters(last.nonce)
		}
		return
	}
	var puts, removals []item
	for _, f := range flights {
		for _, it := range f.items {
			a, ok := sub.unacked[it.name]
			if !ok || f.nonce < a.since {
				continue
			}
			blame(it.name)
			switch {
			case a.nonce != f.nonce: // A later response decides.
			case it.resource == nil:
				removals = append(removals, it)
			default:
				puts = append(puts, it)
			}
		}
	}
	switch {
	case len(flights) == 1 && len(last.items) == 1: // It stands alone.
	case len(flights) == 1 && len(last.items) == len(removals):
		sub.halve(last.nonce, removals, nil)
	default:
		sub.halve(last.nonce, puts, removals)
	}
}

// halve schedules the parts of a rejected response. Envoy may have applied all,
// some or none of its good resources, and in delta records none, so they must be
// sent again; halving finds them without reading the error. It ends, because
// each part is smaller than the response.
func (sub *subscription) halve(nonce uint64, suspects, others []item) {
	for _, part := range [][]item{others, suspects[:len(suspects)/2], suspects[len(suspects)/2:]} {
		if len(part) > 0 {
			sub.retries = append(sub.retries, flight{nonce: nonce, items: part})
		}
	}
}

func (s *session) sendRetries(sub *subscription) {
	for len(sub.retries) > 0 && len(sub.flights) < maxFlights {
		retry := sub.retries[0]
		sub.retries = slices.Delete(sub.retries, 0, 1)
		items := slices.DeleteFunc(retry.items, func(it item) bool {
			a, ok := sub.unacked[it.name]
			return !ok || a.nonce > retry.nonce
		})
		if len(items) > 0 {
			s.send(sub, items, false)
		}
	}
}

// retryRejected offers rejected listeners again when other listeners change,
// since one of those may have had their address.
func (s *session) retryRejected(sub *subscription) {
	for name, a := range sub.unacked {
		if a.rejection != nil && name != wholeResponse && sub.covers(name) && len(sub.pending) > 0 {
			sub.touch(name, s.sent(sub, name), true)
		}
	}
}

// quotable returns the resources that the rejection of flights could quote:
// their own, and the secrets that those refer to.
func (s *session) quotable(sub *subscription, flights []flight) []*snapshot.Resource {
	if sub.typ == snapshot.Endpoint {
		return nil
	}
	var resources []*snapshot.Resource
	seen := map[*snapshot.Resource]bool{nil: true}
	add := func(r *snapshot.Resource) {
		if !seen[r] {
			seen[r], resources = true, append(resources, r)
		}
	}
	for _, f := range flights {
		for _, it := range f.items {
			add(it.resource)
		}
	}
	if sub.fullState {
		for name := range sub.unacked {
			add(s.lookup(sub, name))
		}
	}
	for _, r := range resources {
		for _, ref := range r.References() {
			if ref.Type == snapshot.Secret {
				add(s.lookup(&s.subs[ref.Type], ref.Name))
			}
		}
	}
	return resources
}
