package graph

// core is the state of a [Collection].
type core[K comparable, V any] struct {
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

func newCore[K comparable, V any](g *Graph, equal Equal[V]) *core[K, V] {
	return &core[K, V]{graph: g, equal: equal, entries: newTable[K](g, func(e entry[V]) bool { return !e.exists() })}
}

func (c *core[K, V]) collection() *Collection[K, V] { return &Collection[K, V]{c} }

func (c *core[K, V]) Get(r *Reader, key K) (V, bool) {
	e := c.entries.read(r, key)
	r.waiting = r.waiting || e.waiting
	return e.value, e.present
}

// queue is the slots that one stage must visit, in order of arrival.
type queue[K comparable, V any] struct {
	slots  []*slot[K, V]
	queued column[bool]
}

// follow returns a queue to which each changed slot is added. It must be taken
// in the same pass, after which a removed key can have another slot.
func (c *core[K, V]) follow() *queue[K, V] {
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
func (c *core[K, V]) peek(key K) entry[V] {
	if s := c.entries.find(key); s != nil {
		return s.value
	}
	return entry[V]{}
}

func (c *core[K, V]) set(key K, value V) *slot[K, V] {
	s := c.entries.cell(key)
	if before := s.value; before.waiting || !before.present || !c.equal(before.value, value) {
		c.replace(s, entry[V]{value: value, present: true})
	}
	return s
}

func (c *core[K, V]) remove(key K) {
	if s := c.entries.find(key); s != nil && s.value.exists() {
		c.replace(s, entry[V]{})
	}
}

func (c *core[K, V]) wait(key K) {
	if s := c.entries.cell(key); !s.value.waiting {
		after := s.value
		after.waiting = true
		c.replace(s, after)
	}
}

// store copies a state that is not waiting.
func (c *core[K, V]) store(key K, e entry[V]) {
	if e.present {
		c.set(key, e.value)
	} else {
		c.remove(key)
	}
}

func (c *core[K, V]) replace(s *slot[K, V], after entry[V]) {
	before := s.value
	s.value = after
	c.graph.waiting += count(after.waiting) - count(before.waiting)
	c.entries.changed(s)
	for _, follower := range c.followers {
		follower(s, before)
	}
}
