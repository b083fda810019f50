package gateway

import (
	"cmp"
	"net/http"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/snapshot"
)

const (
	// These bound what a wildcard host repeats of broader ones. Envoy tries only the
	// closest wildcard, so without a bound many of them would multiply a large catch-all.
	maxCopiedRules = 256
	maxCopiedBytes = 256 << 10
	// maxListedSections is how many of a port's sections each has to know of, to tell 421 from 404.
	maxListedSections = 64
)

func answer(source string, status int) model.Route {
	return model.Route{Source: source, Match: model.Match{Path: everyPath}, Respond: &model.Respond{Status: status}}
}

var (
	notFound = answer("no-route", http.StatusNotFound)
	// misdirected tells a browser that has reused one section's connection for another's host to connect again.
	misdirected = routing.Host{Routes: []model.Route{answer("misdirected", http.StatusMisdirectedRequest)}}
)

// served is the listeners, route tables and certificates of all fleets.
type served struct {
	resources *resources
	// overflows counts each fleet's wildcard hosts that lack some rules of broader ones.
	overflows *graph.Collection[fleet.ID, int]
}

// encodedHost has no part if the host has nothing to serve.
type encodedHost struct {
	key       routing.HostKey
	part      *snapshot.Part
	overflows bool
}

func (e encodedHost) equal(other encodedHost) bool {
	return e.key == other.key && e.overflows == other.overflows && e.part.Equal(other.part)
}

func serveHosts(hosts *graph.Collection[host, placed], sections sections, plans plans, secrets secrets) served {
	encoded := graph.Map(hosts, encodedHost.equal, func(r *graph.Reader, h host, all placed) (encodedHost, bool) {
		if !all.section().servesHTTP() {
			return encodedHost{}, false
		}
		routes, overflows := routesAt(r, hosts, h, all)
		key := all.section().keyOf(h.name)
		return encodedHost{key, routing.EncodeHost(key, routes), overflows}, true
	})
	own := graph.FlatMap(encoded, (*snapshot.Part).Equal, func(_ *graph.Reader, _ host, e encodedHost) map[routing.HostKey]*snapshot.Part {
		if e.part == nil {
			return nil
		}
		return map[routing.HostKey]*snapshot.Part{e.key: e.part}
	})
	return served{
		resources: graph.Join(
			routing.ServeSites(plans.routing, sitesOf(hosts, sections, secrets), graph.Join(own, routing.EncodeHosts(misdirections(sections))), secrets.Certificates),
			secrets.Under(certificatesOnDemand(sections)), streamListeners(hosts, plans)),
		overflows: graph.Sum(encoded, func(h host, e encodedHost, add func(fleet.ID, int)) {
			if e.overflows {
				add(h.fleet, 1)
			}
		}),
	}
}

func (s section) servesHTTP() bool {
	return s.protocol == gatewayv1.HTTPProtocolType || s.protocol == gatewayv1.HTTPSProtocolType
}

// keyOf returns where a host is in the tables that a section's requests go to.
func (s section) keyOf(name string) routing.HostKey {
	if s.host.carrier == overHTTP {
		return routing.HostKey{Fleet: s.host.fleet, Listener: s.host.port.name(), Host: name}.Sharded()
	}
	site := s.site()
	if envoy.HasShards(model.Bare, site.Host) {
		return site.Within(name).Sharded()
	}
	return site.Within(name)
}

// routesAt returns a host's own routes, and whatever else its requests need to stay within their section.
func routesAt(r *graph.Reader, hosts *graph.Collection[host, placed], h host, all placed) (routes []model.Route, overflows bool) {
	routes = all.routes()
	isClosed := func() bool {
		return slices.ContainsFunc(routes, func(route model.Route) bool { return route.Match.TakesAll() })
	}
	if !model.IsWildcard(h.name) {
		// What no route takes goes on to the closest wildcard by itself, which here is another section's.
		if h == all.section().host && h.name != model.AnyHost && h.carrier == overHTTP && !isClosed() {
			routes = append(routes, notFound)
		}
		return routes, false
	}
	limit, copied := len(routes)+maxCopiedRules, 0
	for broader := range h.broader() {
		if isClosed() || !model.Covers(all.section().host.name, broader.name) {
			break // so that a change to a broader host does not touch this one
		}
		others, _ := hosts.Get(r, broader)
		for _, rule := range others.ranked() {
			if copied += int(rule.size); len(routes) == limit || copied > maxCopiedBytes {
				return routes, true
			}
			routes = append(routes, on(rule.Route, h.port))
		}
	}
	return routes, false
}

// misdirections has each HTTPS section answer 421 for the hosts of the other sections of its port.
func misdirections(sections sections) *graph.Collection[routing.HostKey, routing.Host] {
	secured := graph.Map(sections.all, graph.Same, func(_ *graph.Reader, h host, _ section) (string, bool) { return h.name, h.carrier == overTLS })
	byPort := graph.NewIndex(secured, func(h host, _ string) []port { return []port{h.port} })
	listed := graph.Map(graph.Sum(secured, func(h host, _ string, add func(port, int)) { add(h.port, 1) }), slices.Equal,
		func(r *graph.Reader, p port, count int) ([]string, bool) {
			if count > maxListedSections {
				return []string{model.AnyHost}, true
			}
			return byPort.List(r, p, cmp.Compare), true
		})
	hasTable := func(s section) bool { return s.protocol == gatewayv1.HTTPSProtocolType && !s.onDemand }
	// A section speaks for itself in the tables of broader ones, and for all others in its own.
	narrower := graph.FlatMap(secured, graph.Deep, func(r *graph.Reader, h host, _ string) map[routing.HostKey]routing.Host {
		all := map[routing.HostKey]routing.Host{}
		for broader := range h.broader() {
			if s, held := sections.all.Get(r, broader); held && hasTable(s) {
				all[s.keyOf(h.name)] = misdirected
			}
		}
		return all
	})
	return graph.Join(narrower, graph.FlatMap(sections.all, graph.Deep, func(r *graph.Reader, h host, s section) map[routing.HostKey]routing.Host {
		if !hasTable(s) {
			return nil
		}
		all := map[routing.HostKey]routing.Host{}
		for _, name := range listed.Need(r, h.port) {
			if !model.Covers(h.name, name) {
				all[s.keyOf(name)] = misdirected
			}
		}
		return all
	}))
}
