package frontend

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// linger is how long an ended stream still counts. Connections are closed to
// rebalance them, and Envoy is back within a second.
const linger = 3 * time.Second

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
	switch {
	case proxy.SingleType && (!proxy.Connected || proxy.Rejection == xds.Rejection{}):
		// Such a stream is no proxy of its own, and matters only while it rejects something.
		p.streams.Delete(proxy.Stream)
	case proxy.Connected:
		p.streams.Set(proxy.Stream, proxy)
	case hasVerdict(proxy):
		p.streams.Set(proxy.Stream, proxy)
		time.AfterFunc(linger, func() { p.streams.Delete(proxy.Stream) })
	default:
		p.streams.Delete(proxy.Stream)
	}
	if !p.startIsOver.Load() && !proxy.SingleType && hasVerdict(proxy) {
		p.heard.Set(proxy.Stream, xds.ProxyState{Fleet: proxy.Fleet})
	}
}

// EndStart says that the proxies of an earlier process have had time to reconnect.
func (p *Proxies) EndStart() {
	p.startIsOver.Store(true)
	p.started.Set(struct{}{}, struct{}{})
	p.heard.Replace(nil)
}

func hasVerdict(proxy xds.ProxyState) bool {
	return proxy.Config != snapshot.Hash{} || proxy.Rejection != xds.Rejection{}
}

// of returns a fleet's streams. One that has just ended speaks for its node
// until a newer one has a verdict.
func (p *Proxies) of(r *graph.Reader, owner fleet.Owner) (streams []xds.ProxyState) {
	for _, stream := range p.byFleet.List(r, owner.ID(), byNode) {
		last := len(streams) - 1
		switch {
		case stream.UID != string(owner.UID): // of an earlier owner of this name
		case last < 0 || streams[last].Node != stream.Node || streams[last].Connected:
			streams = append(streams, stream)
		case hasVerdict(stream):
			streams[last] = stream
		}
	}
	return streams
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
