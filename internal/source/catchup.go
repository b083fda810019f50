package source

import (
	"context"
	"sync"
	"time"

	"github.com/pennant/pennant/internal/graph"
)

// catchUpTime is how long the others wait for a watch that stays broken. It
// outlasts the longest pause between two tries.
const catchUpTime = 20 * time.Second

// settleTime is how long they then wait for templates and Secrets. A fleet would
// otherwise serve its old configuration, whose backends the same lists may have removed.
const settleTime = 5 * time.Second

// catchUp brings watches that broke together back together. They list again
// seconds apart, and a new route beside the old endpoints would fail requests.
// A watch that never broke is not held up.
type catchUp struct {
	graph *graph.Graph

	mu sync.Mutex
	// behind has the watches that are broken. Those that have been waited for in vain are false.
	behind map[*watcher]bool
	round  *round // nil while nothing waits
}

// round is what waits for the watches that are behind.
type round struct {
	deliveries []func()
	done       chan struct{}
	limit      *time.Timer
}

func (c *catchUp) fallBehind(w *watcher) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.behind[w]; !known {
		c.behind[w] = true
	}
}

// resume notes that a watch goes on from where it was.
func (c *catchUp) resume(w *watcher) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.behind, w)
	c.endRoundIfDue()
}

// join has deliver called once no watch is behind, in one pass with the others
// that wait. w no longer is; without one, the caller only waits. The channel is closed afterwards.
func (c *catchUp) join(w *watcher, deliver func()) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.behind, w)
	r := c.round
	if r == nil {
		r = &round{done: make(chan struct{})}
		r.limit = time.AfterFunc(catchUpTime, func() { c.giveUp(r) })
		c.round = r
	}
	if w != nil {
		r.deliveries = append(r.deliveries, deliver)
	}
	c.endRoundIfDue()
	return r.done
}

func (c *catchUp) giveUp(r *round) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.round != r {
		return
	}
	for w, awaited := range c.behind {
		if c.behind[w] = false; awaited {
			w.log.Warn("the watch is still broken, so going on with what it last saw")
		}
	}
	c.endRoundIfDue()
}

func (c *catchUp) endRoundIfDue() {
	if c.round == nil {
		return
	}
	for _, awaited := range c.behind {
		if awaited {
			return
		}
	}
	deliverAll := func() {
		for _, deliver := range c.round.deliveries {
			deliver()
		}
	}
	if len(c.round.deliveries) > 1 {
		c.graph.Together(settleTime, deliverAll)
	} else {
		deliverAll()
	}
	c.round.limit.Stop()
	close(c.round.done)
	c.round = nil
}

// AwaitCurrent waits, for a limited time, until no watch is known to be broken.
func (s *Set) AwaitCurrent(ctx context.Context) {
	select {
	case <-s.catchUp.join(nil, nil):
	case <-ctx.Done():
	}
}
