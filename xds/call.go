package xds

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var (
	errStopping = status.Error(codes.Unavailable, "the server is stopping")
	errAged     = status.Error(codes.Unavailable, "the connection has reached its maximum age")
	errFrozen   = status.Error(codes.Unavailable, "the client has stopped taking responses")
)

// call is the life of a stream that reads a fleet, by xDS or by CSDS. Reading
// and writing both block without a deadline, so they have goroutines, and the
// handler only waits for a reason to end: its return is what unblocks them.
type call struct {
	*service
	transport  grpc.ServerStream
	connection connection
	grant      grant // zero until the call is authorized

	ctx context.Context
	end context.CancelCauseFunc // the cause is the call's status

	// watchdog runs during a write.
	watchdog *time.Timer
	// proxy is set once the call is known to be a proxy's xDS stream.
	proxy atomic.Pointer[stream]
}

// run serves a call with work, and returns its status.
func (s *service) run(transport grpc.ServerStream, work func(*call) error) error {
	c := &call{service: s, transport: transport, connection: connectionOf(transport.Context())}
	if s.serving.Err() != nil {
		return errStopping
	}
	c.ctx, c.end = context.WithCancelCause(transport.Context())
	defer context.AfterFunc(s.running, func() { c.end(errStopping) })()
	defer time.AfterFunc(time.Until(c.connection.retireAt), c.retire).Stop()
	s.workers.Go(func() {
		err := c.authorizeByCertificate()
		if err == nil {
			err = work(c)
		}
		if status.Code(err) == codes.ResourceExhausted {
			c.warn("An xDS stream went over a limit", err)
		}
		s.roster.remove(c.grant.fleet, c)
		c.end(cmp.Or(err, io.EOF))
	})
	<-c.ctx.Done()

	err := context.Cause(c.ctx)
	switch code := status.Code(err); {
	case errors.Is(err, io.EOF):
		return nil
	case errors.Is(err, errFrozen):
		// What is queued for the stream, its status too, goes only with the connection.
		c.warn("Closed a frozen xDS stream", err)
		c.connection.hangUp()
	case code == codes.Unauthenticated, code == codes.PermissionDenied, code == codes.NotFound:
		c.warn("Refused an xDS stream", err)
		if !s.options.Insecure {
			// A certificate belongs to a connection, and Envoy retries on the one that
			// it has, so it would otherwise never present its renewed certificate.
			c.connection.hangUp()
		}
	}
	return err
}

func (c *call) warn(message string, err error) {
	c.options.Logger.Warn(message, "peer", c.connection.raw.RemoteAddr().String(), "reason", status.Convert(err).Message())
}

func (c *call) authorizeByCertificate() error {
	if c.options.Insecure {
		return nil
	}
	g, err := c.grantByCertificate(c.connection)
	if err != nil {
		return err
	}
	expiry := time.AfterFunc(time.Until(g.expires), func() { c.end(errExpired) })
	context.AfterFunc(c.ctx, func() { expiry.Stop() })
	return c.join(g)
}

// authorizeByName takes the client's word for its fleet, unless it has one.
func (c *call) authorizeByName(fleet string) error {
	if c.grant.fleet != nil {
		return nil
	}
	g, err := c.grantByName(fleet)
	if err != nil {
		return err
	}
	return c.join(g)
}

func (c *call) join(g grant) error {
	c.grant = g
	stop := context.AfterFunc(g.fleet.alive, func() { c.end(context.Cause(g.fleet.alive)) })
	context.AfterFunc(c.ctx, func() { stop() })
	return c.roster.add(g.fleet, c)
}

// retire ends a call whose connection is old, between changes if it can.
func (c *call) retire() {
	st := c.proxy.Load()
	if st != nil && c.ctx.Err() == nil && !st.quiet() && time.Since(c.connection.retireAt) < retirementDelay {
		time.AfterFunc(retirementDelay/100, c.retire)
		return
	}
	c.end(errAged)
}

// send writes a message, and ends the call if the client will not take it.
func (c *call) send(message any) error {
	if c.watchdog == nil {
		c.watchdog = time.AfterFunc(c.options.limits.Frozen, func() { c.end(errFrozen) })
	} else {
		c.watchdog.Reset(c.options.limits.Frozen)
	}
	defer c.watchdog.Stop()
	return c.transport.SendMsg(message)
}
