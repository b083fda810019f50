package xds

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
)

var (
	lastStream atomic.Uint64

	errStopping = status.Error(codes.Unavailable, "the server is stopping")
)

// stream connects a session to gRPC. Reading and writing both block without a
// deadline, so each has a goroutine, and the handler only waits for a reason to
// end: its return is what unblocks them.
type stream struct {
	*service
	transport grpc.ServerStream
	variant   variant

	ctx context.Context
	end context.CancelCauseFunc // the cause is the stream's status

	// mu is never held across a read or a write, so a proxy that is slow to do
	// one does not keep the server from the other.
	mu      sync.Mutex
	session *session // nil until the fleet has a snapshot
	wake    chan struct{}
}

func (s *service) serve(transport grpc.ServerStream, v variant) error {
	st := &stream{service: s, transport: transport, variant: v, wake: make(chan struct{}, 1)}
	st.ctx, st.end = context.WithCancelCause(transport.Context())
	defer context.AfterFunc(s.running, func() { st.end(errStopping) })()
	s.workers.Go(func() { st.end(st.read()) })
	<-st.ctx.Done()

	err := context.Cause(st.ctx)
	switch status.Code(err) {
	case codes.Unauthenticated, codes.PermissionDenied, codes.NotFound:
		s.options.Logger.Warn("Refused an xDS stream", "peer", peerAddress(transport.Context()), "reason", status.Convert(err).Message())
		peerOf(transport.Context()).hangUp()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func peerAddress(ctx context.Context) string {
	if p, ok := peer.FromContext(ctx); ok {
		return p.Addr.String()
	}
	return ""
}

// read admits the stream, starts its writer, and feeds requests to the session.
func (st *stream) read() error {
	var g grant
	var err error
	if !st.options.Insecure {
		if g, err = st.grantByCertificate(peerOf(st.ctx)); err != nil {
			return err
		}
		defer time.AfterFunc(time.Until(g.expires), func() { st.end(errExpired) }).Stop()
		defer st.endWith(g.fleet)()
	}
	in := &decoder{variant: st.variant}
	if err = st.transport.RecvMsg(in); err != nil {
		return err
	}
	if in.node == nil {
		return status.Error(codes.InvalidArgument, "the first request of a stream must have a node")
	}
	if st.options.Insecure {
		if g, err = st.grantByName(in.node.cluster); err != nil {
			return err
		}
		defer st.endWith(g.fleet)()
	}
	state := ProxyState{Fleet: g.name, UID: g.fleet.uid, Stream: lastStream.Add(1), Node: in.node.id, Connected: true}
	st.workers.Go(func() { st.end(st.write(g.fleet, state)) })

	if err = st.awaitSnapshot(g.fleet); err != nil {
		return err
	}
	for ; err == nil; err = st.transport.RecvMsg(in) {
		if in.request != nil {
			st.handle(in.request)
			in.request = nil // A first request can be large, and the next far off.
		}
	}
	return err
}

func (st *stream) endWith(f *fleet) (stop func() bool) {
	return context.AfterFunc(f.alive, func() { st.end(context.Cause(f.alive)) })
}

func (st *stream) awaitSnapshot(f *fleet) error {
	e := f.current.Load()
	for ; e.snapshot == nil; e = f.current.Load() {
		select {
		case <-e.superseded:
		case <-st.ctx.Done():
			return context.Cause(st.ctx)
		}
	}
	st.mu.Lock()
	defer st.mu.Unlock()
	// Envoy echoes nonces of its previous stream, which must not pass for this
	// one's, so they start anywhere.
	st.session = newSession(st.variant, f.current.Load().snapshot, st.options.RemovalGrace, rand.Uint64()>>2)
	return nil
}

func (st *stream) handle(r *request) {
	st.mu.Lock()
	work := st.session.handle(r)
	st.mu.Unlock()
	if work {
		select {
		case st.wake <- struct{}{}:
		default:
		}
	}
}

// write sends whatever the session has to send, and reports the proxy's state.
func (st *stream) write(f *fleet, state ProxyState) error {
	log := st.options.Logger.With("fleet", state.Fleet, "node", state.Node, "stream", state.Stream)
	log.Debug("A proxy connected", "peer", peerAddress(st.ctx))
	st.options.OnProxy(state)
	defer func() {
		log.Debug("A proxy disconnected", "reason", context.Cause(st.ctx))
		state.Connected = false
		st.options.OnProxy(state)
	}()

	alarm := time.NewTimer(0)
	defer alarm.Stop()
	for {
		e, out := st.flush(f)
		if out.config != state.Config || out.rejection != state.Rejection {
			if r := out.rejection; r.Message != "" && r.Message != state.Rejection.Message {
				log.Warn("A proxy rejected its configuration", "type", r.Type.String(), "reason", r.Message)
			}
			state.Config, state.Rejection = out.config, out.rejection
			st.options.OnProxy(state)
		}
		for _, r := range out.responses {
			if err := st.transport.SendMsg(r); err != nil {
				return err
			}
		}
		var due <-chan time.Time
		if !out.wakeAt.IsZero() {
			alarm.Reset(time.Until(out.wakeAt))
			due = alarm.C
		}
		select {
		case <-e.superseded:
		case <-st.wake:
		case <-due:
		case <-st.ctx.Done():
			return context.Cause(st.ctx)
		}
	}
}

func (st *stream) flush(f *fleet) (*edition, output) {
	st.mu.Lock()
	defer st.mu.Unlock()
	// Loaded under the lock, so that it is never older than the session's.
	e := f.current.Load()
	if st.session == nil {
		return e, output{}
	}
	return e, st.session.flush(e, time.Now())
}
