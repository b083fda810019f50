package gwproxy_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pennant/pennant/test/webtest"
)

func TestTemplates(t *testing.T) {
	runCases(t, map[string]func(*tenant){
		"HTTP":    aTemplateServesHTTP,
		"TCP":     aTemplateServesTCP,
		"example": theTemplateExampleServes,
	})
}

// edited returns a file of the repository with pairs of old and new text exchanged.
func (x *tenant) edited(path string, pairs ...string) string {
	x.Helper()
	text, err := os.ReadFile("../../" + path)
	x.must(err)
	return strings.NewReplacer(pairs...).Replace(string(text))
}

func (x *tenant) agedGroup() string {
	return x.edited("controllers/epic/internal/lbtemplate/testdata/gateway-group.yaml", "name: gateway\n", "name: edge\n")
}

// awkward means something to YAML, HTML, Go templates and Envoy's formats.
const awkward = `100% %REQ(:path)% "a" 'b' \n <c>&+ #d: {{.Port}}, [e] }`

func templatedRoutes() []string {
	text := strconv.Quote(awkward)
	return []string{
		httpRoute("a-general", `hostnames: [order.test], rules: [
			{backendRefs: [{name: a}]},
			{matches: [{path: {value: /api}}], backendRefs: [{name: b}]},
			{matches: [{path: {value: /api}, queryParams: [{name: v, value: "2"}]}], backendRefs: [{name: c}]},
			{matches: [{path: {value: /api}, headers: [{name: x-beta, type: RegularExpression, value: "y+"}]}], backendRefs: [{name: d}]},
			{matches: [{path: {value: /none}}]}]`),
		httpRoute("b-specific", `hostnames: [order.test], rules: [
			{matches: [{path: {value: /api}, method: DELETE}], backendRefs: [{name: a}]},
			{matches: [{path: {value: /api/long/}}], backendRefs: [{name: c}]},
			{matches: [{path: {type: RegularExpression, value: "/api/long/[0-9]+"}}], backendRefs: [{name: d}]},
			{matches: [{path: {type: Exact, value: /api/long/7}}], backendRefs: [{name: a}]}]`),
		httpRoute("wildcard", "hostnames: ['*.test'], rules: [{backendRefs: [{name: d}]}]"),
		httpRoute("east", "hostnames: [shared.test], rules: [{backendRefs: [{name: a, weight: 9}, {name: c, weight: 0}]}]"),
		httpRoute("west", "hostnames: [shared.test], rules: [{backendRefs: [{name: b, weight: 3}]}]"),
		httpRoute("filters", `hostnames: [filters.test], rules: [
			{matches: [{path: {value: /moved}}], filters: [{type: RequestRedirect, requestRedirect:
				{scheme: https, hostname: new.test, port: 8443, statusCode: 301, path: {type: ReplacePrefixMatch, replacePrefixMatch: /here}}}]},
			{matches: [{path: {value: /found}}], filters: [{type: RequestRedirect, requestRedirect: {path: {type: ReplaceFullPath, replaceFullPath: /there}}}]},
			{matches: [{path: {value: /whole}}], backendRefs: [{name: a}], filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplaceFullPath, replaceFullPath: /a+b}}}]},
			{matches: [{path: {value: /old}}], backendRefs: [{name: a}], filters: [
				{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: x-set, value: "no"}], add: [{name: x-add, value: "2"}], remove: [x-drop]}},
				{type: URLRewrite, urlRewrite: {hostname: inner.test, path: {type: ReplacePrefixMatch, replacePrefixMatch: /new}}}]}]`),
		httpRoute("awkward", `hostnames: [text.test], rules: [{matches: [{headers: [{name: x-key, value: `+text+`}]}], backendRefs: [{name: `+text+`}], filters: [
			{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: x-text, value: `+text+`}]}},
			{type: ResponseHeaderModifier, responseHeaderModifier: {add: [{name: x-text, value: `+text+`}]}}]}]`),
		httpRoute("two-lines", `hostnames: [lines.test], rules: [{backendRefs: [{name: a}], filters: [
			{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: x-text, value: "a\ndirect_response: {status: 200}"}]}}]}]`),
	}
}

