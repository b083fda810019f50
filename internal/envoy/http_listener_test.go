package envoy_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func TestServerNameChoosesTheHost(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	for host, backend := range map[string]string{"a.test": "a", "*.wild.test": "wild", "own.wild.test": "own"} {
		e.backend(backend)
		e.host(host, to(backend, ""))
		e.secure(host, model.TLS{})
	}
	e.host(model.AnyHost, to("a", ""))
	e.serve(map[string]string{"https://a.test": "a", "https://x.wild.test": "wild", "https://own.wild.test": "own"})

	for _, c := range []struct{ serverName, host, want string }{
		{"A.Test", "a.TEST:443", "a"},
		{"X.Wild.Test", "x.WILD.test:8443", "wild"},
		{"a.test", "own.wild.test", "421"},
		{"a.test", "unknown.test", "421"},
		{"own.wild.test", "x.wild.test", "421"},
		{"x.wild.test", "y.wild.test", "421"},
		{"x.wild.test", "own.wild.test", "421"},
		{"x.wild.test", "a.test", "421"},
		{"unknown.test", "a.test", webtest.Closed},
		{"", "a.test", webtest.Closed},
	} {
		client := webtest.Client{HTTPS: e.HTTPS, TLS: &tls.Config{ServerName: c.serverName}}
		expect(t, c.host+" by way of "+c.serverName, client.Get("https://"+c.host).Outcome(), c.want)
	}
	expect(t, "plain text", webtest.Client{HTTP: e.HTTPS}.Get("http://a.test").Outcome(), webtest.Closed)

	e.secure(model.AnyHost, model.TLS{})
	e.serve(map[string]string{"https://unknown.test": "a", "https://x.wild.test": "wild"})
}

func TestTLSVersionsAndCiphers(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.backend("web")
	for host, bounds := range map[string]model.TLS{
		"both.test": {MinVersion: model.TLS12, MaxVersion: model.TLS13}, "rsa.test": {},
		"new.test": {MinVersion: model.TLS13}, "old.test": {MaxVersion: model.TLS12},
	} {
		e.host(host, to("web", ""))
		e.secure(host, bounds)
	}
	private, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	chain, key := webtest.SelfSign(t, x509.Certificate{DNSNames: []string{"rsa.test"}}, private)
	e.add(envoy.Certificate("certificate/rsa.test", chain, key))
	e.serve(map[string]string{"https://both.test": "web", "https://rsa.test": "web", "https://new.test": "web", "https://old.test": "web"})

	takes := func(host string, version uint16, suites ...uint16) bool {
		config := &tls.Config{ServerName: host, MinVersion: version, MaxVersion: version, CipherSuites: suites}
		return webtest.Client{HTTPS: e.HTTPS, TLS: config}.Get("https://"+host).Outcome() == "web"
	}
	for host, want := range map[string][3]bool{"both.test": {false, true, true}, "new.test": {false, false, true}, "old.test": {false, true, false}} {
		expect(t, "1.1, 1.2 and 1.3 at "+host, [3]bool{takes(host, tls.VersionTLS11), takes(host, tls.VersionTLS12), takes(host, tls.VersionTLS13)}, want)
	}
	for _, suite := range slices.Concat(tls.CipherSuites(), tls.InsecureCipherSuites()) {
		if slices.Contains(suite.SupportedVersions, tls.VersionTLS12) {
			want := strings.HasPrefix(suite.Name, "TLS_ECDHE_") && (strings.Contains(suite.Name, "_GCM_") || strings.Contains(suite.Name, "CHACHA20"))
			expect(t, suite.Name, takes("both.test", tls.VersionTLS12, suite.ID) || takes("rsa.test", tls.VersionTLS12, suite.ID), want)
		}
	}
}

