package contour_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func testAvailability(s *site) {
	s.provision("")
	s.await("Available", "ContourUnknown", "")
	s.reportDeployment("contour", 1, corev1.ConditionTrue)
	s.await("Available", "ContourUnavailable", "no Envoy is available")
	s.reportDaemonSet(2)
	status := s.await("Available", "ContourAvailable", "").Status
	same(s, "relays and Envoys", []int32{status.AvailableContours, status.AvailableEnvoys}, []int32{1, 2})
	s.await("Ready", "NoProxies", "")
	s.reportDeployment("contour", 0, corev1.ConditionFalse)
	s.await("Available", "ContourUnavailable", "relays is not available")
	s.await("Ready", "PodsUnavailable", "Deployment contour has no available Pod")
}

// backend puts a new server behind the Service web, whose every answer is the word.
func (s *site) backend(word string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, word) }))
	s.Cleanup(server.Close)
	s.apply(`{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {namespace: %s, name: web, labels: {kubernetes.io/service-name: web}},
		addressType: FQDN, ports: [{name: http, port: %d}], endpoints: [{addresses: [127.0.0.1]}]}`, s.name, server.Listener.Addr().(*net.TCPAddr).Port)
}

func (s *site) route(name, path, service string) {
	s.apply(`{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {namespace: %s, name: %s}, spec: {ingressClassName: %[1]s,
		rules: [{http: {paths: [{path: %[3]q, pathType: ImplementationSpecific, backend: {service: {name: %s, port: {number: 80}}}}]}}]}}`, s.name, name, path, service)
}

func (s *site) awaitAnswer(port int, path, want string) {
	s.Helper()
	web := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	testkit.Eventually(s, func() error {
		response, err := web.Get("http://" + testenv.Loopback(port) + path)
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		if body, _ := io.ReadAll(response.Body); string(body) != want {
			return fmt.Errorf("GET %s: %s %q, want %q", path, response.Status, body, want)
		}
		return nil
	})
}

func testTrafficOutlastsAnInvalidSpec(s *site) {
	const spec = "replicas: %d, networkPublishing: {envoy: {containerPorts: [{name: http, portNumber: %d}, {name: https, portNumber: %d}]}}"
	port := testkit.FreePort(s)
	s.provision(fmt.Sprintf(spec, 0, port, testkit.FreePort(s)))
	s.apply("{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: web}, spec: {ports: [{name: http, port: 80}]}}", s.name)
	s.backend("one")
	s.route("good", "/a", "web")
	s.route("bad", "/[", "missing")
	envoy := s.api.FleetEnvoy(s, "contour/default/"+s.name, s.pennant.XDS)
	s.awaitAnswer(port, "/a", "one")
	s.reportDaemonSet(1)
	s.await("Available", "ContourAvailable", "")
	ready, objects := s.await("Ready", "Ready", ""), s.versions()

	s.backend("two")
	s.awaitAnswer(port, "/a", "two")
	churned := s.awaitContour(versionAbove(ready.Status.SnapshotVersion)).Status
	same(s, "the hash follows", churned.SnapshotHash != ready.Status.SnapshotHash, true)
	churned.SnapshotVersion, churned.SnapshotHash = ready.Status.SnapshotVersion, ready.Status.SnapshotHash
	same(s, "the rest of the status", churned, ready.Status)

	for i, invalid := range []string{
		fmt.Sprintf(spec, 2, 8002, 8443),
		fmt.Sprintf(spec, 2, testkit.FreePort(s), testkit.FreePort(s)) + ", ingressStatusAddresses: [not_a_name], proxies: {proxyProtocol: {fromClients: true}}",
	} {
		s.want(invalid)
		s.await("Accepted", "InvalidSpec", []string{"containerPorts[0].portNumber", "spec.ingressStatusAddresses[0]"}[i])
		word := fmt.Sprint("later-", i)
		s.backend(word)
		s.route("good", "/"+word, "web")
		s.awaitAnswer(port, "/"+word, word)
		same(s, "status.ports", s.await("Available", "ContourAvailable", "").Status.PortSummary, "80/TCP,443/TCP")
		same(s, "objects", s.versions(), objects)
	}

	// The class of a Service cannot change, so it goes on sending to the old port, with no header.
	moved := testkit.FreePort(s)
	valid := fmt.Sprintf(spec, 0, moved, testkit.FreePort(s))
	s.want(valid + ", proxies: {proxyProtocol: {fromClients: true}, service: {loadBalancerClass: example.com/other}}")
	s.await("Ready", "ApplyRefused", "loadBalancerClass")
	s.route("good", "/refused", "web")
	s.awaitAnswer(port, "/refused", "later-1")
	s.want(valid)
	s.awaitAnswer(moved, "/refused", "later-1")
	s.want(valid + ", ingressStatusAddresses: [not_a_name]")
	s.await("Accepted", "InvalidSpec", "")

	// Credentials are looked after even so.
	secret := get(s, "envoycert", &corev1.Secret{})
	must(s, s.api.Client.Delete(s.Context(), secret))
	get(s, "envoycert", &corev1.Secret{}, func(next *corev1.Secret) bool { return next.UID != secret.UID })

	// Another's finalizer holds the Contour, but not its fleet.
	s.patch(s.contour(), `{"metadata": {"finalizers": ["example.com/hold", "contour.operator.projectcontour.io/finalizer"]}}`)
	set := get(s, "envoy", &appsv1.DaemonSet{})
	must(s, s.api.Client.Delete(s.Context(), s.contour()))
	s.awaitContour(func(c *operatorv1.Contour) error {
		if len(c.Finalizers) != 1 || envoy.Stat("control_plane.connected_state") != 0 {
			return fmt.Errorf("the finalizers are %v, or Envoy is still connected", c.Finalizers)
		}
		return nil
	})
	s.awaitGone(set)
	s.awaitAnswer(moved, "/refused", "later-1") // as an Envoy that drains must
}
