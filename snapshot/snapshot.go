package snapshot

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Snapshot is an immutable set of resources, at most one per type and name.
// The zero value and a nil *Snapshot are the empty snapshot.
type Snapshot struct {
	resources    [numTypes]*node[*Resource]
	hash, config Hash

	// referrers counts the resources and parts that refer to each name, so that missing
	// can be kept current without a walk.
	referrers [numTypes]*node[int]
	missing   [numTypes]*node[Ref]
	claims    ledger
}

var empty = new(Snapshot).seal()

func (s *Snapshot) orEmpty() *Snapshot {
	if s == nil || s.hash == (Hash{}) {
		return empty
	}
	return s
}

// New returns a snapshot of the resources. Two of the same type and name are
// an error.
func New(resources ...*Resource) (*Snapshot, error) {
	seen := make(map[Ref]bool, len(resources))
	for _, r := range resources {
		if seen[r.ref] {
			return nil, fmt.Errorf("more than one %s is named %q", r.ref.Type, r.ref.Name)
		}
		seen[r.ref] = true
	}
	return empty.Apply(resources, nil), nil
}

// Apply returns s without the resources in remove and then with those in put,
// of which the last wins. The result is never nil, and shares all that did not
// change with s, so the cost follows the arguments and not the snapshot.
func (s *Snapshot) Apply(put []*Resource, remove []Ref) *Snapshot {
	s = s.orEmpty()
	changes := make(map[Ref]*Resource, len(put)+len(remove))
	for _, ref := range remove {
		changes[ref] = nil
	}
	for _, r := range put {
		changes[r.ref] = r
	}

	var edits [numTypes][]edit[*Resource]
	// touched has every name that came, went, or gained or lost referrers,
	// with the change in their number.
	touched := map[Ref]int{}
	claimed := map[string]int{}
	changed := false
	for ref, r := range changes {
		k := keyOf(ref.Name)
		old := s.resources[ref.Type].get(k)
		if old.Equal(r) {
			continue
		}
		changed = true
		e := edit[*Resource]{key: k}
		if r != nil {
			e = set(k, r, r.hash)
		}
		edits[ref.Type] = append(edits[ref.Type], e)
		if old == nil || r == nil {
			touched[ref] += 0
		}
		old.count(touched, claimed, -1)
		r.count(touched, claimed, +1)
		for before, after := range old.parts().diff(r.parts()) {
			before.count(touched, -1)
			after.count(touched, +1)
		}
	}
	if !changed {
		return s
	}
	next := *s
	for t := range edits {
		next.resources[t] = s.resources[t].apply(edits[t])
	}
	if len(touched) > 0 {
		next.recount(touched)
	}
	next.claims = s.claims.with(claimed)
	return next.seal()
}

// Rebase returns s, which was derived from one snapshot, as if it were derived from another. It is
// a short cut for the churn of endpoints, at a fixed cost: it fails unless from and to differ
// in nothing else, and s has changed neither the endpoints of from nor what refers to them.
func (s *Snapshot) Rebase(from, to *Snapshot) (_ *Snapshot, ok bool) {
	s, from, to = s.orEmpty(), from.orEmpty(), to.orEmpty()
	if s.resources[Endpoint] != from.resources[Endpoint] || s.referrers[Endpoint] != from.referrers[Endpoint] ||
		from.config != to.config || from.Version(Secret) != to.Version(Secret) || from.referrers != to.referrers {
		return nil, false
	}
	next := *s
	next.resources[Endpoint], next.missing[Endpoint] = to.resources[Endpoint], to.missing[Endpoint]
	return next.seal(), true
}

func (r *Resource) count(references map[Ref]int, claims map[string]int, by int) {
	if r == nil {
		return
	}
	for _, ref := range r.references {
		references[ref] += by
	}
	for _, claim := range r.claims {
		claims[claim] += by
	}
}

