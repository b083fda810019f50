package frontend

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// linger is how long an ended stream still counts. Connections are closed to
// rebalance them, and Envoy is back within a second.
const linger = 3 * time.Second

// Proxies brings into the graph what the xDS servers see: this replica's own
// and, while it leads, those of the followers and the relays.
type Proxies struct {
	streams      graph.Input[streamKey, stream]
	byScope      *graph.Index[scope, streamKey, stream]
	started      graph.Input[struct{}, struct{}]
	heard        graph.Input[voice, string] // the nodes that have given a verdict or left, during a start
	heardByScope *graph.Index[scope, voice, string]

	mu       sync.Mutex
	starting bool
	ends     uint64
	// doubted has the streams whose witness is out of touch, until their node shows up elsewhere.
	doubted map[node]map[streamKey]struct{}
}

type streamKey struct {
	witness peer.Witness
	number  uint64
}

type stream struct {
	peer.Sighting
	end uint64 // orders the streams that have ended
}

// scope is a fleet as the central replicas see it, or as one owner's relays do.
type scope struct {
	fleet string
	relay xds.Identity
}

type voice struct {
	scope
	node string
}

type node struct{ fleet, id string }

func newProxies(g *graph.Graph) *Proxies {
	p := &Proxies{
		streams: graph.NewInput[streamKey, stream](g, graph.Same),
		started: graph.NewInput[struct{}, struct{}](g, graph.Same),
		heard:   graph.NewInput[voice, string](g, graph.Same),
		doubted: map[node]map[streamKey]struct{}{},
	}
	p.byScope = graph.NewIndex(p.streams.Collection, func(_ streamKey, s stream) []scope { return []scope{{s.Fleet, s.Witness.Relay}} })
	p.heardByScope = graph.NewIndex(p.heard.Collection, func(v voice, _ string) []scope { return []scope{v.scope} })
	return p
}

// Observe takes in what one of this replica's proxies has accepted or rejected.
func (p *Proxies) Observe(proxy xds.ProxyState) { p.Hear(peer.Sighting{ProxyState: proxy}) }

// Hear takes in what any process has said of a proxy, or that it has fallen silent.
func (p *Proxies) Hear(s peer.Sighting) {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := streamKey{s.Witness, s.Stream}
	if !p.weigh(key, s) {
		return
	}
	switch {
	case s.Contact == peer.Lost:
		p.streams.Delete(key)
	case s.SingleType && (!s.Connected || s.Rejection == xds.Rejection{}):
		// Such a stream is no proxy of its own, and matters only while it rejects something.
		p.streams.Delete(key)
	case s.Connected:
		p.streams.Set(key, stream{Sighting: s})
	case hasVerdict(s.ProxyState):
		p.ends++
		p.streams.Set(key, stream{s, p.ends})
		time.AfterFunc(linger, func() { p.streams.Delete(key) })
	default:
		p.streams.Delete(key)
	}
	if p.starting && s.Contact == peer.InTouch && !s.SingleType && (hasVerdict(s.ProxyState) || !s.Connected) {
		p.heard.Set(voice{scope{s.Fleet, s.Witness.Relay}, s.Node}, s.Node)
	}
}

// weigh keeps account of the streams in doubt, and reports whether s still matters.
func (p *Proxies) weigh(key streamKey, s peer.Sighting) bool {
	n := node{s.Fleet, s.Node}
	doubted := p.doubted[n]
	switch s.Contact {
	case peer.Broken:
		if doubted == nil {
			p.doubted[n] = map[streamKey]struct{}{}
		}
		p.doubted[n][key] = struct{}{}
		return true
	case peer.Silent:
		_, stands := doubted[key]
		return stands
	case peer.InTouch:
		for other := range doubted {
			// A relay's word on another owner's fleet must not settle anything.
			trusted := s.Witness.Relay == xds.Identity{} || s.Witness.Relay == other.witness.Relay
			if trusted && !s.SingleType && hasVerdict(s.ProxyState) {
				delete(doubted, other)
				p.streams.Delete(other)
			}
		}
	case peer.Lost:
	}
	if delete(doubted, key); len(doubted) == 0 {
		delete(p.doubted, n)
	}
	return true
}

