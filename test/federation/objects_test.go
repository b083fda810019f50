//go:build linux

package federation_test

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func exists[T client.Object](T) error { return nil }

func same[T any](w *world, what string, got, want T) {
	w.Helper()
	if !reflect.DeepEqual(got, want) {
		w.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func (w *world) contains(what, text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Errorf("%s lacks %q: %s", what, part, text)
		}
	}
}

// in is a namespace that exists.
func (w *world) in(c *cluster, namespace string) *edgetest.Tenant {
	return &edgetest.Tenant{T: w.T, Site: &c.Site, Namespace: namespace}
}

func (w *world) apply(c *cluster, namespace, format string, args ...any) client.Object {
	w.Helper()
	object, err := c.API.Apply(w, namespace, fmt.Sprintf(format, args...))
	w.must(err)
	return object
}

// patch merges JSON into an object, during a clean-up too.
func (w *world) patch(c *cluster, object client.Object, format string, args ...any) {
	w.Helper()
	w.must(c.API.Client.Patch(context.Background(), object, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, args...))))
}

// backend starts one in a Pod.
func (w *world) backend(name string, pod *testenv.Pod) (backend *webtest.Backend) {
	w.Helper()
	pod.Enter(w, func() { backend = (&webtest.Backend{Name: name, IP: pod.IPs[0]}).Start(w) })
	return backend
}

// serve gives a cluster's Service web one backend, which has the cluster's name.
func (w *world) serve(c *cluster, namespace string, pod *testenv.Pod) *webtest.Backend {
	w.Helper()
	backend := w.backend(c.name, pod)
	w.in(c, namespace).Slice("web", "a", "http", backend, discoveryv1.EndpointConditions{})
	return backend
}

// withoutLocalBackend takes east's backend of shop/web away, until restore is called or the case ends.
func (w *world) withoutLocalBackend() (restore func()) {
	w.Helper()
	slice := &discoveryv1.EndpointSlice{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web-a"}}
	w.patch(w.east, slice, `{"endpoints": []}`)
	restore = func() { w.patch(w.east, slice, `{"endpoints": [{"addresses": [%q]}]}`, w.east.backends.IPs[0]) }
	w.Cleanup(restore)
	return restore
}

// share makes a namespace with a Service web in both clusters, and has east's Contour serve it under the URL returned.
func (w *world) share(namespace string, globalIn ...*cluster) string {
	w.Helper()
	for _, c := range []*cluster{w.east, w.west} {
		c.Tenant(w.T, namespace).Service("web")
	}
	for _, c := range globalIn {
		w.annotate(c, namespace, "pennant.dev/global", "true")
	}
	w.apply(w.east, namespace, `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web},
		spec: {rules: [{host: %s.test, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}}`, namespace)
	return "http://" + namespace + ".test/"
}

// annotate sets an annotation of a Service web.
func (w *world) annotate(c *cluster, namespace, key, value string) {
	w.Helper()
	w.patch(c, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "web"}}, `{"metadata": {"annotations": {%q: %q}}}`, key, value)
}

func clusterNamed(name string) *clusterv1.Cluster {
	return &clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

// awaitCluster waits for a state and some conditions, each written TYPE=STATUS/REASON.
func (w *world) awaitCluster(c *cluster, name, state string, conditions ...string) clusterv1.ClusterStatus {
	w.Helper()
	return testenv.Await(w, c.API, "", name, &clusterv1.Cluster{}, func(object *clusterv1.Cluster) error {
		has := map[string]bool{}
		for _, c := range object.Status.Conditions {
			has[fmt.Sprintf("%s=%s/%s", c.Type, c.Status, c.Reason)] = c.ObservedGeneration == object.Generation
		}
		holds := object.Status.State == state
		for _, condition := range conditions {
			holds = holds && has[condition]
		}
		if !holds {
			return fmt.Errorf("in %s, Cluster %s is not %s with %q: %+v", c.name, name, state, conditions, object.Status)
		}
		return nil
	}).Status
}

func hasReason(object client.Object, conditions []metav1.Condition, conditionType, reason string) error {
	if c := meta.FindStatusCondition(conditions, conditionType); c == nil || c.Reason != reason || c.ObservedGeneration != object.GetGeneration() {
		return fmt.Errorf("%s of %s is not %s: %+v", conditionType, object.GetName(), reason, conditions)
	}
	return nil
}

func (w *world) awaitMesh(c *cluster, namespace, name, conditionType, reason string) meshv1.MeshStatus {
	w.Helper()
	return testenv.Await(w, c.API, namespace, name, &meshv1.Mesh{}, func(m *meshv1.Mesh) error {
		return hasReason(m, m.Status.Conditions, conditionType, reason)
	}).Status
}

func (w *world) awaitGroup(namespace, name, conditionType, reason string) *meshv1.NodeGroup {
	w.Helper()
	return testenv.Await(w, w.west.API, namespace, name, &meshv1.NodeGroup{}, func(g *meshv1.NodeGroup) error {
		return hasReason(g, g.Status.Conditions, conditionType, reason)
	})
}

// ownMesh makes a namespace in west alone, with the Mesh solo.
func (w *world) ownMesh(namespace, spec string) {
	w.Helper()
	w.west.Tenant(w.T, namespace)
	w.apply(w.west, namespace, "{apiVersion: mesh.webmesh.io/v1, kind: Mesh, metadata: {name: solo}, spec: {%s}}", spec)
}

// leaf returns the Secret of an identity, once there is one.
func (w *world) leaf(c *cluster, namespace, identity string) (leaf *corev1.Secret) {
	w.Helper()
	testkit.Eventually(w, func() error {
		var secrets corev1.SecretList
		w.must(c.API.Client.List(w.Context(), &secrets, client.InNamespace(namespace), client.HasLabels{"pennant.dev/mesh-leaf"}))
		for i := range secrets.Items {
			if leaf = &secrets.Items[i]; w.certificate(leaf.Data["tls.crt"]).URIs[0].String() == identity {
				return nil
			}
		}
		return fmt.Errorf("none of %d leaves is of %s", len(secrets.Items), identity)
	})
	return leaf
}
