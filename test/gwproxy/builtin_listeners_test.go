package gwproxy_test

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

// newCertificate returns the manifest of a Secret with a new certificate for a host, and that certificate.
func newCertificate(x *tenant, name, host string) (secret, certificate string) {
	chain, key := webtest.Certificate(x, host)
	return fmt.Sprintf("apiVersion: v1\nkind: Secret\nmetadata: {name: %s}\ntype: kubernetes.io/tls\nstringData: {tls.crt: %q, tls.key: %q}", name, chain, key), string(chain)
}

func awaitCertificate(x *tenant, url, want string) {
	x.Helper()
	testkit.Eventually(x, func() error {
		conn, err := x.Dial(url)
		if err != nil {
			return err
		}
		if _ = conn.Close(); conn.Certificate != want {
			return fmt.Errorf("%s has another certificate", url)
		}
		return nil
	})
}

// sectionRoute is a route of one listener. Its kind is http or tcp.
func sectionRoute(kind, section, backendRefs string) string {
	return manifest("GWRoute", section, fmt.Sprintf("%s: {parentRefs: [{name: gw, sectionName: %s}], rules: [{%s}]}", kind, section, backendRefs))
}

func builtInTLS(x *tenant) {
	listener := func(name, protocol, hostname, tls string) string {
		return fmt.Sprintf("{name: %s, protocol: %s, port: %d, hostname: %q, tls: {%s}}", name, protocol, x.https, hostname, tls)
	}
	x.backends("a", "b")
	wild, wildCertificate := newCertificate(x, "wild", "*.test")
	shop, shopCertificate := newCertificate(x, "shop", "shop.test")
	second, secondCertificate := newCertificate(x, "second", "second.test")
	x.apply(group(""), wild, shop, second, slice("own", "own", (&webtest.Backend{Name: "own", TLS: true}).Start(x).Address.Port(), true),
		proxy(
			listener("wild", "HTTPS", "*.test", "certificateRefs: [{name: wild}, {name: second}]"),
			listener("shop", "HTTPS", "shop.test", "certificateRefs: [{name: shop}]"),
			listener("late", "HTTPS", "late.test", "certificateRefs: [{name: late}]"),
			listener("through", "TLS", "through.test", "mode: Passthrough"),
			listener("bytes", "TLS", "bytes.test", "certificateRefs: [{name: wild}]")),
		sectionRoute("http", "wild", sendTo("a")), sectionRoute("http", "late", sendTo("b")),
		sectionRoute("tcp", "through", sendTo("own")), sectionRoute("tcp", "bytes", sendTo("a")))
	for _, route := range []string{"wild", "late", "through", "bytes"} {
		x.awaitRoute(route, "Accepted")
	}
	envoy := x.envoy()
	x.Await(x, outcomes{
		"https://x.y.test/": "a", "https://shop.test/": "404", "https://through.test/": "own", "https://bytes.test/": "a",
		"https://late.test/": webtest.Closed, "https://other.example/": webtest.Closed,
	})
	awaitCertificate(x, "https://x.test", wildCertificate)
	awaitCertificate(x, "https://second.test", secondCertificate)
	awaitCertificate(x, "https://shop.test", shopCertificate)
	expectEqual(x, "plain text", webtest.Client{HTTP: x.HTTPS}.Get("http://late.test/").Outcome(), webtest.Closed)
	expectEqual(x, "the server name behind passthrough", x.Get("https://through.test/").Seen.ServerName, "through.test")
	reused := webtest.Client{HTTPS: x.HTTPS, TLS: &tls.Config{ServerName: "x.test"}}
	x.must(reused.Check(outcomes{"https://y.test/": "a", "https://shop.test/": "421", "https://late.test/": "421", "https://other.example/": "404"}))
	status := x.awaitProxy("Accepted", "SecretNotFound").Status
	expectMention(x, meta.FindStatusCondition(status.Conditions, "Accepted").Message, "spec.gateway.listeners[2].tls.certificateRefs[0]")

	modified := envoy.Stat("listener_manager.listener_modified")
	shop, shopCertificate = newCertificate(x, "shop", "shop.test")
	x.apply(shop, sectionRoute("http", "shop", sendTo("b")), hostRoute("new.test", under("/new", sendTo("b"))))
	x.Await(x, outcomes{"https://shop.test/": "b", "https://new.test/new": "b", "https://new.test/": "a"})
	awaitCertificate(x, "https://shop.test", shopCertificate)
	expectEqual(x, "changes of listeners", envoy.Stat("listener_manager.listener_modified"), modified)

	late, _ := newCertificate(x, "late", "late.test")
	x.apply(late)
	x.Await(x, outcomes{"https://late.test/": "b"})
	x.awaitProxy("Accepted", "Accepted")
}

