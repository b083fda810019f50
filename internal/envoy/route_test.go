package envoy_test

import (
	"io"
	"math"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/model"
)

func path(kind model.PathKind, value string) model.Match {
	return model.Match{Path: model.Path{Kind: kind, Value: value}}
}

func TestMatching(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	everything := model.Path{Kind: model.SegmentPrefix}
	e.host("paths.test",
		answer(201, path(model.ExactPath, "/exact")), answer(202, path(model.RegexPath, "/v[0-9]+")),
		answer(203, path(model.SegmentPrefix, "/a")), answer(205, path(model.StringPrefix, "/a")),
		answer(206, path(model.ExactPath, "/%25START_TIME%25")))
	e.host("*.wild.test",
		answer(201, model.Match{Path: model.Path{Value: "/one"}, Depth: model.OneLabel}),
		answer(202, model.Match{Path: everything, Depth: model.SeveralLabels}),
		answer(203, model.Match{Path: everything}))
	e.host("literal.wild.test", answer(205, model.Match{Path: model.Path{Value: "/"}, Depth: model.SeveralLabels}))
	e.host("conditions.test",
		answer(201, model.Match{Path: everything, Headers: []model.Condition{{Name: ":method", Value: "GET"}, {Name: "X-A", Value: "1%"}}}),
		answer(202, model.Match{Path: everything, Headers: []model.Condition{{Name: "x-a", Kind: model.Matches, Value: "b+"}}}),
		answer(203, model.Match{Path: everything, Headers: []model.Condition{{Name: "x-a", Kind: model.Present}}}),
		answer(205, model.Match{Path: everything, Query: []model.Condition{{Name: "q", Value: "1"}}}),
		answer(206, model.Match{Path: everything, Query: []model.Condition{{Name: "q", Kind: model.Matches, Value: "b+"}}}),
		answer(207, model.Match{Path: everything, Query: []model.Condition{{Name: "q", Kind: model.Present}}}))
	e.host(model.AnyHost, answer(208, model.Match{Path: everything}))
	e.serve(map[string]string{
		"http://paths.test/exact?q": "201", "http://paths.test/exact/": "404", "http://PATHS.Test:81/exact": "201",
		"http://paths.test/v12?q": "202", "http://paths.test/v12/x": "404",
		"http://paths.test/a": "203", "http://paths.test/a/": "203", "http://paths.test/a/b": "203", "http://paths.test/a?b": "203",
		"http://paths.test/ab": "205", "http://paths.test/A": "404", "http://paths.test/%25START_TIME%25": "206",

		"http://x.wild.test/one": "201", "http://X.Wild.TEST:8080/one": "201", "http://x.wild.test/": "203",
		"http://x.y.wild.test/one": "202", "http://X.y.Z.WILD.test:1/one": "202", "http://wild.test/": "208",
		"http://literal.wild.test/": "205", "http://literal.wild.test/one": "404",

		"http://conditions.test/?q=1": "205", "http://conditions.test/?q=bb": "206", "http://conditions.test/?q=abb": "207", "http://conditions.test/": "404",
	})
	for header, want := range map[string]string{"x-a: 1%": "201", "X-A: bb": "202", "x-a: abb": "203", "x-b: 1": "404"} {
		expect(t, header, e.Get("http://conditions.test/", header).Outcome(), want)
	}
}

