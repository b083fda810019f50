package bench_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/pennant/pennant/internal/xdstest"
)

// audience is a server process with its proxies, each on a connection of its own.
type audience struct {
	shape
	t        testing.TB
	server   *serverProcess
	perFleet int
	names    []string
	held     map[string]string // the versions that a delta proxy lists on joining
	changes  int
	latest   atomic.Pointer[[]byte] // the assignment that changed last
	arrived  chan error             // from each proxy, once it has joined and for each change

	dialOptions []grpc.DialOption

	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func newAudience(t testing.TB, server string, s shape, perFleet int) *audience {
	a := &audience{shape: s, t: t, server: startServer(t, server, s), perFleet: perFleet, arrived: make(chan error, 2*s.fleets*perFleet)}
	a.latest.Store(new([]byte))
	for i := range s.clusters {
		a.names = append(a.names, clusterName(i))
	}
	a.ctx, a.cancel = context.WithCancel(t.Context())
	t.Cleanup(a.stop)
	return a
}

func (a *audience) stop() {
	a.server.stop()
	a.cancel()
	a.running.Wait()
}

// join connects every proxy, so many at a time, and waits until all are up to date.
func (a *audience) join(atOnce int) {
	total := a.fleets * a.perFleet
	for first := 0; first < total; first += atOnce {
		end := min(first+atOnce, total)
		for i := first; i < end; i++ {
			a.running.Go(func() { a.arrived <- a.follow(i % a.fleets) })
		}
		a.await(end - first)
	}
}

func (a *audience) follow(fleet int) error {
	conn, err := dial(a.server.address, a.dialOptions...)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	p, err := a.open(a.ctx, conn, fleet)
	if err != nil {
		return err
	}
	for err = p.join(); err == nil; err = p.takeChange() {
		a.arrived <- nil
	}
	return err
}

// change moves one endpoint of one fleet, and waits until its proxies have
// acknowledged that.
func (a *audience) change() {
	a.changes++
	_, changed := a.shape.change(a.changes)
	a.latest.Store(&xdstest.Any(changed).Value)
	a.server.tell("change")
	a.await(a.perFleet)
}

func (a *audience) await(proxies int) {
	for range proxies {
		if err := <-a.arrived; err != nil {
			a.t.Fatal(err)
		}
	}
}

// repeat runs op as often as -benchtime says, and unless -short is set, at
// least three times and for at least the time given. It returns how often.
func repeat(b *testing.B, atLeast time.Duration, op func()) (samples int) {
	start := time.Now()
	for ; b.Loop(); samples++ {
		op()
	}
	for ; !testing.Short() && (samples < 3 || time.Since(start) < atLeast); samples++ {
		op()
	}
	b.ReportMetric(float64(samples), "samples")
	return samples
}

// reportMeans reports the time that an operation took, clients included, and
// the server's CPU time.
func reportMeans(b *testing.B, elapsed, cpu time.Duration, samples int) {
	b.ReportMetric(float64(elapsed)/float64(samples), "ns/op")
	b.ReportMetric(float64(cpu)/float64(samples), "server-cpu-ns/op")
}

// size returns full, or with -short a tenth of it.
func size(full int) int {
	if testing.Short() {
		return full / 10
	}
	return full
}

var variants = []string{"delta", "sotw"}

func TestEveryServerDeliversEveryChange(t *testing.T) {
	for _, server := range servers {
		for _, variant := range variants {
			t.Run(fmt.Sprintf("%s/%s", server, variant), func(t *testing.T) {
				a := newAudience(t, server, shape{2, 3, variant == "delta"}, 3)
				a.join(4)
				for range 7 {
					a.change()
				}
			})
		}
	}
}
