//go:build linux

package httpproxy_test

import (
	"fmt"
	"strings"

	"github.com/pennant/pennant/test/webtest"
)

func testMalformedRoutes(x *tenant) {
	x.Apps("web")
	x.store("ca", "ca.crt", x.authority("ca", nil).pem())
	faults := []struct{ reason, route string }{
		{"RouteActionCountNotValid", `to: web, directResponsePolicy: {statusCode: 200}`},
		{"PathMatchConditionsNotValid", `to: web, conditions: [{regex: "/("}]`},
		{"HeaderMatchConditionsNotValid", `to: web, conditions: [{header: {name: user-agent, regex: "("}}]`},
		{"TimeoutPolicyNotValid", `to: web, timeoutPolicy: {response: s}`},
		{"OnlyOneMirror", `services: [{name: web, port: 80}, {name: web, port: 80, mirror: true}, {name: web, port: 80, mirror: true}]`},
		{"SlowStartInvalid", `services: [{name: web, port: 80, slowStartPolicy: {window: 1s}}], loadBalancerPolicy: {strategy: Random}`},
		{"TLSUpstreamValidation", `services: [{name: web, port: 80, validation: {caSecret: ca, subjectName: a.test}}]`},
		{"TLSUpstreamValidation", `services: [{name: web, port: 80, protocol: tls, validation: {caSecret: missing, subjectName: a.test}}]`},
		{"CACertificateNotDelegated", `services: [{name: web, port: 80, protocol: tls, validation: {caSecret: other/ca, subjectName: a.test}}]`},
		{"RequestHeadersPolicyInvalid", `to: web, requestHeadersPolicy: {set: [{name: x-a, value: "a\nb"}]}`},
		{"RequestHeadersPolicyInvalid", `to: web, requestHeadersPolicy: {remove: [host]}`},
		{"ResponseHeadersPolicyInvalid", `to: web, responseHeadersPolicy: {set: [{name: Host, value: a}]}`},
		{"InvalidCIDR", `to: web, ipAllowPolicy: [{source: Peer, cidr: 10.0.0.0/33}]`},
		{"RateLimitPolicyNotValid", `to: web, rateLimitPolicy: {global: {descriptors: [{entries: [{remoteAddress: {}}]}]}}`},
		{"AuthNotPermitted", `to: web, authPolicy: {context: {a: b}}`},
		{"JWTProviderNotDefined", `to: web, jwtVerificationPolicy: {require: nobody}`},
		{"HealthCheckPolicyInvalid", `to: web, healthCheckPolicy: {path: /, expectedStatuses: [{start: 300, end: 200}]}`},
		{"InvalidRoute", `directResponsePolicy: {statusCode: 200, body: ` + strings.Repeat("a", 4097) + `}`},
	}
	includes, want := "", outcomes{"/": "web"}
	for i, fault := range faults {
		name := fmt.Sprintf("child-%02d", i)
		x.proxy(name, `routes: [{`+fault.route+`}, {conditions: [{exact: /sibling}], to: web}]`)
		includes += `{name: ` + name + `, at: /` + name + `},`
		want["/"+name+"/a | User-Agent: test"], want["/"+name+"/sibling"] = "500", "web"
	}
	x.proxy("root", `virtualhost: {fqdn: $HOST}, routes: [{to: web}], includes: [`+includes+`]`)
	x.expect(want)
	for i, fault := range faults {
		x.expectVerdict(fmt.Sprintf("child-%02d", i), "invalid "+fault.reason)
	}
}

