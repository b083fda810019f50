package snapshot_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protowire"
	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// observe returns all that a server can learn of s, coming from previous.
func observe(s, previous *snapshot.Snapshot) []any {
	seen := []any{s.Hash(), s.ConfigHash(), s.Missing(), fmt.Sprint(s.Validate(snapshot.Types()...))}
	for _, t := range snapshot.Types() {
		for r := range s.All(t) {
			seen = append(seen, r.String(), string(encoded(r)), fmt.Sprint(r.References()), awaited(r, previous.Get(r.Ref())))
		}
	}
	return seen
}

func TestAPatchedSnapshotIsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		composables := []*composable{drawComposable(t, snapshot.Route), drawComposable(t, snapshot.Listener)}
		var next, sent, patched *snapshot.Snapshot
		for range 10 {
			name := letters.Draw(t, "name")
			put := []*snapshot.Resource{
				checked(snapshot.NewResource(xdstest.Cluster(name, 1))),
				checked(snapshot.NewResource(xdstest.TCPListener("tcp", rapid.IntRange(1, 2).Draw(t, "port"), name))),
			}
			for _, c := range composables {
				c.edit(t)
				if r, err := snapshot.Compose(c.base, c.parts); err == nil && rapid.Bool().Draw(t, "put") {
					put = append(put, r)
				}
			}
			removable := []snapshot.Ref{{Type: snapshot.Route, Name: "r"}, {Type: snapshot.Cluster, Name: "a"}, {Type: snapshot.Listener, Name: "l"}}
			next = next.Apply(put, rapid.SliceOfN(rapid.SampledFrom(removable), 0, 1).Draw(t, "remove"))
			if rapid.Bool().Draw(t, "skip") {
				continue
			}
			difference := sent.Difference(next)
			result, err := patched.Patch(difference)
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(patched.Difference(result), difference) {
				t.Fatal("the receiver would pass on another difference")
			}
			clear(difference)
			if diff := cmp.Diff(observe(next, sent), observe(result, patched)); diff != "" {
				t.Fatal(diff)
			}
			sent, patched = next, result
		}
	})
}

const checksumSize = 18

// sealed gives content the checksum that a sender would.
func sealed(content ...[]byte) []byte {
	sum := sha256.Sum256(slices.Concat(content...))
	return slices.Concat(field(1, sum[:16]), slices.Concat(content...))
}

func field(number protowire.Number, value ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(value...))
}

func twoSnapshots(t testing.TB) (before, after *snapshot.Snapshot) {
	table := func(parts *snapshot.Parts) *snapshot.Resource {
		return checked(snapshot.Compose(&routev3.RouteConfiguration{Name: "r"}, parts))
	}
	before = checked(snapshot.New(table(partsOf(host("a", "a", "a"), host("b", "b", "b"))), xdstest.Resource(t, xdstest.Cluster("a", 1))))
	return before, checked(snapshot.New(table(partsOf(host("b", "b", "b"), host("c", "c", "c"))), xdstest.Resource(t, xdstest.Cluster("c", 1))))
}

func TestPatchRefusesAnyDamage(t *testing.T) {
	before, after := twoSnapshots(t)
	difference := before.Difference(after)
	for i := range difference {
		flipped := slices.Clone(difference)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, difference[:i]} {
			if _, err := before.Patch(damaged); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestPatchSaysWhatIsWrongWithASoundDifference(t *testing.T) {
	before, after := twoSnapshots(t)
	content := before.Difference(after)[checksumSize:]
	ofType := func(t byte) []byte { return slices.Concat([]byte{1 << 3, t}, field(2, []byte("x"))) }
	for want, difference := range map[string][]byte{
		"starts from snapshot " + after.Hash().String():    after.Difference(before),
		"should lead to snapshot " + after.Hash().String(): sealed(content, field(4, ofType(0))),
		"unknown type 99": sealed(content, field(4, ofType(99))),
		"is damaged":      sealed(content, field(4, ofType(0), field(4, ofType(0)))), // a cluster with a part
	} {
		if _, err := before.Patch(difference); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestPatchSkipsTheFieldsOfLaterVersions(t *testing.T) {
	before, after := twoSnapshots(t)
	number := protowire.AppendVarint(protowire.AppendTag(nil, 98, protowire.VarintType), 7)
	got, err := before.Patch(sealed(number, before.Difference(after)[checksumSize:], field(99, []byte("news"))))
	if err != nil || got.Hash() != after.Hash() {
		t.Errorf("got %s and %v, want %s", got.Hash(), err, after.Hash())
	}
}

// The checksum is made to fit, so that the input reaches the reader.
func FuzzPatch(f *testing.F) {
	before, after := twoSnapshots(f)
	content := before.Difference(after)[checksumSize:]
	for i := range content {
		f.Add(slices.Concat(content[:i], []byte{content[i] ^ 0x82}, content[i+1:]))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if got, err := before.Patch(sealed(content)); err == nil {
			if hash := got.Hash(); !bytes.Contains(content, hash[:]) {
				t.Errorf("arrived at %s, which the difference does not name", hash)
			}
			observe(got, before)
		}
	})
}