func TestActions(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	web := e.backend("web")
	e.backend("other")
	with := func(prefix string, edit func(*model.Forward)) model.Route {
		r := to("web", prefix)
		edit(r.Forward)
		return r
	}
	e.host("a.test",
		with("/brief", func(f *model.Forward) { f.Timeout = model.Timeout(time.Nanosecond) }),
		with("/minute", func(f *model.Forward) { f.Timeout = model.Timeout(time.Minute) }),
		with("/endless", func(f *model.Forward) { f.Timeout = model.NoTimeout }),
		with("/longest", func(f *model.Forward) { f.Timeout = math.MaxInt64 }),
		with("/twice", func(f *model.Forward) { f.Retry = &model.Retry{On: []string{"reset", "5xx"}, Retries: 2} }),
		with("/never", func(f *model.Forward) { f.Retry = &model.Retry{On: []string{"5xx"}} }),
		with("/try", func(f *model.Forward) {
			f.Timeout, f.Retry = model.NoTimeout, &model.Retry{On: []string{"5xx"}, PerTry: model.Timeout(time.Millisecond)}
		}),
		with("/socket", func(f *model.Forward) { f.WebSocket = true }),
		with("/shares", func(f *model.Forward) { f.Backends = []model.Backend{{Cluster: "web"}, {Cluster: "other", Weight: 3}} }),
		model.Route{Match: path(model.SegmentPrefix, "/moved"), Redirect: &model.Redirect{Scheme: "https", Status: 308}},
		to("web", ""))
	e.serve(map[string]string{
		"http://a.test/": "web", "http://a.test/brief?hold": "504", "http://a.test/try?hold": "504",
		"http://a.test/longest": "web", "http://a.test/shares": "other", "http://a.test/moved": "308",
	})

	expect(t, "redirect", e.Get("http://a.test/moved/x?y=%25").Header.Get("Location"), "https://a.test/moved/x?y=%25")
	for target, want := range map[string]string{"/": "15000", "/minute": "60000", "/endless": ""} {
		expect(t, "timeout of "+target, e.Get("http://a.test"+target).Seen.Header.Get("X-Envoy-Expected-Rq-Timeout-Ms"), want)
	}
	for target, want := range map[string]int{"/twice?status=503": 3, "/twice?status=404": 1, "/never?status=503": 1, "/?status=503": 1} {
		e.Get("http://a.test"+target, "X-Envoy-Retry-On: 5xx", "X-Envoy-Max-Retries: 5") // A client has no say.
		expect(t, "attempts at "+target, web.Attempts(target), want)
	}

	upgrade := []string{"Connection: Upgrade", "Upgrade: websocket"}
	expect(t, "upgrade elsewhere", e.Get("http://a.test/", upgrade...).Outcome(), "403")
	socket := e.dial("http://a.test")
	expect(t, "upgrade", socket.Get("http://a.test/socket", upgrade...).Outcome(), "101")
	_, err := io.WriteString(socket, "ping")
	must(t, err)
	echo, err := io.ReadAll(io.LimitReader(socket, 4))
	must(t, err)
	expect(t, "echo", string(echo), "ping")
}

func TestHeaderValuesStayText(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.backend("web")
	for i, value := range []string{
		"plain", "", "%", "100%", "%%", "%PROTOCOL%", "%%PROTOCOL%%", "%REQ(authorization)%", "%NO_SUCH_COMMAND%", "%ENVIRONMENT(PATH)%",
		"%START_TIME(%s)%", "%FILTER_STATE(a)%", "é {} $x \\",
	} {
		route := to("web", "")
		edits := []model.Header{{Name: "X-Text", Value: value}, {Name: "x-request-start", Value: "mine"}, {Name: "X-Backend", Value: string(rune('a' + i))}}
		route.RequestHeaders = &model.HeaderEdits{Set: edits, Remove: []string{"X-Private"}}
		route.ResponseHeaders = &model.HeaderEdits{Set: edits, Remove: []string{"Content-Type"}}
		e.hosts = nil
		e.host("%protocol%.test", route)
		e.serve(map[string]string{"http://%protocol%.test/": edits[2].Value})

		got := e.Get("http://%protocol%.test/", "X-Text: old", "X-Private: 1", "Authorization: secret")
		for side, values := range map[string][]string{"request": got.Seen.Header["X-Text"], "response": got.Header["X-Text"]} {
			if len(values) != 1 || values[0] != value {
				t.Errorf("%q became %q in the %s", value, values, side)
			}
		}
		expect(t, "start times", len(got.Seen.Header["X-Request-Start"]), 1)
		expect(t, "removed headers", got.Seen.Header.Get("X-Private")+got.Header.Get("Content-Type"), "")
	}
}
