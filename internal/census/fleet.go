package census

import (
	"cmp"
	"slices"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/pki"
)

// Fleet names a fleet, and the owner whose relays may speak for it, if any.
type Fleet struct{ Owner, Relay fleet.Owner }

// scopes returns those whose word on a fleet counts.
func (f Fleet) scopes() []scope {
	scopes := []scope{{fleet: f.Owner.ID().String()}}
	if f.Relay != (fleet.Owner{}) {
		scopes = append(scopes, scope{scopes[0].fleet, pki.IdentityOf(f.Relay)})
	}
	return scopes
}

// Of returns a fleet's proxies, in the order of their nodes.
func (p *Proxies) Of(r *graph.Reader, f Fleet) []peer.Sighting {
	var streams []stream
	for _, s := range f.scopes() {
		streams = append(streams, p.byScope.List(r, s, byNode)...)
	}
	return f.proxiesOn(streams)
}

func (f Fleet) proxiesOn(streams []stream) (proxies []peer.Sighting) {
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

// SinceStart returns how many of a fleet's proxies have given a verdict or have
// left again, while the start lasts.
func (p *Proxies) SinceStart(r *graph.Reader, f Fleet, proxies []peer.Sighting) (heard int32, phase Phase) {
	if phase, _ = p.phase.Get(r, struct{}{}); phase == Started {
		return 0, phase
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
	return heard + int32(len(left)), phase
}

func byNode(a, b stream) int {
	if a.Node != b.Node {
		return cmp.Compare(a.Node, b.Node)
	}
	return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(a.Witness.Process, b.Witness.Process), cmp.Compare(a.Stream, b.Stream))
}
