package lbtemplate_test

import (
	"fmt"
	"strings"
	"testing"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
)

func gatewaySpec(t fataler) *spec { return groupSpec(t, "testdata/gateway-group.yaml") }

func routesOf(t fataler, specs ...string) (routes []*epicv1.GWRoute) {
	t.Helper()
	for i, text := range specs {
		route := new(epicv1.GWRoute)
		if err := yaml.UnmarshalStrict(fmt.Appendf(nil, "{metadata: {name: r%d, labels: {team: blue}}, spec: {%s}}", i, text), route); err != nil {
			t.Fatal(err)
		}
		routes = append(routes, route)
	}
	return routes
}

// proxy has a listener of each protocol, on port 80 and those that follow.
func proxy(routes []*epicv1.GWRoute, protocols ...string) lbtemplate.Member {
	var listeners []epicv1.Listener
	for i, protocol := range protocols {
		listeners = append(listeners, epicv1.Listener{Name: fmt.Sprint("l", i), Port: int32(80 + i), Protocol: protocol})
	}
	return lbtemplate.Member{
		Name: "gw", Namespace: "shop", DisplayName: "Web",
		Clusters: gwroute.Backends(routes), Gateway: gwroute.Prepare("gw", listeners, routes),
	}
}

func httpRoute(rules string) string {
	return "http: {parentRefs: [{name: gw, port: 80}], rules: [" + rules + "]}"
}

func tcpRoute(port int, backends string) string {
	return fmt.Sprintf("tcp: {parentRefs: [{name: gw, port: %d}], rules: [{backendRefs: [%s]}]}", port, backends)
}

// printed returns what some actions print in a member's first listener.
func printed(t *testing.T, m lbtemplate.Member, actions string) string {
	t.Helper()
	for _, r := range config(t, listenerSpec("name: {{.PortName}}\nstat_prefix: '"+actions+"'"), m) {
		if listener, ok := message(t, r).(*listenerv3.Listener); ok {
			return listener.GetStatPrefix()
		}
	}
	t.Fatal("there is no listener")
	return ""
}

const everyField = `clientRef: {clusterID: east},
tcp: {parentRefs: [{name: gw, sectionName: l0}], rules: [{backendRefs: [{name: db, port: 5432, weight: 7}]}]},
http: {parentRefs: [{name: gw}], hostnames: [b.test, a.test], rules: [
  {matches: [{path: {type: Exact, value: /a/}, method: PUT, headers: [{name: h, value: v}], queryParams: [{name: q, value: .+, type: RegularExpression}]}],
   filters: [
    {type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: s, value: "1"}], add: [{name: a, value: "2"}], remove: [r]}},
    {type: RequestMirror, requestMirror: {backendRef: {name: copy}}},
    {type: ExtensionRef, extensionRef: {kind: Auth, name: staff}},
    {type: URLRewrite, urlRewrite: {hostname: in.test, path: {type: ReplaceFullPath, replaceFullPath: /b}}}],
   backendRefs: [{name: one, kind: Service, port: 8080, weight: 2}, {name: drained, weight: 0},
    {name: two, filters: [{type: ResponseHeaderModifier, responseHeaderModifier: {remove: [server]}}]}]},
  {filters: [{type: RequestRedirect, requestRedirect: {scheme: https, port: 8443, path: {type: ReplacePrefixMatch, replacePrefixMatch: ""}}}],
   backendRefs: [{name: one}]}]}`

