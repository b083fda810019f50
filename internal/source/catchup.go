package source

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/pennant/pennant/internal/graph"
)

const (
	// resumeTime is the longest that a watch may take to open again, and still go on from
	// where it was. client-go silently tries a connection that is cut again after this time.
	resumeTime = time.Second
	// catchUpTime is how long the others wait for a watch that stays broken. It
	// outlasts the longest pause between two tries.
	catchUpTime = 20 * time.Second
	// settleTime is how long they then wait for templates and Secrets. A fleet would
	// otherwise serve its old configuration, whose backends the same lists may have removed.
	settleTime = 5 * time.Second
)

// catchUp brings watches that broke together back together. They list again
// seconds apart, and a new route beside the old endpoints would fail requests.
// A watch that never broke is not held up.
type catchUp struct {
	graph *graph.Graph

	mu     sync.Mutex
	behind map[*watcher]*breakage
	round  *round // nil while nothing waits
}

// breakage is what is known of a watch that is broken.
type breakage struct {
	refusedSince time.Time // zero unless the API server refused the last list
	kindGone     bool
	// Nothing waits for a hopeless watch, until there is a sign that the trouble was not its kind's alone.
	hopeless bool
}

// round is what waits for the watches that are behind.
type round struct {
	deliveries []func()
	done       chan struct{}
}

func (c *catchUp) fallBehind(w *watcher) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.behind[w] == nil {
		c.behind[w] = &breakage{}
	}
}

// failedToList gives up on a kind that the API server keeps refusing, as when its
// CRD or the right to it is gone. One that is starting refuses too, but briefly.
func (c *catchUp) failedToList(w *watcher, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	b := c.behind[w]
	if b == nil {
		return
	}
	refused := apierrors.IsNotFound(err) || apierrors.IsForbidden(err) || apierrors.IsInternalError(err)
	if refused { // An outage says nothing of the kind.
		b.kindGone = apierrors.IsNotFound(err)
	}
	switch {
	case !refused:
		b.refusedSince = time.Time{}
	case b.refusedSince.IsZero():
		b.refusedSince = time.Now()
	case time.Since(b.refusedSince) >= catchUpTime:
		b.hopeless = true
	}
	if !b.hopeless { // The trouble has spread.
		for _, other := range c.behind {
			other.hopeless = other.hopeless && other.kindGone
		}
	}
	c.endRoundIfDue()
}

// resume reports whether a watch that took so long to open may go on from where it was.
func (c *catchUp) resume(w *watcher, took time.Duration) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.behind[w] != nil && took >= resumeTime {
		return false
	}
	delete(c.behind, w)
	c.endRoundIfDue()
	return true
}

// join has deliver called once no watch is behind, in one pass with the others
// that wait. w no longer is; without one, the caller only waits. The channel is closed afterwards.
func (c *catchUp) join(w *watcher, deliver func()) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if b := c.behind[w]; b != nil && b.hopeless { // The others may be about to follow.
		for _, other := range c.behind {
			if !other.kindGone {
				*other = breakage{}
			}
		}
	}
	delete(c.behind, w)
	if c.round == nil {
		c.round = &round{done: make(chan struct{})}
	}
	r := c.round
	if w != nil {
		r.deliveries = append(r.deliveries, deliver)
	}
	if c.endRoundIfDue(); c.round == r && w != nil && len(r.deliveries) == 1 {
		time.AfterFunc(catchUpTime, func() { c.giveUp(r) })
	}
	return r.done
}

func (c *catchUp) giveUp(r *round) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.round != r {
		return
	}
	for w, b := range c.behind {
		b.hopeless = true
		w.log.Warn("the watch is still broken, so going on with what it last saw")
	}
	c.endRoundIfDue()
}

func (c *catchUp) endRoundIfDue() {
	r := c.round
	if r == nil {
		return
	}
	for _, b := range c.behind {
		if !b.hopeless {
			return
		}
	}
	deliverAll := func() {
		for _, deliver := range r.deliveries {
			deliver()
		}
	}
	if len(r.deliveries) > 1 {
		c.graph.Together(settleTime, deliverAll)
	} else {
		deliverAll()
	}
	close(r.done)
	c.round, r.deliveries = nil, nil // they hold whole lists, and the timer holds r
}

// Broken counts the watches that are broken, other than for want of a CRD.
func (s *Set) Broken() (count int) {
	s.catchUp.mu.Lock()
	defer s.catchUp.mu.Unlock()
	for _, b := range s.catchUp.behind {
		if !b.kindGone {
			count++
		}
	}
	return count
}

// AwaitCurrent waits, for a limited time, until no watch is known to be broken,
// and then until the graph has acted on what they brought.
func (s *Set) AwaitCurrent(ctx context.Context) {
	select {
	case <-s.catchUp.join(nil, nil):
	case <-time.After(catchUpTime):
	case <-ctx.Done():
	}
	select {
	case <-s.graph.Heard():
	case <-ctx.Done():
	}
}
