package graph

import "hash/maphash"

// cell is where a table keeps one key. Keys are large, so all else that is
// known of one, here and in later stages, goes by the cell.
type cell[K comparable, V any] struct {
	key     K
	value   V
	readers *readerSet // nil while there are none
	next    *cell[K, V]
	place
}

// place finds a cell without its types, and in less room than a closure.
type place struct {
	hash uint32
	row  uint32 // in columns; another cell may have it once this one has gone
}

// column is what one stage knows of each cell of a table. Unlike a map, it is
// read in order when many keys arrive at once.
type column[T any] []T

func (c *column[T]) at(row uint32) *T {
	if lacking := int(row) + 1 - len(*c); lacking > 0 {
		*c = append(*c, make([]T, lacking)...)
	}
	return &(*c)[row]
}

// table holds cells by key. A cell goes when it is vacant and has no reader,
// but only at the end of a pass: within one, a key never has two.
type table[K comparable, V any] struct {
	graph  *Graph
	vacant func(V) bool
	// chains is by hash, since a map would keep a second copy of each key. Its
	// length is a power of two, and at least the number of rows.
	chains []*cell[K, V]
	unread func(place)   // for a cell that has lost its last reader
	idle   []*cell[K, V] // those that may be due to go
	rows   uint32
	free   []uint32 // the rows of cells that have gone
}

var seed = maphash.MakeSeed()

func hashOf[K comparable](key K) uint32 { return uint32(maphash.Comparable(seed, key)) }

func newTable[K comparable, V any](g *Graph, vacant func(V) bool) *table[K, V] {
	t := &table[K, V]{graph: g, vacant: vacant, chains: make([]*cell[K, V], 1)}
	t.unread = func(p place) {
		c := t.at(p)
		c.readers = nil
		t.release(c)
	}
	return t
}

func (t *table[K, V]) chain(hash uint32) **cell[K, V] { return &t.chains[hash&uint32(len(t.chains)-1)] }

// at returns the cell of a place, which must still have one.
func (t *table[K, V]) at(p place) *cell[K, V] {
	c := *t.chain(p.hash)
	for c.row != p.row {
		c = c.next
	}
	return c
}

// find returns a key's cell, or nil.
func (t *table[K, V]) find(key K) *cell[K, V] { return t.seek(key, hashOf(key)) }

func (t *table[K, V]) seek(key K, hash uint32) *cell[K, V] {
	c := *t.chain(hash)
	for c != nil && (c.hash != hash || c.key != key) {
		c = c.next
	}
	return c
}

// cell returns a key's cell. A new one is the caller's to fill or to read.
func (t *table[K, V]) cell(key K) *cell[K, V] {
	hash := hashOf(key)
	c := t.seek(key, hash)
	if c == nil {
		c = &cell[K, V]{key: key, place: place{hash, t.newRow()}}
		if int(t.rows) > len(t.chains) {
			t.grow()
		}
		t.link(c)
	}
	return c
}

func (t *table[K, V]) link(c *cell[K, V]) {
	first := t.chain(c.hash)
	c.next, *first = *first, c
}

func (t *table[K, V]) grow() {
	old := t.chains
	t.chains = make([]*cell[K, V], 2*len(old))
	for _, c := range old {
		for c != nil {
			next := c.next
			t.link(c)
			c = next
		}
	}
}

func (t *table[K, V]) newRow() (row uint32) {
	if n := len(t.free); n > 0 {
		row, t.free = t.free[n-1], t.free[:n-1]
		return row
	}
	t.rows++
	return t.rows - 1
}

// read returns a key's value, and has r's function rerun when its cell changes.
func (t *table[K, V]) read(r *Reader, key K) V {
	c := t.cell(key)
	if c.readers == nil {
		c.readers = &readerSet{place: c.place, drop: t.unread}
	}
	c.readers.record(r)
	return c.value
}

// changed is for a cell whose value has.
func (t *table[K, V]) changed(c *cell[K, V]) {
	if c.readers == nil {
		t.release(c)
		return
	}
	for r := range c.readers.members.all {
		r.rerun(r.place)
	}
}

func (t *table[K, V]) release(c *cell[K, V]) {
	if !t.vacant(c.value) {
		return
	}
	if t.idle = append(t.idle, c); len(t.idle) == 1 {
		t.graph.sweeps = append(t.graph.sweeps, t.sweep)
	}
}

func (t *table[K, V]) sweep() {
	for _, c := range t.idle {
		// A cell can be listed twice.
		if c.readers == nil && t.vacant(c.value) && t.seek(c.key, c.hash) == c {
			t.free = append(t.free, c.row)
			first := t.chain(c.hash)
			*first = (*first).without(c)
		}
	}
	t.idle = nil
}

func (c *cell[K, V]) without(gone *cell[K, V]) *cell[K, V] {
	switch c {
	case nil:
		return nil
	case gone:
		return c.next
	}
	c.next = c.next.without(gone)
	return c
}

// all yields each cell. None may be added meanwhile.
func (t *table[K, V]) all(yield func(*cell[K, V]) bool) {
	for _, c := range t.chains {
		for ; c != nil; c = c.next {
			if !yield(c) {
				return
			}
		}
	}
}
