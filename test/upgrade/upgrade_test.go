// Package upgrade_test gives pennant, with the chart's rights, a new default
// image. The Envoys are real; the test plays the Deployment controller.
package upgrade_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const manifests = `
{apiVersion: v1, kind: Namespace, metadata: {name: east}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: west}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: epic}}
---
{apiVersion: epic.acnodal.io/v1, kind: LBServiceGroup, metadata: {namespace: east, name: all}}
---
{apiVersion: marin3r.3scale.net/v1alpha1, kind: EnvoyConfig, metadata: {namespace: west, name: c}, spec: {nodeID: c, resources: [{type: cluster, value: {name: none}}]}}
---
{apiVersion: operator.marin3r.3scale.net/v1alpha1, kind: EnvoyDeployment, metadata: {namespace: west, name: c}, spec: {envoyConfigRef: c}}
---
{apiVersion: operator.projectcontour.io/v1alpha1, kind: Contour, metadata: {namespace: west, name: edge}, spec: {}}
`

func loadBalancer(t *testing.T, name, spec string) string {
	return fmt.Sprintf(`---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {namespace: east, name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: all}}
spec: {public-ports: [{port: %d}], %s}
`, name, testkit.FreePort(t), spec)
}

// subject is a fleet that follows the default image and becomes Ready.
type subject struct{ kind, namespace, name, deployment string }

func (s subject) String() string { return s.kind + "/" + s.namespace + "/" + s.name }

var (
	a, b     = subject{"loadbalancer", "east", "a", "a-envoy"}, subject{"loadbalancer", "east", "b", "b-envoy"}
	c        = subject{"envoydeployment", "west", "c", "marin3r-envoydeployment-c"}
	subjects = []subject{a, b, c}
)

func TestARolloutStopsAndSurvivesARestart(t *testing.T) {
	w := world{t, testenv.Cluster(t)}
	replica := w.api.StartReplica(t, "--kubeconfig", w.api.Install(t, "cluster", "mesh", "maistra", "epic", "contour", "marin3r"), "--image-rollout-batch=1", "--envoy-image=envoy:1")
	w.api.Kubectl(t, manifests+loadBalancer(t, "a", "")+loadBalancer(t, "b", "")+loadBalancer(t, "pinned", "proxies: {image: 'envoy:own'}"), "apply", "-f", "-")
	for _, s := range subjects {
		w.finish(s, "envoy:1")
	}
	w.api.FleetEnvoy(t, a.String(), replica.XDS)
	w.api.FleetEnvoy(t, b.String(), replica.XDS)
	w.awaitOutput("kubernetes.io/tls", "-n", "west", "secrets", "--field-selector=metadata.name=c-envoyconfig", "-o", "jsonpath={.items[*].type}")
	testenv.EnvoyIn(t, w.api.Bootstrap(t, "envoyconfig/west/c", replica.XDS), "--service-node", c.deployment)
	for _, s := range subjects {
		w.awaitCondition(s, "Ready", "True Ready")
	}
	w.awaitContour("envoy:1")

	replica.Kill()
	replica.Args = append(replica.Args, "--envoy-image=envoy:2")
	replica.Start()
	first := w.awaitTrial()
	w.finish(first, "envoy:2")
	second := w.awaitTrial(first)
	third := subjects[slices.IndexFunc(subjects, func(s subject) bool { return s != first && s != second })]
	w.awaitCondition(third, "ImageCurrent", "False Waiting")
	w.report(second, "envoy:2", appsv1.DeploymentStatus{Replicas: 2, UpdatedReplicas: 1, Conditions: []appsv1.DeploymentCondition{
		{Type: "Progressing", Status: "False", Reason: "ProgressDeadlineExceeded", Message: "it timed out"},
	}})
	w.awaitCondition(second, "ImageCurrent", "False Failed")
	message := w.awaitCondition(third, "ImageCurrent", "False RolloutStopped")
	if named := strings.Contains(message, second.String()); named != (second.namespace == third.namespace) {
		t.Errorf("%s is told of the failure of %s: %s", third, second, message)
	}

	replica.Kill()
	replica.Args = append(replica.Args, "--image-rollout-batch=3")
	replica.Start()
	testkit.Eventually(t, func() error {
		log := strings.ReplaceAll(replica.Log(), `"`, "")
		if strings.Count(log, "the image rollout has stopped fleet="+second.String()+" image=envoy:2 cause=it timed out") != 2 {
			return fmt.Errorf("not both leaders have logged the stop:\n%s", log)
		}
		return nil
	})
	w.awaitCondition(third, "ImageCurrent", "False RolloutStopped")
	w.awaitCondition(third, "Ready", "True Ready")
	w.deploymentOn(third, "envoy:1")
	w.awaitContour("envoy:1")

	w.finish(second, "envoy:2")
	w.finish(third, "envoy:2")
	w.awaitContour("envoy:2") // It has no Pod, and so comes last.
	for _, s := range subjects {
		w.awaitCondition(s, "ImageCurrent", " ")
	}

	// The EPIC object's image is a default too, for members.
	w.api.Kubectl(t, "{apiVersion: epic.acnodal.io/v1, kind: EPIC, metadata: {namespace: epic, name: epic}, spec: {envoy-image: 'envoy:3'}}", "apply", "-f", "-")
	w.awaitCondition(a, "ImageCurrent", "False OnTrial")
	w.deploymentOn(a, "envoy:3")
	w.deploymentOn(c, "envoy:2")
	w.deploymentOn(subject{namespace: "east", deployment: "pinned-envoy"}, "envoy:own")
	if log := replica.Log(); strings.Contains(log, "forbidden") {
		t.Errorf("a right is missing:\n%s", log)
	}
}

