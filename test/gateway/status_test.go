//go:build linux

package gateway_test

import (
	"errors"
	"fmt"
	"syscall"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
)

func testProgrammed(x *tenant) {
	x.apps("web")
	x.gateway("listeners: [%s]", x.httpListener())
	x.awaitGateway("Programmed", "NoResources")
	proxy := x.startEnvoy()
	gateway := x.awaitGateway("Programmed", "Programmed")
	x.must(x.web.Check(outcomes{"http://web.test": "404"}))
	service := await(x, "edge-gateway", &corev1.Service{}, func(*corev1.Service) error { return nil })
	same(x, "the addresses", gateway.Status.Addresses, []gatewayv1.GatewayStatusAddress{{Type: new(gatewayv1.IPAddressType), Value: service.Spec.ClusterIP}})

	x.must(syscall.Kill(proxy.PID(), syscall.SIGSTOP))
	x.route("web", "rules: [%s]", rule("/", "web"))
	x.awaitGateway("Programmed", "Pending")
	x.must(syscall.Kill(proxy.PID(), syscall.SIGCONT))
	x.awaitGateway("Programmed", "Programmed")
	x.expect(outcomes{"http://web.test": "web"})
}

func testSharedStatus(x *tenant) {
	x.apps("web")
	x.put("HTTPRoute", "web", "parentRefs: [{name: foreign}, {name: edge}], rules: [%s]", rule("/", "web"))
	route := await(x, "web", &gatewayv1.HTTPRoute{}, func(*gatewayv1.HTTPRoute) error { return nil })
	route.Status.Parents = []gatewayv1.RouteParentStatus{{
		ParentRef: route.Spec.ParentRefs[0], ControllerName: "example.com/other",
		Conditions: []metav1.Condition{{Type: "Accepted", Status: metav1.ConditionTrue, Reason: "Theirs", LastTransitionTime: metav1.Now()}},
	}}
	x.must(x.api.Client.Status().Update(x.Context(), route))
	foreign := route.Status.Parents[0]

	x.serveHTTP()
	settled := x.awaitRoute("web", "Accepted", "Accepted")
	same(x, "the other's entry", settled.Status.Parents[0], foreign)

	// Neither a change of endpoints nor one of the Gateway alters what the route's status says.
	x.service("web", x.backend("moved"))
	x.gateway("listeners: [%s, {name: tcp, protocol: TCP, port: %d}]", x.httpListener(), x.https)
	x.expect(outcomes{"http://web.test": "moved"})
	x.awaitGateway("Programmed", "Programmed")
	same(x, "the route's version", x.awaitRoute("web", "Accepted", "Accepted").ResourceVersion, settled.ResourceVersion)

	x.put("HTTPRoute", "web", "parentRefs: [{name: foreign}], rules: [%s]", rule("/", "web"))
	same(x, "the entries that are left", x.awaitEntries("web", 1).Status.Parents[0], foreign)
}

func (x *tenant) awaitEntries(route string, count int) *gatewayv1.HTTPRoute {
	x.Helper()
	return await(x, route, &gatewayv1.HTTPRoute{}, func(route *gatewayv1.HTTPRoute) error {
		if len(route.Status.Parents) != count {
			return fmt.Errorf("the status has %+v", route.Status.Parents)
		}
		return nil
	})
}

func testWithdrawal(x *tenant) {
	x.apps("web")
	x.route("web", "rules: [%s]", rule("/", "web"))
	x.serveHTTP()
	x.expect(outcomes{"http://web.test": "web"})
	x.awaitEntries("web", 1)
	addresses := x.awaitGateway("Programmed", "Programmed").Status.Addresses
	deployment := await(x, "edge-gateway", &appsv1.Deployment{}, func(*appsv1.Deployment) error { return nil })

	x.delete(&gatewayv1.GatewayClass{ObjectMeta: metav1.ObjectMeta{Name: x.namespace}})
	same(x, "the addresses of a Gateway with no class", x.awaitGateway("Accepted", "Pending").Status.Addresses, addresses)
	x.awaitEntries("web", 0)
	x.expect(outcomes{"http://web.test": "web"})

	x.put("GatewayClass", x.namespace, "controllerName: %s", x.controller())
	x.awaitGateway("Programmed", "Programmed")
	x.route("web", "rules: [%s]", rule("/later", "web"))
	x.expect(outcomes{"http://web.test": "404", "http://web.test/later": "web"})
	same(x, "the Deployment", await(x, "edge-gateway", &appsv1.Deployment{}, func(*appsv1.Deployment) error { return nil }).UID, deployment.UID)

	x.put("GatewayClass", "another", "controllerName: example.com/other")
	x.put("Gateway", "edge", "gatewayClassName: another, listeners: [%s]", x.httpListener())
	for _, object := range []client.Object{&appsv1.Deployment{}, &corev1.Service{}} {
		testenv.Eventually(x, func() error {
			if err := x.api.Client.Get(x.Context(), client.ObjectKeyFromObject(deployment), object); !apierrors.IsNotFound(err) {
				return errors.Join(fmt.Errorf("the %T is still there", object), err)
			}
			return nil
		})
	}
}

func testShadow(x *tenant) {
	x.contour("replicas: 0, shadow: true")
	await(x, "contour", &operatorv1.Contour{}, func(c *operatorv1.Contour) error { return hasReason(c, c.Status.Conditions, "Accepted", "Accepted") })
	x.apps("web")
	x.route("web", "rules: [%s]", rule("/", "web"))
	x.gateway("listeners: [%s]", x.httpListener())
	x.startEnvoy()
	x.expect(outcomes{"http://web.test": "web"})
	x.awaitEntries("web", 0)
	same(x, "the addresses", len(await(x, "edge", &gatewayv1.Gateway{}, func(*gatewayv1.Gateway) error { return nil }).Status.Addresses), 0)

	x.contour("replicas: 0")
	x.awaitGateway("Programmed", "Programmed")
	x.awaitRoute("web", "Accepted", "Accepted")
}
