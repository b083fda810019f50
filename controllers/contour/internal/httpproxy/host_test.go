package httpproxy_test

import (
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/snapshot"
)

const (
	authorized = "authorization: {extensionRef: {name: auth}}"
	fallback   = "fallbackCertificate: {namespace: certs, name: shared}"
)

func TestAFaultOfAHostLeavesItUnserved(t *testing.T) {
	provider := func(fields string) string { return withTLS + ", jwtProviders: [{name: a, " + fields + "}]" }
	clients := func(fields string) string { return "tls: {secretName: cert, clientValidation: {" + fields + "}}" }
	const at, withFallback, tunnel = "spec.virtualhost.", "tls: {secretName: cert, enableFallbackCertificate: true}", "tcpproxy: {" + toWeb + "}"
	others := []string{certificate(t, "cert"), authority(t, "ca"), keySet, extension("auth", toWeb), proxy("team", routes(toWeb)), proxy("other", host("b.example.com"), routes(toWeb))}
	for _, c := range []struct{ reason, field, host, spec, contour string }{
		{reason: "SecretNotValid", field: at + "tls.secretName", host: "tls: {secretName: none}"},
		{reason: "SecretNotValid", field: at + "tls.secretName", host: "tls: {secretName: ca}"},
		{reason: "DelegationNotPermitted", field: at + "tls.secretName", host: "tls: {secretName: certs/shared}"},
		{reason: "TLSConfigNotValid", field: at + "tls", host: "tls: {}"},
		{reason: "TLSConfigNotValid", field: at + "tls", host: "tls: {secretName: cert, passthrough: true}"},
		{reason: "TLSConfigNotValid", field: at + "tls", host: "tls: {secretName: cert, minimumProtocolVersion: '1.3', maximumProtocolVersion: '1.2'}"},
		{reason: "ClientValidationInvalid", field: at + "tls.clientValidation", host: clients("")},
		{reason: "ClientValidationInvalid", field: at + "tls.clientValidation.caSecret", host: clients("caSecret: cert")},
		{reason: "ClientValidationInvalid", field: at + "tls.clientValidation.crlSecret", host: clients("caSecret: ca, crlSecret: ca")},
		{reason: "DelegationNotPermitted", field: at + "tls.clientValidation.caSecret", host: clients("caSecret: certs/ca")},
		{reason: "FallbackNotPresent", field: at + "tls.enableFallbackCertificate", host: withFallback},
		{reason: "FallbackNotDelegated", field: at + "tls.enableFallbackCertificate", host: withFallback, contour: fallback},
		{reason: "FallbackNotValid", field: at + "tls.enableFallbackCertificate", host: withFallback, contour: "fallbackCertificate: {namespace: default, name: none}"},
		{reason: "TLSIncompatibleFeatures", field: at + "tls.enableFallbackCertificate", host: withFallback + ", " + authorized},
		{reason: "TLSIncompatibleFeatures", field: at + "tls.clientValidation", host: "tls: {passthrough: true, clientValidation: {caSecret: ca}}", spec: tunnel},
		{reason: "AuthNotPermitted", field: at + "authorization", host: authorized},
		{reason: "AuthNotPermitted", field: at + "authorization", host: withTLS + ", " + authorized, spec: tunnel},
		{reason: "ExtensionServiceNotFound", field: at + "authorization.extensionRef", host: withTLS + ", authorization: {extensionRef: {name: none}}"},
		{reason: "AuthBadResourceVersion", field: at + "authorization.extensionRef.apiVersion", host: withTLS + ", authorization: {extensionRef: {name: auth, apiVersion: v2}}"},
		{reason: "AuthResponseTimeoutInvalid", field: at + "authorization.responseTimeout", host: withTLS + ", authorization: {extensionRef: {name: auth}, responseTimeout: s}"},
		{reason: "JWTVerificationNotPermitted", field: at + "jwtProviders", host: "jwtProviders: [{name: a, " + localKeys + "}]"},
		{reason: "DuplicateProviderName", field: at + "jwtProviders[1]", host: provider(localKeys + "}, {name: a, " + localKeys)},
		{reason: "MultipleDefaultProvidersSpecified", field: at + "jwtProviders[1].default", host: provider(localKeys + ", default: true}, {name: b, default: true, " + localKeys)},
		{reason: "LocalJWKSInvalid", field: at + "jwtProviders[0].localJWKS", host: provider("localJWKS: {secretName: keys, key: none}")},
		{reason: "RemoteJWKSSchemeInvalid", field: at + "jwtProviders[0].remoteJWKS.uri", host: provider("remoteJWKS: {uri: 'ftp://example.org:21/'}")},
		{reason: "RemoteJWKSURIInvalid", field: at + "jwtProviders[0].remoteJWKS.uri", host: provider("remoteJWKS: {uri: 'http://127.0.0.1/'}")},
		{reason: "RemoteJWKSUpstreamValidationInvalid", field: at + "jwtProviders[0].remoteJWKS.validation",
			host: provider("remoteJWKS: {uri: 'http://example.org/', validation: {caSecret: ca, subjectName: a}}")},
		{reason: "PolicyDidNotParse", field: at + "corsPolicy.allowOrigin[0]", host: "corsPolicy: {allowOrigin: ['['], allowMethods: [GET]}"},
		{reason: "InvalidCIDR", field: at + "ipDenyPolicy[0].cidr", host: "ipDenyPolicy: [{source: Remote, cidr: nobody}]"},
		{reason: "RateLimitPolicyNotValid", field: at + "rateLimitPolicy.global", host: "rateLimitPolicy: {global: {descriptors: [{entries: [{remoteAddress: {}}]}]}}"},
		{reason: "TLSMustBeConfigured", field: "spec.tcpproxy", spec: tunnel},
		{reason: "NoServicesAndInclude", field: "spec.tcpproxy", host: withTLS, spec: "tcpproxy: {}"},
		{reason: "NoServicesAndInclude", field: "spec.tcpproxy.include", host: withTLS, spec: "tcpproxy: {include: {name: team}}"},
		{reason: "ServiceUnresolvedReference", field: "spec.tcpproxy.services[0]", host: withTLS, spec: "tcpproxy: {services: [{name: none, port: 80}]}"},
		{reason: "IncludeNotFound", field: "spec.tcpproxy.include", host: withTLS, spec: "tcpproxy: {include: {name: none}}"},
		{reason: "RootIncludesRoot", field: "spec.tcpproxy.include", host: withTLS, spec: "tcpproxy: {includes: {name: other}}"},
	} {
		t.Run(c.reason+" "+c.field, func(t *testing.T) {
			w := newWorld(t, append([]string{edge(c.contour), proxy("root", host(hostA, c.host), includes("name: team"), c.spec)}, others...)...)
			w.expectError("HTTPProxy/root", c.reason, c.field)
			w.expectWarning("HTTPProxy/team", "Orphaned", "spec")
			if len(w.routesAt("http", hostA)) == 0 {
				w.expectPlain()
			} else {
				w.expectPlain("/ 404")
			}
			w.expectSecure()
			if printed := w.Printed(edgeFleet); strings.Contains(printed, "tcp_proxy") || w.Cache.Snapshot(edgeFleet).Len(snapshot.Secret) > 0 {
				t.Errorf("want no tunnel and no secret:\n%s", printed)
			}
			expect(t, "another host", described(w.routesAt("http", "b.example.com")), []string{"/ web"})
		})
	}
}

