package contour

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
)

// watchEnvoys returns what tells whether an owner has a workload of Envoys in a namespace.
func watchEnvoys(b *frontend.Builder) func(r *graph.Reader, owner fleet.Owner, namespace string) bool {
	sets := frontend.WatchLabelled(b, &appsv1.DaemonSet{}, provision.OwnerKindLabel)
	deployments := frontend.WatchLabelled(b, &appsv1.Deployment{}, provision.OwnerKindLabel)
	return func(r *graph.Reader, owner fleet.Owner, namespace string) bool {
		name := frontend.Name{Namespace: namespace, Name: envoysName}
		set, hasSet := sets.Get(r, name)
		deployment, hasDeployment := deployments.Get(r, name)
		own := func(o metav1.Object) bool { return o.GetDeletionTimestamp() == nil && provision.BelongsTo(o, owner) }
		return hasSet && own(set) || hasDeployment && own(deployment)
	}
}

// beside returns a workload that can exist beside the old Service, which so
// serves to the end, and whether its own Service can get an address meanwhile.
func beside(old *corev1.Service, wanted *provision.Workload) (_ *provision.Workload, awaitAddress bool) {
	if old == nil {
		return wanted, false
	}
	w := *wanted
	w.Ports = slices.Clone(w.Ports)
	for i, port := range w.Ports {
		if slices.ContainsFunc(old.Spec.Ports, func(p corev1.ServicePort) bool { return p.NodePort == port.NodePort }) {
			w.Ports[i].NodePort = 0 // until the old Service gives it up
		}
	}
	balancers := old.Status.LoadBalancer.Ingress
	inherits := w.Address != "" && slices.ContainsFunc(balancers, func(b corev1.LoadBalancerIngress) bool { return b.IP == w.Address }) ||
		w.Proxies.Service.Annotations[awsAllocations] != "" && old.Annotations[awsAllocations] != ""
	return &w, len(balancers) > 0 && !inherits
}
