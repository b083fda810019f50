package bench_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"k8s.io/klog/v2"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// BenchmarkFirstAnswer goes from the write of a new host to its first 200 through
// a real Envoy. One cluster grows, and only the Gateway being measured has a proxy.
func BenchmarkFirstAnswer(b *testing.B) {
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // its lines would split those of the results
	sizes := []app{100, 1000, 5000}
	if testing.Short() {
		sizes = []app{2, 20}
	}
	c := newAnswerCluster(b)
	for _, apps := range sizes {
		for _, g := range c.gateways {
			b.Run(fmt.Sprintf("routes=%d/hosts=%s/server=pennant", apps, g.shape), func(b *testing.B) {
				c.growTo(b, apps)
				c.measureFirstAnswers(b, g)
			})
		}
	}
}

func (c *answerCluster) measureFirstAnswers(b *testing.B, g answerGateway) {
	// The pause lets the last host's status pass, so that each is an isolated change.
	samples, lull, pause := 7, time.Second, 300*time.Millisecond
	if testing.Short() {
		samples, lull, pause = 1, lull/20, pause/20
	}
	awaitLull(b, c.APIServer, lull)
	dir := c.Bootstrap(b, g.fleet(), c.pennant.XDS)
	testenv.EnvoyIn(b, dir)
	testkit.Eventually(b, func() error { return g.get(c.apps - 1) })

	conn, err := xdstest.Dial(c.pennant.XDS, credentialsIn(b, dir))
	must(b, err)
	defer func() { _ = conn.Close() }()
	ctx, cancel := context.WithTimeout(b.Context(), 10*time.Minute)
	defer cancel()
	witness, err := xdstest.Open(ctx, conn, xdstest.Options{Delta: true, Node: "witness", Fleet: g.fleet()})
	must(b, err)
	if g.shape == chainedHosts {
		must(b, witness.Subscribe(snapshot.Listener))
	}
	c.addHost(ctx, b, g, witness, pause) // The first pays for what is set up once.
	awaitLull(b, c.APIServer, lull)

	var total, own, rest []float64
	for b.Loop() {
		// However long they take, there are as many at every size, which they add to.
		for len(total) < samples {
			sent, answered := c.addHost(ctx, b, g, witness, pause)
			total, own, rest = append(total, float64(answered)), append(own, float64(sent)), append(rest, float64(answered-sent))
		}
	}
	b.ReportMetric(medianOf(total), "ns/op")
	b.ReportMetric(medianOf(own), "pennant-ns/op")
	b.ReportMetric(medianOf(rest), "envoy-ns/op")
	b.ReportMetric(float64(samples), "samples")
}

// addHost returns the times from the first write until the witness has the host, and until Envoy serves it.
func (c *answerCluster) addHost(ctx context.Context, b *testing.B, g answerGateway, witness *xdstest.Client, pause time.Duration) (sent, answered time.Duration) {
	c.lastAdded++
	a := c.lastAdded
	objects, wanted := c.hosts(a, a+1, g), map[snapshot.Type]string{snapshot.Route: pathAfter(int(a))}
	if g.shape == chainedHosts {
		wanted[snapshot.Listener] = a.host()
	}
	must(b, witness.Subscribe(snapshot.Route, g.table(a)))

	// The host may arrive before the write returns.
	var sentAt, answeredAt time.Time
	done := make(chan error, 1)
	go func() {
		err := awaitTexts(witness, wanted)
		if sentAt = time.Now(); err == nil {
			err = poll(ctx, func() error { return g.get(a) })
		}
		answeredAt = time.Now()
		done <- err
	}()
	time.Sleep(pause)
	start := time.Now()
	for _, object := range objects {
		must(b, c.Client.Create(ctx, object))
	}
	must(b, <-done)
	return sentAt.Sub(start), answeredAt.Sub(start)
}

// awaitTexts accepts responses until a resource of each type has held its text.
func awaitTexts(c *xdstest.Client, wanted map[snapshot.Type]string) error {
	for len(wanted) > 0 {
		r, err := c.Recv()
		if err != nil {
			return fmt.Errorf("waiting for %v: %w", wanted, err)
		}
		for _, resource := range r.Resources {
			if bytes.Contains(resource.GetValue(), []byte(wanted[r.Type])) {
				delete(wanted, r.Type)
			}
		}
		if err := c.Ack(r); err != nil {
			return err
		}
	}
	return nil
}

// poll is finer than [testkit.Eventually]. It slows as it waits, to leave Envoy the processor.
func poll(ctx context.Context, check func() error) error {
	for start := time.Now(); ; time.Sleep(max(500*time.Microsecond, time.Since(start)/50)) {
		if err := check(); err == nil || ctx.Err() != nil {
			return err
		}
	}
}
