package gwroute_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
)

// checked returns what is served of a route, with a line for each rule, and its fault.
func checked(t *testing.T, spec string) (served []string, fault string) {
	t.Helper()
	route := routesFrom(t, spec)[0]
	before := route.DeepCopy()
	sound, f := gwroute.Check(route)
	if diff := cmp.Diff(before, route); diff != "" {
		t.Errorf("the route was modified:\n%s", diff)
	}
	if again, f := gwroute.Check(sound); sound.Spec.HTTP != nil && (f.Exists() || !cmp.Equal(sound, again)) {
		t.Errorf("what passed does not pass again: %v", f)
	}
	return outline(gwroute.Prepare("gw", fromYAML[[]epicv1.Listener](t, oneListener), []*epicv1.GWRoute{sound}))[1:], f.Message
}

func expectChecked(t *testing.T, spec, fault string, want ...string) {
	t.Helper()
	got, message := checked(t, spec)
	if strings.Join(got, "\n") != strings.Join(want, "\n") || !strings.HasPrefix(message, fault) || (message == "") != (fault == "") {
		t.Errorf("%s:\ngot  %q, %q\nwant %q, %q", spec, got, message, want, fault)
	}
}

func TestABadMatchIsDropped(t *testing.T) {
	for match, field := range map[string]string{
		`{path: {type: RegularExpression, value: "/[a"}}`:                   "path",
		`{path: {type: RegularExpression, value: ""}}`:                      "path",
		`{path: {value: relative}}`:                                         "path",
		`{path: {type: Exact, value: "/a?b"}}`:                              "path",
		`{path: {value: "/a\nb"}}`:                                          "path",
		`{path: {value: "//"}}`:                                             "path",
		`{path: {value: "/a/.."}}`:                                          "path",
		`{headers: [{name: a, value: b}, {name: "a b", value: c}]}`:         "headers[1]",
		`{headers: [{name: a, type: RegularExpression, value: "(?=a)"}]}`:   "headers[0]",
		`{queryParams: [{name: a, type: RegularExpression, value: "a**"}]}`: "queryParams[0]",
	} {
		expectChecked(t, withRules("{matches: [{path: {value: /ok}}, "+match+"], backendRefs: [{name: a}]}"),
			"spec.http.rules[0].matches[1]."+field+": ", "* /ok r0 a=1")
		expectChecked(t, withRules("{matches: ["+match+"], backendRefs: [{name: a}]}"), "spec.http.rules[0].matches[0]."+field+": ")
	}
}

func TestARuleWithABadFilterKeepsItsRequests(t *testing.T) {
	const (
		rewrite = "{type: URLRewrite, urlRewrite: {hostname: b}}"
		headers = "{type: ResponseHeaderModifier, responseHeaderModifier: {remove: [a]}}"
	)
	edit := func(fields string) string {
		return "{type: RequestHeaderModifier, requestHeaderModifier: {" + fields + "}}"
	}
	newPath := func(fields string) string { return "{type: URLRewrite, urlRewrite: {path: {" + fields + "}}}" }
	expectFailure := func(fields, field string) {
		t.Helper()
		expectChecked(t, withRules("{backendRefs: [{name: a}]}, {matches: [{path: {value: /p}}, {path: {type: Exact, value: /e}}], "+fields+"}"),
			"spec.http.rules[1]."+field+": ", "* /e r0 "+gwroute.NoBackend+"=1", "* /p r0 "+gwroute.NoBackend+"=1", "* / r0 a=1")
	}
	for _, filters := range []string{
		"{type: URLRewrite}",
		"{type: URLRewrite, urlRewrite: {}, requestRedirect: {}}",
		"{type: RequestRedirect, requestRedirect: {hostname: 'a/b'}}",
		"{type: URLRewrite, urlRewrite: {hostname: '*.a'}}",
		"{type: RequestMirror, requestMirror: {backendRef: {name: '*'}}}",
		edit("set: [{name: Host, value: a}]"),
		edit(`add: [{name: a, value: "b\r\nc: d"}]`),
		edit("set: [{name: a, value: b}], add: [{name: A, value: c}]"),
		newPath("type: ReplaceFullPath, replacePrefixMatch: /a"),
		newPath("type: ReplaceFullPath, replaceFullPath: a"),
		newPath("type: ReplacePrefixMatch, replacePrefixMatch: /a"), // one match is exact
		rewrite + ", {type: RequestRedirect, requestRedirect: {}}",
		headers + ", " + headers,
	} {
		last := strings.Count(filters, ", {type")
		expectFailure("backendRefs: [{name: b}], filters: ["+filters+"]", fmt.Sprintf("filters[%d]", last))
	}
	expectFailure("backendRefs: [{name: b}, {name: c, filters: ["+rewrite+"]}]", "backendRefs[1].filters[0]")
	expectFailure("backendRefs: [{name: b, filters: ["+edit("remove: [':path']")+"]}]", "backendRefs[0].filters[0]")
	expectChecked(t, withRules("{backendRefs: [{name: a, filters: ["+headers+"]}], filters: [{type: ExtensionRef, extensionRef: {name: x}}, "+
		newPath("type: ReplacePrefixMatch, replacePrefixMatch: ''")+"]}"), "", "* / r0 a=1")
}

func TestABadBackendLosesOnlyItsShare(t *testing.T) {
	for _, name := range []string{"*", "a\nb", "pennant_admin", "pennant_xds", "xdstp://a"} {
		refs := fmt.Sprintf("{backendRefs: [{name: 'any: text %%', weight: 3}, {name: %q, weight: 2}]}", name)
		expectChecked(t, withRules(refs), "spec.http.rules[0].backendRefs[1].name: ", "* / r0 any: text %=3 "+gwroute.NoBackend+"=2")

		sound, fault := gwroute.Check(routesFrom(t, "tcp: {rules: ["+refs+"]}")[0])
		if got := sound.Spec.TCP.Rules[0].BackendRefs[1].Name; got != gwroute.NoBackend || !strings.HasPrefix(fault.Message, "spec.tcp.rules[0].backendRefs[1].name: ") {
			t.Errorf("%q became %q, with the fault %v", name, got, fault)
		}
	}
}

func TestABadHostnameWidensNothing(t *testing.T) {
	for _, name := range []string{"10.0.0.1", "::1", "", "a.*.test", "a.test:80", "a b"} {
		expectChecked(t, fmt.Sprintf("http: {parentRefs: [{name: gw}], hostnames: [A.test, %q], %s}", name, toA), "spec.http.hostnames[1]: ", "a.test / r0 a=1")
		expectChecked(t, fmt.Sprintf("http: {parentRefs: [{name: gw}], hostnames: [%q], %s}", name, toA), "spec.http.hostnames[0]: ")
	}
}

func TestARouteHasRulesOfEitherKindOrBoth(t *testing.T) {
	expectChecked(t, "", "spec: neither")
	expectChecked(t, "tcp: {parentRefs: [{name: gw}]}, "+withRules("{backendRefs: [{name: a}]}"), "", "stream r0", "* / r0 a=1")
}

func TestOnlyTheFirstTestOfANameCounts(t *testing.T) {
	const tests = "[{name: a, value: first}, {name: A, value: second}, {name: a, value: third}]"
	sound, _ := gwroute.Check(routesFrom(t, withRules("{matches: [{headers: "+tests+", queryParams: "+tests+"}]}"))[0])
	if m := sound.Spec.HTTP.Rules[0].Matches[0]; len(m.Headers) != 1 || m.Headers[0].Value != "first" || len(m.QueryParams) != 2 {
		t.Errorf("got %+v", m)
	}
}