func aTemplateServesHTTP(x *tenant) {
	x.apply(x.agedGroup(), proxy(x.httpListener(), fmt.Sprintf("{name: twin, protocol: HTTP, port: %d, hostname: '*.test'}", x.http)))
	// Objects of a kind arrive in order, so the last slice and route vouch for the others.
	x.apply(slice("awkward", strconv.Quote(awkward), (&webtest.Backend{Name: "e"}).Start(x).Address.Port(), true))
	x.backends("a", "b", "c", "d")
	x.apply(templatedRoutes()...)
	envoy := x.envoy()
	x.Await(x, outcomes{
		"http://order.test/":           "a",
		"http://order.test/apis":       "a",
		"http://order.test/api/x":      "b",
		"http://order.test/api?v=2":    "c",
		"http://order.test/api/long":   "c",
		"http://order.test/api/long/8": "d",
		"http://order.test/api/long/7": "a",
		"http://order.test/none":       "503",
		"http://deep.other.test/":      "d",
		"http://filters.test/":         "404",
		"http://text.test/":            "404",
		"http://lines.test/":           "503",
		"http://elsewhere.example/":    "404",
	})
	if message := x.awaitRoute("two-lines", "InvalidSpec"); !strings.HasPrefix(message, "spec.http.rules[0].filters[0]") {
		x.Errorf("the route with a line break has the message %q", message)
	}
	x.awaitProxy("Programmed", "Programmed")

	conn, err := x.Dial("http://order.test/")
	x.must(err)
	x.templateGives("a method over headers", conn.Send("DELETE /api HTTP/1.1\r\nHost: order.test\r\nx-beta: y\r\n\r\n").Outcome(), "a")
	x.templateGives("headers over parameters", conn.Get("http://order.test/api?v=2", "x-beta: yyy").Outcome(), "d")
	shares := map[string]int{}
	for range 200 {
		shares[conn.Get("http://shared.test/").Outcome()]++
	}
	x.must(conn.Close())
	// b's share is 50, and the bounds are more than six deviations away.
	if shares["b"] < 10 || shares["b"] > 92 || shares["a"]+shares["b"] != 200 {
		x.Errorf("weights of 9, 3 and 0 gave %v", shares)
	}

	checkTemplatedFilters(x)
	if rejected := envoy.Stat("listener_manager.lds.update_rejected"); rejected != 0 {
		x.Errorf("Envoy rejected %d updates", rejected)
	}
}

func (x *tenant) templateGives(what, got, want string) {
	x.Helper()
	if got != want {
		x.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func checkTemplatedFilters(x *tenant) {
	for path, want := range map[string]string{"/moved/x?q=1": "301 https://new.test:8443/here/x?q=1", "/found/x": "302 http://filters.test/there"} {
		answer := x.Get("http://filters.test" + path)
		x.templateGives(path, answer.Outcome()+" "+answer.Header.Get("Location"), want)
	}
	x.templateGives("a whole path", x.Get("http://filters.test/whole/x?q=1").Seen.URI, "/a+b?q=1")
	seen := x.Get("http://filters.test/old/x", "x-set: yes", "x-add: 1", "x-drop: 1").Seen
	x.templateGives("a rewrite", seen.Host+seen.URI, "inner.test/new/x")
	x.templateGives("headers", fmt.Sprint(seen.Header["X-Set"], seen.Header["X-Add"], seen.Header["X-Drop"]), "[no] [1 2] []")

	answer := x.Get("http://text.test/", "x-key: "+awkward)
	x.templateGives("a backend's name", answer.Outcome(), "e")
	x.templateGives("a request's header", answer.Seen.Header.Get("X-Text"), awkward)
	x.templateGives("a response's header", answer.Header.Get("X-Text"), awkward)
}

func aTemplateServesTCP(x *tenant) {
	stream := func(name, section, backends string) string {
		return manifest("GWRoute", name, fmt.Sprintf("tcp: {parentRefs: [{name: gw, sectionName: %s}], rules: [{backendRefs: [%s]}]}", section, backends))
	}
	x.apply(x.agedGroup(), proxy(fmt.Sprintf("{name: one, protocol: TCP, port: %d}", x.http), fmt.Sprintf("{name: two, protocol: tcp, port: %d}", x.https)))
	x.backends("a", "b", "c")
	x.envoy()
	x.awaitProxy("Programmed", "Programmed") // with no routes and no clusters

	x.apply(stream("empty", "one", ""), stream("east", "one", "{name: a}, {name: c, weight: 0}"), stream("west", "one", "{name: b}"), stream("other", "two", "{name: c}"))
	for _, backend := range []string{"a", "b"} {
		x.Await(x, outcomes{"http://any.test/": backend})
	}
	webtest.Client{HTTP: x.HTTPS}.Await(x, outcomes{"http://any.test/": "c"})
	for range 30 {
		if got := x.Get("http://any.test/").Outcome(); !slices.Contains([]string{"a", "b"}, got) {
			x.Fatalf("a connection got %s, want a backend with weight", got)
		}
	}
}

func theTemplateExampleServes(x *tenant) {
	backend := (&webtest.Backend{Name: "manual"}).Start(x)
	x.apply(x.edited("examples/gwproxy-template.yaml", "0.0.0.0", "127.0.0.1", "8080", fmt.Sprint(x.http), "9001", fmt.Sprint(backend.Address.Port())))
	x.api.FleetEnvoy(x, "gwproxy/"+x.namespace+"/docs", x.pennant.XDS)
	x.Await(x, outcomes{"http://any.test:8080/manual/1": "manual", "http://any.test/": "404"})
	x.templateGives("the server's name", x.Get("http://any.test/manual").Header.Get("Server"), "docs-gateway")
}
