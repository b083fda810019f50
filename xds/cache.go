// Package xds serves snapshots to Envoy over the aggregated discovery service
// and the single-type ones, in their delta and state-of-the-world variants.
//
// A [Cache] holds the current snapshot of each fleet of proxies, and a [Server]
// brings every stream up to date with its fleet's. The server orders what it
// sends by each proxy's acknowledgements, so that a route never names a cluster
// that the proxy lacks, and reports what each proxy runs as a [ProxyState].
package xds

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/snapshot"
)

// Cache holds the current snapshot of each fleet. It is safe for concurrent use.
type Cache struct {
	mu     sync.RWMutex
	fleets map[string]*fleet
	// memory is how long removed clusters are remembered: the longest removal
	// grace of the servers that use this cache.
	memory time.Duration
}

// fleet is one incarnation of a fleet: another UID is another fleet.
type fleet struct {
	uid     string
	current atomic.Pointer[edition]
	commons commons
	// alive ends, with the status for the fleet's streams, when the fleet does.
	alive context.Context
	end   context.CancelCauseFunc
}

// edition is an immutable state of a fleet. Streams wait for it to be
// superseded and then load the newest, so publishing queues nothing for them.
type edition struct {
	snapshot   *snapshot.Snapshot // nil until the fleet has something to serve
	removed    []removal          // oldest first
	superseded chan struct{}
	// supersededAt alone is set later, before the next edition is stored. Only
	// one who has loaded a later edition may read it.
	supersededAt moment
}

// removal records a cluster that left the snapshot, with what it referred to.
type removal struct {
	at        time.Time
	resources []*snapshot.Resource
}

// NewCache returns an empty cache.
func NewCache() *Cache { return &Cache{fleets: map[string]*fleet{}} }

// Publish makes s the snapshot of a fleet. It never waits for a proxy: a slow
// one skips to the newest snapshot.
//
// A nil s declares that the fleet exists. Its streams are accepted and sent
// nothing until it has a snapshot, and an earlier snapshot stays in place. A
// new uid makes it a different fleet: the old one's streams are closed and its
// snapshot is forgotten.
func (c *Cache) Publish(fleet, uid string, s *snapshot.Snapshot) {
	c.mu.Lock()
	f := c.incarnation(fleet, uid)
	old := f.current.Load()
	changed := s != nil && (old.snapshot == nil || old.snapshot.Hash() != s.Hash())
	if changed {
		f.current.Store(old.next(s, c.memory, time.Now()))
	}
	c.mu.Unlock()
	if changed {
		close(old.superseded)
	}
}

func (c *Cache) incarnation(name, uid string) *fleet {
	f := c.fleets[name]
	if f != nil && f.uid == uid {
		return f
	}
	if f != nil {
		f.end(errReplaced(name))
	}
	f = &fleet{uid: uid}
	f.alive, f.end = context.WithCancelCause(context.Background())
	f.current.Store(&edition{superseded: make(chan struct{})})
	c.fleets[name] = f
	return f
}

func (e *edition) next(s *snapshot.Snapshot, memory time.Duration, now time.Time) *edition {
	e.supersededAt = momentOf(now)
	removed := e.removed
	for len(removed) > 0 && now.Sub(removed[0].at) >= memory {
		removed = removed[1:]
	}
	if len(removed) == 0 {
		removed = nil
	}
	if e.snapshot.Len(snapshot.Cluster) == 0 {
		return &edition{snapshot: s, removed: removed, superseded: make(chan struct{})}
	}
	for before, after := range e.snapshot.Diff(s, snapshot.Cluster) {
		if after != nil {
			continue
		}
		resources := []*snapshot.Resource{before}
		for _, ref := range before.References() {
			if child := e.snapshot.Get(ref); child != nil {
				resources = append(resources, child)
			}
		}
		// Editions form a chain, so this writes past the end of every slice
		// that a stream may be reading.
		removed = append(removed, removal{now, resources})
	}
	return &edition{snapshot: s, removed: removed, superseded: make(chan struct{})}
}

// Remove forgets a fleet and closes its streams. It sends no removals, so the
// proxies keep what they have.
func (c *Cache) Remove(fleet string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f := c.fleets[fleet]; f != nil {
		f.end(errUnknown(fleet))
		delete(c.fleets, fleet)
	}
}

// Snapshot returns a fleet's snapshot, or nil if it has none.
func (c *Cache) Snapshot(fleet string) *snapshot.Snapshot {
	if f := c.find(fleet); f != nil {
		return f.current.Load().snapshot
	}
	return nil
}

func (c *Cache) find(name string) *fleet {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.fleets[name]
}

func (c *Cache) rememberRemovals(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.memory = max(c.memory, d)
}

func errUnknown(fleet string) error {
	return status.Errorf(codes.NotFound, "there is no fleet %q", printable(fleet, maxName))
}

func errReplaced(fleet string) error {
	return status.Errorf(codes.PermissionDenied, "fleet %q has another UID than this proxy's", fleet)
}
