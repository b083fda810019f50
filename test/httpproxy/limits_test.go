//go:build linux

package httpproxy_test

import (
	"fmt"
	"strings"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/test/edgetest"
)

// testLocalLimits uses HTTPS, where no other case's change refills the buckets.
func testLocalLimits(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	const headers = `responseHeadersToAdd: [{name: x-why, value: '` + awkward + `'}]`
	x.host("a", `tls: {secretName: tls}, rateLimitPolicy: {local: {requests: 2, burst: 1, unit: hour, responseStatusCode: 503, `+headers+`}}`, `routes: [{to: web},
		{at: /ready, to: web, rateLimitPolicy: {local: {requests: 100000, unit: second}}},
		{at: /usual, to: web, rateLimitPolicy: {local: {requests: 1, unit: hour}}},
		{at: /own, to: web, rateLimitPolicy: {local: {requests: 1, burst: 1, unit: hour, responseStatusCode: 403, `+headers+`}}},
		{at: /nameless, to: web, rateLimitPolicy: {local: {requests: 1, unit: hour, responseStatusCode: 499}}}]`)
	x.expect(outcomes{"https://a/ready": "web"})
	for path, want := range map[string]string{"/": "web web web 503", "/usual": "web 429 429", "/own": "web web 403", "/nameless": "web 429"} {
		for i, outcome := range strings.Fields(want) {
			edgetest.Same(x, fmt.Sprint(path, " ", i), x.get("https://a"+path).Outcome(), outcome)
		}
	}
	for path, want := range map[string]string{"/": awkward, "/own": awkward, "/usual": ""} {
		x.hasHeaders(x.get("https://a"+path).Header, map[string]string{"X-Why": want})
	}
	x.expectVerdict("a", "valid ~IgnoredField")
}

// everyDescriptor has each kind of entry, with a key that says whose it is, and each of the [headerTests].
func everyDescriptor(owner string) string {
	text := `descriptors: [{entries: [{genericKey: {key: owner, value: ` + owner + `}}, {remoteAddress: {}}]},
		{entries: [{requestHeader: {headerName: x-user, descriptorKey: user}}]},
		{entries: [{requestHeaderValueMatch: {headers: [{name: x-known, present: true}], expectMatch: false, value: stranger}}]},`
	for i, entry := range headerTests {
		text += fmt.Sprintf(`{entries: [{requestHeaderValueMatch: {value: test-%d, expectMatch: true, headers: [{name: x-n, exact: "%[1]d"}, {name: x-t, %s}]}}]},`, i, entry.test)
	}
	return text + "]"
}

func testGlobalLimits(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.extension("limits")
	x.Apps("web")
	x.Issue("tls")
	const service, text = `extensionService: {namespace: global-limits, name: limits}`, awkward + " %PROTOCOL%"
	x.settings(`rateLimitService: {` + service + `, domain: edge, enableXRateLimitHeaders: true, enableResourceExhaustedCode: true,
		defaultGlobalRateLimitPolicy: {` + everyDescriptor("contour") + `}}`)
	x.host("usual", `tls: {secretName: tls}`, `routes: [{to: web}]`)
	x.host("off", `rateLimitPolicy: {global: {disabled: true}}`, `routes: [{to: web}]`)
	x.host("own", `rateLimitPolicy: {global: {`+everyDescriptor("host")+`}}`, `routes: [{to: web},
		{at: /route, to: web, rateLimitPolicy: {global: {`+everyDescriptor("route")+`}}}, {at: /off, to: web, rateLimitPolicy: {global: {disabled: true}}},
		{at: /text, to: web, rateLimitPolicy: {global: {descriptors: [{entries: [{genericKey: {value: '`+text+`'}},
			{requestHeaderValueMatch: {headers: [{name: x-t, notpresent: true}], value: '`+text+`'}}]}]}}}]`)
	const over, broken = " | X-User: over", " | X-User: break"
	x.expect(outcomes{
		"https://usual": "web", "https://usual" + over: "429", "http://own" + over: "429", "http://own/route" + over: "429",
		"http://off" + over: "web", "http://own/off" + over: "web", "http://own" + broken: "500",
	})
	asked := func(request string) string { return x.get(request).Header.Get("X-Asked") }
	for owner, target := range map[string]string{"contour": "https://usual", "host": "http://own", "route": "http://own/route"} {
		always := "edge; owner=" + owner + " remote_address=127.0.0.1"
		edgetest.Same(x, owner, asked(target+" | X-User: ann"), always+"; user=ann; header_match=stranger")
		for i, entry := range headerTests {
			request := fmt.Sprint(target, " | X-Known: 1 | X-N: ", i)
			edgetest.Same(x, entry.test, asked(request+entry.passes), fmt.Sprint(always, "; header_match=test-", i))
			edgetest.Same(x, entry.test, asked(request+entry.fails), always)
		}
	}
	edgetest.Same(x, "text", asked("http://own/text"), "edge; generic_key="+text+" header_match="+text)
	const grpcCall = "http://own" + over + " | Content-Type: application/grpc"
	x.hasHeaders(x.get(grpcCall).Header, map[string]string{"Grpc-Status": "8", "X-Ratelimit-Remaining": "7"})

	x.settings(`rateLimitService: {` + service + `, failOpen: true, defaultGlobalRateLimitPolicy: {disabled: true}}`)
	x.expect(outcomes{"http://own" + broken: "web", "http://own" + over: "429", "https://usual" + over: "web"})
	x.hasHeaders(x.get(grpcCall).Header, map[string]string{"Grpc-Status": "14", "X-Ratelimit-Remaining": ""})
	edgetest.Same(x, "the usual domain", strings.HasPrefix(asked("http://own"), "contour;"), true)

	x.Delete(&extensionv1.ExtensionService{ObjectMeta: x.Meta("limits")})
	x.expectVerdict("own", "valid ~ExtensionServiceNotFound")
	x.expect(outcomes{"http://own" + over: "web"})
	x.settings(`rateLimitService: {` + service + `}`)
	x.expect(outcomes{"http://own": "500", "http://own/off": "web"})
}
