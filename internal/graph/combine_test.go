package graph_test

import (
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/graph"
)

func TestDistinctKeepsAKeyWhileAnyValueYieldsIt(t *testing.T) {
	g := graph.New()
	lines := graph.NewInput[int, string](g, graph.Same)
	words := graph.Distinct(lines.Collection, func(_ int, line string) []string { return strings.Fields(line) })
	runs := 0
	lengths := mirror(graph.Map(words, graph.Same, func(_ *graph.Reader, word string, _ struct{}) (int, bool) {
		runs++
		return len(word), true
	}))

	lines.Set(1, "a bb bb")
	lines.Set(2, "ccc")
	settle(t, g)
	expect(t, lengths, map[string]int{"a": 1, "bb": 2, "ccc": 3})

	lines.Delete(1)
	lines.Set(2, "bb ccc") // a word that moves within a pass never goes
	settle(t, g)
	expect(t, lengths, map[string]int{"bb": 2, "ccc": 3})
	expect(t, runs, 3)
}

func TestAKeyMayMoveBetweenJoinedCollections(t *testing.T) {
	g := graph.New()
	left, right := graph.NewInput[string, int](g, graph.Same), graph.NewInput[string, int](g, graph.Same)
	all := mirror(graph.Join(left.Collection, right.Collection))

	left.Set("a", 1)
	right.Set("b", 2)
	settle(t, g)
	expect(t, all, map[string]int{"a": 1, "b": 2})

	right.Set("a", 3)
	left.Delete("a")
	right.Delete("b")
	settle(t, g)
	expect(t, all, map[string]int{"a": 3})
}

func TestAJoinedKeyWaitsWithItsSource(t *testing.T) {
	g := graph.New()
	names, ages := graph.NewInput[string, int](g, graph.Same), graph.NewInput[string, int](g, graph.Same)
	needy := graph.Map(names.Collection, graph.Same, func(r *graph.Reader, name string, _ int) (int, bool) { return ages.Need(r, name), true })
	joined := graph.Join(graph.NewInput[string, int](g, graph.Same).Collection, needy)
	found := mirror(graph.Map(names.Collection, graph.Same, func(r *graph.Reader, name string, _ int) (bool, bool) {
		_, present := joined.Get(r, name)
		return present, true
	}))

	names.Set("a", 0)
	settle(t, g)
	expect(t, found, map[string]bool{})

	ages.Set("a", 1)
	settle(t, g)
	expect(t, found, map[string]bool{"a": true})
}