// testRefusedHosts has a wildcard stand ready to take what they must not give up.
func testRefusedHosts(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	x.extension("auth")
	x.store("keys", "keys", keySet(x.issuer().entry()))
	x.proxy("wild", `virtualhost: {fqdn: "*.$HOST", tls: {secretName: tls}}, routes: [{to: web, permitInsecure: true}]`)
	const (
		secured, route, tunnel = `tls: {secretName: tls}, `, `routes: [{to: web, permitInsecure: true}]`, `tcpproxy: {to: web}`
		auth, provider         = `authorization: {extensionRef: {name: auth}}`, `{name: p, localJWKS: {secretName: keys, key: keys}}`
	)
	faults := []struct{ reason, host, rest string }{
		{"NothingDefined", secured, ""},
		{"SecretNotValid", `tls: {secretName: missing}`, route},
		{"TLSConfigNotValid", `tls: {secretName: tls, minimumProtocolVersion: "1.3", maximumProtocolVersion: "1.2"}`, route},
		{"ClientValidationInvalid", `tls: {secretName: tls, clientValidation: {}}`, route},
		{"TLSIncompatibleFeatures", `tls: {passthrough: true, clientValidation: {skipClientCertValidation: true}}`, tunnel},
		{"AuthNotPermitted", secured + auth, tunnel},
		{"ExtensionServiceNotFound", secured + `authorization: {extensionRef: {name: missing}, failOpen: true}`, route},
		{"JWTVerificationNotPermitted", secured + `jwtProviders: [` + provider + `]`, tunnel},
		{"DuplicateProviderName", secured + `jwtProviders: [` + provider + `, ` + provider + `]`, route},
		// Were this admitted, it would lead to the tests' own backend.
		{"RemoteJWKSURIInvalid", secured + `jwtProviders: [{name: p, remoteJWKS: {uri: "http://` + (&webtest.Backend{}).Start(x).Address.String() + `"}}]`, route},
		{"PolicyDidNotParse", secured + `corsPolicy: {allowOrigin: ["("], allowMethods: [GET]}`, route},
		{"InvalidCIDR", secured + `ipDenyPolicy: [{source: Peer, cidr: nowhere}]`, route},
		{"RateLimitPolicyNotValid", secured + `rateLimitPolicy: {global: {descriptors: [{entries: [{remoteAddress: {}}]}]}}`, route},
		{"ServiceUnresolvedReference", secured, `tcpproxy: {to: missing}`},
		{"AuthNotPermitted", auth, route},
		{"TLSMustBeConfigured", "", tunnel},
	}
	want := outcomes{"http://other": "web", "https://other": "web"}
	for i, fault := range faults {
		name := fmt.Sprint("host-", i)
		x.host(name, fault.host, fault.rest)
		if want["http://"+name] = "404"; strings.HasPrefix(fault.host, "tls") {
			want["https://"+name] = closed
		}
	}
	for i, fault := range faults {
		x.expectVerdict(fmt.Sprint("host-", i), "invalid "+fault.reason)
	}
	x.expect(want)
}

// testExtremes shows that Envoy takes the least and the most that is admitted.
func testExtremes(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	x.serve(grpcServers("auth"))
	for name, ends := range map[string]*strings.Replacer{
		"least": strings.NewReplacer("$TIME", "1ns", "$COUNT", "1", "$LONG", "1", "$RATIO", "0."+strings.Repeat("0", 300)+"1"),
		"most":  strings.NewReplacer("$TIME", "2562047h", "$COUNT", "4294967295", "$LONG", "9000000000000000", "$RATIO", strings.Repeat("9", 300)),
		"zero":  strings.NewReplacer("$TIME", "0s", "$COUNT", "1", "$LONG", "0", "$RATIO", "1"),
	} {
		x.apply("ExtensionService", name, ends.Replace(`services: [{name: auth, port: 80, weight: $COUNT}], protocol: h2c,
			timeoutPolicy: {response: $TIME, idleConnection: $TIME}, circuitBreakerPolicy: {maxConnections: $COUNT, maxRetries: $COUNT, perHostMaxConnections: $COUNT}`))
		x.host(name, ends.Replace(`tls: {secretName: tls}, corsPolicy: {allowOrigin: ["*"], allowMethods: ["*"], maxAge: $TIME},
			authorization: {extensionRef: {name: `+name+`}, responseTimeout: $TIME, withRequestBody: {maxRequestBytes: $COUNT}, authPolicy: {disabled: true}},
			jwtProviders: [{name: '`+awkward+`', audiences: [""], remoteJWKS: {uri: "http://`+x.Backend("keys").Address.String()+`?a=%20b#c", timeout: $TIME, cacheDuration: $TIME}}]`),
			ends.Replace(`routes: [{to: web}, {at: /extreme, timeoutPolicy: {response: $TIME, idle: $TIME, idleConnection: $TIME},
				services: [{name: web, port: 80, weight: $LONG, slowStartPolicy: {window: $TIME, aggression: "$RATIO", minWeightPercent: 0}}, {name: web, port: 80, mirror: true, weight: $LONG}],
				retryPolicy: {count: $LONG, perTryTimeout: $TIME, retriableStatusCodes: [0, $COUNT], retryOn: [5xx, gateway-error, reset, reset-before-request,
					connect-failure, envoy-ratelimited, retriable-4xx, refused-stream, retriable-status-codes, retriable-headers, http3-post-connect-failure,
					cancelled, deadline-exceeded, internal, resource-exhausted, unavailable]},
				healthCheckPolicy: {path: /, intervalSeconds: $LONG, unhealthyThresholdCount: $LONG, healthyThresholdCount: $LONG, expectedStatuses: [{start: 100, end: 600}]},
				internalRedirectPolicy: {maxInternalRedirects: $COUNT, redirectResponseCodes: [301, 302, 303, 307, 308, 301]},
				ipDenyPolicy: [{source: Peer, cidr: "::/0"}, {source: Remote, cidr: 0.0.0.0/0}, {source: Peer, cidr: "::ffff:10.0.0.1"}],
				rateLimitPolicy: {local: {requests: $COUNT, burst: $COUNT, unit: second}}},
				{at: /body, directResponsePolicy: {statusCode: 599, body: `+strings.Repeat("a", 4096)+`}}]`))
		x.expectVerdict(name, "valid")
		x.expect(outcomes{"https://" + name: "web", "https://" + name + "/extreme": "403", "https://" + name + "/body": "599"})
	}
}
