package peer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// Mirror keeps a relay's cache equal to that of a central replica. Only a
// replica's word removes a fleet: a lost or refused connection changes nothing.
type Mirror struct {
	cache *xds.Cache
	uids  map[string]string // of the fleets in the cache
	// distrust has the next subscription claim no resources, after a difference did not fit.
	distrust bool
	// misfitPause grows with each such difference, since each costs a replica whole snapshots.
	misfitPause time.Duration
	unfedSince  atomic.Pointer[time.Time] // nil while a Feed works, and before the first

	whole        chan struct{}
	removalGrace time.Duration // fixed once whole is closed
}

var errMisfit = errors.New("cannot apply an update")

// NewMirror returns a mirror that fills an empty cache.
func NewMirror(cache *xds.Cache) *Mirror {
	return &Mirror{cache: cache, uids: map[string]string{}, whole: make(chan struct{})}
}

// Await waits until the cache has all its fleets and a snapshot to serve. It
// returns the replica's [xds.Options.RemovalGrace], or false if ctx ends first.
func (m *Mirror) Await(ctx context.Context) (removalGrace time.Duration, whole bool) {
	select {
	case <-m.whole:
		return m.removalGrace, true
	case <-ctx.Done():
		return 0, false
	}
}

// Unfed reports whether the cache has been without a working Feed for longer
// than a move to another replica takes.
func (m *Mirror) Unfed() bool {
	since := m.unfedSince.Load()
	return since != nil && time.Since(*since) >= unfedTime
}

// Run follows the replicas at an address until ctx ends.
func (m *Mirror) Run(ctx context.Context, upstream string, own pki.Holder, log *slog.Logger) {
	m.run(ctx, log.With("stream", "snapshots", "upstream", upstream), func(ctx context.Context) (transport, error) {
		return open(ctx, upstream, methodFeed, own)
	})
}

func (m *Mirror) run(ctx context.Context, log *slog.Logger, dial func(context.Context) (transport, error)) {
	var pause time.Duration
	persist(ctx, log, lastRetry, func(ctx context.Context, working func()) error {
		select {
		case <-time.After(pause):
			pause = 0
		case <-ctx.Done():
			return ctx.Err()
		}
		stream, err := dial(ctx)
		if err != nil {
			return err
		}
		err = m.follow(stream, working)
		now := time.Now()
		m.unfedSince.CompareAndSwap(nil, &now)
		if errors.Is(err, errMisfit) {
			log.Warn("keeping the snapshot that it has", "error", err)
			pause, m.misfitPause = m.misfitPause, min(2*m.misfitPause+lastRetry, lastMisfitRetry)
		}
		return err
	})
}

func (m *Mirror) follow(stream transport, working func()) error {
	request, inventories := m.subscribe()
	var removalGrace time.Duration
	// A failure to send has its reason in what is received.
	for err, first := send(stream, request), true; err == nil || errors.Is(err, io.EOF); first = false {
		var u update
		if u, err = receive[update](stream); err != nil {
			return err
		}
		for _, c := range u.Changes {
			if err := m.apply(c, inventories[c.Fleet]); err != nil {
				m.distrust = true
				return fmt.Errorf("%w to %s: %w", errMisfit, c.Fleet, err)
			}
		}
		if first {
			inventories, m.distrust, removalGrace = nil, false, time.Duration(u.RemovalGrace)*time.Millisecond
			m.unfedSince.Store(nil)
			working()
		} else {
			m.misfitPause = 0
		}
		m.checkWhole(removalGrace)
		err = send(stream, empty{})
	}
	return errors.New("cannot send to the replica")
}

func (m *Mirror) subscribe() (request subscription, inventories map[string]inventory) {
	inventories = map[string]inventory{}
	room := maxInventory
	for fleet, uid := range m.uids {
		h := holding{Fleet: fleet, UID: uid}
		if s := m.cache.Snapshot(fleet); s != nil && !m.distrust {
			inventories[fleet] = inventoryOf(s, room)
			h.Hash, h.Inventory = s.Hash(), inventories[fleet].encode()
			room -= len(h.Inventory)
		}
		request.Holdings = append(request.Holdings, h)
	}
	return request, inventories
}

func (m *Mirror) apply(c change, listed inventory) (err error) {
	if c.Removed {
		delete(m.uids, c.Fleet)
		m.cache.Remove(c.Fleet)
		return nil
	}
	var next *snapshot.Snapshot
	if c.Difference != nil {
		base := m.cache.Snapshot(c.Fleet)
		if c.Afresh {
			base = listed.kept(c.Keep)
		}
		if next, err = base.Patch(c.Difference); err != nil {
			return err
		}
	}
	m.uids[c.Fleet] = c.UID
	m.cache.Publish(c.Fleet, c.UID, next)
	return nil
}

// checkWhole keeps a relay that has nothing to serve from replacing one that has.
func (m *Mirror) checkWhole(removalGrace time.Duration) {
	select {
	case <-m.whole:
		return
	default:
	}
	for fleet := range m.uids {
		if m.cache.Snapshot(fleet) != nil {
			m.removalGrace = removalGrace
			close(m.whole)
			return
		}
	}
}
