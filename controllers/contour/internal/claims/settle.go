package claims

import (
	"net/http"
	"slices"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// The reasons for which a whole claim is lost.
const (
	ReasonHostConflict   = "HostConflict"
	ReasonDuplicateVhost = "DuplicateVhost"
)

// maxCopiedRoutes keeps the wildcard hosts from multiplying a large catch-all.
const maxCopiedRoutes = 16

var toHTTPS = &model.Redirect{Scheme: "https", Status: http.StatusMovedPermanently}

// settlement is what has been granted of the claims to one site.
type settlement struct {
	routed   bool
	routes   []*Route // in the order in which they are tried
	tls      *routing.TLS
	policies *model.Policies
	losses   []loss
}

type loss struct {
	source Source
	fault  status.Fault
}

func (s *settlement) lose(claim *Claim, fault status.Fault) {
	s.losses = append(s.losses, loss{claim.Source, fault})
}

// settle takes the claims with the oldest first.
func settle(host string, claims []*Claim, secretFault func(frontend.Name) status.Fault) *settlement {
	s := &settlement{}
	admitted := s.admit(host, claims)
	s.grantRoutes(host, admitted)
	s.grantTLS(host, admitted, secretFault)
	return s
}

// admit returns the claims that count, in order of precedence: one root, and then the rest by age.
func (s *settlement) admit(host string, claims []*Claim) (admitted []*Claim) {
	var root *Claim
	for _, claim := range claims {
		switch first := claims[0].Source; {
		case claim.Exclusive && claim.Source.Namespace != first.Namespace:
			s.lose(claim, status.Faultf(ReasonHostConflict, "host %s belongs to the namespace of %s, which is older", host, first))
		case claim.Root == nil:
			admitted = append(admitted, claim)
		case root != nil:
			s.lose(claim, status.Faultf(ReasonDuplicateVhost, "spec.virtualhost.fqdn: host %s belongs to %s, which is older", host, root.Source))
		default:
			root, s.policies, admitted = claim, claim.Root.Policies, slices.Insert(admitted, 0, claim)
		}
	}
	return admitted
}

func (s *settlement) grantRoutes(host string, claims []*Claim) {
	type wish struct {
		*Route
		claim *Claim
	}
	var wishes []wish
	for _, claim := range claims {
		s.routed = s.routed || claim.Routed
		for i := range claim.Routes {
			wishes = append(wishes, wish{&claim.Routes[i], claim})
		}
	}
	slices.SortStableFunc(wishes, func(a, b wish) int { return CompareMatches(a.Match, b.Match) })
	var holder wish
	for _, w := range wishes {
		if holder.Route != nil && CompareMatches(holder.Match, w.Match) == 0 {
			s.lose(w.claim, status.Faultf("PathConflict", "%s: path %s of host %s is already served by %s", w.Field, w.Match.Path.Value, host, holder.claim.Source))
		} else {
			holder, s.routes = w, append(s.routes, w.Route)
		}
	}
	liftGuards(s.routes)
}

func (s *settlement) grantTLS(host string, claims []*Claim, secretFault func(frontend.Name) status.Fault) {
	var holder Source
	for _, claim := range claims {
		for i := range claim.TLS {
			tls, fault := &claim.TLS[i], status.Fault{}
			if claim.Root == nil { // a root has checked its own
				fault = secretFault(tls.Secret)
			}
			switch {
			case fault.Exists():
				s.lose(claim, fault.At(tls.Field))
			case s.tls == nil || claims[0].Root != nil && claims[0].Root.Yields && holder == claims[0].Source:
				s.tls, holder = &tls.TLS, claim.Source
			case s.tls.Secret != tls.Secret || s.tls.MinVersion != tls.MinVersion || s.tls.MaxVersion != tls.MaxVersion:
				s.lose(claim, status.Faultf("TLSConflict", "%s: host %s already has the certificate and TLS versions of %s", tls.Field, host, holder))
			}
		}
	}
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
		host := routing.Host{Policies: s.policies}
		s.addPlain(&host, depth)
		if catchAll != nil && len(catchAll.routes) <= maxCopiedRoutes {
			catchAll.addPlain(&host, model.SeveralLabels)
		}
		hosts[routing.HostKey{Fleet: site.Fleet, Listener: HTTP, Host: site.Host}] = host
	}
	if s.tls != nil {
		host := routing.Host{TLS: s.tls, Policies: s.policies}
		if s.tls.ServesHTTP() {
			for _, route := range s.routes {
				add(&host, *route, depth)
			}
		}
		hosts[routing.HostKey{Fleet: site.Fleet, Listener: HTTPS, Host: site.Host}] = host
	}
	return hosts
}

func (s *settlement) addPlain(host *routing.Host, depth model.Depth) {
	for _, route := range s.routes {
		switch route.Plain {
		case Omit:
		case RedirectToHTTPS:
			add(host, Route{Route: model.Route{Source: route.Source, Match: route.Match, Redirect: toHTTPS}}, depth)
		default:
			add(host, *route, depth)
		}
	}
}

func add(host *routing.Host, route Route, depth model.Depth) {
	route.Match.Depth = depth
	host.Routes = append(host.Routes, route.Route)
	host.Upstreams = append(host.Upstreams, route.Upstreams...)
}
