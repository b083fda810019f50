package graph

import (
	"context"
	"reflect"
)

// Equal says whether a new value may be dropped in favour of the old one.
type Equal[V any] func(a, b V) bool

// Same compares values with ==.
func Same[V comparable](a, b V) bool { return a == b }

// Deep compares plain data, through pointers, slices and maps.
func Deep[V any](a, b V) bool { return reflect.DeepEqual(a, b) }

// Never treats every result as a change. It suits a function that reruns only
// when its result is likely to differ.
func Never[V any](_, _ V) bool { return false }

// Collection is a set of values by key.
type Collection[K comparable, V any] struct {
	core opaque[K, V]
}

// opaque hides a [core] from the compiler, which otherwise compiles its methods
// anew in every package, for each collection that it can reach through fields.
// So no field or method of an exported type may name a core or a table.
type opaque[K comparable, V any] interface {
	Get(r *Reader, key K) (V, bool)
	Content() map[K]V
	PostChange(Change[K, V])
	PostContent(map[K]V)
}

func coreOf[K comparable, V any](c *Collection[K, V]) *core[K, V] { return c.core.(*core[K, V]) }

// Get returns the value of a key, and reruns r's function when that changes.
func (c *Collection[K, V]) Get(r *Reader, key K) (V, bool) { return c.core.Get(r, key) }

// Need is Get for a key that is bound to come: until it does, r's function waits.
func (c *Collection[K, V]) Need(r *Reader, key K) V {
	value, present := c.Get(r, key)
	r.waiting = r.waiting || !present
	return value
}

// Watch calls fn, in the pass, for each key that has changed and is not
// waiting. It may repeat a value. It must be quick, and must not read the graph.
func Watch[K comparable, V any](source *Collection[K, V], fn func(key K, value V, present bool)) {
	c := coreOf(source)
	changed := c.follow()
	var held worklist[K] // not slots, which last only for the pass
	c.graph.stages = append(c.graph.stages, func(context.Context) {
		if c.graph.hush != nil {
			for s := range changed.take {
				held.add(s.key)
			}
			return
		}
		for _, key := range held.take() {
			if e := c.peek(key); !e.waiting {
				fn(key, e.value, e.present)
			}
		}
		for s := range changed.take {
			if e := s.value; !e.waiting {
				fn(s.key, e.value, e.present)
			}
		}
	})
}
