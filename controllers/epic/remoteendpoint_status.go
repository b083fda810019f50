package epic

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// reportRemoteEndpoints gives a sound backend no status, so that churn costs no write.
func reportRemoteEndpoints(
	b *frontend.Builder, objects *graph.Collection[frontend.Name, *epicv1.RemoteEndpoint],
	members *graph.Collection[fleet.ID, member], served *graph.Collection[fleet.ID, serving], policy endpoints.Policy,
) {
	check := func(r *graph.Reader, object *epicv1.RemoteEndpoint) status.Fault {
		backend, err := backendOf(object, policy)
		if err != nil {
			return status.Faultf(status.ReasonInvalidSpec, "%v", err)
		}
		owner := ownerOf(object)
		if owner.Name == "" {
			return status.Faultf("LoadBalancerNotFound", "metadata.labels: %s must name a LoadBalancer", epicv1.LoadBalancerLabel)
		}
		if rendered, exists := served.Get(r, loadBalancers.fleet(owner)); exists {
			return rendered.checkUse(owner, backend)
		}
		if _, exists := members.Get(r, loadBalancers.fleet(owner)); !exists {
			return status.Faultf("LoadBalancerNotFound", "LoadBalancer %s does not exist", owner)
		}
		return status.Fault{} // the member's own status says why it serves nothing
	}
	frontend.Report(b, objects, status.Shape[*epicv1.RemoteEndpoint, epicv1.RemoteEndpointStatus]{
		Status: func(object *epicv1.RemoteEndpoint) *epicv1.RemoteEndpointStatus { return &object.Status },
		Common: func(s *epicv1.RemoteEndpointStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, object *epicv1.RemoteEndpoint) epicv1.RemoteEndpointStatus {
		var conditions []metav1.Condition
		if fault := check(r, object); fault.Exists() {
			conditions = append(conditions, status.Condition(pennantv1.ConditionAccepted, fault))
		}
		var unsupported []pennantv1.UnsupportedField
		if object.Spec.NodeAddress != "" {
			unsupported = append(unsupported, pennantv1.UnsupportedField{Field: "spec.node-address", Reason: noTunnels})
		}
		s := object.Status
		s.Status = status.Of(unsupported, conditions...)
		return s
	})
}

// checkUse says why a member sends a backend no traffic.
func (rendered *rendering) checkUse(owner frontend.Name, b backend) status.Fault {
	spec := b.object.Spec
	if !slices.Contains(rendered.recipe.UpstreamClusters, spec.Cluster) {
		return status.Faultf("ClusterNotServed", "spec.cluster: %q is not among the upstream-clusters that LoadBalancer %s serves", spec.Cluster, owner)
	}
	if rendered.templated != nil {
		return status.Fault{}
	}
	for _, o := range rendered.origins {
		if o.pool != nil && o.pool.holds(b) {
			return status.Fault{}
		}
	}
	return status.Faultf("PortNotServed",
		"spec.port: no %s port of LoadBalancer %s goes to it; give it the name or the targetPort of a public port", b.protocol, owner)
}
