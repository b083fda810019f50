// Package contour_test runs pennant serve, under the chart's rights, on Contours
// in a real API server. The tests play the controllers that it lacks.
package contour_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) {
	log.SetLogger(logr.Discard()) // or controller-runtime prints a stack trace
	testenv.Main(m)
}

// admins is the one namespace in which Contours are honoured.
const admins = "default"

// TestContours shares one Pennant. Each case has a Contour and a namespace of its own name.
func TestContours(t *testing.T) {
	api := testenv.Shared(t)
	pennant := api.StartReplica(t, "--kubeconfig", api.Install(t, "contour"), "--front-ends", "contour", "--admin-namespaces", admins, "--agent-image", "pennant:1")
	run := func(t *testing.T, cases map[string]func(*site), parallel bool) {
		for name, test := range cases {
			t.Run(name, func(t *testing.T) {
				if parallel {
					t.Parallel()
				}
				test(&site{T: t, api: api, pennant: pennant, name: name})
			})
		}
	}
	t.Run("together", func(t *testing.T) {
		run(t, map[string]func(*site){
			"defaults": testDefaults, "publishing": testPublishing, "placement": testPlacement, "drift": testDrift,
			"switch": testSwitchOfWorkload, "relays": testRelaysOutlastTheirEnvoys,
			"availability": testAvailability, "traffic": testTrafficOutlastsAnInvalidSpec, "barred": testAdminNamespaces,
			"teardown": testTeardown, "kept": testNamespacesThatStay, "move": testMove, "blocked": testBlockedMove, "pinned": testMoveOfNodePorts, "rivals": testRivals,
			"operator": testRunningOperator, "taken": testTakenNames, "forged": testForgedLabels, "documented": testDocumentedExample,
		}, true)
	})
	run(t, map[string]func(*site){"restart": testRestart}, false)
	if text := pennant.Log(); strings.Contains(text, "is forbidden: User") {
		t.Errorf("a right is missing:\n%s", text)
	}
}

var must = testkit.Must

// site is a Contour in the admins' namespace, and the namespace of the same name.
type site struct {
	*testing.T
	api     *testenv.APIServer
	pennant *testenv.Replica
	name    string
}

func (s *site) sibling(suffix string) *site {
	other := *s
	other.name += "-" + suffix
	return &other
}

func same[T any](s *site, what string, got, want T) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Errorf("%s (-want +got)\n%s", what, diff)
	}
}

// apply takes any one object.
func (s *site) apply(format string, args ...any) {
	s.Helper()
	object := &unstructured.Unstructured{}
	must(s, yaml.Unmarshal(fmt.Appendf(nil, format, args...), object))
	must(s, s.api.Client.Apply(s.Context(), client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("user"), client.ForceOwnership))
}

// want sets the spec. It gets a class of its own, and the site's namespace unless it begins with another.
func (s *site) want(spec string) {
	s.Helper()
	if !strings.HasPrefix(spec, "namespace:") {
		spec = fmt.Sprintf("namespace: {name: %s}, %s", s.name, spec)
	}
	s.apply("{apiVersion: operator.projectcontour.io/v1alpha1, kind: Contour, metadata: {namespace: %s, name: %s}, spec: {ingressClassName: %[2]s, %s}}", admins, s.name, spec)
}

func (s *site) patch(object client.Object, patch string) {
	s.Helper()
	must(s, s.api.Client.Patch(s.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch))))
}

// await waits for a condition of the current generation, whose message holds some text.
func (s *site) await(condition, reason, text string) *operatorv1.Contour {
	s.Helper()
	return s.awaitContour(hasCondition(condition, reason, text))
}

func (s *site) awaitContour(check func(*operatorv1.Contour) error) *operatorv1.Contour {
	s.Helper()
	return testenv.Await(s, s.api, admins, s.name, &operatorv1.Contour{}, check)
}

func hasCondition(condition, reason, text string) func(*operatorv1.Contour) error {
	return func(contour *operatorv1.Contour) error {
		c := meta.FindStatusCondition(contour.Status.Conditions, condition)
		if c == nil || c.ObservedGeneration != contour.Generation || c.Reason != reason || !strings.Contains(c.Message, text) {
			return fmt.Errorf("want %s with %s %q in generation %d, got %+v", condition, reason, text, contour.Generation, contour.Status.Conditions)
		}
		return nil
	}
}

// provision sets the spec, and waits until every object of it is written.
func (s *site) provision(spec string) *operatorv1.Contour {
	s.Helper()
	s.want(spec)
	return s.await("Ready", "RollingOut", "")
}

// remove deletes the Contour, and waits until it is gone.
func (s *site) remove() {
	s.Helper()
	must(s, s.api.Client.Delete(s.Context(), s.contour()))
	s.awaitGone(s.contour())
}

