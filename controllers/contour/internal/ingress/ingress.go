// Package ingress lowers Ingresses to claims, and tells their owners what became of them.
package ingress

import (
	"cmp"
	"time"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
)

const kind = "Ingress"

// Server is what a fleet makes of the Ingresses that it serves. A change of it
// translates them all again.
type Server struct {
	Fleet          fleet.ID
	Created        time.Time
	Classes        string // with commas between them
	ExternalNames  bool
	ExclusiveHosts bool
}

// Ingresses are all those of the cluster. One of another class makes no claim.
type Ingresses struct {
	Claims *graph.Collection[claims.Key, *claims.Claim]

	translations *graph.Collection[frontend.Name, *translation]
	shares       shares
}

// Translate watches Ingresses, and makes the claims of each to the fleets of its class.
func Translate(b *frontend.Builder, servers *graph.Collection[fleet.ID, Server], delegations claims.Delegations) Ingresses {
	services := b.Endpoints()
	byClass := graph.NewIndex(servers, func(_ fleet.ID, server Server) []string {
		if server.Classes == "" {
			return []string{"", "contour"}
		}
		return annotation.SplitList(server.Classes)
	})
	translations := graph.Map(frontend.Watch(b, &networkingv1.Ingress{}), graph.Never,
		func(r *graph.Reader, _ frontend.Name, ingress *networkingv1.Ingress) (*translation, bool) {
			t := &translation{ingress: ingress}
			for _, server := range byClass.List(r, classOf(ingress), oldestFirst) {
				t.serveBy(server, references{r, services, delegations})
			}
			return t, true
		})
	shared := shareFleets(translations)
	return Ingresses{
		translations: translations, shares: shared,
		Claims: graph.FlatMap(translations, graph.Deep, func(r *graph.Reader, _ frontend.Name, t *translation) map[claims.Key]*claims.Claim {
			byKey, refusals := make(map[claims.Key]*claims.Claim, len(t.claims)), shared.refusals(r, t)
			for _, c := range t.claims {
				claim := c.Claim
				if refusals[c.site.Fleet].Exists() {
					claim = withoutResources(claim)
				}
				if claim != nil {
					byKey[claims.Key{Site: c.site, Source: c.Source}] = claim
				}
			}
			return byKey
		}),
	}
}

func classOf(ingress *networkingv1.Ingress) string {
	return cmp.Or(ingress.Annotations[classAnnotation], ingress.Annotations["kubernetes.io/ingress.class"], ptr.Deref(ingress.Spec.IngressClassName, ""))
}

func oldestFirst(a, b Server) int {
	return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.Fleet.Namespace, b.Fleet.Namespace), cmp.Compare(a.Fleet.Name, b.Fleet.Name))
}
