package graph

import "context"

// Map derives at most one value from each value of source, under the same key.
func Map[K comparable, V, W any](
	source *Collection[K, V], equal Equal[W], fn func(r *Reader, key K, value V) (W, bool),
) *Collection[K, W] {
	in := coreOf(source)
	out := newCore[K](in.graph, equal)
	derive(in, func(s *slot[K, V]) { out.wait(s.key) }, func(r *Reader, s *slot[K, V]) {
		var result entry[W]
		if s.value.present {
			result.value, result.present = fn(r, s.key, s.value.value)
		}
		if !r.waiting {
			out.store(s.key, result)
		}
	})
	return out.collection()
}

// FlatMap derives any number of values from each value of source. Two keys of
// source must never yield the same key.
//
// While a key of source waits, so do the keys that it last yielded. Those that
// it has yet to yield are simply missing: look them up with [Collection.Need].
func FlatMap[K, L comparable, V, W any](
	source *Collection[K, V], equal Equal[W], fn func(r *Reader, key K, value V) map[L]W,
) *Collection[L, W] {
	in := coreOf(source)
	out := newCore[L](in.graph, equal)
	var yielded column[[]*slot[L, W]]
	wait := func(s *slot[K, V]) {
		for _, y := range *yielded.at(s.row) {
			out.wait(y.key)
		}
	}
	derive(in, wait, func(r *Reader, s *slot[K, V]) {
		var results map[L]W
		if s.value.present {
			results = fn(r, s.key, s.value.value)
		}
		if r.waiting {
			return
		}
		for _, y := range *yielded.at(s.row) {
			if _, kept := results[y.key]; !kept {
				out.remove(y.key)
			}
		}
		slots := make([]*slot[L, W], 0, len(results))
		for l, value := range results {
			slots = append(slots, out.set(l, value))
		}
		yielded[s.row] = slots
	})
	return out.collection()
}

// derive adds a stage that calls run for each key whose value or reads have
// changed, and wait for those that cannot be computed yet.
func derive[K comparable, V any](source *core[K, V], wait func(*slot[K, V]), run func(*Reader, *slot[K, V])) {
	changed := source.follow()
	rerun := func(p place) { changed.add(source.entries.at(p)) }
	var reading column[*Reader]
	source.graph.stages = append(source.graph.stages, func(context.Context) {
		for s := range changed.take {
			if s.value.waiting {
				wait(s)
				continue
			}
			r := *reading.at(s.row)
			if r == nil {
				r = &Reader{place: s.place, rerun: rerun}
			}
			r.record(func() { run(r, s) })
			if r.waiting {
				wait(s)
			}
			if reading[s.row] = r; len(r.reads) == 0 {
				reading[s.row] = nil
			}
		}
	})
}
