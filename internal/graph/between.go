package graph

import "context"

// Between calls fn on the goroutine of [Graph.Run], once the inputs have taken
// every change that has arrived. No pass runs meanwhile, so fn must be quick.
// If ctx ends first, fn may still be called.
func (g *Graph) Between(ctx context.Context, fn func()) error {
	done := make(chan struct{})
	g.post(func() {
		defer close(done)
		fn()
	})
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Content returns the keys that have a value. Call it only in [Graph.Between].
func (c *Collection[K, V]) Content() map[K]V { return c.core.Content() }

func (c *core[K, V]) Content() map[K]V {
	content := map[K]V{}
	for s := range c.entries.all {
		if s.value.present {
			content[s.key] = s.value.value
		}
	}
	return content
}