func (s *site) contour() *operatorv1.Contour {
	return &operatorv1.Contour{ObjectMeta: metav1.ObjectMeta{Namespace: admins, Name: s.name}}
}

func (s *site) awaitGone(object client.Object) {
	s.Helper()
	testkit.Eventually(s, func() error {
		if err := s.api.Client.Get(s.Context(), client.ObjectKeyFromObject(object), object); !apierrors.IsNotFound(err) {
			return fmt.Errorf("%s is still there (%w): %+v", object.GetName(), err, object)
		}
		return nil
	})
}

// get waits for an object of the site that is as wanted.
func get[T client.Object](s *site, name string, empty T, wanted ...func(T) bool) T {
	s.Helper()
	return testenv.Await(s, s.api, s.name, name, empty, func(object T) error {
		if len(wanted) > 0 && !wanted[0](object) {
			return fmt.Errorf("not as wanted: %v", object)
		}
		return nil
	})
}

func (s *site) namespace(wanted ...func(*corev1.Namespace) bool) *corev1.Namespace {
	s.Helper()
	return get(s, s.name, &corev1.Namespace{}, wanted...)
}

func terminating(namespace *corev1.Namespace) bool { return namespace.DeletionTimestamp != nil }

var (
	envoyObjects = []string{"ConfigMap/envoy", "DaemonSet/envoy", "Secret/envoycert", "Service/envoy"}
	relayObjects = []string{"Deployment/contour", "PodDisruptionBudget/contour", "Secret/contourcert", "Service/contour"}
	allObjects   = slices.Concat(envoyObjects, relayObjects)
)

// objects returns all in the site's namespace, by kind and name.
func (s *site) objects() map[string]client.Object {
	s.Helper()
	found := map[string]client.Object{}
	for kind, list := range map[string]client.ObjectList{
		"ConfigMap": &corev1.ConfigMapList{}, "Secret": &corev1.SecretList{}, "Service": &corev1.ServiceList{},
		"DaemonSet": &appsv1.DaemonSetList{}, "Deployment": &appsv1.DeploymentList{}, "PodDisruptionBudget": &policyv1.PodDisruptionBudgetList{},
	} {
		must(s, s.api.Client.List(s.Context(), list, client.InNamespace(s.name)))
		items, err := meta.ExtractList(list)
		must(s, err)
		for _, item := range items {
			found[kind+"/"+item.(client.Object).GetName()] = item.(client.Object)
		}
	}
	return found
}

// versions changes with any write to the site's objects.
func (s *site) versions() map[string]string {
	versions := map[string]string{}
	for name, object := range s.objects() {
		versions[name] = object.GetResourceVersion()
	}
	return versions
}

func (s *site) awaitObjects(names ...string) (found map[string]client.Object) {
	s.Helper()
	testkit.Eventually(s, func() error {
		found = s.objects()
		if got := slices.Sorted(maps.Keys(found)); !slices.Equal(got, slices.Sorted(slices.Values(names))) {
			return fmt.Errorf("namespace %s has %v, want %v", s.name, got, names)
		}
		return nil
	})
	return found
}

// reportDaemonSet plays its controller, with two nodes.
func (s *site) reportDaemonSet(available int32) {
	s.Helper()
	set := get(s, "envoy", &appsv1.DaemonSet{})
	set.Status = appsv1.DaemonSetStatus{
		ObservedGeneration: set.Generation, DesiredNumberScheduled: 2, CurrentNumberScheduled: 2, UpdatedNumberScheduled: 2,
		NumberReady: available, NumberAvailable: available,
	}
	must(s, s.api.Client.Status().Update(s.Context(), set))
}

// reportDeployment plays its controller.
func (s *site) reportDeployment(name string, available int32, verdict corev1.ConditionStatus) {
	s.Helper()
	deployment := get(s, name, &appsv1.Deployment{})
	deployment.Status = appsv1.DeploymentStatus{
		ObservedGeneration: deployment.Generation, Replicas: *deployment.Spec.Replicas, UpdatedReplicas: *deployment.Spec.Replicas,
		ReadyReplicas: available, AvailableReplicas: available,
		Conditions: []appsv1.DeploymentCondition{{Type: appsv1.DeploymentAvailable, Status: verdict}},
	}
	must(s, s.api.Client.Status().Update(s.Context(), deployment))
}

// startPod creates a ready Pod of a template, in the site's namespace.
func (s *site) startPod(name string, template corev1.PodTemplateSpec) *corev1.Pod {
	s.Helper()
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Namespace, pod.Name = s.name, name
	must(s, s.api.Client.Create(s.Context(), pod))
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	must(s, s.api.Client.Status().Update(s.Context(), pod))
	return pod
}
