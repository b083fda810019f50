package ingress

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"github.com/pennant/pennant/controllers/contour/internal/claims"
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

// tenant is a namespace on one fleet.
type tenant struct {
	fleet     fleet.ID
	namespace string
}

type requestKey struct {
	tenant
	ingress string
}

type request struct {
	created   time.Time
	ingress   string
	resources int
}

// shares keeps each fleet within its limit, at the cost of the namespaces that ask
// for the most. Were the fleet left to pass it, one of them could freeze the routes of all.
type shares struct {
	// cut has the tenants that ask for more than their share. It is empty until a fleet is full.
	cut     *graph.Collection[tenant, struct{}]
	surplus *graph.Collection[requestKey, struct{}]
}

func shareFleets(translations *graph.Collection[frontend.Name, *translation]) shares {
	asked := graph.Sum(translations, func(name frontend.Name, t *translation, add func(tenant, int)) {
		for _, u := range t.uses {
			add(tenant{u.fleet, name.Namespace}, u.asked())
		}
	})
	byFleet := graph.NewIndex(asked, func(t tenant, _ int) []fleet.ID { return []fleet.ID{t.fleet} })
	totals := graph.Sum(asked, func(t tenant, resources int, add func(fleet.ID, int)) { add(t.fleet, resources) })
	ceilings := graph.Map(totals, graph.Same, func(r *graph.Reader, id fleet.ID, total int) (int, bool) {
		if total <= room {
			return 0, false
		}
		return ceiling(byFleet.List(r, id, cmp.Compare), room), true
	})
	cuts := graph.Map(asked, graph.Same, func(r *graph.Reader, t tenant, resources int) (int, bool) {
		share, full := ceilings.Get(r, t.fleet)
		return share, full && resources > share
	})

	// Apart from the size of the share, which moves with every other tenant's Ingresses.
	isCut := graph.Map(cuts, graph.Same, func(*graph.Reader, tenant, int) (struct{}, bool) { return struct{}{}, true })
	requests := graph.FlatMap(translations, graph.Same, func(r *graph.Reader, name frontend.Name, t *translation) (all map[requestKey]request) {
		for _, u := range t.uses {
			key := requestKey{tenant{u.fleet, name.Namespace}, name.Name}
			if _, cut := isCut.Get(r, key.tenant); cut && u.asked() > 0 {
				if all == nil {
					all = map[requestKey]request{}
				}
				all[key] = request{t.ingress.CreationTimestamp.Time, name.Name, u.resources}
			}
		}
		return all
	})
	return shares{isCut, graph.Surplus(requests, cuts,
		func(key requestKey, asks request) (tenant, int) { return key.tenant, asks.resources },
		func(a, b request) int { return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.ingress, b.ingress)) })}
}

// ceiling returns the most that any one may have, if all are to fit. The smallest ask comes first.
func ceiling(asks []int, left int) int {
	for i, ask := range asks {
		if even := left / (len(asks) - i); ask > even {
			return even
		}
		left -= ask
	}
	return left + asks[len(asks)-1]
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
	key := requestKey{tenant{u.fleet, t.ingress.Namespace}, t.ingress.Name}
	if _, cut := s.cut.Get(r, key.tenant); !cut {
		return "" // and shares one read with its whole namespace
	}
	if _, refused := s.surplus.Get(r, key); !refused {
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
