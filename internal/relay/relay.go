// Package relay runs a replica that has no Kubernetes access and no CA key. It
// serves the snapshots that the central replicas send it.
package relay

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/pennant/pennant/internal/metrics"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/xds"
)

// Config describes a relay.
type Config struct {
	// Upstream is the central replicas' xDS address.
	Upstream    string
	Credentials pki.Holder
	// DrainTime and MaxConnectionAge are those of [xds.Options].
	DrainTime, MaxConnectionAge time.Duration
	Log                         *slog.Logger
}

// Relay is one process that relays an owner's fleets.
type Relay struct {
	config  Config
	ready   chan struct{}
	metrics *metrics.Registry
}

// New prepares a relay without contacting anyone.
func New(config Config) *Relay {
	ready := make(chan struct{})
	return &Relay{config, ready, metrics.New(ready)}
}

// Metrics serves the relay's metrics. Those of xDS come once it is ready.
func (r *Relay) Metrics() http.Handler { return r.metrics.Handler() }

// Ready is closed when the relay starts to serve xDS. It does not stop for want of an upstream.
func (r *Relay) Ready() <-chan struct{} { return r.ready }

// Run serves xDS on l, from when it has whole snapshots until ctx ends and the
// streams have drained.
func (r *Relay) Run(ctx context.Context, l net.Listener) error {
	defer func() { _ = l.Close() }() // in case it was never served
	c, cache := r.config, xds.NewCache()
	mirror, reporter := peer.NewMirror(cache), peer.NewReporter()
	reporter.Host = peer.Name(l.Addr())
	r.metrics.Feed(mirror.Unfed)
	host, _ := os.Hostname() // in a Pod, its name
	reporter.Unfed = func() string {
		if mirror.Unfed() {
			return cmp.Or(host, l.Addr().String())
		}
		return ""
	}

	// Both outlast the server: a proxy has current endpoints until its stream
	// ends, and the leader hears of that end.
	var links sync.WaitGroup
	defer links.Wait()
	linked, unlink := context.WithCancel(context.WithoutCancel(ctx))
	defer unlink()
	links.Go(func() { mirror.Run(linked, c.Upstream, c.Credentials, c.Log) })
	links.Go(func() {
		reporter.Run(linked, func(context.Context) (string, error) { return c.Upstream, nil }, c.Credentials, c.Log)
	})

	removalGrace, whole := mirror.Await(ctx)
	if !whole {
		return nil
	}
	server, err := xds.NewServer(cache, xds.Options{
		TLS: c.Credentials.ServerTLS(), Identify: pki.Identify, OnProxy: reporter.Observe, Observer: r.metrics.Traffic(), Logger: c.Log,
		RemovalGrace: removalGrace, DrainTime: c.DrainTime, MaxConnectionAge: c.MaxConnectionAge,
	})
	if err != nil {
		return err
	}
	r.metrics.Proxies(server)
	r.metrics.Certificates(metrics.Certificates{Own: c.Credentials, Server: server})
	c.Log.Info("serving xDS", "address", l.Addr().String())
	close(r.ready)
	return server.Serve(ctx, l)
}
