package gwserve

import (
	"slices"

	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/model"
)

// hostsOf returns the routes of each host that a section serves: the host's
// own, and then those of each broader host of that section.
func (r *renderer) hostsOf(p *port, s *section, scheme string) map[string][]model.Route {
	lowering := gwroute.Lowering{Scheme: scheme, Port: p.number, Cluster: r.clustersFor(gwroute.OverHTTP)}
	// Even with no routes, the section's requests are not a broader section's.
	own := map[string][]model.Route{s.hostname: nil}
	for _, host := range r.prepare(s, httpRules).Hosts {
		if p.owner(host.Name) != s {
			continue
		}
		for _, rule := range host.Rules {
			rule.Source = "gwroute/" + r.Namespace + "/" + rule.Source
			own[host.Name] = append(own[host.Name], lowering.Route(rule))
		}
	}
	hosts := make(map[string][]model.Route, len(own))
	for name := range own {
		var routes []model.Route
		for broader := range model.Covering(name) {
			if routes = append(routes, own[broader]...); slices.ContainsFunc(routes, func(r model.Route) bool { return r.Match.TakesAll() }) {
				break // so that a change to a broader host does not touch this one
			}
		}
		hosts[name] = routes
	}
	return hosts
}

// owner returns the section that alone gets a host's requests: the one that fits it most closely.
func (p *port) owner(host string) *section {
	for name := range model.Covering(host) {
		if s := p.section(name); s != nil {
			return s
		}
	}
	return nil
}
