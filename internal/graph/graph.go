// Package graph computes keyed collections from one another, incrementally.
//
// An [Input] is set from outside. Every other [Collection] is derived by a pure
// function that runs once for each key of its source. What the function reads
// through its [Reader] is recorded, misses included, so a change reruns only
// the functions that read it, and an equal result stops there.
//
// One goroutine runs passes. A pass takes all the changes that have arrived and
// visits the collections in the order of their creation, so no function sees a
// collection that is half updated. Work that may be slow runs outside the pass,
// in a [Background] collection.
//
// A key is waiting until its first background result arrives, and so is
// whatever is derived from it or reads it. A waiting key keeps its last value
// and is not shown to a [Watch]. This keeps "not yet" apart from "missing" with
// no code in the functions themselves.
//
// Build the whole graph before running it. Values are shared: never modify one.
package graph

import (
	"context"
	"sync"
	"time"
)

// Graph holds collections and runs the passes that update them.
type Graph struct {
	stages  []func(context.Context)
	sweeps  []func() // of the tables that have cells to let go when the pass ends
	waiting int      // keys, over all collections
	jobs    int      // background results that have not been taken in
	workers sync.WaitGroup
	whole   chan struct{}

	together sync.Mutex  // held while changes arrive that one pass must take
	hush     *time.Timer // not nil while the watches must wait
	// listeners are closed after the next pass in which the watches hear.
	listeners []chan struct{}

	mu    sync.Mutex
	inbox []func()
	wake  chan struct{}
}

// New returns an empty graph.
func New() *Graph {
	return &Graph{whole: make(chan struct{}), wake: make(chan struct{}, 1)}
}

// Run runs a pass whenever something has changed, until ctx ends.
func (g *Graph) Run(ctx context.Context) {
	defer g.workers.Wait()
	markWhole := sync.OnceFunc(func() { close(g.whole) })
	for {
		if heard := g.pass(ctx); heard && g.waiting == 0 {
			markWhole()
		}
		if !g.await(ctx) {
			return
		}
	}
}

// Whole is closed when [Graph.Run] first ends a pass with no key waiting.
func (g *Graph) Whole() <-chan struct{} { return g.whole }

// Settle runs passes until no background work is left. It serves callers that
// set the inputs themselves, in place of [Graph.Run].
func (g *Graph) Settle(ctx context.Context) error {
	defer g.workers.Wait()
	for g.pass(ctx); g.jobs > 0; g.pass(ctx) {
		if !g.await(ctx) {
			return ctx.Err()
		}
	}
	return nil
}

func (g *Graph) await(ctx context.Context) bool {
	select {
	case <-g.wake:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// pass reports whether the watches heard of it.
func (g *Graph) pass(ctx context.Context) (heard bool) {
	g.together.Lock()
	g.mu.Lock()
	changes := g.inbox
	g.inbox = nil
	g.mu.Unlock()
	g.together.Unlock()

	for _, change := range changes {
		change()
	}
	for _, stage := range g.stages {
		stage(ctx)
	}
	for _, sweep := range g.sweeps {
		sweep()
	}
	g.sweeps = g.sweeps[:0]
	if g.hush != nil {
		g.endHushIfSettled()
		return false
	}
	for _, listener := range g.listeners {
		close(listener)
	}
	g.listeners = nil
	return true
}

// post has change run at the start of the next pass.
func (g *Graph) post(change func()) {
	g.mu.Lock()
	g.inbox = append(g.inbox, change)
	g.mu.Unlock()
	select {
	case g.wake <- struct{}{}:
	default:
	}
}

// worklist is the set of keys that a stage must visit, in order of arrival.
type worklist[K comparable] struct {
	keys   []K
	queued map[K]struct{}
}

func (w *worklist[K]) add(key K) {
	if _, ok := w.queued[key]; ok {
		return
	}
	if w.queued == nil {
		w.queued = map[K]struct{}{}
	}
	w.queued[key] = struct{}{}
	w.keys = append(w.keys, key)
}

// take empties the list. It drops the map, since clearing one costs what it once held.
func (w *worklist[K]) take() []K {
	keys := w.keys
	*w = worklist[K]{}
	return keys
}
