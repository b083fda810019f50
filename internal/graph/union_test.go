package graph_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/graph"
)

func TestAUnionHasAKeyWhileEitherSetDoes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		g := graph.New()
		left, right := graph.NewInput[int, struct{}](g, graph.Same), graph.NewInput[int, struct{}](g, graph.Same)
		runs := 0
		got := mirror(graph.Map(graph.Union(left.Collection, right.Collection), graph.Same, func(*graph.Reader, int, struct{}) (bool, bool) {
			runs++
			return true, true
		}))
		var last map[int]bool
		for range 6 {
			want, added := map[int]bool{}, 0
			for key := range 3 {
				for _, side := range []graph.Input[int, struct{}]{left, right} {
					if rapid.Bool().Draw(rt, "present") {
						side.Set(key, struct{}{})
						want[key] = true
					} else {
						side.Delete(key)
					}
				}
				if want[key] && !last[key] {
					added++
				}
			}
			runs, last = 0, want
			settle(t, g)
			expect(t, got, want)
			expect(t, runs, added) // a key that changes sides never goes
		}
	})
}
