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

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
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
	// Observer hears of each response and verdict.
	Observer Observer
	// RemovalGrace is how long a proxy keeps a removed cluster after it has
	// accepted the routes that no longer name it, for the sake of requests that
	// were already routed. Zero means 60 seconds.
	RemovalGrace time.Duration
	// DrainTime is the most time over which a stopping server spreads the ends
	// of its streams. Few streams take less. Zero means 10 seconds.
	DrainTime time.Duration
	// MaxConnectionAge is when, at the latest, a proxy is made to connect anew,
	// so that proxies spread over replicas. Zero means 30 minutes.
	MaxConnectionAge time.Duration
	// Logger receives refusals, rejections and, at debug level, connections.
	// Nil means no log.
	Logger *slog.Logger
	// Methods are served beside xDS, by their full names, such as
	// "/example.Service/Watch". They need TLS.
	Methods map[string]Method

	limits limits
}

const (
	defaultRemovalGrace     = time.Minute
	defaultDrainTime        = 10 * time.Second
	defaultMaxConnectionAge = 30 * time.Minute

	handshakeTimeout = 20 * time.Second
	// drainStep is the longest pause between the ends of two streams.
	drainStep = 20 * time.Millisecond
	// stopTimeout is how long connections have to take their final status.
	stopTimeout = 500 * time.Millisecond
)

// Server serves the snapshots of a [Cache] over xDS, with the client status
// discovery service and gRPC health beside it.
type Server struct {
	cache   *Cache
	options Options

	mu      sync.Mutex
	rosters []*roster // one for each running call of Serve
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
	case min(options.RemovalGrace, options.DrainTime, options.MaxConnectionAge) < 0:
		return nil, errors.New("xds: RemovalGrace, DrainTime and MaxConnectionAge cannot be negative")
	}
	options.RemovalGrace = cmp.Or(options.RemovalGrace, defaultRemovalGrace)
	options.DrainTime = cmp.Or(options.DrainTime, defaultDrainTime)
	options.MaxConnectionAge = cmp.Or(options.MaxConnectionAge, defaultMaxConnectionAge)
	options.limits = cmp.Or(options.limits, defaultLimits)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if options.OnProxy == nil {
		options.OnProxy = func(ProxyState) {}
	}
	c.rememberRemovals(options.RemovalGrace)
	return &Server{cache: c, options: options}, nil
}

// service is the state of one call of Serve.
type service struct {
	*Server
	// serving ends when the drain starts, and running when it is over.
	serving, running context.Context
	roster           roster
	admission        admission
	// workers are the goroutines that read and write streams. They can be
	// blocked in gRPC until their stream's handler has returned.
	workers sync.WaitGroup
}

// Serve accepts connections on l until ctx ends. It then reports NOT_SERVING,
// closes l, ends the streams one by one with UNAVAILABLE, sending no removals,
// and returns nil. A stream is sent what is published until its own end. When
// Serve returns, every call of OnProxy has returned.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	if tcp, ok := l.Addr().(*net.TCPAddr); s.options.Insecure && (!ok || !tcp.IP.IsLoopback()) {
		_ = l.Close()
		return fmt.Errorf("xds: plain text is served only on a loopback address, not on %s", l.Addr())
	}
	serving, startDrain := context.WithCancel(ctx)
	defer startDrain()
	running, endDrain := context.WithCancel(context.Background())
	defer endDrain()

	svc := &service{Server: s, serving: serving, running: running}
	svc.roster.limit, svc.admission.limits = s.options.limits.FleetStreams, s.options.limits
	defer s.enlist(&svc.roster)()
	server := grpc.NewServer(svc.grpcOptions()...)
	svc.register(server)

	var err error
	var tasks sync.WaitGroup
	tasks.Go(func() {
		defer startDrain()
		err = server.Serve(newDoor(l, &svc.admission))
	})
	<-serving.Done()

	// A graceful stop sends each client's next stream elsewhere and lets the
	// final statuses out, but would wait for ever on a peer that does not read.
	stopped := make(chan struct{})
	tasks.Go(func() {
		defer close(stopped)
		server.GracefulStop()
	})
	svc.drain()
	endDrain()
	select {
	case <-stopped:
	case <-time.After(stopTimeout):
		server.Stop()
	}
	tasks.Wait()
	svc.workers.Wait()
	if err != nil && !errors.Is(err, grpc.ErrServerStopped) {
		return fmt.Errorf("xds: %w", err)
	}
	return nil
}

// drain ends the streams at an even pace, so that the other replicas are not
// met by all the proxies at once.
func (s *service) drain() {
	streams, start := s.roster.all(), time.Now()
	if len(streams) == 0 {
		return
	}
	step := min(drainStep, s.options.DrainTime/time.Duration(len(streams)))
	s.options.Logger.Info("Draining xDS streams", "streams", len(streams), "over", step*time.Duration(len(streams)))
	for i, st := range streams {
		select {
		case <-time.After(time.Until(start.Add(step * time.Duration(i+1)))):
			st.end(errStopping)
		case <-st.ctx.Done():
		}
	}
}

func (s *service) grpcOptions() []grpc.ServerOption {
	security, reading := insecure.NewCredentials(), grpc.ServerOption(grpc.EmptyServerOption{})
	if !s.options.Insecure {
		// TLS already buffers what it reads, and gRPC's buffer would add 32 KiB to each connection.
		security, reading = credentials.NewTLS(s.options.TLS), grpc.ReadBufferSize(0)
	}
	limits, age := s.options.limits, lifespan(s.options.MaxConnectionAge)
	return []grpc.ServerOption{
		grpc.Creds(greeter{security, s.serving, age}),
		reading,
		grpc.UnknownServiceHandler(s.serveMethod),
		grpc.ForceServerCodecV2(codec{}),
		grpc.MaxRecvMsgSize(maxRequestSize),
		grpc.ConnectionTimeout(handshakeTimeout),
		grpc.WaitForHandlers(true),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: limits.ClientPingInterval, PermitWithoutStream: true}),
		grpc.KeepaliveParams(keepalive.ServerParameters{
			Time: limits.PingInterval, Timeout: limits.PingTimeout,
			MaxConnectionAge: age.goAway(), MaxConnectionAgeGrace: age.grace(),
		}),
		// Fixed windows turn off the bandwidth estimator, which would answer
		// every acknowledgement with a ping. A stream's window is also what it
		// can pile up unread while it waits for its turn.
		grpc.StaticStreamWindowSize(256 << 10),
		grpc.StaticConnWindowSize(1 << 20),
	}
}
