//go:build linux

package gateway_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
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
		testkit.Eventually(x, func() error {
			if err := x.api.Client.Get(x.Context(), client.ObjectKeyFromObject(deployment), object); !apierrors.IsNotFound(err) {
				return errors.Join(fmt.Errorf("the %T is still there", object), err)
			}
			return nil
		})
	}
}

func testContourGone(x *tenant) {
	x.gateway("listeners: [%s]", x.httpListener())
	x.route("accepted", "")
	x.put("HTTPRoute", "refused", "parentRefs: [{name: edge, sectionName: missing}]")
	x.awaitRoute("accepted", "Accepted", "Accepted")
	x.awaitRoute("refused", "Accepted", "NoMatchingParent")

	x.delete(&operatorv1.Contour{ObjectMeta: x.meta("contour")})
	x.awaitGateway("Accepted", "Pending")
	x.awaitEntries("accepted", 0)
	x.awaitEntries("refused", 0)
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

// TestUnreadAuthorities adds a check of clients while pennant may not read its ConfigMap.
func TestUnreadAuthorities(t *testing.T) {
	api := testenv.Cluster(t)
	api.ApplyGatewayAPI(t)
	x := newTenant(t, api, api.StartReplica(t, "--kubeconfig", api.Install(t)), "unread")
	listener := x.httpsListener("https", "web.test", "tls")
	x.apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: clients}, data: {ca.crt: %q}}", x.issue("tls", "web.test"))
	x.gateway("listeners: [%s]", listener)
	x.startEnvoy()
	x.awaitGateway("Programmed", "Programmed")

	var roles rbacv1.ClusterRoleList
	x.must(api.Client.List(x.Context(), &roles, client.MatchingLabels{"app.kubernetes.io/name": "pennant"}))
	for _, role := range roles.Items {
		for i, rule := range role.Rules {
			role.Rules[i].Resources = slices.DeleteFunc(rule.Resources, func(resource string) bool { return resource == "configmaps" })
		}
		x.must(api.Client.Update(x.Context(), &role))
	}
	testkit.Eventually(x, func() error {
		if _, err := api.TryKubectl(x, "", "get", "configmaps", "--as", "system:serviceaccount:pennant-system:pennant"); err == nil {
			return errors.New("pennant may still read ConfigMaps")
		}
		return nil
	})
	x.gateway("listeners: [%s], tls: {frontend: {default: {validation: {caCertificateRefs: [{group: '', kind: ConfigMap, name: clients}]}}}}", listener)
	await(x, "edge", &gatewayv1.Gateway{}, func(g *gatewayv1.Gateway) error {
		if c := meta.FindStatusCondition(g.Status.Conditions, "Programmed"); !strings.Contains(c.Message, "has yet to be read") {
			return fmt.Errorf("the Gateway has %+v", c)
		}
		return nil
	})

	api.Install(t)
	x.awaitGateway("Programmed", "Programmed")
	x.must(x.web.Check(outcomes{"https://web.test": webtest.Closed}))
}
