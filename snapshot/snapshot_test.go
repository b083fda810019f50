package snapshot_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

func TestNewRefusesDuplicateNames(t *testing.T) {
	a, b := xdstest.Resource(t, xdstest.Cluster("web", time.Second)), xdstest.Resource(t, xdstest.Cluster("web", time.Hour))
	if _, err := snapshot.New(a, b); err == nil || !strings.Contains(err.Error(), `cluster is named "web"`) {
		t.Errorf("got %v", err)
	}
}

func TestNilIsTheEmptySnapshot(t *testing.T) {
	var none *snapshot.Snapshot
	empty := xdstest.Snapshot(t)
	if empty == nil || none.Hash() != empty.Hash() || none.ConfigHash() != empty.ConfigHash() || none.ConfigHash() == (snapshot.Hash{}) {
		t.Error("nil and New() differ, or have no hash")
	}
	if zero := new(snapshot.Snapshot); zero.Hash() != empty.Hash() || zero.ConfigHash() != empty.ConfigHash() {
		t.Error("the zero value and New() differ")
	}
	if none.Get(snapshot.Ref{Name: "a"}) != nil || none.Len(snapshot.Route) != 0 || none.Missing() != nil || slices.Collect(none.All(snapshot.Route)) != nil {
		t.Error("nil is not empty")
	}
}

type contents = map[snapshot.Ref]*snapshot.Resource

// Any history of changes agrees with a plain map, and with a snapshot that is
// built from that map in one step.
func TestApplyAgreesWithAMap(t *testing.T) {
	var pool []*snapshot.Resource
	for i := range 60 {
		name := fmt.Sprint(i)
		for revision := range 2 {
			pool = append(pool, xdstest.Resource(t, xdstest.Cluster(name, time.Duration(1+revision))),
				xdstest.Resource(t, xdstest.Endpoints(name, xdstest.Loopback(revision))),
				xdstest.Resource(t, xdstest.Routes(name, fmt.Sprint(i/2+revision))))
		}
	}
	some := rapid.SliceOfN(rapid.SampledFrom(pool), 0, 100)
	rapid.Check(t, func(t *rapid.T) {
		var s *snapshot.Snapshot
		model := contents{}
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			before, old := s, maps.Clone(model)
			var remove []snapshot.Ref
			for _, r := range some.Draw(t, "remove") {
				remove = append(remove, r.Ref())
				delete(model, r.Ref())
			}
			put := some.Draw(t, "put")
			for _, r := range put {
				model[r.Ref()] = r
			}
			s = s.Apply(put, remove)
			checkContents(t, s, model)
			checkContents(t, before, old)
			checkDifference(t, before, s, old, model)
		}
	})
}

func checkContents(t *rapid.T, s *snapshot.Snapshot, model contents) {
	fresh, err := snapshot.New(slices.Collect(maps.Values(model))...)
	if err != nil || fresh.Hash() != s.Hash() {
		t.Fatalf("the hash depends on history (%v)", err)
	}
	var missing []snapshot.Ref
	for _, typ := range snapshot.Types() {
		var want []*snapshot.Resource
		absent := map[string]bool{}
		for ref, r := range model {
			if ref.Type == typ {
				want = append(want, r)
				if s.Get(ref) != r {
					t.Fatalf("Get(%s) is %v, want %v", ref, s.Get(ref), r)
				}
			}
			for _, child := range r.References() {
				if child.Type == typ && model[child] == nil {
					absent[child.Name] = true
				}
			}
		}
		slices.SortFunc(want, func(a, b *snapshot.Resource) int { return strings.Compare(a.Ref().Name, b.Ref().Name) })
		if got := slices.Collect(s.All(typ)); !slices.Equal(got, want) || s.Len(typ) != len(want) {
			t.Fatalf("All(%s) is %v and Len %d, want %v", typ, got, s.Len(typ), want)
		}
		for _, name := range slices.Sorted(maps.Keys(absent)) {
			missing = append(missing, snapshot.Ref{Type: typ, Name: name})
		}
	}
	if !slices.Equal(s.Missing(), missing) {
		t.Fatalf("Missing is %v, want %v", s.Missing(), missing)
	}
}

func checkDifference(t *rapid.T, a, b *snapshot.Snapshot, old, model contents) {
	patched, sameConfig := maps.Clone(old), true
	for _, typ := range snapshot.Types() {
		same := true
		for before, after := range a.Diff(b, typ) {
			either := before
			if before == nil {
				either = after
			}
			if before == after || patched[either.Ref()] != before {
				t.Fatalf("Diff has %v to %v", before, after)
			}
			if same, patched[either.Ref()] = false, after; after == nil {
				delete(patched, either.Ref())
			}
		}
		if same != (a.Version(typ) == b.Version(typ)) {
			t.Fatalf("the version of %s does not follow its content", typ)
		}
		sameConfig = sameConfig && (same || typ == snapshot.Endpoint)
	}
	if !maps.Equal(patched, model) {
		t.Fatal("Diff left something out")
	}
	if sameConfig != (a.ConfigHash() == b.ConfigHash()) || maps.Equal(old, model) != (a.Hash() == b.Hash()) {
		t.Fatal("a hash does not follow the content")
	}
}

func TestApplyCopiesOnlyAPath(t *testing.T) {
	var resources []*snapshot.Resource
	for i := range 5000 {
		resources = append(resources, xdstest.Resource(t, xdstest.Endpoints(fmt.Sprint(i))))
	}
	s, err := snapshot.New(resources...)
	if err != nil {
		t.Fatal(err)
	}
	change := []*snapshot.Resource{xdstest.Resource(t, xdstest.Endpoints("7", xdstest.Loopback(1)))}
	if n := testing.AllocsPerRun(10, func() { s.Apply(change, nil) }); n > 20 {
		t.Errorf("%v allocations", n)
	}
}
