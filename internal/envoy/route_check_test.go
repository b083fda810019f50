package envoy_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
)

func TestBadRoutesAreRefusedWithAReason(t *testing.T) {
	set := func(name, value string) *model.HeaderEdits {
		return &model.HeaderEdits{Set: []model.Header{{Name: name, Value: value}}}
	}
	for want, spoil := range map[string]func(*model.Route){
		"missing closing ]":       func(r *model.Route) { r.Match = path(model.RegexPath, "/[a") },
		"must not hold ? or #":    func(r *model.Route) { r.Match = path(model.SegmentPrefix, "/a?b") },
		"the path holds":          func(r *model.Route) { r.Match = path(model.ExactPath, "/a\x00") },
		"the source holds":        func(r *model.Route) { r.Source = "a\nb" },
		"a header's value holds":  func(r *model.Route) { r.RequestHeaders = set("a", "b\r\nc: d") },
		`"Host" cannot be`:        func(r *model.Route) { r.RequestHeaders = set("Host", "a") },
		`":status" cannot be`:     func(r *model.Route) { r.ResponseHeaders = &model.HeaderEdits{Remove: []string{":status"}} },
		`"a b" is not a header`:   func(r *model.Route) { r.ResponseHeaders = set("a b", "c") },
		"would not leave as it":   func(r *model.Route) { r.RequestHeaders = set("a", "%PER_REQUEST_STATE(a)%") },
		"16384 bytes":             func(r *model.Route) { r.ResponseHeaders = set("a", strings.Repeat("%", 8193)) },
		"weights must add up":     func(r *model.Route) { r.Forward.Backends = []model.Backend{{Cluster: "a"}, {Cluster: "b"}} },
		"timeout is negative":     func(r *model.Route) { r.Forward.Timeout = -2 },
		`"a b" is not a host`:     func(r *model.Route) { r.Forward.Extras = &model.Extras{Host: "a b"} },
		"a backend has no name":   func(r *model.Route) { r.Forward.Extras = &model.Extras{Mirrors: []model.Mirror{{}}} },
		"must start with a slash": func(r *model.Route) { r.Forward.Extras = &model.Extras{Path: &model.PathRewrite{Value: "a"}} },
		"has a query":             func(r *model.Route) { r.Forward.Extras = &model.Extras{Path: &model.PathRewrite{Value: "/a?b"}} },
		`"host" cannot be`: func(r *model.Route) {
			r.Forward.Backends[0].Edits = &model.BackendEdits{RequestHeaders: set("host", "a")}
		},
		"matched by prefix": func(r *model.Route) {
			r.Match, r.Forward.Extras = path(model.ExactPath, "/a"), &model.Extras{Path: &model.PathRewrite{Prefix: true}}
		},
		"exactly one of": func(r *model.Route) { r.Respond = &model.Respond{Status: 200} },
	} {
		route := to("web", "/a")
		must(t, envoy.CheckRoute(route))
		spoil(&route)
		if err := envoy.CheckRoute(route); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, err := envoy.VirtualHost(model.VirtualHost{Host: "a.test", Routes: []model.Route{route}}); err == nil {
			t.Errorf("a host takes a route that is refused with %q", want)
		}
	}
}

func TestEnvoyAcceptsEveryCheckedRoute(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.backend("web")
	for _, name := range slices.Concat(slices.Collect(maps.Keys(unicode.Scripts)), slices.Collect(maps.Keys(unicode.Categories))) {
		if route := answer(200, path(model.RegexPath, `\p{`+name+`}`)); envoy.CheckRoute(route) == nil {
			e.host(strings.ToLower(name), route)
		}
	}
	must(t, e.offer(e.snapshot()))

	passed, refused := 0, 0
	rapid.Check(t, func(rt *rapid.T) {
		var routes []model.Route
		for _, route := range rapid.SliceOfN(oddRoute, 40, 40).Draw(rt, "routes") {
			if envoy.CheckRoute(route) != nil {
				refused++
				continue
			}
			routes, passed = append(routes, route), passed+1
		}
		e.hosts = nil
		e.host(rapid.SampledFrom([]string{"*", "a.test", "*." + strings.Repeat("a.", 125) + "a"}).Draw(rt, "host"), routes...)
		if err := e.offer(e.snapshot()); err != nil {
			rt.Fatal(err)
		}
	})
	if passed < refused/4 || refused < passed/20 {
		t.Errorf("%d routes passed and %d were refused, which shows little", passed, refused)
	}
}

func joined(most int, pieces ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, most), func(s []string) string { return strings.Join(s, "") })
}

