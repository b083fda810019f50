//go:build linux

package httpproxy_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

// testNoRequestFails takes an Envoy of each protocol variant through the same changes.
// Each step answers with its number, which shows when the proxies have it.
func testNoRequestFails(x *tenant) {
	edges := []*edgetest.Edge{x.OwnContour("delta", operatorv1.ContourSpec{}), x.OwnContour("sotw", operatorv1.ContourSpec{}, "--sotw")}
	x.Apps("a", "b", "c")
	x.Issue("tls")
	x.extension("first")
	x.extension("second")
	signer, ca := x.issuer(), x.authority("ca", nil)
	x.store("keys", "keys", keySet(signer.entry()))
	x.store("ca", "ca.crt", ca.pem())
	x.serve(&webtest.Backend{Name: "secure", TLS: true, Certificate: ca.issue("secure.test")})
	const local = `localJWKS: {secretName: keys, key: keys}`
	remote := `remoteJWKS: {timeout: 30s, uri: "http://` + (&webtest.Backend{IP: testenv.PodIPv4, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(keySet(signer.entry()))
	})}).Start(x).Address.String() + `"}`
	steps := []struct{ host, route string }{
		{"", `to: a`},
		{"", `services: [{name: a, port: 80, weight: 1}, {name: b, port: 80, weight: 3}]`},
		{"", `to: c, loadBalancerPolicy: {strategy: Random}`},
		{"", `services: [{name: c, port: 80, protocol: h2c}], timeoutPolicy: {idleConnection: 1m}`},
		{"", `to: b, healthCheckPolicy: {path: /, timeoutSeconds: 10}`},
		{"", `services: [{name: secure, port: 80, protocol: tls, validation: {caSecret: ca, subjectName: secure.test}}]`},
		{`jwtProviders: [{name: one, default: true, ` + local + `}]`, `to: a`},
		{`jwtProviders: [{name: two, default: true, ` + remote + `}]`, `to: b`},
		{`authorization: {extensionRef: {name: first}}`, `to: b`},
		{`authorization: {extensionRef: {name: second}}, jwtProviders: [{name: one, default: true, ` + local + `}]`, `to: c`},
		{"", `to: a`},
	}
	// The callers send no headers, so the query satisfies every step's gate.
	query := "/?access_token=" + strings.TrimPrefix(signer.bearer(""), " | Authorization: Bearer ") + "&pass=yes"
	targets := []string{"https://gated" + query, "http://plain"}
	put := func(name string, step int) {
		route := `{` + steps[step].route + `, responseHeadersPolicy: {set: [{name: x-step, value: "` + strconv.Itoa(step) + `"}]}}`
		x.host(name+"plain", "", `routes: [`+route+`]`)
		x.host(name+"gated", `tls: {secretName: tls}, `+steps[step].host, `routes: [`+route+`]`)
	}
	// Each kind has its own watch, so another fleet shows when Pennant has all that the steps name.
	x.Edge, x.Class = x.Common, ""
	for _, step := range []int{1, 5, 8, 9} {
		put("probe-", step)
		x.awaitStep("https://probe-gated"+query, step)
	}
	x.Class = x.Namespace
	for step := range steps {
		put("", step)
		for _, x.Edge = range edges {
			for _, target := range targets {
				x.awaitStep(target, step)
			}
		}
		if step == 0 {
			defer x.KeepCalling(edges, 2, x.url(targets[0]), x.url(targets[1]))()
		}
	}
}

func (x *tenant) awaitStep(request string, step int) {
	x.Helper()
	edgetest.Becomes(x, "the step", func() string {
		answer := x.get(request)
		return fmt.Sprint(answer.Status, " ", answer.Header.Get("X-Step"))
	}, fmt.Sprint("200 ", step))
}
