package graph_test

import (
	"cmp"
	"testing"

	"github.com/pennant/pennant/internal/graph"
)

func TestGatherKeepsEachGroupInOrder(t *testing.T) {
	type key struct{ team, player string }
	type score struct {
		Player string
		Points int
	}
	g := graph.New()
	scores := graph.NewInput[key, score](g, graph.Never)
	teams := graph.Gather[[]score](scores.Collection, func(k key) (string, string) { return k.team, k.player },
		func(s score) string { return s.Player }, func(a, b score) int { return cmp.Compare(a.Points, b.Points) })
	got, changes := mirror(teams), 0
	graph.Watch(teams, func(string, []score, bool) { changes++ })
	set := func(team, player string, points int) { scores.Set(key{team, player}, score{player, points}) }

	set("red", "a", 3)
	set("red", "b", 1)
	set("red", "c", 2)
	set("blue", "a", 9)
	settle(t, g)
	expect(t, got, map[string][]score{"red": {{"b", 1}, {"c", 2}, {"a", 3}}, "blue": {{"a", 9}}})

	before := got["red"]
	set("red", "a", 0)
	scores.Delete(key{"red", "b"})
	set("blue", "a", 9)
	settle(t, g)
	expect(t, got, map[string][]score{"red": {{"a", 0}, {"c", 2}}, "blue": {{"a", 9}}})
	expect(t, before, []score{{"b", 1}, {"c", 2}, {"a", 3}})
	expect(t, changes, 3) // the equal group went no further

	scores.Delete(key{"blue", "a"})
	settle(t, g)
	expect(t, got, map[string][]score{"red": {{"a", 0}, {"c", 2}}})
}
