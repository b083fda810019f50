//go:build linux

package ingress_test

import (
	"bytes"
	"crypto/tls"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/webtest"
)

const forceRedirect = "ingress.kubernetes.io/force-ssl-redirect"

func testTLS(x *tenant) {
	x.Apps("web", "other")
	first, second := x.Issue("first"), x.Issue("second")
	x.ingress("other", prefix("a.tls.test/other", "other"), prefix("plain.tls.test/", "other"))
	x.ingress("web", prefix("a.tls.test/", "web"), prefix("b.tls.test/", "web"), prefix("c.tls.test/", "web"),
		secured("first", "a.tls.test", "b.tls.test"), secured("second", "c.tls.test"))
	x.Expect(outcomes{
		"https://a.tls.test/": "web", "https://a.tls.test/other": "other", "https://b.tls.test/": "web", "https://c.tls.test/": "web",
		"http://a.tls.test/": "web", "http://plain.tls.test/": "other", "https://plain.tls.test/": webtest.Closed,
	})
	x.ExpectCertificate("b.tls.test", first)
	x.ExpectCertificate("c.tls.test", second)
	kept := x.Dial("https://a.tls.test")
	edgetest.Same(x, "another host of the certificate", kept.Get("https://b.tls.test/").Outcome(), "421")

	renewed := x.Issue("first")
	x.ExpectCertificate("a.tls.test", renewed)
	x.ExpectCertificate("b.tls.test", renewed)
	x.ExpectCertificate("c.tls.test", second)
	answer := kept.Get("https://a.tls.test/")
	edgetest.Same(x, "a connection from before the renewal", answer.Outcome(), "web")
	edgetest.Same(x, "it is drained", answer.Last, false)

	x.Delete(&corev1.Secret{ObjectMeta: x.Meta("first")})
	x.Expect(outcomes{"https://a.tls.test/": webtest.Closed, "http://a.tls.test/": "web", "https://c.tls.test/": "web"})
	x.expectEvent("web", "SecretNotFound", "spec.tls[0]", "tls/first")
	x.ExpectCertificate("a.tls.test", x.Issue("first"))
}

