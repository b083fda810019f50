package gateway

import (
	"slices"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
)

type placementKey struct {
	host
	route routeID // zero for a section's own, which keeps its host even with no route
}

// placement is a route's rules at one host.
type placement struct {
	seniority
	section section
	rules   *rules
}

var noRules = &rules{}

// place puts each route at those of its hosts whose traffic goes to the listener that took it.
func place(routes *graph.Collection[routeID, *route], sections sections) *graph.Collection[placementKey, *placement] {
	same := func(a, b *placement) bool {
		return a.section == b.section && a.compare(b.seniority) == 0 && graph.Deep(a.rules, b.rules)
	}
	return graph.Join(
		graph.FlatMap(routes, same, func(r *graph.Reader, id routeID, rt *route) map[placementKey]*placement {
			all := map[placementKey]*placement{}
			for _, a := range rt.attachments {
				for _, b := range a.bindings {
					for _, name := range b.hosts {
						if owner, held := sections.owner(r, host{b.host.port, name}); held && owner.id == b.id {
							all[placementKey{host{b.host.port, name}, id}] = &placement{seniority{rt.created(), id}, owner, b.rules}
						}
					}
				}
			}
			return all
		}),
		graph.FlatMap(sections.all, same, func(_ *graph.Reader, h host, s section) map[placementKey]*placement {
			return map[placementKey]*placement{{host: h}: {section: s, rules: noRules}}
		}))
}

// placed is the placements at one host, with the oldest route first. They have one section.
type placed []*placement

func gather(placements *graph.Collection[placementKey, *placement]) *graph.Collection[host, placed] {
	return graph.Gather[placed](placements, func(key placementKey) (host, routeID) { return key.host, key.route },
		func(p *placement) routeID { return p.id }, func(a, b *placement) int { return a.compare(b.seniority) })
}

func (all placed) section() section { return all[0].section }

// ranked returns the rules in order of precedence.
func (all placed) ranked() (rules []*rule) {
	for _, p := range all {
		for i := range p.rules.routes {
			rules = append(rules, &p.rules.routes[i])
		}
	}
	slices.SortStableFunc(rules, func(a, b *rule) int { return slices.Compare(b.rank[:], a.rank[:]) })
	return rules
}

func (all placed) routes() []model.Route {
	rules := all.ranked()
	routes := make([]model.Route, len(rules))
	for i, rule := range rules {
		routes[i] = on(rule.Route, all.section().host.port)
	}
	return routes
}

// backends returns those of the oldest route, since nothing in a stream could choose another.
func (all placed) backends() []model.Backend {
	for _, p := range all {
		if p.rules != noRules {
			return p.rules.backends
		}
	}
	return nil
}
