package graph

import "container/heap"

// ranked is a value that knows its place in a ranking, so that it can leave without a search.
type ranked[V any] struct {
	value V
	in    *ranking[V]
	index int
}

// ranking is a heap, with the first in its order on top.
type ranking[V any] struct {
	order func(a, b V) int
	items []*ranked[V]
}

// top returns nil if the ranking is empty.
func (r *ranking[V]) top() *ranked[V] {
	if len(r.items) == 0 {
		return nil
	}
	return r.items[0]
}

func (item *ranked[V]) enter(r *ranking[V]) {
	item.in = r
	heap.Push(r, item)
}

func (item *ranked[V]) leave() { heap.Remove(item.in, item.index) }

func (r *ranking[V]) Len() int { return len(r.items) }

func (r *ranking[V]) Less(i, j int) bool { return r.order(r.items[i].value, r.items[j].value) < 0 }

func (r *ranking[V]) Swap(i, j int) {
	r.items[i], r.items[j] = r.items[j], r.items[i]
	r.items[i].index, r.items[j].index = i, j
}

func (r *ranking[V]) Push(x any) {
	item := x.(*ranked[V])
	item.index, r.items = len(r.items), append(r.items, item)
}

func (r *ranking[V]) Pop() any {
	last := len(r.items) - 1
	item := r.items[last]
	r.items[last], r.items = nil, r.items[:last]
	return item
}
