package integration_test

import (
	"fmt"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func (s *site) awaitReplicas(member string, want int32) *appsv1.Deployment {
	s.t.Helper()
	return await(s, member+"-envoy", &appsv1.Deployment{}, func(d *appsv1.Deployment) error {
		if *d.Spec.Replicas != want {
			return fmt.Errorf("%d replicas, want %d", *d.Spec.Replicas, want)
		}
		return nil
	})
}

// setStatus writes status as the controllers would that this cluster lacks.
func (s *site) setStatus(object client.Object, change func()) {
	s.t.Helper()
	before := object.DeepCopyObject().(client.Object)
	change()
	if err := s.Client.Status().Patch(s.t.Context(), object, client.MergeFrom(before)); err != nil {
		s.t.Fatal(err)
	}
}

func TestReadyNeedsProxiesAndPods(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	s.apply(group(""), member("web", listening(port)))
	s.awaitCondition("web", "Programmed", "NoProxies")
	proxy := s.envoy("web")
	s.awaitProgrammed("web")
	s.awaitCondition("web", "Ready", "RollingOut")

	deployment := s.awaitReplicas("web", 1)
	s.setStatus(deployment, func() {
		deployment.Status = appsv1.DeploymentStatus{
			ObservedGeneration: deployment.Generation, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1,
		}
	})
	service := await(s, "web-envoy", &corev1.Service{}, func(*corev1.Service) error { return nil })
	s.setStatus(service, func() { service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "203.0.113.9"}} })
	s.kubectl("wait", "lb/web", "lbsg/edge", "--for=condition=Ready", "--timeout=2m")
	s.kubectl("wait", "lb/web", "--for=jsonpath={.status.address}=203.0.113.9", "--timeout=2m")
	expectContains(t, s.kubectl("get", "lb"), "PUBLIC ADDRESS", "203.0.113.9", fmt.Sprintf("%d/TCP", port), "edge", "True")
	expectContains(t, s.kubectl("explain", "lb.spec.upstream-services"), "targetPort")

	// Churn writes the counter and nothing else.
	before := s.awaitCondition("web", "Ready", "Ready")
	for _, name := range []string{"a", "b", "c"} {
		s.addBackend("web", httpBackend(t, name))
	}
	awaitBackends(t, port, "a", "b", "c")
	(&counters{site: s}).settled()
	if after := s.awaitCondition("web", "Ready", "Ready"); after.ResourceVersion != before.ResourceVersion {
		t.Errorf("backends changed the member's status from %+v to %+v", before.Status, after.Status)
	}
	if got := s.kubectl("get", "rep", "-o", "jsonpath={.items[*].status}"); got != "" {
		t.Errorf("sound backends have the status %s", got)
	}
	await(s, "edge", &epicv1.LBServiceGroup{}, func(g *epicv1.LBServiceGroup) error {
		if g.Status.Members != 2 || g.Status.ReadyMembers != 1 || g.Status.Conditions[2].Reason != "MembersNotReady" {
			return fmt.Errorf("want one of two members ready: %+v", g.Status)
		}
		return nil
	})

	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "silent", Labels: deployment.Spec.Template.Labels},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "envoy", Image: "envoy"}}},
	}
	if err := s.Client.Create(t.Context(), pod); err != nil {
		t.Fatal(err)
	}
	s.setStatus(pod, func() {
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	})
	s.awaitCondition("web", "Ready", "Disconnected")
	s.kubectl("delete", "pod", "silent")
	s.awaitCondition("web", "Ready", "Ready")
	proxy.Stop()
	s.awaitCondition("web", "Ready", "NoProxies")
}

// history returns, when called, every value that a condition of the member web
// and of its group has had since, as "Kind/Status".
func (s *site) history(conditionType string) func() []string {
	s.t.Helper()
	var watches []watch.Interface
	for _, list := range []client.ObjectList{&epicv1.LoadBalancerList{}, &epicv1.LBServiceGroupList{}} {
		// Version 0 starts from what the API server has cached, and never waits for etcd.
		w, err := s.Client.Watch(s.t.Context(), list, &client.ListOptions{Namespace: s.namespace, Raw: &metav1.ListOptions{ResourceVersion: "0"}})
		if err != nil {
			s.t.Fatal(err)
		}
		watches = append(watches, w)
	}
	return func() (values []string) {
		s.kubectl("label", "lb/web", "lbsg/edge", "end-of="+conditionType, "--overwrite")
		for _, w := range watches {
			for event := range w.ResultChan() {
				kind, common := "member", pennantv1.Status{}
				switch object := event.Object.(type) {
				case *epicv1.LoadBalancer:
					common = object.Status.Status
				case *epicv1.LBServiceGroup:
					kind, common = "group", object.Status.Status
				default:
					s.t.Fatalf("the watch ended with %v", object)
				}
				if c := meta.FindStatusCondition(common.Conditions, conditionType); c != nil {
					values = append(values, kind+"/"+string(c.Status))
				}
				if event.Object.(client.Object).GetLabels()["end-of"] == conditionType {
					break
				}
			}
			w.Stop()
		}
		return slices.Compact(values)
	}
}

