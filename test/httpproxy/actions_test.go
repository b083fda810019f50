//go:build linux

package httpproxy_test

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/pennant/pennant/test/edgetest"
)

// awkward is text that a format, a script or an expression would read as more.
const awkward = `100% %s %% %UNKNOWN% %DURATION% "q" ]] \1 $1 (.*`

func testAnswers(x *tenant) {
	x.routes(`{at: /body, directResponsePolicy: {statusCode: 418, body: '` + awkward + ` %PROTOCOL%'}},
		{at: /same, requestRedirectPolicy: {hostname: other.test}},
		{at: /all, requestRedirectPolicy: {scheme: https, hostname: other.test, port: 8443, statusCode: 308, path: "/new%20%PROTOCOL%"}},
		{at: /usual, requestRedirectPolicy: {scheme: https, port: 443, statusCode: 301}},
		{at: /old, requestRedirectPolicy: {prefix: '/new\1', statusCode: 307}}`)
	x.expect(outcomes{"/body": "418", "/same": "302", "/all": "308", "/usual": "301", "/old": "307", "/": "404"})
	edgetest.Same(x, "the body", x.get("/body").Body, awkward+" %PROTOCOL%")
	for path, want := range map[string]string{
		"/same/a?b": "http://other.test/same/a?b", "/all/a": "https://other.test:8443/new%20%PROTOCOL%",
		"/usual": "https://answers.test/usual", "/old/a": `http://answers.test/new\1/a`,
	} {
		edgetest.Same(x, path, x.get(path).Header.Get("Location"), want)
	}
}

func testRewrites(x *tenant) {
	x.Apps("web")
	x.proxy("child", `routes: [{to: web, pathRewritePolicy: {replacePrefix: [{prefix: /one, replacement: /first}, {replacement: /other}]}}]`)
	x.proxy("root", `virtualhost: {fqdn: $HOST}, includes: [{name: child, at: /one}, {name: child, at: /two}], routes: [
		{to: web, pathRewritePolicy: {replacePrefix: [{replacement: /v1}]}},
		{at: /strip, to: web, pathRewritePolicy: {replacePrefix: [{replacement: /}]}},
		{conditions: [{prefix: "/a+b"}], to: web, pathRewritePolicy: {replacePrefix: [{replacement: '/\1$1%20'}]}}]`)
	for path, want := range map[string]string{
		"/x": "/v1/x", "/one/a?b": "/first/a?b", "/two": "/other", "/strip": "/", "/strip/a": "/a", "/a+b/c": `/\1$1%20/c`,
	} {
		edgetest.Becomes(x, path, func() string { return x.get(path).Seen.URI }, want)
	}
}

// headerVariables are all that a header's value can have.
var headerVariables = strings.Fields(`HOSTNAME PROTOCOL UPSTREAM_REMOTE_ADDRESS RESPONSE_FLAGS RESPONSE_CODE_DETAILS TLS_JA3_FINGERPRINT TLS_JA4_FINGERPRINT
	DOWNSTREAM_REMOTE_ADDRESS DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT DOWNSTREAM_LOCAL_ADDRESS DOWNSTREAM_LOCAL_ADDRESS_WITHOUT_PORT DOWNSTREAM_LOCAL_PORT
	DOWNSTREAM_LOCAL_URI_SAN DOWNSTREAM_LOCAL_SUBJECT DOWNSTREAM_TLS_SESSION_ID DOWNSTREAM_TLS_CIPHER DOWNSTREAM_TLS_VERSION DOWNSTREAM_PEER_URI_SAN
	DOWNSTREAM_PEER_SUBJECT DOWNSTREAM_PEER_ISSUER DOWNSTREAM_PEER_SERIAL DOWNSTREAM_PEER_FINGERPRINT_256 DOWNSTREAM_PEER_FINGERPRINT_1 DOWNSTREAM_PEER_CERT
	DOWNSTREAM_PEER_CERT_V_START DOWNSTREAM_PEER_CERT_V_END REQ(x-a) REQ(:path) REQ(x-a?x_b):3 REQ(x-a):0 REQ(x-a):999999999`)

