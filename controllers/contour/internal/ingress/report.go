package ingress

import (
	"maps"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// Publication is what a fleet writes to the status of its Ingresses.
type Publication struct {
	Shadow    bool // nothing
	Addresses []networkingv1.IngressLoadBalancerIngress
}

type report = status.Report[*networkingv1.Ingress, networkingv1.IngressStatus]

// Announce records an Event for each fault of an Ingress.
func (in Ingresses) Announce(b *frontend.Builder, merged claims.Merged, served routing.Served) {
	b.Announce(graph.Map(in.translations, status.Notice.Equal, func(r *graph.Reader, _ frontend.Name, t *translation) (status.Notice, bool) {
		faults := slices.Concat(t.faults, merged.Losses(r, t.source()), slices.Collect(maps.Values(in.shares.refusals(r, t))))
		for _, claim := range t.claims {
			for _, route := range claim.Routes {
				if fault := served.EndpointFault(r, claim.site.Fleet, route.Upstream); fault.Exists() {
					faults = append(faults, fault.At(route.Field))
				}
			}
		}
		return status.Notice{Object: t.ingress, Faults: ordered(faults), Warnings: ordered(t.warnings)}, true
	}))
}

// ordered has each fault once, however many fleets or hosts met it.
func ordered(faults []status.Fault) []status.Fault {
	return slices.Compact(slices.SortedFunc(slices.Values(faults), status.Fault.Compare))
}

// Publish gives each Ingress the addresses of the oldest fleet that serves it
// and has any. Addresses that another controller wrote are replaced, but never
// merely cleared: DNS records may follow them.
func (in Ingresses) Publish(b *frontend.Builder, publications *graph.Collection[fleet.ID, Publication]) {
	shape := status.Shape[*networkingv1.Ingress, networkingv1.IngressStatus]{
		Status: func(ingress *networkingv1.Ingress) *networkingv1.IngressStatus { return &ingress.Status },
	}
	frontend.WriteStatus(b, shape, graph.Map(in.translations, graph.Never, func(r *graph.Reader, _ frontend.Name, t *translation) (report, bool) {
		want, onlyShadows := report{Object: t.ingress}, len(t.uses) > 0
		addresses := &want.Status.LoadBalancer.Ingress
		for _, u := range t.uses {
			if p := publications.Need(r, u.fleet); !p.Shadow {
				if onlyShadows = false; len(*addresses) == 0 && !t.refused {
					*addresses = p.Addresses
				}
			}
		}
		ours := len(*addresses) > 0 || source.HasOwnStatus(t.ingress) && !onlyShadows
		return want, ours && !equality.Semantic.DeepEqual(want.Status, t.ingress.Status)
	}))
}
