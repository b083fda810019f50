package provision_test

import (
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/provision"
)

func TestObservedFollowsARollout(t *testing.T) {
	w := newWorld(t)
	w.want(workload(2))
	w.await("RollingOut", "yet to be seen")
	w.report(appsv1.DeploymentStatus{Conditions: []appsv1.DeploymentCondition{{Type: "ReplicaFailure", Status: "True", Message: "exceeded quota"}}})
	w.await("PodsUnavailable", "exceeded quota")
	w.report(available(2))
	if o := w.await("", ""); o.AvailableReplicas != 2 || o.ServiceName != "web-envoy" || o.Address != "" {
		t.Errorf("observed %+v", o)
	}

	next := workload(2)
	next.Proxies.Image = "envoy:typo"
	w.want(next)
	w.await("RollingOut", "yet to be seen")
	stuck := w.pod("stuck")
	w.must(w.cluster.Client.Create(t.Context(), stuck))
	stuck.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "envoy", State: corev1.ContainerState{
		Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull", Message: "no such tag"},
	}}}
	w.must(w.cluster.Client.Status().Update(t.Context(), stuck))
	w.report(appsv1.DeploymentStatus{Replicas: 3, UpdatedReplicas: 1, AvailableReplicas: 2})
	w.await("RollingOut", "Pod stuck: ErrImagePull: no such tag")

	// One Pod of two is lost after the rollout.
	degraded := available(1)
	degraded.Conditions = []appsv1.DeploymentCondition{{Type: "Progressing", Status: "True", Reason: "NewReplicaSetAvailable"}}
	w.report(degraded)
	w.await("", "")
}

func TestObservedPodsAndAddress(t *testing.T) {
	w := newWorld(t)
	w.want(workload(1))
	for _, name := range []string{"stopping", "unready", "other", "b", "a"} {
		pod := w.pod(name)
		pod.Finalizers = []string{"example.com/hold"}
		if name == "other" {
			pod.Labels["pennant.dev/owner-kind"] = "gwproxy"
		}
		w.must(w.cluster.Client.Create(t.Context(), pod))
		pod.Status.Conditions = []corev1.PodCondition{{Type: "Ready", Status: "True"}}
		if name == "unready" {
			pod.Status.Conditions[0].Status = "False"
		}
		w.must(w.cluster.Client.Status().Update(t.Context(), pod))
		if name == "stopping" {
			w.must(w.cluster.Client.Delete(t.Context(), pod))
		}
	}
	w.awaitObserved(w.owner.ID(), func(o provision.Observed) bool { return slices.Equal(o.ReadyPods, []string{"a", "b"}) })

	for want, ingress := range map[string]corev1.LoadBalancerIngress{"192.0.2.1": {IP: "192.0.2.1"}, "lb.example.com": {Hostname: "lb.example.com"}} {
		service := awaitObject(w, func(*corev1.Service) bool { return true })
		service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{ingress}
		w.must(w.cluster.Client.Status().Update(t.Context(), service))
		w.awaitObserved(w.owner.ID(), func(o provision.Observed) bool { return o.Address == want })
	}
}

func TestRefusalsShowAndClear(t *testing.T) {
	w := newWorld(t)
	w.want(workload(1))
	w.report(available(1))
	w.await("", "")
	for _, c := range []struct{ proxies, reason, text string }{
		{`tolerations: [{key: a, operator: Sometimes}]`, "ApplyRefused", "tolerations[0].operator"},
		{`service: {loadBalancerClass: example.com/other}`, "ApplyRefused", "spec.loadBalancerClass"},
		{`service: {loadBalancerSourceRanges: [everyone]}`, "InvalidWorkload", "loadBalancerSourceRanges[0]"},
	} {
		bad := workload(1)
		bad.Proxies = proxies(t, c.proxies)
		w.want(bad)
		w.await(c.reason, c.text)
		w.want(workload(1))
		w.await("", "")
	}
}
