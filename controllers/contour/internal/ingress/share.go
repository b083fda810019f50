package ingress

import (
	"fmt"
	"net/http"

	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/controllers/contour/internal/share"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// room is a fleet's limit, less its two listeners and the route table of the plain one.
const room = frontend.MaxResources - 3

// maxResources bounds one Ingress. A share is kept for what a namespace asks, so
// a far larger one would cut the other namespaces, and then be refused itself.
const maxResources = 10_000

var unavailable = &model.Respond{Status: http.StatusServiceUnavailable}

// use is the most resources that an Ingress can add to a fleet.
type use struct {
	fleet     fleet.ID
	resources int
}

// asked is what counts against the fleet.
func (u use) asked() int {
	if u.resources > maxResources {
		return 0
	}
	return u.resources
}

// resourcesOf counts a cluster and its endpoints for each upstream, a route table for
// each TLS host, and each certificate, as if no other Ingress had any of them.
func resourcesOf(byHost map[string]*claims.Claim) (resources int) {
	upstreams, secrets := map[routing.Upstream]struct{}{}, map[frontend.Name]struct{}{}
	for _, claim := range byHost {
		for i := range claim.Routes {
			if route := &claim.Routes[i]; route.Forward != nil {
				upstreams[route.Upstream] = struct{}{}
			}
		}
		for _, tls := range claim.TLS {
			secrets[tls.Secret] = struct{}{}
		}
		resources += min(1, len(claim.TLS))
	}
	return resources + 2*len(upstreams) + len(secrets)
}

func (t *translation) ask(u use) share.Ask {
	return share.Ask{Fleet: u.fleet, Kind: kind, Object: t.source().Name, Created: t.ingress.CreationTimestamp.Time, Resources: u.asked()}
}

type shares struct{ share.Shares }

func shareFleets(translations *graph.Collection[frontend.Name, *translation]) shares {
	return shares{share.Divide(translations, room, func(t *translation) (asks []share.Ask) {
		for _, u := range t.uses {
			asks = append(asks, t.ask(u))
		}
		return asks
	})}
}

// refusals returns the fault of an Ingress on each fleet that has no room for it.
func (s shares) refusals(r *graph.Reader, t *translation) (faults map[fleet.ID]status.Fault) {
	for _, u := range t.uses {
		if cause := s.refusal(r, t, u); cause != "" {
			if faults == nil {
				faults = map[fleet.ID]status.Fault{}
			}
			faults[u.fleet] = status.Faultf(frontend.ReasonResourceLimit,
				"spec: it needs %d resources, %s; its paths answer 503, and it adds no HTTPS", u.resources, cause)
		}
	}
	return faults
}

func (s shares) refusal(r *graph.Reader, t *translation, u use) (cause string) {
	if u.resources > maxResources {
		return fmt.Sprintf("over the limit of %d for an Ingress", maxResources)
	}
	if !s.Refuses(r, t.ask(u)) {
		return ""
	}
	return fmt.Sprintf("but Contour %s/%s is at the limit of %d resources, and the namespace has had its share", u.fleet.Namespace, u.fleet.Name, frontend.MaxResources)
}

// withoutResources returns a claim that needs none, or nil if nothing is left of it. It
// keeps its paths, or their requests would go to a broader one, which may be another tenant's.
func withoutResources(claim *claims.Claim) *claims.Claim {
	if !claim.Routed {
		return nil
	}
	bare := *claim
	bare.Routes, bare.TLS = make([]claims.Route, len(claim.Routes)), nil
	for i, route := range claim.Routes {
		if route.Forward != nil {
			route.Forward, route.Upstream, route.Respond, route.Plain = nil, routing.Upstream{}, unavailable, claims.Serve
		}
		bare.Routes[i] = route
	}
	return &bare
}
