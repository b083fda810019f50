package controlplane

import (
	"net/http"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/metrics"
)

// Metrics serves the replica's metrics, also before it is ready.
func (r *Replica) Metrics() http.Handler { return r.metrics.Handler() }

// measure connects the metrics to the replica's parts. It adds no watch of its own.
func (r *Replica) measure() {
	owners := frontend.OwnerKinds(r.config.FrontEnds)
	kinds := make([]string, len(owners))
	for i, owner := range owners {
		kinds[i] = owner.Name
	}
	fleets := r.metrics.Fleets(kinds, r.leading.Load)
	for _, owner := range owners {
		graph.Watch(owner.Statuses(r.Sources), func(name frontend.Name, stored frontend.OwnerStatus, exists bool) {
			fleets.SetConditions(fleet.ID{Kind: owner.Name, Namespace: name.Namespace, Name: name.Name}, stored.Conditions, exists)
		})
	}
	for _, credentials := range r.pipeline.Credentials {
		graph.Watch(credentials, func(name frontend.Name, secret *corev1.Secret, _ bool) { fleets.SetCredentials(name, secret) })
	}

	r.metrics.Role(r.leading.Load, r.cutOff.Load)
	r.metrics.Watches(r.Sources.Broken)
	r.metrics.Proxies(r.server)
	r.metrics.StatusLag(r.pipeline.StatusLags)
	r.metrics.Certificates(metrics.Certificates{Own: r.authority.Own, Server: r.server, Authority: r.authority, Fleets: fleets})
}
