package graph

import (
	"context"
	"sync/atomic"
)

// Background derives one value from each value of source, outside the pass, so
// that a slow job delays only its own [Lane].
//
// A key waits for its first result. After that it shows its last result while
// the next is computed, so that steady change cannot starve its readers. Where
// an outdated result will not do, put what it depends on into the key.
func Background[K, P, L comparable, V, W any](
	source *Collection[K, V], equal Equal[W], laneOf func(K, V) Lane[P, L], fn func(context.Context, K, V) W,
) *Collection[K, W] {
	type job struct {
		outdated  bool        // source has changed since it was queued
		abandoned atomic.Bool // the key has left source since then
	}
	in := coreOf(source)
	g := in.graph
	out := newCore[K](g, equal)
	var changed worklist[K] // not slots, since a job that ends adds to it
	in.followers = append(in.followers, func(s *slot[K, V], _ entry[V]) { changed.add(s.key) })
	running := map[K]*job{}
	lanes := newScheduler[P, L](&g.workers)

	start := func(ctx context.Context, key K, value V) {
		j := &job{}
		running[key] = j
		g.jobs++
		lanes.add(laneOf(key, value), func() {
			var result W
			if ctx.Err() == nil && !j.abandoned.Load() {
				result = fn(ctx, key, value)
			}
			if ctx.Err() != nil {
				return // the result may be cut short, and no pass is to follow
			}
			g.post(func() {
				g.jobs--
				delete(running, key)
				if !j.abandoned.Load() {
					out.set(key, result)
				}
				if j.outdated {
					changed.add(key)
				}
			})
		})
	}
	g.stages = append(g.stages, func(ctx context.Context) {
		for _, key := range changed.take() {
			from, j := in.peek(key), running[key]
			if j != nil {
				j.outdated = true
			}
			if !from.exists() {
				if out.remove(key); j != nil {
					j.abandoned.Store(true)
				}
				continue
			}
			if from.waiting || !out.peek(key).present {
				out.wait(key)
			}
			if j == nil && !from.waiting {
				start(ctx, key, from.value)
			}
		}
	})
	return out.collection()
}

// Latest is source, except that a key which has had a value goes on showing it
// instead of waiting. It lets work continue on the old while the new is made.
func Latest[K comparable, V any](source *Collection[K, V]) *Collection[K, V] {
	in := coreOf(source)
	out := newCore[K](in.graph, in.equal)
	changed := in.follow()
	in.graph.stages = append(in.graph.stages, func(context.Context) {
		for s := range changed.take {
			if !s.value.waiting {
				out.store(s.key, s.value)
			} else if !out.peek(s.key).present {
				out.wait(s.key)
			}
		}
	})
	return out.collection()
}
