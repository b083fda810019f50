//go:build linux

package httpproxy_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

func testWeights(x *tenant) {
	x.Apps("a", "b")
	var copyHost atomic.Value
	mirror := x.serve(&webtest.Backend{Name: "mirror", Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { copyHost.Store(r.Host) })})
	x.routes(`{at: /even, services: [{name: a, port: 80}, {name: b, port: 80}]},
		{at: /zero, services: [{name: a, port: 80}, {name: b, port: 80, weight: 5}]},
		{at: /skewed, services: [{name: a, port: 80, weight: 4000000000}, {name: b, port: 80, weight: 1}]},
		{at: /partly, services: [{name: a, port: 80}, {name: missing, port: 80}]},
		{at: /none, services: [{name: a, port: 80}, {name: missing, port: 80, weight: 1}]},
		{at: /mirrored, services: [{name: a, port: 80}, {name: mirror, port: 80, mirror: true}]},
		{at: /sampled, services: [{name: a, port: 80}, {name: mirror, port: 80, mirror: true, weight: 1}]}`)
	for path, want := range map[string]string{"/even": "a b", "/zero": "b", "/skewed": "a", "/partly": "a", "/none": "503", "/sampled": "a", "/mirrored": "a"} {
		x.expectSpread(path, want)
	}
	x.expectVerdict("root", "invalid ServiceUnresolvedReference")
	edgetest.Becomes(x, "the mirror is reached", func() bool { return x.get("/mirrored").Err == nil && mirror.Attempts("/mirrored") > 0 }, true)
	x.tally("/sampled?counted")
	x.tally("/mirrored?counted")
	edgetest.Becomes(x, "the copies", func() int { return mirror.Attempts("/mirrored?counted") }, 20)
	edgetest.Same(x, "a copy's Host", fmt.Sprint(copyHost.Load()), "weights.test-shadow")
	edgetest.Same(x, "a hundredth is few", mirror.Attempts("/sampled?counted") < 10, true)
}

func testStrategies(x *tenant) {
	x.pair("web")
	x.routes(`{at: /robin, to: web, loadBalancerPolicy: {strategy: Unknown}}, {at: /random, to: web, loadBalancerPolicy: {strategy: Random}},
		{at: /least, loadBalancerPolicy: {strategy: WeightedLeastRequest},
			services: [{name: web, port: 80, slowStartPolicy: {window: 7s, aggression: "2.5", minWeightPercent: 30}}]},
		{at: /cookie, to: web, loadBalancerPolicy: {strategy: Cookie}},
		{at: /source, to: web, loadBalancerPolicy: {strategy: RequestHash, requestHashPolicies: [{hashSourceIP: true}]}},
		{at: /hash, to: web, loadBalancerPolicy: {strategy: RequestHash, requestHashPolicies: [
			{headerHashOptions: {headerName: X-User}, terminal: true}, {queryParameterHashOptions: {parameterName: user}}]}}`)
	for _, path := range []string{"/robin", "/random", "/least", "/cookie", "/hash"} {
		x.expectSpread(path, "a b")
	}
	x.expectVerdict("root", "valid ~IgnoredField")
	x.expectConfig(x.ownClusters(), `"RANDOM"`, `"least_request_lb_config":{"slow_start_config":{"slow_start_window":"7s","aggression":{"default_value":2.5`, `"min_weight_percent":{"value":30}`)

	first := x.get("/cookie")
	cookie, _, _ := strings.Cut(first.Header.Get("Set-Cookie"), ";")
	edgetest.Same(x, "the cookie's name", strings.HasPrefix(cookie, "X-Contour-Session-Affinity="), true)
	edgetest.Same(x, "with the cookie", x.tally("/cookie | Cookie: "+cookie), first.Outcome())
	for _, request := range []string{"/source", "/hash?user=1", "/hash | X-User: 1"} {
		edgetest.Same(x, request, x.tally(request), x.get(request).Outcome())
	}
	for i := range 20 {
		edgetest.Same(x, "after a terminal hash", x.get(fmt.Sprintf("/hash?user=%d | X-User: 1", i)).Outcome(), x.get("/hash | X-User: 1").Outcome())
	}
}

