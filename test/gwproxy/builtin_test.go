package gwproxy_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func TestBuiltIn(t *testing.T) {
	runCases(t, map[string]func(*tenant){
		"HTTP":           builtInHTTP,
		"TLS":            builtInTLS,
		"TCP and UDP":    builtInStreams,
		"PROXY protocol": builtInProxyProtocol,
		"the example":    builtInExample,
	})
}

func expectEqual[T comparable](x *tenant, what string, got, want T) {
	x.Helper()
	if got != want {
		x.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// under is a rule for a prefix.
func under(prefix, fields string) string {
	return fmt.Sprintf("{matches: [{path: {value: %s}}], %s}", prefix, fields)
}

func sendTo(backend string) string { return "backendRefs: [{name: " + backend + "}]" }

// hostRoute is a route for one host, which is also its name.
func hostRoute(host string, rules ...string) string {
	return httpRoute(strings.ReplaceAll(host, "*", "any"), fmt.Sprintf("hostnames: [%q], rules: [%s]", host, strings.Join(rules, ", ")))
}

// builtInHTTP runs its steps on one Envoy, whose listener none of them may change.
func builtInHTTP(x *tenant) {
	x.backends("a", "b", "c")
	x.apply(group(""), proxy(x.httpListener()), hostRoute("socket.example", under("/", sendTo("a"))))
	x.awaitRoute("socket.example", "Accepted")
	envoy := x.envoy()
	x.Await(x, outcomes{"http://socket.example/": "a", "http://other.example/": "404"})
	socket, err := x.Dial("http://socket.example")
	x.must(err)
	defer func() { _ = socket.Close() }()
	expectEqual(x, "upgrade", socket.Get("http://socket.example/", "Connection: Upgrade", "Upgrade: websocket").Outcome(), "101")

	for _, step := range []func(*tenant){rulesMatch, filtersApply, backendsShare, aBadRuleFailsAlone, aFlipFailsNoRequest} {
		step(x)
		_, err = io.WriteString(socket, "ping")
		x.must(err)
		echo, err := io.ReadAll(io.LimitReader(socket, 4))
		x.must(err)
		expectEqual(x, "echo", string(echo), "ping")
	}
	expectEqual(x, "changes of listeners", envoy.Stat("listener_manager.listener_modified"), 0)
}

func rulesMatch(x *tenant) {
	x.apply(
		hostRoute("shop.match.test", under("/cart/", sendTo("a")),
			"{matches: [{path: {type: Exact, value: /cart/x}}, {path: {type: RegularExpression, value: '/v[0-9]+'}}], "+sendTo("b")+"}",
			"{matches: [{headers: [{name: X-A, value: '1'}]}, {queryParams: [{name: q, type: RegularExpression, value: 'b+'}]}, {method: DELETE}], "+sendTo("c")+"}"),
		hostRoute("*.match.test", under("/cart/x/deep", sendTo("c")), under("/wild", sendTo("b"))),
		httpRoute("everywhere", "rules: ["+under("/wild/deep", sendTo("a"))+", "+under("/all", sendTo("c"))+"]"))
	x.Await(x, outcomes{
		"http://shop.match.test/cart": "a", "http://SHOP.match.test:81/cart/y": "a", "http://shop.match.test/carts": "404",
		"http://shop.match.test/cart/x": "b", "http://shop.match.test/v12": "b", "http://shop.match.test/?q=bb": "c",
		// A closer host comes before a longer path.
		"http://shop.match.test/cart/x/deep": "a", "http://x.y.match.test/cart/x/deep": "c",
		"http://shop.match.test/wild/deep": "b", "http://match.test/wild/deep": "a", "http://shop.match.test/all": "c",
	})
	expectEqual(x, "by header", x.Get("http://shop.match.test/", "x-a: 1").Outcome(), "c")
	conn, err := x.Dial("http://shop.match.test")
	x.must(err)
	defer func() { _ = conn.Close() }()
	expectEqual(x, "by method", conn.Send("DELETE / HTTP/1.1\r\nHost: shop.match.test\r\n\r\n").Outcome(), "c")
}

func filtersApply(x *tenant) {
	shadow := (&webtest.Backend{Name: "shadow"}).Start(x)
	redirect := func(fields string) string {
		return "filters: [{type: RequestRedirect, requestRedirect: {" + fields + "}}]"
	}
	x.apply(slice("shadow", "shadow", shadow.Address.Port(), true), hostRoute("filters.test",
		under("/secure", redirect("scheme: https, statusCode: 301")),
		under("/host", redirect("hostname: b.test, path: {type: ReplaceFullPath, replaceFullPath: /whole}")),
		under("/port", redirect("port: 8443, scheme: https, path: {type: ReplacePrefixMatch, replacePrefixMatch: /}")),
		under("/api", `filters: [
  {type: URLRewrite, urlRewrite: {hostname: inner.test, path: {type: ReplacePrefixMatch, replacePrefixMatch: /v2}}},
  {type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: X-Set, value: '100%'}], add: [{name: X-Add, value: '%PROTOCOL%'}], remove: [X-Private]}},
  {type: ResponseHeaderModifier, responseHeaderModifier: {set: [{name: X-Out, value: rule}]}},
  {type: RequestMirror, requestMirror: {backendRef: {name: shadow}}}],
 backendRefs: [{name: a, filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: X-Own, value: a}]}}]}]`)))
	x.Await(x, outcomes{"http://filters.test/secure": "301", "http://filters.test/host": "302", "http://filters.test/api": "a"})
	for target, want := range map[string]string{
		"/secure/x?q": "https://filters.test/secure/x?q",
		"/host/x":     fmt.Sprintf("http://b.test:%d/whole", x.http),
		"/port/x":     "https://filters.test:8443/x",
	} {
		expectEqual(x, "location of "+target, x.Get("http://filters.test"+target).Header.Get("Location"), want)
	}
	got := x.Get("http://filters.test/api/x?q", "X-Set: old", "X-Add: old", "X-Private: 1")
	seen := got.Seen.Header
	expectEqual(x, "the request", fmt.Sprint(got.Seen.Host, got.Seen.URI, seen["X-Set"], seen["X-Add"], seen["X-Private"], seen["X-Own"]),
		"inner.test/v2/x?q[100%] [old %PROTOCOL%] [] [a]")
	expectEqual(x, "the response", got.Header.Get("X-Out"), "rule")
	testkit.Eventually(x, func() error {
		if x.Get("http://filters.test/api/copied"); shadow.Attempts("/v2/copied") == 0 {
			return errors.New("the mirror has had no copy")
		}
		return nil
	})
}

// expectShares asks 300 times. The first of two that share by 3 to 1 gets
// between 170 and 275, but for a chance of about one in a million million.
func expectShares(x *tenant, what, most, least string, ask func() string) {
	x.Helper()
	counts := map[string]int{}
	for range 300 {
		counts[ask()]++
	}
	if counts[most]+counts[least] != 300 || counts[most] < 170 || counts[most] > 275 {
		x.Errorf("%s: got %v, want %s and %s by 3 to 1", what, counts, most, least)
	}
}

func backendsShare(x *tenant) {
	ready, unready := (&webtest.Backend{Name: "ready"}).Start(x), (&webtest.Backend{Name: "unready"}).Start(x)
	x.apply(
		slice("ready", "mixed", ready.Address.Port(), true), slice("unready", "mixed", unready.Address.Port(), false),
		slice("down", "down", unready.Address.Port(), false),
		slice("dead", "flaky", uint16(testkit.FreePort(x)), true), slice("alive", "flaky", ready.Address.Port(), true),
		hostRoute("shares.test",
			under("/weights", "backendRefs: [{name: a, weight: 3}, {name: b}, {name: c, weight: 0}]"),
			under("/zero", "backendRefs: [{name: a, weight: 0}]"), under("/none", "backendRefs: []"),
			under("/mixed", sendTo("mixed")), under("/down", sendTo("down")), under("/flaky", sendTo("flaky"))))
	x.Await(x, outcomes{
		"http://shares.test/mixed": "ready", "http://shares.test/flaky": "ready", "http://shares.test/down": "503",
		"http://shares.test/zero": "500", "http://shares.test/none": "500",
	})
	expectShares(x, "requests", "a", "b", func() string { return x.Get("http://shares.test/weights").Outcome() })
	for range 20 {
		x.must(x.Check(outcomes{"http://shares.test/mixed": "ready", "http://shares.test/flaky": "ready"}))
	}
	expectEqual(x, "requests to the unready backend", unready.Attempts("/mixed")+unready.Attempts("/down"), 0)
}

func aBadRuleFailsAlone(x *tenant) {
	x.apply(
		hostRoute("bad.test", under("/", sendTo("a")), under("/star", sendTo("'*'")),
			under("/filter", "filters: [{type: URLRewrite}], "+sendTo("b")),
			"{matches: [{path: {type: RegularExpression, value: '/['}}, {path: {value: /sound}}], "+sendTo("b")+"}"),
		hostRoute("extension.test", under("/", sendTo("a")), under("/x", "filters: [{type: ExtensionRef, extensionRef: {name: auth}}], "+sendTo("b"))),
		hostRoute("10.0.0.1", under("/", sendTo("c"))))
	x.Await(x, outcomes{
		"http://bad.test/": "a", "http://bad.test/sound": "b", "http://bad.test/filter": "500", "http://bad.test/star": "500",
		"http://extension.test/": "a", "http://extension.test/x": "500",
	})
	expectMention(x, x.awaitRoute("bad.test", "InvalidSpec"), "spec.http.rules[1].backendRefs[0].name")
	expectMention(x, x.awaitRoute("10.0.0.1", "InvalidSpec"), "spec.http.hostnames[0]")
	expectMention(x, x.awaitRoute("extension.test", "UnsupportedFilter"), "extensionRef")
	x.must(x.Check(outcomes{"http://10.0.0.1/": "404"}))

	x.apply(httpRoute("pooled", "hostnames: [extension.test], rules: [{backendRefs: [{name: b, filters: [{type: ExtensionRef, extensionRef: {name: auth}}]}]}]"))
	x.awaitRoute("pooled", "UnsupportedFilter")
	for _, share := range []string{"500", "a"} {
		x.Await(x, outcomes{"http://extension.test/": share})
	}
	x.awaitProxy("Programmed", "Programmed")
}

func expectMention(x *tenant, message, text string) {
	x.Helper()
	if !strings.Contains(message, text) {
		x.Errorf("%q does not mention %q", message, text)
	}
}

// aFlipFailsNoRequest uses backends that no other route does, so that their clusters come and go.
func aFlipFailsNoRequest(x *tenant) {
	x.backends("blue", "green")
	flip := func(backend string) {
		x.apply(hostRoute("flip.test", under("/", sendTo(backend))))
		x.Await(x, outcomes{"http://flip.test/": backend})
	}
	flip("blue")
	var (
		clients sync.WaitGroup
		done    atomic.Bool
	)
	defer clients.Wait()
	defer done.Store(true)
	for range 3 {
		conn, err := x.Dial("http://flip.test")
		x.must(err)
		clients.Go(func() {
			defer func() { _ = conn.Close() }()
			for !done.Load() {
				if got := conn.Get("http://flip.test/"); got.Status != 200 {
					x.Errorf("a request failed: %+v", got)
					return
				}
			}
		})
	}
	for range 3 {
		flip("green")
		flip("blue")
	}
}
