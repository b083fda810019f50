package graph

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestASetHasWhatAMapWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		members := []int{0, 1, 2, 3, 4, 5, 6, 7}
		var s set[int]
		want := map[int]bool{}
		for range 60 {
			if i := rapid.SampledFrom(members).Draw(t, "member"); rapid.Bool().Draw(t, "adds") {
				if isNew := s.add(&members[i]); isNew == want[i] {
					t.Fatalf("adding %d to %v gave %t", i, want, isNew)
				}
				want[i] = true
			} else {
				s.remove(&members[i])
				delete(want, i)
			}
			var got []int
			for member := range s.all {
				got = append(got, *member)
			}
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(maps.Keys(want))) || s.len() != len(want) || s.empty() != (len(want) == 0) {
				t.Fatalf("got %v, of length %d and empty %t, want %v", got, s.len(), s.empty(), want)
			}
		}
	})
}
