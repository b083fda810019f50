package gateway

import (
	"iter"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// section is the listener that holds a host name of a port. It alone gets the
// traffic for the hosts that no narrower section has.
type section struct {
	*listener
	onDemand bool
}

type claim struct {
	host
	listenerID
}

// sections is what has come of all the listeners' claims.
type sections struct {
	all     *graph.Collection[host, section]
	ports   *graph.Index[fleet.ID, port, port]
	openers *graph.Collection[port, *listener] // by socket
	// named has the ports with a section for an exact host. On any other, routes share all their reads.
	named   *graph.Collection[port, struct{}]
	surplus *graph.Collection[claim, struct{}]
	// shaded has each wildcard that is broader than some section that decrypts.
	shaded *graph.Collection[host, struct{}]
}

func divide(parents *graph.Collection[parentKey, *parent]) (s sections) {
	claims := graph.FlatMap(parents, graph.Deep, func(_ *graph.Reader, _ parentKey, p *parent) map[claim]*listener {
		all := map[claim]*listener{}
		for _, l := range p.listeners {
			if !l.refusal.Exists() {
				all[claim{l.host, l.id}] = l
			}
		}
		return all
	})
	s.surplus = beyondRoom(claims)
	claims = graph.Map(claims, graph.Same, func(r *graph.Reader, c claim, l *listener) (*listener, bool) {
		_, refused := s.surplus.Get(r, c)
		return l, !refused
	})

	s.openers = firstBy(claims, func(c claim) port { return c.socket() })
	open := graph.Map(s.openers, graph.Same, func(_ *graph.Reader, _ port, l *listener) (port, bool) { return l.host.port, true })
	s.ports = graph.NewIndex(open, func(socket, _ port) []fleet.ID { return []fleet.ID{socket.fleet} })
	holders := firstBy(graph.Map(claims, graph.Same, func(r *graph.Reader, c claim, l *listener) (*listener, bool) {
		return l, open.Need(r, c.socket()) == c.port
	}), func(c claim) host { return c.host })

	s.all = withCertificatesOnDemand(holders)
	s.named = graph.Distinct(holders, func(h host, _ *listener) []port {
		if h.name == model.AnyHost || model.IsWildcard(h.name) {
			return nil
		}
		return []port{h.port}
	})
	s.shaded = graph.Distinct(holders, func(h host, l *listener) []host {
		if !l.decrypts() {
			return nil
		}
		return slices.Collect(h.broader())
	})
	return s
}

// firstBy returns the listener that has precedence in each group.
func firstBy[K, G comparable](listeners *graph.Collection[K, *listener], groupOf func(K) G) *graph.Collection[G, *listener] {
	return graph.Map(graph.Count(listeners, groupOf, func(*listener) bool { return true }, precedence), graph.Same,
		func(_ *graph.Reader, _ G, t graph.Tally[*listener]) (*listener, bool) { return t.First, true })
}

// withCertificatesOnDemand lets sections share the filter chain of their top-level domain. A broader
// section rules that out, by taking the connections. So does the same name on another port: a
// certificate is then fetched by its host's name alone.
func withCertificatesOnDemand(holders *graph.Collection[host, *listener]) *graph.Collection[host, section] {
	candidates := graph.Map(holders, graph.Same, func(r *graph.Reader, h host, l *listener) (*listener, bool) {
		if !l.mayBeOnDemand {
			return nil, false
		}
		for broader := range h.broader() {
			if _, held := holders.Get(r, broader); held {
				return nil, false
			}
		}
		return l, true
	})
	chosen := firstBy(candidates, host.secret)
	return graph.Map(holders, graph.Same, func(r *graph.Reader, h host, l *listener) (section, bool) {
		if !l.mayBeOnDemand {
			return section{listener: l}, true
		}
		first, _ := chosen.Get(r, h.secret())
		return section{l, first == l}, true
	})
}

func (h host) secret() routing.SecretKey { return routing.SecretKey{Fleet: h.fleet, Name: h.name} }

// broader yields the hosts of the port that cover this one, the closest first.
func (h host) broader() iter.Seq[host] {
	return func(yield func(host) bool) {
		for name := range model.Covering(h.name) {
			if name != h.name && !yield(host{h.port, name}) {
				return
			}
		}
	}
}

// owner returns the section that gets a host's traffic, if any does.
func (s sections) owner(r *graph.Reader, h host) (section, bool) {
	_, anyNamed := s.named.Get(r, h.port)
	for name := range model.Covering(h.name) {
		if !anyNamed && name != model.AnyHost && !model.IsWildcard(name) {
			continue
		}
		if found, held := s.all.Get(r, host{h.port, name}); held {
			return found, true
		}
	}
	return section{}, false
}

// loss says why a listener does not hold what it claims.
func (s sections) loss(r *graph.Reader, l *listener) status.Fault {
	if l.refusal.Exists() {
		return l.refusal
	}
	if _, refused := s.surplus.Get(r, claim{l.host, l.id}); refused {
		return status.Faultf(string(gatewayv1.ListenerEntryReasonTooManyListeners),
			"other listeners have taken the %d resources that a Gateway has for them", listenerRoom).At(l.field("name"))
	}
	if holder, held := s.all.Get(r, l.host); !held {
		return l.conflictWith(s.openers.Need(r, l.host.socket()))
	} else if holder.id != l.id {
		return l.conflictWith(holder.listener)
	}
	return status.Fault{}
}

// overlaps says whether a section that decrypts shares some hosts with another that does.
func (s sections) overlaps(r *graph.Reader, l *listener) bool {
	for broader := range l.host.broader() {
		if other, held := s.all.Get(r, broader); held && other.decrypts() {
			return true
		}
	}
	_, shades := s.shaded.Get(r, l.host)
	return shades
}
