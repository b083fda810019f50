package maistra_test

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/test/testenv"
)

func testMeshes(s *site) {
	s.setPlane("istio: {global: {trustDomain: shop.example}, " + noGateway + "}")
	p := s.awaitPlane("Ready=True/ComponentsReady")
	awaitOwned := func() {
		s.Helper()
		testenv.Await(s.T, s.api, s.home, "basic", &meshv1.Mesh{}, func(m *meshv1.Mesh) error {
			return errors.Join(
				differs("owned", metav1.IsControlledBy(m, p), true), differs("the policy", m.Spec.DefaultNetworkPolicy, "accept"),
				differs("the domain", m.Annotations["pennant.dev/trust-domain"], "shop.example"), holds(m, m.Status.Conditions, "Ready=True/Ready"))
		})
	}
	awaitOwned()
	same(s, "status.mesh", p.Status.Mesh, "basic")
	var groups meshv1.NodeGroupList
	must(s.T, s.api.Client.List(s.Context(), &groups))
	same(s, "it has gateways", slices.ContainsFunc(groups.Items, func(g meshv1.NodeGroup) bool { return g.Namespace == s.home }), false)
	s.patch(&meshv1.Mesh{}, s.home, "basic", `{"spec": {"defaultNetworkPolicy": "deny"}}`)
	awaitOwned()

	s.apply(s.home, "{apiVersion: mesh.webmesh.io/v1, kind: Mesh, metadata: {name: mine}, spec: {issuer: {create: true}}}")
	s.awaitPlane("Reconciled=False/ValidationError spec.istio.global.trustDomain: the Mesh mine")
	s.awaitGone(&meshv1.Mesh{}, s.home, "basic")
	s.patch(&meshv1.Mesh{}, s.home, "mine", `{"metadata": {"annotations": {"pennant.dev/trust-domain": "shop.example"}}}`)
	same(s, "status.mesh", s.awaitPlane("Ready=True/ComponentsReady").Status.Mesh, "mine")

	// No garbage collector runs here.
	must(s.T, s.api.Client.DeleteAllOf(s.Context(), &corev1.Secret{}, client.InNamespace(s.home), client.MatchingLabels{"pennant.dev/owner-name": "basic"}))
	s.remove(&meshv1.Mesh{}, s.home, "mine")
	awaitOwned()
}

func testGateway(s *site) {
	shop, other := s.namespace(), s.namespace()
	s.setPlane("")
	s.setRoll(shop)
	awaitGateway := func(publishing operatorv1.PublishingType, namespaces ...string) {
		s.Helper()
		testenv.Await(s.T, s.api, s.home, "istio-ingressgateway", &operatorv1.Contour{}, func(c *operatorv1.Contour) error {
			return errors.Join(
				differs("watchNamespaces", c.Spec.WatchNamespaces, slices.Sorted(slices.Values(namespaces))), differs("replicas", c.Spec.Replicas, new(int32(0))),
				differs("the namespace", c.Spec.Namespace.Name, s.home), differs("the type", c.Spec.NetworkPublishing.Envoy.Type, publishing),
				holds(c, c.Status.Conditions, "Accepted=True/Accepted"))
		})
	}
	awaitGateway("ClusterIPService", s.home, shop)
	p := s.awaitPlane("Reconciled=False/PausingInstall", "Ready=False/ComponentsNotReady gateways: Contour istio-ingressgateway: ")
	same(s, "the count", p.Status.Annotations["readyComponentCount"], "3/4")

	for _, namespace := range []string{other, shop} {
		s.apply(namespace, `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {ingressClassName: istio, rules: [{host: `+namespace+
			`.example, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}}`)
	}
	gateway := "contour/" + s.home + "/istio-ingressgateway"
	s.awaitDump(gateway, shop+".example", other+".example")
	s.setRoll(other)
	s.awaitDump(gateway, other+".example", shop+".example")

	s.setPlane("istio: {gateways: {istio-ingressgateway: {enabled: false}}}")
	s.awaitGone(&operatorv1.Contour{}, s.home, "istio-ingressgateway")
	s.awaitPlane("Ready=True/ComponentsReady")
	s.setPlane("istio: {gateways: {istio-ingressgateway: {type: LoadBalancer}}}")
	awaitGateway("LoadBalancerService", s.home, other)
	testenv.Await(s.T, s.api, s.home, "envoy", &corev1.Service{}, func(service *corev1.Service) error {
		return differs("the Service's type", service.Spec.Type, corev1.ServiceTypeLoadBalancer)
	})
}

func testIsolation(s *site) {
	shop, leaver := s.namespace(), s.namespace()
	s.setPlane("networkType: networkpolicy, istio: {" + noGateway + "}")
	s.setRoll(shop, leaver)
	awaitPolicy := func(namespace, name string, pods map[string]string, from ...networkingv1.NetworkPolicyPeer) {
		s.Helper()
		testenv.Await(s.T, s.api, namespace, name, &networkingv1.NetworkPolicy{}, func(p *networkingv1.NetworkPolicy) error {
			return differs(name, p.Spec, networkingv1.NetworkPolicySpec{
				PodSelector: metav1.LabelSelector{MatchLabels: pods}, PolicyTypes: []networkingv1.PolicyType{"Ingress"}, Ingress: []networkingv1.NetworkPolicyIngressRule{{From: from}},
			})
		})
	}
	for _, namespace := range []string{shop, leaver} {
		awaitPolicy(namespace, "istio-mesh", nil, networkingv1.NetworkPolicyPeer{NamespaceSelector: &metav1.LabelSelector{
			MatchLabels: map[string]string{"maistra.io/member-of": s.home}, MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "pennant.dev/inject", Operator: "Exists"}},
		}})
		awaitPolicy(namespace, "istio-expose-route", map[string]string{"maistra.io/expose-route": "true"})
	}
	s.awaitLabels(s.home, s.home, "none") // so that its gateway is admitted

	s.setRoll(shop)
	s.awaitGone(&networkingv1.NetworkPolicy{}, leaver, "istio-mesh")
	s.awaitGone(&networkingv1.NetworkPolicy{}, leaver, "istio-expose-route")
}
