package provision

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// rollout is what the status of a Deployment or of a DaemonSet says.
type rollout struct {
	name              string // with the kind
	seen              bool   // the status is of the current spec
	wanted, available int32
	unwanted          bool   // the spec asks for no Pod
	rolling           bool   // Pods of an earlier template remain, or new ones are missing
	halted            string // why no Pod is being made
	overdue           string
}

func rolloutOf(workload client.Object) rollout {
	if set, ok := workload.(*appsv1.DaemonSet); ok {
		status := set.Status
		r := rollout{
			name: "DaemonSet " + set.Name, seen: status.ObservedGeneration >= set.Generation,
			wanted: status.DesiredNumberScheduled, available: status.NumberAvailable,
			// Not against the desired number: a node that joins is no rollout.
			rolling: status.UpdatedNumberScheduled < status.CurrentNumberScheduled,
		}
		if r.wanted == 0 {
			r.halted = "no node suits its placement"
		}
		return r
	}
	deployment := workload.(*appsv1.Deployment)
	status, wanted := deployment.Status, ptr.Deref(deployment.Spec.Replicas, 1)
	progress := condition(deployment, appsv1.DeploymentProgressing)
	// Once a rollout is over, the replacing of a lost Pod is not another.
	over := progress.Reason == "NewReplicaSetAvailable"
	r := rollout{
		name: "Deployment " + deployment.Name, seen: status.ObservedGeneration >= deployment.Generation,
		wanted: wanted, available: status.AvailableReplicas, unwanted: wanted == 0,
		rolling: status.Replicas > status.UpdatedReplicas || status.UpdatedReplicas < wanted && !over,
	}
	if failure := condition(deployment, appsv1.DeploymentReplicaFailure); failure.Status == corev1.ConditionTrue {
		r.halted = failure.Message
	} else if deployment.Spec.Paused {
		r.halted = "it is paused"
	}
	if progress.Status == corev1.ConditionFalse {
		r.overdue = progress.Message
	}
	return r
}

// complete reports whether the workload can take over from another.
func (r rollout) complete() bool {
	return r.unwanted || r.seen && r.available >= max(r.wanted, 1)
}

// unavailable says why a workload has no available Pod, or has Pods of an
// earlier template, which its count of available ones does not tell apart.
func (r rollout) unavailable(pods []*corev1.Pod) (reason, message string) {
	switch {
	case !r.seen:
		return ReasonRollingOut, r.name + " has yet to be seen by its controller"
	case r.unwanted:
		return ReasonPodsUnavailable, r.name + " has no replicas"
	case r.available == 0:
		return ReasonPodsUnavailable, r.explain(r.name+" has no available Pod", pods)
	case r.rolling:
		return ReasonRollingOut, r.explain(r.name+" is rolling out", pods)
	default:
		return "", ""
	}
}

// explain adds what keeps the Pods from running, if that is known.
func (r rollout) explain(message string, pods []*corev1.Pod) string {
	if cause := cmp.Or(r.halted, obstacle(pods), r.overdue); cause != "" {
		return message + ": " + cause
	}
	return message
}

func obstacle(pods []*corev1.Pod) string {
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

// TemplateOf returns the Pod template of a Deployment or of a DaemonSet.
func TemplateOf(workload client.Object) *corev1.PodTemplateSpec {
	if set, ok := workload.(*appsv1.DaemonSet); ok {
		return &set.Spec.Template
	}
	return &workload.(*appsv1.Deployment).Spec.Template
}
