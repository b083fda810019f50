package graph

// Input is a collection that is set from outside the graph. Its methods may be
// called from any goroutine, never block, and take effect in the next pass.
type Input[K comparable, V any] struct {
	*Collection[K, V]
}

// NewInput adds an empty input to g.
func NewInput[K comparable, V any](g *Graph, equal Equal[V]) Input[K, V] {
	return Input[K, V]{newCollection[K](g, equal)}
}

// Set gives a key its value.
func (in Input[K, V]) Set(key K, value V) {
	in.graph.post(func() { in.set(key, value) })
}

// Delete removes a key.
func (in Input[K, V]) Delete(key K) {
	in.graph.post(func() { in.remove(key) })
}

// Replace makes values the whole content, in one pass.
func (in Input[K, V]) Replace(values map[K]V) {
	in.graph.post(func() {
		for s := range in.entries.all {
			if _, kept := values[s.key]; !kept {
				in.remove(s.key)
			}
		}
		for key, value := range values {
			in.set(key, value)
		}
	})
}
