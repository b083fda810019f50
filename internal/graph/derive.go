package graph

import "context"

// Map derives at most one value from each value of source, under the same key.
func Map[K comparable, V, W any](
	source *Collection[K, V], equal Equal[W], fn func(r *Reader, key K, value V) (W, bool),
) *Collection[K, W] {
	out := newCollection[K](source.graph, equal)
	derive(source, out.wait, func(r *Reader, key K, from entry[V]) {
		var result entry[W]
		if from.present {
			result.value, result.present = fn(r, key, from.value)
		}
		switch {
		case r.waiting:
		case result.present:
			out.set(key, result.value)
		default:
			out.remove(key)
		}
	})
	return out
}

// FlatMap derives any number of values from each value of source. Two keys of
// source must never yield the same key.
//
// While a key of source waits, so do the keys that it last yielded. Those that
// it has yet to yield are simply missing: look them up with [Collection.Need].
func FlatMap[K, L comparable, V, W any](
	source *Collection[K, V], equal Equal[W], fn func(r *Reader, key K, value V) map[L]W,
) *Collection[L, W] {
	out := newCollection[L](source.graph, equal)
	yielded := map[K][]L{}
	wait := func(key K) {
		for _, l := range yielded[key] {
			out.wait(l)
		}
	}
	derive(source, wait, func(r *Reader, key K, from entry[V]) {
		var results map[L]W
		if from.present {
			results = fn(r, key, from.value)
		}
		if r.waiting {
			return
		}
		for _, l := range yielded[key] {
			if _, kept := results[l]; !kept {
				out.remove(l)
			}
		}
		delete(yielded, key)
		for l, value := range results {
			out.set(l, value)
			yielded[key] = append(yielded[key], l)
		}
	})
	return out
}

// derive adds a stage that calls run for each key whose value or reads have
// changed, and wait for those that cannot be computed yet.
func derive[K comparable, V any](source *Collection[K, V], wait func(K), run func(*Reader, K, entry[V])) {
	changed := source.follow()
	reading := map[K]*Reader{}
	source.graph.stages = append(source.graph.stages, func(context.Context) {
		for _, key := range changed.take() {
			from := source.entries[key]
			if from.waiting {
				wait(key)
				continue
			}
			r := reading[key]
			if r == nil {
				r = &Reader{rerun: func() { changed.add(key) }}
			}
			r.record(func() { run(r, key, from) })
			if r.waiting {
				wait(key)
			}
			if len(r.reads) > 0 {
				reading[key] = r
			} else {
				delete(reading, key)
			}
		}
	})
}