func TestTheOldestRootKeepsItsHost(t *testing.T) {
	old := proxy(born("z-old", 1), host(hostA), routes(under("/old")+toWeb))
	w := newWorld(t, old, proxy(born("new", 2), host(hostA), includes("name: team")), proxy("team", routes(toWeb)))
	w.ExpectFault("HTTPProxy/z-old", "")
	w.expectError("HTTPProxy/new", "DuplicateVhost", "spec.virtualhost.fqdn")
	w.expectWarning("HTTPProxy/team", "Orphaned", "spec")
	w.expectPlain("/old web")

	w.Apply(proxy(born("z-old", 1), host(hostA)))
	w.expectError("HTTPProxy/z-old", "NothingDefined", "spec")
	w.expectPlain()

	w.Remove(old)
	w.ExpectFault("HTTPProxy/new", "")
	expect(t, "the former orphan's warnings", w.Verdicts["HTTPProxy/team"].Warnings, nil)
	w.expectPlain("/ web")
}

func TestARootOutsideTheRootNamespacesClaimsNothing(t *testing.T) {
	w := newWorld(t, edge("rootNamespaces: [default]"), proxy(born("root", 2), host(hostA), routes(toWeb)),
		proxy(born("stray, namespace: team", 1), host(hostA), routes("directResponsePolicy: {statusCode: 200}")))
	w.expectError("HTTPProxy/stray", "RootProxyNotAllowedInNamespace", "spec.virtualhost")
	w.expectPlain("/ web")
}

