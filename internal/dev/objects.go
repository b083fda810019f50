package dev

import (
	"crypto/sha256"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/provision"
)

// podName is also the Envoy's node ID. It changes with the Pod template, which
// is how a rollout replaces the process.
func podName(workload client.Object) string {
	digest := sha256.Sum256([]byte(string(workload.GetUID()) + provision.TemplateOf(workload).String()))
	return fmt.Sprintf("%s-%x", workload.GetName(), digest[:4])
}

// mountedSecret returns the name of the Pods' credentials.
func mountedSecret(workload client.Object) string {
	for _, volume := range provision.TemplateOf(workload).Spec.Volumes {
		if volume.Name == provision.CredentialsVolume && volume.Secret != nil {
			return volume.Secret.SecretName
		}
	}
	return ""
}

func newPod(workload client.Object) *corev1.Pod {
	kind, template := "Deployment", provision.TemplateOf(workload).DeepCopy()
	if _, ok := workload.(*appsv1.DaemonSet); ok {
		kind = "DaemonSet"
	}
	// Nothing is scheduled here, and the class may exist only in the user's real cluster.
	template.Spec.PriorityClassName = ""
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: workload.GetNamespace(), Name: podName(workload),
			Labels: template.Labels, Annotations: template.Annotations,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(workload, appsv1.SchemeGroupVersion.WithKind(kind))},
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

// daemonSetStatus counts this machine as the one node.
func daemonSetStatus(set *appsv1.DaemonSet, pod *corev1.Pod) appsv1.DaemonSetStatus {
	status := appsv1.DaemonSetStatus{ObservedGeneration: set.Generation, DesiredNumberScheduled: 1, NumberUnavailable: 1}
	if pod != nil {
		status.CurrentNumberScheduled, status.UpdatedNumberScheduled = 1, 1
		if isReady(pod) {
			status.NumberReady, status.NumberAvailable, status.NumberUnavailable = 1, 1, 0
		}
	}
	return status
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