func testHeaders(x *tenant) {
	x.Apps("web")
	x.routes(`{at: /edits,
			requestHeadersPolicy: {remove: [x-secret], set: [{name: x-text, value: '` + awkward + `'}, {name: x-both, value: route}, {name: Host, value: route.test},
				{name: x-filled, value: "%CONTOUR_NAMESPACE% %REQ(x-secret-name)% %PROTOCOL% %CONTOUR_SERVICE_NAME%"}]},
			responseHeadersPolicy: {remove: [x-a], set: [{name: x-text, value: '` + awkward + `'}, {name: x-both, value: route}]},
			services: [{name: web, port: 80,
				requestHeadersPolicy: {remove: [x-other], set: [{name: x-both, value: "%CONTOUR_SERVICE_NAME%:%CONTOUR_SERVICE_PORT%"}, {name: Host, value: service.test}]},
				responseHeadersPolicy: {remove: [x-b], set: [{name: x-both, value: service}]}}]},
		{at: /host, to: web, requestHeadersPolicy: {set: [{name: host, value: route.test}]}},
		{at: /from, to: web, requestHeadersPolicy: {set: [{name: Host, value: "%REQ(X-Target)%"}]}},
		{at: /variables, to: web, requestHeadersPolicy: {set: [{name: x-all, value: "<%` + strings.Join(headerVariables, "%,%") + `%>"}]}}`)
	x.expect(outcomes{"/edits": "web"})
	got := x.get("/edits?header=x-a:1&header=x-b:1&header=x-c:1 | X-Secret: 1 | X-Other: 1 | X-Secret-Name: n | X-Text: client")
	x.hasHeaders(got.Seen.Header, map[string]string{
		"X-Secret": "", "X-Other": "", "X-Text": awkward, "X-Both": "web:80", "X-Filled": "headers n HTTP/1.1 %CONTOUR_SERVICE_NAME%",
	})
	x.hasHeaders(got.Header, map[string]string{"X-A": "", "X-B": "", "X-C": "1", "X-Text": awkward, "X-Both": "service"})
	for request, want := range map[string]string{"/edits": "service.test", "/host": "route.test", "/from | X-Target: asked.test": "asked.test"} {
		edgetest.Same(x, request, x.get(request).Seen.Host, want)
	}
	if all := x.get("/variables").Seen.Header.Get("X-All"); strings.Contains(all, "%") || !strings.Contains(all, ",HTTP/1.1,") {
		x.Errorf("not every variable was filled in: %s", all)
	}
}

func testCookies(x *tenant) {
	x.Apps("web")
	x.routes(`{at: /route, to: web, cookieRewritePolicies: [
			{name: id, pathRewrite: {value: '/` + awkward + `'}, domainRewrite: {value: route.test}, secure: true, sameSite: Strict},
			{name: "a.%d*", secure: false}]},
		{at: /service, cookieRewritePolicies: [{name: id, sameSite: Strict}, {name: other, secure: true}], services: [{name: web, port: 80,
			cookieRewritePolicies: [{name: id, pathRewrite: {value: /s}, domainRewrite: {value: service.test}, secure: true, sameSite: Lax}]}]}`)
	x.expect(outcomes{"/route": "web", "/service": "web"})
	rewritten := func(path string, cookies ...string) http.Header {
		query := url.Values{}
		for _, cookie := range cookies {
			query.Add("header", "Set-Cookie:"+cookie)
		}
		return x.get(path + "?" + query.Encode()).Header
	}
	x.hasHeaders(rewritten("/route", "id=1; path=/old; HttpOnly; SameSite=None", "a.%d*=2; Secure", "ab1=3; Secure", "nameless"), map[string]string{
		"Set-Cookie": "id=1; HttpOnly; Path=/" + awkward + "; Domain=route.test; SameSite=Strict; Secure\na.%d*=2\nab1=3; Secure\nnameless",
	})
	x.hasHeaders(rewritten("/service", "id=1", "other=2"), map[string]string{
		"Set-Cookie": "id=1; Path=/s; Domain=service.test; SameSite=Lax; Secure\nother=2; Secure",
	})
}

func testCORS(x *tenant) {
	x.Apps("web")
	x.host("api", `corsPolicy: {allowOrigin: ["https://app.test", 'https://[a-z]+\.apps\.test'], allowMethods: [GET, PUT], allowHeaders: [x-a, x-b],
		exposeHeaders: [x-c], maxAge: 10m, allowCredentials: true, allowPrivateNetwork: true}`, `routes: [{to: web}]`)
	x.host("open", `corsPolicy: {allowOrigin: ["*"], allowMethods: [GET], maxAge: "0"}`, `routes: [{to: web}]`)
	x.expect(outcomes{"http://api": "web", "http://open": "web"})
	preflight := func(host string) http.Header {
		return x.Dial("http://").Send("OPTIONS / HTTP/1.1\r\nHost: " + host + ".cors.test\r\nOrigin: https://app.test\r\n" +
			"Access-Control-Request-Method: PUT\r\nAccess-Control-Request-Private-Network: true\r\n\r\n").Header
	}
	const ac = "Access-Control-"
	x.hasHeaders(preflight("api"), map[string]string{
		ac + "Allow-Origin": "https://app.test", ac + "Allow-Methods": "GET,PUT", ac + "Allow-Headers": "x-a,x-b", ac + "Max-Age": "600",
		ac + "Allow-Credentials": "true", ac + "Allow-Private-Network": "true", "X-Backend": "",
	})
	x.hasHeaders(preflight("open"), map[string]string{
		ac + "Allow-Origin": "https://app.test", ac + "Max-Age": "0", ac + "Allow-Credentials": "", ac + "Allow-Private-Network": "",
	})
	x.hasHeaders(x.get("http://api | Origin: https://one.apps.test").Header, map[string]string{ac + "Allow-Origin": "https://one.apps.test", ac + "Expose-Headers": "x-c"})
	x.hasHeaders(x.get("http://api | Origin: https://appxtest").Header, map[string]string{ac + "Allow-Origin": ""})
}
