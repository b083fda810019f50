//go:build linux

package gateway_test

import (
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func testHosts(x *tenant)       { x.checkHosts() }
func testHostsBySotW(x *tenant) { x.checkHosts("--sotw") }

// checkHosts shows that a client cannot tell that hosts are in different route tables.
func (x *tenant) checkHosts(flags ...string) {
	x.apps("exact", "wild", "deep", "any")
	x.issue("tls", "*.shop.test")
	x.gateway("listeners: [%s, %s]", x.httpListener(), x.httpsListener("https", "*.shop.test", "tls"))
	x.startEnvoy(flags...)
	x.expect(outcomes{"http://www.shop.test": "404", "https://www.shop.test": "404"})

	exact := x.route("exact", "hostnames: [www.shop.test], rules: [%s]", rule("/exact", "exact"))
	x.route("wild", "hostnames: ['*.shop.test'], rules: [%s, %s]", rule("/wild", "wild"), rule("/exact/longer", "wild"))
	x.route("deep", "hostnames: ['*.eu.shop.test'], rules: [%s]", rule("/deep", "deep"))
	x.route("any", "rules: [%s]", rule("/any", "any"))
	want := outcomes{"http://other.test/any": "any", "http://other.test/wild": "404", "http://shop.test/wild": "404", "http://[::1]:80/any": "any"}
	for _, scheme := range []string{"http://", "https://"} {
		for _, host := range []string{"www.shop.test", "WWW.Shop.TEST", "www.shop.test:8080", "wWw.shop.test:443"} {
			maps.Copy(want, outcomes{
				scheme + host + "/exact": "exact", scheme + host + "/exact/longer": "exact",
				scheme + host + "/wild": "wild", scheme + host + "/any": "any", scheme + host + "/deep": "404",
			})
		}
		maps.Copy(want, outcomes{
			scheme + "A.b.EU.shop.test/deep": "deep", scheme + "a.eu.shop.test/wild": "wild", scheme + "a.eu.shop.test/any": "any",
			scheme + "api.shop.test/exact": "404", scheme + "api.shop.test/exact/longer": "wild",
		})
	}
	x.expect(want)

	// The header that chooses the table is not for the client to set, nor for the backend to see.
	answer := x.web.Get("http://www.shop.test/exact/longer", fmt.Sprintf("X-Pennant-Shard: shard/http-%d/wildcards", x.http))
	same(x, "the backend of a request that names a table", answer.Outcome(), "exact")
	same(x, "the header at the backend", answer.Seen.Header.Get("X-Pennant-Shard"), "")
	same(x, "the header after a wildcard", x.web.Get("http://www.shop.test/wild").Seen.Header.Get("X-Pennant-Shard"), "")
	same(x, "an upgrade", x.web.Get("http://www.shop.test/wild", "Connection: Upgrade", "Upgrade: websocket").Status, http.StatusSwitchingProtocols)

	x.delete(exact)
	x.expect(outcomes{"http://www.shop.test/exact": "404", "https://www.shop.test/exact/longer": "wild"})
}

// testPortReturns has Envoy drop its subscription to the tables, and make it again.
func testPortReturns(x *tenant) {
	x.apps("web")
	x.route("web", "hostnames: [web.test], rules: [%s]", rule("/", "web"))
	proxy := x.serveHTTP()
	x.expect(outcomes{"http://web.test": "web"})

	x.gateway("listeners: [{name: tcp, protocol: TCP, port: %d}]", x.https)
	x.expect(outcomes{"http://web.test": webtest.Closed})
	testkit.Eventually(x, func() error {
		if draining := proxy.Stat("listener_manager.total_listeners_draining"); draining > 0 {
			return errors.New("the listener is draining")
		}
		return nil
	})
	x.awaitGateway("Programmed", "Programmed")

	x.gateway("listeners: [%s]", x.httpListener())
	x.expect(outcomes{"http://web.test": "web"})
	x.awaitGateway("Programmed", "Programmed")
}

func testCertificatesOnDemand(x *tenant) {
	x.contour("replicas: 0, onDemandCertificates: true")
	x.apps("one", "two")
	first, second := x.issue("one", "one.test"), x.issue("two", "two.test")
	x.issue("unused", "unused.test")
	x.route("one", "hostnames: [one.test], rules: [%s]", rule("/", "one"))
	x.route("two", "hostnames: [two.test], rules: [%s]", rule("/", "two"))
	x.gateway("listeners: [%s]", x.httpsListener("one", "one.test", "one"))
	proxy := x.startEnvoy()
	x.expect(outcomes{"https://one.test": "one", "https://two.test": webtest.Closed, "https://unused.test": webtest.Closed})
	x.expectCertificate("one.test", first)
	modified := proxy.Stat("listener_manager.listener_modified")

	x.gateway("listeners: [%s, %s]", x.httpsListener("one", "one.test", "one"), x.httpsListener("two", "two.test", "two"))
	x.expect(outcomes{"https://one.test": "one", "https://two.test": "two"})
	x.expectCertificate("two.test", second)
	same(x, "changes of the listener", proxy.Stat("listener_manager.listener_modified"), modified)
	x.awaitGateway("Programmed", "Programmed")

	x.expectCertificate("one.test", x.issue("one", "one.test"))

	x.gateway("listeners: [%s]", x.httpsListener("two", "two.test", "two"))
	x.expect(outcomes{"https://one.test": webtest.Closed, "https://two.test": "two"})
}

func (x *tenant) expectCertificate(host, want string) {
	x.Helper()
	testkit.Eventually(x, func() error {
		conn, err := x.web.Dial("https://" + host)
		if err != nil {
			return err
		}
		if _ = conn.Close(); conn.Certificate != want {
			return fmt.Errorf("%s has another certificate", host)
		}
		return nil
	})
}

func testDefaultGateways(x *tenant) {
	x.apps("web")
	x.put("HTTPRoute", "silent", "rules: [%s]", rule("/silent", "web"))
	x.put("HTTPRoute", "web", "useDefaultGateways: All, rules: [%s]", rule("/web", "web"))
	x.gateway("defaultScope: All, listeners: [%s]", x.httpListener())
	x.startEnvoy()
	x.expect(outcomes{"http://web.test/web": "web", "http://web.test/silent": "404"})
	same(x, "the parent", x.awaitRoute("web", "Accepted", "Accepted").Status.Parents[0].ParentRef.Name, "edge")

	x.gateway("listeners: [%s]", x.httpListener())
	x.expect(outcomes{"http://web.test/web": "404"})
}
