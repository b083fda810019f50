package frontend

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// Proxies brings what the xDS server sees into the graph.
type Proxies struct {
	streams graph.Input[uint64, xds.ProxyState]
	byFleet *graph.Index[fleet.ID, uint64, xds.ProxyState]

	// Until the start is over, heard has each stream that has given a verdict.
	startIsOver  atomic.Bool
	started      graph.Input[struct{}, struct{}]
	heard        graph.Input[uint64, xds.ProxyState]
	heardByFleet *graph.Index[fleet.ID, uint64, xds.ProxyState]
}

func newProxies(g *graph.Graph) *Proxies {
	p := &Proxies{
		streams: graph.NewInput[uint64, xds.ProxyState](g, graph.Same),
		started: graph.NewInput[struct{}, struct{}](g, graph.Same),
		heard:   graph.NewInput[uint64, xds.ProxyState](g, graph.Same),
	}
	fleetOf := func(_ uint64, proxy xds.ProxyState) []fleet.ID {
		id, _ := fleet.Parse(proxy.Fleet) // the server admits only fleets that were published
		return []fleet.ID{id}
	}
	p.byFleet, p.heardByFleet = graph.NewIndex(p.streams.Collection, fleetOf), graph.NewIndex(p.heard.Collection, fleetOf)
	return p
}

// Observe takes in what a proxy has accepted or rejected.
func (p *Proxies) Observe(proxy xds.ProxyState) {
	if proxy.Connected {
		p.streams.Set(proxy.Stream, proxy)
	} else {
		p.streams.Delete(proxy.Stream)
	}
	if !p.startIsOver.Load() && (proxy.Config != snapshot.Hash{} || proxy.Rejection != xds.Rejection{}) {
		p.heard.Set(proxy.Stream, xds.ProxyState{Fleet: proxy.Fleet})
	}
}

// EndStart says that the proxies of an earlier process have had time to reconnect.
func (p *Proxies) EndStart() {
	p.startIsOver.Store(true)
	p.started.Set(struct{}{}, struct{}{})
	p.heard.Replace(nil)
}

// of returns a fleet's streams. Those of an earlier owner of its name are being closed.
func (p *Proxies) of(r *graph.Reader, owner fleet.Owner) []xds.ProxyState {
	return slices.DeleteFunc(p.byFleet.List(r, owner.ID(), byNode), func(proxy xds.ProxyState) bool { return proxy.UID != string(owner.UID) })
}

// sinceStart returns how many of a fleet's proxies have given a verdict, while the start lasts.
func (p *Proxies) sinceStart(r *graph.Reader, id fleet.ID) (heard int32, starting bool) {
	if _, over := p.started.Get(r, struct{}{}); over {
		return 0, false
	}
	return int32(len(p.heardByFleet.List(r, id, byNode))), true
}

func byNode(a, b xds.ProxyState) int {
	return cmp.Or(cmp.Compare(a.Node, b.Node), cmp.Compare(a.Stream, b.Stream))
}
