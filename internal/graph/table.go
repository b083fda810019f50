package graph

import "hash/maphash"

// cell is where a table keeps one key. Keys are large, so all else that is
// known of one, here and in later stages, goes by the cell.
type cell[K comparable, V any] struct {
	key     K
	value   V
	readers *readerSet // nil while there are none
	next    *cell[K, V]
	row     uint32 // in columns; another cell may have it once this one has gone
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
	// cells is by hash, since a map would keep a second copy of each key.
	cells map[uint32]*cell[K, V]
	idle  []*cell[K, V] // those that may be due to go
	rows  uint32
	free  []uint32 // the rows of cells that have gone
}

var seed = maphash.MakeSeed()

func hashOf[K comparable](key K) uint32 { return uint32(maphash.Comparable(seed, key)) }

func newTable[K comparable, V any](g *Graph, vacant func(V) bool) *table[K, V] {
	return &table[K, V]{graph: g, vacant: vacant, cells: map[uint32]*cell[K, V]{}}
}

// find returns a key's cell, or nil.
func (t *table[K, V]) find(key K) *cell[K, V] { return t.cells[hashOf(key)].seek(key) }

func (c *cell[K, V]) seek(key K) *cell[K, V] {
	for c != nil && c.key != key {
		c = c.next
	}
	return c
}

// cell returns a key's cell. A new one is the caller's to fill or to read.
func (t *table[K, V]) cell(key K) *cell[K, V] {
	hash := hashOf(key)
	first := t.cells[hash]
	c := first.seek(key)
	if c == nil {
		c = &cell[K, V]{key: key, next: first, row: t.newRow()}
		t.cells[hash] = c
	}
	return c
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
		c.readers = &readerSet{drop: func() {
			c.readers = nil
			t.release(c)
		}}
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
		r.rerun()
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
		if c.readers == nil && t.vacant(c.value) && t.find(c.key) == c {
			t.free = append(t.free, c.row)
			hash := hashOf(c.key)
			if rest := t.cells[hash].without(c); rest != nil {
				t.cells[hash] = rest
			} else {
				delete(t.cells, hash)
			}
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

func (t *table[K, V]) all(yield func(*cell[K, V]) bool) {
	for _, c := range t.cells {
		for ; c != nil; c = c.next {
			if !yield(c) {
				return
			}
		}
	}
}

// set holds pointers. Most sets have one member, which takes no map.
type set[T any] struct {
	one  *T
	more map[*T]struct{}
}

// add reports whether the member is new.
func (s *set[T]) add(member *T) bool {
	if _, has := s.more[member]; has || s.one == member {
		return false
	}
	switch {
	case s.one == nil:
		s.one = member
	case s.more == nil:
		s.more = map[*T]struct{}{member: {}}
	default:
		s.more[member] = struct{}{}
	}
	return true
}

func (s *set[T]) remove(member *T) {
	if s.one == member {
		s.one = nil
	} else if delete(s.more, member); len(s.more) == 0 {
		s.more = nil
	}
}

func (s set[T]) len() int { return count(s.one != nil) + len(s.more) }

func (s set[T]) empty() bool { return s.len() == 0 }

func (s set[T]) all(yield func(*T) bool) {
	if s.one != nil && !yield(s.one) {
		return
	}
	for member := range s.more {
		if !yield(member) {
			return
		}
	}
}
