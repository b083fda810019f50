//go:build linux

package gateway_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"strings"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	authv3 "github.com/envoyproxy/go-control-plane/envoy/service/auth/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	grpcstatus "google.golang.org/grpc/status"

	"github.com/pennant/pennant/test/testkit"
)

func testBrokenRules(x *tenant) {
	x.apps("web", "rest")
	x.serveHTTP()
	x.route("rest", "rules: [%s]", rule("/", "rest"))
	x.route("web", "rules: [%s]", strings.Join([]string{
		rule("/missing", "missing"),
		rule("/extension", "web", "filters: [{type: ExtensionRef, extensionRef: {group: example.com, kind: Guard, name: a}}]"),
		rule("/guarded", "web", "filters: [{type: ExternalAuth, externalAuth: {protocol: HTTP, http: {}, backendRef: {name: missing, port: 80}}}]"),
		"{matches: [{path: {type: RegularExpression, value: '/('}}], backendRefs: [{name: web, port: 80}]}",
		rule("/sound", "web", "filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: X-Text, value: '100% %REQ(host)%'}]}}]"),
	}, ", "))
	x.expect(outcomes{
		"http://web.test/missing": "500", "http://web.test/extension": "500", "http://web.test/guarded": "500",
		"http://web.test/sound": "web", "http://web.test/": "rest",
	})
	same(x, "the header", x.web.Get("http://web.test/sound").Seen.Header.Get("X-Text"), "100% %REQ(host)%")
	x.awaitRoute("web", "ResolvedRefs", "BackendNotFound")
	x.awaitRoute("web", "PartiallyInvalid", "UnsupportedValue")

	x.apps("missing")
	x.expect(outcomes{"http://web.test/missing": "missing", "http://web.test/guarded": "web"})
}

func testBackendFilters(x *tenant) {
	x.apps("old", "new")
	x.serveHTTP()
	x.route("web", `rules: [{filters: [%s], backendRefs: [{name: old, port: 80},
		{name: new, port: 80, filters: [{type: URLRewrite, urlRewrite: {hostname: new.test, path: {type: ReplaceFullPath, replaceFullPath: /v2}}}]}]}]`, setsHeader("both"))
	seen := map[string]bool{}
	testkit.Eventually(x, func() error {
		if s := x.web.Get("http://web.test/v1").Seen; s.Backend != "" {
			seen[s.Backend+" "+s.Host+s.URI+" "+s.Header.Get("X-Mark")] = true
		}
		if len(seen) < 2 {
			return fmt.Errorf("the backends have seen only %v", seen)
		}
		return nil
	})
	same(x, "what the backends saw", seen, map[string]bool{"old web.test/v1 both": true, "new new.test/v2 both": true})
}

func setsHeader(mark string) string {
	return fmt.Sprintf("{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: X-Mark, value: %s}]}}", mark)
}

func testAuthorizationByHTTP(x *tenant) {
	listener, address := x.listen()
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Token") != "good" {
			w.WriteHeader(http.StatusForbidden)
		}
		w.Header().Set("X-User", "ann at "+r.URL.Path)
		_, _ = io.WriteString(w, "a body whose length is not the request's")
	})}
	go func() { _ = server.Serve(listener) }()
	x.checkAuthorization(address, "protocol: HTTP, http: {path: /check, allowedHeaders: [X-Token]}", "ann at /check/private")
	_ = server.Close()
	same(x, "with the server away", x.web.Get("http://web.test/private", "X-Token: good").Outcome(), "403")
}

type tokenChecker struct{}

func (tokenChecker) Check(_ context.Context, check *authv3.CheckRequest) (*authv3.CheckResponse, error) {
	request := check.GetAttributes().GetRequest().GetHttp()
	if request.GetHeaders()["x-token"] != "good" {
		return &authv3.CheckResponse{Status: grpcstatus.New(codes.PermissionDenied, "").Proto()}, nil
	}
	return &authv3.CheckResponse{HttpResponse: &authv3.CheckResponse_OkResponse{OkResponse: &authv3.OkHttpResponse{
		Headers: []*corev3.HeaderValueOption{{Header: &corev3.HeaderValue{Key: "x-user", Value: "ann at " + request.GetPath()}}},
	}}}, nil
}

func testAuthorizationByGRPC(x *tenant) {
	listener, address := x.listen()
	server := grpc.NewServer()
	authv3.RegisterAuthorizationServer(server, tokenChecker{})
	go func() { _ = server.Serve(listener) }()
	x.checkAuthorization(address, "protocol: GRPC, grpc: {}", "ann at /private")
	server.Stop()
	same(x, "with the server away", x.web.Get("http://web.test/private", "X-Token: good").Outcome(), "403")
}

// checkAuthorization guards a path of a host and one of a wildcard, which Envoy finds at different moments.
func (x *tenant) checkAuthorization(server netip.AddrPort, settings, user string) {
	x.apps("web")
	x.service("guard", server)
	x.serveHTTP()
	guarded := rule("/private", "web", fmt.Sprintf("filters: [{type: ExternalAuth, externalAuth: {backendRef: {name: guard, port: 80}, %s}}]", settings))
	x.route("web", "hostnames: [web.test, '*.web.test'], rules: [%s, %s]", guarded, rule("/", "web"))
	x.expect(outcomes{"http://web.test/": "web", "http://a.web.test/": "web"})
	for _, host := range []string{"web.test", "a.web.test"} {
		for _, path := range []string{"/private", "//private", "/x/../private"} {
			same(x, host+path+" with a bad token", x.web.Get("http://"+host+path, "X-Token: bad").Outcome(), "403")
		}
		conn, err := x.web.Dial("http://" + host)
		x.must(err)
		answer := conn.Send("POST /private HTTP/1.1\r\nHost: " + host + "\r\nX-Token: good\r\nX-User: forged\r\nContent-Length: 5\r\n\r\norder")
		_ = conn.Close()
		same(x, host+" with a good token", answer.Outcome(), "web")
		same(x, "the user", answer.Seen.Header.Values("X-User"), []string{user})
		same(x, "the body", answer.Seen.Body, "order")
	}
}

func testSessions(x *tenant) {
	x.service("web", x.backend("a"), x.backend("b"))
	x.serveHTTP()
	x.route("web", "rules: [%s, %s, %s]", rule("/", "web"),
		rule("/cookie", "web", "sessionPersistence: {sessionName: cart}"), rule("/header", "web", "sessionPersistence: {sessionName: x-cart, type: Header}"))
	x.web.Await(x, outcomes{"http://web.test/": "a"})
	x.web.Await(x, outcomes{"http://web.test/": "b"})
	for path, resume := range map[string]func(http.Header) string{
		"/cookie": func(h http.Header) string { return "Cookie: " + strings.Split(h.Get("Set-Cookie"), ";")[0] },
		"/header": func(h http.Header) string { return "X-Cart: " + h.Get("X-Cart") },
	} {
		first := x.web.Get("http://web.test" + path)
		same(x, "the status", first.Status, http.StatusOK)
		for range 20 {
			same(x, "the backend of "+path, x.web.Get("http://web.test"+path, resume(first.Header)).Outcome(), first.Outcome())
		}
	}
}
