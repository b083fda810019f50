package claims

import (
	"fmt"
	"net/http"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/share"
	"github.com/pennant/pennant/internal/status"
)

// capacity is a fleet's limit, less its two listeners and the route table of the plain one.
// A rate limit service takes up to three more.
const capacity = frontend.MaxResources - 6

// MaxResources bounds one object. A share is kept for what a namespace asks, so
// a far larger one would cut the other namespaces, and then be refused itself.
const MaxResources = 10_000

var unavailable = &model.Respond{Status: http.StatusServiceUnavailable}

// Bid is all that one object claims.
type Bid struct {
	Source  Source
	Created time.Time
	Uses    []Use // one for each fleet that serves it, the oldest first
	Claims  []SiteClaim
}

// SiteClaim is a claim, and the site that it is to.
type SiteClaim struct {
	Site Site
	*Claim
}

// Use is the most resources that an object can add to a fleet.
type Use struct {
	Fleet     fleet.ID
	resources int
}

// Bidder is a type that embeds a [Bid].
type Bidder interface{ bid() *Bid }

func (b *Bid) bid() *Bid { return b }

// Close follows the claims to one fleet.
func (b *Bid) Close(id fleet.ID) {
	var charge Charge
	for _, claim := range b.Claims {
		if claim.Site.Fleet != id {
			continue
		}
		for i := range claim.Routes {
			charge.Upstreams(claim.Routes[i].Upstreams)
		}
		if len(claim.TLS) > 0 {
			charge.TLSHost(claim.TLS[0].TLS)
			for _, rival := range claim.TLS[1:] {
				charge.secret(rival.Secret)
			}
		}
	}
	b.Uses = append(b.Uses, Use{id, charge.Total()})
}

func (b *Bid) ask(u Use) share.Ask {
	ask := share.Ask{Fleet: u.Fleet, Kind: b.Source.Kind, Object: b.Source.Name, Created: b.Created}
	if u.resources <= MaxResources {
		ask.Resources = u.resources
	}
	return ask
}

// Entrant is the objects of one kind.
type Entrant struct {
	asker share.Asker
	grant func(room) *graph.Collection[Key, *Claim]
}

// Enter lets the objects of a kind compete with those of others.
func Enter[T Bidder](objects *graph.Collection[frontend.Name, T]) Entrant {
	return Entrant{
		asker: share.From(objects, func(object T) (asks []share.Ask) {
			for _, u := range object.bid().Uses {
				asks = append(asks, object.bid().ask(u))
			}
			return asks
		}),
		grant: func(shares room) *graph.Collection[Key, *Claim] {
			return graph.FlatMap(objects, graph.Deep, func(r *graph.Reader, _ frontend.Name, object T) map[Key]*Claim {
				return shares.granted(r, object.bid())
			})
		},
	}
}

type room struct{ share.Shares }

func (s room) granted(r *graph.Reader, b *Bid) map[Key]*Claim {
	byKey, refusals := make(map[Key]*Claim, len(b.Claims)), s.refusals(r, b)
	for _, c := range b.Claims {
		claim := c.Claim
		if refusals[c.Site.Fleet].Exists() {
			claim = withoutResources(claim)
		}
		if claim != nil {
			byKey[Key{Site: c.Site, Source: c.Source}] = claim
		}
	}
	return byKey
}

// refusals returns the fault of an object on each fleet that has no room for it.
func (s room) refusals(r *graph.Reader, b *Bid) (faults map[fleet.ID]status.Fault) {
	for _, u := range b.Uses {
		if cause := s.refusal(r, b, u); cause != "" {
			if faults == nil {
				faults = map[fleet.ID]status.Fault{}
			}
			faults[u.Fleet] = status.Faultf(frontend.ReasonResourceLimit,
				"spec: it needs %d resources, %s; its paths answer 503, and it adds no HTTPS", u.resources, cause)
		}
	}
	return faults
}

func (s room) refusal(r *graph.Reader, b *Bid, u Use) (cause string) {
	if u.resources > MaxResources {
		return fmt.Sprintf("over the limit of %d for an %s", MaxResources, b.Source.Kind)
	}
	if !s.Refuses(r, b.ask(u)) {
		return ""
	}
	return fmt.Sprintf("but Contour %s/%s is at the limit of %d resources, and the namespace has had its share", u.Fleet.Namespace, u.Fleet.Name, frontend.MaxResources)
}

// withoutResources returns a claim that needs none, or nil if nothing is left of it. It
// keeps its paths, or their requests would go to a broader one, which may be another tenant's.
func withoutResources(claim *Claim) *Claim {
	if !claim.Routed {
		return nil
	}
	bare := *claim
	bare.Routes, bare.TLS = make([]Route, len(claim.Routes)), nil
	if claim.Root != nil && len(claim.TLS) > 0 {
		bare.TLS = []TLS{{Field: claim.TLS[0].Field}} // closed, so that no Ingress opens it without its gate
	}
	for i, route := range claim.Routes {
		if route.Forward != nil {
			route.Forward, route.Upstreams, route.Respond, route.Plain = nil, nil, unavailable, Serve
		}
		bare.Routes[i] = route
	}
	return &bare
}
