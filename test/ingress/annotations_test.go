//go:build linux

package ingress_test

import (
	"strings"

	"github.com/pennant/pennant/test/edgetest"
)

func testTimeouts(x *tenant) {
	x.Apps("web")
	cases := map[string]struct {
		parts  []part
		millis string // as Envoy tells the backend
	}{
		"unset":    {nil, "15000"},
		"set":      {[]part{annotation("response-timeout", "1m30s")}, "90000"},
		"alias":    {[]part{annotation("request-timeout", "40s")}, "40000"},
		"both":     {[]part{annotation("response-timeout", "50s"), annotation("request-timeout", "40s")}, "50000"},
		"infinity": {[]part{annotation("response-timeout", "infinity")}, ""},
		"zero":     {[]part{annotation("response-timeout", "0s")}, "15000"},
		"junk":     {[]part{annotation("response-timeout", "30")}, "15000"},
		"try":      {[]part{annotation("retry-on", "5xx"), annotation("per-try-timeout", "12s")}, "12000"},
		"idle-try": {[]part{annotation("per-try-timeout", "12s")}, "15000"},
	}
	for name, c := range cases {
		x.ingress(name, append(c.parts, prefix("timeouts.test/"+name, "web"))...)
	}
	x.ingress("brief", prefix("timeouts.test/brief", "web"), annotation("response-timeout", "10ms"))
	x.Expect(outcomes{"http://timeouts.test/brief?hold": "504"})
	for name, c := range cases {
		edgetest.Same(x, name, x.Edge.Get("http://timeouts.test/"+name).Outcome(), "web")
		edgetest.Same(x, name, x.Edge.Get("http://timeouts.test/"+name).Seen.Header.Get("X-Envoy-Expected-Rq-Timeout-Ms"), c.millis)
	}
	x.expectEvent("junk", "InvalidAnnotation", "response-timeout", `"30"`)
	x.expectEvent("idle-try", "UnsupportedAnnotation", "per-try-timeout")
}

func testRetries(x *tenant) {
	web := x.Apps("web")
	cases := map[string]struct {
		on, retries string
		attempts    int
	}{
		"default": {"5xx", "", 2}, "three": {"connect-failure, gateway-error", "3", 4}, "zero": {"5xx", "0", 2},
		"junk": {"5xx", "many", 2}, "none": {"5xx", "-1", 1}, "other": {"retriable-4xx", "3", 1}, "unasked": {"", "3", 1},
	}
	served := outcomes{}
	for name, c := range cases {
		x.ingress(name, prefix("retries.test/"+name, "web"), annotation("retry-on", c.on), annotation("num-retries", c.retries))
		served["http://retries.test/"+name] = "web"
	}
	x.Expect(served)
	for name, c := range cases {
		target := "/" + name + "?status=503"
		edgetest.Same(x, name, x.Edge.Get("http://retries.test"+target).Outcome(), "503")
		edgetest.Same(x, "attempts with "+name, web.Attempts(target), c.attempts)
	}
}

func testWebSockets(x *tenant) {
	x.Apps("web")
	x.ingress("web", prefix("sockets.test/", "web"), prefix("sockets.test/chat/", "web"), prefix("sockets.test/spelled/", "web"),
		specific("sockets.test/v[0-9]", "web"), annotation("websocket-routes", "/chat/, /spelled,/v[0-9]"))
	x.Expect(outcomes{"http://sockets.test/chat": "web"})
	for target, want := range map[string]string{"/chat/room": "101", "/v1": "101", "/spelled/": "403", "/": "403"} {
		edgetest.Same(x, target, x.Edge.Get("http://sockets.test"+target, "Connection: Upgrade", "Upgrade: websocket").Outcome(), want)
	}
}

func testAccessControl(x *tenant) {
	const nginx = "nginx.ingress.kubernetes.io/"
	x.Apps("web")
	x.Issue("tls")
	x.ingress("open", prefix("guarded.test/", "web"), secured("tls", "guarded.test"))
	guards := map[string]string{
		"auth-type": "basic", "auth-url": "https://auth.example.com", "auth-tls-secret": "ns/ca", "auth-tls-verify-client": "on",
		"whitelist-source-range": "10.0.0.0/8", "allowlist-source-range": "10.0.0.0/8,::/0", "denylist-source-range": "0.0.0.0/0",
	}
	want := outcomes{"https://guarded.test/": "web", "http://guarded.test/everyone": "web", "http://guarded.test/harmless": "web"}
	x.ingress("everyone", prefix("guarded.test/everyone", "web"), annotation(nginx+"allowlist-source-range", "0.0.0.0/0, ::/0"))
	x.ingress("harmless", prefix("guarded.test/harmless", "web"), annotation(nginx+"proxy-body-size", "8m"))
	for name, value := range guards {
		x.ingress(name, prefix("guarded.test/"+name, "web"), annotation(nginx+name, value))
		want["http://guarded.test/"+name+"/x"], want["https://guarded.test/"+name] = "403", "403"
	}
	x.Expect(want)
	for name := range guards {
		x.expectEvent(name, "UnsupportedAccessControl", nginx+name)
	}
	x.expectEvent("harmless", "UnsupportedAnnotation", "proxy-body-size")
	described := x.API.Kubectl(x, "", "describe", "ingress", "-n", x.Namespace, "auth-url")
	edgetest.Same(x, "kubectl describe shows the Event", strings.Contains(described, "UnsupportedAccessControl"), true)

	x.ingress("auth-url", prefix("guarded.test/auth-url", "web"))
	x.Expect(outcomes{"http://guarded.test/auth-url": "web"})
}

// testGuardedPaths spells paths as ingress-nginx's users do, beside an open expression that takes everything.
func testGuardedPaths(x *tenant) {
	x.Apps("web")
	x.ingress("open", specific("regex.test/(.*)", "web"), specific("regex.test/admin/public/.*", "web"))
	x.ingress("guarded", annotation("nginx.ingress.kubernetes.io/auth-type", "basic"),
		prefix("regex.test/admin", "web"), specific("regex.test/api/v[0-9]+/keys", "web"),
		prefix("regex.test/(ops|dev)", "web"), specific("regex.test/files/(?!public)", "web"))
	want := outcomes{}
	for _, path := range []string{"admin", "admin/x", "api/v1/keys/mine", "API/v2/keys", "ops", "dev/x", "files/private"} {
		want["http://regex.test/"+path] = "403"
	}
	for _, path := range []string{"", "administer", "admin/public/x", "api/v1/users"} {
		want["http://regex.test/"+path] = "web"
	}
	x.Expect(want)
}
