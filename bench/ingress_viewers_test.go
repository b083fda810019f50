package bench_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

const viewerCount = 10

// viewers are the delta clients of a workload's fleet. Each subscribes as Envoy
// does, on a connection of its own, and then accepts all that it is sent.
type viewers struct {
	cancel  context.CancelFunc
	running sync.WaitGroup
	// joins and arrivals are apart, since one client can be sent a change while another still joins.
	joins, arrivals chan arrival
	// pushed counts resources and removals after joining, and empty responses.
	pushed atomic.Int64
}

type arrival struct {
	at       time.Time
	response *xdstest.Response
	err      error
}

// newViewers connects them all at once, and returns when they hold everything.
func newViewers(b *testing.B, address string, config *tls.Config, w workload, apps int) *viewers {
	v := &viewers{joins: make(chan arrival, 2*viewerCount), arrivals: make(chan arrival, 100*viewerCount)}
	var ctx context.Context
	ctx, v.cancel = context.WithCancel(context.Background()) // They outlast a sub-benchmark.
	for i := range viewerCount {
		v.running.Go(func() {
			err := v.follow(ctx, address, config, fmt.Sprint("viewer-", i), w, apps)
			v.joins <- arrival{err: err}
			v.report(ctx, arrival{err: err})
		})
	}
	for range viewerCount {
		nextOf(b, v.joins)
	}
	return v
}

func (v *viewers) stop() {
	if v != nil {
		v.cancel()
		v.running.Wait()
	}
}

func (v *viewers) report(ctx context.Context, a arrival) {
	select {
	case v.arrivals <- a:
	case <-ctx.Done():
	}
}

func nextOf(b *testing.B, arrivals <-chan arrival) (a arrival) {
	select {
	case a = <-arrivals:
	case <-time.After(2 * time.Minute):
		a.err = errors.New("a client was sent nothing")
	}
	must(b, a.err)
	return a
}

// await returns when the last client got a resource of a type that holds text.
func (v *viewers) await(b *testing.B, t snapshot.Type, text string) (last time.Time) {
	for missing := viewerCount; missing > 0; {
		a := nextOf(b, v.arrivals)
		for _, resource := range a.response.Resources {
			if a.response.Type == t && bytes.Contains(resource.GetValue(), []byte(text)) {
				if missing--; a.at.After(last) {
					last = a.at
				}
			}
		}
	}
	return last
}

func (v *viewers) follow(ctx context.Context, address string, config *tls.Config, node string, w workload, apps int) error {
	conn, err := xdstest.Dial(address, config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	c, err := xdstest.Open(ctx, conn, xdstest.Options{Delta: true, Node: node, Fleet: w.fleet})
	if err != nil {
		return err
	}
	if err := subscribeToAll(c, w, apps); err != nil {
		return err
	}
	for v.joins <- (arrival{}); ; {
		r, err := c.Recv()
		if err != nil {
			return err
		}
		at := time.Now()
		v.pushed.Add(int64(max(1, len(r.Resources)+len(r.Removed))))
		if err := c.Ack(r); err != nil {
			return err
		}
		v.report(ctx, arrival{at: at, response: r})
	}
}

func subscribeToAll(c *xdstest.Client, w workload, apps int) error {
	// fetch accepts responses until it has so many resources.
	fetch := func(t snapshot.Type, atLeast int, names ...string) (*xdstest.Response, error) {
		all, err := &xdstest.Response{Type: t}, c.Subscribe(t, names...)
		for err == nil && len(all.Resources) < atLeast {
			var r *xdstest.Response
			switch r, err = c.Recv(); {
			case err != nil:
			case r.Type == t:
				all.Resources, err = append(all.Resources, r.Resources...), c.Ack(r)
			case r.Type == snapshot.Endpoint && w.global: // a peer can sync at any moment after a start
				err = c.Ack(r)
			default:
				err = fmt.Errorf("got a %s while waiting for a %s", r.Type, t)
			}
		}
		return all, err
	}
	clusters, err := fetch(snapshot.Cluster, apps)
	if err != nil {
		return err
	}
	assignments, err := referredTo(clusters)
	if err != nil {
		return err
	}
	if _, err := fetch(snapshot.Endpoint, apps, assignments...); err != nil {
		return err
	}
	if _, err := fetch(snapshot.Listener, 1); err != nil {
		return err
	}
	tables := []string{w.table(0)} // No host has TLS, and with it a table of its own.
	if w.gatewayAPI {
		scopes, err := fetch(snapshot.ScopedRoute, 1)
		if err != nil {
			return err
		}
		if tables, err = referredTo(scopes); err != nil {
			return err
		}
	}
	_, err = fetch(snapshot.Route, len(tables), tables...)
	return err
}

// referredTo returns the names of the endpoints of clusters, or the tables of scopes.
func referredTo(r *xdstest.Response) (names []string, err error) {
	resources, err := r.Decode()
	for _, resource := range resources {
		for _, ref := range resource.References() {
			names = append(names, ref.Name)
		}
	}
	return names, err
}
