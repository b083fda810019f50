package peer

import (
	"context"
	"maps"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// Feeds holds what each owner's relays may read. It is safe for concurrent use,
// and the zero value is empty.
type Feeds struct {
	mu      sync.Mutex
	owners  map[xds.Identity]*owner
	ownerOf map[string]*owner // by fleet
	stale   bool
}

// owner exists for as long as it has a fleet.
type owner struct {
	identity xds.Identity
	fleets   map[string]edition
	readers  map[*reader]struct{}
	calls    map[string]int // by method
	catchUps chan struct{}  // a semaphore
	alive    context.Context
	end      context.CancelFunc
}

// edition is a state of a fleet. The zero value is that of one that is gone.
type edition struct {
	uid      string
	snapshot *snapshot.Snapshot // nil until there is something to serve
}

// reader is one relay's Feed. It notes only which fleets have changed, so
// publishing never waits for it, and a slow one skips to the newest.
type reader struct {
	changed map[string]struct{}
	wake    chan struct{}
}

// Publish offers a fleet to the relays of an owner, and to no others. The zero
// owner withdraws it. It never blocks.
func (f *Feeds) Publish(relays xds.Identity, fleet, uid string, s *snapshot.Snapshot) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if o := f.ownerOf[fleet]; o != nil && o.identity != relays {
		delete(f.ownerOf, fleet)
		delete(o.fleets, fleet)
		o.announce(fleet)
		if len(o.fleets) == 0 {
			delete(f.owners, o.identity)
			o.end()
		}
	}
	if relays == (xds.Identity{}) {
		return
	}
	o := f.owners[relays]
	if o == nil {
		o = f.add(relays)
	}
	if e := (edition{uid, s}); o.fleets[fleet] != e {
		o.fleets[fleet], f.ownerOf[fleet] = e, o
		o.announce(fleet)
	}
}

// SetStale says whether this replica may have missed changes. While it may, it
// feeds only a relay that has nothing, and only once: another replica may have
// given the others something newer, which this one would undo.
func (f *Feeds) SetStale(stale bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stale = stale
	for _, o := range f.owners {
		for r := range o.readers {
			signal(r.wake)
		}
	}
}

func (f *Feeds) isStale() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.stale
}

func (f *Feeds) add(identity xds.Identity) *owner {
	if f.owners == nil {
		f.owners, f.ownerOf = map[xds.Identity]*owner{}, map[string]*owner{}
	}
	o := &owner{
		identity: identity, fleets: map[string]edition{}, readers: map[*reader]struct{}{},
		calls: map[string]int{}, catchUps: make(chan struct{}, maxCatchUps),
	}
	o.alive, o.end = context.WithCancel(context.Background())
	f.owners[identity] = o
	return o
}

func (o *owner) announce(fleet string) {
	for r := range o.readers {
		r.changed[fleet] = struct{}{}
		signal(r.wake)
	}
}

func errNoOwner(identity xds.Identity) error {
	return status.Errorf(codes.NotFound, "there is no %s with UID %s that has relays", identity.Fleet, identity.UID)
}

// admit counts a relay's call against its owner until leave is called.
func (f *Feeds) admit(identity xds.Identity, method string) (o *owner, leave func(), err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if o = f.owners[identity]; o == nil {
		return nil, nil, errNoOwner(identity)
	}
	if o.calls[method] >= maxRelays {
		return nil, nil, errLimit("relays of one owner", maxRelays)
	}
	o.calls[method]++
	return o, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		o.calls[method]--
	}, nil
}

// follow returns an owner's fleets, and a reader of what then becomes of them.
func (f *Feeds) follow(o *owner) (r *reader, fleets map[string]edition, stop func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	r = &reader{changed: map[string]struct{}{}, wake: make(chan struct{}, 1)}
	o.readers[r] = struct{}{}
	return r, maps.Clone(o.fleets), func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(o.readers, r)
	}
}