// Start says that a term has begun. Until end is called, stored status stands
// for each fleet with fewer proxies than it names.
func (p *Proxies) Start() (end func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.starting = true
	p.started.Delete(struct{}{})
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.starting = false
		p.started.Set(struct{}{}, struct{}{})
		p.heard.Replace(nil)
	}
}

func hasVerdict(proxy xds.ProxyState) bool {
	return proxy.Config != snapshot.Hash{} || proxy.Rejection != xds.Rejection{}
}

// scopes returns those whose word on a fleet counts.
func (f Fleet) scopes() []scope {
	scopes := []scope{{fleet: f.Owner.ID().String()}}
	if f.Relay != (fleet.Owner{}) {
		scopes = append(scopes, scope{scopes[0].fleet, pki.IdentityOf(f.Relay)})
	}
	return scopes
}

// of returns a fleet's proxies, in the order of their nodes.
func (p *Proxies) of(r *graph.Reader, f Fleet) (proxies []peer.Sighting) {
	var streams []stream
	for _, s := range f.scopes() {
		streams = append(streams, p.byScope.List(r, s, byNode)...)
	}
	// Some may be of an earlier owner of this name.
	streams = slices.DeleteFunc(streams, func(s stream) bool { return s.UID != string(f.Owner.UID) })
	slices.SortFunc(streams, byNode)
	for len(streams) > 0 {
		n := 1
		for n < len(streams) && streams[n].Node == streams[0].Node {
			n++
		}
		proxies, streams = appendSpeakers(proxies, streams[:n]), streams[n:]
	}
	return proxies
}

// appendSpeakers adds the streams that speak for one node. While a proxy moves,
// its last stream does until the next has a verdict.
func appendSpeakers(speakers []peer.Sighting, streams []stream) []peer.Sighting {
	var last, settled *stream
	var fresh []peer.Sighting
	for i := range streams {
		switch s := &streams[i]; {
		case !s.Connected || s.Contact != peer.InTouch:
			last = s
		case hasVerdict(s.ProxyState) || s.Stuck:
			settled, speakers = s, append(speakers, s.Sighting)
		default:
			fresh = append(fresh, s.Sighting)
		}
	}
	switch {
	case settled != nil:
		// From two witnesses, the start of one stream may be heard of before the end of the other.
		fresh = slices.DeleteFunc(fresh, func(s peer.Sighting) bool { return s.Witness != settled.Witness })
	case last != nil && len(fresh) == 0:
		speakers = append(speakers, last.Sighting)
	case last != nil && hasVerdict(last.ProxyState):
		fresh[0] = last.Sighting
	}
	return append(speakers, fresh...)
}

// sinceStart returns how many of a fleet's proxies have given a verdict or have
// left again, while the start lasts.
func (p *Proxies) sinceStart(r *graph.Reader, f Fleet, proxies []peer.Sighting) (heard int32, starting bool) {
	if _, over := p.started.Get(r, struct{}{}); over {
		return 0, false
	}
	left := map[string]struct{}{}
	for _, s := range f.scopes() {
		for _, id := range p.heardByScope.List(r, s, cmp.Compare) {
			left[id] = struct{}{}
		}
	}
	for _, proxy := range proxies {
		if delete(left, proxy.Node); hasVerdict(proxy.ProxyState) {
			heard++
		}
	}
	return heard + int32(len(left)), true
}

func byNode(a, b stream) int {
	if a.Node != b.Node {
		return cmp.Compare(a.Node, b.Node)
	}
	return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(a.Witness.Process, b.Witness.Process), cmp.Compare(a.Stream, b.Stream))
}