func (p *Part) count(references map[Ref]int, by int) {
	if p == nil {
		return
	}
	for _, ref := range p.references {
		references[ref] += by
	}
}

// recount brings referrers and missing up to date for the touched names.
func (s *Snapshot) recount(touched map[Ref]int) {
	var counts [numTypes][]edit[int]
	var missing [numTypes][]edit[Ref]
	for ref, by := range touched {
		k, t := keyOf(ref.Name), ref.Type
		count := s.referrers[t].get(k) + by
		if by != 0 {
			counts[t] = append(counts[t], setCount(k, count))
		}
		switch is, was := count > 0 && s.resources[t].get(k) == nil, s.missing[t].get(k) == ref; {
		case is && !was:
			missing[t] = append(missing[t], set(k, ref, Hash{}))
		case was && !is:
			missing[t] = append(missing[t], edit[Ref]{key: k})
		}
	}
	for t := range counts {
		s.referrers[t], s.missing[t] = s.referrers[t].apply(counts[t]), s.missing[t].apply(missing[t])
	}
}

func (s *Snapshot) seal() *Snapshot {
	combine := func(domain byte, hashes ...Hash) Hash {
		var buffer [1 + numTypes*len(Hash{})]byte
		content := append(buffer[:0], domain)
		for _, h := range hashes {
			content = append(content, h[:]...)
		}
		return digest(content)
	}
	v := s.Version
	s.config = combine(domainConfig, v(Cluster), v(Listener), v(Route), v(ScopedRoute), v(Runtime), v(ExtensionConfig))
	s.hash = combine(domainSnapshot, s.config, v(Endpoint), v(Secret))
	return s
}

// Get returns the named resource, or nil.
func (s *Snapshot) Get(ref Ref) *Resource {
	return s.orEmpty().resources[ref.Type].get(keyOf(ref.Name))
}

// All yields the resources of a type, sorted by name.
func (s *Snapshot) All(t Type) iter.Seq[*Resource] {
	all := make([]*Resource, 0, s.Len(t))
	for _, r := range empty.Diff(s, t) {
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b *Resource) int { return strings.Compare(a.ref.Name, b.ref.Name) })
	return slices.Values(all)
}

// Len returns the number of resources of a type.
func (s *Snapshot) Len(t Type) int {
	if root := s.orEmpty().resources[t]; root != nil {
		return root.size
	}
	return 0
}

// Hash identifies the whole content. It is never zero.
func (s *Snapshot) Hash() Hash { return s.orEmpty().hash }

// ConfigHash identifies everything but endpoints and secrets, which change
// without anyone having changed the configuration. It is never zero.
func (s *Snapshot) ConfigHash() Hash { return s.orEmpty().config }

// Version identifies the resources of one type. It is zero if there are none.
func (s *Snapshot) Version(t Type) Hash {
	if s == nil || s.resources[t] == nil {
		return Hash{}
	}
	return s.resources[t].hash
}

// Diff yields each resource of a type that differs between s and next, as it
// is in each, with nil on the side that lacks it. The order is arbitrary but
// repeatable. The cost follows the difference, even between snapshots that
// were built apart.
func (s *Snapshot) Diff(next *Snapshot, t Type) iter.Seq2[*Resource, *Resource] {
	return func(yield func(before, after *Resource) bool) {
		diff(s.orEmpty().resources[t], next.orEmpty().resources[t], 0, yield)
	}
}

// Missing returns, sorted, the references that no resource satisfies. Its cost
// does not depend on the size of the snapshot.
func (s *Snapshot) Missing() []Ref { return s.orEmpty().missingBut(nil) }

func (s *Snapshot) missingBut(tolerated []Type) (refs []Ref) {
	for t, missing := range s.missing {
		if missing != nil && !slices.Contains(tolerated, Type(t)) {
			missing.each(func(ref Ref) bool {
				refs = append(refs, ref)
				return true
			})
		}
	}
	slices.SortFunc(refs, compareRefs)
	return refs
}