func TestStatusNeverRunsAheadAndARestartDoesNotStirIt(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	awaitGroup := func() { s.kubectl("wait", "lbsg/edge", "--for=condition=Programmed", "--timeout=2m") }
	ready := s.history("Ready")
	s.apply(group(template(edition("one"))), member("web", listening(port)))
	s.envoy("web")
	s.awaitProgrammed("web")
	awaitGroup()
	if got, want := ready(), []string{"member/False", "group/False"}; !slices.Equal(got, want) {
		t.Errorf("with no Pod, Ready was %v, want %v", got, want)
	}

	programmed := s.history("Programmed")
	s.Kill()
	s.addBackend("web", httpBackend(t, "a"))
	s.Start()
	awaitAnswer(t, port, "a", "one")
	s.awaitProgrammed("web")
	awaitGroup()
	if got, want := programmed(), []string{"member/True", "group/True"}; !slices.Equal(got, want) {
		t.Errorf("over a restart, Programmed was %v, want %v", got, want)
	}
}

func TestMembersFollowTheGroupsWorkloadSettings(t *testing.T) {
	s := newSite(t, "--envoy-image", "envoy:flag")
	awaitImage := func(member, want string) {
		t.Helper()
		await(s, member+"-envoy", &appsv1.Deployment{}, func(d *appsv1.Deployment) error {
			if got := d.Spec.Template.Spec.Containers[0].Image; got != want {
				return fmt.Errorf("the image is %s, want %s", got, want)
			}
			return nil
		})
	}
	s.apply(group(""), member("follower", listening(80)+", envoy-replica-count: 0"),
		member("own", listening(80)+", envoy-replica-count: 2, proxies: {image: 'envoy:own'}"))
	s.awaitReplicas("follower", 1)
	awaitImage("follower", "envoy:flag")

	s.apply(group("envoy-replica-count: 4, envoy-image: 'envoy:group'"))
	s.awaitReplicas("follower", 4)
	awaitImage("follower", "envoy:group")
	s.awaitCondition("own", "Accepted", "Accepted")
	s.awaitReplicas("own", 2)
	awaitImage("own", "envoy:own")
}

func TestABadBackendSaysSoUntilItIsMended(t *testing.T) {
	s := newSite(t)
	s.apply(group(""), member("web", listening(80)))
	s.addBackend("web", backend{"a", "TCP", 1001})
	s.kubectl("patch", "rep", "web-a", "--type=merge", "-p", `{"spec": {"address": "10.0.0"}}`)
	expectContains(t, s.awaitEvent("RemoteEndpoint", "web-a", "InvalidSpec"), "spec.address")
	s.kubectl("patch", "rep", "web-a", "--type=merge", "-p", `{"spec": {"address": "127.0.0.1"}}`)
	await(s, "web-a", &epicv1.RemoteEndpoint{}, func(e *epicv1.RemoteEndpoint) error {
		if len(e.Status.Conditions) > 0 {
			return fmt.Errorf("the conditions are %v", e.Status.Conditions)
		}
		return nil
	})
}

// One object that did not decode would stop the watch of its kind for every tenant.
func TestTheSchemaRefusesWhatWouldNotDecode(t *testing.T) {
	api := testenv.Shared(t)
	for _, manifest := range []string{
		member("web", "public-ports: [{port: 80, targetPort: 99999999999}]"),
		member("web", "envoy-replica-count: 99999999999"),
		member("web", "proxies: {resources: {limits: {memory: '1e1.5'}}}"),
		member("web", "proxies: {topologySpreadConstraints: [{maxSkew: 99999999999, topologyKey: a, whenUnsatisfiable: b}]}"),
		member(fmt.Sprintf("a%063d", 0), ""),
	} {
		if _, err := api.TryKubectl(t, manifest, "apply", "--dry-run=server", "-f", "-"); err == nil {
			t.Errorf("admitted:\n%s", manifest)
		} else {
			expectContains(t, err.Error(), "is invalid")
		}
	}
}
