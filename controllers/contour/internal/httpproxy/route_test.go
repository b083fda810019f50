package httpproxy_test

import (
	"slices"
	"testing"

	"github.com/pennant/pennant/internal/frontend/frontendtest"
)

func TestAMalformedRouteAnswersAnErrorAlone(t *testing.T) {
	service := func(fields string) string { return "services: [{name: web, port: 80, " + fields + "}]" }
	const mirror, checked = "{name: web, port: 80, mirror: true}", "protocol: tls, validation: {subjectName: web, caSecret: "
	ca := authority(t, "ca")
	for _, c := range []struct{ reason, field, route string }{
		{"RouteActionCountNotValid", "", "permitInsecure: true"},
		{"RouteActionCountNotValid", "", toWeb + ", directResponsePolicy: {statusCode: 200}"},
		{"RequestRedirectPolicy", ".requestRedirectPolicy", "requestRedirectPolicy: {path: /a, prefix: /b}"},
		{"TimeoutPolicyNotValid", ".timeoutPolicy.response", toWeb + ", timeoutPolicy: {response: s}"},
		{"TimeoutPolicyNotValid", ".retryPolicy.perTryTimeout", toWeb + ", retryPolicy: {perTryTimeout: s}"},
		{"HealthCheckPolicyInvalid", ".healthCheckPolicy.expectedStatuses[0]", toWeb + ", healthCheckPolicy: {path: /, expectedStatuses: [{start: 300, end: 200}]}"},
		{"AmbiguousReplacement", ".pathRewritePolicy.replacePrefix[1]", toWeb + ", pathRewritePolicy: {replacePrefix: [{replacement: /a}, {replacement: /b}]}"},
		{"DuplicateReplacement", ".pathRewritePolicy.replacePrefix[1]", toWeb + ", pathRewritePolicy: {replacePrefix: [{prefix: /p, replacement: /a}, {prefix: /p, replacement: /b}]}"},
		{"RequestHeadersPolicyInvalid", ".requestHeadersPolicy.set[1]", toWeb + ", requestHeadersPolicy: {set: [{name: a, value: b}, {name: A, value: c}]}"},
		{"RequestHeadersPolicyInvalid", ".requestHeadersPolicy", toWeb + ", requestHeadersPolicy: {remove: ['a b']}"},
		{"ResponseHeadersPolicyInvalid", ".responseHeadersPolicy.set[0]", toWeb + ", responseHeadersPolicy: {set: [{name: Host, value: b}]}"},
		{"CookieRewritePoliciesInvalid", ".cookieRewritePolicies[1]", toWeb + ", cookieRewritePolicies: [{name: a, secure: true}, {name: a, secure: false}]"},
		{"InvalidCIDR", ".ipAllowPolicy[0].cidr", toWeb + ", ipAllowPolicy: [{source: Peer, cidr: 10.0.0.0/33}]"},
		{"IncompatibleIPAddressFilters", "", toWeb + ", ipAllowPolicy: [{source: Peer, cidr: 10.0.0.1}], ipDenyPolicy: [{source: Peer, cidr: 10.0.0.2}]"},
		{"RateLimitPolicyNotValid", ".rateLimitPolicy.global", toWeb + ", rateLimitPolicy: {global: {descriptors: [{entries: [{remoteAddress: {}}]}]}}"},
		{"AuthNotPermitted", ".authPolicy", toWeb + ", authPolicy: {context: {a: b}}"},
		{"JWTProviderNotDefined", ".jwtVerificationPolicy.require", toWeb + ", jwtVerificationPolicy: {require: nobody}"},
		{"InvalidJWTVerificationPolicy", ".jwtVerificationPolicy", toWeb + ", jwtVerificationPolicy: {require: a, disabled: true}"},
		{"OnlyOneMirror", ".services[2]", "services: [{name: web, port: 80}, " + mirror + ", " + mirror + "]"},
		{"SlowStartInvalid", ".services[0].slowStartPolicy", service("slowStartPolicy: {window: 1s}") + ", loadBalancerPolicy: {strategy: Random}"},
		{"TLSUpstreamValidation", ".services[0].validation.caSecret", service(checked + "none}")},
		{"TLSUpstreamValidation", ".services[0].validation.subjectNames", service(checked + "ca, subjectNames: [other]}")},
		{"TLSUpstreamValidation", ".services[0].validation", service("validation: {subjectName: web, caSecret: ca}")},
		{"CACertificateNotDelegated", ".services[0].validation.caSecret", service(checked + "certs/ca}")},
	} {
		t.Run(c.reason+c.field, func(t *testing.T) {
			w := newWorld(t, ca, proxy("root", host(hostA), includes(include("team", "/team")), routes(toWeb)),
				proxy("team", routes(under("/bad")+c.route, under("/ok")+toWeb)))
			w.expectError("HTTPProxy/team", c.reason, "spec.routes[0]"+c.field)
			w.ExpectFault("HTTPProxy/root", "")
			w.expectPlain("/team/bad 500", "/team/ok web", "/ web")
		})
	}
}

