package snapshot_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"
	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

func host(name, cluster string, domains ...string) *routev3.VirtualHost {
	h := xdstest.Routes("", cluster).GetVirtualHosts()[0]
	h.Name, h.Domains = name, domains
	return h
}

func chain(name, routes string, match *listenerv3.FilterChainMatch) *listenerv3.FilterChain {
	c := xdstest.HTTPListener("l", 1, routes).GetFilterChains()[0]
	c.Name, c.FilterChainMatch = name, match
	return c
}

func bareListener() *listenerv3.Listener {
	l := xdstest.HTTPListener("l", 1, "")
	l.FilterChains = nil
	return l
}

// checked returns a value whose making cannot fail unless the test is wrong.
func checked[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func partsOf(messages ...proto.Message) (parts *snapshot.Parts) {
	for _, m := range messages {
		parts = parts.Apply([]*snapshot.Part{checked(snapshot.NewPart(m))}, nil)
	}
	return parts
}

var letters = rapid.SampledFrom(strings.Split("abcdefghijkl", ""))

func drawHost(t *rapid.T, name string) proto.Message {
	domain := rapid.SampledFrom([]string{name, name, name, name, "a", "A"}).Draw(t, "domain")
	return host(name, letters.Draw(t, "cluster"), domain)
}

func drawChain(t *rapid.T, name string) proto.Message {
	some := func(label string, values ...string) []string {
		return rapid.SliceOfNDistinct(rapid.SampledFrom(values), 0, 2, strings.ToLower).Draw(t, label)
	}
	m := &listenerv3.FilterChainMatch{ServerNames: some("names", name, "x", "X"), ApplicationProtocols: some("protocols", "h2", "h3")}
	for _, prefix := range some("sources", "10.0.0.0", "10.1.0.0") {
		m.SourcePrefixRanges = append(m.SourcePrefixRanges, &corev3.CidrRange{AddressPrefix: prefix, PrefixLen: wrapperspb.UInt32(16)})
	}
	if rapid.Bool().Draw(t, "has a port") {
		m.DestinationPort = wrapperspb.UInt32(443)
	}
	return chain(name, letters.Draw(t, "routes"), m)
}

// composable is a resource under edit, beside the same as plain messages.
type composable struct {
	base  proto.Message
	draw  func(*rapid.T, string) proto.Message
	parts *snapshot.Parts
	model map[string]proto.Message
}

func drawComposable(t *rapid.T, typ snapshot.Type) *composable {
	c := &composable{base: &routev3.RouteConfiguration{Name: "r"}, draw: drawHost, model: map[string]proto.Message{}}
	if typ == snapshot.Listener {
		c.base, c.draw = bareListener(), drawChain
	}
	if rapid.Bool().Draw(t, "the base has its own") {
		c.base = joined(c.base, c.draw(t, "own"))
	}
	return c
}

func joined(base proto.Message, parts ...proto.Message) proto.Message {
	whole := proto.Clone(base)
	for _, part := range parts {
		switch whole := whole.(type) {
		case *routev3.RouteConfiguration:
			whole.VirtualHosts = append(whole.VirtualHosts, part.(*routev3.VirtualHost))
		case *listenerv3.Listener:
			whole.FilterChains = append(whole.FilterChains, part.(*listenerv3.FilterChain))
		}
	}
	return whole
}

func (c *composable) edit(t *rapid.T) {
	remove := rapid.SliceOfN(letters, 0, 5).Draw(t, "remove")
	for _, name := range remove {
		delete(c.model, name)
	}
	var put []*snapshot.Part
	for _, name := range rapid.SliceOfN(letters, 0, 3).Draw(t, "put") {
		c.model[name] = c.draw(t, name)
		put = append(put, checked(snapshot.NewPart(c.model[name])))
	}
	c.parts = c.parts.Apply(put, remove)
}

func (c *composable) sorted() (parts []proto.Message) {
	for _, name := range slices.Sorted(maps.Keys(c.model)) {
		parts = append(parts, c.model[name])
	}
	return parts
}

func awaited(r, previous *snapshot.Resource) []string {
	var names []string
	for ref := range r.Awaits(previous) {
		names = append(names, ref.String())
	}
	return slices.Sorted(slices.Values(names))
}

func TestAComposedResourceIsLikeTheWholeMessage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawComposable(t, rapid.SampledFrom([]snapshot.Type{snapshot.Route, snapshot.Listener}).Draw(t, "type"))
		var s *snapshot.Snapshot
		var lastComposed, lastWhole *snapshot.Resource
		for range 8 {
			c.edit(t)
			message := joined(c.base, c.sorted()...)
			whole, want := snapshot.NewResource(message)
			composed, got := snapshot.Compose(c.base, c.parts)
			if (got == nil) != (want == nil) {
				t.Fatalf("composed: %v; whole: %v", got, want)
			}
			if got != nil {
				continue
			}
			s = s.Apply([]*snapshot.Resource{composed}, nil)
			if diff := cmp.Diff(
				[]any{checked(whole.Message()), whole.References(), awaited(whole, lastWhole), checked(snapshot.New(whole)).Missing(), len(c.model) == 0},
				[]any{checked(composed.Message()), composed.References(), awaited(composed, lastComposed), s.Missing(), composed.Equal(whole)},
				cmp.Comparer(proto.Equal),
			); diff != "" {
				t.Fatal(diff)
			}
			for _, typ := range []snapshot.Type{snapshot.Cluster, snapshot.Route} {
				if ref := (snapshot.Ref{Type: typ, Name: letters.Draw(t, "name")}); composed.Refers(ref) != slices.Contains(whole.References(), ref) {
					t.Fatalf("Refers(%s) is wrong", ref)
				}
			}
			checkEncoding(t, composed, message)

			afresh := checked(snapshot.Compose(c.base, partsOf(rapid.Permutation(c.sorted()).Draw(t, "order")...)))
			if !afresh.Equal(composed) || !bytes.Equal(encoded(afresh), encoded(composed)) {
				t.Fatal("the order of edits shows")
			}
			if lastWhole != nil && whole.Equal(lastWhole) != composed.Equal(lastComposed) {
				t.Fatal("the hash does not follow the content")
			}
			lastComposed, lastWhole = composed, whole
		}
	})
}

