package census

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

func TestTheEndedStreamsOfAnOwnersRelaysAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := graph.New()
		p, owners := New(g), graph.NewInput[string, fleet.Owner](g, graph.Same)
		counts := map[string][2]int{}
		graph.Watch(graph.Map(owners.Collection, graph.Same, func(r *graph.Reader, _ string, o fleet.Owner) ([2]int, bool) {
			proxies := p.Of(r, Fleet{o, o})
			heard, _ := p.SinceStart(r, Fleet{o, o}, proxies)
			return [2]int{len(proxies), int(heard)}, true
		}), func(name string, count [2]int, _ bool) { counts[name] = count })
		var stream uint64
		end := func(name string, streams int) {
			o := fleet.Owner{Kind: "Contour", Namespace: "edge", Name: name, UID: "1"}
			owners.Set(name, o)
			for range streams {
				stream++
				p.Hear(peer.Sighting{
					Witness:    peer.Witness{Process: fmt.Sprint(stream % 2), Relay: pki.IdentityOf(o)},
					ProxyState: xds.ProxyState{Fleet: o.ID().String(), UID: "1", Stream: stream, Node: fmt.Sprint(stream), Config: snapshot.Hash{1}},
				})
			}
		}
		expect := func(name string, lingering, heard int) {
			t.Helper()
			if err := g.Settle(t.Context()); err != nil {
				t.Fatal(err)
			}
			if want := [2]int{lingering, heard}; counts[name] != want {
				t.Errorf("%s has %d lingering and heard, want %d", name, counts[name], want)
			}
		}
		defer p.Start()()
		end("many", 20_100)
		end("few", 1)
		expect("many", 20_000, 20_000)
		expect("few", 1, 1)
		time.Sleep(4 * time.Second)
		expect("many", 0, 20_000)
		end("many", 1)
		expect("many", 1, 20_001)
	})
}

func TestAProxyInDoubtIsNeverMissingAsItShowsUpAgain(t *testing.T) {
	g, owner := graph.New(), fleet.Owner{Kind: "LoadBalancer", Namespace: "shop", Name: "web", UID: "1"}
	p, owners := New(g), graph.NewInput[string, fleet.Owner](g, graph.Same)
	hear := func(witness int, contact peer.Contact) {
		p.Hear(peer.Sighting{
			Witness: peer.Witness{Process: fmt.Sprint(witness)}, Contact: contact,
			ProxyState: xds.ProxyState{Fleet: owner.ID().String(), UID: "1", Node: "a", Connected: true, Config: snapshot.Hash{1}},
		})
	}
	var fewest atomic.Int32
	fewest.Store(1)
	graph.Watch(graph.Map(owners.Collection, graph.Same, func(r *graph.Reader, _ string, o fleet.Owner) (int, bool) {
		return len(p.Of(r, Fleet{Owner: o})), true
	}), func(_ string, count int, _ bool) { fewest.Store(min(fewest.Load(), int32(count))) })
	hear(0, peer.InTouch)
	owners.Set("web", owner)

	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { g.Run(ctx) })
	<-g.Whole()
	for i := range 50_000 { // in turn at the same witness, and at another
		hear(i/2, peer.Broken)
		hear((i+1)/2, peer.InTouch)
	}
	stop()
	running.Wait()
	if fewest.Load() != 1 {
		t.Error("a pass found the fleet with no proxy")
	}
}
