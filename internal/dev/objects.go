package dev

import (
	"crypto/sha256"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// podName is also the Envoy's node ID. It changes with the Pod template, which
// is how a rollout replaces the process.
func podName(deployment *appsv1.Deployment) string {
	digest := sha256.Sum256([]byte(string(deployment.UID) + deployment.Spec.Template.String()))
	return fmt.Sprintf("%s-%x", deployment.Name, digest[:4])
}

func newPod(deployment *appsv1.Deployment) *corev1.Pod {
	template := deployment.Spec.Template.DeepCopy()
	// Nothing is scheduled here, and the class may exist only in the user's real cluster.
	template.Spec.PriorityClassName = ""
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: deployment.Namespace, Name: podName(deployment),
			Labels: template.Labels, Annotations: template.Annotations,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(deployment, appsv1.SchemeGroupVersion.WithKind("Deployment"))},
		},
		Spec: template.Spec,
	}
}

// podStatus says of a process what the kubelet would of a container.
func podStatus(pod *corev1.Pod, state proxyState) corev1.PodStatus {
	container := corev1.ContainerStatus{
		Name: pod.Spec.Containers[0].Name, Image: pod.Spec.Containers[0].Image,
		Ready: state.ready, RestartCount: state.restarts,
	}
	switch {
	case state.pid != 0:
		container.ContainerID = fmt.Sprintf("process://%d", state.pid)
		container.State.Running = &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(state.started).Rfc3339Copy()}
	case state.failure != "":
		container.State.Waiting = &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff", Message: state.failure}
	default:
		container.State.Waiting = &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
	}
	ready := corev1.PodCondition{Type: corev1.PodReady, Status: conditionStatus(state.ready), LastTransitionTime: metav1.Now()}
	if len(pod.Status.Conditions) > 0 && isReady(pod) == state.ready {
		ready.LastTransitionTime = pod.Status.Conditions[0].LastTransitionTime
	}

	status := *pod.Status.DeepCopy()
	status.Phase, status.PodIP, status.PodIPs = corev1.PodRunning, loopback, []corev1.PodIP{{IP: loopback}}
	status.Conditions, status.ContainerStatuses = []corev1.PodCondition{ready}, []corev1.ContainerStatus{container}
	return status
}

func isReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// deploymentStatus counts one Pod as all the replicas. Without a Pod, the
// failure, if any, is why.
func deploymentStatus(deployment *appsv1.Deployment, pod *corev1.Pod, failure error) appsv1.DeploymentStatus {
	wanted := ptr.Deref(deployment.Spec.Replicas, 1)
	status := appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, UnavailableReplicas: wanted}
	if pod != nil {
		status.Replicas, status.UpdatedReplicas = wanted, wanted
		if isReady(pod) {
			status.ReadyReplicas, status.AvailableReplicas, status.UnavailableReplicas = wanted, wanted, 0
		}
	}
	add := func(kind appsv1.DeploymentConditionType, holds bool, reason, message string) {
		condition := appsv1.DeploymentCondition{Type: kind, Status: conditionStatus(holds), Reason: reason, Message: message, LastTransitionTime: metav1.Now()}
		for _, last := range deployment.Status.Conditions {
			if last.Type == kind && last.Status == condition.Status {
				condition.LastTransitionTime = last.LastTransitionTime
			}
		}
		condition.LastUpdateTime = condition.LastTransitionTime
		status.Conditions = append(status.Conditions, condition)
	}
	if status.UnavailableReplicas == 0 {
		add(appsv1.DeploymentAvailable, true, "MinimumReplicasAvailable", "")
	} else {
		add(appsv1.DeploymentAvailable, false, "MinimumReplicasUnavailable", "")
	}
	if pod == nil && failure != nil {
		add(appsv1.DeploymentReplicaFailure, true, "FailedCreate", failure.Error())
	}
	return status
}

func conditionStatus(holds bool) corev1.ConditionStatus {
	if holds {
		return corev1.ConditionTrue
	}
	return corev1.ConditionFalse
}
