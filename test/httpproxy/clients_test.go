//go:build linux

package httpproxy_test

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

// admits has the outcome for each client certificate, and under nil for none.
type admits = map[*tls.Certificate]string

func (x *tenant) expectClients(host string, want admits) {
	x.Helper()
	testkit.Eventually(x, func() (err error) {
		for certificate, outcome := range want {
			if got := x.getBy(x.presenting(host, certificate), "https://"+host).Outcome(); got != outcome {
				err = errors.Join(err, fmt.Errorf("%s with %v: got %s, want %s", host, cmp.Or(certificate, &tls.Certificate{Leaf: &x509.Certificate{}}).Leaf.Subject, got, outcome))
			}
		}
		return err
	})
}

func (x *tenant) validating(host, clientValidation string) {
	x.Helper()
	x.host(host, `tls: {secretName: tls, clientValidation: {`+clientValidation+`}}`, `routes: [{to: web}]`)
}

func testClientCertificates(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	ca, other := x.authority("ca", nil), x.authority("other", nil)
	good, wrong := ca.issue("good.test"), other.issue("wrong.test")
	x.store("ca", "ca.crt", ca.pem())
	x.validating("strict", `caSecret: ca, forwardClientCertificate: {subject: true, cert: true, chain: true, dns: true, uri: true}`)
	x.validating("optional", `caSecret: ca, optionalClientCertificate: true`)
	x.validating("any", `caSecret: ca, skipClientCertValidation: true`)
	x.validating("asked", `skipClientCertValidation: true, forwardClientCertificate: {subject: true}`)
	x.expectClients("strict", admits{good: "web", wrong: closed, nil: closed})
	x.expectClients("optional", admits{good: "web", wrong: closed, nil: "web"})
	x.expectClients("any", admits{good: "web", wrong: "web", nil: closed})
	x.expectClients("asked", admits{wrong: "web", nil: "web"})
	x.expectBy(x.presenting("optional", nil), outcomes{"https://strict": "421", "http://strict": "301"})

	forwarded := func(host string, c *tls.Certificate) string {
		return x.getBy(x.presenting(host, c), "https://"+host+" | X-Forwarded-Client-Cert: forged").Seen.Header.Get("X-Forwarded-Client-Cert")
	}
	for part, want := range map[string]bool{
		`Subject="CN=good.test"`: true, `Cert="-----BEGIN`: true, `Chain="-----BEGIN`: true, "DNS=good.test": true, "URI=spiffe://good.test": true, "forged": false,
	} {
		edgetest.Same(x, part, strings.Contains(forwarded("strict", good), part), want)
	}
	edgetest.Same(x, "an unverified subject", strings.HasSuffix(forwarded("asked", wrong), `Subject="CN=wrong.test"`), true)
	edgetest.Same(x, "with no certificate", forwarded("asked", nil), "")
	edgetest.Same(x, "unless it is asked for", forwarded("optional", good), "")

	x.store("ca", "ca.crt", other.pem())
	x.expectClients("strict", admits{good: closed, wrong: "web"})
}

func testRevocation(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	root := x.authority("root", nil)
	ca := x.authority("intermediate", root)
	good, revoked := ca.issue("good.test"), ca.issue("revoked.test")
	x.store("ca", "ca.crt", slices.Concat(root.pem(), ca.pem()))
	x.store("crl", "crl.pem", slices.Concat(root.revoke(), ca.revoke(revoked)))
	x.validating("chain", `caSecret: ca, crlSecret: crl`)
	x.validating("leaf", `caSecret: ca, crlSecret: crl, crlOnlyVerifyLeafCert: true`)
	x.expectClients("chain", admits{good: "web", revoked: closed})
	x.expectClients("leaf", admits{good: "web", revoked: closed})

	// Lists as people join them: twice over, and among other things.
	list := ca.revoke()
	x.store("crl", "crl.pem", slices.Concat([]byte("\uFEFFa remark\n"), list, list, root.pem(), root.revoke(ca.own)))
	x.expectClients("leaf", admits{good: "web", revoked: "web"})
	x.expectClients("chain", admits{good: closed, revoked: closed})

	x.store("crl", "crl.pem", pem.EncodeToMemory(&pem.Block{Type: "X509 CRL", Bytes: []byte("no list")}))
	x.expectVerdict("leaf", "invalid ClientValidationInvalid")
	x.expectClients("leaf", admits{good: closed})
}

func testAddresses(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.Apps("web")
	x.Issue("tls")
	x.host("allow", `ipAllowPolicy: [{source: Peer, cidr: `+testenv.PodIPv4+`}]`, `routes: [{to: web},
		{at: /own, to: web, ipAllowPolicy: [{source: Remote, cidr: 203.0.113.0/24}]}, {at: /deny, to: web, ipDenyPolicy: [{source: Peer, cidr: 192.0.2.0/24}]}]`)
	x.host("deny", `ipDenyPolicy: [{source: Remote, cidr: 203.0.113.9/24}, {source: Peer, cidr: "2001:db8::/32"}]`, `routes: [{to: web}]`)
	x.host("tunnel", `tls: {secretName: tls}, ipAllowPolicy: [{source: Peer, cidr: `+testenv.PodIPv4+`}]`, `tcpproxy: {to: web}`)
	// A connection to the other local address also comes from it.
	pod := webtest.Client{HTTP: strings.Replace(x.Edge.HTTP, "127.0.0.1", testenv.PodIPv4, 1), HTTPS: strings.Replace(x.Edge.HTTPS, "127.0.0.1", testenv.PodIPv4, 1)}
	const claim = " | X-Forwarded-For: 203.0.113.7"
	x.expectBy(pod, outcomes{"http://allow": "web", "http://allow/own": "403", "http://allow/deny": "403", "https://tunnel": "web"})
	x.expect(outcomes{"http://allow": "403", "http://allow/deny": "web", "https://tunnel": closed, "http://allow/own" + claim: "403", "http://deny" + claim: "web"})

	x.settings(`numTrustedHops: 1`)
	x.expect(outcomes{
		"http://allow/own" + claim: "web", "http://deny" + claim: "403", "http://deny": "web",
		"http://allow/own" + claim + ", 198.51.100.1": "403", "http://allow | X-Forwarded-For: " + testenv.PodIPv4: "403",
	})
}