var (
	oddText = rapid.OneOf(joined(4,
		"/", "a", "/b", "%", "%%", "?", "#", " ", "\t", "\n", "\r", "\x00", "\x7f", "\xff", "é", "\u2028", ":", "host", "Host", "*", ",", "5xx",
		"%REQ(", ")%", "%PROTOCOL%", "%PER_REQUEST_STATE(a)%", `%UPSTREAM_METADATA(["a"])%`, `%DYNAMIC_METADATA([`, "])%", ":path", "content-length",
		strings.Repeat("%", 9000), strings.Repeat("a", 1025),
	), joined(3, "/a", "b", "-"), rapid.String())
	oddRegex = joined(4,
		"a", ".", "é", "世", "*", "+", "?", "|", "^", "$", "(", ")", "[", "]", "[^", "-", "{2}", "{1000}", "{0,999}", "{,3}", "(a{30}){30}", `\`,
		"(?i)", "(?U)", "(?s:.)", "(?-m)", "(?)", "(?P<n>a)", "(?<n>b)", "(?P<1>a)", "(?=a)", "[[:alpha:]]", "[[:^word:]]", `[\d-z]`, `[^\x00-\xff]`,
		`\pL`, `\PN`, `\p{Greek}`, `\p{^Han}`, `\p{greek}`, `\pl`, `\p{Letter}`, `\p{Any}`, `\p{ASCII}`, `\p{Assigned}`, `\p{Cn}`, `\p{LC}`, `[\p{L u}]`,
		`\Q`, `\E`, `\C`, `\b`, `\z`, `\Z`, `\A`, `\1`, `\0`, `\777`, `\xff`, `\x{100}`, `\x{0ff}`, `\_`, `\-`, `\é`, `\ `,
	)
	oddPath    = rapid.OneOf(oddText, joined(3, "/", "/a", `/\`, `/\1`, "/%", "/(", "/é", "/$1", "/%REQ(a)%", "?"))
	oddTimeout = rapid.SampledFrom([]model.Timeout{0, model.NoTimeout, -2, 1, 1e9, math.MaxInt64, math.MinInt64})
)

// oddRoute is sound but for one of its parts, so that many pass the check.
var oddRoute = rapid.Custom(func(t *rapid.T) model.Route {
	text := func() string { return oddText.Draw(t, "text") }
	condition := func() []model.Condition {
		return []model.Condition{rapid.SampledFrom([]model.Condition{
			{Name: text(), Kind: model.Present}, {Name: "a", Value: text()}, {Name: "a", Kind: model.Matches, Value: oddRegex.Draw(t, "regex")},
		}).Draw(t, "condition")}
	}
	edits := func() *model.HeaderEdits {
		return rapid.SampledFrom([]*model.HeaderEdits{
			{Remove: []string{text()}}, {Set: []model.Header{{Name: text()}}}, {Set: []model.Header{{Name: "a", Value: text()}}},
			{Add: []model.Header{{Name: text()}}}, {Add: []model.Header{{Name: "a", Value: text()}}},
		}).Draw(t, "edits")
	}
	rewrite := func() *model.PathRewrite {
		return &model.PathRewrite{Prefix: rapid.Bool().Draw(t, "prefix"), Value: oddPath.Draw(t, "path")}
	}
	status := rapid.SampledFrom([]int{-1, 0, 101, 200, 204, 301, 304, 308, 599, 600, 1<<32 + 200})
	weight := rapid.SampledFrom([]uint32{0, 1, math.MaxInt32, math.MaxUint32})
	r := to("web", "")
	r.Match.Depth = rapid.SampledFrom([]model.Depth{model.AnyDepth, model.OneLabel, model.SeveralLabels}).Draw(t, "depth")
	rapid.SampledFrom([]func(){
		func() { r.Match.Path = model.Path{Kind: model.RegexPath, Value: oddRegex.Draw(t, "regex")} },
		func() {
			r.Match.Path = model.Path{Kind: model.PathKind(rapid.IntRange(0, 3).Draw(t, "kind")), Value: text()}
		},
		func() { r.RequestHeaders = edits() },
		func() { r.ResponseHeaders = edits() },
		func() { r.Match.Headers = condition() },
		func() { r.Match.Query = condition() },
		func() { r.Source = text() },
		func() { r.Forward.Timeout = oddTimeout.Draw(t, "timeout") },
		func() {
			r.Forward.Retry = &model.Retry{On: []string{text()}, Retries: weight.Draw(t, "retries"), PerTry: oddTimeout.Draw(t, "timeout")}
		},
		func() {
			r.Forward.Backends = nil
			for _, w := range rapid.SliceOfN(weight, 0, 3).Draw(t, "weights") {
				r.Forward.Backends = append(r.Forward.Backends, model.Backend{Cluster: "web", Weight: w})
			}
		},
		func() { r.Forward, r.Respond = nil, &model.Respond{Status: status.Draw(t, "status")} },
		func() {
			r.Forward, r.Redirect = nil, &model.Redirect{Scheme: rapid.OneOf(rapid.Just("https"), oddText).Draw(t, "scheme"), Status: status.Draw(t, "status")}
		},
		func() { r.Forward.Extras = &model.Extras{Host: text()} },
		func() { r.Forward.Extras = &model.Extras{Mirrors: []model.Mirror{{Cluster: text()}}} },
		func() { r.Match.Path.Value, r.Forward.Extras = oddPath.Draw(t, "path"), &model.Extras{Path: rewrite()} },
		func() { r.Forward.Backends[0].Edits = &model.BackendEdits{RequestHeaders: edits()} },
		func() { r.Forward.Backends[0].Edits = &model.BackendEdits{ResponseHeaders: edits()} },
		func() {
			r.Forward, r.Redirect = nil, &model.Redirect{Scheme: "http", Host: text(), Port: rapid.Uint16().Draw(t, "port"), Status: 302}
		},
		func() {
			r.Match.Path.Value = oddPath.Draw(t, "path")
			r.Forward, r.Redirect = nil, &model.Redirect{Scheme: "https", Port: 443, Path: rewrite(), Status: 301}
		},
	}).Draw(t, "part")()
	return r
})

func TestEnvoyMatchesByALargeExpression(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	large := strings.Repeat("(?:"+strings.Repeat("abc", 100)+"){1000}", 2) // 600,000 instructions
	e.host("a.test", answer(204, path(model.RegexPath, "/small|/"+large)))
	e.serve(map[string]string{"http://a.test/small": "204", "http://a.test/abc": "404"})
}
