//go:build linux

package gateway_test

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

// tenant is a namespace, with a class of that name and a Gateway named edge.
type tenant struct {
	*testing.T
	api       *testenv.APIServer
	pennant   *testenv.Replica
	namespace string

	http, https int // the ports for listeners
	web         webtest.Client
}

// outcomes has the backend or the status that answers each URL.
type outcomes = map[string]string

func newTenant(t *testing.T, api *testenv.APIServer, pennant *testenv.Replica, namespace string) *tenant {
	t.Helper()
	x := &tenant{T: t, api: api, pennant: pennant, namespace: namespace, http: testkit.FreePort(t), https: testkit.FreePort(t)}
	x.web = webtest.Client{HTTP: testenv.Loopback(x.http), HTTPS: testenv.Loopback(x.https)}
	x.must(api.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
	x.contour("replicas: 0")
	x.put("GatewayClass", namespace, "controllerName: %s", x.controller())
	return x
}

func (x *tenant) must(err error) {
	x.Helper()
	testkit.Must(x, err)
}

func (x *tenant) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: x.namespace, Name: name}
}

func (x *tenant) controller() gatewayv1.GatewayController {
	return gatewayv1.GatewayController("pennant.test/" + x.namespace)
}

func (x *tenant) apply(format string, args ...any) client.Object {
	x.Helper()
	object, err := x.api.Apply(x, x.namespace, fmt.Sprintf(format, args...))
	x.must(err)
	return object
}