// checkedPair makes the Service web, with the backends a and b. Its port 81 leads to
// their checks, which like Pods must differ in their addresses.
func (x *tenant) checkedPair(checks map[string]*webtest.Backend) {
	x.Helper()
	x.Service("web", func(s *corev1.Service) {
		s.Spec.Ports = append(s.Spec.Ports, corev1.ServicePort{Name: "health", Port: 81})
	})
	for name, check := range checks {
		slice := &discoveryv1.EndpointSlice{ObjectMeta: x.Meta("web-" + name)}
		x.Put(slice, func() {
			slice.Labels, slice.AddressType = map[string]string{discoveryv1.LabelServiceName: "web"}, discoveryv1.AddressTypeIPv4
			if check.IP == testenv.PodIPv6 {
				slice.AddressType = discoveryv1.AddressTypeIPv6
			}
			slice.Endpoints = []discoveryv1.Endpoint{{Addresses: []string{check.IP}}}
			slice.Ports = []discoveryv1.EndpointPort{
				{Name: new("http"), Port: new(int32((&webtest.Backend{Name: name, IP: check.IP}).Start(x).Address.Port()))},
				{Name: new("health"), Port: new(int32(check.Address.Port()))},
			}
		})
	}
}

func testHealth(x *tenant) {
	var recovered atomic.Bool
	check := func(ip string, healthy func() bool) *webtest.Backend {
		return (&webtest.Backend{IP: ip, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if healthy() && r.Host == "check.test" && r.URL.Path == "/healthz" {
				w.WriteHeader(http.StatusTeapot)
			}
		})}).Start(x)
	}
	x.checkedPair(map[string]*webtest.Backend{"a": check(testenv.PodIPv4, func() bool { return true }), "b": check(testenv.PodIPv6, recovered.Load)})
	x.routes(`{at: /unchecked, to: web}, {at: /failing, to: web, healthCheckPolicy: {path: "/?status=500"}},
		{services: [{name: web, port: 80, healthPort: 81}], healthCheckPolicy: {path: /healthz, host: check.test, intervalSeconds: 1, timeoutSeconds: 5,
			unhealthyThresholdCount: 1, healthyThresholdCount: 1, expectedStatuses: [{start: 418, end: 419}]}}`)
	x.expectSpread("/unchecked", "a b")
	x.expectSpread("/", "a")
	x.expectSpread("/failing", "503")
	recovered.Store(true)
	x.expectSpread("/", "a b")
}

func testProtocols(x *tenant) {
	ca := x.authority("ca", nil)
	x.store("ca", "ca.crt", ca.pem())
	x.store("stranger", "ca.crt", x.authority("stranger", nil).pem())
	x.Apps("plain")
	x.serve(&webtest.Backend{Name: "secure", TLS: true, Certificate: ca.issue("secure.test")})
	checked := func(path, validation string) string {
		return `{at: ` + path + `, services: [{name: secure, port: 80, protocol: tls, validation: {` + validation + `}}]},`
	}
	x.routes(checked("/good", `caSecret: ca, subjectName: secure.test`) + checked("/name", `caSecret: ca, subjectName: other.test`) +
		checked("/second", `caSecret: ca, subjectName: other.test, subjectNames: [other.test, secure.test]`) +
		checked("/stranger", `caSecret: stranger, subjectName: secure.test`) +
		`{at: /clear, services: [{name: plain, port: 80, protocol: h2c}]},
		{at: /h2, services: [{name: secure, port: 80, protocol: h2}], requestHeadersPolicy: {set: [{name: Host, value: "named.test:443"}]}}`)
	x.expect(outcomes{"/good": "secure", "/second": "secure", "/name": "503", "/stranger": "503", "/clear": "plain", "/h2": "secure"})
	for path, want := range map[string]string{"/good": "HTTP/1.1 ", "/clear": "HTTP/2.0 ", "/h2": "HTTP/2.0 named.test"} {
		seen := x.get(path).Seen
		edgetest.Same(x, path, seen.Proto+" "+seen.ServerName, want)
	}
	x.store("stranger", "ca.crt", ca.pem())
	x.expect(outcomes{"/stranger": "secure"})
}
