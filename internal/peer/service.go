package peer

import (
	"context"
	"crypto/x509"
	"errors"
	"io"
	"log/slog"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/xds"
)

// Service is what a central replica offers relays and the other replicas.
type Service struct {
	Feeds    *Feeds
	Register *Register
	// Reporter is this replica's own, and knows where the leader is.
	Reporter *Reporter
	Own      pki.Holder
	// RemovalGrace is passed on to relays.
	RemovalGrace time.Duration
	Log          *slog.Logger
}

// Methods returns the service as an xDS server takes it.
func (s *Service) Methods() map[string]xds.Method {
	return map[string]xds.Method{methodFeed: s.logged(s.feed), methodReport: s.logged(s.report)}
}

func (s *Service) logged(method xds.Method) xds.Method {
	return func(ctx context.Context, client *x509.Certificate, stream grpc.ServerStream) error {
		err := method(ctx, client, stream)
		switch status.Code(err) {
		case codes.PermissionDenied, codes.ResourceExhausted, codes.InvalidArgument, codes.DeadlineExceeded:
			s.Log.Warn("closed a peer's stream", "client", client.URIs, "reason", status.Convert(err).Message())
		default:
		}
		return err
	}
}

func (s *Service) admitRelay(client *x509.Certificate, method string) (o *owner, leave func(), err error) {
	identity, err := pki.IdentifyRelay(client)
	if err != nil {
		return nil, nil, status.Error(codes.PermissionDenied, err.Error())
	}
	return s.Feeds.admit(identity, method)
}

func (s *Service) feed(ctx context.Context, client *x509.Certificate, stream grpc.ServerStream) error {
	o, leave, err := s.admitRelay(client, methodFeed)
	if err != nil {
		return err
	}
	defer leave()
	return s.Feeds.serve(ctx, o, stream, s.RemovalGrace)
}

func (s *Service) report(ctx context.Context, client *x509.Certificate, stream grpc.ServerStream) error {
	if pki.IsReplica(client) {
		who, err := awaitIntroduction(ctx, stream)
		if err != nil {
			return err
		}
		// Never passed on again: two replicas could each take the other for the leader.
		return s.Register.serve(ctx, who.witness(), stream)
	}
	o, leave, err := s.admitRelay(client, methodReport)
	if err != nil {
		return err
	}
	defer leave()
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	defer context.AfterFunc(o.alive, func() { end(errNoOwner(o.identity)) })()
	who, err := awaitIntroduction(ctx, stream)
	if err != nil {
		return err
	}
	who.Owner, who.OwnerUID = o.identity.Fleet, o.identity.UID
	return s.route(ctx, who, stream)
}

func awaitIntroduction(ctx context.Context, stream transport) (introduction, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, reportTimeout, errNoReport)
	defer cancel()
	var who introduction
	err := until(ctx, func() (err error) {
		if who, err = receive[introduction](stream); err == nil && (who.Process == "" || len(who.Process) > maxID) {
			err = status.Errorf(codes.InvalidArgument, "a process is named by 1 to %d bytes", maxID)
		}
		return err
	})
	if err != nil {
		return introduction{}, err
	}
	return who, nil
}

func (i introduction) witness() Witness {
	return Witness{Process: i.Process, Relay: xds.Identity{Fleet: i.Owner, UID: i.OwnerUID}}
}

// route takes a relay's report to the leader. It waits a little for one, so that
// a new leader hears at once; then the relay may do better at another replica.
func (s *Service) route(ctx context.Context, who introduction, stream transport) error {
	timeout := time.After(RollCall)
	for {
		address, found := s.Reporter.leaderAddress()
		if address != "" {
			return s.forward(ctx, address, who, stream)
		}
		select {
		case <-found:
		case <-s.Register.open():
			return s.Register.serve(ctx, who.witness(), stream)
		case <-timeout:
			return status.Error(codes.Unavailable, "this replica is in touch with no leader")
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// forward passes reports on unread, with whatever a later release has added.
func (s *Service) forward(ctx context.Context, address string, who introduction, relay transport) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	leader, err := introduce(ctx, address, s.Own, who)
	if err != nil {
		return err
	}
	go func() {
		err := send(relay, empty{})
		for err == nil {
			var message wrapperspb.BytesValue
			if err = relay.RecvMsg(&message); err == nil {
				err = leader.SendMsg(&message)
			}
		}
		_ = leader.CloseSend()
	}()
	if err := awaitEnd(leader); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}
