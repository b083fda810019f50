//go:build linux

package httpproxy_test

import (
	"fmt"
)

// testEntry is one test of a header or a parameter, a value that passes it, and some that fail.
type testEntry struct{ test, passes, fails string }

var headerTests = []testEntry{
	{`present: true`, " | X-T: any", ""},
	{`notpresent: true`, "", " | X-T: any"},
	{`exact: "a.c"`, " | X-T: a.c", " | X-T: abc"},
	{`exact: abc, ignoreCase: true`, " | X-T: ABC", " | X-T: abcd"},
	{`contains: "(b*"`, " | X-T: a(b*c", " | X-T: a(B*c"},
	{`notcontains: b`, " | X-T: ac", " | X-T: abc"},
	{`notexact: b`, " | X-T: abc", ""},
	{`notexact: b, treatMissingAsEmpty: true`, "", " | X-T: b"},
	{`regex: "v[0-9]+"`, " | X-T: v12", " | X-T: v12x"},
}

var queryTests = []testEntry{
	{`present: true`, "?q", "?r"},
	{`exact: "a.c"`, "?q=a.c", "?q=abc"},
	{`exact: abc, ignoreCase: true`, "?q=ABC", "?q=abcd"},
	{`prefix: ab`, "?q=abc", "?q=cab"},
	{`suffix: ab`, "?q=cab", "?q=abc"},
	{`contains: b`, "?q=abc", "?q=aBc"},
	{`regex: "v[0-9]+"`, "?q=v12", "?q=v12x"},
}

// eachCondition passes each entry of a list of conditions, under a path of its own.
func eachCondition(visit func(path, condition string, entry testEntry)) {
	for i, entry := range headerTests {
		visit(fmt.Sprint("/header-", i), `{header: {name: x-t, `+entry.test+`}}`, entry)
	}
	for i, entry := range queryTests {
		visit(fmt.Sprint("/query-", i), `{queryParameter: {name: q, `+entry.test+`}}`, entry)
	}
}

func testConditions(x *tenant) {
	x.Apps("rest", "hit", "exact", "regex")
	routes := `{to: rest}, {at: /a, to: hit}, {conditions: [{regex: "/a/[0-9]+"}], to: regex}, {conditions: [{exact: /a/1}], to: exact},`
	want := outcomes{"/": "rest", "/ab": "hit", "/a/1": "exact", "/a/12": "regex", "/a/12x": "hit", "/header-0/below | X-T: any": "rest"}
	eachCondition(func(path, condition string, entry testEntry) {
		routes += `{conditions: [{exact: ` + path + `}, ` + condition + `], to: hit},`
		want[path+entry.passes], want[path+entry.fails] = "hit", "rest"
	})
	x.routes(routes)
	x.proxy("wild", `virtualhost: {fqdn: "*.$HOST"}, routes: [{to: hit}]`)
	want["http://one/"], want["http://two.labels/"] = "hit", "404"
	x.expect(want)
	x.expectVerdict("root", "valid")
}

func testIncludes(x *tenant) {
	team := x.neighbour("includes-team")
	x.Apps("rest", "hit")
	team.Apps("team", "deep")
	x.proxy("leaf", `routes: [{to: hit}]`)
	team.proxy("team", `routes: [{to: team}], includes: [{name: deep, at: /v1/}]`)
	team.proxy("deep", `routes: [{conditions: [{exact: /exact}], to: deep}, {conditions: [{regex: "/a|/b"}], to: deep}]`)
	includes := `{name: team, namespace: includes-team, conditions: [{prefix: /t.m}]},`
	want := outcomes{"/t.m": "team", "/t.m/v1/exact": "deep", "/t.m/v1/exact/no": "team", "/t.m/v1/b": "deep", "/tXm/v1/a": "rest", "/b": "rest"}
	eachCondition(func(path, condition string, entry testEntry) {
		includes += `{name: leaf, conditions: [{prefix: ` + path + `}, ` + condition + `]},`
		want[path+entry.passes], want[path+entry.fails] = "hit", "rest"
	})
	root := func(more string) {
		x.proxy("root", `virtualhost: {fqdn: $HOST}, routes: [{to: rest}], includes: [`+includes+more+`]`)
	}
	root("")
	x.expect(want)
	x.expectVerdict("root", "valid")
	team.expectVerdict("deep", "valid")

	x.host("other", "", `routes: [{to: hit}]`)
	x.proxy("loop", `routes: [{to: hit}], includes: [{name: loop, at: /again}]`)
	root(`{name: missing, at: /missing}, {name: other, at: /other}, {name: loop, at: /loop},
		{name: leaf, conditions: [{exact: /exact}]}, {name: leaf, conditions: [{regex: /regex.*}]}`)
	x.expectVerdict("root", "invalid IncludeNotFound PathMatchConditionsNotValid RootIncludesRoot")
	x.expectVerdict("loop", "invalid IncludeCreatesCycle")
	x.expect(outcomes{"/missing": "502", "/other": "502", "/loop/again": "hit", "/t.m": "team", "/": "rest"})
}
