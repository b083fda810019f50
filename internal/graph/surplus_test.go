package graph_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/graph"
)

type parcel struct{ id, group, rank, weight int }

func byRank(a, b parcel) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.id, b.id)) }

func isHeavy(p parcel) bool { return p.weight > 1 }

func TestSumsCountsAndSurplusEqualThoseOfASortedList(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		g := graph.New()
		parcels, capacities := graph.NewInput[int, parcel](g, graph.Same), graph.NewInput[int, int](g, graph.Same)
		surplus := mirror(graph.Surplus(parcels.Collection, capacities.Collection, func(_ int, p parcel) (int, int) { return p.group, p.weight }, byRank))
		sums := mirror(graph.Sum(parcels.Collection, func(_ int, p parcel, add func(int, int)) { add(p.group, p.weight) }))
		heavy := mirror(graph.Count(parcels.Collection, func(id int) int { return id % 2 }, isHeavy, byRank))

		all, room := map[int]parcel{}, map[int]int{}
		below := func(n int, label string) int { return rapid.IntRange(0, n-1).Draw(rt, label) }
		rt.Repeat(map[string]func(*rapid.T){
			"put": func(*rapid.T) {
				p := parcel{below(12, "id"), below(2, "group"), below(4, "rank"), below(4, "weight")}
				all[p.id] = p
				parcels.Set(p.id, p)
			},
			"remove": func(*rapid.T) {
				id := below(12, "id")
				delete(all, id)
				parcels.Delete(id)
			},
			"resize": func(*rapid.T) {
				group, capacity := below(2, "group"), below(8, "capacity")
				if room[group] = capacity; capacity < 7 {
					capacities.Set(group, capacity)
				} else {
					delete(room, group)
					capacities.Delete(group)
				}
			},
			"pass": func(rt *rapid.T) {
				settle(t, g)
				wantSurplus, wantSums, wantHeavy := map[int]struct{}{}, map[int]int{}, map[int]graph.Tally[parcel]{}
				for _, p := range slices.SortedFunc(maps.Values(all), byRank) {
					if p.weight > 0 {
						wantSums[p.group] += p.weight
					}
					if capacity, limited := room[p.group]; limited && wantSums[p.group] > capacity {
						wantSurplus[p.id] = struct{}{}
					}
					tally := wantHeavy[p.id%2]
					if isHeavy(p) {
						tally = graph.Tally[parcel]{Count: tally.Count + 1, First: cmp.Or(tally.First, p)}
					}
					wantHeavy[p.id%2] = tally
				}
				if !maps.Equal(surplus, wantSurplus) || !maps.Equal(sums, wantSums) || !maps.Equal(heavy, wantHeavy) {
					rt.Fatalf("got %v, %v and %v, want %v, %v and %v", surplus, sums, heavy, wantSurplus, wantSums, wantHeavy)
				}
			},
		})
	})
}

func TestACountWaitsForItsWholeGroup(t *testing.T) {
	g := graph.New()
	names, ages := graph.NewInput[string, int](g, graph.Same), graph.NewInput[string, int](g, graph.Same)
	needy := graph.Map(names.Collection, graph.Same, func(r *graph.Reader, name string, _ int) (int, bool) { return ages.Need(r, name), true })
	counts := mirror(graph.Count(needy, func(name string) int { return len(name) }, func(int) bool { return true }, cmp.Compare))

	for i, name := range []string{"a", "b", "cc"} {
		if names.Set(name, 0); name != "b" {
			ages.Set(name, 10+i)
		}
	}
	settle(t, g)
	expect(t, counts, map[int]graph.Tally[int]{2: {Count: 1, First: 12}})

	ages.Set("b", 5)
	settle(t, g)
	expect(t, counts, map[int]graph.Tally[int]{1: {Count: 2, First: 5}, 2: {Count: 1, First: 12}})
}
