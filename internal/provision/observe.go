package provision

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
)

// The values of [Observed].Reason.
const (
	ReasonInvalidWorkload = "InvalidWorkload" // it fails Validate
	ReasonNoWorkload      = "NoWorkload"      // none is asked for, and none exists
	ReasonNameConflict    = "NameConflict"    // another's object has the name
	ReasonApplyRefused    = "ApplyRefused"    // by the API server
	ReasonProvisioning    = "Provisioning"    // an object has yet to be written
	ReasonRollingOut      = "RollingOut"
	ReasonPodsUnavailable = "PodsUnavailable"
)

// setback is why an object could not be written.
type setback struct {
	plan            *plan // It says nothing of a later plan.
	reason, message string
}

func (p *Provisioner) observe() *graph.Collection[fleet.ID, Observed] {
	podsOf := graph.NewIndex(p.live.Pods, func(_ types.NamespacedName, pod *corev1.Pod) []fleet.ID {
		if id, _ := FleetOf(pod); id.Kind == p.kind && pod.DeletionTimestamp == nil {
			return []fleet.ID{id}
		}
		return nil
	})
	return graph.Map(p.plans, graph.Deep, func(r *graph.Reader, id fleet.ID, plan *plan) (Observed, bool) {
		var o Observed
		if service, ok := p.live.Services.Get(r, childKey(id)); ok && plan.controls(service) {
			o.ServiceName, o.Address = service.Name, addressOf(service)
		}
		pods := podsOf.List(r, id, func(a, b *corev1.Pod) int { return strings.Compare(a.Name, b.Name) })
		for _, pod := range pods {
			if slices.ContainsFunc(pod.Status.Conditions, isReady) {
				o.ReadyPods = append(o.ReadyPods, pod.Name)
			}
		}
		o.Reason, o.Message = p.unwritten(r, plan)
		if deployment, ok := p.live.Deployments.Get(r, childKey(id)); ok && plan.controls(deployment) {
			o.AvailableReplicas = deployment.Status.AvailableReplicas
			if o.Reason == "" {
				o.Reason, o.Message = unavailable(deployment, pods)
			}
		}
		return o, true
	})
}

// unwritten says why the fleet's objects are not those of its plan, if they are not.
func (p *Provisioner) unwritten(r *graph.Reader, plan *plan) (reason, message string) {
	id := plan.Owner.ID()
	if plan.invalid != nil {
		return ReasonInvalidWorkload, plan.invalid.Error()
	}
	for _, kind := range parts {
		if s, _ := p.setbacks.Get(r, child{kind, childKey(id)}); s.plan == plan {
			return s.reason, s.message
		}
	}
	if plan.Workload == nil {
		if !plan.applied(deploymentPart, p.get(r, deploymentPart, id)) {
			return ReasonNoWorkload, "there is no Deployment of Envoys"
		}
		return "", ""
	}
	for _, kind := range parts {
		if plan.wants(kind) && !plan.applied(kind, p.get(r, kind, id)) {
			// One text for all parts, or a new fleet's status would be written for each.
			return ReasonProvisioning, fmt.Sprintf("the objects named %s are being written", Name(plan.Owner))
		}
	}
	return "", ""
}

// unavailable says why a Deployment has no available Pod, or has Pods of an
// earlier template, which its count of available ones does not tell apart.
func unavailable(deployment *appsv1.Deployment, pods []*corev1.Pod) (reason, message string) {
	status, wanted := deployment.Status, ptr.Deref(deployment.Spec.Replicas, 1)
	// Once a rollout is over, the replacing of a lost Pod is not another.
	over := condition(deployment, appsv1.DeploymentProgressing).Reason == "NewReplicaSetAvailable"
	switch {
	case status.ObservedGeneration < deployment.Generation:
		return ReasonRollingOut, fmt.Sprintf("Deployment %s has yet to be seen by its controller", deployment.Name)
	case wanted == 0:
		return ReasonPodsUnavailable, fmt.Sprintf("Deployment %s has no replicas", deployment.Name)
	case status.AvailableReplicas == 0:
		reason, message = ReasonPodsUnavailable, fmt.Sprintf("Deployment %s has no available Pod", deployment.Name)
	case status.Replicas > status.UpdatedReplicas || status.UpdatedReplicas < wanted && !over:
		reason, message = ReasonRollingOut, fmt.Sprintf("Deployment %s is rolling out", deployment.Name)
	default:
		return "", ""
	}
	if cause := obstacle(deployment, pods); cause != "" {
		message += ": " + cause
	}
	return reason, message
}

// obstacle returns what keeps a Deployment's Pods from running, if that is known.
func obstacle(deployment *appsv1.Deployment, pods []*corev1.Pod) string {
	if failure := condition(deployment, appsv1.DeploymentReplicaFailure); failure.Status == corev1.ConditionTrue {
		return failure.Message
	}
	if deployment.Spec.Paused {
		return "it is paused"
	}
	for _, pod := range pods {
		for _, c := range pod.Status.Conditions {
			if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
				return fmt.Sprintf("Pod %s: %s: %s", pod.Name, c.Reason, c.Message)
			}
		}
		for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if w := c.State.Waiting; w != nil && w.Message != "" {
				return fmt.Sprintf("Pod %s: %s: %s", pod.Name, w.Reason, w.Message)
			}
		}
	}
	if progress := condition(deployment, appsv1.DeploymentProgressing); progress.Status == corev1.ConditionFalse {
		return progress.Message
	}
	return ""
}

func condition(deployment *appsv1.Deployment, kind appsv1.DeploymentConditionType) appsv1.DeploymentCondition {
	for _, c := range deployment.Status.Conditions {
		if c.Type == kind {
			return c
		}
	}
	return appsv1.DeploymentCondition{}
}

func isReady(c corev1.PodCondition) bool {
	return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
}

func addressOf(service *corev1.Service) string {
	if service.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return service.Spec.ClusterIP
	}
	if ingress := service.Status.LoadBalancer.Ingress; len(ingress) > 0 {
		return cmp.Or(ingress[0].IP, ingress[0].Hostname)
	}
	return ""
}
