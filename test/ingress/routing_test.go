//go:build linux

package ingress_test

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/webtest"
)

func testClasses(x *tenant) {
	listed := x.OwnContour("listed", operatorv1.ContourSpec{IngressClassName: "private, internal"})
	x.Class = ""
	x.Apps("web")
	// Only the name of a class counts, whoever its IngressClass says is to serve it.
	class := &networkingv1.IngressClass{Spec: networkingv1.IngressClassSpec{Controller: "example.com/other"}}
	class.Name = "private"
	x.Must(x.API.Client.Create(x.Context(), class))

	const older = "kubernetes.io/ingress.class"
	want := map[*edgetest.Edge]outcomes{x.Common: {}, listed: {}}
	for _, c := range []struct {
		name  string
		by    *edgetest.Edge
		parts []part
	}{
		{"other", nil, []part{className("nginx")}},
		{"near", nil, []part{className("privat")}},
		{"none", x.Common, nil},
		{"contour", x.Common, []part{className("contour")}},
		{"first", listed, []part{className("private")}},
		{"second", listed, []part{annotation(older, "internal")}},
		{"older-over-field", listed, []part{className("contour"), annotation(older, "private")}},
		{"own-over-older", x.Common, []part{annotation(older, "private"), annotation("ingress.class", "contour")}},
	} {
		// The API server lets the field and an annotation differ only in an update.
		x.ingress(c.name, prefix("unused.classes.test/"+c.name, "web"), className("nginx"))
		x.ingress(c.name, append(c.parts, prefix("classes.test/"+c.name, "web"))...)
		for e := range want {
			if want[e]["http://classes.test/"+c.name] = "404"; e == c.by {
				want[e]["http://classes.test/"+c.name] = "web"
			}
		}
	}
	for x.Edge = range want {
		x.Expect(want[x.Edge])
	}

	x.Edge = listed
	x.EditContour(func(spec *operatorv1.ContourSpec) { spec.IngressClassName = "privat" })
	x.Expect(outcomes{"http://classes.test/near": "web", "http://classes.test/first": "404"})
}

func testPaths(x *tenant) {
	x.Apps("root", "exact", "segment", "deeper", "string", "regex", "longer", "later")
	x.ingress("paths",
		specific("paths.test", "root"),
		specific("paths.test/a", "string"), prefix("paths.test/a/", "segment"), prefix("paths.test/a/b", "deeper"),
		exact("paths.test/a/b/7", "exact"), exact("paths.test/slash/", "exact"),
		specific("paths.test/a/b/[0-9]", "regex"), specific("paths.test/a/b/[5-9]+", "longer"),
		specific("paths.test/t/[a-c]", "regex"), specific("paths.test/t/[b-d]", "later"),
		prefix("paths.test/a/b/1/and/much/longer", "deeper"), specific("paths.test/a/b/1/.+", "regex"),
		specific("paths.test/x.y(z)", "string"), specific("paths.test/p%20q", "regex"), specific("paths.test/s.*", "regex"))
	x.Expect(outcomes{
		"http://paths.test/": "root", "http://paths.test/other": "root", "http://paths.test/A": "root",
		"http://paths.test/a": "segment", "http://paths.test/a/": "segment", "http://paths.test/a/bc": "segment", "http://paths.test/a?b": "segment",
		"http://paths.test/ab": "string", "http://paths.test/a/b/c": "deeper",
		"http://paths.test/a/b/7": "exact", "http://paths.test/a/b/7/": "deeper", "http://paths.test/slash/": "exact", "http://paths.test/slash": "regex",
		"http://paths.test/a/b/1": "regex", "http://paths.test/a/b/8": "longer", "http://paths.test/a/b/1x": "deeper",
		"http://paths.test/t/a": "regex", "http://paths.test/t/b": "later", "http://paths.test/a/b/1/and/much/longer": "regex",
		"http://paths.test/x.y(z)/more": "string", "http://paths.test/xxyz": "root",
		"http://paths.test/p%20q": "regex", "http://paths.test/p%20q/more": "root",
	})
}

func testFaultyPaths(x *tenant) {
	x.Apps("root", "web")
	x.neighbour("faulty-paths-other").Apps("elsewhere")
	bucket := networkingv1.IngressBackend{Resource: &corev1.TypedLocalObjectReference{Kind: "Bucket", Name: "web"}}
	x.ingress("faulty",
		prefix("faulty.test/", "root"),
		specific("faulty.test/regex[", "web"),
		prefix("faulty.test/service", "elsewhere"),
		prefix("faulty.test/port", "web:81"),
		path(networkingv1.PathTypePrefix, "faulty.test/resource", bucket),
		prefix("faulty.test/query?x", "web"),
		specific(`faulty.test/\p{Letter}+`, "web"),
		prefix("faulty.test/good", "web"),
		prefix("alone.faulty.test/", "elsewhere"))
	x.Expect(outcomes{
		"http://faulty.test/good": "web", "http://faulty.test/regex[": "root", "http://faulty.test/service": "root",
		"http://faulty.test/port": "root", "http://faulty.test/resource": "root", "http://faulty.test/query?x": "root",
		"http://alone.faulty.test/": "404",
	})
	x.expectEvent("faulty", "InvalidRoute", "spec.rules[0].http.paths[")
	x.expectEvent("faulty", "ServiceNotFound", "faulty-paths/elsewhere")
	x.expectEvent("faulty", "ServicePortNotFound", "spec.rules[0].http.paths[3]", "81")
	x.expectEvent("faulty", "UnsupportedBackend", "spec.rules[0].http.paths[4]")

	x.Apps("elsewhere")
	x.Expect(outcomes{"http://faulty.test/service": "elsewhere", "http://alone.faulty.test/": "elsewhere"})
	x.Delete(x.Service("web"))
	x.Expect(outcomes{"http://faulty.test/good": "root"})
}