// datagramBackend starts a backend that answers with its name, and returns its slice.
func datagramBackend(x *tenant, name string) string {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	x.must(err)
	x.Cleanup(func() { _ = conn.Close() })
	go func() {
		for {
			_, client, err := conn.ReadFrom(make([]byte, 16))
			if err != nil {
				return
			}
			_, _ = conn.WriteTo([]byte(name), client)
		}
	}()
	return strings.Replace(slice(name, name, netip.MustParseAddrPort(conn.LocalAddr().String()).Port(), true), "{port:", "{protocol: UDP, port:", 1)
}

// askByDatagram returns the answer to a datagram from a new socket, or the error.
func askByDatagram(address string, patience time.Duration) string {
	conn, err := net.Dial("udp", address)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(patience))
	_, _ = conn.Write([]byte("?"))
	answer := make([]byte, 16)
	n, err := conn.Read(answer)
	if err != nil {
		return err.Error()
	}
	return string(answer[:n])
}

func builtInStreams(x *tenant) {
	port, idle := testkit.FreePort(x), testkit.FreePort(x)
	x.backends("a", "b", "c")
	x.apply(group(""), datagramBackend(x, "u"), datagramBackend(x, "v"), datagramBackend(x, "w"),
		proxy(x.httpListener(),
			fmt.Sprintf("{name: tcp, protocol: TCP, port: %d}", port), fmt.Sprintf("{name: udp, protocol: UDP, port: %d}", port),
			fmt.Sprintf("{name: idle, protocol: TCP, port: %d}", idle), fmt.Sprintf("{name: idle-udp, protocol: UDP, port: %d}", idle)),
		sectionRoute("http", "web", sendTo("a")),
		sectionRoute("tcp", "tcp", "backendRefs: [{name: a, weight: 3}, {name: c, weight: 0}]"),
		manifest("GWRoute", "more", "tcp: {parentRefs: [{name: gw, sectionName: tcp}], rules: [{"+sendTo("b")+"}]}"),
		sectionRoute("tcp", "udp", "backendRefs: [{name: w, weight: 0}, {name: u, weight: 3}, {name: v}]"),
		sectionRoute("tcp", "idle", "backendRefs: [{name: c, weight: 0}]"))
	for _, route := range []string{"web", "tcp", "more", "udp", "idle"} {
		x.awaitRoute(route, "Accepted")
	}
	x.envoy()
	x.awaitProxy("Programmed", "Programmed")
	address := testenv.Loopback(port)
	stream := webtest.Client{HTTP: address}
	x.Await(x, outcomes{"http://any/": "a"})
	stream.Await(x, outcomes{"http://any/": "a"})
	testkit.Eventually(x, func() error {
		if got := askByDatagram(address, time.Second); got != "u" {
			return fmt.Errorf("a datagram got %q", got)
		}
		return nil
	})
	expectShares(x, "connections", "a", "b", func() string { return stream.Get("http://any/").Outcome() })
	expectShares(x, "datagrams", "u", "v", func() string { return askByDatagram(address, time.Minute) })
	expectEqual(x, "a port whose backend has no weight", webtest.Client{HTTP: testenv.Loopback(idle)}.Get("http://any/").Outcome(), webtest.Closed)
}

func builtInProxyProtocol(x *tenant) {
	backend := (&webtest.Backend{Name: "a", ProxyHeader: true}).Start(x)
	x.apply(group("proxies: {proxyProtocol: {fromClients: true, toBackends: V1}}"), slice("a", "a", backend.Address.Port(), true),
		proxy(x.httpListener(), fmt.Sprintf("{name: tcp, protocol: TCP, port: %d}", x.https)),
		sectionRoute("http", "web", sendTo("a")), sectionRoute("tcp", "tcp", sendTo("a")))
	x.awaitRoute("tcp", "Accepted")
	x.envoy()
	for _, address := range []string{x.HTTP, x.HTTPS} {
		client := webtest.Client{HTTP: address, Preface: "PROXY TCP4 192.0.2.7 192.0.2.1 1234 80\r\n"}
		client.Await(x, outcomes{"http://any/": "a"})
		expectEqual(x, "the client", client.Get("http://any/").Seen.Peer, "192.0.2.7:1234")
	}
}

// builtInExample moves the example's ports and backends to where the test has its own.
func builtInExample(x *tenant) {
	example, err := os.ReadFile("../../examples/gwproxy.yaml")
	x.must(err)
	portOf := func(name string) string { return fmt.Sprint((&webtest.Backend{Name: name}).Start(x).Address.Port()) }
	x.apply(strings.NewReplacer(
		"port: 80\n", "port: "+strconv.Itoa(x.http)+"\n", "8080", portOf("web"), "9090", portOf("api"),
		"10.0.1.5", "127.0.0.1", "10.0.2.7", "127.0.0.1",
	).Replace(string(example)))
	x.awaitRoute("shop", "Accepted")
	x.envoy()
	x.Await(x, outcomes{"http://shop.example.com/": "web", "http://shop.example.com/api/items": "api", "http://example.com/": "404"})
	expectEqual(x, "the path", x.Get("http://shop.example.com/api/items").Seen.URI, "/items")
}
