package gwroute_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
)

func fromYAML[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// routesFrom names the routes r0, r1 and so on.
func routesFrom(t *testing.T, specs ...string) (routes []*epicv1.GWRoute) {
	t.Helper()
	for i, spec := range specs {
		routes = append(routes, new(fromYAML[epicv1.GWRoute](t, fmt.Sprintf("{metadata: {name: r%d}, spec: {%s}}", i, spec))))
	}
	return routes
}

func withRules(rules string) string {
	return "http: {parentRefs: [{name: gw}], rules: [" + rules + "]}"
}

// outline has a line for each port, stream and rule.
func outline(ports []gwroute.Port) (lines []string) {
	for _, port := range ports {
		line := fmt.Sprintf("%s-%d", port.Protocol, port.Number)
		for _, l := range port.Listeners {
			line += " " + l.Name
		}
		lines = append(lines, line)
		for _, stream := range port.Streams {
			lines = append(lines, "stream "+stream.Name)
		}
		for _, host := range port.Hosts {
			for _, rule := range host.Rules {
				line := fmt.Sprintf("%s %s %s", host.Name, *rule.Match.Path.Value, rule.Source)
				for _, b := range rule.Backends {
					line += fmt.Sprintf(" %s=%d", b.Name, *b.Weight)
				}
				lines = append(lines, line)
			}
		}
	}
	return lines
}

const (
	oneListener = "[{name: web, port: 80, protocol: HTTP}]"
	toA         = "rules: [{backendRefs: [{name: a}]}]"
	setHeader   = "filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: x, value: z}]}}]"
)

var preparations = []struct {
	name, listeners string
	routes, want    []string
}{
	{"listeners of a port and transport merge",
		`[{name: a, port: 443, protocol: HTTPS}, {name: b, port: 443, protocol: udp}, {name: c, port: 443, protocol: TLS},
		{name: d, port: 80, protocol: http}, {name: e, port: 443, protocol: TCP}, {name: f, port: 80, protocol: SCTP}]`,
		nil, []string{"SCTP-80 f", "http-80 d", "HTTPS-443 a c e", "udp-443 b"}},
	{"a route counts once through many listeners, parents and hostnames",
		"[{name: a, port: 80, protocol: HTTP}, {name: b, port: 80, protocol: HTTP, hostname: '*.test'}, {name: c, port: 80, protocol: HTTP, hostname: x.test}]",
		[]string{
			"http: {parentRefs: [{name: gw}, {name: gw, sectionName: c}], hostnames: [x.test, X.Test], " + toA + "}",
			"tcp: {parentRefs: [{name: gw}, {name: gw, sectionName: c}]}",
		}, []string{"HTTP-80 a b c", "stream r1", "x.test / r0 a=1"}},
	{"only this proxy's references select",
		"[{name: a, port: 80, protocol: HTTP}, {name: b, port: 81, protocol: HTTP}]",
		[]string{
			"http: {parentRefs: [{name: other}, {name: other, sectionName: a}, {name: gw, sectionName: b}], " + toA + "}",
			"tcp: {parentRefs: [{name: other, port: 81}, {name: gw, port: 80}]}",
			"tcp: {parentRefs: [{name: gw, sectionName: b, port: 80}]}",
			"tcp: {parentRefs: [{name: gw, sectionName: b}]}, http: {parentRefs: [{name: other}], " + toA + "}",
			"",
		}, []string{"HTTP-80 a", "stream r1", "HTTP-81 b", "stream r3", "* / r0 a=1"}},
	{"a wildcard's rules stay its own", oneListener,
		[]string{
			"http: {parentRefs: [{name: gw}], hostnames: [x.test], rules: [{matches: [{path: {value: /x}}]}]}",
			"http: {parentRefs: [{name: gw}], hostnames: ['*.test'], " + toA + "}",
		}, []string{"HTTP-80 web", "*.test / r1 a=1", "x.test /x r0"}},
	{"equal rules share traffic", oneListener,
		[]string{
			withRules("{matches: [{}, {path: {value: /}}, {path: {value: /a}}], backendRefs: [{name: a, weight: 3}, {name: z, weight: 0}]}"),
			withRules("{backendRefs: [{name: b}, {name: a, weight: 2}]}"),
		}, []string{"HTTP-80 web", "* /a r0 a=3 z=0", "* / r0 a=5 z=0 b=1"}},
	{"the order and case of headers make no difference, but that of parameters' names does", oneListener,
		[]string{
			withRules("{matches: [{headers: [{name: A, value: p}, {name: b, value: q}]}, {queryParams: [{name: A, value: p}]}], backendRefs: [{name: a}]}"),
			withRules("{matches: [{headers: [{name: b, value: q, type: Exact}, {name: a, value: p}]}, {queryParams: [{name: a, value: p}]}], backendRefs: [{name: b}]}"),
		}, []string{"HTTP-80 web", "* / r0 a=1 b=1", "* / r0 a=1", "* / r1 b=1"}},
	{"different filters keep rules and backends apart", oneListener,
		[]string{
			withRules("{" + setHeader + ", backendRefs: [{name: a}]}"),
			withRules("{backendRefs: [{name: b}]}"),
			withRules("{" + setHeader + ", backendRefs: [{name: a, " + setHeader + "}]}"),
		}, []string{"HTTP-80 web", "* / r0 a=1 a=1", "* / r1 b=1"}},
	{"a rule that cannot be served takes no share", oneListener,
		[]string{
			withRules("{backendRefs: [{name: " + gwroute.NoBackend + "}]}"),
			withRules("{backendRefs: [{name: a}]}"),
			withRules("{matches: [{}, {path: {value: /a}}], backendRefs: [{name: " + gwroute.NoBackend + "}]}, {}"),
		}, []string{"HTTP-80 web", "* /a r2 " + gwroute.NoBackend + "=1", "* / r0 a=1"}},
	{"precedence", oneListener,
		[]string{
			withRules(`{backendRefs: [{name: root}]},
			{matches: [{path: {value: /a}}], backendRefs: [{name: plain}]},
			{matches: [{path: {value: /b}}], backendRefs: [{name: later}]},
			{matches: [{path: {value: /a}, queryParams: [{name: a, value: a}, {name: b, value: a}]}], backendRefs: [{name: queries}]},
			{matches: [{path: {value: /a}, headers: [{name: a, value: a}]}], backendRefs: [{name: header}]}`),
			withRules(`{matches: [{path: {value: /0}}], backendRefs: [{name: newer}]},
			{matches: [{path: {value: /a}, headers: [{name: a, value: a}, {name: b, value: a}]}], backendRefs: [{name: headers}]},
			{matches: [{path: {value: /a}, method: GET}], backendRefs: [{name: method}]},
			{matches: [{path: {value: /a/b}}], backendRefs: [{name: longer}]},
			{matches: [{path: {type: RegularExpression, value: .+}}], backendRefs: [{name: regex}]},
			{matches: [{path: {type: Exact}}], backendRefs: [{name: exact}]}`),
		}, []string{"HTTP-80 web", "* / r1 exact=1", "* .+ r1 regex=1", "* /a/b r1 longer=1", "* /a r1 method=1", "* /a r1 headers=1",
			"* /a r0 header=1", "* /a r0 queries=1", "* /a r0 plain=1", "* /b r0 later=1", "* /0 r1 newer=1", "* / r0 root=1"}},
}

func TestPrepare(t *testing.T) {
	for _, c := range preparations {
		t.Run(c.name, func(t *testing.T) {
			got := outline(gwroute.Prepare("gw", fromYAML[[]epicv1.Listener](t, c.listeners), routesFrom(t, c.routes...)))
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestHostsIntersect(t *testing.T) {
	for _, c := range []struct{ listener, route, want string }{
		{"", "", "*"},
		{"A.test", "", "a.test"},
		{"*.test", "", "*.test"},
		{"", "b.test, '*.test', 192.0.2.1, '2001:db8::1', localhost", "*.test 192.0.2.1 2001:db8::1 b.test localhost"},
		{"a.test", "a.test, b.test", "a.test"},
		{"a.b.test", "'*.test', '*.b.test'", "a.b.test"},
		{"*.b.test", "a.b.test, c.a.b.test, '*.a.b.test', b.test, ab.test", "*.a.b.test a.b.test c.a.b.test"},
		{"*.b.test", "'*.test'", "*.b.test"},
		{"b.test", "'*.b.test'", ""},
		{"*.test", "192.0.2.1", ""},
	} {
		listeners := []epicv1.Listener{{Name: "web", Port: 80, Protocol: "HTTP", Hostname: c.listener}}
		routes := routesFrom(t, "http: {parentRefs: [{name: gw}], hostnames: ["+c.route+"]}")
		var got []string
		for _, host := range gwroute.Prepare("gw", listeners, routes)[0].Hosts {
			got = append(got, host.Name)
		}
		if fault := gwroute.Attaches("gw", listeners, routes[0]); strings.Join(got, " ") != c.want || fault.Exists() != (c.want == "") {
			t.Errorf("%+v: got %q and %v", c, got, fault)
		}
	}
}

func TestAttachesNamesTheField(t *testing.T) {
	listeners := fromYAML[[]epicv1.Listener](t, "[{name: web, port: 80, protocol: HTTP, hostname: a.test}]")
	for spec, want := range map[string]string{
		"tcp: {parentRefs: [{name: gw}]}":                                 " ",
		"tcp: {parentRefs: [{name: gw, port: 81}]}":                       "NoMatchingParent spec.tcp.parentRefs",
		"http: {parentRefs: [{name: gw, sectionName: x}, {name: other}]}": "NoMatchingParent spec.http.parentRefs",
		"http: {parentRefs: [{name: gw}], hostnames: [b.test]}":           "NoMatchingListenerHostname spec.http.hostnames",
	} {
		fault := gwroute.Attaches("gw", listeners, routesFrom(t, spec)[0])
		if field, _, _ := strings.Cut(fault.Message, ":"); fault.Reason+" "+field != want {
			t.Errorf("%s: got %v, want %s", spec, fault, want)
		}
	}
}

func TestParentsAndBackends(t *testing.T) {
	mirror := func(name string) string {
		return "filters: [{type: RequestMirror, requestMirror: {backendRef: {name: " + name + "}}}]"
	}
	routes := routesFrom(t, `tcp: {parentRefs: [{name: q}, {name: p}], rules: [{backendRefs: [{name: d}, {name: a}]}]},
		http: {parentRefs: [{name: q, port: 80}, {name: r}], rules: [{`+mirror("c")+`, backendRefs: [{name: a, `+mirror("b")+`}, {name: e}]}]}`, "")
	if got := fmt.Sprint(gwroute.Parents(routes[0]), gwroute.Parents(routes[1]), gwroute.Backends(routes)); got != "[p q r] [] [a b c d e]" {
		t.Errorf("got %s", got)
	}
}

func TestWeightsDoNotOverflow(t *testing.T) {
	heavy := strings.Repeat("{name: a, weight: 1000000}, {name: a, weight: 1000000}, {name: b, weight: 1000000},", 5)
	routes := routesFrom(t, withRules("{backendRefs: ["+heavy+"]}"), withRules("{backendRefs: [{name: c}]}"))
	routes = append(slices.Repeat(routes[:1], 1000), routes[1])
	backends := gwroute.Prepare("gw", fromYAML[[]epicv1.Listener](t, oneListener), routes)[0].Hosts[0].Rules[0].Backends
	a, b, c := float64(*backends[0].Weight), float64(*backends[1].Weight), float64(*backends[2].Weight)
	if b <= 0 || math.Abs(a/b-2) > 1e-6 || c != 1 || a+b+c > math.MaxInt32 {
		t.Errorf("got the weights %v, %v and %v", a, b, c)
	}
}
