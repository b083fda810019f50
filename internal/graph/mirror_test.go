package graph_test

import (
	"sync"
	"testing"

	"github.com/pennant/pennant/internal/graph"
)

func TestAMirrorShowsWhatHasSettledToAnyGoroutine(t *testing.T) {
	g := graph.New()
	input := graph.NewInput[string](g, graph.Same[int])
	get := graph.Mirror(input.Collection)
	shown := func() map[string]int {
		values := map[string]int{}
		for _, key := range []string{"a", "b"} {
			if value, present := get(key); present {
				values[key] = value
			}
		}
		return values
	}

	input.Set("a", 0)
	input.Set("b", 1)
	expect(t, shown(), map[string]int{})
	settle(t, g)
	expect(t, shown(), map[string]int{"a": 0, "b": 1})

	input.Delete("a")
	input.Set("b", 2)
	var reader sync.WaitGroup
	reader.Go(func() {
		if value, _ := get("b"); value != 1 && value != 2 {
			t.Errorf("during a pass it showed %d", value)
		}
	})
	settle(t, g)
	reader.Wait()
	expect(t, shown(), map[string]int{"b": 2})
}