func TestALooserMatchStandsInForMalformedConditions(t *testing.T) {
	const path, header, query = "PathMatchConditionsNotValid", "HeaderMatchConditionsNotValid", "QueryParameterMatchConditionsNotValid"
	for _, c := range []struct {
		reason, field, conditions string
		want                      []string
	}{
		{path, "[0]", "{prefix: bad}", []string{"/team/bad 500"}},
		{path, "[0]", "{regex: '/bad['}", []string{"/team/bad 500"}},
		{path, "", `{regex: '/bad|/\Qb'}`, []string{"/team/bad 500"}}, // sound until it is put in brackets
		{path, "", "{prefix: /a}, {exact: /b}", []string{"=/team/b 500", "/team/a 500"}},
		{header, "[0].header", "{header: {name: x, regex: '['}}", []string{"/team+x 500"}},
		{header, "", "{header: {name: x, exact: a}}, {header: {name: X, exact: b}}", []string{"/team+x 500"}},
		{header, "", "{header: {name: x, present: true}}, {header: {name: x, notpresent: true}}", []string{"/team 500"}},
		{query, "[0].queryParameter", "{queryParameter: {name: q, exact: a, prefix: b}}", []string{"/team?q 500"}},
	} {
		t.Run(c.conditions, func(t *testing.T) {
			w := newWorld(t, proxy("root", host(hostA), includes(include("team", "/team")), routes(toWeb)), proxy("team", routes("conditions: ["+c.conditions+"], "+toWeb)))
			w.expectError("HTTPProxy/team", c.reason, "spec.routes[0].conditions"+c.field)
			w.expectPlain(append(c.want, "/ web")...)
		})
	}
}

func TestOnlyAProtectedStandInBeatsItsSibling(t *testing.T) {
	const bad = "conditions: [{header: {name: 'a b', present: true}}], " + toWeb
	newWorld(t, proxy("root", host(hostA), routes(toWeb, bad))).expectPlain("/ web")
	newWorld(t, proxy("root", host(hostA), routes(bad+", ipAllowPolicy: [{source: Peer, cidr: 10.0.0.1}]", toWeb))).expectPlain("/ 500")
}

func TestARewriteNeedsAPrefix(t *testing.T) {
	w := newWorld(t, proxy("root", host(hostA), routes("conditions: [{exact: /a}], pathRewritePolicy: {replacePrefix: [{replacement: /b}]}, "+toWeb)))
	w.expectError("HTTPProxy/root", "MustHavePrefix", "spec.routes[0].pathRewritePolicy")
	w.expectPlain("=/a 500")
}

func TestAMissingServiceCostsOnlyItsShare(t *testing.T) {
	external := frontendtest.Service("far", "type: ExternalName, externalName: example.org, ports: [{port: 80}]")
	for services, want := range map[string]string{
		"{name: none, port: 80}":                                   "/ 503",
		"{name: web, port: 81}":                                    "/ 503",
		"{name: far, port: 80}":                                    "/ 503",
		"{name: none, port: 80}, {name: web, port: 80}":            "/ web",
		"{name: none, port: 80, weight: 1}, {name: web, port: 80}": "/ 503",
	} {
		w := newWorld(t, external, proxy("root", host(hostA), routes("services: ["+services+"]")))
		w.expectError("HTTPProxy/root", "ServiceUnresolvedReference", "spec.routes[0].services[0]")
		w.expectPlain(want)
	}
}

func TestRoutesAreTriedInOrderOfTheirMatches(t *testing.T) {
	const a, b = "{header: {name: a, present: true}}", "{header: {name: b, present: true}}"
	conditions := []string{
		"{exact: /e}, " + a, "{exact: /e}", "{regex: /long.*}", "{regex: /b.*}", "{regex: /a.*}", "{prefix: /longest}", "{prefix: /b}", "{prefix: /a}",
		"{header: {name: ':method', exact: GET}}", b + ", " + a, b + ", {queryParameter: {name: q, present: true}}", a, b, "",
	}
	for range 2 {
		w := newWorld(t, proxy("root", host(hostA), routes(each(len(conditions), func(i int) string { return "conditions: [" + conditions[i] + "], " + toWeb })...)))
		w.expectPlain("=/e+a web", "=/e web", "~/long.* web", "~/b.* web", "~/a.* web", "/longest web", "/b web", "/a web",
			"/+:method web", "/+a+b web", "/+b?q web", "/+a web", "/+b web", "/ web")
		slices.Reverse(conditions)
	}
}

func TestTheLastOfIdenticalMatchesWinsAndAParentComesLast(t *testing.T) {
	w := newWorld(t, proxy("team", routes(toWeb)), proxy("root", host(hostA), includes(include("team", "/team")),
		routes(under("/team")+"directResponsePolicy: {statusCode: 201}", "directResponsePolicy: {statusCode: 202}", "directResponsePolicy: {statusCode: 203}")))
	w.expectPlain("/team 201", "/ 203")
	w.expectWarning("HTTPProxy/root", "IgnoredField", "spec.routes[1]")
	w.expectWarning("HTTPProxy/team", "IgnoredField", "spec.routes[0]")
}
