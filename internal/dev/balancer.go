package dev

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
)

// balancer plays a cloud's load balancers: each of Pennant's own LoadBalancer
// Services is at 127.0.0.1.
type balancer struct {
	*environment
	pending replica.Backlog[types.NamespacedName, *corev1.Service]
}

func newBalancer(e *environment, sources *source.Set) *balancer {
	b := &balancer{environment: e}
	graph.Watch(source.Objects(sources, &corev1.Service{}, source.Filter{}), func(name types.NamespacedName, service *corev1.Service, present bool) {
		b.pending.Update(name, service, present && lacksAddress(service))
	})
	return b
}

func lacksAddress(service *corev1.Service) bool {
	_, ours := provision.FleetOf(service)
	return ours && service.Spec.Type == corev1.ServiceTypeLoadBalancer && len(service.Status.LoadBalancer.Ingress) == 0
}

func (b *balancer) run(ctx context.Context) {
	b.pending.Work(ctx, b.log, 1, func(ctx context.Context, _ types.NamespacedName, service *corev1.Service, pending bool) (time.Duration, error) {
		if !pending {
			return 0, nil
		}
		service = service.DeepCopy()
		service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: loopback}}
		return 0, replica.UnlessOutdated(b.client.Status().Update(ctx, service))
	})
}
