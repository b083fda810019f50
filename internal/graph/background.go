package graph

import (
	"context"
	"sync"
)

// Background derives one value from each value of source, outside the pass.
// Jobs in one lane run in turn and lanes run side by side, so a slow job delays
// only its own lane.
//
// A key waits for its first result. After that it shows its last result while
// the next is computed, so that steady change cannot starve its readers. Where
// an outdated result will not do, put what it depends on into the key.
func Background[K, L comparable, V, W any](
	source *Collection[K, V], equal Equal[W], laneOf func(K, V) L, fn func(context.Context, K, V) W,
) *Collection[K, W] {
	type job struct {
		outdated  bool // source has changed since it began
		abandoned bool // the key has left source since it began
	}
	g := source.graph
	out := newCollection[K](g, equal)
	changed := source.follow()
	running := map[K]*job{}
	queues := lanes[L]{queued: map[L][]func(){}, workers: &g.workers}

	start := func(ctx context.Context, key K, value V) {
		j := &job{}
		running[key] = j
		g.jobs++
		queues.add(laneOf(key, value), func() {
			if ctx.Err() != nil {
				return
			}
			result := fn(ctx, key, value)
			g.post(func() {
				g.jobs--
				delete(running, key)
				if !j.abandoned {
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
			from, j := source.entries[key], running[key]
			if j != nil {
				j.outdated = true
				j.abandoned = j.abandoned || !from.exists()
			}
			if !from.exists() {
				out.remove(key)
				continue
			}
			if from.waiting || !out.entries[key].present {
				out.wait(key)
			}
			if j == nil && !from.waiting {
				start(ctx, key, from.value)
			}
		}
	})
	return out
}

// lanes runs the jobs of each lane in turn, on a goroutine that lasts while it has any.
type lanes[L comparable] struct {
	mu      sync.Mutex
	queued  map[L][]func()
	workers *sync.WaitGroup
}

func (l *lanes[L]) add(lane L, job func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	jobs, busy := l.queued[lane]
	l.queued[lane] = append(jobs, job)
	if !busy {
		l.workers.Go(func() {
			for next := l.next(lane); next != nil; next = l.next(lane) {
				next()
			}
		})
	}
}

func (l *lanes[L]) next(lane L) func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	jobs := l.queued[lane]
	if len(jobs) == 0 {
		delete(l.queued, lane)
		return nil
	}
	l.queued[lane] = jobs[1:]
	return jobs[0]
}
