// Package census counts each fleet's proxies, from what the xDS servers say of
// their streams. A proxy counts once, and goes on counting while it moves.
package census

import (
	"sync"
	"time"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

const (
	// linger is how long an ended stream still counts. Connections are closed to
	// rebalance them, and Envoy is back within a second.
	linger = 3 * time.Second
	// moveTime is how long it can count while the node's next stream has no
	// verdict. When many proxies move at once, they queue for their turn.
	moveTime = 30 * time.Second
)

// Phase says how far a term is in its wait for the proxies that stored status counts.
type Phase uint8

// A term goes through these in order, and may leave out Overdue.
const (
	Starting Phase = iota // they are expected at any moment
	Overdue               // what they run is unknown
	Started               // they are taken to be gone
)

// Proxies brings into the graph what the xDS servers see: this replica's own
// and, while it leads, those of the followers and the relays.
type Proxies struct {
	streams      graph.Input[streamKey, stream]
	byScope      *graph.Index[scope, streamKey, stream]
	phase        graph.Input[struct{}, Phase]
	heard        graph.Input[voice, string] // the nodes that have given a verdict or left, during a start
	heardByScope *graph.Index[scope, voice, string]
	outside      outside

	mu   sync.Mutex
	ends uint64
	// voices has the keys of heard, by the owner of the relay. It is nil except during a start.
	voices map[xds.Identity]map[voice]struct{}
	// lingering counts the ended streams likewise.
	lingering tally[xds.Identity]
	// fresh has the open streams with no verdict, and arriving counts them.
	fresh    map[streamKey]voice
	arriving tally[voice]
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

// tally has no entry for a count of zero.
type tally[K comparable] map[K]int

func (t tally[K]) add(key K, n int) {
	if t[key] += n; t[key] == 0 {
		delete(t, key)
	}
}

// New returns a census of no proxies.
func New(g *graph.Graph) *Proxies {
	p := &Proxies{
		streams:   graph.NewInput[streamKey, stream](g, graph.Same),
		phase:     graph.NewInput[struct{}, Phase](g, graph.Same),
		heard:     graph.NewInput[voice, string](g, graph.Same),
		doubted:   map[node]map[streamKey]struct{}{},
		lingering: tally[xds.Identity]{},
		fresh:     map[streamKey]voice{},
		arriving:  tally[voice]{},
	}
	p.byScope = graph.NewIndex(p.streams.Collection, func(_ streamKey, s stream) []scope { return []scope{{s.Fleet, s.Witness.Relay}} })
	p.heardByScope = graph.NewIndex(p.heard.Collection, func(v voice, _ string) []scope { return []scope{v.scope} })
	p.outside.streams = map[streamKey]*stream{}
	graph.Watch(p.streams.Collection, p.outside.update)
	return p
}

// Observe takes in what one of this replica's proxies has accepted or rejected.
func (p *Proxies) Observe(proxy xds.ProxyState) { p.Hear(peer.Sighting{ProxyState: proxy}) }

// Hear takes in what any process has said of a proxy, or that it has fallen silent.
func (p *Proxies) Hear(s peer.Sighting) {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := streamKey{s.Witness, s.Stream}
	p.noteFresh(key, s)
	matters, settled := p.weigh(key, s)
	if !matters {
		return
	}
	// A pass can fall between any two changes, and must never find the proxy missing.
	defer func() {
		for _, earlier := range settled {
			p.streams.Delete(earlier)
		}
	}()
	switch {
	case s.Contact == peer.Lost:
		p.streams.Delete(key)
	case s.SingleType && (!s.Connected || s.Rejection == xds.Rejection{}):
		// Such a stream is no proxy of its own, and matters only while it rejects something.
		p.streams.Delete(key)
	case s.Connected:
		p.streams.Set(key, stream{Sighting: s})
	case hasVerdict(s.ProxyState) && hasRoom(s.Witness, p.lingering[s.Witness.Relay]):
		p.ends++
		p.streams.Set(key, stream{s, p.ends})
		p.lingering.add(s.Witness.Relay, 1)
		p.expire(key, voiceOf(s), moveTime)
	default:
		p.streams.Delete(key)
	}
	if p.voices != nil && s.Contact == peer.InTouch && !s.SingleType && (hasVerdict(s.ProxyState) || !s.Connected) {
		p.noteHeard(s)
	}
}

func voiceOf(s peer.Sighting) voice { return voice{scope{s.Fleet, s.Witness.Relay}, s.Node} }

// hasRoom bounds what is kept of streams that have ended, which no longer count
// against the limit on the open streams of an owner's relays.
func hasRoom(w peer.Witness, kept int) bool {
	return w.Relay == xds.Identity{} || kept < peer.MaxStreams
}

func (p *Proxies) noteHeard(s peer.Sighting) {
	voices := p.voices[s.Witness.Relay]
	if voices == nil {
		voices = map[voice]struct{}{}
		p.voices[s.Witness.Relay] = voices
	}
	if hasRoom(s.Witness, len(voices)) {
		voices[voiceOf(s)] = struct{}{}
		p.heard.Set(voiceOf(s), s.Node)
	}
}

func (p *Proxies) noteFresh(key streamKey, s peer.Sighting) {
	if v, was := p.fresh[key]; was {
		delete(p.fresh, key)
		p.arriving.add(v, -1)
	}
	if s.Connected && s.Contact == peer.InTouch && !s.SingleType && !hasVerdict(s.ProxyState) {
		p.fresh[key] = voiceOf(s)
		p.arriving.add(voiceOf(s), 1)
	}
}

// expire deletes an ended stream once it has lingered, unless its node is
// arriving at a central replica or a relay of the same owner, and time is left.
func (p *Proxies) expire(key streamKey, v voice, left time.Duration) {
	time.AfterFunc(linger, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		central := voice{scope{fleet: v.fleet}, v.node}
		if left > linger && p.arriving[v]+p.arriving[central] > 0 {
			p.expire(key, v, left-linger)
			return
		}
		p.streams.Delete(key)
		p.lingering.add(v.relay, -1)
	})
}

// weigh keeps account of the streams in doubt. It reports whether s still
// matters, and the node's other streams whose place it takes.
func (p *Proxies) weigh(key streamKey, s peer.Sighting) (matters bool, settled []streamKey) {
	n := node{s.Fleet, s.Node}
	doubted := p.doubted[n]
	switch s.Contact {
	case peer.Broken:
		if doubted == nil {
			p.doubted[n] = map[streamKey]struct{}{}
		}
		p.doubted[n][key] = struct{}{}
		return true, nil
	case peer.Silent:
		_, stands := doubted[key]
		return stands, nil
	case peer.InTouch:
		for other := range doubted {
			// A relay's word on another owner's fleet must not settle anything.
			trusted := s.Witness.Relay == xds.Identity{} || s.Witness.Relay == other.witness.Relay
			if other != key && trusted && !s.SingleType && hasVerdict(s.ProxyState) {
				delete(doubted, other)
				settled = append(settled, other)
			}
		}
	case peer.Lost:
	}
	if delete(doubted, key); len(doubted) == 0 {
		delete(p.doubted, n)
	}
	return true, settled
}

// Start says that a term has begun. Until end is called, stored status stands
// for each fleet with fewer proxies than it names.
func (p *Proxies) Start() (end func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices = map[xds.Identity]map[voice]struct{}{}
	p.phase.Set(struct{}{}, Starting)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.voices = nil
		p.phase.Set(struct{}{}, Started)
		p.heard.Replace(nil)
	}
}

// Overdue says, before the end of a start, that stored status no longer stands.
func (p *Proxies) Overdue() { p.phase.Set(struct{}{}, Overdue) }

func hasVerdict(proxy xds.ProxyState) bool {
	return proxy.Config != snapshot.Hash{} || proxy.Rejection != xds.Rejection{}
}
