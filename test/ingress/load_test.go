//go:build linux

package ingress_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	networkingv1 "k8s.io/api/networking/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/webtest"
)

const rounds = 5

// testNoRequestFails takes an Envoy of each protocol variant through the same changes.
func testNoRequestFails(x *tenant) {
	edges := []*edge{x.ownContour("delta", operatorv1.ContourSpec{}), x.ownContour("sotw", operatorv1.ContourSpec{}, "--sotw")}
	everywhere := func(await func()) {
		for _, x.edge = range edges {
			await()
		}
	}
	expect := func(want outcomes) { everywhere(func() { x.expect(want) }) }
	serve := func(service, secret string) {
		x.ingress("web", prefix("load.test/", service), secured(secret, "load.test"))
	}
	x.apps("first")
	x.issue("tls")
	serve("first", "tls")
	expect(outcomes{"http://load.test": "first", "https://load.test": "first"})

	stop := keepCalling(x, edges)
	defer stop()
	for i := range rounds {
		service, secret, guest := fmt.Sprint("web-", i), fmt.Sprint("tls-", i), fmt.Sprintf("guest-%d.load.test", i)

		// Each kind has its own watch, so another fleet shows when Pennant has the new objects.
		x.apps(service)
		certificate := x.issue(secret)
		x.ingress("probe", prefix("probe.load.test/", service), secured(secret, "probe.load.test"), className(""))
		x.common.Await(x, outcomes{"http://probe.load.test": service})
		x.edge = x.common
		x.expectCertificate("probe.load.test", certificate)

		serve(service, secret)
		expect(outcomes{"http://load.test": service, "https://load.test": service})
		everywhere(func() { x.expectCertificate("load.test", certificate) })

		x.ingress("guest", prefix(guest+"/", service), prefix("load.test/guest", service), secured(secret, guest))
		expect(outcomes{"https://" + guest: service})

		x.slice(service, "a", "http", x.backend("moved"), ready)
		expect(outcomes{"https://load.test": "moved"})

		x.service(service, serviceAnnotation("upstream-protocol.h2c", "http"))
		renewed := x.issue(secret)
		everywhere(func() {
			becomes(x, "the protocol", func() string { return x.edge.Get("http://load.test").Seen.Proto }, "HTTP/2.0")
			x.expectCertificate("load.test", renewed)
		})

		x.delete(&networkingv1.Ingress{ObjectMeta: x.meta("guest")})
		expect(outcomes{"https://" + guest: webtest.Closed})
	}
}

// keepCalling posts to each listener, on new and on kept connections, until stopped.
func keepCalling(x *tenant, edges []*edge) (stop func()) {
	ctx, cancel := context.WithCancel(x.Context())
	var callers sync.WaitGroup
	var total atomic.Int64
	for _, e := range edges {
		for _, url := range []string{"http://load.test", "https://load.test"} {
			for _, keep := range []bool{false, true} {
				callers.Go(func() {
					sent, err := e.KeepPosting(ctx, url, keep, 2*time.Millisecond) // leaves the other cases some of the machine
					if total.Add(sent); err != nil || sent < rounds {
						x.Errorf("%s by %s, keeping the connection %t: after %d requests: %v", url, e.contour.Name, keep, sent, err)
					}
				})
			}
		}
	}
	return func() {
		cancel()
		callers.Wait()
		x.Logf("%d requests", total.Load())
	}
}
