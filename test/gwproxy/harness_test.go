// Package gwproxy_test sends requests through the real Envoys of GWProxies.
package gwproxy_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// outcomes has the backend or the status that answers each URL.
type outcomes = map[string]string

// tenant is a namespace of its own, with the group edge and the GWProxy gw once it has applied them.
type tenant struct {
	*testing.T
	// Client reaches the ports http and https, on which a test may have gw listen.
	webtest.Client
	http, https int

	api       *testenv.APIServer
	pennant   *testenv.Replica
	namespace string
}

// runCases runs cases in parallel under one replica. Tests share the API server, so they take turns.
func runCases(t *testing.T, cases map[string]func(*tenant)) {
	t.Helper()
	api := testenv.Shared(t)
	pennant := api.StartReplica(t)
	for name, run := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := &tenant{T: t, http: testkit.FreePort(t), https: testkit.FreePort(t), api: api, pennant: pennant, namespace: api.Namespace(t)}
			x.HTTP, x.HTTPS = testenv.Loopback(x.http), testenv.Loopback(x.https)
			t.Cleanup(func() {
				for _, kind := range []client.Object{&epicv1.GWProxy{}, &epicv1.LoadBalancer{}, &epicv1.GWRoute{}} {
					x.must(api.Client.DeleteAllOf(context.Background(), kind, client.InNamespace(x.namespace)))
				}
			})
			run(x)
		})
	}
}

func (x *tenant) must(err error) {
	x.Helper()
	if err != nil {
		x.Fatal(err)
	}
}

func (x *tenant) apply(manifests ...string) {
	x.Helper()
	x.api.Kubectl(x, strings.Join(manifests, "\n---\n"), "-n", x.namespace, "apply", "-f", "-")
}

func manifest(kind, name, spec string) string {
	return fmt.Sprintf("apiVersion: epic.acnodal.io/v1\nkind: %s\nmetadata: {name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: edge}}\nspec: {%s}", kind, name, spec)
}

func group(spec string) string { return manifest("LBServiceGroup", "edge", spec) }

// proxy is gw, with the listeners given.
func proxy(listeners ...string) string {
	return manifest("GWProxy", "gw", "gateway: {listeners: ["+strings.Join(listeners, ", ")+"]}")
}

// httpListener is the listener web on the tenant's plain port.
func (x *tenant) httpListener() string {
	return fmt.Sprintf("{name: web, protocol: HTTP, port: %d}", x.http)
}

// httpRoute is a route of gw. The fields are those of its HTTPRouteSpec.
func httpRoute(name, fields string) string {
	return manifest("GWRoute", name, "http: {parentRefs: [{name: gw}], "+fields+"}")
}

// slice has one backend for the routes that name parent.
func slice(name, parent string, port uint16, ready bool) string {
	return manifest("GWEndpointSlice", name, fmt.Sprintf(
		"parentRef: {uid: %s}, addressType: IPv4, ports: [{port: %d}], endpoints: [{addresses: [127.0.0.1], conditions: {ready: %t}}]", parent, port, ready))
}

// backends starts a backend for each name, by which routes can then refer to it.
func (x *tenant) backends(names ...string) {
	x.Helper()
	var manifests []string
	for _, name := range names {
		manifests = append(manifests, slice(name, name, (&webtest.Backend{Name: name}).Start(x).Address.Port(), true))
	}
	x.apply(manifests...)
}

// envoy starts a proxy of gw. The flags are those of pennant bootstrap.
func (x *tenant) envoy(flags ...string) *testenv.FleetProxy {
	x.Helper()
	return x.api.FleetEnvoy(x, "gwproxy/"+x.namespace+"/gw", x.pennant.XDS, flags...)
}

// awaitProxy waits until a condition of gw has a reason.
func (x *tenant) awaitProxy(conditionType, reason string) *epicv1.GWProxy {
	x.Helper()
	return testenv.Await(x, x.api, x.namespace, "gw", &epicv1.GWProxy{}, func(p *epicv1.GWProxy) error {
		return hasReason(p, p.Status.Conditions, conditionType, reason)
	})
}

// awaitRoute waits until a route's Accepted has a reason, and returns its message.
func (x *tenant) awaitRoute(name, reason string) string {
	x.Helper()
	return testenv.Await(x, x.api, x.namespace, name, &epicv1.GWRoute{}, func(route *epicv1.GWRoute) error {
		return hasReason(route, route.Status.Conditions, "Accepted", reason)
	}).Status.Conditions[0].Message
}

func hasReason(object metav1.Object, conditions []metav1.Condition, conditionType, reason string) error {
	if c := meta.FindStatusCondition(conditions, conditionType); c == nil || c.Reason != reason || c.ObservedGeneration != object.GetGeneration() {
		return fmt.Errorf("want %s with reason %s; the conditions are %+v", conditionType, reason, conditions)
	}
	return nil
}
