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
	entries   *table[K, entry[V]]
	followers []func(changed *slot[K, V], before entry[V])
}

// slot is a key of a collection, with its state.
type slot[K comparable, V any] = cell[K, entry[V]]

type entry[V any] struct {
	value   V
	present bool
	waiting bool
}

func (e entry[V]) exists() bool { return e.present || e.waiting }

func newCollection[K comparable, V any](g *Graph, equal Equal[V]) *Collection[K, V] {
	return &Collection[K, V]{graph: g, equal: equal, entries: newTable[K](g, func(e entry[V]) bool { return !e.exists() })}
}

// Get returns the value of a key, and reruns r's function when that changes.
func (c *Collection[K, V]) Get(r *Reader, key K) (V, bool) {
	e := c.entries.read(r, key)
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

// queue is the slots that one stage must visit, in order of arrival.
type queue[K comparable, V any] struct {
	slots  []*slot[K, V]
	queued column[bool]
}

// follow returns a queue to which each changed slot is added. It must be taken
// in the same pass, after which a removed key can have another slot.
func (c *Collection[K, V]) follow() *queue[K, V] {
	q := &queue[K, V]{}
	c.followers = append(c.followers, func(s *slot[K, V], _ entry[V]) { q.add(s) })
	return q
}

func (q *queue[K, V]) add(s *slot[K, V]) {
	if queued := q.queued.at(s.row); !*queued {
		*queued, q.slots = true, append(q.slots, s)
	}
}

// take yields the slots that are queued now.
func (q *queue[K, V]) take(yield func(*slot[K, V]) bool) {
	slots := q.slots
	q.slots = nil
	for _, s := range slots {
		q.queued[s.row] = false
		yield(s)
	}
}

// peek returns the state of a key without recording a read.
func (c *Collection[K, V]) peek(key K) entry[V] {
	if s := c.entries.find(key); s != nil {
		return s.value
	}
	return entry[V]{}
}

func (c *Collection[K, V]) set(key K, value V) *slot[K, V] {
	s := c.entries.cell(key)
	if before := s.value; before.waiting || !before.present || !c.equal(before.value, value) {
		c.replace(s, entry[V]{value: value, present: true})
	}
	return s
}

func (c *Collection[K, V]) remove(key K) {
	if s := c.entries.find(key); s != nil && s.value.exists() {
		c.replace(s, entry[V]{})
	}
}

func (c *Collection[K, V]) wait(key K) {
	if s := c.entries.cell(key); !s.value.waiting {
		after := s.value
		after.waiting = true
		c.replace(s, after)
	}
}

// store copies a state that is not waiting.
func (c *Collection[K, V]) store(key K, e entry[V]) {
	if e.present {
		c.set(key, e.value)
	} else {
		c.remove(key)
	}
}

func (c *Collection[K, V]) replace(s *slot[K, V], after entry[V]) {
	before := s.value
	s.value = after
	c.graph.waiting += count(after.waiting) - count(before.waiting)
	c.entries.changed(s)
	for _, follower := range c.followers {
		follower(s, before)
	}
}
