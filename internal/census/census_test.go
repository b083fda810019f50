package census

import (
	"fmt"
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
