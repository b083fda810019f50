package graph

import "context"

// Surplus is the set of source's keys for which their group has no room. A
// group admits its values in order, up to the first whose weight would take it
// past its capacity. One with no capacity admits all.
//
// A change costs the logarithm of the group's size, for itself and for each key
// that it admits or displaces. order must tell any two values of a group apart.
// A key that waits, in either collection, counts with its last value.
func Surplus[G, K comparable, V any](
	source *Collection[K, V], capacities *Collection[G, int], demand func(K, V) (group G, weight int), order func(a, b V) int,
) *Collection[K, struct{}] {
	in, room := coreOf(source), coreOf(capacities)
	out := newCore[K](in.graph, Same[struct{}])
	lines := map[G]*line[K, V]{}
	var places column[*ranked[request[K, V]]]
	var changed worklist[G]
	var moved worklist[K]

	in.followers = append(in.followers, func(s *slot[K, V], before entry[V]) {
		place := places.at(s.row)
		if before.present {
			id, _ := demand(s.key, before.value)
			lines[id].remove(*place)
			changed.add(id)
		}
		if *place = nil; s.value.present {
			id, weight := demand(s.key, s.value.value)
			if lines[id] == nil {
				lines[id] = newLine[K](order)
			}
			*place = lines[id].add(request[K, V]{key: s.key, value: s.value.value, weight: weight})
			changed.add(id)
		}
		moved.add(s.key)
	})
	room.followers = append(room.followers, func(s *slot[G, int], _ entry[int]) { changed.add(s.key) })

	in.graph.stages = append(in.graph.stages, func(context.Context) {
		for _, id := range changed.take() {
			if l := lines[id]; l == nil || l.admitted.Len()+l.refused.Len() == 0 {
				delete(lines, id)
			} else {
				l.settle(room.peek(id), moved.add)
			}
		}
		for _, key := range moved.take() {
			if s := in.entries.find(key); s != nil && s.value.present && places[s.row].value.refused {
				out.set(key, struct{}{})
			} else {
				out.remove(key)
			}
		}
	})
	return out.collection()
}

type request[K comparable, V any] struct {
	key     K
	value   V
	weight  int
	refused bool
}

// line is the requests of one group. Every admitted one precedes every refused
// one, and the two on top are those on either side of the cut.
type line[K comparable, V any] struct {
	admitted, refused ranking[request[K, V]]
	used              int
}

func newLine[K comparable, V any](order func(a, b V) int) *line[K, V] {
	l := &line[K, V]{}
	l.admitted.order = func(a, b request[K, V]) int { return order(b.value, a.value) }
	l.refused.order = func(a, b request[K, V]) int { return order(a.value, b.value) }
	return l
}

// add may overdraw the capacity, until settle.
func (l *line[K, V]) add(r request[K, V]) *ranked[request[K, V]] {
	item, next := &ranked[request[K, V]]{value: r}, l.refused.top()
	l.place(item, next != nil && l.refused.order(next.value, r) < 0)
	return item
}

func (l *line[K, V]) place(item *ranked[request[K, V]], refused bool) {
	if item.value.refused = refused; refused {
		item.enter(&l.refused)
		return
	}
	item.enter(&l.admitted)
	l.used += item.value.weight
}

func (l *line[K, V]) remove(item *ranked[request[K, V]]) {
	if item.leave(); !item.value.refused {
		l.used -= item.value.weight
	}
}

// settle moves the cut to where the capacity puts it.
func (l *line[K, V]) settle(capacity entry[int], moved func(K)) {
	fits := func(weight int) bool { return !capacity.present || weight <= capacity.value }
	cross := func(item *ranked[request[K, V]]) {
		l.remove(item)
		l.place(item, !item.value.refused)
		moved(item.value.key)
	}
	for l.admitted.Len() > 0 && !fits(l.used) {
		cross(l.admitted.top())
	}
	for l.refused.Len() > 0 && fits(l.used+l.refused.top().value.weight) {
		cross(l.refused.top())
	}
}
