package snapshot

import (
	"fmt"
	"slices"
	"strings"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/protobuf/proto"
)

// Part is one validated and encoded virtual host or filter chain, from which
// [Compose] makes route tables and listeners. It is immutable.
type Part struct {
	of      Type // Route or Listener
	name    string
	hash    Hash
	message []byte
	links
}

// NewPart validates, encodes and hashes a VirtualHost or a FilterChain, as
// [NewResource] does a resource. It must have a name.
// The error is a [*FieldError].
func NewPart(m proto.Message) (*Part, error) {
	p := new(Part)
	var claims []string
	var err *FieldError
	switch m := m.(type) {
	case *routev3.VirtualHost:
		p.of, p.name = Route, m.GetName()
		claims, err = domainClaims(m)
	case *listenerv3.FilterChain:
		p.of, p.name = Listener, m.GetName()
		claims, err = connectionClaims(m)
	default:
		err = fieldError(fmt.Sprintf("%T is neither a virtual host nor a filter chain", m))
	}
	if err != nil {
		return nil, err
	}
	if p.name == "" {
		return nil, fieldError("a part needs a name", "name")
	}
	var w walker
	if p.message, err = w.encode(m); err != nil {
		return nil, err
	}
	p.links = w.links(claims)
	return p.seal(), nil
}

func (p *Part) seal() *Part {
	p.hash = digestOf([]byte{domainPart, byte(p.of)}, p.message)
	return p
}

// Name returns the name of the virtual host or filter chain.
func (p *Part) Name() string { return p.name }

// Equal reports whether two parts have the same content. Either may be nil.
func (p *Part) Equal(other *Part) bool {
	return p == other || p != nil && other != nil && p.hash == other.hash
}

// String returns the part's name and hash, and none of its content.
func (p *Part) String() string { return p.name + "@" + p.hash.String() }

// Parts is an immutable set of parts, at most one per name. The zero value and
// a nil *Parts are the empty set.
type Parts struct {
	root *node[*Part]
	// kinds counts the parts by the type that they belong in.
	kinds [numTypes]int
	bytes int // of the parts as fields of their resource
	// uses counts the parts that have each reference and each fetch.
	uses   *node[int]
	claims ledger
}

var noParts Parts

func (ps *Parts) orEmpty() *Parts {
	if ps == nil {
		return &noParts
	}
	return ps
}

// Apply returns ps without the parts named in remove and then with those in
// put, of which the last wins. The result is never nil, and the cost follows
// the arguments and not the set.
func (ps *Parts) Apply(put []*Part, remove []string) *Parts {
	ps = ps.orEmpty()
	changes := make(map[string]*Part, len(put)+len(remove))
	for _, name := range remove {
		changes[name] = nil
	}
	for _, p := range put {
		changes[p.name] = p
	}

	next := *ps
	var edits []edit[*Part]
	used, claimed := map[string]int{}, map[string]int{}
	count := func(p *Part, by int) {
		if p == nil {
			return
		}
		next.kinds[p.of] += by
		next.bytes += by * fieldSize(len(p.message))
		for _, ref := range p.references {
			used[ref.use()] += by
		}
		for _, f := range p.fetches {
			used[f.use()] += by
		}
		for _, claim := range p.claims {
			claimed[claim] += by
		}
	}
	for name, p := range changes {
		e := edit[*Part]{key: keyOf(name)}
		old := ps.root.get(e.key)
		if old.Equal(p) {
			continue
		}
		if p != nil {
			e = set(e.key, p, p.hash)
		}
		edits = append(edits, e)
		count(old, -1)
		count(p, +1)
	}
	if len(edits) == 0 {
		return ps
	}
	next.root, next.uses, next.claims = ps.root.apply(edits), add(ps.uses, used), ps.claims.with(claimed)
	return &next
}

// Hash identifies the content. It is zero for the empty set.
func (ps *Parts) Hash() Hash {
	if root := ps.orEmpty().root; root != nil {
		return root.hash
	}
	return Hash{}
}

// use is the name under which a reference or a fetch is counted.
func (r Ref) use() string   { return "ref " + r.String() }
func (f fetch) use() string { return fmt.Sprintf("fetch %q %s", f.source, f.ref) }

func (ps *Parts) has(use string) bool { return ps != nil && ps.uses.get(keyOf(use)) > 0 }

// diff yields each part that differs between ps and next, as it is in each.
func (ps *Parts) diff(next *Parts) func(func(before, after *Part) bool) {
	return func(yield func(before, after *Part) bool) {
		diff(ps.orEmpty().root, next.orEmpty().root, 0, yield)
	}
}

// all yields the parts in an order that depends on their names alone.
func (ps *Parts) all(yield func(*Part) bool) { ps.orEmpty().root.each(yield) }

func (ps *Parts) sorted() []*Part {
	return slices.SortedFunc(ps.all, func(a, b *Part) int { return strings.Compare(a.name, b.name) })
}

// claimants returns the names of the parts that have a claim, sorted.
func (ps *Parts) claimants(claim string) (names []string) {
	for _, p := range ps.sorted() {
		if slices.Contains(p.claims, claim) {
			names = append(names, p.name)
		}
	}
	return names
}
