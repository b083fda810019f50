package snapshot

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// partFields has the repeated field that takes the parts of each type.
var partFields = [numTypes]struct {
	number protowire.Number
	name   string
}{Route: {2, "virtual_hosts"}, Listener: {3, "filter_chains"}}

// composition is what a composed resource has beyond its base. Whatever costs
// as much as all the parts is made when it is first asked for.
type composition struct {
	parts      *Parts
	references func() []Ref
	encoded    func() (delta, stateOfTheWorld []byte)
}

// Compose returns base, a RouteConfiguration or a Listener, with parts after
// its own virtual hosts or filter chains. It refuses what [NewResource] would
// refuse of the whole, but its cost does not depend on the number of parts.
// Applying it to a snapshot, in place of an earlier composition, costs the
// parts that differ. The error is a [*FieldError].
//
// Without parts the result equals NewResource(base). With any, its hash is not
// that of the same message given whole.
func Compose(base proto.Message, parts *Parts) (*Resource, error) {
	r, err := NewResource(base)
	if err != nil {
		return nil, err
	}
	if err := parts.fit(r.ref.Type); err != nil {
		return nil, err
	}
	if err := parts.checkClaims(base); err != nil {
		return nil, err
	}
	return r.with(parts), nil
}

// fit checks that a resource of type t can hold the parts.
func (ps *Parts) fit(t Type) *FieldError {
	if partFields[t].name == "" {
		return fieldError(fmt.Sprintf("a %s cannot be composed", t))
	}
	if ps = ps.orEmpty(); ps.root == nil || ps.kinds[t] == ps.root.size {
		return nil
	}
	sorted := ps.sorted()
	stranger := sorted[slices.IndexFunc(sorted, func(p *Part) bool { return p.of != t })]
	return fieldError(fmt.Sprintf("%q is a part of a %s", stranger.name, stranger.of), partFields[t].name)
}

// checkClaims refuses parts that compete with each other or with base's own.
func (ps *Parts) checkClaims(base proto.Message) *FieldError {
	if ps.orEmpty().root == nil {
		return nil
	}
	switch base := base.(type) {
	case *routev3.RouteConfiguration:
		return checkRivals(ps, Route, base.GetVirtualHosts(), domainClaims)
	case *listenerv3.Listener:
		if base.GetFilterChainMatcher() == nil {
			return checkRivals(ps, Listener, base.GetFilterChains(), connectionClaims)
		}
		for i, chain := range base.GetFilterChains() {
			if ps.root.get(keyOf(chain.GetName())) != nil {
				return fieldError("filter_chain_matcher needs a unique name on every filter chain", "filter_chains", strconv.Itoa(i), "name")
			}
		}
	}
	return nil
}

func checkRivals[M proto.Message](ps *Parts, t Type, own []M, claimsOf func(M) ([]string, *FieldError)) *FieldError {
	field := partFields[t].name
	if len(ps.claims.contested) > 0 {
		claim := ps.claims.contested[0]
		rivals := ps.claimants(claim)
		return fieldError(fmt.Sprintf("%q and %q have the same %s", rivals[0], rivals[1], claim), field)
	}
	for i, m := range own {
		claims, err := claimsOf(m)
		if err != nil {
			return err.under(field, strconv.Itoa(i))
		}
		for _, claim := range claims {
			if ps.claims.counts.get(keyOf(claim)) > 0 {
				return fieldError(fmt.Sprintf("%q has the same %s", ps.claimants(claim)[0], claim), field, strconv.Itoa(i))
			}
		}
	}
	return nil
}

// with adds parts to a resource that has not been shared yet.
func (r *Resource) with(parts *Parts) *Resource {
	if parts.orEmpty().root == nil {
		return r
	}
	r.hash = digestOf([]byte{domainComposed}, r.hash[:], parts.root.hash[:])
	r.delta, r.sotw = nil, nil
	r.composed = &composition{parts, sync.OnceValue(r.allReferences), sync.OnceValues(r.flatten)}
	return r
}

// parts is nil unless r is composed. r may be nil.
func (r *Resource) parts() *Parts {
	if r == nil || r.composed == nil {
		return nil
	}
	return r.composed.parts
}

func (r *Resource) allReferences() []Ref {
	all := slices.Clone(r.references)
	for p := range r.parts().all {
		all = append(all, p.references...)
	}
	slices.SortFunc(all, compareRefs)
	return slices.Clip(slices.Compact(all))
}

// flatten joins the encodings, since repeated fields concatenate. One copy for
// all streams is cheaper than gRPC's work for every piece on each of them.
func (r *Resource) flatten() (delta, stateOfTheWorld []byte) {
	b, sotw := r.frame(len(r.message) + r.parts().bytes)
	b = append(b, r.message...)
	for p := range r.parts().all {
		b = p.appendTo(b)
	}
	return b, b[sotw:]
}

func (p *Part) appendTo(b []byte) []byte { return appendField(b, partFields[p.of].number, p.message) }
