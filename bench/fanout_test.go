package bench_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// fanOutServers has Pennant last, so that it can report ratios to the others.
var fanOutServers = []string{"floor", "SnapshotCache", "LinearCache", "pennant"}

// BenchmarkFanOut changes one endpoint and waits until every client has
// acknowledged it. Each client has its own plain-text connection and subscribes
// to every cluster's endpoints. The ratios compare the server's CPU time; the
// time per operation includes the clients'.
func BenchmarkFanOut(b *testing.B) {
	clients, clusters := 500, 1000
	if testing.Short() {
		clients, clusters = 50, 100
	}
	for _, variant := range []string{"delta", "sotw"} {
		cost := map[string]float64{}
		for _, name := range fanOutServers {
			b.Run(fmt.Sprintf("variant=%s/clients=%d/clusters=%d/server=%s", variant, clients, clusters, name), func(b *testing.B) {
				a := newAudience(b, name, clients, clusters, variant == "delta")
				a.server.tell("collect") // The garbage of joining is not a change's.
				before := a.server.cpu()
				for b.Loop() {
					a.change()
				}
				cost[name] = (a.server.cpu() - before).Seconds() * 1000 / float64(b.N)
				b.ReportMetric(cost[name], "server-cpu-ms/op")
				if name == "pennant" {
					reportRatio(b, cost[name], cost["floor"], "floor")
					reportRatio(b, cost[name], min(cost["SnapshotCache"], cost["LinearCache"]), "better-cache")
				}
			})
		}
	}
}

func TestEveryServerDeliversEveryChange(t *testing.T) {
	for _, name := range fanOutServers {
		for _, delta := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s/delta=%t", name, delta), func(t *testing.T) {
				a := newAudience(t, name, 3, 5, delta)
				for range 7 {
					a.change()
				}
			})
		}
	}
}

// audience is a server process with its clients.
type audience struct {
	t        testing.TB
	server   *serverProcess
	clients  int
	names    []string
	revision int
	expected atomic.Pointer[anypb.Any]
	arrived  chan error // from each client, once it has joined and for each change
}

func newAudience(t testing.TB, server string, clients, clusters int, delta bool) *audience {
	a := &audience{t: t, server: startServer(t, server, clusters, delta), clients: clients, arrived: make(chan error, 2*clients)}
	for i := range clusters {
		a.names = append(a.names, clusterName(i))
	}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	for range clients {
		conn, err := xdstest.Dial(a.server.address, nil)
		must(t, err)
		running.Go(func() {
			a.arrived <- a.follow(t.Context(), conn, delta)
			_ = conn.Close()
		})
		must(t, <-a.arrived)
	}
	return a
}

func (a *audience) follow(ctx context.Context, conn *grpc.ClientConn, delta bool) error {
	c, err := xdstest.Open(ctx, conn, xdstest.Options{Delta: delta, Node: fleet, Fleet: fleet})
	if err != nil {
		return err
	}
	if err := c.Subscribe(snapshot.Endpoint, a.names...); err != nil {
		return err
	}
	isExpected := func(r *anypb.Any) bool { return bytes.Equal(r.GetValue(), a.expected.Load().GetValue()) }
	for missing := len(a.names); ; {
		r, err := c.Recv()
		if err != nil {
			return err
		}
		if missing <= 0 && !slices.ContainsFunc(r.Resources, isExpected) {
			return fmt.Errorf("a response with %d resources lacks the change", len(r.Resources))
		}
		if err := c.Ack(r); err != nil {
			return err
		}
		if missing -= len(r.Resources); missing <= 0 {
			a.arrived <- nil
		}
	}
}

func (a *audience) change() {
	a.revision++
	a.expected.Store(xdstest.Any(assignment(a.revision%len(a.names), a.revision)))
	a.server.tell("change")
	for range a.clients {
		if err := <-a.arrived; err != nil {
			a.t.Fatal(err)
		}
	}
}
