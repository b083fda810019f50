//go:build linux

package edgetest

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

// Site is what the cases share.
type Site struct {
	API     *testenv.APIServer
	Pennant *testenv.Replica
	Common  *Edge
}

// Edge is a Contour and one of its Envoys.
type Edge struct {
	*testenv.FleetProxy
	webtest.Client
	Contour *operatorv1.Contour
}

// Tenant is a namespace, and the edge that serves its routes.
type Tenant struct {
	*testing.T
	*Site
	Edge      *Edge
	Namespace string
	Class     string // of its routes
}

// Outcomes has the backend or the status that answers each URL.
type Outcomes = map[string]string

// NewSite starts an API server, pennant, and a Contour with an empty spec.
func NewSite(t *testing.T) *Site {
	t.Helper()
	s := &Site{API: testenv.Cluster(t)}
	s.Pennant = s.API.StartReplica(t, "--allow-loopback-backends=false")
	x := s.Tenant(t, "admin")
	contour := &operatorv1.Contour{ObjectMeta: x.Meta("common")}
	x.Must(s.API.Client.Create(t.Context(), contour))
	s.Common = x.startEnvoy(contour, 8080, 8443)
	return s
}

// Tenant makes a namespace on the common edge.
func (s *Site) Tenant(t *testing.T, namespace string) *Tenant {
	t.Helper()
	x := &Tenant{T: t, Site: s, Edge: s.Common, Namespace: namespace}
	x.Must(s.API.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
	return x
}

// Neighbour is another namespace with the same edge and class.
func (x *Tenant) Neighbour(namespace string) *Tenant {
	x.Helper()
	other := x.Tenant(x.T, namespace)
	other.Edge, other.Class = x.Edge, x.Class
	return other
}

// OwnContour moves the tenant to a new Contour, whose class is the namespace's name.
func (x *Tenant) OwnContour(name string, spec operatorv1.ContourSpec, bootstrapFlags ...string) *Edge {
	x.Helper()
	x.Class = x.Namespace
	if spec.IngressClassName == "" {
		spec.IngressClassName = x.Class
	}
	http, https := testkit.FreePort(x), testkit.FreePort(x)
	spec.Namespace.Name = x.Namespace + "-" + name
	spec.NetworkPublishing.Envoy.ContainerPorts = []operatorv1.ContainerPort{
		{Name: "http", PortNumber: int32(http)}, {Name: "https", PortNumber: int32(https)},
	}
	contour := &operatorv1.Contour{ObjectMeta: x.Meta(name), Spec: spec}
	x.Must(x.API.Client.Create(x.Context(), contour))
	x.Edge = x.startEnvoy(contour, http, https, bootstrapFlags...)
	return x.Edge
}

func (x *Tenant) startEnvoy(contour *operatorv1.Contour, http, https int, flags ...string) *Edge {
	x.Helper()
	// On a busy machine this can take longer than pennant bootstrap waits.
	testenv.Await(x, x.API, contour.Spec.Namespace.Name, "envoycert", &corev1.Secret{}, func(*corev1.Secret) error { return nil })
	dir := x.API.Bootstrap(x, "contour/"+contour.Namespace+"/"+contour.Name, x.Pennant.XDS, flags...)
	proxy := testenv.EnvoyIn(x, dir, "--file-flush-interval-msec", "100")
	proxy.ForbidRejections(x)
	return &Edge{
		FleetProxy: proxy,
		Client:     webtest.Client{HTTP: testenv.Loopback(http), HTTPS: testenv.Loopback(https)},
		Contour:    contour,
	}
}

// Must ends the test if there is an error.
func (x *Tenant) Must(err error) {
	x.Helper()
	if err != nil {
		x.Fatal(err)
	}
}

// Meta names an object of the namespace.
func (x *Tenant) Meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: x.Namespace, Name: name}
}

// Put creates or updates an object, which edit is to fill in.
func (x *Tenant) Put(object client.Object, edit func()) {
	x.Helper()
	x.Must(retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		_, err := controllerutil.CreateOrUpdate(x.Context(), x.API.Client, object, func() error {
			edit()
			return nil
		})
		return err
	}))
}

// Delete deletes an object, which must exist.
func (x *Tenant) Delete(object client.Object) {
	x.Helper()
	x.Must(x.API.Client.Delete(x.Context(), object))
}

// EditContour changes the spec of the tenant's Contour.
func (x *Tenant) EditContour(edit func(*operatorv1.ContourSpec)) {
	x.Helper()
	before := x.Edge.Contour.DeepCopy()
	edit(&x.Edge.Contour.Spec)
	x.Must(x.API.Client.Patch(x.Context(), x.Edge.Contour, client.MergeFrom(before)))
}

// Assign gives the Service of the tenant's Envoys the addresses of a load balancer.
func (x *Tenant) Assign(addresses ...corev1.LoadBalancerIngress) {
	x.Helper()
	service := testenv.Await(x, x.API, x.Edge.Contour.Spec.Namespace.Name, "envoy", &corev1.Service{}, func(*corev1.Service) error { return nil })
	before := service.DeepCopy()
	service.Status.LoadBalancer.Ingress = addresses
	x.Must(x.API.Client.Status().Patch(x.Context(), service, client.MergeFrom(before)))
}

// Expect waits for the outcomes, and then asks once more: a URL that must not
// be served shows nothing until those written after it are.
func (x *Tenant) Expect(want Outcomes) {
	x.Helper()
	x.Edge.Await(x, want)
	x.Must(x.Edge.Check(want))
}

// Dial opens a connection that ends with the test.
func (x *Tenant) Dial(url string) *webtest.Conn {
	x.Helper()
	conn, err := x.Edge.Dial(url)
	x.Must(err)
	x.Cleanup(func() { _ = conn.Close() })
	return conn
}

// Outlive waits until a new object would be younger. Ages are in whole seconds.
func Outlive(object client.Object) {
	time.Sleep(time.Until(object.GetCreationTimestamp().Add(time.Second)))
}

// Same fails the test unless two values are equal.
func Same[T comparable](x testing.TB, what string, got, want T) {
	x.Helper()
	if got != want {
		x.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// Becomes waits for a value.
func Becomes[T comparable](x testing.TB, what string, get func() T, want T) {
	x.Helper()
	testkit.Eventually(x, func() error {
		if got := get(); got != want {
			return fmt.Errorf("%s: got %#v, want %#v", what, got, want)
		}
		return nil
	})
}
