package xds

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/snapshot"
)

var lastStream atomic.Uint64

// stream connects a session to a call, with one goroutine to read and one to write.
type stream struct {
	*call
	scope  scope
	id     uint64
	node   *node
	wake   chan struct{}
	opened time.Time

	hadTurn bool // the reader's

	// mu is never held across a read or a write, so a proxy that is slow to do
	// one does not keep the server from the other.
	mu      sync.Mutex
	session *session // nil until the fleet has a snapshot
	turn    *turn    // leased to the proxy, or nil
}

// discover starts a stream's writer, and feeds requests to its session.
func (c *call) discover(v variant, types scope) error {
	in := &decoder{variant: v, scope: types}
	if err := c.receive(in); err != nil {
		return err
	}
	if in.node == nil {
		return status.Error(codes.InvalidArgument, "the first request of a stream must have a node")
	}
	if err := c.authorizeByName(in.node.cluster); err != nil {
		return err
	}
	st := &stream{call: c, scope: types, id: lastStream.Add(1), node: in.node, wake: make(chan struct{}, 1), opened: time.Now()}
	in.authorized = true
	c.proxy.Store(st)
	c.workers.Go(func() { c.end(st.write()) })
	defer func() { st.takeTurn().endLease() }()

	err := st.awaitSnapshot(v)
	for err == nil {
		if err = st.handle(in); err == nil {
			err = c.receive(in)
		}
	}
	return err
}

func (c *call) receive(in *decoder) error {
	if err := c.transport.RecvMsg(in); err != nil {
		return err
	}
	return in.err
}