// take returns the present state of the fleets that changed.
func (f *Feeds) take(o *owner, r *reader) map[string]edition {
	f.mu.Lock()
	defer f.mu.Unlock()
	news := make(map[string]edition, len(r.changed))
	for fleet := range r.changed {
		news[fleet] = o.fleets[fleet]
	}
	clear(r.changed)
	return news
}

// feed is the replica's side of one call of Feed.
type feed struct {
	stream transport
	// watchdog ends the call unless the relay answers in time.
	watchdog *time.Timer
	// sent is what the relay has. A snapshot is nil if that is not known.
	sent map[string]edition
}

var (
	errNoAnswer = status.Error(codes.DeadlineExceeded, "the relay does not answer")
	errStale    = status.Error(codes.Unavailable, "this replica is cut off from the API server")
)

// serve feeds a relay until ctx ends or its owner goes.
func (f *Feeds) serve(ctx context.Context, o *owner, stream transport, removalGrace time.Duration) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	out := &feed{stream: stream, watchdog: time.AfterFunc(answerTime, func() { end(errNoAnswer) })}
	return until(ctx, func() error {
		defer out.watchdog.Stop()
		select {
		case o.catchUps <- struct{}{}:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		r, fleets, stop := f.follow(o)
		defer stop()
		err := out.catchUp(fleets, removalGrace, f.isStale())
		<-o.catchUps
		for err == nil {
			if f.isStale() {
				return errStale
			}
			select {
			case <-r.wake:
				err = out.advance(f.take(o, r))
			case <-o.alive.Done():
				// The last removal comes first, so that the relay closes that fleet's streams.
				if err = out.advance(f.take(o, r)); err == nil {
					err = errNoOwner(o.identity)
				}
			case <-ctx.Done():
				err = context.Cause(ctx)
			}
		}
		return err
	})
}

// catchUp sends all that the relay lacks. It reads the subscription only now,
// since that can be large too.
func (out *feed) catchUp(fleets map[string]edition, removalGrace time.Duration, stale bool) error {
	s, err := receive[subscription](out.stream)
	if err != nil {
		return err
	}
	if stale && len(s.Holdings) > 0 {
		return errStale
	}
	first := update{RemovalGrace: removalGrace.Milliseconds()}
	holdings := map[string]holding{}
	for _, h := range s.Holdings {
		if e, ok := fleets[h.Fleet]; !ok {
			first.Changes = append(first.Changes, change{Fleet: h.Fleet, Removed: true})
		} else if e.uid == h.UID {
			holdings[h.Fleet] = h
		}
	}
	for fleet, e := range fleets {
		c := change{Fleet: fleet, UID: e.uid}
		if h := holdings[fleet]; e.snapshot != nil && (h.Hash == snapshot.Hash{} || h.Hash != e.snapshot.Hash()) {
			shared, keep := common(e.snapshot, h.Inventory)
			c.Afresh, c.Keep, c.Difference = true, keep, shared.Difference(e.snapshot)
		}
		first.Changes = append(first.Changes, c)
	}
	out.sent = fleets
	return out.deliver(first)
}

func (out *feed) advance(news map[string]edition) error {
	var next update
	for fleet, e := range news {
		before := out.sent[fleet]
		if e == before {
			continue
		}
		c := change{Fleet: fleet, UID: e.uid, Removed: e == edition{}}
		if out.sent[fleet] = e; c.Removed {
			delete(out.sent, fleet)
		}
		if e.snapshot != nil {
			if before.uid != e.uid || before.snapshot == nil {
				c.Afresh, before.snapshot = true, &snapshot.Snapshot{}
			}
			c.Difference = before.snapshot.Difference(e.snapshot)
		}
		next.Changes = append(next.Changes, c)
	}
	if len(next.Changes) == 0 {
		return nil
	}
	return out.deliver(next)
}

// deliver waits for the relay's answer, so that only one update is ever under way.
func (out *feed) deliver(u update) error {
	out.watchdog.Reset(answerTime)
	defer out.watchdog.Stop()
	if err := send(out.stream, u); err != nil {
		return err
	}
	_, err := receive[empty](out.stream)
	return err
}
