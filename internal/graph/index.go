package graph

import "slices"

// Index finds the values of a collection by a second key.
type Index[I, K comparable, V any] struct {
	source  *Collection[K, V]
	buckets map[I]map[K]struct{}
	readers readers[I]
}

// NewIndex files each value of source under the keys that fn returns. A key
// that waits for its first value is not filed.
func NewIndex[I, K comparable, V any](source *Collection[K, V], fn func(key K, value V) []I) *Index[I, K, V] {
	x := &Index[I, K, V]{source: source, buckets: map[I]map[K]struct{}{}, readers: readers[I]{}}
	source.followers = append(source.followers, func(key K, before, after entry[V]) {
		if before.present {
			for _, i := range fn(key, before.value) {
				x.unfile(i, key)
			}
		}
		if after.present {
			for _, i := range fn(key, after.value) {
				x.file(i, key)
			}
		}
	})
	return x
}

// List returns the values filed under i, and reruns r's function when they
// change. It asks for an order because a result must not depend on that of arrival.
func (x *Index[I, K, V]) List(r *Reader, i I, order func(a, b V) int) []V {
	x.readers.record(r, i)
	values := make([]V, 0, len(x.buckets[i]))
	for key := range x.buckets[i] {
		e := x.source.entries[key]
		r.waiting = r.waiting || e.waiting
		values = append(values, e.value)
	}
	slices.SortFunc(values, order)
	return values
}

func (x *Index[I, K, V]) file(i I, key K) {
	if x.buckets[i] == nil {
		x.buckets[i] = map[K]struct{}{}
	}
	x.buckets[i][key] = struct{}{}
	x.readers.rerun(i)
}

func (x *Index[I, K, V]) unfile(i I, key K) {
	delete(x.buckets[i], key)
	if len(x.buckets[i]) == 0 {
		delete(x.buckets, i)
	}
	x.readers.rerun(i)
}
