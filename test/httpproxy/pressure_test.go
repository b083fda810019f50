//go:build linux

package httpproxy_test

import (
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

// begin sends a request, and does not wait for its answer.
func (x *tenant) begin(url, header string) {
	x.Helper()
	request, err := http.NewRequest(http.MethodGet, x.url(url), nil)
	x.Must(err)
	request.Header.Set("Authorization", header)
	x.Must(request.Write(x.Dial(x.url(url))))
}

func testLeastRequest(x *tenant) {
	x.Service("web")
	a, b := x.Backend("a"), x.Backend("b")
	x.Slice("web", "a", "http", a, discoveryv1.EndpointConditions{})
	x.Slice("web", "b", "http", b, discoveryv1.EndpointConditions{})
	x.routes(`{to: web, loadBalancerPolicy: {strategy: WeightedLeastRequest}, timeoutPolicy: {response: infinity}}`)
	x.expectSpread("/", "a b")
	x.begin("/?hold", "")
	edgetest.Becomes(x, "held requests", func() int { return a.Attempts("/?hold") + b.Attempts("/?hold") }, 1)
	busy := a
	if b.Attempts("/?hold") == 1 {
		busy = b
	}
	for range 400 {
		x.get("/counted")
	}
	// Envoy takes the idler of two that it draws, so a quarter goes to the busy one. Any other strategy sends it half.
	if got := busy.Attempts("/counted"); got > 150 || got == 0 {
		x.Errorf("the busy backend got %d of 400 requests", got)
	}
}

func testCircuitBreaker(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	server := x.serve(grpcServers("auth"))
	x.apply("ExtensionService", "auth", `to: auth, protocol: h2c, timeoutPolicy: {response: infinity}, circuitBreakerPolicy: {maxRequests: 2}`)
	x.authorized("a", `extensionRef: {name: auth}`, "")
	for _, want := range []string{"web", "403"} {
		x.expect(outcomes{"https://a" + allowed: "web"})
		asked := func() int { return server.Attempts("/envoy.service.auth.v3.Authorization/Check") }
		before := asked()
		x.begin("https://a", "hang")
		edgetest.Becomes(x, "checks", asked, before+1)
		edgetest.Same(x, "with one more check hanging", x.get("https://a"+allowed).Outcome(), want)
	}
}

func testIdleBackends(x *tenant) {
	x.Apps("web")
	x.routes(`{at: /kept, to: web}, {at: /brief, to: web, timeoutPolicy: {idleConnection: 1ms}}`)
	x.expect(outcomes{"/kept": "web"})
	kept, brief := map[string]bool{}, map[string]bool{}
	testkit.Eventually(x, func() error {
		if kept[x.get("/kept").Seen.Peer], brief[x.get("/brief").Seen.Peer] = true, true; len(brief) < len(kept)+5 {
			return fmt.Errorf("%d connections for the brief route, and %d for the other", len(brief), len(kept))
		}
		return nil
	})
}

func testExternalNames(x *tenant) {
	outside := (&webtest.Backend{Name: "outside", IP: testenv.PodIPv4}).Start(x)
	x.Service("outside", func(s *corev1.Service) {
		s.Spec.Type, s.Spec.ExternalName, s.Spec.Ports[0].Port = corev1.ServiceTypeExternalName, testenv.PodIPv4, int32(outside.Address.Port())
	})
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.routes(fmt.Sprintf(`{services: [{name: outside, port: %d}], loadBalancerPolicy: {strategy: Random}}`, outside.Address.Port()))
	x.expectVerdict("root", "invalid ServiceUnresolvedReference")
	x.expect(outcomes{"/": "503"})
	x.settings(`enableExternalNameService: true`)
	x.expect(outcomes{"/": "outside"})
}
