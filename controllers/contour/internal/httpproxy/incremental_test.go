package httpproxy_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/snapshot"
)

// forms has, for each object, those that it may take.
func forms(t *testing.T) [][]string {
	const (
		limits  = "rateLimitService: {extensionService: {namespace: default, name: auth}, defaultGlobalRateLimitPolicy: {descriptors: [{entries: [{remoteAddress: {}}]}]}}"
		checked = "validation: {caSecret: ca, subjectName: web}"
	)
	slice := func(address string) string {
		return frontendtest.Slice("web", "web", "IPv4", "{name: http, port: 8080}", "{addresses: ["+address+"]}")
	}
	all := [][]string{
		{edge(fallback), edge(limits + ", numTrustedHops: 1"), edge("rootNamespaces: [certs], ingressClassName: 'x, contour'"),
			edge("hostOwnership: FirstNamespace, enableExternalNameService: true, timeouts: {connectTimeout: 1s}, accessLog: {format: json}")},
		{web, web, frontendtest.Service("web", "type: ExternalName, externalName: example.org, ports: [{port: 80}]")},
		{slice("10.0.0.1"), slice("169.254.0.7")},
		{certificate(t, "cert"), certificate(t, "cert"), authority(t, "cert")},
		{authority(t, "ca"), authority(t, "ca"), certificate(t, "ca")},
		{certificate(t, "shared, namespace: certs")},
		{keySet, strings.Replace(keySet, "YS1z", "Yi1z", 1)},
		{delegation("shared", "default"), delegation("shared", "'*'"), delegation("other", "default")},
		{extension("auth", toWeb+", protocol: h2c"), extension("auth", toWeb+", timeoutPolicy: {response: 1s}, "+checked), extension("auth", toWeb+", protocol: http/1.1")},
		{ingress(born("plain", 2), "", hostA, "/"), ingress(born("plain", 2), "", "", "/all"),
			ingress(born("plain", 2), "tls: [{hosts: ["+hostA+"], secretName: cert}], ", hostA, "/i")},
		{proxy(born("far, namespace: certs", 2), host(hostA, "tls: {secretName: shared}"), includes("name: left, namespace: default"))},
	}
	for i, name := range []string{"old", "new"} {
		root, both := born(name, 1+2*i), includes(include("left", "/l"), include("right", "/r"))
		all = append(all, []string{
			proxy(root, host(hostA), both, routes(toWeb)),
			proxy(root, host(name+".example.com", "tls: {secretName: certs/shared, enableFallbackCertificate: true}"), both),
			proxy(root, host(hostA, withTLS, authorized), both),
			proxy(root, host("*.example.com", "tls: {secretName: cert, clientValidation: {caSecret: ca}}", "jwtProviders: [{name: a, "+localKeys+"}]"), both),
			proxy(root, host(hostA, "tls: {passthrough: true}"), "tcpproxy: {include: {name: left}}"),
			proxy(root, routes(toWeb)),
		})
	}
	for _, pair := range [][2]string{{"left", "right"}, {"right", "left"}} {
		all = append(all, []string{
			proxy(pair[0], routes("services: [{name: web, port: 80, protocol: tls, "+checked+"}]"), "tcpproxy: {"+toWeb+"}"),
			proxy(pair[0], includes(include(pair[1], "/next"), include("old", "/up")), routes(under("/p/")+"pathRewritePolicy: {replacePrefix: [{replacement: /}]}, "+toWeb)),
			proxy(pair[0], routes("jwtVerificationPolicy: {require: a}, "+toWeb, "conditions: [{regex: '/['}], "+toWeb), "tcpproxy: {include: {name: "+pair[1]+"}}"),
			proxy(pair[0], "ingressClassName: x", routes(toWeb)),
		})
	}
	return all
}

func TestIncrementalProxiesEqualThoseFromScratch(t *testing.T) {
	all := forms(t)
	frontendtest.CheckIncrementalFrom(t, contour.FrontEnd(), each(len(all), func(i int) string { return all[i][0] }), slices.Concat(all...))
}

func TestAChangeTouchesOnlyItsOwnResources(t *testing.T) {
	w := newWorld(t, certificate(t, "cert"), authority(t, "ca"), extension("auth", toWeb), proxy("team", routes(toWeb)),
		proxy("root", host(hostA, "tls: {secretName: cert, clientValidation: {caSecret: ca}}", authorized), includes("name: team")))
	for _, step := range []struct {
		what, manifest string
		want           []snapshot.Type
	}{
		{"a route's policy", proxy("team", routes("timeoutPolicy: {response: 1s}, "+toWeb)), []snapshot.Type{snapshot.Route}},
		{"a renewed authority", authority(t, "ca"), []snapshot.Type{snapshot.Secret}},
		{"an extension's limit", extension("auth", toWeb+", circuitBreakerPolicy: {maxRequests: 5}"), []snapshot.Type{snapshot.Cluster}},
		{"an orphan", proxy("orphan", routes(toWeb)), nil},
		{"an unused extension", extension("idle", toWeb), nil},
	} {
		before := w.Cache.Snapshot(edgeFleet)
		w.Apply(step.manifest)
		var changed []snapshot.Type
		for _, resourceType := range snapshot.Types() {
			for range before.Diff(w.Cache.Snapshot(edgeFleet), resourceType) {
				changed = append(changed, resourceType)
			}
		}
		expect(t, step.what, changed, step.want)
	}
}