// testHosts has a Contour of its own, since the catch-all is everyone's.
func testHosts(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.Apps("default", "hostless", "wild", "literal")
	x.Issue("tls")
	x.Expect(outcomes{"http://any.test/": "404", "https://any.test/": webtest.Closed})

	x.ingress("named", prefix("*.wild.test/w", "wild"), prefix("own.wild.test/o", "literal"), secured("tls", "*.wild.test", "bare.test"))
	x.Expect(outcomes{"http://a.wild.test/w": "wild", "http://a.b.wild.test/w": "404", "http://wild.test/w": "404"})

	catchAll := x.ingress("catch-all", defaultBackend("default"), prefix("/h", "hostless"))
	x.Expect(outcomes{
		"http://any.test/": "default", "http://any.test/h": "hostless", "http://192.0.2.1:80/h": "hostless", "http://[::1]:80/": "default",
		"http://a.wild.test/w": "wild", "http://A.Wild.Test:8080/w": "wild", "http://a.wild.test/h": "404",
		"http://a.b.wild.test/w": "default", "http://a.b.wild.test/h": "hostless", "http://wild.test/w": "default",
		"http://own.wild.test:1/o": "literal", "http://own.wild.test/w": "404", "http://own.wild.test/": "404",

		"https://any.test/": webtest.Closed, "https://bare.test/": "404",
		"https://a.wild.test/w": "wild", "https://a.wild.test/": "404", "https://a.b.wild.test/w": "404", "https://own.wild.test/o": "404",
	})

	x.ingress("catch-all", defaultBackend("default"), prefix("/", "hostless"))
	x.Expect(outcomes{"http://any.test/": "hostless", "http://a.b.wild.test/": "hostless"})
	x.Delete(catchAll)
	x.Expect(outcomes{"http://any.test/": "404", "http://a.b.wild.test/": "404"})
}

func testMerging(x *tenant) {
	// Its name sorts first, so only age can put it last.
	late := x.neighbour("a-merging")
	x.Apps("old")
	late.Apps("new")
	oldCertificate, newCertificate := x.Issue("tls"), late.Issue("tls")
	first := x.ingress("z", prefix("merging.test/", "old"), prefix("merging.test/both", "old"), secured("tls", "merging.test"))
	edgetest.Outlive(first)
	late.ingress("a", prefix("merging.test/both/", "new"), prefix("merging.test/new", "new"), secured("tls", "merging.test"))

	late.expectEvent("a", "PathConflict", "/both", "merging/z")
	late.expectEvent("a", "TLSConflict", "merging/z")
	x.Expect(outcomes{
		"http://merging.test/": "old", "http://merging.test/both": "old", "http://merging.test/new": "new",
		"https://merging.test/both": "old", "https://merging.test/new": "new",
	})
	x.ExpectCertificate("merging.test", oldCertificate)

	x.Delete(first)
	x.ExpectCertificate("merging.test", newCertificate)
	x.Expect(outcomes{"http://merging.test/": "404", "http://merging.test/both": "new"})
}

func testHostOwnership(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{HostOwnership: operatorv1.FirstNamespace})
	late := x.neighbour("a-host-ownership")
	x.Apps("owner", "colleague")
	late.Apps("stranger")
	late.Issue("tls")
	first := x.ingress("first", prefix("owned.test/", "owner"))
	edgetest.Outlive(first)
	late.ingress("late", prefix("owned.test/login", "stranger"), prefix("free.test/", "stranger"), secured("tls", "owned.test", "free.test"))
	x.ingress("second", prefix("owned.test/team", "colleague"))

	late.expectEvent("late", "HostConflict", "owned.test", "host-ownership/first")
	x.Expect(outcomes{
		"http://owned.test/login": "owner", "http://owned.test/team": "colleague",
		"https://owned.test/": webtest.Closed, "https://free.test/": "stranger",
	})

	x.EditContour(func(spec *operatorv1.ContourSpec) { spec.HostOwnership = operatorv1.SharedHosts })
	x.Expect(outcomes{"http://owned.test/login": "stranger", "https://owned.test/": "owner"})
}

func testAccessLog(x *tenant) {
	web := x.Apps("web")
	x.Service("idle")
	x.ingress("logged", prefix("log.test/web", "web"), prefix("log.test/idle", "idle"))
	x.Expect(outcomes{"http://log.test/web": "web", "http://log.test/idle": "503"})
	for _, line := range []string{
		`"GET /web HTTP/1.1" 200 - .* "log.test" "` + web.Address.String() + `" "ingress/access-log/logged" "access-log/web/80" "via_upstream"`,
		`"GET /idle HTTP/1.1" 503 UH .* "log.test" "-" "ingress/access-log/logged" "access-log/idle/80" "no_healthy_upstream"`,
	} {
		pattern := regexp.MustCompile(line)
		edgetest.Becomes(x, "a line matches "+line, func() bool { return pattern.MatchString(x.Edge.Log()) }, true)
	}
}
