package contour_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
)

// moveTo sets a spec that names another site, and plays the new Envoys' controller.
func (s *site) moveTo(next *site, spec string) {
	s.Helper()
	s.provision(spec)
	next.reportDaemonSet(2)
	s.awaitHome(next)
}

func (s *site) awaitHome(home *site) {
	s.Helper()
	s.awaitContour(func(c *operatorv1.Contour) error {
		if c.Status.Namespace != home.name {
			return fmt.Errorf("want the namespace %s, got %+v", home.name, c.Status)
		}
		return nil
	})
}

// assign plays the cloud.
func (s *site) assign(ip string) {
	s.Helper()
	service := get(s, "envoy", &corev1.Service{})
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: ip}}
	must(s, s.api.Client.Status().Update(s.Context(), service))
}

func testMove(s *site) {
	const fixed = ", networkPublishing: {envoy: {loadBalancer: {providerParameters: {type: GCP, gcp: {address: 192.0.2.9}}}}}"
	second, third := s.sibling("second"), s.sibling("third")
	s.provision(in(s, false) + fixed)
	s.assign("192.0.2.9")

	// The new Service cannot have that address before the old one goes.
	s.moveTo(second, in(second, true)+fixed)
	second.awaitObjects(allObjects...)
	s.awaitObjects()
	s.namespace(disowned)

	// A slip in the name moves nothing.
	before := second.versions()
	s.want("namespace: {name: Third, removeOnDeletion: true}")
	same(s, "status.namespace", s.await("Accepted", "InvalidSpec", "spec.namespace.name").Status.Namespace, second.name)
	same(s, "objects", second.versions(), before)

	// Each namespace goes by the rule that it had.
	s.moveTo(third, in(third, false))
	third.awaitObjects(allObjects...)
	second.namespace(terminating)
	same(s, "objects in the old namespace", len(second.objects()), 0)
}

func testBlockedMove(s *site) {
	next := s.sibling("next")
	next.createNamespace("")
	s.apply("{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: envoycert}}", next.name)
	s.provision(in(s, true) + ", replicas: 0")
	s.reportDaemonSet(2)
	s.assign("192.0.2.1")
	s.route("web", "/", "web")
	published := func(ip string) {
		s.Helper()
		get(s, "web", &networkingv1.Ingress{}, func(i *networkingv1.Ingress) bool {
			return len(i.Status.LoadBalancer.Ingress) == 1 && i.Status.LoadBalancer.Ingress[0].IP == ip
		})
	}
	before := s.versions()
	stays := func(reason, text string) {
		s.Helper()
		s.await("Ready", reason, text)
		status := s.await("Available", "ContourAvailable", "").Status
		published("192.0.2.1")
		same(s, text+": status", fmt.Sprint(status.Namespace, " ", status.Address), s.name+" 192.0.2.1")
		same(s, text+": objects", s.versions(), before)
		same(s, text+": the namespace goes", terminating(s.namespace()), false)
	}
	published("192.0.2.1")

	s.want(in(next, false) + ", replicas: 0")
	stays("NameConflict", "Secret blocked-next/envoycert")
	must(s, s.api.Client.Delete(s.Context(), get(next, "envoycert", &corev1.Secret{})))
	stays("RollingOut", "yet to be seen")
	next.reportDaemonSet(1)
	stays("RollingOut", "not every Pod")
	next.reportDaemonSet(2)
	stays("RollingOut", "Service blocked-next/envoy has no address")

	next.assign("192.0.2.2")
	s.awaitHome(next)
	published("192.0.2.2")
	s.namespace(terminating)
}

func testMoveOfNodePorts(s *site) {
	const pinned = ", replicas: 0, networkPublishing: {envoy: {type: NodePortService, nodePorts: [{name: http, portNumber: 30050}, {name: https}]}}"
	hasPort := func(service *corev1.Service) bool { return service.Spec.Ports[0].NodePort == 30050 }
	next := s.sibling("next")
	s.provision(in(s, false) + pinned)
	s.provision(in(next, false) + pinned)
	get(s, "envoy", &corev1.Service{}, hasPort)
	next.reportDaemonSet(2)
	get(next, "envoy", &corev1.Service{}, hasPort)
	s.awaitObjects()
}
