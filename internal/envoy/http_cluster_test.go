package envoy_test

import (
	"crypto/tls"
	"testing"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/test/webtest"
)

func TestBackendProtocols(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	type protocol struct {
		version    string
		tls        uint16
		serverName string
	}
	cases := []struct {
		cluster model.HTTPCluster
		want    protocol
	}{
		{model.HTTPCluster{Cluster: model.Cluster{Name: "plain"}}, protocol{"HTTP/1.1", 0, ""}},
		{model.HTTPCluster{Cluster: model.Cluster{Name: "h2c"}, HTTP2: true}, protocol{"HTTP/2.0", 0, ""}},
		{model.HTTPCluster{Cluster: model.Cluster{Name: "tls"}, TLS: true}, protocol{"HTTP/1.1", tls.VersionTLS13, ""}},
		{model.HTTPCluster{Cluster: model.Cluster{Name: "h2"}, TLS: true, HTTP2: true}, protocol{"HTTP/2.0", tls.VersionTLS13, ""}},
		{model.HTTPCluster{Cluster: model.Cluster{Name: "name", DNS: model.DNSName{Host: "localhost"}}, TLS: true}, protocol{"HTTP/1.1", tls.VersionTLS13, "localhost"}},
		{model.HTTPCluster{Cluster: model.Cluster{Name: "literal", DNS: model.DNSName{Host: "127.0.0.1"}}, TLS: true}, protocol{"HTTP/1.1", tls.VersionTLS13, ""}},
	}
	outcomes := map[string]string{}
	for _, c := range cases {
		name := c.cluster.Name
		backend := &webtest.Backend{Name: name, TLS: c.cluster.TLS}
		if c.cluster.DNS.Host == "localhost" {
			backend.IP = "::" // It may resolve to either family.
		}
		c.cluster.DNS.Port = backend.Start(t).Address.Port()
		if c.cluster.DNS.Host == "" {
			e.cluster(c.cluster, backend)
		} else {
			e.cluster(c.cluster)
		}
		e.host(name+".test", to(name, ""))
		outcomes["http://"+name+".test"] = name
	}
	e.serve(outcomes)
	for _, c := range cases {
		host := c.cluster.Name + ".test"
		seen := e.Get("http://" + host).Seen
		expect(t, host, protocol{seen.Proto, seen.TLSVersion, seen.ServerName}, c.want)
		expect(t, "Host", seen.Host, host)
	}
}

func TestBackendsAreToldEachClientsAddress(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	clusters := []model.HTTPCluster{
		{Cluster: model.Cluster{Name: "plain"}},
		{Cluster: model.Cluster{Name: "h2c"}, HTTP2: true},
		{Cluster: model.Cluster{Name: "h2"}, HTTP2: true, TLS: true},
	}
	for _, c := range clusters {
		c.ProxyProtocol = model.ProxyProtocolV1
		e.cluster(c, (&webtest.Backend{Name: c.Name, TLS: c.TLS, ProxyHeader: true}).Start(t))
		e.host(c.Name+".test", to(c.Name, ""))
	}
	e.serve(map[string]string{"http://plain.test": "plain", "http://h2c.test": "h2c", "http://h2.test": "h2"})
	for _, c := range clusters {
		url := "http://" + c.Name + ".test"
		first, second := e.dial(url), e.dial(url)
		for _, conn := range []*webtest.Conn{first, second, first, second} {
			expect(t, "the client of "+url, conn.Get(url).Seen.Peer, conn.LocalAddr().String())
		}
	}
	// No other client could use these connections, so they do not linger.
	for _, c := range clusters {
		e.shows("/stats?filter=^cluster."+c.Name+".upstream_cx_active", "active:0")
	}
}

func TestBackendsTakeTurns(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	backends := []*webtest.Backend{e.backend("web"), e.backend("web"), e.backend("web")}
	e.cluster(model.HTTPCluster{Cluster: model.Cluster{Name: "web"}}, backends...)
	e.host("a.test", to("web", ""))
	e.serve(map[string]string{"http://a.test": "web"})
	// Failures neither eject a backend nor are tried again.
	for range 30 {
		e.Get("http://a.test/?status=500")
	}
	for _, b := range backends {
		expect(t, "requests at one backend", b.Attempts("/?status=500"), 10)
	}
}
