package graph

// Input is a collection that is set from outside the graph. Its methods may be
// called from any goroutine, never block, and take effect in the next pass.
type Input[K comparable, V any] struct {
	*Collection[K, V]
}

// NewInput adds an empty input to g.
func NewInput[K comparable, V any](g *Graph, equal Equal[V]) Input[K, V] {
	return Input[K, V]{newCore[K](g, equal).collection()}
}

// Set gives a key its value.
func (in Input[K, V]) Set(key K, value V) { in.core.PostChange(Change[K, V]{key, value, true}) }

// Delete removes a key.
func (in Input[K, V]) Delete(key K) { in.core.PostChange(Change[K, V]{Key: key}) }

// Replace makes values the whole content, in one pass.
func (in Input[K, V]) Replace(values map[K]V) { in.core.PostContent(values) }

func (c *core[K, V]) PostChange(change Change[K, V]) {
	c.graph.post(func() { c.store(change.Key, entry[V]{value: change.Value, present: change.Present}) })
}

func (c *core[K, V]) PostContent(values map[K]V) {
	c.graph.post(func() {
		for s := range c.entries.all {
			if _, kept := values[s.key]; !kept {
				c.remove(s.key)
			}
		}
		for key, value := range values {
			c.set(key, value)
		}
	})
}
