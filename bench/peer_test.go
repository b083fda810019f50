package bench_test

import (
	"fmt"
	"log/slog"
	"testing"
	"time"

	"k8s.io/klog/v2"

	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// BenchmarkPeer runs the pennant binary on one real API server, with another as
// its peer. Only the peer changes from one part to the next.
func BenchmarkPeer(b *testing.B) {
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // its lines would split those of the results
	apps, w := ingressSize(500), ingresses
	w.global = true
	c := &federation{ingressCluster: newIngressCluster(b, w, apps), peer: newPeer(b, apps), profiles: testenv.Loopback(testkit.FreePort(b))}
	c.pennant.Args = append(c.pennant.Args, "--pprof-address", c.profiles) // from the first restart
	run := func(work string, measure func(*testing.B)) {
		b.Run(fmt.Sprintf("services=%d/global=%d/clients=%d/%s", c.peer.services, c.peer.global, viewerCount, work), measure)
	}
	register(b, c.APIServer, "home", c.APIServer)
	run("work=memory/peer=none", c.measureMemory)

	c.peer.grow(b, apps)
	register(b, c.APIServer, "away", c.peer.APIServer)
	run("work=memory/peer=small", c.measureMemory)

	c.peer.grow(b, 10*apps)
	run("work=memory/peer=large", c.measureMemory)
	c.changeInPeer(b) // whichever parts have run, the peer is now synced
	run("work=endpoint/from=local", func(b *testing.B) { c.measureChanges(b, c.changeAtHome) })
	run("work=endpoint/from=peer", func(b *testing.B) { c.measureChanges(b, c.changeInPeer) })

	c.peer.share(b, 4*apps)
	run("work=memory/peer=more-global", c.measureMemory)
}

// federation is a cluster whose Services are all global, and its peer.
type federation struct {
	*ingressCluster
	peer     *peerCluster
	profiles string
}

// changing is the one Service whose endpoints change, on either side.
const changing app = 0

// changeAtHome returns the time from the start of the write until the last client has it.
func (c *federation) changeAtHome(b *testing.B) time.Duration {
	c.changes++
	slice, start := changing.slice(c.changes), time.Now()
	must(b, c.Client.Update(b.Context(), slice))
	return c.viewers.await(b, snapshot.Endpoint, addressAfter(c.changes)).Sub(start)
}

func (c *federation) changeInPeer(b *testing.B) time.Duration {
	c.changes++
	slice, start := c.peer.slice(changing, c.changes), time.Now()
	must(b, c.peer.Client.Update(b.Context(), slice))
	return c.viewers.await(b, snapshot.Endpoint, addressAfter(c.changes)).Sub(start)
}

// measureChanges lasts as long as the interval of checkpoints, so that the CPU time has their share.
func (c *federation) measureChanges(b *testing.B, change func(*testing.B) time.Duration) {
	var served []float64
	before := c.cpu(b)
	samples := repeat(b, 10*time.Second, func() {
		served = append(served, float64(change(b)))
		time.Sleep(betweenChanges)
	})
	b.ReportMetric(medianOf(served), "ns/op")
	b.ReportMetric(float64(c.cpu(b)-before)/float64(samples), "server-cpu-ns/op")
}

// measureMemory takes new processes, so that each peak includes a list of the whole peer.
func (c *federation) measureMemory(b *testing.B) {
	var heaps, peaks []float64
	repeat(b, 0, func() {
		c.restart(b)
		c.changeAtHome(b)
		if c.peer.services > 0 {
			c.changeInPeer(b) // It arrives only once the peer's own endpoints have replaced the checkpoint's.
		}
		peaks, heaps = append(peaks, c.peak(b)), append(heaps, liveMemory(b, c.profiles).heap)
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianOf(heaps), "live-heap-B")
	b.ReportMetric(medianOf(peaks), "resident-B")
}
