package ingress

import (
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

type report = status.Report[*networkingv1.Ingress, networkingv1.IngressStatus]

// Announce records an Event for each fault of an Ingress.
func (in Ingresses) Announce(b *frontend.Builder, merged claims.Merged, served routing.Served) {
	b.Announce(graph.Map(in.translations, status.Notice.Equal, func(r *graph.Reader, _ frontend.Name, t *translation) (status.Notice, bool) {
		faults := slices.Concat(t.faults, merged.Losses(r, &t.Bid))
		for _, claim := range t.Claims {
			for _, route := range claim.Routes {
				for _, upstream := range route.Upstreams {
					if fault := served.EndpointFault(r, claim.Site.Fleet, upstream); fault.Exists() {
						faults = append(faults, fault.At(route.Field))
					}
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
func (in Ingresses) Publish(b *frontend.Builder, publications *graph.Collection[fleet.ID, claims.Publication]) {
	shape := status.Shape[*networkingv1.Ingress, networkingv1.IngressStatus]{
		Status: func(ingress *networkingv1.Ingress) *networkingv1.IngressStatus { return &ingress.Status },
	}
	frontend.WriteStatus(b, shape, graph.Map(in.translations, graph.Never, func(r *graph.Reader, _ frontend.Name, t *translation) (report, bool) {
		want := report{Object: t.ingress}
		fleets := make([]fleet.ID, len(t.Uses))
		for i, u := range t.Uses {
			fleets[i] = u.Fleet
		}
		addresses, writes := claims.Published(r, publications, fleets...)
		if !t.refused {
			want.Status.LoadBalancer.Ingress = addresses
		}
		ours := len(want.Status.LoadBalancer.Ingress) > 0 || source.HasOwnStatus(t.ingress) && (writes || len(t.Uses) == 0)
		return want, ours && !equality.Semantic.DeepEqual(want.Status, t.ingress.Status)
	}))
}
