package envoy_test

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func TestEdgeDefaults(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	e.cluster(model.HTTPCluster{Cluster: model.Cluster{Name: "grpc"}, HTTP2: true}, e.backend("web"))
	e.host("a.test", to("grpc", "/pkg.Service"), to("web", ""))
	e.secure("a.test", model.TLS{})
	e.serve(map[string]string{"http://a.test/": "web", "https://a.test/": "web", "http://a.test./": "404"})

	for scheme, address := range map[string]string{"http": e.HTTP, "https": e.HTTPS} {
		site := scheme + "://a.test"
		checkRequestAsForwarded(t, e, scheme)
		checkCompression(t, e, site)
		expect(t, "HTTP/1.0", e.dial(site).Send("GET / HTTP/1.0\r\nHost: a.test\r\n\r\n").Outcome(), "web")
		expect(t, "chunks beside a length", e.dial(site).Send(
			"POST / HTTP/1.1\r\nHost: a.test\r\nContent-Length: 99\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n").Seen.Body, "hi")
		expect(t, "HTTP/2", overHTTP2(t, scheme+"://"+address), "HTTP/2.0 web")

		reply := e.dial(site).Send("POST /pkg.Service/Call HTTP/1.1\r\nHost: a.test\r\n" +
			"Content-Type: application/grpc-web\r\nContent-Length: 7\r\n\r\n\x00\x00\x00\x00\x02hi")
		expect(t, "gRPC-Web", reply.Body, "\x00\x00\x00\x00\x02hi\x80\x00\x00\x00\x0fgrpc-status:0\r\n")
	}
	e.AwaitStat("cluster.grpc.grpc.request_message_count", 2)
	e.AwaitStat("cluster.grpc.grpc.success", 2)

	for line := range strings.Lines(e.Log()) {
		if strings.Contains(line, "[warning]") {
			t.Errorf("Envoy warns: %s", line)
		}
	}

	// These would take too long to see at work.
	e.shows("/config_dump?resource=dynamic_listeners",
		`"common_http_protocol_options":{"idle_timeout":"60s"}`,
		`"tcp_keepalive":{"keepalive_probes":9,"keepalive_time":45,"keepalive_interval":5}`)
	e.shows("/config_dump?resource=dynamic_listeners",
		"http.cors.v3.Cors", "http.local_ratelimit.v3.LocalRateLimit", "http.rbac.v3.RBAC", `"name":"cookies"`)
	e.shows("/config_dump?resource=dynamic_active_clusters", `"connect_timeout":"2s"`, `"healthy_panic_threshold":{}`)
}

func checkRequestAsForwarded(t *testing.T, e *edge, scheme string) {
	t.Helper()
	before := time.Now()
	got := e.Get(scheme+"://a.test:8080//x/./y/../z%2Fw", "X-Request-Id: mine", "X-Forwarded-For: 192.0.2.9", "X-Forwarded-Proto: gopher")
	seen := got.Seen
	expect(t, "path", seen.URI, "/x/z%2Fw")
	expect(t, "host", seen.Host, "a.test:8080")
	expect(t, "request ID", seen.Header.Get("X-Request-Id"), "mine")
	// In this header Envoy names a loopback client by the machine's own address.
	expect(t, "a client is added", strings.HasPrefix(seen.Header.Get("X-Forwarded-For"), "192.0.2.9,"), true)
	expect(t, "trusted client", seen.Header.Get("X-Envoy-External-Address"), "127.0.0.1")
	expect(t, "scheme", seen.Header.Get("X-Forwarded-Proto"), scheme)
	expect(t, "server", got.Header.Get("Server"), "envoy")

	start := seen.Header.Get("X-Request-Start")
	millis, _ := strconv.ParseInt(strings.NewReplacer("t=", "", ".", "").Replace(start), 10, 64)
	if !regexp.MustCompile(`^t=\d+\.\d{3}$`).MatchString(start) || millis < before.UnixMilli()-1000 || millis > time.Now().UnixMilli()+1000 {
		t.Errorf("a request of %v started at %q", before, start)
	}
}

