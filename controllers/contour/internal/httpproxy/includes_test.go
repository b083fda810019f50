package httpproxy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const overLimit = "IncludeLimitExceeded"

func TestAFaultyIncludeSparesTheRest(t *testing.T) {
	others := []string{proxy("team", routes(toWeb)), proxy("other", host("b.example.com"), routes(toWeb)), proxy("foreign", "ingressClassName: theirs", routes(toWeb))}
	for _, c := range []struct {
		reason, field, include string
		want                   []string
	}{
		{"IncludeNotFound", "", include("none", "/wrong"), []string{"/wrong 502"}},
		{"IncludeNotFound", "", include("foreign", "/wrong"), []string{"/wrong 502"}},
		{"IncludeNotFound", "", "name: none", nil},
		{"RootIncludesRoot", "", include("other", "/wrong"), []string{"/wrong 502"}},
		{"DuplicateMatchConditions", "", include("other", "/team"), nil},
		{"PathMatchConditionsNotValid", ".conditions", "name: team, conditions: [{exact: /wrong}]", nil},
		{"HeaderMatchConditionsNotValid", ".conditions[0].header", "name: team, conditions: [{header: {name: x}}]", nil},
	} {
		t.Run(c.include, func(t *testing.T) {
			w := newWorld(t, append([]string{proxy("root", host(hostA), includes(include("team", "/team"), c.include))}, others...)...)
			w.expectError("HTTPProxy/root", c.reason, "spec.includes[1]"+c.field)
			w.ExpectFault("HTTPProxy/team", "")
			w.expectPlain(append(c.want, "/team web")...)
		})
	}
}

func TestConditionsAddUpDownAChain(t *testing.T) {
	w := newWorld(t, proxy("root", host(hostA), includes("name: middle, conditions: [{prefix: /v1.0/}, {header: {name: a, exact: x}}]")),
		proxy("middle", includes("name: leaf, conditions: [{prefix: //b}, {queryParameter: {name: q, present: true}}]")),
		proxy("leaf", routes(toWeb, under("/")+toWeb, "conditions: [{exact: /e}], "+toWeb, "conditions: [{regex: /r.*}], "+toWeb,
			"conditions: [{prefix: /clash}, {header: {name: a, exact: z}}], "+toWeb)))
	w.expectPlain("=/v1.0/b/e+a?q web", `~/v1\.0/b/r.*+a?q web`, "/v1.0/b/clash+a?q 500", "/v1.0/b/+a?q web", "/v1.0/b+a?q web")
	w.expectError("HTTPProxy/leaf", "HeaderMatchConditionsNotValid", "spec.routes[4].conditions")
}

func TestNoExpressionEscapesItsInclude(t *testing.T) {
	for expression, want := range map[string]string{
		"/a.*": "/team/a.*", "/a|/b": "/team(?:/a|/b)", "/a|mate": "/team/(?:a|mate)", "/?mate": "/team/(?:/?mate)", "/{0}mate": "/team/(?:/{0}mate)",
	} {
		w := newWorld(t, proxy("root", host(hostA), includes(include("team", "/team/"))), proxy("team", routes("conditions: [{regex: '"+expression+"'}], "+toWeb)))
		w.expectPlain("~" + want + " web")
	}
}

func TestTheIncludeThatClosesACycleIsSkipped(t *testing.T) {
	w := newWorld(t, proxy("root", host(hostA), includes(include("a", "/a"))),
		proxy("a", includes(include("b", "/b")), routes(toWeb)), proxy("b", includes(include("a", "/a"), include("b", "/b")), routes(toWeb)))
	w.ExpectFault("HTTPProxy/a", "")
	w.expectError("HTTPProxy/b", "IncludeCreatesCycle", "spec.includes[0]")
	w.expectPlain("/a/b web", "/a web")

	w.Apply(certificate(t, "cert"), proxy("root", host(hostA, withTLS), "tcpproxy: {include: {name: a}}"),
		proxy("a", "tcpproxy: {include: {name: b}}"), proxy("b", "tcpproxy: {include: {name: a}}"))
	w.expectError("HTTPProxy/b", "IncludeCreatesCycle", "spec.tcpproxy.include")
	w.expectError("HTTPProxy/root", "IncludeNotValid", "spec.tcpproxy.include")
}

// chain has the objects n1 to nLENGTH, each but the last with the fields that link returns for the next.
func chain(length int, link func(next string) string, last string) []string {
	return append(each(length-1, func(i int) string { return proxy(fmt.Sprint("n", i+1), link(fmt.Sprint("n", i+2))) }), proxy(fmt.Sprint("n", length), last))
}

func linked(next string) string { return includes(include(next, "/x")) }