func TestAGWProxysVariablesAndFunctions(t *testing.T) {
	m := proxy(routesOf(t, everyField), "http")
	const rules = "{{$rules := (index .Routes 1).Spec.HTTP.Rules}}{{$a := index $rules 0}}{{$b := index $rules 1}}"
	for _, c := range [][2]string{
		{"{{.ServiceName}} {{.ServiceNamespace}} {{.PureLBServiceName}} {{.PortName}} {{.Port}} {{.Protocol}}", "gw shop Web http-80 80 TCP"},
		{"{{.Clusters}} {{.ClusterWeight}} {{.TotalWeight}}", "[] 100 100"},
		{"{{range .Routes}}({{.Name}}{{if .Spec.TCP}} tcp{{end}}{{with .Spec.HTTP}}{{.Hostnames}}{{end}}){{end}}", "(r0 tcp)([a.test])([b.test])"},
		{"{{with index .Routes 0}}{{.ObjectMeta.Labels.team}} {{.Spec.ClientRef.ClusterID}} {{(index .Spec.TCP.ParentRefs 0).SectionName}}{{end}}", "blue east l0"},
		{"{{range TCPRoutes .Routes}}{{range .Rules}}{{range .BackendRefs}}{{.Name}}:{{.Port}}={{.Weight}}{{end}}{{end}}{{end}}", "db:5432=7"},
		{"{{range .Routes | HTTPRoutes}}{{HostnameOrDefault .Hostnames}}{{end}}", "[a.test][b.test]"},
		{"{{range $a.Matches}}{{.Method}} {{.Path.Type}} {{.Path.Value}} {{StripTrailingSlash .Path.Value}}{{end}}", "PUT Exact /a/ /a"},
		{"{{range $rules}}{{range .Matches}}{{PathTypeExact .Path.Type}},{{PathTypePathPrefix .Path.Type}} {{end}}{{end}}", "true,false false,true "},
		{"{{range (index $a.Matches 0).Headers}}{{.Name}}={{.Value}} {{HeaderTypeExact .Type}} {{HeaderTypeRegex .Type}}{{end}}", "h=v true false"},
		{"{{range (index $a.Matches 0).QueryParams}}{{.Name}}={{.Value}} {{HeaderTypeExact .Type}} {{HeaderTypeRegex .Type}}{{end}}", "q=.+ false true"},
		{"{{range $a.BackendRefs}}{{.BackendRef.Name}}={{.Weight}}{{if .Port}}:{{.Port}}{{end}}{{.Kind}} {{end}}{{RefWeightsTotal $a.BackendRefs}}", "one=2:8080Service two=1 3"},
		{"{{range (index $a.BackendRefs 1).Filters}}{{.ResponseHeaderModifier.Remove}}{{end}}", "[server]"},
		{"{{range $a.Filters}}{{.Type}} {{end}}", "URLRewrite RequestHeaderModifier RequestMirror ExtensionRef "},
		{"{{with (index $a.Filters 0).URLRewrite}}{{.Hostname}}{{.Path.ReplaceFullPath}}{{if .Path.ReplacePrefixMatch}}!{{end}}{{end}}", "in.test/b"},
		{"{{with (index $a.Filters 1).RequestHeaderModifier}}{{range .Set}}{{.Name}}{{.Value}}{{end}}{{range .Add}}{{.Name}}{{.Value}}{{end}}{{.Remove}}{{end}}", "s1a2[r]"},
		{"{{(index $a.Filters 2).RequestMirror.BackendRef.Name}} {{(index $a.Filters 3).ExtensionRef.Name}}", "copy staff"},
		{"{{RuleRedirect $a}} {{RuleRedirect $b}} {{len $b.BackendRefs}}", "false true 0"},
		{"{{with (index $b.Filters 0).RequestRedirect}}{{.Scheme}}:{{DerefStr .Hostname}}:{{.Port}} {{StatusToResponse .StatusCode}}{{if .Path.ReplacePrefixMatch}} set{{end}}{{end}}", "https::8443 FOUND set"},
		{"{{range $b.BackendRefs}}{{.Name}}{{end}}", gwroute.NoBackend}, // a template that knows no redirects
	} {
		if got := printed(t, m, rules+c[0]); got != c[1] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestATemplateReachesNoMethodOfARoute(t *testing.T) {
	m := proxy(routesOf(t, everyField), "HTTP")
	const rule = "(index (index .Routes 1).Spec.HTTP.Rules 0)"
	for _, value := range []string{
		"(index .Routes 0)", "(index .Routes 0).ObjectMeta", "(index .Routes 0).Spec.TCP", "(index .Routes 1).Spec.HTTP", rule,
		"(index " + rule + ".Matches 0).Path", "(index (index " + rule + ".Matches 0).Headers 0)", "(index " + rule + ".BackendRefs 0)",
		"(index " + rule + ".Filters 0).URLRewrite.Path", "(index " + rule + ".Filters 3).ExtensionRef",
	} {
		if _, err := render(listenerSpec("{{if "+value+".DeepCopy}}{{end}}"), m); err == nil || !strings.Contains(err.Error(), "there is no .DeepCopy here") {
			t.Errorf("%s: got %v", value, err)
		}
	}
}

func TestWhatIsRenderedForAGWProxy(t *testing.T) {
	s := specOf(t, `envoyResources:
  clusters: [{value: '{{if ne .ClusterName "skipped"}}name: {{.ClusterName}}{{len .Endpoints}}{{end}}'}]
  listeners: [{value: '{{if ne .Port 82}}name: {{.PortName}}/{{.Protocol}}{{end}}'}]`)
	m := proxy(routesOf(t, tcpRoute(80, "{name: a}, {name: skipped}")), "TLS", "udp", "TCP")
	m.Backends = backends(2)
	if got := names(config(t, s, m)); got != "[cluster/a0 listener/TLS-80/TCP listener/udp-81/UDP]" {
		t.Errorf("got %s", got)
	}
	if got := names(config(t, s, proxy(nil, "HTTPS"))); got != "[listener/HTTPS-80/TCP]" {
		t.Errorf("without routes, got %s", got)
	}
	const want = "envoyResources.listeners[0], for port SCTP-80: the listener's protocol must be HTTP, HTTPS, TLS, TCP or UDP"
	if _, err := render(s, proxy(nil, "SCTP")); fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestATCPRouteWithoutBackendsTakesNoConnections(t *testing.T) {
	const actions = "{{range TCPRoutes .Routes}}{{range .Rules}}{{range .BackendRefs}}{{.Name}} {{end}}{{end}}{{end}}"
	empty := []string{tcpRoute(80, ""), tcpRoute(80, "{name: a, weight: 0}"), tcpRoute(80, "{name: "+gwroute.NoBackend+"}")}
	if got := printed(t, proxy(routesOf(t, empty...), "TCP"), actions); got != gwroute.NoBackend+" " {
		t.Errorf("got %q", got)
	}
	if got := printed(t, proxy(routesOf(t, append(empty, tcpRoute(80, "{name: b}"))...), "TCP"), actions); got != "b " {
		t.Errorf("got %q", got)
	}
}

func TestEnvoyAcceptsTheAgedGatewayTemplate(t *testing.T) {
	m := proxy(routesOf(t,
		httpRoute(`{matches: [{path: {value: /none}}]}, {matches: [{path: {value: /drained}}], backendRefs: [{name: a, weight: 0}]},
		{matches: [{path: {type: RegularExpression, value: /a+}}], backendRefs: [{name: a, weight: 3}, {name: b}], filters: [
		  {type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: s, value: 5%}], add: [{name: a, value: b}]}},
		  {type: URLRewrite, urlRewrite: {hostname: in.test}}]},
		{filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}], backendRefs: [{name: a}]}`),
		"http: {parentRefs: [{name: gw, port: 80}], hostnames: [192.0.2.1]}",
		tcpRoute(81, "{name: a}, {name: b, weight: 0}"), tcpRoute(82, ""),
	), "HTTP", "TCP", "TCP", "HTTP")
	for _, total := range []string{"{{RefWeightsTotal .}}", "{{$.TotalWeight}}"} {
		s := gatewaySpec(t)
		listener := &s.EnvoyResources.Listeners[0]
		listener.Value = strings.Replace(listener.Value, "{{RefWeightsTotal .}}", total, 1)
		resources := config(t, s, m)
		if want := "[cluster/a cluster/b cluster/" + gwroute.NoBackend + " listener/HTTP-80 listener/HTTP-83 listener/TCP-81 listener/TCP-82]"; names(resources) != want {
			t.Fatalf("got %s", names(resources))
		}
		if err := validate(t, resources); err != nil {
			t.Errorf("with a total_weight of %s: %v", total, err)
		}
	}
}

func TestARoutesValuesStayText(t *testing.T) {
	template := compile(t, gatewaySpec(t))
	// Envoy allows no line break or NUL in a header, but does in a matcher.
	inHeader := strings.NewReplacer("\n", "", "\r", "", "\x00", "")
	rapid.Check(t, func(t *rapid.T) {
		value := "x" + hostile().Draw(t, "value")
		routes := routesOf(t, httpRoute(`{backendRefs: [{name: a}], filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: s}]}}],
			matches: [{path: {type: Exact}, headers: [{name: h, type: RegularExpression, value: "^(a+|<b>)&'$"}], queryParams: [{name: q}]}]}`))
		rule := &routes[0].Spec.HTTP.Rules[0]
		rule.BackendRefs[0].Name, rule.Matches[0].Path.Value, rule.Matches[0].QueryParams[0].Value = inHeader.Replace(value), &value, value
		rule.Filters[0].RequestHeaderModifier.Set[0].Value = inHeader.Replace(value)
		resources, err := template.Config(proxy(routes, "HTTP"))
		if err != nil || len(resources) != 2 {
			t.Fatal(names(resources), err)
		}
		expect(t, resources[1], fmt.Sprintf(`{"name": "HTTP-80", "address": {"socketAddress": {"address": "127.0.0.1", "portValue": 80}},
		"filterChains": [{"filters": [{"name": "envoy.http_connection_manager", "typedConfig": {"@type": "`+manager+`",
			"statPrefix": "gw", "serverName": "shop/Web",
			"httpFilters": [{"name": "envoy.filters.http.router", "typedConfig": {"@type": "type.googleapis.com/envoy.extensions.filters.http.router.v3.Router"}}],
			"routeConfig": {"virtualHosts": [{"name": "*", "domains": ["*"], "routes": [{
				"match": {"path": %[1]s, "queryParameters": [{"name": "q", "stringMatch": {"exact": %[1]s}}],
					"headers": [{"name": "h", "stringMatch": {"safeRegex": {"googleRe2": {}, "regex": "^(a+|<b>)&'$"}}}]},
				"route": {"weightedClusters": {"totalWeight": 1, "clusters": [{"name": %[2]s, "weight": 1}]}},
				"requestHeadersToAdd": [{"header": {"key": "s", "value": %[3]s}, "append": false}]}]}]}}}]}]}`,
			quote(value), quote(inHeader.Replace(value)), quote(strings.ReplaceAll(inHeader.Replace(value), "%", "%%"))))
	})
}

func manyHosts(t fataler, n int) lbtemplate.Member {
	route := routesOf(t, httpRoute("{matches: [{path: {value: /a}, headers: [{name: h, value: v}]}], backendRefs: [{name: a}]}"))[0]
	routes := make([]*epicv1.GWRoute, n)
	for i := range routes {
		routes[i] = route.DeepCopy()
		routes[i].Spec.HTTP.Hostnames = []string{fmt.Sprintf("h%d.test", i)}
	}
	return proxy(routes, "HTTP")
}

func TestLimitsLeaveRoomForRoutes(t *testing.T) {
	config(t, gatewaySpec(t), manyHosts(t, 2000))
}

func TestAFunctionPaysForItsList(t *testing.T) {
	s := listenerSpec("{{range 3000}}{{if HTTPRoutes $.Routes}}{{end}}{{end}}")
	config(t, s, manyHosts(t, 1))
	if _, err := render(s, manyHosts(t, 1000)); err == nil || !strings.Contains(err.Error(), steps) {
		t.Errorf("got %v", err)
	}
}
