package provision

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
)

// Credentials adds to the graph the Secrets that the writer keeps renewed. A
// user's copy is not among them, nor is one that has outlived its fleet.
func (p *Provisioner) Credentials() *graph.Collection[types.NamespacedName, *corev1.Secret] {
	return graph.FlatMap(p.plans, graph.Same, func(r *graph.Reader, _ fleet.ID, plan *plan) map[types.NamespacedName]*corev1.Secret {
		secrets := map[types.NamespacedName]*corev1.Secret{}
		for _, part := range []part{envoySecret, relaySecret} {
			if secret, exists := p.own(r, plan, part).(*corev1.Secret); exists && p.due(r, plan, part) {
				secrets[plan.key(part)] = secret
			}
		}
		return secrets
	})
}
