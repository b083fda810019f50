// Package ingress lowers Ingresses to claims, and tells their owners what became of them.
package ingress

import (
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
)

const kind = "Ingress"

// Ingresses are all those of the cluster. One of another class makes no claim.
type Ingresses struct {
	claims.Entrant
	// Secrets are those that the claims name.
	Secrets *graph.Collection[frontend.Name, struct{}]

	translations *graph.Collection[frontend.Name, *translation]
}

// Translate watches Ingresses, and makes the claims of each to the fleets of its class.
func Translate(b *frontend.Builder, classes claims.Classes, delegations claims.Delegations) Ingresses {
	services := b.Endpoints()
	translations := graph.Map(frontend.Watch(b, &networkingv1.Ingress{}), graph.Never,
		func(r *graph.Reader, name frontend.Name, ingress *networkingv1.Ingress) (*translation, bool) {
			t := &translation{ingress: ingress, Bid: claims.Bid{Source: claims.Source{Kind: kind, Name: name}, Created: ingress.CreationTimestamp.Time}}
			for _, server := range classes.Serving(r, &ingress.ObjectMeta, ptr.Deref(ingress.Spec.IngressClassName, "")) {
				t.serveBy(server, references{r, services, delegations})
			}
			return t, true
		})
	return Ingresses{
		Entrant: claims.Enter(translations), translations: translations,
		Secrets: graph.Distinct(translations, func(_ frontend.Name, t *translation) (secrets []frontend.Name) {
			for _, claim := range t.Claims {
				for _, tls := range claim.TLS {
					secrets = append(secrets, tls.Secret)
				}
			}
			return secrets
		}),
	}
}
