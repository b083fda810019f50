package peer

import (
	"context"
	"log/slog"
	"math"
	"math/rand/v2"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"

	"github.com/pennant/pennant/internal/pki"
)

const (
	dialTimeout = 3 * time.Second
	firstRetry  = 50 * time.Millisecond
	lastRetry   = time.Second
	// lastMisfitRetry is the longest pause after a difference that did not fit.
	lastMisfitRetry = 30 * time.Second
	// failuresToWarn is more than a change of leader or a replica's restart takes.
	failuresToWarn = 15
)

// open calls a method of a central replica, until ctx ends. Each call has a new
// connection, and so a fresh look at DNS, a Service's endpoints and the credentials.
func open(ctx context.Context, address, method string, own pki.Holder) (grpc.ClientStream, error) {
	config, err := own.ClientTLS()
	if err != nil {
		return nil, err
	}
	conn, err := grpc.NewClient("passthrough:///"+address,
		grpc.WithTransportCredentials(credentials.NewTLS(config)),
		grpc.WithNoProxy(),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: backoff.DefaultConfig, MinConnectTimeout: dialTimeout}),
		// A dead leader is given up by the time that its lease has run out.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
		// Fixed windows turn off the bandwidth estimator, which adds a ping to each message.
		grpc.WithStaticStreamWindowSize(4<<20), grpc.WithStaticConnWindowSize(4<<20))
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	return conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, method)
}

// persist repeats attempt until ctx ends or it returns nil. An attempt calls
// working once it is. The log gets one line for each outage, and not for each try.
func persist(ctx context.Context, log *slog.Logger, longestPause time.Duration, attempt func(ctx context.Context, working func()) error) {
	pause, failures := firstRetry, 0
	for ctx.Err() == nil {
		var workingSince time.Time
		attempting, cancel := context.WithCancel(ctx)
		err := attempt(attempting, func() {
			workingSince = time.Now()
			log.Info("connected")
		})
		cancel()
		if err == nil || ctx.Err() != nil {
			return
		}
		if !workingSince.IsZero() {
			log.Info("disconnected", "reason", err)
			// One that fails as soon as it works must not be repeated at full speed.
			if failures = 0; time.Since(workingSince) > longestPause {
				pause = firstRetry
			}
		} else if failures++; failures == failuresToWarn {
			log.Warn("cannot connect, and will keep trying", "error", err)
		}
		select {
		case <-time.After(pause/2 + rand.N(pause/2)):
		case <-ctx.Done():
		}
		pause = min(2*pause, longestPause)
	}
}

// until runs work, and returns early if ctx ends. On a server, work may be
// blocked in its stream, which only the return of the handler releases.
func until(ctx context.Context, work func() error) error {
	result := make(chan error, 1)
	go func() { result <- work() }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// signal wakes the one goroutine that waits on a channel with room for one.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