func TestAnIngressNeverOpensWhatARootProtects(t *testing.T) {
	older := ingress(born("older", 1), "tls: [{hosts: ["+hostA+"], secretName: cert}], ", hostA, "/")
	w := newWorld(t, certificate(t, "cert"), older, proxy(born("root", 2), host(hostA, "tls: {secretName: none}"), routes(toWeb)))
	w.expectPlain("/ web")
	w.expectSecure("/ web")

	w.Apply(proxy(born("root", 2), host(hostA, withTLS, authorized), routes(toWeb)))
	w.expectPlain("/ 404")
	w.expectSecure()

	w.Apply(extension("auth", toWeb))
	w.ExpectFault("Ingress/older", "PathConflict", "HTTPProxy default/root")
	w.expectPlain("/ redirect")
	w.expectSecure("/ web")
}

func TestPlainHTTPIsNeverAWayRoundAuthorization(t *testing.T) {
	const insecure = "permitInsecure: true, " + toWeb
	w := newWorld(t, certificate(t, "cert"), extension("auth", toWeb),
		proxy("root", host(hostA, withTLS, authorized), routes(insecure, under("/open")+"authPolicy: {disabled: true}, "+insecure)))
	w.expectWarning("HTTPProxy/root", "IgnoredField", "spec.routes[0].permitInsecure")
	w.expectPlain("/open web", "/ redirect")
}

func TestAnInvalidExtensionServiceCountsAsMissing(t *testing.T) {
	others := []string{certificate(t, "cert"), authority(t, "ca"), proxy("root", host(hostA, withTLS, authorized), routes(toWeb)),
		frontendtest.Service("far", "type: ExternalName, externalName: example.org, ports: [{port: 80}]")}
	for _, c := range []struct{ reason, field, spec string }{
		{"ServiceUnresolvedReference", "spec.services[0]", "services: [{name: none, port: 80}]"},
		{"UnsupportedServiceType", "spec.services[0]", "services: [{name: far, port: 80}]"},
		{"InconsistentProtocol", "spec.validation", toWeb + ", protocol: h2c, validation: {caSecret: ca, subjectName: a}"},
		{"TLSUpstreamValidation", "spec.validation.caSecret", toWeb + ", validation: {caSecret: none, subjectName: a}"},
		{"TimeoutPolicyNotValid", "spec.timeoutPolicy.response", toWeb + ", timeoutPolicy: {response: s}"},
	} {
		w := newWorld(t, append([]string{extension("auth", c.spec)}, others...)...)
		w.expectError("ExtensionService/auth", c.reason, c.field)
		w.expectError("HTTPProxy/root", "ExtensionServiceNotFound", "spec.virtualhost.authorization.extensionRef")
		w.expectSecure()
	}
}

func TestALocalKeySetIsServedButNeverPrinted(t *testing.T) {
	w := newWorld(t, certificate(t, "cert"), keySet, proxy("root", host(hostA, withTLS, "jwtProviders: [{name: a, default: true, "+localKeys+"}]"), routes(toWeb)))
	served := false
	for listener := range w.Cache.Snapshot(edgeFleet).All(snapshot.Listener) {
		encoded, _ := listener.Encoded()
		served = served || strings.Contains(string(encoded), sharedKey)
	}
	printed := w.Printed(edgeFleet)
	_, keys, _ := strings.Cut(printed, "local_jwks:")
	if !served || strings.Contains(printed, sharedKey) || !strings.HasPrefix(strings.TrimSpace(keys), "inline_string: '[redacted]'") {
		t.Errorf("served: %v, and printed:\n%s", served, printed)
	}
}
