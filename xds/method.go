package xds

import (
	"context"
	"crypto/x509"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Method serves a gRPC stream of the program's own on the xDS port. It decides
// for itself what the client's verified certificate is good for.
//
// It must return once ctx ends, which it does when the certificate expires, the
// connection reaches its maximum age or the server starts to drain. An error
// closes the connection too, and so frees what was queued for the client.
type Method func(ctx context.Context, client *x509.Certificate, stream grpc.ServerStream) error

// serveMethod handles the streams that are for none of the server's own services.
func (s *service) serveMethod(_ any, stream grpc.ServerStream) error {
	connection := connectionOf(stream.Context())
	name, _ := grpc.MethodFromServerStream(stream)
	method := s.options.Methods[name]
	if method == nil {
		return status.Errorf(codes.Unimplemented, "there is no method %q", printable(name, maxName))
	}
	if len(connection.State.VerifiedChains) == 0 {
		return status.Error(codes.Unauthenticated, "a verified client certificate is required")
	}
	leaf := connection.State.VerifiedChains[0][0]
	end, reason := connection.retireAt, errAged
	if leaf.NotAfter.Before(end) {
		end, reason = leaf.NotAfter, errExpired
	}
	ctx, stop := context.WithCancelCause(stream.Context())
	defer stop(nil)
	defer context.AfterFunc(s.serving, func() { stop(errStopping) })()
	ctx, cancel := context.WithTimeoutCause(ctx, time.Until(end), reason)
	defer cancel()

	var err error
	if ctx.Err() == nil {
		err = method(ctx, leaf, stream)
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		connection.hangUp()
	}
	return err
}
