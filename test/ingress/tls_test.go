//go:build linux

package ingress_test

import (
	"bytes"
	"crypto/tls"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/test/webtest"
)

const forceRedirect = "ingress.kubernetes.io/force-ssl-redirect"

func testTLS(x *tenant) {
	x.apps("web", "other")
	first, second := x.issue("first"), x.issue("second")
	x.ingress("other", prefix("a.tls.test/other", "other"), prefix("plain.tls.test/", "other"))
	x.ingress("web", prefix("a.tls.test/", "web"), prefix("b.tls.test/", "web"), prefix("c.tls.test/", "web"),
		secured("first", "a.tls.test", "b.tls.test"), secured("second", "c.tls.test"))
	x.expect(outcomes{
		"https://a.tls.test/": "web", "https://a.tls.test/other": "other", "https://b.tls.test/": "web", "https://c.tls.test/": "web",
		"http://a.tls.test/": "web", "http://plain.tls.test/": "other", "https://plain.tls.test/": webtest.Closed,
	})
	x.expectCertificate("b.tls.test", first)
	x.expectCertificate("c.tls.test", second)
	kept := x.dial("https://a.tls.test")
	same(x, "another host of the certificate", kept.Get("https://b.tls.test/").Outcome(), "421")

	renewed := x.issue("first")
	x.expectCertificate("a.tls.test", renewed)
	x.expectCertificate("b.tls.test", renewed)
	x.expectCertificate("c.tls.test", second)
	answer := kept.Get("https://a.tls.test/")
	same(x, "a connection from before the renewal", answer.Outcome(), "web")
	same(x, "it is drained", answer.Last, false)

	x.delete(&corev1.Secret{ObjectMeta: x.meta("first")})
	x.expect(outcomes{"https://a.tls.test/": webtest.Closed, "http://a.tls.test/": "web", "https://c.tls.test/": "web"})
	x.expectEvent("web", "SecretNotFound", "spec.tls[0]", "tls/first")
	x.expectCertificate("a.tls.test", x.issue("first"))
}

func testSecrets(x *tenant) {
	x.apps("web")
	chain, key := webtest.Certificate(x, "secrets.test")
	_, otherKey := webtest.Certificate(x, "secrets.test")
	nameless, namelessKey := webtest.Certificate(x)
	windows := func(text []byte) []byte {
		return slices.Concat([]byte("\uFEFF"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
	}
	x.secret("opaque", corev1.SecretTypeOpaque, chain, key)
	x.secret("windows", corev1.SecretTypeTLS, windows(chain), windows(key))
	x.secret("type", "example.com/other", chain, key)
	x.secret("mismatched", corev1.SecretTypeTLS, chain, otherKey)
	x.secret("nameless", corev1.SecretTypeTLS, nameless, namelessKey)
	x.secret("empty", corev1.SecretTypeTLS, []byte{}, []byte{})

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
	x.expect(want)

	x.secret("mismatched", corev1.SecretTypeTLS, chain, key)
	x.expect(outcomes{"https://mismatched.secrets.test": "web"})
}

func testDelegation(x *tenant) {
	vault := x.neighbour("delegation-vault")
	x.apps("web")
	x.issue("shared") // The annotation passes over this one.
	shared := vault.issue("shared")
	x.ingress("web", prefix("delegation.test/", "web"), secured("shared", "delegation.test"), annotation("tls-cert-namespace", vault.namespace))
	x.expectEvent("web", "DelegationNotPermitted", "delegation-vault/shared")
	x.expect(outcomes{"http://delegation.test": "web", "https://delegation.test": webtest.Closed})

	delegation := &contourv1.TLSCertificateDelegation{ObjectMeta: vault.meta("grant")}
	grant := func(secret string, namespaces ...string) {
		vault.put(delegation, func() {
			delegation.Spec.Delegations = []contourv1.CertificateDelegation{{SecretName: secret, TargetNamespaces: append([]string{}, namespaces...)}}
		})
	}
	// Grants and refusals take turns, so that each can be seen to take effect.
	for _, c := range []struct {
		granted []string
		refuse  func()
	}{
		{[]string{"other", x.namespace}, func() { grant("shared", "other") }},
		{[]string{"*"}, func() { grant("shared", "*", "other") }},
		{[]string{"*"}, func() { grant("shared") }},
		{[]string{"*"}, func() { grant("another", "*") }},
		{[]string{"*"}, func() { vault.delete(delegation) }},
	} {
		grant("shared", c.granted...)
		x.expectCertificate("delegation.test", shared)
		c.refuse()
		x.expect(outcomes{"https://delegation.test": webtest.Closed})
	}
}

func testTLSVersions(x *tenant) {
	x.apps("web")
	x.issue("tls")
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
		x.expect(outcomes{"http://" + host: "web"})
		becomes(x, "1.2 and 1.3 at "+host, func() (takes [2]bool) {
			for i, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
				client := webtest.Client{HTTPS: x.edge.HTTPS, TLS: &tls.Config{ServerName: host, MinVersion: version, MaxVersion: version}}
				takes[i] = client.Get("https://"+host).Outcome() == "web"
			}
			return takes
		}, c.takes)
	}
}

func testPlainHTTP(x *tenant) {
	const allowHTTP = "kubernetes.io/ingress.allow-http"
	x.apps("web")
	x.issue("tls")
	want := outcomes{}
	for name, c := range map[string]struct{ redirect, allow, want string }{
		"redirect": {"true", "", "301"}, "closed": {"", "false", "404"}, "both": {"true", "false", "301"}, "neither": {"yes", "no", "web"},
	} {
		x.ingress(name, prefix("plain.test/"+name, "web"), secured("tls", "plain.test"), annotation(forceRedirect, c.redirect), annotation(allowHTTP, c.allow))
		want["http://plain.test/"+name], want["https://plain.test/"+name] = c.want, "web"
	}
	x.expect(want)
	same(x, "the redirect", x.edge.Get("http://plain.test/redirect/a?b=c").Header.Get("Location"), "https://plain.test/redirect/a?b=c")
}

func testACME(x *tenant) {
	const challenge = "/.well-known/acme-challenge/q3Xr-9_token"
	x.apps("web", "cm-acme-http-solver")
	x.service("cm-acme-http-solver", func(s *corev1.Service) { s.Spec.Type, s.Spec.Ports[0].Port = corev1.ServiceTypeNodePort, 8089 })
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
	issuer.apps("cm-acme-http-solver")
	remote := solve(issuer, "cm-acme-http-solver-c", exact("afar.acme.test"+challenge, "cm-acme-http-solver"))

	expect := func(secure string) {
		for _, host := range []string{"exact.acme.test", "specific.acme.test", "in-place.acme.test", "afar.acme.test"} {
			x.expect(outcomes{"http://" + host + challenge: "cm-acme-http-solver", "http://" + host + "/": "301", "https://" + host + "/": secure})
		}
	}
	expect(webtest.Closed)
	x.issue("later")
	expect("web") // as at a renewal

	x.delete(remote)
	x.expect(outcomes{"http://afar.acme.test" + challenge: "301"})
}