func TestChangesDrainNoOtherHost(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.backend("web")
	e.backend("next")
	e.serve(map[string]string{"http://a.test": "404", "https://a.test": webtest.Closed})
	e.shows("/listeners", "https::"+e.HTTPS)

	e.host("a.test", to("web", ""))
	e.secure("a.test", model.TLS{})
	e.serve(map[string]string{"https://a.test": "web"})
	kept := map[string]*webtest.Conn{"http": e.dial("http://a.test"), "https": e.dial("https://a.test")}
	stillServe := func(after, want string) {
		t.Helper()
		e.shows("/stats?filter=total_.*_draining", "total_filter_chains_draining:0", "total_listeners_draining:0")
		for scheme, conn := range kept {
			expect(t, scheme+" after "+after, conn.Get(scheme+"://a.test").Outcome(), want)
		}
	}

	e.host("b.test", to("web", ""))
	e.secure("b.test", model.TLS{})
	e.serve(map[string]string{"https://b.test": "web"})
	stillServe("a new host", "web")

	e.hosts = e.hosts[:1]
	e.serve(map[string]string{"https://b.test": webtest.Closed})
	stillServe("a host's removal", "web")

	listenerChanges := e.Stat("listener_manager.listener_modified")
	e.hosts[0].Routes = []model.Route{to("next", "")}
	renewed := e.secure("a.test", model.TLS{})
	e.serve(map[string]string{"https://a.test": "next", "http://a.test": "next"})
	testkit.Eventually(t, func() error {
		if got := e.dial("https://a.test").Certificate; got != renewed {
			return fmt.Errorf("the certificate is still %s", got)
		}
		return nil
	})
	stillServe("a new route and certificate", "next")
	expect(t, "changes to listeners", e.Stat("listener_manager.listener_modified"), listenerChanges)

	dump, err := e.Ask("/config_dump")
	if err != nil || strings.Contains(dump, "PRIVATE KEY") || !strings.Contains(dump, "BEGIN CERTIFICATE") {
		t.Errorf("the dump has a key, or no certificate: %v", err)
	}
}

func TestStatisticsDoNotGrowWithHosts(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.backend("web")
	for _, host := range []string{"marked.test", "*.marked.test"} {
		e.host(host, to("web", ""))
		e.secure(host, model.TLS{})
	}
	e.serve(map[string]string{"https://marked.test": "web", "http://marked.test": "web", "https://x.marked.test": "web"})
	stats, err := e.Ask("/stats?filter=marked")
	must(t, err)
	for line := range strings.Lines(stats) {
		// One for each certificate, and worth an alert.
		if !strings.Contains(line, ".expiration_unix_time_seconds") {
			t.Errorf("a host has a statistic of its own: %s", line)
		}
	}
	e.AwaitStat("http.https.downstream_rq_2xx", 2)
}

func TestEnvoyIsUnreadyWithoutItsRoutes(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.host("a.test", answer(201, path(model.ExactPath, "/")))
	partial := e.snapshot().Apply(nil, []snapshot.Ref{{Type: snapshot.Route, Name: "http"}})
	e.cache.Publish(testFleet.String(), "uid", partial)
	e.AwaitStat("http.http.rds.http.update_attempt", 1)
	// By then, the default timeout of 15 s would have passed.
	e.AwaitStat("server.uptime", e.Stat("server.uptime")+17)
	e.shows("/ready", "INITIALIZING")
	e.serve(map[string]string{"http://a.test/": "201"})
}

func BenchmarkHost(b *testing.B) {
	route := to("shop/web/80", "")
	route.Source = "Ingress shop/web"
	host := model.VirtualHost{Host: "shop.example.com", Routes: []model.Route{route}}
	for name, build := range map[string]func() error{
		"CheckRoute":    func() error { return envoy.CheckRoute(route) },
		"VirtualHost":   func() error { _, err := envoy.VirtualHost(host); return err },
		"TLSRouteTable": func() error { _, err := envoy.TLSRouteTable("https", host, nil); return err },
		"TLSChain": func() error {
			_, err := envoy.TLSChain("https", host.Host, model.TLS{Certificate: "shop/web"}, model.Settings{})
			return err
		},
		"HTTPCluster": func() error {
			_, err := envoy.HTTPCluster(model.HTTPCluster{Cluster: model.Cluster{Name: "shop/web/80"}})
			return err
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(b, build())
			}
		})
	}
}
