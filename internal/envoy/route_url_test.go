package envoy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/test/testkit"
)

func TestPathsAreRewritten(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.backend("web")
	cases := []struct {
		prefix  string
		whole   bool
		value   string
		targets map[string]string
	}{
		{"/foo", false, "/xyz", map[string]string{"/foo/bar?q=/foo": "/xyz/bar?q=/foo", "/foo": "/xyz", "/foo/": "/xyz/", "/foo?q": "/xyz?q"}},
		{"/foo", false, "/xyz/", map[string]string{"/foo/bar": "/xyz/bar", "/foo": "/xyz"}},
		{"/foo", false, "/", map[string]string{"/foo/bar/foo": "/bar/foo", "/foo": "/", "/foo/": "/", "/foo?q": "/?q"}},
		{"/f.o+(", false, "", map[string]string{"/f.o+(/bar": "/bar", "/f.o+(": "/"}},
		{"", false, "/xyz", map[string]string{"/bar": "/xyz/bar", "/": "/xyz/"}},
		{"", false, "/", map[string]string{"/bar": "/bar", "/": "/"}},
		{"/foo", false, `/\1%20$1`, map[string]string{"/foo/bar": `/\1%20$1/bar`}},
		{"/foo", true, "/xyz", map[string]string{"/foo/bar?q=1": "/xyz?q=1", "/foo/%FF": "/xyz"}},
		{"/foo", true, "", map[string]string{"/foo/bar": "/"}},
		{"/foo", true, `/\0\\%25BYTES_SENT%25\`, map[string]string{"/foo": `/\0\\%25BYTES_SENT%25\`}},
	}
	for i, c := range cases {
		rewrite := &model.PathRewrite{Prefix: !c.whole, Value: c.value}
		forward := to("web", c.prefix)
		forward.Forward.Extras = &model.Extras{Path: rewrite}
		e.host(fmt.Sprint("forward", i), forward)
		e.host(fmt.Sprint("redirect", i), model.Route{Match: forward.Match, Redirect: &model.Redirect{Scheme: "http", Host: "b", Path: rewrite, Status: 302}})
	}
	e.serve(map[string]string{"http://forward0/foo": "web"})
	for i, c := range cases {
		for target, want := range c.targets {
			what := fmt.Sprintf("%q under %q, given %q", target, c.prefix, c.value)
			expect(t, "rewrite of "+what, e.Get(fmt.Sprint("http://forward", i, target)).Seen.URI, want)
			expect(t, "redirect of "+what, e.Get(fmt.Sprint("http://redirect", i, target)).Header.Get("Location"), "http://b"+want)
		}
	}
}

func TestRedirectsNameThePortOnlyIfTheyMust(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	cases := []struct {
		model.Redirect
		plain, withPort string // the locations for the hosts a and a:8080
	}{
		{model.Redirect{Scheme: "https"}, "https://a", "https://a:8080"},
		{model.Redirect{Scheme: "https", Port: 443}, "https://a", "https://a:443"},
		{model.Redirect{Scheme: "https", Port: 80}, "https://a:80", "https://a:80"},
		{model.Redirect{Scheme: "http", Port: 8443}, "http://a:8443", "http://a:8443"},
		{model.Redirect{Scheme: "http", Host: "b", Port: 80}, "http://b", "http://b"},
		{model.Redirect{Scheme: "https", Host: "b", Port: 8443}, "https://b:8443", "https://b:8443"},
	}
	var routes []model.Route
	for i, c := range cases {
		c.Status = 301
		routes = append(routes, model.Route{Match: path(model.ExactPath, fmt.Sprint("/", i)), Redirect: &c.Redirect})
	}
	e.host("a", routes...)
	e.serve(map[string]string{"http://a/0": "301"})
	for i, c := range cases {
		for host, want := range map[string]string{"a": c.plain, "a:8080": c.withPort} {
			expect(t, fmt.Sprintf("%+v for %s", c.Redirect, host), e.Get(fmt.Sprint("http://", host, "/", i)).Header.Get("Location"), fmt.Sprint(want, "/", i))
		}
	}
}

func TestExtrasAndEditsOfBackends(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.backend("web")
	shadow := e.backend("shadow")
	edits := func(who string) *model.HeaderEdits {
		return &model.HeaderEdits{Set: []model.Header{{Name: "X-Set", Value: who}}, Add: []model.Header{{Name: "X-Add", Value: who + "%"}}}
	}
	route := to("web", "")
	route.RequestHeaders, route.ResponseHeaders = edits("route"), edits("route")
	route.Forward.Backends[0].Edits = &model.BackendEdits{RequestHeaders: edits("backend"), ResponseHeaders: edits("backend")}
	route.RequestHeaders.Set = append(route.RequestHeaders.Set, model.Header{Name: "X-Both", Value: "route"}, model.Header{Name: "X-Gone", Value: "route"})
	own := route.Forward.Backends[0].Edits.RequestHeaders
	own.Add, own.Remove = append(own.Add, model.Header{Name: "x-both", Value: "backend"}), []string{"x-gone"}
	route.Forward.Extras = &model.Extras{Host: "inner.test", Mirrors: []model.Mirror{{Cluster: "shadow"}}}
	broken := to("web", "/broken")
	broken.Forward.Backends = append(broken.Forward.Backends, model.Backend{Cluster: model.NoCluster, Weight: 1})
	e.host("a.test", broken, route)
	e.serve(map[string]string{"http://a.test/": "web", "http://a.test/broken": "500"})

	got := e.Get("http://a.test/copied", "X-Set: client", "X-Add: client")
	expect(t, "host", got.Seen.Host, "inner.test")
	expect(t, "set", strings.Join(append(got.Seen.Header["X-Set"], got.Header["X-Set"]...), " "), "backend backend")
	expect(t, "added to the request", strings.Join(got.Seen.Header["X-Add"], " "), "client route% backend%")
	expect(t, "added to the response", strings.Join(got.Header["X-Add"], " "), "route% backend%")
	expect(t, "set, then added or removed", fmt.Sprint(got.Seen.Header["X-Both"], got.Seen.Header["X-Gone"]), "[route backend] []")
	testkit.Eventually(t, func() error {
		if n := shadow.Attempts("/copied"); n != 1 {
			return fmt.Errorf("the mirror got %d copies", n)
		}
		return nil
	})
}
