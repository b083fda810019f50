// Package envoydeployment_test runs EnvoyDeployments against a real API server,
// pennant and Envoy. The tests play the Deployment controller and the kubelet.
package envoydeployment_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	marin3rv1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	operatorv1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestEnvoyDeployment(t *testing.T) {
	cluster := testenv.Shared(t)
	pennant := cluster.StartReplica(t)
	for name, test := range map[string]func(*world){
		"defaults": testDefaults, "every field": testEveryField, "schema": testSchema, "autoscaler": testAutoscaler,
		"marin3r's objects": testForeignDeployment, "invalid edit": testInvalidEdit,
		"membership": testMembership, "shared and rejected": testSharedAndRejected, "edit that cannot roll": testEditThatCannotRoll,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(&world{t, cluster, cluster.Namespace(t), pennant.XDS})
		})
	}
}

// world is one namespace.
type world struct {
	*testing.T
	cluster        *testenv.APIServer
	namespace, xds string
}

// prefix and an EnvoyDeployment's name are the name of its objects.
const prefix = "marin3r-envoydeployment-"

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func expect[T any](w *world, what string, got, want T) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func parse[T any](w *world, text string) (value T) {
	w.Helper()
	w.must(yaml.UnmarshalStrict([]byte(text), &value))
	return value
}

// tryApply sends the text as it is, which a typed object could not hold.
func (w *world) tryApply(apiVersion, kind, name, spec string) error {
	object := parse[*unstructured.Unstructured](w, fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s}, spec: {%s}}", apiVersion, kind, w.namespace, name, spec))
	return w.cluster.Client.Apply(w.Context(), client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("test"))
}

func (w *world) tryDeploy(name, spec string) error {
	return w.tryApply("operator.marin3r.3scale.net/v1alpha1", "EnvoyDeployment", name, spec)
}

func (w *world) deploy(name, spec string) {
	w.Helper()
	w.must(w.tryDeploy(name, spec))
}

// configure applies an EnvoyConfig with one cluster, given in flow style.
func (w *world) configure(name, cluster string) *marin3rv1.EnvoyConfig {
	w.Helper()
	w.must(w.tryApply("marin3r.3scale.net/v1alpha1", "EnvoyConfig", name, fmt.Sprintf("nodeID: node-%s, resources: [{type: cluster, value: {%s}}]", name, cluster)))
	return get(w, name, &marin3rv1.EnvoyConfig{})
}

func await[T client.Object](w *world, name string, empty T, wanted func(T) bool) T {
	w.Helper()
	return testenv.Await(w, w.cluster, w.namespace, name, empty, func(object T) error {
		if !wanted(object) {
			text, _ := yaml.Marshal(object)
			return fmt.Errorf("not as wanted:\n%s", text)
		}
		return nil
	})
}

func get[T client.Object](w *world, name string, empty T) T {
	w.Helper()
	return await(w, name, empty, func(T) bool { return true })
}

func (w *world) exists(name string, object client.Object) bool {
	w.Helper()
	err := w.cluster.Client.Get(w.Context(), client.ObjectKey{Namespace: w.namespace, Name: name}, object)
	w.must(client.IgnoreNotFound(err))
	return err == nil
}

func (w *world) awaitGone(name string, objects ...client.Object) {
	w.Helper()
	testkit.Eventually(w, func() error {
		for _, object := range objects {
			if w.exists(name, object) {
				return fmt.Errorf("%T %s is still there", object, name)
			}
		}
		return nil
	})
}

func (w *world) patch(object client.Object, patch string) {
	w.Helper()
	w.must(w.cluster.Client.Patch(w.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch))))
}

func has(conditions []metav1.Condition, generation int64, kind, reason, text string) bool {
	c := meta.FindStatusCondition(conditions, kind)
	return c != nil && c.ObservedGeneration == generation && c.Reason == reason && strings.Contains(c.Message, text)
}

// condition waits for one of the current generation. A true one has its type as its reason.
func (w *world) condition(name, kind, reason, text string) *operatorv1.EnvoyDeployment {
	w.Helper()
	return await(w, name, &operatorv1.EnvoyDeployment{}, func(d *operatorv1.EnvoyDeployment) bool {
		return has(d.Status.Conditions, d.Generation, kind, reason, text)
	})
}

// written waits until the objects are those of the current spec, and returns the Deployment.
func (w *world) written(name string) *appsv1.Deployment {
	w.Helper()
	w.condition(name, "Ready", "RollingOut", "yet to be seen")
	return get(w, prefix+name, &appsv1.Deployment{})
}

func (w *world) certificate(name string) *x509.Certificate {
	w.Helper()
	data := get(w, prefix+name, &corev1.Secret{}).Data
	pair, err := tls.X509KeyPair(data["tls.crt"], data["tls.key"])
	w.must(err)
	return pair.Leaf
}

// readyPod makes a Pod of a Deployment, and reports both as available.
func (w *world) readyPod(d *appsv1.Deployment, name string) *corev1.Pod {
	w.Helper()
	template := d.Spec.Template.DeepCopy()
	template.Namespace, template.Name = w.namespace, name
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	w.must(w.cluster.Client.Create(w.Context(), pod))
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	w.must(w.cluster.Client.Status().Update(w.Context(), pod))
	status := fmt.Appendf(nil, `{"status": {"observedGeneration": %d, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1}}`, d.Generation)
	w.must(w.cluster.Client.Status().Patch(w.Context(), d, client.RawPatch(types.MergePatchType, status)))
	return pod
}

// mount writes a Pod's current credentials to a folder.
func (w *world) mount(dir string, pod *corev1.Pod) {
	w.Helper()
	secret := get(w, prefix+pod.Labels["app.kubernetes.io/instance"], &corev1.Secret{})
	w.must(bootstrap.WriteDir(dir, bootstrap.Options{NodeID: pod.Name, XDSAddress: w.xds}, secret))
}

// run starts a Pod's Envoy, and returns it with its folder.
func (w *world) run(pod *corev1.Pod) (*testenv.FleetProxy, string) {
	w.Helper()
	dir := w.TempDir()
	w.mount(dir, pod)
	return testenv.EnvoyIn(w, dir, provision.PortableArgs(pod.Spec.Containers[0].Args)...), dir
}

func (w *world) awaitPage(envoy *testenv.FleetProxy, path, text string) {
	w.Helper()
	testkit.Eventually(w, func() error {
		page, err := envoy.Ask(path)
		if err == nil && !strings.Contains(page, text) {
			err = fmt.Errorf("%s lacks %q:\n%s", path, text, page)
		}
		return err
	})
}