func TestAChainHasAtMost32Includes(t *testing.T) {
	w := newWorld(t, append(chain(32, linked, routes(toWeb)), proxy("root", host(hostA), linked("n1")))...)
	w.ExpectFault("HTTPProxy/root", "")
	w.expectPlain(strings.Repeat("/x", 32) + " web")

	w.Apply(chain(33, linked, routes(toWeb))...)
	w.ExpectFault("HTTPProxy/root", overLimit, "default/n32", "limit of 32")
	w.expectError("HTTPProxy/n32", overLimit, "spec.includes[0]")
	w.expectWarning("HTTPProxy/n33", "Orphaned", "spec")
	w.expectPlain(strings.Repeat("/x", 33) + " 502")

	// A short cut does not lengthen the chain's limit.
	w.Apply(proxy("root", host(hostA), includes(include("n1", "/x"), include("n33", "/short"))))
	w.expectPlain(strings.Repeat("/x", 33)+" 502", "/short web")

	tunnelled := func(next string) string { return "tcpproxy: {include: {name: " + next + "}}" }
	w.Apply(append(chain(32, tunnelled, "tcpproxy: {"+toWeb+"}"), proxy("root", host(hostA, "tls: {passthrough: true}"), tunnelled("n1")))...)
	w.ExpectFault("HTTPProxy/root", "")
	w.Apply(chain(33, tunnelled, "tcpproxy: {"+toWeb+"}")...)
	w.expectError("HTTPProxy/n32", overLimit, "spec.tcpproxy.include")
}

// withTenant has n1 beside a modest sibling, and wants the limits to cost only n1.
func withTenant(t *testing.T, manifests ...string) (served []string) {
	t.Helper()
	w := newWorld(t, append(manifests, proxy("root", host(hostA), includes(include("n1", "/n1"), include("modest", "/modest")), routes(toWeb)), proxy("modest", routes(toWeb)))...)
	w.ExpectFault("HTTPProxy/root", overLimit, "limit of 10000 routes and includes, of 4 MiB, or of 10000 resources")
	w.ExpectFault("HTTPProxy/modest", "")
	served = described(w.routesAt("http", hostA))
	if len(served) > 10_000 || !slices.Contains(served, "/modest web") || !slices.Contains(served, "/ web") {
		t.Errorf("the host has %d routes, and must have the sibling's and the root's", len(served))
	}
	return served
}

// Followed to their ends, these would take 2^30 steps and more.
func TestAGraphThatMultipliesIsCutAtTheLimit(t *testing.T) {
	doubled := chain(31, func(next string) string { return includes(include(next, "/a"), include(next, "/b")) }, routes(toWeb))
	diamonds := chain(16, func(next string) string {
		return includes(each(4, func(i int) string { return include(fmt.Sprint(next, "-", i), fmt.Sprint("/", i)) })...)
	}, routes(toWeb))
	diamonds = append(diamonds, each(15*4, func(i int) string {
		return proxy(fmt.Sprint("n", i/4+2, "-", i%4), includes(fmt.Sprint("name: n", i/4+2)))
	})...)
	everyOther := includes(each(30, func(i int) string { return include(fmt.Sprint("n", i+1), fmt.Sprint("/", i)) })...)
	cyclic := each(30, func(i int) string { return proxy(fmt.Sprint("n", i+1), everyOther, routes(toWeb)) })

	for name, manifests := range map[string][]string{"doubled": doubled, "diamonds": diamonds, "cyclic": cyclic} {
		t.Run(name, func(t *testing.T) { withTenant(t, manifests...) })
	}
}

// copies includes an object many times.
func copies(count int, name string) string {
	return includes(each(count, func(i int) string { return include(name, fmt.Sprint("/", i)) })...)
}

func TestAHostHasAtMost10000RoutesAndIncludes(t *testing.T) {
	leaf := proxy("leaf", routes(each(99, func(i int) string { return under(fmt.Sprint("/r", i)) + "directResponsePolicy: {statusCode: 200}" })...))
	w := newWorld(t, leaf, proxy("root", host(hostA), copies(100, "leaf")))
	w.ExpectFault("HTTPProxy/root", "")
	expect(t, "the routes", len(w.routesAt("http", hostA)), 9_900)

	w.Apply(proxy("root", host(hostA), copies(100, "leaf"), routes(toWeb)))
	w.ExpectFault("HTTPProxy/root", overLimit, "default/leaf")
	expect(t, "the routes", len(w.routesAt("http", hostA)), 101)
}

func TestAHeavyTenantSparesItsSiblings(t *testing.T) {
	t.Run("bytes", func(t *testing.T) {
		leaf := proxy("leaf", routes(each(40, func(i int) string {
			return under(fmt.Sprint("/r", i)) + "directResponsePolicy: {statusCode: 200, body: " + strings.Repeat("x", 4096) + "}"
		})...))
		if served := withTenant(t, leaf, proxy("n1", copies(26, "leaf"))); !slices.Contains(served, "/n1/0 502") {
			t.Errorf("got %q", served)
		}
	})
	t.Run("resources", func(t *testing.T) {
		// Each route has two clusters of its own, so 5,001 are too many.
		const twoClusters = "services: [{name: web, port: 80}, {name: web, port: 80, protocol: h2c}]"
		heavy := proxy("n1", routes(each(5_001, func(i int) string {
			return fmt.Sprintf("%s%s, timeoutPolicy: {idleConnection: %ds}", under(fmt.Sprint("/r", i)), twoClusters, i+1)
		})...))
		expect(t, "the routes", withTenant(t, heavy), []string{"/modest web", "/n1 502", "/ web"})
	})
}
