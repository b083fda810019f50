package epic_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// picky fails on a backend whose name starts with x, and on a path that is no prefix.
var picky = template(edsCluster, httpRoutes(
	`{{if or (eq (printf "%.1s" (index .BackendRefs 0).Name) "x") (not (PathTypePathPrefix (index .Matches 0).Path.Type))}}{{.Oops}}{{end}}`))

func routeWith(name, spec string) string {
	return fmt.Sprintf("apiVersion: epic.acnodal.io/v1\nkind: GWRoute\nmetadata: {name: %s}\nspec: {%s}", name, spec)
}

func tcpRoute(name string) string {
	return routeWith(name, "tcp: {parentRefs: [{name: gw}], rules: [{backendRefs: [{name: "+name+"}]}]}")
}

// agedGroup has a template that puts a port's TCP and HTTP routes into one chain.
func agedGroup(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("internal/lbtemplate/testdata/gateway-group.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Replace(string(text), "name: gateway\n", "name: edge\n", 1)
}

// expectTexts checks which texts the configuration of gw has.
func (w *world) expectTexts(texts map[string]bool) {
	w.T.Helper()
	printed := w.Printed(gatewayFleet)
	for text, want := range texts {
		if strings.Contains(printed, text) != want {
			w.T.Fatalf("want %q: %t, in\n%s\nverdicts: %v", text, want, printed, w.Verdicts)
		}
	}
}

func TestOnlyTheRuleOnWhichATemplateFailsIsLost(t *testing.T) {
	w := newWorld(t, group(picky), gwProxy("gw", oneListener), gwRoute("a", "gw", ""), routeWith("mixed", `http: {parentRefs: [{name: gw}], rules: [
  {matches: [{path: {type: RegularExpression, value: /regex}}, {path: {value: /admin}}], backendRefs: [{name: admin}]},
  {matches: [{path: {value: /closed}}], backendRefs: [{name: x}]}]}`))
	w.ExpectBackends(gatewayFleet, map[string]string{"a": "", "admin": "", "pennant.dev/no-backend": ""})
	w.expectTexts(map[string]bool{"prefix: /admin": true, "prefix: /closed": true, "/regex": false})
	w.ExpectFault("GWRoute/mixed", "InvalidTemplate", `"/regex"`, "spec.envoy-template.resources[1]", "Oops")
	w.ExpectFault("GWRoute/a", "")
	w.ExpectFault("GWProxy/gw", "")
}

func TestManyFailingRoutesHoldUpNoOther(t *testing.T) {
	manifests := []string{group(picky), gwProxy("gw", oneListener), gwRoute("z", "gw", "")}
	for i := range 100 {
		manifests = append(manifests, gwRoute(fmt.Sprint("x", i), "gw", ""))
	}
	w := newWorld(t, manifests...)
	w.Apply(gwSlice("z", "z", "ports: [{port: 1}], endpoints: [{addresses: [10.0.0.1]}]"))
	w.ExpectBackends(gatewayFleet, map[string]string{"z": "10.0.0.1:1", "pennant.dev/no-backend": ""})
	w.ExpectFault("GWRoute/x99", "InvalidTemplate", "Oops")
	w.ExpectFault("GWProxy/gw", "")
}

func TestOfRoutesThatCannotShareAPortTheOldestIsServed(t *testing.T) {
	manifests := []string{agedGroup(t), gwProxy("gw", oneListener), born(0, gwRoute("web", "gw", ""))}
	for i := 1; i < 50; i++ {
		manifests = append(manifests, born(i, tcpRoute(fmt.Sprint("db", i))))
	}
	w := newWorld(t, manifests...)
	w.Apply(gwSlice("web", "web", "ports: [{port: 1}], endpoints: [{addresses: [10.0.0.1]}]"))
	w.ExpectBackends(gatewayFleet, map[string]string{"web": "10.0.0.1:1"})
	w.expectTexts(map[string]bool{"HttpConnectionManager": true, "TcpProxy": false})
	w.ExpectFault("GWRoute/db1", "InvalidTemplate", "terminal filter")
	w.ExpectFault("GWRoute/db49", "TooManyFailingRoutes", "untried")
	w.ExpectFault("GWProxy/gw", "")
}

func TestATemplateThatFailsOnEveryRouteIsAtFault(t *testing.T) {
	w := newWorld(t, group(template(edsCluster, httpRoutes("{{.Oops}}"))), gwProxy("gw", oneListener))
	for _, route := range []string{gwRoute("elsewhere", "gw, sectionName: none", ""), gwRoute("a", "gw", "")} {
		w.ExpectFault("GWProxy/gw", "InvalidTemplate", "Oops")
		w.Apply(route)
		w.ExpectFault("GWProxy/gw", "InvalidTemplate", "Oops")
		w.ExpectFault("LBServiceGroup/edge", "InvalidTemplate", "Oops")
	}
}

func TestALoneBadRouteDoesNotBlameItsTemplate(t *testing.T) {
	w := newWorld(t, group(picky), gwProxy("gw", oneListener), strings.Replace(gwRoute("a", "gw", ""), "{value:", "{type: Exact, value:", 1))
	w.ExpectFault("GWRoute/a", "InvalidTemplate", "this route")
	w.ExpectFault("GWProxy/gw", "")
	w.ExpectFault("LBServiceGroup/edge", "")
}

func TestABadRuleDoesNotHoldBackTheListenerThatItAttachesTo(t *testing.T) {
	w := newWorld(t, group(picky))
	stored := w.storeTemplate(group(picky))
	w.Apply(gwProxy("gw", "gateway: {listeners: [{name: web, protocol: HTTP, port: 80}, {name: new, protocol: HTTP, port: 81}]}")+
		"\nstatus: {lastGood: {revision: "+stored+", listeners: [{name: web, protocol: HTTP, port: 80}]}}",
		routeWith("mixed", `http: {parentRefs: [{name: gw, sectionName: new}], rules: [
  {matches: [{path: {type: RegularExpression, value: /regex}}, {path: {value: /admin}}], backendRefs: [{name: admin}]}]}`))
	w.expectTexts(map[string]bool{"port_value: 81": true, "prefix: /admin": true})
	w.ExpectFault("GWProxy/gw", "")
}

func TestABadRouteCostsNoOtherWhereTheTemplateNeedsOnesBackend(t *testing.T) {
	needy := template(edsCluster, httpRoutes(`{{if eq (index .BackendRefs 0).Name "x"}}{{.Oops}}{{end}}`),
		entry("route", `{name: fixed, virtual_hosts: [{name: all, domains: ["*"], routes: [{match: {prefix: /}, route: {cluster: a}}]}]}`))
	w := newWorld(t, group(needy), gwProxy("gw", oneListener), gwRoute("a", "gw", ""), gwRoute("b", "gw", ""), gwRoute("c", "gw", ""), gwRoute("x", "gw", ""))
	w.ExpectBackends(gatewayFleet, map[string]string{"a": "", "b": "", "c": ""})
	w.ExpectFault("GWRoute/x", "InvalidTemplate", "Oops")
}