func encoded(r *snapshot.Resource) []byte {
	delta, _ := r.Encoded()
	return delta
}

func checkEncoding(t *rapid.T, r *snapshot.Resource, want proto.Message) {
	forDelta, forSotW := r.Encoded()
	delta, sotw, got := &discoveryv3.DeltaDiscoveryResponse{}, &discoveryv3.DiscoveryResponse{}, r.Ref().Type.New()
	if err := errors.Join(proto.Unmarshal(forDelta, delta), proto.Unmarshal(forSotW, sotw)); err != nil {
		t.Fatal(err)
	}
	sent := delta.GetResources()[0]
	if sent.GetVersion() != r.Hash().String() || !proto.Equal(sent.GetResource(), sotw.GetResources()[0]) || sent.GetResource().UnmarshalTo(got) != nil {
		t.Fatalf("the responses are %v and %v", delta, sotw)
	}
	if !proto.Equal(byName(proto.Clone(want)), byName(got)) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

// byName sorts a message's parts, whose order on the wire is arbitrary.
func byName(m proto.Message) proto.Message {
	switch m := m.(type) {
	case *routev3.RouteConfiguration:
		slices.SortFunc(m.VirtualHosts, func(a, b *routev3.VirtualHost) int { return strings.Compare(a.GetName(), b.GetName()) })
	case *listenerv3.Listener:
		slices.SortFunc(m.FilterChains, func(a, b *listenerv3.FilterChain) int { return strings.Compare(a.GetName(), b.GetName()) })
	}
	return m
}

func TestWhatCannotBeComposedIsNamed(t *testing.T) {
	table, named := &routev3.RouteConfiguration{Name: "r"}, &listenerv3.FilterChainMatch{ServerNames: []string{"x"}}
	byMatcher := parse(t, snapshot.Listener, `name: l, filter_chain_matcher: {}`)
	vast := &listenerv3.FilterChainMatch{}
	for i := range 300 {
		vast.SourcePorts, vast.ServerNames = append(vast.SourcePorts, uint32(i+1)), append(vast.ServerNames, fmt.Sprint(i))
	}
	compose := func(base proto.Message, parts ...proto.Message) error {
		_, err := snapshot.Compose(base, partsOf(parts...))
		return err
	}
	part := func(m proto.Message) error {
		_, err := snapshot.NewPart(m)
		return err
	}
	for want, err := range map[string]error{
		`virtual_hosts: "a" and "b" have the same domain "x"`:             compose(table, host("b", "c", "X"), host("a", "c", "y", "x")),
		`virtual_hosts.0: "a" has the same domain "x"`:                    compose(joined(table, host("own", "c", "x")), host("a", "c", "x")),
		`filter_chains: "a" and "b" have the same match, server name "x"`: compose(bareListener(), chain("a", "r", named), chain("b", "r", named)),
		`filter_chains.0.name: filter_chain_matcher needs a unique name`:  compose(joined(byMatcher, chain("a", "r", nil)), chain("a", "r", nil)),
		`virtual_hosts: "b" is a part of a listener`:                      compose(table, host("a", "c", "x"), chain("b", "r", nil)),
		`a cluster cannot be composed`:                                    compose(xdstest.Cluster("c", 1)),
		`domains: has twice the domain "x"`:                               part(host("a", "c", "x", "X")),
		`domains: value must contain at least 1 item`:                     part(host("a", "c")),
		`name: a part needs a name`:                                       part(chain("", "r", nil)),
		`filter_chain_match: has more than 65536 combinations`:            part(chain("a", "r", vast)),
		`*routev3.RouteConfiguration is neither`:                          part(table),
	} {
		if invalid, ok := errors.AsType[*snapshot.FieldError](err); !ok || !strings.HasPrefix(invalid.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := compose(byMatcher, chain("a", "r", nil), chain("b", "r", nil)); err != nil {
		t.Errorf("chains that a matcher picks need no match of their own: %v", err)
	}
}

func manyHosts(n int) *snapshot.Parts {
	put := make([]*snapshot.Part, n)
	for i := range put {
		name := fmt.Sprint("host-", i)
		put[i] = checked(snapshot.NewPart(host(name, name, name)))
	}
	return new(snapshot.Parts).Apply(put, nil)
}

// allocated returns the bytes that a call allocates.
func allocated(call func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestChangingOnePartCostsOnlyItsPaths(t *testing.T) {
	table, changed := &routev3.RouteConfiguration{Name: "r"}, []*snapshot.Part{checked(snapshot.NewPart(host("host-7", "other", "other")))}
	// Every cluster is missing, which must not add to the cost either.
	cost := func(hosts int) (bytesAllocated uint64, difference int) {
		parts := manyHosts(hosts)
		s := checked(snapshot.New(checked(snapshot.Compose(table, parts))))
		bytesAllocated = allocated(func() {
			next := s.Apply([]*snapshot.Resource{checked(snapshot.Compose(table, parts.Apply(changed, nil)))}, nil)
			d := s.Difference(next)
			difference = len(d)
			checked(s.Patch(d))
		})
		return bytesAllocated, difference
	}
	few, small := cost(50)
	many, large := cost(5000)
	if many > 3*few || large != small {
		t.Errorf("among 50 hosts it allocates %d bytes and sends %d, and among 5,000 %d and %d", few, small, many, large)
	}
}
