package graph

import "context"

// Sum adds up, by group, the amounts that fn passes to add for each value of
// source. fn must give the same answer each time that it sees a value. A key
// that waits counts with its last value, and a sum of zero has no key.
func Sum[G, K comparable, V any](source *Collection[K, V], fn func(key K, value V, add func(group G, amount int))) *Collection[G, int] {
	in := coreOf(source)
	out := newCore[G](in.graph, Same[int])
	sums := map[G]int{}
	var changed worklist[G]
	add := func(group G, amount int) {
		sums[group] += amount
		changed.add(group)
	}
	subtract := func(group G, amount int) { add(group, -amount) }
	in.followers = append(in.followers, func(s *slot[K, V], before entry[V]) {
		if before.present {
			fn(s.key, before.value, subtract)
		}
		if s.value.present {
			fn(s.key, s.value.value, add)
		}
	})
	in.graph.stages = append(in.graph.stages, func(context.Context) {
		for _, group := range changed.take() {
			if sum := sums[group]; sum != 0 {
				out.set(group, sum)
			} else {
				delete(sums, group)
				out.remove(group)
			}
		}
	})
	return out.collection()
}

// Tally is a number of values, and the first of them if there is any.
type Tally[V any] struct {
	Count int
	First V
}

// Count tallies the values of each group that match. A change costs the
// logarithm of its group's size. order must tell any two values of a group apart.
// A group waits while any of its keys does, and goes with its last key.
func Count[G, K, V comparable](source *Collection[K, V], groupOf func(K) G, match func(V) bool, order func(a, b V) int) *Collection[G, Tally[V]] {
	type group struct {
		size, waiting int
		matches       ranking[V]
	}
	in := coreOf(source)
	out := newCore[G](in.graph, Same[Tally[V]])
	groups := map[G]*group{}
	var places column[*ranked[V]]
	var changed worklist[G]

	in.followers = append(in.followers, func(s *slot[K, V], before entry[V]) {
		id, after := groupOf(s.key), s.value
		g := groups[id]
		if g == nil {
			g = &group{matches: ranking[V]{order: order}}
			groups[id] = g
		}
		g.size += count(after.exists()) - count(before.exists())
		g.waiting += count(after.waiting) - count(before.waiting)
		place := places.at(s.row)
		if *place != nil {
			(*place).leave()
		}
		if *place = nil; after.present && match(after.value) {
			*place = &ranked[V]{value: after.value}
			(*place).enter(&g.matches)
		}
		changed.add(id)
	})
	in.graph.stages = append(in.graph.stages, func(context.Context) {
		for _, id := range changed.take() {
			switch g := groups[id]; {
			case g.size == 0:
				delete(groups, id)
				out.remove(id)
			case g.waiting > 0:
				out.wait(id)
			case g.matches.Len() == 0:
				out.set(id, Tally[V]{})
			default:
				out.set(id, Tally[V]{g.matches.Len(), g.matches.top().value})
			}
		}
	})
	return out.collection()
}
