package claims

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// acmePrefix starts the paths at which a certificate authority checks a host over HTTP.
const acmePrefix = "/.well-known/acme-challenge/"

// maxCopiedRoutes keeps the wildcard hosts from multiplying a large catch-all.
const maxCopiedRoutes = 16

var toHTTPS = &model.Redirect{Scheme: "https", Status: http.StatusMovedPermanently}

// settlement is what has been granted of the claims to one site.
type settlement struct {
	routed bool
	routes []*Route // in the order in which they are tried
	tls    *routing.TLS
	losses []loss
}

type loss struct {
	source Source
	fault  status.Fault
}

// settle takes the claims with the oldest first.
func settle(host string, claims []*Claim, secretFault func(frontend.Name) status.Fault) *settlement {
	s := &settlement{}
	holders := map[model.Path]Source{}
	var tlsHolder Source
	for _, claim := range claims {
		lose := func(fault status.Fault) { s.losses = append(s.losses, loss{claim.Source, fault}) }
		if first := claims[0].Source; claim.Exclusive && claim.Source.Namespace != first.Namespace {
			lose(status.Faultf("HostConflict", "host %s belongs to the namespace of %s, which is older", host, first))
			continue
		}
		s.routed = s.routed || claim.Routed
		for i := range claim.Routes {
			route := &claim.Routes[i]
			if holder, taken := holders[route.Match.Path]; taken {
				lose(status.Faultf("PathConflict", "%s: path %s of host %s is already served by %s", route.Field, route.Match.Path.Value, host, holder))
			} else {
				holders[route.Match.Path], s.routes = claim.Source, append(s.routes, route)
			}
		}
		for i := range claim.TLS {
			switch tls, fault := &claim.TLS[i], secretFault(claim.TLS[i].Secret); {
			case fault.Exists():
				lose(fault.At(tls.Field))
			case s.tls == nil:
				s.tls, tlsHolder = &tls.TLS, claim.Source
			case *s.tls != tls.TLS:
				lose(status.Faultf("TLSConflict", "%s: host %s already has the certificate and TLS versions of %s", tls.Field, host, tlsHolder))
			}
		}
	}
	slices.SortFunc(s.routes, func(a, b *Route) int { return comparePaths(a.Match.Path, b.Match.Path) })
	liftGuards(s.routes)
	return s
}

// liftGuards moves a guard on /admin ahead of an expression such as /.*, which would come first.
func liftGuards(routes []*Route) {
	for i, guard := range routes {
		if !guard.Guard {
			continue
		}
		first := slices.IndexFunc(routes[:i], func(route *Route) bool {
			return !route.Guard && route.Match.Path.Kind == model.RegexPath && !isChallenge(route.Match.Path) &&
				strings.HasPrefix(guard.Match.Path.Value, literalPrefix(route.Match.Path.Value))
		})
		if first >= 0 {
			copy(routes[first+1:i+1], routes[first:i])
			routes[first] = guard
		}
	}
}

func literalPrefix(expression string) string {
	if i := strings.IndexAny(expression, `.$*+?|\()[{`); i >= 0 {
		return expression[:i]
	}
	return expression
}

// comparePaths puts the more specific path first.
func comparePaths(a, b model.Path) int {
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(b.Value), len(a.Value)), cmp.Compare(b.Value, a.Value), cmp.Compare(a.Kind, b.Kind))
}

func rank(path model.Path) int {
	switch {
	case path.Kind == model.ExactPath:
		return 0
	case isChallenge(path): // or an expression such as /.* would take it
		return 1
	case path.Kind == model.RegexPath:
		return 2
	default:
		return 3
	}
}

func isChallenge(path model.Path) bool {
	if path.Kind == model.SegmentPrefix {
		path.Value += "/"
	}
	return strings.HasPrefix(path.Value, acmePrefix)
}

// hosts returns the site as each listener has it. Envoy lets the * of a
// wildcard stand for any number of labels, so that host has the routes of the
// catch-all too, for the names that are too deep for its own.
func (s *settlement) hosts(site Site, catchAll *settlement) map[routing.HostKey]routing.Host {
	depth := model.AnyDepth
	if model.IsWildcard(site.Host) {
		depth = model.OneLabel
	}
	hosts := map[routing.HostKey]routing.Host{}
	if s.routed {
		var host routing.Host
		s.addPlain(&host, depth)
		if catchAll != nil && len(catchAll.routes) <= maxCopiedRoutes {
			catchAll.addPlain(&host, model.SeveralLabels)
		}
		hosts[routing.HostKey{Fleet: site.Fleet, Listener: HTTP, Host: site.Host}] = host
	}
	if s.tls != nil {
		host := routing.Host{TLS: s.tls}
		for _, route := range s.routes {
			add(&host, *route, depth)
		}
		hosts[routing.HostKey{Fleet: site.Fleet, Listener: HTTPS, Host: site.Host}] = host
	}
	return hosts
}

func (s *settlement) addPlain(host *routing.Host, depth model.Depth) {
	for _, route := range s.routes {
		switch {
		case route.Plain == Omit:
		case route.Plain == RedirectToHTTPS && !isChallenge(route.Match.Path):
			add(host, Route{Route: model.Route{Source: route.Source, Match: route.Match, Redirect: toHTTPS}}, depth)
		default:
			add(host, *route, depth)
		}
	}
}

func add(host *routing.Host, route Route, depth model.Depth) {
	route.Match.Depth = depth
	host.Routes = append(host.Routes, route.Route)
	if route.Forward != nil {
		host.Upstreams = append(host.Upstreams, route.Upstream)
	}
}
