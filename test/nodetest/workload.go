package nodetest

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/test/testkit"
)

// Workload is a Deployment or a DaemonSet.
type Workload struct{ Namespace, Kind, Name string }

// Deployment names one.
func Deployment(namespace, name string) Workload { return Workload{namespace, "deployment", name} }

// Ref is its name for kubectl.
func (w Workload) Ref() string { return w.Kind + "/" + w.Name }

// Pods returns a workload's Pods, stopping ones too.
func (c Cluster) Pods(w Workload) []corev1.Pod {
	c.Helper()
	list, err := c.API.CoreV1().Pods(w.Namespace).List(c.Ctx, metav1.ListOptions{})
	c.Must(err)
	return slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool { return !strings.HasPrefix(pod.Name, w.Name+"-") })
}

// PodsOf is Pods for workloads that must each have one.
func (c Cluster) PodsOf(workloads ...Workload) (all []corev1.Pod) {
	c.Helper()
	for _, w := range workloads {
		pods := c.Pods(w)
		if len(pods) == 0 {
			c.Fatalf("%s has no Pod", w.Ref())
		}
		all = append(all, pods...)
	}
	return all
}

// AwaitGone waits for Pods to be deleted.
func (c Cluster) AwaitGone(pods []corev1.Pod) {
	c.Helper()
	for _, pod := range pods {
		testkit.Eventually(c, func() error {
			list, err := c.API.CoreV1().Pods(pod.Namespace).List(c.Ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + pod.Name})
			c.Must(err)
			if len(list.Items) > 0 {
				return fmt.Errorf("the Pod %s is still there", pod.Name)
			}
			return nil
		})
	}
}

// AwaitRollout waits for the newest Pods of each workload to be ready.
func (c Cluster) AwaitRollout(workloads ...Workload) {
	c.Helper()
	for _, w := range workloads {
		c.Kubectl(w.Namespace, "rollout", "status", Timeout, w.Ref())
	}
}

// Roll replaces every Pod of the workloads, and returns when the old ones have gone.
func (c Cluster) Roll(workloads ...Workload) {
	c.Helper()
	old := c.PodsOf(workloads...)
	for _, w := range workloads {
		c.Kubectl(w.Namespace, "rollout", "restart", w.Ref())
	}
	c.AwaitRollout(workloads...)
	c.AwaitGone(old)
}

// CheckReplicas fails if one of Pennant's has restarted, or has lacked a right.
func (c Cluster) CheckReplicas(pennant Workload) {
	c.Helper()
	for _, pod := range c.PodsOf(pennant) {
		log, err := c.API.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, &corev1.PodLogOptions{}).DoRaw(c.Ctx)
		c.Must(err)
		if strings.Contains(string(log), "is forbidden: User") {
			c.Errorf("the chart gives too few rights:\n%s", log)
		}
		if status := pod.Status.ContainerStatuses[0]; status.RestartCount > 0 {
			c.Errorf("%s has restarted: %+v", pod.Name, status.LastTerminationState)
		}
	}
}
