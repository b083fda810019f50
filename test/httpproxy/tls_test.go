//go:build linux

package httpproxy_test

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"net/netip"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func testTLS(x *tenant) {
	x.Apps("web")
	certificate := x.Issue("tls")
	x.host("new", `tls: {secretName: tls, minimumProtocolVersion: "1.3"}`, `routes: [{to: web}, {at: /plain, to: web, permitInsecure: true}]`)
	x.host("old", `tls: {secretName: tls, maximumProtocolVersion: "1.2"}`, `routes: [{to: web}]`)
	x.expect(outcomes{"https://new": "web", "https://old": "web", "http://new": "301", "http://new/plain": "web", "https://unknown": closed})
	x.ExpectCertificate("new.tls.test", certificate)
	for host, refused := range map[string]uint16{"new": tls.VersionTLS12, "old": tls.VersionTLS13} {
		by := x.presenting(host, nil)
		by.TLS.MinVersion, by.TLS.MaxVersion = refused, refused
		x.expectBy(by, outcomes{"https://" + host: closed})
	}
	x.ExpectCertificate("new.tls.test", x.Issue("tls"))
}

func testDelegation(x *tenant) {
	owner := x.neighbour("delegation-owner")
	x.Apps("web")
	certificate := owner.Issue("tls")
	grant := func(targets, warnings string) {
		owner.apply("TLSCertificateDelegation", "grant", `delegations: [{secretName: tls, targetNamespaces: `+targets+`}]`)
		testenv.Await(x, x.API, owner.Namespace, "grant", &contourv1.TLSCertificateDelegation{}, func(d *contourv1.TLSCertificateDelegation) error {
			if len(d.Status.Conditions) != 1 || reasons(d.Generation, d.Status.Conditions) != warnings {
				return fmt.Errorf("the status is %+v", d.Status)
			}
			return nil
		})
	}
	x.host("a", `tls: {secretName: delegation-owner/tls}`, `routes: [{to: web}]`)
	x.expectVerdict("a", "invalid DelegationNotPermitted")
	for _, targets := range []string{`[other, delegation]`, `["*"]`} {
		grant(targets, "")
		x.expect(outcomes{"https://a": "web"})
		x.ExpectCertificate("a.delegation.test", certificate)
		grant(`["*", other]`, " ~IgnoredField")
		x.expect(outcomes{"https://a": closed, "http://a": "404"})
	}
	edgetest.Same(x, "by its short name", x.API.Kubectl(x, "", "get", "tlscerts", "-n", owner.Namespace, "-o", "name"), "tlscertificatedelegation.projectcontour.io/grant\n")
}

func testFallback(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	owner := x.neighbour("fallback-owner")
	x.Apps("web")
	own, fallback := x.Issue("tls"), owner.Issue("fallback")
	x.host("with", `tls: {secretName: tls, enableFallbackCertificate: true}`, `routes: [{to: web}]`)
	x.host("without", `tls: {secretName: tls}`, `routes: [{to: web}]`)
	x.expectVerdict("with", "invalid FallbackNotPresent")
	x.settings(`fallbackCertificate: {namespace: fallback-owner, name: fallback}`)
	x.expectVerdict("with", "invalid FallbackNotDelegated")
	owner.apply("TLSCertificateDelegation", "grant", `delegations: [{secretName: fallback, targetNamespaces: [fallback]}]`)

	nameless := x.Edge.Client
	nameless.TLS = &tls.Config{}
	x.expect(outcomes{"https://with": "web", "https://without": "web"})
	x.expectBy(nameless, outcomes{"https://with": "web", "https://without": "404"})
	x.ExpectCertificate("with.fallback.test", own)
	x.ExpectCertificate(testenv.PodIPv4, fallback) // TLS has no name for an address.
}

