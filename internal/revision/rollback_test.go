package revision

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/graph"
)

func sound(name string) Option {
	return Option{Revision: name, Config: "config of " + name, Renders: true, Complete: true}
}

func TestChoose(t *testing.T) {
	past := Past{History: pennantv1.History{Taints: []pennantv1.Taint{{Config: "config of tainted", Message: "no"}}}}
	incomplete, partial, sparse := sound("incomplete"), sound("partial"), sound("sparse")
	incomplete.Complete, partial.Omits, sparse.Omits = false, 1, 5
	accepted := sound("tainted")
	accepted.Revision, accepted.Accepted = "accepted", true
	for _, c := range []struct {
		options         []Option
		want, rejection string
		asked           int
	}{
		{[]Option{sound("new"), sound("old")}, "new", "", 1},
		{[]Option{{Revision: "broken"}, sound("old"), sound("older")}, "old", "", 2},
		{[]Option{sound("tainted"), sound("old")}, "old", "no", 2},
		{[]Option{sound("tainted"), incomplete}, "incomplete", "no", 2},
		{[]Option{sound("tainted"), {Revision: "broken"}}, "tainted", "no", 2},
		{[]Option{incomplete, sound("old")}, "old", "", 2},
		{[]Option{incomplete, sound("tainted")}, "incomplete", "", 2},
		{[]Option{sound("tainted"), accepted}, "accepted", "no", 2},
		{[]Option{sound("tainted"), accepted, incomplete}, "incomplete", "no", 3},
		{[]Option{sparse, partial}, "partial", "", 2},
		{[]Option{{Revision: "broken"}}, "", "", 1},
	} {
		asked := 0
		choice, value := Choose(past, func(yield func(Option, string) bool) {
			for i, option := range c.options {
				option.Wanted = i == 0
				if asked++; !yield(option, option.Revision) {
					return
				}
			}
		})
		if choice.Revision != c.want || value != c.want || choice.Rejection != c.rejection || asked != c.asked {
			t.Errorf("of %v: got %+v after %d, want %q after %d", c.options, choice, asked, c.want, c.asked)
		}
	}
}

// record runs Record on a store that holds the wanted revision, unless that is to be missing.
func record(t *testing.T, p Past, wanted Revision, stored bool, v Verdict) Past {
	t.Helper()
	g := graph.New()
	objects := graph.NewInput[types.NamespacedName](g, graph.Same[*appsv1.ControllerRevision])
	store, once := NewStore("test", objects.Collection), graph.NewInput[int](g, graph.Same[int])
	once.Set(0, 0)
	if name := (types.NamespacedName{Name: wanted.Name}); stored {
		object, err := encode("test", name, wanted.Content)
		if err != nil {
			t.Fatal(err)
		}
		objects.Set(name, object)
	}
	graph.Map(once.Collection, graph.Same, func(r *graph.Reader, _, _ int) (int, bool) {
		var good bool
		if p.History, good = store.Record(r, p, wanted.Name, Choice{Option: sound(wanted.Name)}, v); good {
			p.LastGood = wanted.Name
		}
		return 0, true
	})
	if err := g.Settle(t.Context()); err != nil {
		t.Fatal(err)
	}
	return p
}

func edit(n int) Revision { return New("test", fmt.Append(nil, n)) }

func TestRejectedEditsEvictNoGoodRevision(t *testing.T) {
	p := record(t, Past{}, edit(0), true, Verdict{Proven: true, Accepted: true})
	p = record(t, p, edit(1), true, Verdict{Proven: true})
	want := []string{edit(0).Name, edit(1).Name}
	for n := 2; n < 30; n++ {
		if p = record(t, p, edit(n), true, Verdict{Refusal: "no"}); n >= 22 {
			want = append(want, edit(n).Name)
		}
	}
	if diff := cmp.Diff(want, p.Revisions); diff != "" || p.AcceptedRevision != edit(0).Name || p.LastGood != edit(1).Name {
		t.Errorf("got %+v; revisions (-want +got):\n%s", p, diff)
	}
	if len(p.Taints) != 10 || p.Taints[9].Revision != edit(29).Name {
		t.Errorf("want the last ten taints: %v", p.Taints)
	}
}

func TestStatusNamesNoRevisionThatIsNotStored(t *testing.T) {
	if p := record(t, Past{}, edit(0), false, Verdict{Proven: true, Accepted: true}); p.LastGood+p.AcceptedRevision != "" || len(p.Revisions) > 0 {
		t.Errorf("got %+v", p)
	}
}

func TestATaintClearsWhenAcceptedOrRetried(t *testing.T) {
	owner := &metav1.ObjectMeta{Annotations: map[string]string{pennantv1.RetryAnnotation: "monday"}}
	tainted := record(t, PastOf(owner, pennantv1.History{}, ""), edit(0), true, Verdict{Refusal: "no"})
	counts := []int{
		len(PastOf(owner, tainted.History, "").Taints),
		len(record(t, tainted, edit(0), true, Verdict{Proven: true}).Taints),
		len(record(t, tainted, edit(0), true, Verdict{Proven: true, Accepted: true}).Taints),
	}
	owner.Annotations[pennantv1.RetryAnnotation] = "tuesday"
	if counts = append(counts, len(PastOf(owner, tainted.History, "").Taints)); !slices.Equal(counts, []int{1, 1, 0, 0}) {
		t.Errorf("taints when stored, with no proxy, when accepted and when retried: %v", counts)
	}
}
