package provision_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/imagerollout"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const batch = 2

// estate is a world of several fleets whose leader rolls out the default image.
// The test plays the Deployment controller, the kubelet and the proxies.
type estate struct {
	*world
	unprogrammed map[fleet.ID]status.Fault
	verdicts     graph.Input[fleet.ID, status.Fault]
	standings    map[fleet.ID]provision.Standing // under mu
	conditions   map[string]string               // the reason of ImageCurrent by name, under mu
}

// newEstate returns fleets that are Ready on envoy:1.
func newEstate(t *testing.T, names ...string) *estate {
	e := &estate{world: newWorld(t), unprogrammed: map[fleet.ID]status.Fault{}}
	e.extend = func(g *graph.Graph, p *provision.Provisioner) replica.Writer {
		rollout := imagerollout.New(g, batch)
		e.verdicts = graph.NewInput[fleet.ID](g, graph.Same[status.Fault])
		e.verdicts.Replace(maps.Clone(e.unprogrammed))
		e.standings, e.conditions = map[fleet.ID]provision.Standing{}, map[string]string{}
		graph.Watch(graph.Map(p.Standings, graph.Same, func(r *graph.Reader, id fleet.ID, s provision.Standing) (imagerollout.Fleet, bool) {
			programmed, _ := e.verdicts.Get(r, id)
			condition := rollout.Fault(r, id, s, status.Fault{})
			e.mu.Lock()
			defer e.mu.Unlock()
			e.standings[id], e.conditions[id.Name] = s, condition.Reason
			return imagerollout.Fleet{Standing: s, Programmed: programmed}, true
		}), rollout.Update)
		return rollout.Write
	}
	for _, name := range names {
		e.ask(name, workload(1))
	}
	e.finish(names...)
	return e
}

func (e *estate) id(name string) fleet.ID {
	return fleet.ID{Kind: "loadbalancer", Namespace: e.owner.Namespace, Name: name}
}

func (e *estate) ask(name string, workload *provision.Workload) {
	owner := e.owner
	owner.Name = name
	e.wishes[owner.ID()] = provision.Fleet{Owner: owner, Workload: workload}
	e.publish()
}

// restart starts a leader with a default image.
func (e *estate) restart(image string) {
	e.stop()
	e.options.EnvoyImage = image
	e.start()
}

// answer gives the reason why a fleet is not Programmed, if any.
func (e *estate) answer(name, reason string) {
	e.unprogrammed[e.id(name)] = status.Fault{Reason: reason, Message: reason}
	e.verdicts.Replace(maps.Clone(e.unprogrammed))
}

func (e *estate) deploymentOf(name string) *appsv1.Deployment {
	e.Helper()
	return testenv.Await(e, e.cluster, e.owner.Namespace, naming.Of(name), &appsv1.Deployment{}, func(*appsv1.Deployment) error { return nil })
}

func (e *estate) reportOn(name string, status appsv1.DeploymentStatus) {
	e.Helper()
	testkit.Eventually(e, func() error {
		d := e.deploymentOf(name)
		status.ObservedGeneration, status.ReadyReplicas = d.Generation, status.AvailableReplicas
		d.Status = status
		return e.cluster.Client.Status().Update(e.Context(), d)
	})
}

// finish reports that some rollouts are complete.
func (e *estate) finish(names ...string) {
	e.Helper()
	for _, name := range names {
		e.reportOn(name, available(1))
	}
}

// surging is the status of a Deployment whose old Pod serves beside a new one that is not ready.
func surging(conditions ...appsv1.DeploymentCondition) appsv1.DeploymentStatus {
	return appsv1.DeploymentStatus{Replicas: 2, UpdatedReplicas: 1, AvailableReplicas: 1, Conditions: conditions}
}

// startPod makes a Pod of a fleet's current template.
func (e *estate) startPod(name string, status corev1.PodStatus) *corev1.Pod {
	e.Helper()
	template := e.deploymentOf(name).Spec.Template
	template.Namespace, template.GenerateName = e.owner.Namespace, name+"-"
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	e.must(e.cluster.Client.Create(e.Context(), pod))
	pod.Status = status
	e.must(e.cluster.Client.Status().Update(e.Context(), pod))
	return pod
}

func waiting(reason string) corev1.PodStatus {
	return corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{
		Name: "envoy", State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}},
	}}}
}

// awaitImages waits until the fleets are as described: NAME=TAG, and /REASON for one that has the condition ImageCurrent.
func (e *estate) awaitImages(want string) {
	e.Helper()
	testkit.Eventually(e, func() error {
		var list appsv1.DeploymentList
		e.must(e.cluster.Client.List(e.Context(), &list, client.InNamespace(e.owner.Namespace)))
		e.mu.Lock()
		defer e.mu.Unlock()
		var words []string
		for _, d := range list.Items {
			name, tag := strings.TrimSuffix(d.Name, naming.Suffix), strings.TrimPrefix(d.Spec.Template.Spec.Containers[0].Image, "envoy:")
			words = append(words, strings.TrimSuffix(name+"="+tag+"/"+e.conditions[name], "/"))
		}
		if got := strings.Join(words, " "); got != want {
			return fmt.Errorf("the fleets are\n%s, want\n%s", got, want)
		}
		return nil
	})
}

// awaitHealth waits until the leader has seen a fleet that is in the rollout in some health.
func (e *estate) awaitHealth(name string, want provision.Health) {
	e.Helper()
	testkit.Eventually(e, func() error {
		generation := e.deploymentOf(name).Generation
		e.mu.Lock()
		defer e.mu.Unlock()
		s := e.standings[e.id(name)]
		if d, ok := s.Workload.(*appsv1.Deployment); !ok || d.Status.ObservedGeneration != generation || s.Health != want {
			return fmt.Errorf("%s stands at %+v", name, s)
		}
		return nil
	})
}
