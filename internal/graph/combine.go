package graph

import "context"

// Distinct is the set of keys that fn returns for any value of source. fn must
// give the same answer each time that it sees a value. A key of source that
// waits counts with its last value.
func Distinct[K, L comparable, V any](source *Collection[K, V], fn func(key K, value V) []L) *Collection[L, struct{}] {
	in := coreOf(source)
	out := newCore[L](in.graph, Same[struct{}])
	var counts column[int32]
	var changed queue[L, struct{}]
	tally := func(key K, e entry[V], by int32) {
		if !e.present {
			return
		}
		for _, l := range fn(key, e.value) {
			s := out.entries.cell(l)
			*counts.at(s.row) += by
			changed.add(s)
		}
	}
	in.followers = append(in.followers, func(s *slot[K, V], before entry[V]) {
		tally(s.key, before, -1)
		tally(s.key, s.value, +1)
	})
	in.graph.stages = append(in.graph.stages, func(context.Context) {
		for s := range changed.take {
			if counts[s.row] > 0 {
				out.set(s.key, struct{}{})
			} else {
				out.remove(s.key)
				out.entries.release(s) // it may have come and gone within the pass
			}
		}
	})
	return out.collection()
}

// Join is the union of collections, of which no two may have the same key at
// the end of a pass.
func Join[K comparable, V any](first *Collection[K, V], others ...*Collection[K, V]) *Collection[K, V] {
	sources := []*core[K, V]{coreOf(first)}
	for _, other := range others {
		sources = append(sources, coreOf(other))
	}
	out := newCore[K](sources[0].graph, sources[0].equal)
	for _, source := range sources {
		changed := source.follow()
		out.graph.stages = append(out.graph.stages, func(context.Context) {
			for s := range changed.take {
				key, e := s.key, s.value
				for i := 0; i < len(sources) && !e.exists(); i++ {
					e = sources[i].peek(key) // It may have moved.
				}
				if e.waiting {
					out.wait(key)
				} else {
					out.store(key, e)
				}
			}
		})
	}
	return out.collection()
}

// Union is the keys that are in either of two sets.
func Union[K comparable](a, b *Collection[K, struct{}]) *Collection[K, struct{}] {
	return Join(a, Map(b, coreOf(b).equal, func(r *Reader, key K, _ struct{}) (struct{}, bool) {
		_, inBoth := a.Get(r, key)
		return struct{}{}, !inBoth
	}))
}