func checkCompression(t *testing.T, e *edge, site string) {
	t.Helper()
	for contentType, want := range map[string]string{
		"text/html%3B+charset=utf-8": "gzip", "text/plain": "gzip", "text/css": "gzip", "application/json": "gzip", "application/xml": "gzip",
		"text/javascript": "gzip", "application/javascript": "gzip", "image/svg%2Bxml": "gzip", "application/grpc-web-text": "gzip",
		"image/png": "", "text/event-stream": "",
	} {
		expect(t, contentType, e.Get(site+"/?type="+contentType, "Accept-Encoding: gzip").Header.Get("Content-Encoding"), want)
	}
	expect(t, "encoding that was not asked for", e.Get(site).Header.Get("Content-Encoding"), "")
}

func overHTTP2(t *testing.T, url string) string {
	t.Helper()
	transport := &http.Transport{Protocols: new(http.Protocols), TLSClientConfig: &tls.Config{ServerName: "a.test", InsecureSkipVerify: true}}
	transport.Protocols.SetHTTP2(true)
	transport.Protocols.SetUnencryptedHTTP2(true)
	defer transport.CloseIdleConnections()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, http.NoBody)
	must(t, err)
	request.Host = "a.test"
	response, err := transport.RoundTrip(request)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	return response.Proto + " " + response.Header.Get("X-Backend")
}

func TestAccessLog(t *testing.T) {
	t.Parallel()
	e := newEdge(t)
	web := e.backend("shop/web:80")
	e.cluster(model.HTTPCluster{Cluster: model.Cluster{Name: "empty"}})
	e.cluster(model.HTTPCluster{Cluster: model.Cluster{Name: "mistaken"}, TLS: true}, web)
	routes := []model.Route{to("shop/web:80", "/web"), to("empty", "/empty"), to("mistaken", "/mistaken")}
	for i := range routes {
		routes[i].Source = "Ingress shop/%PROTOCOL%"
	}
	e.host("a.test", routes...)
	e.serve(map[string]string{"http://a.test/web": "shop/web:80", "http://a.test/empty": "503", "http://a.test/mistaken": "503", "http://a.test/": "404"})

	const client = `"[.:0-9a-f]+" "-" "[-0-9a-f]{36}" "a.test"`
	address := `"` + web.Address.String() + `"`
	for _, line := range []string{
		`"GET /web HTTP/1.1" 200 - 0 \d+ \d+ \d+ ` + client + ` ` + address + ` "Ingress shop/%PROTOCOL%" "shop/web:80" "via_upstream" "-"`,
		`"GET /empty HTTP/1.1" 503 UH 0 \d+ \d+ - ` + client + ` "-" "Ingress shop/%PROTOCOL%" "empty" "no_healthy_upstream" "-"`,
		`"GET /mistaken HTTP/1.1" 503 UF .* ` + address + ` ".*" "mistaken" "upstream_reset_before_response_started.*" "TLS_error.*WRONG_VERSION_NUMBER.*"`,
		`"GET / HTTP/1.1" 404 NR 0 0 \d+ - ` + client + ` "-" "-" "-" "route_not_found" "-"`,
	} {
		pattern := regexp.MustCompile(`(?m)^\[\d{4}-\d\d-\d\dT[\d:.]+Z\] ` + line + `$`)
		testkit.Eventually(t, func() error {
			if !pattern.MatchString(e.Log()) {
				return fmt.Errorf("no line matches %s", pattern)
			}
			return nil
		})
	}
}

func TestProxyHeaderFromClients(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		mode          model.ProxyHeader
		with, without string // the client's address as the backend is told it
	}{
		"refused":  {model.RefuseProxyHeader, "", "127.0.0.1"},
		"allowed":  {model.AllowProxyHeader, "192.0.2.7", "127.0.0.1"},
		"required": {model.RequireProxyHeader, "192.0.2.7", ""},
	} {
		t.Run(name, func(t *testing.T) {
			e := newEdge(t)
			e.proxyHeader = c.mode
			e.backend("web")
			e.host("a.test", to("web", ""))
			e.secure("a.test", model.TLS{})
			e.serve(nil)
			e.shows("/ready", "LIVE")
			proxied := webtest.Client{HTTP: e.HTTP, HTTPS: e.HTTPS, Preface: "PROXY TCP4 192.0.2.7 192.0.2.1 4000 80\r\n"}
			for _, url := range []string{"http://a.test", "https://a.test"} {
				expect(t, url+" with a header", proxied.Get(url).Seen.Header.Get("X-Envoy-External-Address"), c.with)
				expect(t, url+" without", e.Get(url).Seen.Header.Get("X-Envoy-External-Address"), c.without)
			}
		})
	}
}
