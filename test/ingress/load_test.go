//go:build linux

package ingress_test

import (
	"fmt"

	networkingv1 "k8s.io/api/networking/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/webtest"
)

const rounds = 5

// testNoRequestFails takes an Envoy of each protocol variant through the same changes.
func testNoRequestFails(x *tenant) {
	edges := []*edgetest.Edge{x.OwnContour("delta", operatorv1.ContourSpec{}), x.OwnContour("sotw", operatorv1.ContourSpec{}, "--sotw")}
	everywhere := func(await func()) {
		for _, x.Edge = range edges {
			await()
		}
	}
	expect := func(want outcomes) { everywhere(func() { x.Expect(want) }) }
	serve := func(service, secret string) {
		x.ingress("web", prefix("load.test/", service), secured(secret, "load.test"))
	}
	x.Apps("first")
	x.Issue("tls")
	serve("first", "tls")
	expect(outcomes{"http://load.test": "first", "https://load.test": "first"})

	stop := x.KeepCalling(edges, rounds, "http://load.test", "https://load.test")
	defer stop()
	for i := range rounds {
		service, secret, guest := fmt.Sprint("web-", i), fmt.Sprint("tls-", i), fmt.Sprintf("guest-%d.load.test", i)

		// Each kind has its own watch, so another fleet shows when Pennant has the new objects.
		x.Apps(service)
		certificate := x.Issue(secret)
		x.ingress("probe", prefix("probe.load.test/", service), secured(secret, "probe.load.test"), className(""))
		x.Common.Await(x, outcomes{"http://probe.load.test": service})
		x.Edge = x.Common
		x.ExpectCertificate("probe.load.test", certificate)

		serve(service, secret)
		expect(outcomes{"http://load.test": service, "https://load.test": service})
		everywhere(func() { x.ExpectCertificate("load.test", certificate) })

		x.ingress("guest", prefix(guest+"/", service), prefix("load.test/guest", service), secured(secret, guest))
		expect(outcomes{"https://" + guest: service})

		x.Slice(service, "a", "http", x.Backend("moved"), ready)
		expect(outcomes{"https://load.test": "moved"})

		x.Service(service, serviceAnnotation("upstream-protocol.h2c", "http"))
		renewed := x.Issue(secret)
		everywhere(func() {
			edgetest.Becomes(x, "the protocol", func() string { return x.Edge.Get("http://load.test").Seen.Proto }, "HTTP/2.0")
			x.ExpectCertificate("load.test", renewed)
		})

		x.Delete(&networkingv1.Ingress{ObjectMeta: x.Meta("guest")})
		expect(outcomes{"https://" + guest: webtest.Closed})
	}
}
