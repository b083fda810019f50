//go:build linux

package httpproxy_test

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/pennant/pennant/test/edgetest"
)

func testTimeouts(x *tenant) {
	x.Apps("web")
	x.routes(`{to: web}, {at: /response, to: web, timeoutPolicy: {response: 50ms}}, {at: /idle, to: web, timeoutPolicy: {response: infinity, idle: 50ms}},
		{at: /connection, to: web, timeoutPolicy: {idleConnection: 50ms}}`)
	x.expect(outcomes{"/": "web", "/connection": "web"})
	edgetest.Same(x, "the response", x.get("/response?hold").Body, "upstream request timeout")
	edgetest.Same(x, "the idle stream", x.get("/idle?hold").Body, "stream timeout")
	first := x.get("/connection").Seen.Peer
	edgetest.Becomes(x, "the idle connection is replaced", func() bool { return x.get("/connection").Seen.Peer != first }, true)
}

func testRetries(x *tenant) {
	web := x.Apps("web")
	x.routes(`{to: web}, {at: /usual, to: web, retryPolicy: {}}, {at: /never, to: web, retryPolicy: {count: -1}},
		{at: /listed, to: web, retryPolicy: {count: 3, retryOn: [retriable-status-codes], retriableStatusCodes: [418]}},
		{at: /slow, to: web, retryPolicy: {count: 2, perTryTimeout: 100ms}}`)
	x.expect(outcomes{"/": "web"})
	for uri, want := range map[string]int{"/?status=500": 1, "/usual?status=500": 2, "/never?status=500": 1, "/listed?status=418": 4, "/listed?status=500": 1} {
		x.get(uri)
		edgetest.Same(x, "the attempts at "+uri, web.Attempts(uri), want)
	}
	edgetest.Same(x, "the slow one", x.get("/slow?hold").Status, http.StatusGatewayTimeout)
	edgetest.Becomes(x, "it was tried again", func() bool { return web.Attempts("/slow?hold") > 1 }, true)
}

func testInternalRedirects(x *tenant) {
	x.Apps("web", "end")
	x.Issue("tls")
	x.host("a", `tls: {secretName: tls}`, `routes: [{at: /end, to: end, permitInsecure: true}, {at: /none, to: web, permitInsecure: true},
		{at: /usual, to: web, permitInsecure: true, internalRedirectPolicy: {}},
		{at: /twice, to: web, permitInsecure: true, internalRedirectPolicy: {maxInternalRedirects: 2, redirectResponseCodes: [301]}},
		{at: /once, to: web, permitInsecure: true, internalRedirectPolicy: {maxInternalRedirects: 9, denyRepeatedRouteRedirect: true}},
		{at: /safe, to: web, permitInsecure: true, internalRedirectPolicy: {allowCrossSchemeRedirect: SafeOnly}},
		{at: /always, to: web, permitInsecure: true, internalRedirectPolicy: {allowCrossSchemeRedirect: Always}}]`)
	// via has the backend answer each URL with a redirect to the next.
	via := func(code string, urls ...string) string {
		request := urls[len(urls)-1]
		for _, from := range slices.Backward(urls[:len(urls)-1]) {
			request = from + "?status=" + code + "&header=" + url.QueryEscape("Location:"+x.url(request))
		}
		return request
	}
	const end, twice, once = "http://a/end", "http://a/twice", "http://a/once"
	x.expect(outcomes{
		via("302", "http://a/none", end): "302", via("302", "http://a/usual", end): "end", via("301", "http://a/usual", end): "301",
		via("301", twice, twice, end): "end", via("301", twice, twice, twice, end): "301",
		via("302", once, end): "end", via("302", once, once, once, end): "302",
		via("302", "https://a/usual", end): "302", via("302", "https://a/safe", end): "end",
		via("302", "http://a/safe", "https://a/end"): "302", via("302", "http://a/always", "https://a/end"): "end",
	})
}

func testWebSockets(x *tenant) {
	x.Apps("web")
	x.routes(`{to: web}, {at: /socket, to: web, enableWebsockets: true}`)
	const upgrade = " | Connection: Upgrade | Upgrade: websocket"
	x.expect(outcomes{"/socket" + upgrade: "101", "/" + upgrade: "403"})
}