func (st *stream) awaitSnapshot(v variant) error {
	f := st.grant.fleet
	for e := f.current.Load(); e.snapshot == nil; e = f.current.Load() {
		select {
		case <-e.superseded:
		case <-st.ctx.Done():
			return context.Cause(st.ctx)
		}
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	e := f.current.Load()
	// Envoy echoes nonces of its previous stream, which must not pass for this
	// one's, so they start anywhere.
	st.session = newSession(v, e.snapshot, st.options.RemovalGrace, rand.Uint64()>>2)
	st.session.scope, st.session.commons, st.session.edition = st.scope, &f.commons, e
	return nil
}

// handle gives the session the request that in has begun to read.
func (st *stream) handle(in *decoder) error {
	if in.request == nil {
		return nil
	}
	t, err := st.admit(in.request.typ, in.demand)
	if err != nil {
		return err
	}
	r := in.finish()

	st.mu.Lock()
	defer st.mu.Unlock()
	st.observeReply(r)
	work := st.session.handle(r)
	if t != nil {
		st.turn = t
		t.lease()
	}
	if err = st.options.limits.check(st.session.extent()); err != nil {
		return err
	}
	st.endTurnIfQuiet()
	if work {
		select {
		case st.wake <- struct{}{}:
		default:
		}
	}
	return nil
}

// admit waits for a turn if a request needs one. Any request may, since Envoy
// names its endpoints only after it has the clusters.
func (st *stream) admit(typ snapshot.Type, d demand) (*turn, error) {
	size := d.names + d.dropped + d.listed
	if d.all {
		size += st.grant.fleet.current.Load().snapshot.Len(typ)
	}
	if size <= smallSync {
		return nil, nil
	}
	if t := st.takeTurn(); t.reclaim() {
		return t, nil
	}
	returning := st.hadTurn
	st.hadTurn = true
	return st.admission.wait(st.ctx, st.grant.fleet, returning)
}

func (st *stream) takeTurn() (t *turn) {
	st.mu.Lock()
	defer st.mu.Unlock()
	t, st.turn = st.turn, nil
	return t
}

func (st *stream) endTurnIfQuiet() {
	if st.turn != nil && st.session.quiet() {
		st.turn.endLease()
		st.turn = nil
	}
}

func (st *stream) quiet() bool {
	st.mu.Lock()
	defer st.mu.Unlock()
	return st.session == nil || st.session.quiet()
}

// writer is the state of the goroutine that writes a stream.
type writer struct {
	*stream
	log   *slog.Logger
	state ProxyState

	held      snapshot.Ref // what waits for a cluster
	heldSince stall
	backlog   stall
	oversized [numTypes]bool // whether that has been logged
}

// stall times how long one response has been the oldest without a reply.
type stall struct {
	nonce    uint64
	deadline time.Time // zero if there is none
}

func (s *stall) observe(nonce uint64, now time.Time, limit time.Duration) {
	if nonce == 0 {
		*s = stall{}
	} else if nonce != s.nonce {
		*s = stall{nonce, now.Add(limit)}
	}
}

// write sends whatever the session has to send, and reports the proxy's state.
func (st *stream) write() error {
	w := writer{stream: st, state: ProxyState{
		Fleet: st.grant.name, UID: st.grant.fleet.uid, Stream: st.id, Node: st.node.id, Connected: true, SingleType: st.scope.single,
		EnvoyVersion: st.node.envoyVersion,
	}}
	w.log = st.options.Logger.With("fleet", w.state.Fleet, "node", w.state.Node, "stream", w.state.Stream)
	w.log.Debug("A proxy connected", "peer", st.connection.raw.RemoteAddr().String())
	st.options.OnProxy(w.state)
	defer func() {
		w.log.Debug("A proxy disconnected", "reason", context.Cause(st.ctx))
		w.state.Connected = false
		st.options.OnProxy(w.state)
	}()

	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for {
		superseded, wakeAt, err := w.pass()
		if err != nil {
			return err
		}
		var due <-chan time.Time
		if !wakeAt.IsZero() {
			alarm.Reset(time.Until(wakeAt))
			due = alarm.C
		}
		select {
		case <-superseded:
		case <-st.wake:
		case <-due:
		case <-st.ctx.Done():
			return context.Cause(st.ctx)
		}
	}
}

// pass does all that can be done now, and says what to wait for.
func (w *writer) pass() (superseded <-chan struct{}, wakeAt time.Time, err error) {
	now := time.Now()
	superseded, out := w.flush(now)
	if due(w.backlog.deadline, now) {
		return nil, time.Time{}, errFrozen
	}
	w.report(out, due(w.heldSince.deadline, now))
	for _, r := range out.responses {
		w.checkSize(r)
		if sent := w.options.Observer.Sent; sent != nil {
			sent(r.typ)
		}
		if err := w.send(r); err != nil {
			return nil, time.Time{}, err
		}
	}
	wakeAt = out.wakeAt
	for _, at := range [...]time.Time{w.backlog.deadline, w.heldSince.deadline} {
		if at.After(now) && (wakeAt.IsZero() || at.Before(wakeAt)) {
			wakeAt = at
		}
	}
	return superseded, wakeAt, nil
}

func (w *writer) flush(now time.Time) (superseded <-chan struct{}, out output) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// Loaded under the lock, so that it is never older than the session's.
	e := w.grant.fleet.current.Load()
	if w.session == nil {
		return e.superseded, output{}
	}
	out = w.session.flush(e, now)
	w.endTurnIfQuiet()
	var unanswered uint64
	w.held, unanswered = w.session.heldBack()
	w.heldSince.observe(unanswered, now, w.options.limits.Stuck)
	w.backlog.observe(w.session.backlog(), now, w.options.limits.Frozen)
	return e.superseded, out
}

func (w *writer) report(out output, stuck bool) {
	if out.config == w.state.Config && out.rejection == w.state.Rejection && stuck == w.state.Stuck {
		return
	}
	if r := out.rejection; r.Message != "" && r.Message != w.state.Rejection.Message {
		w.log.Warn("A proxy rejected its configuration", "type", r.Type.String(), "reason", r.Message)
	}
	if stuck && !w.state.Stuck {
		w.log.Warn("A proxy is stuck: it has not answered for a new cluster", "held", w.held.String(), "for", w.options.limits.Stuck)
	}
	w.state.Config, w.state.Rejection, w.state.Stuck = out.config, out.rejection, stuck
	w.options.OnProxy(w.state)
}

// checkSize reports a response that could not be split small enough. It is still
// sent, because Envoy has no limit.
func (w *writer) checkSize(r *response) {
	if w.oversized[r.typ] {
		return
	}
	if size := r.size(); size > clientResponseLimit {
		w.oversized[r.typ] = true
		w.log.Warn("A response cannot be split, and is larger than a grpc-go client accepts", "type", r.typ.String(), "bytes", size, "limit", clientResponseLimit)
	}
}