func testTunnels(x *tenant) {
	team := x.neighbour("tunnels-team")
	x.Apps("a", "b")
	team.Apps("team")
	x.Issue("tls")
	ca := x.authority("ca", nil)
	x.store("ca", "ca.crt", ca.pem())
	secure := x.serve(&webtest.Backend{Name: "secure", TLS: true, Certificate: ca.issue("secure.test")})
	const ended = `tls: {secretName: tls}`
	team.proxy("child", `tcpproxy: {to: team}`)
	x.host("through", `tls: {passthrough: true}`, `tcpproxy: {to: secure}, routes: [{to: a, permitInsecure: true}]`)
	x.host("split", ended, `tcpproxy: {services: [{name: a, port: 80, weight: 1}, {name: b, port: 80, weight: 1}, {name: secure, port: 80}],
		loadBalancerPolicy: {strategy: Random}}`)
	x.host("new", ended, `tcpproxy: {include: {name: child, namespace: tunnels-team}}`)
	x.host("old", ended, `tcpproxy: {includes: {name: child, namespace: tunnels-team}}`)
	for host, names := range map[string]string{"checked": "other.test, secure.test", "misnamed": "other.test"} {
		x.host(host, ended, `tcpproxy: {services: [{name: secure, port: 80, protocol: tls, validation: {caSecret: ca, subjectName: other.test, subjectNames: [`+names+`]}}]}`)
	}
	x.host("guarded", `tls: {secretName: tls, clientValidation: {caSecret: ca}}`, `tcpproxy: {to: a}`)
	const edits = `{set: [{name: x-a, value: b}], remove: [x-b]}`
	x.host("idle", ended, `tcpproxy: {
		loadBalancerPolicy: {strategy: RequestHash, requestHashPolicies: [
			{terminal: true, hashSourceIP: true}, {headerHashOptions: {headerName: a}}, {queryParameterHashOptions: {parameterName: a}}]},
		services: [{name: a, port: 80, mirror: true, requestHeadersPolicy: `+edits+`, responseHeadersPolicy: `+edits+`,
			cookieRewritePolicies: [{name: a, pathRewrite: {value: /}, domainRewrite: {value: a.test}, secure: true, sameSite: Lax}]}]}`)
	x.expect(outcomes{
		"https://through": "secure", "http://through": "a", "https://new": "team", "https://old": "team",
		"https://checked": "secure", "https://misnamed": closed, "https://idle": "a",
	})
	x.expectSpread("https://split", "a b")
	x.expectClients("guarded", admits{ca.issue("good.test"): "a", nil: closed})
	x.ExpectCertificate("through.tunnels.test", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate.Leaf.Raw})))
	x.expectVerdict("idle", "valid ~IgnoredField")
	x.hasHeaders(x.get("https://idle | X-B: kept").Seen.Header, map[string]string{"X-A": "", "X-B": "kept", "X-Forwarded-For": ""})
	team.expectVerdict("child", "valid")
}

func testTunnelHealth(x *tenant) {
	x.Issue("tls")
	nobody := &webtest.Backend{IP: testenv.PodIPv6, Address: netip.AddrPortFrom(netip.MustParseAddr(testenv.PodIPv6), uint16(testkit.FreePort(x)))}
	x.checkedPair(map[string]*webtest.Backend{"a": x.Backend("check"), "b": nobody})
	x.host("unchecked", `tls: {secretName: tls}`, `tcpproxy: {to: web}`)
	x.host("checked", `tls: {secretName: tls}`, `tcpproxy: {
		services: [{name: web, port: 80, healthPort: 81, slowStartPolicy: {window: 9s, aggression: "0.5", minWeightPercent: 40}}],
		healthCheckPolicy: {intervalSeconds: 1, timeoutSeconds: 5, unhealthyThresholdCount: 1, healthyThresholdCount: 1}}`)
	x.expectSpread("https://unchecked", "a b")
	x.expectSpread("https://checked", "a")
	x.expectConfig(x.ownClusters(), `"round_robin_lb_config":{"slow_start_config":{"slow_start_window":"9s"`)
}
