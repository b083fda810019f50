package provision

import (
	appsv1 "k8s.io/api/apps/v1"
	appsapply "k8s.io/client-go/applyconfigurations/apps/v1"
	autoscalingapply "k8s.io/client-go/applyconfigurations/autoscaling/v2"
	"k8s.io/utils/ptr"
)

func (p *plan) autoscaler() manifest {
	spec := convert[autoscalingapply.HorizontalPodAutoscalerSpecApplyConfiguration](p.Workload.Autoscaler).
		WithScaleTargetRef(autoscalingapply.CrossVersionObjectReference().
			WithAPIVersion(appsv1.SchemeGroupVersion.String()).WithKind(string(deploymentKind)).WithName(p.name(envoyDeployment)))
	autoscaler := autoscalingapply.HorizontalPodAutoscaler(p.name(envoyAutoscaler), p.namespace()).WithSpec(spec)
	return p.owned(envoyRole, autoscaler, autoscaler.ObjectMetaApplyConfiguration)
}

// keepReplicas has m repeat the number that the autoscaler chose. To leave it
// out would reset it to 1 wherever Pennant was the last to set it. An apply
// names the version that it saw, so it never undoes a later choice.
func (p *plan) keepReplicas(m manifest, live *appsv1.Deployment) {
	// An autoscaler leaves zero alone. That is a pause, which an edit of the spec ends.
	if replicas := ptr.Deref(live.Spec.Replicas, 1); replicas > 0 || p.applied(envoyDeployment, live) {
		m.object.(*appsapply.DeploymentApplyConfiguration).Spec.WithReplicas(replicas)
	}
}
