package xds

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"
)

// Options configures a [Server]. Either TLS and Identify are set, or Insecure.
type Options struct {
	// TLS must verify client certificates: a stream without a verified one is
	// refused, whatever else the configuration allows.
	TLS *tls.Config
	// Identify names the fleet that a verified client certificate may read.
	// Nothing that the client says can change that.
	Identify func(*x509.Certificate) (Identity, error)
	// Insecure serves plain text and takes the fleet from node.cluster. It
	// works only on a loopback listener.
	Insecure bool

	// OnProxy is called whenever a stream's state changes, and last with
	// Connected false. Calls for one stream come in order, and that stream
	// waits for them; calls for different streams are concurrent.
	OnProxy func(ProxyState)
	// RemovalGrace is how long a proxy keeps a removed cluster after it has
	// accepted the routes that no longer name it, for the sake of requests that
	// were already routed. Zero means 60 seconds.
	RemovalGrace time.Duration
	// Logger receives refusals, rejections and, at debug level, connections.
	// Nil means no log.
	Logger *slog.Logger
}

const (
	defaultRemovalGrace = time.Minute
	// A reconnecting delta client lists all that it holds in one request.
	maxRequestSize   = 64 << 20
	handshakeTimeout = 20 * time.Second
	// stopTimeout is how long connections have to take their final status.
	stopTimeout = time.Second

	minClientPingInterval = 5 * time.Second
	pingInterval          = 30 * time.Second
	pingTimeout           = 20 * time.Second
)

// Server serves the snapshots of a [Cache] over ADS.
type Server struct {
	cache   *Cache
	options Options
}

// NewServer returns a server for the fleets in c.
func NewServer(c *Cache, options Options) (*Server, error) {
	switch {
	case c == nil:
		return nil, errors.New("xds: a server needs a cache")
	case options.Insecure && options.TLS != nil:
		return nil, errors.New("xds: Insecure and TLS exclude each other")
	case !options.Insecure && (options.TLS == nil || options.Identify == nil):
		return nil, errors.New("xds: a server needs TLS and Identify, or else Insecure")
	case options.RemovalGrace < 0:
		return nil, errors.New("xds: RemovalGrace is negative")
	}
	options.RemovalGrace = cmp.Or(options.RemovalGrace, defaultRemovalGrace)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if options.OnProxy == nil {
		options.OnProxy = func(ProxyState) {}
	}
	c.rememberRemovals(options.RemovalGrace)
	return &Server{c, options}, nil
}

// Serve accepts connections on l until ctx ends, and then ends every stream
// with UNAVAILABLE, sending no removals, and returns nil. It closes l. When it
// returns, every call of OnProxy has returned.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	if tcp, ok := l.Addr().(*net.TCPAddr); s.options.Insecure && (!ok || !tcp.IP.IsLoopback()) {
		_ = l.Close()
		return fmt.Errorf("xds: plain text is served only on a loopback address, not on %s", l.Addr())
	}
	ctx, stopStreams := context.WithCancel(ctx)
	defer stopStreams()
	stopping, stopConnections := context.WithCancel(context.Background())
	defer stopConnections()

	svc := &service{Server: s, running: ctx}
	server := grpc.NewServer(s.grpcOptions()...)
	server.RegisterService(svc.describe(), nil)

	var err error
	var serving sync.WaitGroup
	serving.Go(func() {
		defer stopStreams()
		err = server.Serve(abortable{l, stopping})
	})
	<-ctx.Done()

	// A graceful stop lets the final statuses out, but would wait for ever on
	// a peer that has stopped reading.
	var graceful sync.WaitGroup
	graceful.Go(func() {
		defer stopConnections()
		server.GracefulStop()
	})
	select {
	case <-stopping.Done():
	case <-time.After(stopTimeout):
		stopConnections()
		server.Stop()
	}
	graceful.Wait()
	serving.Wait()
	svc.workers.Wait()
	if err != nil && !errors.Is(err, grpc.ErrServerStopped) {
		return fmt.Errorf("xds: %w", err)
	}
	return nil
}

func (s *Server) grpcOptions() []grpc.ServerOption {
	options := []grpc.ServerOption{
		grpc.ForceServerCodecV2(codec{}),
		grpc.MaxRecvMsgSize(maxRequestSize),
		grpc.ConnectionTimeout(handshakeTimeout),
		grpc.WaitForHandlers(true),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: minClientPingInterval, PermitWithoutStream: true}),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: pingInterval, Timeout: pingTimeout}),
		// Fixed windows turn off the bandwidth estimator, which would answer
		// every acknowledgement with a ping.
		grpc.StaticStreamWindowSize(1 << 20),
		grpc.StaticConnWindowSize(1 << 20),
	}
	if !s.options.Insecure {
		options = append(options, grpc.Creds(peerCredentials{credentials.NewTLS(s.options.TLS)}))
	}
	return options
}

// service is the state of one call of Serve.
type service struct {
	*Server
	running context.Context
	// workers are the goroutines that read and write streams. They can be
	// blocked in gRPC until their stream's handler has returned.
	workers sync.WaitGroup
}

// describe returns the generated service with handlers that take the bare
// stream, since messages go through codec and not through generated types.
func (s *service) describe() *grpc.ServiceDesc {
	desc := discoveryv3.AggregatedDiscoveryService_ServiceDesc
	method := func(name string, v variant) grpc.StreamDesc {
		return grpc.StreamDesc{
			StreamName: name, ServerStreams: true, ClientStreams: true,
			Handler: func(_ any, transport grpc.ServerStream) error { return s.serve(transport, v) },
		}
	}
	desc.Streams = []grpc.StreamDesc{
		method("StreamAggregatedResources", stateOfTheWorld),
		method("DeltaAggregatedResources", delta),
	}
	return &desc
}

// abortable closes connections that may still be in their handshake when abort
// ends. gRPC does not know them yet, and waits for them even in a hard stop.
type abortable struct {
	net.Listener
	abort context.Context
}

func (l abortable) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil {
		forget := context.AfterFunc(l.abort, func() { _ = conn.Close() })
		time.AfterFunc(handshakeTimeout, func() { forget() })
	}
	return conn, err
}
