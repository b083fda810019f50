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
	graph     *Graph
	equal     Equal[V]
	entries   map[K]entry[V]
	readers   readers[K]
	followers []func(key K, before, after entry[V])
}

type entry[V any] struct {
	value   V
	present bool
	waiting bool
}

func (e entry[V]) exists() bool { return e.present || e.waiting }

func newCollection[K comparable, V any](g *Graph, equal Equal[V]) *Collection[K, V] {
	return &Collection[K, V]{graph: g, equal: equal, entries: map[K]entry[V]{}, readers: readers[K]{}}
}

// Get returns the value of a key, and reruns r's function when that changes.
func (c *Collection[K, V]) Get(r *Reader, key K) (V, bool) {
	c.readers.record(r, key)
	e := c.entries[key]
	r.waiting = r.waiting || e.waiting
	return e.value, e.present
}

// Need is Get for a key that is bound to come: until it does, r's function waits.
func (c *Collection[K, V]) Need(r *Reader, key K) V {
	value, present := c.Get(r, key)
	r.waiting = r.waiting || !present
	return value
}

// Watch calls fn, in the pass, for each key that has changed and is not
// waiting. It may repeat a value. It must be quick, and must not read the graph.
func Watch[K comparable, V any](c *Collection[K, V], fn func(key K, value V, present bool)) {
	changed := c.follow()
	c.graph.stages = append(c.graph.stages, func(context.Context) {
		for _, key := range changed.take() {
			if e := c.entries[key]; !e.waiting {
				fn(key, e.value, e.present)
			}
		}
	})
}

// follow returns a list to which each changed key is added.
func (c *Collection[K, V]) follow() *worklist[K] {
	changed := &worklist[K]{}
	c.followers = append(c.followers, func(key K, _, _ entry[V]) { changed.add(key) })
	return changed
}

func (c *Collection[K, V]) set(key K, value V) { c.store(key, entry[V]{value: value, present: true}) }

func (c *Collection[K, V]) remove(key K) { c.store(key, entry[V]{}) }

func (c *Collection[K, V]) wait(key K) {
	if e := c.entries[key]; !e.waiting {
		before := e
		e.waiting = true
		c.replace(key, before, e)
	}
}

func (c *Collection[K, V]) store(key K, after entry[V]) {
	before := c.entries[key]
	if before.waiting || before.present != after.present || after.present && !c.equal(before.value, after.value) {
		c.replace(key, before, after)
	}
}

func (c *Collection[K, V]) replace(key K, before, after entry[V]) {
	if after.exists() {
		c.entries[key] = after
	} else {
		delete(c.entries, key)
	}
	if before.waiting {
		c.graph.waiting--
	}
	if after.waiting {
		c.graph.waiting++
	}
	c.readers.rerun(key)
	for _, follower := range c.followers {
		follower(key, before, after)
	}
}
