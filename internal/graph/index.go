package graph

import "slices"

// Index finds the values of a collection by a second key.
type Index[I, K comparable, V any] struct {
	buckets *table[I, set[slot[K, V]]]
}

// NewIndex files each value of source under the keys that fn returns. A key
// that waits for its first value is not filed.
func NewIndex[I, K comparable, V any](source *Collection[K, V], fn func(key K, value V) []I) *Index[I, K, V] {
	buckets := newTable[I](source.graph, set[slot[K, V]].empty)
	source.followers = append(source.followers, func(s *slot[K, V], before entry[V]) {
		if before.present {
			for _, i := range fn(s.key, before.value) {
				bucket := buckets.cell(i)
				bucket.value.remove(s)
				buckets.changed(bucket)
			}
		}
		if after := s.value; after.present {
			for _, i := range fn(s.key, after.value) {
				bucket := buckets.cell(i)
				bucket.value.add(s)
				buckets.changed(bucket)
			}
		}
	})
	return &Index[I, K, V]{buckets}
}

// List returns the values filed under i, and reruns r's function when they
// change. It asks for an order because a result must not depend on that of arrival.
func (x *Index[I, K, V]) List(r *Reader, i I, order func(a, b V) int) []V {
	bucket := x.buckets.read(r, i)
	values := make([]V, 0, bucket.len())
	for s := range bucket.all {
		r.waiting = r.waiting || s.value.waiting
		values = append(values, s.value.value)
	}
	slices.SortFunc(values, order)
	return values
}