type world struct {
	*testing.T
	api *testenv.APIServer
}

func (w world) awaitOutput(prefix string, get ...string) (output string) {
	w.Helper()
	testkit.Eventually(w, func() (err error) {
		if output, err = w.api.TryKubectl(w, "", append([]string{"get"}, get...)...); err == nil && !strings.HasPrefix(output, prefix) {
			err = fmt.Errorf("%q gives %q, want %q", get, output, prefix)
		}
		return err
	})
	return output
}

// awaitCondition waits for a status and a reason, and returns them with the message.
func (w world) awaitCondition(s subject, conditionType, want string) string {
	w.Helper()
	path := `{.status.conditions[?(@.type=="` + conditionType + `")]`
	return w.awaitOutput(want+" .", "-n", s.namespace, s.kind, s.name, "-o", "jsonpath="+path+".status} "+path+".reason} ."+path+".message}")
}

func (w world) awaitContour(image string) {
	w.Helper()
	w.awaitOutput(image, "daemonsets", "-A", "-o", "jsonpath={.items[*].spec.template.spec.containers[0].image}")
}

// awaitTrial waits until one fleet alone is on trial, and none of those that have had theirs.
func (w world) awaitTrial(passed ...subject) (found subject) {
	w.Helper()
	testkit.Eventually(w, func() error {
		var list appsv1.DeploymentList
		testkit.Must(w, w.api.Client.List(w.Context(), &list, client.HasLabels{"pennant.dev/image-trial"}))
		if len(list.Items) > 1 {
			w.Fatalf("%d fleets are on trial", len(list.Items))
		}
		for _, found = range subjects {
			if len(list.Items) == 1 && list.Items[0].Name == found.deployment && !slices.Contains(passed, found) {
				return nil
			}
		}
		return fmt.Errorf("no fleet has followed %v", passed)
	})
	return found
}

func (w world) deploymentOn(s subject, image string) *appsv1.Deployment {
	w.Helper()
	return testenv.Await(w, w.api, s.namespace, s.deployment, &appsv1.Deployment{}, func(d *appsv1.Deployment) error {
		if got := d.Spec.Template.Spec.Containers[0].Image; got != image {
			return fmt.Errorf("%s has the image %s, want %s", d.Name, got, image)
		}
		return nil
	})
}

// report gives a status, with one available Pod, to a Deployment once it has an image.
func (w world) report(s subject, image string, status appsv1.DeploymentStatus) {
	w.Helper()
	testkit.Eventually(w, func() error {
		d := w.deploymentOn(s, image)
		status.ObservedGeneration, status.ReadyReplicas, status.AvailableReplicas = d.Generation, 1, 1
		d.Status = status
		return w.api.Client.Status().Update(w.Context(), d)
	})
}

// finish completes a rollout. Only an EnvoyDeployment needs a Pod to be Programmed.
func (w world) finish(s subject, image string) {
	w.Helper()
	if s == c {
		template := w.deploymentOn(s, image).Spec.Template
		pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
		pod.Namespace, pod.Name = s.namespace, s.deployment
		testkit.Must(w, client.IgnoreNotFound(w.api.Client.Delete(w.Context(), pod)))
		testkit.Must(w, w.api.Client.Create(w.Context(), pod))
		pod.Status.Conditions = []corev1.PodCondition{{Type: "Ready", Status: "True"}}
		testkit.Must(w, w.api.Client.Status().Update(w.Context(), pod))
	}
	w.report(s, image, appsv1.DeploymentStatus{Replicas: 1, UpdatedReplicas: 1})
}
