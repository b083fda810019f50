//go:build linux

package ingress_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

// site is what the cases share.
type site struct {
	api     *testenv.APIServer
	pennant *testenv.Replica
	common  *edge
}

// edge is a Contour and one of its Envoys.
type edge struct {
	*testenv.FleetProxy
	webtest.Client
	contour *operatorv1.Contour
}

// tenant is a namespace, and the edge that serves its Ingresses.
type tenant struct {
	*testing.T
	*site
	edge      *edge
	namespace string
	class     string // of its Ingresses
}

// outcomes has the backend or the status that answers each URL.
type outcomes = map[string]string

func newSite(t *testing.T) *site {
	t.Helper()
	s := &site{api: testenv.Cluster(t)}
	s.pennant = s.api.StartReplica(t, "--allow-loopback-backends=false")
	x := s.tenant(t, "admin")
	contour := &operatorv1.Contour{ObjectMeta: x.meta("common")}
	x.must(s.api.Client.Create(t.Context(), contour))
	s.common = x.startEnvoy(contour, 8080, 8443)
	return s
}

func (s *site) tenant(t *testing.T, namespace string) *tenant {
	t.Helper()
	x := &tenant{T: t, site: s, edge: s.common, namespace: namespace}
	x.must(s.api.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
	return x
}

// neighbour is another namespace with the same edge and class.
func (x *tenant) neighbour(namespace string) *tenant {
	x.Helper()
	other := x.tenant(x.T, namespace)
	other.edge, other.class = x.edge, x.class
	return other
}

// ownContour moves the tenant to a new Contour, whose class is the namespace's name.
func (x *tenant) ownContour(name string, spec operatorv1.ContourSpec, bootstrapFlags ...string) *edge {
	x.Helper()
	x.class = x.namespace
	if spec.IngressClassName == "" {
		spec.IngressClassName = x.class
	}
	http, https := testenv.FreePort(x), testenv.FreePort(x)
	spec.Namespace.Name = x.namespace + "-" + name
	spec.NetworkPublishing.Envoy.ContainerPorts = []operatorv1.ContainerPort{
		{Name: "http", PortNumber: int32(http)}, {Name: "https", PortNumber: int32(https)},
	}
	contour := &operatorv1.Contour{ObjectMeta: x.meta(name), Spec: spec}
	x.must(x.api.Client.Create(x.Context(), contour))
	x.edge = x.startEnvoy(contour, http, https, bootstrapFlags...)
	return x.edge
}

func (x *tenant) startEnvoy(contour *operatorv1.Contour, http, https int, flags ...string) *edge {
	x.Helper()
	// On a busy machine this can take longer than pennant bootstrap waits.
	testenv.Await(x, x.api, contour.Spec.Namespace.Name, "envoycert", &corev1.Secret{}, func(*corev1.Secret) error { return nil })
	dir := x.api.Bootstrap(x, "contour/"+contour.Namespace+"/"+contour.Name, x.pennant.XDS, flags...)
	proxy := testenv.EnvoyIn(x, dir, "--file-flush-interval-msec", "100")
	proxy.ForbidRejections(x)
	return &edge{
		FleetProxy: proxy,
		Client:     webtest.Client{HTTP: testenv.Loopback(http), HTTPS: testenv.Loopback(https)},
		contour:    contour,
	}
}

func (x *tenant) must(err error) {
	x.Helper()
	if err != nil {
		x.Fatal(err)
	}
}

func (x *tenant) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: x.namespace, Name: name}
}

// put creates or updates an object, which edit is to fill in.
func (x *tenant) put(object client.Object, edit func()) {
	x.Helper()
	x.must(retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		_, err := controllerutil.CreateOrUpdate(x.Context(), x.api.Client, object, func() error {
			edit()
			return nil
		})
		return err
	}))
}

func (x *tenant) delete(object client.Object) {
	x.Helper()
	x.must(x.api.Client.Delete(x.Context(), object))
}

func (x *tenant) editContour(edit func(*operatorv1.ContourSpec)) {
	x.Helper()
	before := x.edge.contour.DeepCopy()
	edit(&x.edge.contour.Spec)
	x.must(x.api.Client.Patch(x.Context(), x.edge.contour, client.MergeFrom(before)))
}

// expect waits for the outcomes, and then asks once more: a URL that must not
// be served shows nothing until those written after it are.
func (x *tenant) expect(want outcomes) {
	x.Helper()
	x.edge.Await(x, want)
	x.must(x.edge.Check(want))
}

// expectEvent waits for a warning on an Ingress, which must hold some texts.
func (x *tenant) expectEvent(ingress, reason string, texts ...string) {
	x.Helper()
	message := x.api.AwaitEvent(x, x.namespace, "Ingress", ingress, reason)
	for _, text := range texts {
		if !strings.Contains(message, text) {
			x.Errorf("the %s Event of %s lacks %q: %s", reason, ingress, text, message)
		}
	}
}

// dial opens a connection that ends with the test.
func (x *tenant) dial(url string) *webtest.Conn {
	x.Helper()
	conn, err := x.edge.Dial(url)
	x.must(err)
	x.Cleanup(func() { _ = conn.Close() })
	return conn
}

// outlive waits until a new object would be younger. Ages are in whole seconds.
func outlive(object client.Object) {
	time.Sleep(time.Until(object.GetCreationTimestamp().Add(time.Second)))
}

func same[T comparable](x *tenant, what string, got, want T) {
	x.Helper()
	if got != want {
		x.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func becomes[T comparable](x *tenant, what string, get func() T, want T) {
	x.Helper()
	testenv.Eventually(x, func() error {
		if got := get(); got != want {
			return fmt.Errorf("%s: got %#v, want %#v", what, got, want)
		}
		return nil
	})
}
