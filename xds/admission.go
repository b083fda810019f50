package xds

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// smallSync is the most resources that a request can involve without a turn.
	smallSync = 100
	minTurn   = 5 * time.Millisecond
)

// admission bounds the large syncs in progress. From a request's decoding to the
// proxy's reply, a sync takes many times the memory that the stream needs later.
type admission struct {
	limits limits

	mu      sync.Mutex
	taken   int
	waiting int
	lines   map[*fleet]*line
	rota    []*line // those with waiters, in the order that they are served
	// relieved is closed when the crowd is gone. It is nil unless someone waits for that.
	relieved chan struct{}
}

// line is one fleet's share of the admission.
type line struct {
	fleet *fleet
	taken int
	// Streams that have had a turn go first: their proxy has clusters that
	// are warming against a timeout.
	returning, fresh []*turn
}

// turn is the right to one sync. Its holder calls lease once the server's own
// work is done, or else release.
type turn struct {
	admission *admission
	line      *line
	asked     time.Time
	granted   chan struct{}
	length    time.Duration
	until     time.Time // zero before the first lease
	// expiry runs during a lease. Whoever stops it has the turn.
	expiry *time.Timer
}

// wait returns a turn, or the reason why ctx ended.
func (a *admission) wait(ctx context.Context, f *fleet, returning bool) (*turn, error) {
	t := a.enqueue(f, returning)
	select {
	case <-t.granted:
		return t, nil
	case <-ctx.Done():
		if !a.dequeue(t) {
			t.release()
		}
		return nil, context.Cause(ctx)
	}
}

func (a *admission) enqueue(f *fleet, returning bool) *turn {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lines == nil {
		a.lines = map[*fleet]*line{}
	}
	l := a.lines[f]
	if l == nil {
		l = &line{fleet: f}
		a.lines[f] = l
	}
	if l.len() == 0 {
		a.rota = append(a.rota, l)
	}
	t := &turn{admission: a, line: l, asked: time.Now(), granted: make(chan struct{})}
	if returning {
		l.returning = append(l.returning, t)
	} else {
		l.fresh = append(l.fresh, t)
	}
	a.waiting++
	a.grant()
	return t
}

// dequeue reports whether t was still waiting.
func (a *admission) dequeue(t *turn) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	l, before := t.line, t.line.len()
	isThis := func(other *turn) bool { return other == t }
	l.returning, l.fresh = slices.DeleteFunc(l.returning, isThis), slices.DeleteFunc(l.fresh, isThis)
	if l.len() == before {
		return false
	}
	if a.leaveQueue(); l.len() == 0 {
		a.rota = slices.DeleteFunc(a.rota, func(other *line) bool { return other == l })
	}
	a.tidy(l)
	return true
}

// grant gives the free turns to the fleets in rotation.
func (a *admission) grant() {
	for a.taken < a.limits.Turns {
		i := slices.IndexFunc(a.rota, func(l *line) bool { return l.taken < a.limits.FleetTurns })
		if i < 0 {
			return
		}
		l := a.rota[i]
		t := l.pop()
		if a.rota = slices.Delete(a.rota, i, i+1); l.len() > 0 {
			a.rota = append(a.rota, l)
		}
		// Even if no proxy replies, the queue is through in the time left.
		left := a.limits.QueueTime - time.Since(t.asked)
		t.length = min(max(left/time.Duration(a.waiting)*time.Duration(a.limits.FleetTurns), minTurn), a.limits.MaxTurn)
		a.leaveQueue()
		a.taken++
		l.taken++
		close(t.granted)
	}
}

func (a *admission) leaveQueue() {
	if a.waiting--; a.waiting < crowdSize && a.relieved != nil {
		close(a.relieved)
		a.relieved = nil
	}
}

// crowded returns nil if the queue is short, and otherwise what is closed once it is.
func (a *admission) crowded() <-chan struct{} {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.waiting >= crowdSize && a.relieved == nil {
		a.relieved = make(chan struct{})
	}
	return a.relieved
}

func (a *admission) tidy(l *line) {
	if l.taken == 0 && l.len() == 0 {
		delete(a.lines, l.fleet)
	}
}

func (l *line) len() int { return len(l.returning) + len(l.fresh) }

func (l *line) pop() *turn {
	queue := &l.returning
	if len(*queue) == 0 {
		queue = &l.fresh
	}
	t := (*queue)[0]
	(*queue)[0], *queue = nil, (*queue)[1:]
	return t
}

func (t *turn) release() {
	a := t.admission
	a.mu.Lock()
	defer a.mu.Unlock()
	a.taken--
	t.line.taken--
	a.tidy(t.line)
	a.grant()
}

// lease leaves the turn to the proxy until its time is up.
func (t *turn) lease() {
	if t.until.IsZero() {
		t.until = time.Now().Add(t.length)
	}
	t.expiry = time.AfterFunc(time.Until(t.until), t.release)
}

// reclaim takes a leased turn back for more work, if it has time left.
func (t *turn) reclaim() bool {
	if t != nil && time.Now().Before(t.until) {
		return t.expiry.Stop()
	}
	return false
}

// endLease releases a leased turn early.
func (t *turn) endLease() {
	if t != nil && t.expiry.Stop() {
		t.release()
	}
}