// put creates or replaces an object of Gateway API.
func (x *tenant) put(kind, name, spec string, args ...any) client.Object {
	x.Helper()
	return x.apply("{apiVersion: gateway.networking.k8s.io/v1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, fmt.Sprintf(spec, args...))
}

func (x *tenant) delete(object client.Object) {
	x.Helper()
	x.must(x.api.Client.Delete(x.Context(), object))
}

func (x *tenant) contour(fields string) {
	x.Helper()
	x.apply(`{apiVersion: operator.projectcontour.io/v1alpha1, kind: Contour, metadata: {name: contour}, spec: {namespace: {name: %s-contour},
		gatewayControllerName: %s, networkPublishing: {envoy: {type: ClusterIPService}}, %s}}`, x.namespace, x.controller(), fields)
}

func (x *tenant) gateway(spec string, args ...any) {
	x.Helper()
	x.put("Gateway", "edge", "gatewayClassName: %s, %s", x.namespace, fmt.Sprintf(spec, args...))
}

func (x *tenant) httpListener() string {
	return fmt.Sprintf("{name: http, protocol: HTTP, port: %d}", x.http)
}

func (x *tenant) httpsListener(name, host, secret string) string {
	return fmt.Sprintf("{name: %s, protocol: HTTPS, port: %d, hostname: %q, tls: {certificateRefs: [{name: %s}]}}", name, x.https, host, secret)
}

func (x *tenant) route(name, spec string, args ...any) client.Object {
	x.Helper()
	return x.put("HTTPRoute", name, "parentRefs: [{name: edge}], %s", fmt.Sprintf(spec, args...))
}

// rule sends a prefix to a Service.
func rule(prefix, service string, more ...string) string {
	return fmt.Sprintf("{matches: [{path: {value: %s}}], backendRefs: [{name: %s, port: 80}], %s}", prefix, service, strings.Join(more, ", "))
}

// apps makes a Service and a backend of each name.
func (x *tenant) apps(names ...string) {
	x.Helper()
	for _, name := range names {
		x.service(name, x.backend(name))
	}
}

func (x *tenant) backend(name string) netip.AddrPort {
	x.Helper()
	return (&webtest.Backend{Name: name, IP: testenv.PodIPv4}).Start(x).Address
}

// listen returns a listener on an address that an EndpointSlice may have.
func (x *tenant) listen() (net.Listener, netip.AddrPort) {
	x.Helper()
	listener, err := net.Listen("tcp", testenv.PodIPv4+":0")
	x.must(err)
	x.Cleanup(func() { _ = listener.Close() })
	return listener, netip.MustParseAddrPort(listener.Addr().String())
}

func (x *tenant) service(name string, endpoints ...netip.AddrPort) {
	x.Helper()
	for i, endpoint := range endpoints {
		x.apply(`{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: %s-%d, labels: {kubernetes.io/service-name: %[1]s}},
			addressType: IPv4, ports: [{port: %[3]d}], endpoints: [{addresses: [%s]}]}`, name, i, endpoint.Port(), endpoint.Addr())
	}
	x.apply("{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {clusterIP: None, ports: [{port: 80}]}}", name)
}

// issue makes or renews a Secret, and returns its certificate.
func (x *tenant) issue(secret, host string) string {
	x.Helper()
	chain, key := webtest.Certificate(x, host)
	x.apply("{apiVersion: v1, kind: Secret, metadata: {name: %s}, type: kubernetes.io/tls, stringData: {tls.crt: %q, tls.key: %q}}", secret, chain, key)
	return string(chain)
}

// bootstrap returns the folder for an Envoy of the Gateway. The flags are those of pennant bootstrap.
func (x *tenant) bootstrap(flags ...string) string {
	x.Helper()
	await(x, "edge-gateway", &appsv1.Deployment{}, func(*appsv1.Deployment) error { return nil })
	return x.api.Bootstrap(x, "gateway/"+x.namespace+"/edge", x.pennant.XDS, flags...)
}

func (x *tenant) startEnvoy(flags ...string) *testenv.FleetProxy {
	x.Helper()
	proxy := testenv.EnvoyIn(x, x.bootstrap(flags...), "--drain-time-s", "1")
	proxy.ForbidRejections(x)
	return proxy
}

// serveHTTP starts a Gateway with one plain listener.
func (x *tenant) serveHTTP() *testenv.FleetProxy {
	x.Helper()
	x.gateway("listeners: [%s]", x.httpListener())
	return x.startEnvoy()
}

// expect waits for the outcomes, and then asks once more: a URL that must not
// be served shows nothing until those written after it are.
func (x *tenant) expect(want outcomes) {
	x.Helper()
	x.web.Await(x, want)
	x.must(x.web.Check(want))
}

func await[T client.Object](x *tenant, name string, empty T, check func(T) error) T {
	x.Helper()
	return testenv.Await(x, x.api, x.namespace, name, empty, check)
}

// hasReason checks a condition of an object's current generation.
func hasReason(object client.Object, conditions []metav1.Condition, conditionType, reason string) error {
	if c := meta.FindStatusCondition(conditions, conditionType); c == nil || c.Reason != reason || c.ObservedGeneration != object.GetGeneration() {
		return fmt.Errorf("%s is not %s in generation %d: %+v", conditionType, reason, object.GetGeneration(), conditions)
	}
	return nil
}

func (x *tenant) awaitGateway(conditionType, reason string) *gatewayv1.Gateway {
	x.Helper()
	return await(x, "edge", &gatewayv1.Gateway{}, func(g *gatewayv1.Gateway) error { return hasReason(g, g.Status.Conditions, conditionType, reason) })
}

func (x *tenant) awaitRoute(name, conditionType, reason string) *gatewayv1.HTTPRoute {
	x.Helper()
	return await(x, name, &gatewayv1.HTTPRoute{}, func(route *gatewayv1.HTTPRoute) error {
		for _, entry := range route.Status.Parents {
			if entry.ControllerName == x.controller() {
				return hasReason(route, entry.Conditions, conditionType, reason)
			}
		}
		return errors.New("the status has no entry of Pennant's")
	})
}

func same[T any](x *tenant, what string, got, want T) {
	x.Helper()
	if !reflect.DeepEqual(got, want) {
		x.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}
