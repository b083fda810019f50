package graph

import "slices"

// Index finds the values of a collection by a second key.
type Index[I, K comparable, V any] struct {
	buckets lister[I, V]
}

// lister hides buckets, for the reason that [opaque] gives.
type lister[I comparable, V any] interface {
	List(r *Reader, i I, order func(a, b V) int) []V
}

type buckets[I, K comparable, V any] struct {
	table *table[I, set[slot[K, V]]]
}

// NewIndex files each value of source under the keys that fn returns. A key
// that waits for its first value is not filed.
func NewIndex[I, K comparable, V any](source *Collection[K, V], fn func(key K, value V) []I) *Index[I, K, V] {
	in := coreOf(source)
	filed := newTable[I](in.graph, set[slot[K, V]].empty)
	in.followers = append(in.followers, func(s *slot[K, V], before entry[V]) {
		if before.present {
			for _, i := range fn(s.key, before.value) {
				bucket := filed.cell(i)
				bucket.value.remove(s)
				filed.changed(bucket)
			}
		}
		if after := s.value; after.present {
			for _, i := range fn(s.key, after.value) {
				bucket := filed.cell(i)
				bucket.value.add(s)
				filed.changed(bucket)
			}
		}
	})
	return &Index[I, K, V]{buckets[I, K, V]{filed}}
}

// List returns the values filed under i, and reruns r's function when they
// change. It asks for an order because a result must not depend on that of arrival.
func (x *Index[I, K, V]) List(r *Reader, i I, order func(a, b V) int) []V {
	return x.buckets.List(r, i, order)
}

func (b buckets[I, K, V]) List(r *Reader, i I, order func(a, b V) int) []V {
	bucket := b.table.read(r, i)
	values := make([]V, 0, bucket.len())
	for s := range bucket.all {
		r.waiting = r.waiting || s.value.waiting
		values = append(values, s.value.value)
	}
	slices.SortFunc(values, order)
	return values
}
