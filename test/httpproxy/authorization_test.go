//go:build linux

package httpproxy_test

import (
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"

	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

func (x *tenant) authorized(host, authorization, routes string) {
	x.Helper()
	x.host(host, `tls: {secretName: tls}, authorization: {`+authorization+`}`, `routes: [{to: web}, `+routes+`]`)
}

func testGRPCAuthorization(x *tenant) {
	x.neighbour("grpc-auth-shared").extension("shared")
	x.extension("auth")
	x.Apps("web")
	x.Issue("tls")
	x.authorized("strict", `extensionRef: {apiVersion: projectcontour.io/v1alpha1, namespace: grpc-auth-shared, name: shared}, authPolicy: {context: {a: host, b: host}}`,
		`{at: /public, to: web, authPolicy: {disabled: true}, permitInsecure: true}, {at: /insecure, to: web, permitInsecure: true},
		{at: /context, to: web, authPolicy: {context: {b: '`+awkward+`'}}}, {at: /direct, directResponsePolicy: {statusCode: 204}}`)
	x.authorized("open", `extensionRef: {name: auth}, failOpen: true`, "")
	x.authorized("hasty", `extensionRef: {name: auth}, responseTimeout: 50ms`, "")
	x.authorized("off", `extensionRef: {name: auth}, authPolicy: {disabled: true}`, `{at: /on, to: web, authPolicy: {disabled: false}}`)
	x.authorized("text", `extensionRef: {name: auth}, withRequestBody: {maxRequestBytes: 4}`, "")
	x.authorized("bytes", `extensionRef: {name: auth}, withRequestBody: {maxRequestBytes: 4, allowPartialMessage: true, packAsBytes: true}`, "")
	x.expect(outcomes{
		"https://strict" + allowed: "web", "https://strict": "401", "https://strict" + breaks: "403", "https://strict/direct": "401",
		"https://strict/public": "web", "http://strict/public": "web", "http://strict/insecure": "301",
		"https://open": "401", "https://open" + breaks: "web", "https://hasty" + allowed: "web", "https://hasty" + hangs: "403",
		"https://off": "web", "https://off/on": "401", "https://text" + allowed: "web", "https://bytes" + allowed: "web",
	})
	x.hasHeaders(x.get("https://strict"+allowed).Seen.Header, map[string]string{"X-Server": "shared", "X-Context": "map[a:host b:host]"})
	x.hasHeaders(x.get("https://strict/context"+allowed).Seen.Header, map[string]string{"X-Context": "map[a:host b:" + awkward + "]"})

	post := func(host, body string) webtest.Answer {
		return x.Dial(x.url("https://" + host)).Send(fmt.Sprintf("POST / HTTP/1.1\r\nHost: %s.grpc-auth.test\r\nAuthorization: good\r\nContent-Length: %d\r\n\r\n%s", host, len(body), body))
	}
	edgetest.Same(x, "a short body", post("text", "abc").Seen.Header.Get("X-Body"), "abc/")
	edgetest.Same(x, "a long body", post("text", "abcdef").Status, http.StatusRequestEntityTooLarge)
	edgetest.Same(x, "part of a body", post("bytes", "abcdef").Seen.Header.Get("X-Body"), "/abcd")

	x.Delete(&extensionv1.ExtensionService{ObjectMeta: x.Meta("auth")})
	x.expectVerdict("open", "invalid ExtensionServiceNotFound")
	x.expect(outcomes{"https://open": closed, "http://open": "404"})
}

func testHTTPAuthorization(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	x.serve(&webtest.Backend{Name: "auth", Handler: http.HandlerFunc(authorizeByHTTP)})
	x.apply("ExtensionService", "auth", `to: auth, protocol: http/1.1, timeoutPolicy: {response: infinity}`)
	x.authorized("a", `extensionRef: {name: auth}, serviceType: http, httpSettings: {pathPrefix: /check,
		allowedAuthorizationHeaders: [{exact: X-One, ignoreCase: true}, {prefix: x-tw}, {suffix: ree}, {contains: fou}, {exact: x-private}],
		allowedUpstreamHeaders: [{exact: X-Path, ignoreCase: true}, {prefix: x-saw-o}, {suffix: two}, {contains: saw-thr}, {exact: x-saw-four}, {exact: x-saw-five}]}`, "")
	x.authorized("grpc", `extensionRef: {name: auth}`, "")
	x.expect(outcomes{"https://a" + allowed: "web", "https://a": "401"})
	x.hasHeaders(x.get("https://a/page"+allowed+" | X-One: 1 | X-Two: 2 | X-Three: 3 | X-Four: 4 | X-Five: 5 | X-Private: 6 | X-Path: forged").Seen.Header, map[string]string{
		"X-Path": "/check/page", "X-Saw-One": "1", "X-Saw-Two": "2", "X-Saw-Three": "3", "X-Saw-Four": "4", "X-Saw-Five": "", "X-Saw-Private": "",
	})
	x.expectVerdict("grpc", "invalid InconsistentProtocol")
}

func testExtensions(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	ca := x.authority("ca", nil)
	x.store("ca", "ca.crt", ca.pem())
	for _, name := range []string{"a", "b", "unweighted"} {
		server := grpcServers(name)
		server.TLS, server.Certificate = true, ca.issue("auth.test")
		x.serve(server)
	}
	x.Service("outside", func(s *corev1.Service) {
		s.Spec.Type, s.Spec.ExternalName = corev1.ServiceTypeExternalName, testenv.PodIPv4
	})
	put := func(spec, want string) {
		x.Helper()
		x.apply("ExtensionService", "auth", spec)
		testenv.Await(x, x.API, x.Namespace, "auth", &extensionv1.ExtensionService{}, func(e *extensionv1.ExtensionService) error {
			if len(e.Status.Conditions) != 1 || reasons(e.Generation, e.Status.Conditions) != want {
				return fmt.Errorf("the status is %+v, want %q", e.Status, want)
			}
			return nil
		})
	}
	put(`services: [{name: a, port: 80, weight: 1}, {name: b, port: 80, weight: 2}, {name: unweighted, port: 80}], protocolVersion: v3,
		validation: {caSecret: ca, subjectName: other.test, subjectNames: [other.test, auth.test]}, timeoutPolicy: {response: 30s, idle: 1s, idleConnection: 77s},
		loadBalancerPolicy: {strategy: Random, requestHashPolicies: [
			{terminal: true, hashSourceIP: true}, {headerHashOptions: {headerName: a}}, {queryParameterHashOptions: {parameterName: a}}]},
		circuitBreakerPolicy: {maxConnections: 11, maxPendingRequests: 12, maxRequests: 13, maxRetries: 14, perHostMaxConnections: 15}`, " ~IgnoredField")
	x.authorized("a", `extensionRef: {name: auth}`, "")
	edgetest.Becomes(x, "the servers that are asked", func() string {
		seen := map[string]bool{}
		for range 15 {
			seen[x.get("https://a"+allowed).Seen.Header.Get("X-Server")] = true
		}
		return fmt.Sprint(seen)
	}, "map[a:true b:true]")
	x.expectConfig(x.ownClusters(), `"max_connections":11,"max_pending_requests":12,"max_requests":13,"max_retries":14`,
		`"per_host_thresholds":[{"max_connections":15`, `"idle_timeout":"77s"`, `"RANDOM"`)

	put(`to: a, validation: {caSecret: ca, subjectName: other.test}, timeoutPolicy: {response: 30s}`, "")
	x.expect(outcomes{"https://a" + allowed: "403"})
	put(`to: a, protocol: h2c, validation: {caSecret: ca, subjectName: auth.test}`, " InconsistentProtocol")
	put(`to: outside`, " UnsupportedServiceType")
	put(`to: missing`, " ServiceUnresolvedReference")
	x.expect(outcomes{"https://a" + allowed: closed})
}
