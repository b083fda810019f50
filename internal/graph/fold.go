package graph

import "context"

// Change is the new state of one key.
type Change[K comparable, V any] struct {
	Key     K
	Value   V
	Present bool
}

// Fold keeps one value for each group of source's keys, at a cost that follows
// the change and not the group. step gets the group's last value, which is
// zero at first, and must not modify it. A group waits while any of its keys
// does, and goes with its last key.
func Fold[G, K comparable, V, A any](
	source *Collection[K, V], equal Equal[A], groupOf func(K) G, step func(A, []Change[K, V]) A,
) *Collection[G, A] {
	type group struct {
		size, waiting int
		changed       worklist[K] // not slots, since it lasts while the group waits
	}
	in := coreOf(source)
	out := newCore[G](in.graph, equal)
	var groups column[group]
	var changed queue[G, A]

	in.followers = append(in.followers, func(s *slot[K, V], before entry[V]) {
		target, after := out.entries.cell(groupOf(s.key)), s.value
		g := groups.at(target.row)
		g.size += count(after.exists()) - count(before.exists())
		g.waiting += count(after.waiting) - count(before.waiting)
		g.changed.add(s.key)
		changed.add(target)
	})
	in.graph.stages = append(in.graph.stages, func(context.Context) {
		for target := range changed.take {
			switch id, g := target.key, &groups[target.row]; {
			case g.size == 0:
				*g = group{}
				out.remove(id)
				out.entries.release(target) // it may have come and gone within the pass
			case g.waiting > 0:
				out.wait(id)
			default:
				keys := g.changed.take()
				changes := make([]Change[K, V], len(keys))
				for i, key := range keys {
					e := in.peek(key)
					changes[i] = Change[K, V]{key, e.value, e.present}
				}
				out.set(id, step(target.value.value, changes))
			}
		}
	})
	return out.collection()
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