func testSecrets(x *tenant) {
	x.Apps("web")
	chain, key := webtest.Certificate(x, "secrets.test")
	_, otherKey := webtest.Certificate(x, "secrets.test")
	nameless, namelessKey := webtest.Certificate(x)
	windows := func(text []byte) []byte {
		return slices.Concat([]byte("\uFEFF"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
	}
	x.Secret("opaque", corev1.SecretTypeOpaque, chain, key)
	x.Secret("windows", corev1.SecretTypeTLS, windows(chain), windows(key))
	x.Secret("type", "example.com/other", chain, key)
	x.Secret("mismatched", corev1.SecretTypeTLS, chain, otherKey)
	x.Secret("nameless", corev1.SecretTypeTLS, nameless, namelessKey)
	x.Secret("empty", corev1.SecretTypeTLS, []byte{}, []byte{})

	want := outcomes{}
	faults := map[string]string{
		"opaque": "", "windows": "", "type": "example.com/other", "mismatched": "key", "nameless": "common name", "empty": "no PEM certificate",
	}
	for name, fault := range faults {
		host := name + ".secrets.test"
		x.ingress(name, prefix(host+"/", "web"), secured(name, host))
		if want["http://"+host], want["https://"+host] = "web", "web"; fault != "" {
			want["https://"+host] = webtest.Closed
		}
	}
	for name, fault := range faults {
		if fault != "" {
			x.expectEvent(name, "InvalidSecret", "spec.tls[0]", "secrets/"+name, fault)
		}
	}
	x.Expect(want)

	x.Secret("mismatched", corev1.SecretTypeTLS, chain, key)
	x.Expect(outcomes{"https://mismatched.secrets.test": "web"})
}

func testDelegation(x *tenant) {
	vault := x.neighbour("delegation-vault")
	x.Apps("web")
	x.Issue("shared") // The annotation passes over this one.
	shared := vault.Issue("shared")
	x.ingress("web", prefix("delegation.test/", "web"), secured("shared", "delegation.test"), annotation("tls-cert-namespace", vault.Namespace))
	x.expectEvent("web", "DelegationNotPermitted", "delegation-vault/shared")
	x.Expect(outcomes{"http://delegation.test": "web", "https://delegation.test": webtest.Closed})

	delegation := &contourv1.TLSCertificateDelegation{ObjectMeta: vault.Meta("grant")}
	grant := func(secret string, namespaces ...string) {
		vault.Put(delegation, func() {
			delegation.Spec.Delegations = []contourv1.CertificateDelegation{{SecretName: secret, TargetNamespaces: append([]string{}, namespaces...)}}
		})
	}
	// Grants and refusals take turns, so that each can be seen to take effect.
	for _, c := range []struct {
		granted []string
		refuse  func()
	}{
		{[]string{"other", x.Namespace}, func() { grant("shared", "other") }},
		{[]string{"*"}, func() { grant("shared", "*", "other") }},
		{[]string{"*"}, func() { grant("shared") }},
		{[]string{"*"}, func() { grant("another", "*") }},
		{[]string{"*"}, func() { vault.Delete(delegation) }},
	} {
		grant("shared", c.granted...)
		x.ExpectCertificate("delegation.test", shared)
		c.refuse()
		x.Expect(outcomes{"https://delegation.test": webtest.Closed})
	}
}

func testTLSVersions(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	cases := map[string]struct {
		lowest, highest string
		takes           [2]bool // 1.2 and 1.3
	}{
		"default":  {"", "", [2]bool{true, true}},
		"new":      {"1.3", "", [2]bool{false, true}},
		"old":      {"1.2", "1.2", [2]bool{true, false}},
		"junk":     {"1.1", "2", [2]bool{true, true}},
		"reversed": {"1.3", "1.2", [2]bool{false, false}},
	}
	for name, c := range cases {
		host := name + ".versions.test"
		x.ingress(name, prefix(host+"/", "web"), secured("tls", host),
			annotation("tls-minimum-protocol-version", c.lowest), annotation("tls-maximum-protocol-version", c.highest))
	}
	x.expectEvent("junk", "InvalidAnnotation", "protocol-version")
	x.expectEvent("reversed", "InvalidTLS", "tls-minimum-protocol-version")
	for name, c := range cases {
		host := name + ".versions.test"
		x.Expect(outcomes{"http://" + host: "web"})
		edgetest.Becomes(x, "1.2 and 1.3 at "+host, func() (takes [2]bool) {
			for i, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
				client := webtest.Client{HTTPS: x.Edge.HTTPS, TLS: &tls.Config{ServerName: host, MinVersion: version, MaxVersion: version}}
				takes[i] = client.Get("https://"+host).Outcome() == "web"
			}
			return takes
		}, c.takes)
	}
}

func testPlainHTTP(x *tenant) {
	const allowHTTP = "kubernetes.io/ingress.allow-http"
	x.Apps("web")
	x.Issue("tls")
	want := outcomes{}
	for name, c := range map[string]struct{ redirect, allow, want string }{
		"redirect": {"true", "", "301"}, "closed": {"", "false", "404"}, "both": {"true", "false", "301"}, "neither": {"yes", "no", "web"},
	} {
		x.ingress(name, prefix("plain.test/"+name, "web"), secured("tls", "plain.test"), annotation(forceRedirect, c.redirect), annotation(allowHTTP, c.allow))
		want["http://plain.test/"+name], want["https://plain.test/"+name] = c.want, "web"
	}
	x.Expect(want)
	edgetest.Same(x, "the redirect", x.Edge.Get("http://plain.test/redirect/a?b=c").Header.Get("Location"), "https://plain.test/redirect/a?b=c")
}

func testACME(x *tenant) {
	const challenge = "/.well-known/acme-challenge/q3Xr-9_token"
	x.Apps("web", "cm-acme-http-solver")
	x.Service("cm-acme-http-solver", func(s *corev1.Service) { s.Spec.Type, s.Spec.Ports[0].Port = corev1.ServiceTypeNodePort, 8089 })
	const solver = "cm-acme-http-solver:8089"
	site := func(host string) []part {
		return []part{prefix(host+"/", "web"), specific(host+"/.*", "web"), secured("later", host), annotation(forceRedirect, "true")}
	}
	// What cert-manager makes. Its path was ImplementationSpecific before it was Exact.
	solve := func(in *tenant, name string, path part) *networkingv1.Ingress {
		return in.ingress(name, path, annotation("nginx.ingress.kubernetes.io/whitelist-source-range", "0.0.0.0/0,::/0"))
	}
	x.ingress("exact", site("exact.acme.test")...)
	solve(x, "cm-acme-http-solver-a", exact("exact.acme.test"+challenge, solver))
	x.ingress("specific", site("specific.acme.test")...)
	solve(x, "cm-acme-http-solver-b", specific("specific.acme.test"+challenge, solver))
	x.ingress("in-place", slices.Concat([]part{
		exact("in-place.acme.test"+challenge, solver), annotation("acme.cert-manager.io/http01-edit-in-place", "true"),
	}, site("in-place.acme.test"))...)
	x.ingress("afar", site("afar.acme.test")...)
	issuer := x.neighbour("acme-issuer")
	issuer.Apps("cm-acme-http-solver")
	remote := solve(issuer, "cm-acme-http-solver-c", exact("afar.acme.test"+challenge, "cm-acme-http-solver"))

	expect := func(secure string) {
		for _, host := range []string{"exact.acme.test", "specific.acme.test", "in-place.acme.test", "afar.acme.test"} {
			x.Expect(outcomes{"http://" + host + challenge: "cm-acme-http-solver", "http://" + host + "/": "301", "https://" + host + "/": secure})
		}
	}
	expect(webtest.Closed)
	x.Issue("later")
	expect("web") // as at a renewal

	x.Delete(remote)
	x.Expect(outcomes{"http://afar.acme.test" + challenge: "301"})
}
