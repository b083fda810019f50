// Package webtest gives tests both ends of a request that passes through Envoy:
// backends that report what they saw, and a client that sends what it is told.
package webtest

import (
	"bufio"
	"cmp"
	"crypto/tls"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Seen is what a backend saw of a request. It is the body of its answer.
type Seen struct {
	Backend, Proto, Host, URI, Body string
	Header                          http.Header
	// TLSVersion is zero for plain text.
	TLSVersion uint16
	ServerName string
	// Peer is the client that the PROXY header named, or else the connection's.
	Peer string
}

// Backend is a server of HTTP/1.1 and HTTP/2. These query parameters steer it:
//
//	status=N    answer with that status
//	type=T      answer with that Content-Type
//	header=N:V  answer with that header
//	hold        do not answer until the request is cancelled
//
// It accepts every upgrade, and then echoes. It answers gRPC with success.
type Backend struct {
	Name string
	// IP is where it listens, 127.0.0.1 if empty.
	IP  string
	TLS bool
	// Certificate replaces the self-signed one of TLS.
	Certificate *tls.Certificate
	// Handler, if set, answers in the backend's place.
	Handler http.Handler
	// ProxyHeader requires a PROXY header of version 1.
	ProxyHeader bool

	// Address is set by Start.
	Address  netip.AddrPort
	mu       sync.Mutex
	attempts map[string]int
}

// Start serves until the test ends, and returns b.
func (b *Backend) Start(t testing.TB) *Backend {
	t.Helper()
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(b.IP, "127.0.0.1"), "0"))
	if err != nil {
		t.Fatal(err)
	}
	b.Address, b.attempts = netip.MustParseAddrPort(listener.Addr().String()), map[string]int{}
	if b.ProxyHeader {
		listener = proxiedListener{listener}
	}
	if b.TLS {
		pair, err := tls.X509KeyPair(Certificate(t, "unverified.example"))
		if err != nil {
			t.Fatal(err)
		}
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{*cmp.Or(b.Certificate, &pair)}, NextProtos: []string{"h2", "http/1.1"}})
	}
	server := &http.Server{Handler: b, Protocols: new(http.Protocols), ErrorLog: log.New(io.Discard, "", 0)}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetHTTP2(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return b
}

// Attempts returns how many requests have come for a path and query.
func (b *Backend) Attempts(uri string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.attempts[uri]
}

func (b *Backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	b.attempts[r.RequestURI]++
	b.mu.Unlock()
	if b.Handler != nil {
		b.Handler.ServeHTTP(w, r)
		return
	}
	if protocol := r.Header.Get("Upgrade"); protocol != "" {
		upgrade(w, protocol)
		return
	}
	body, _ := io.ReadAll(r.Body)
	query := r.URL.Query()
	switch {
	case query.Has("hold"):
		<-r.Context().Done()
		return
	case r.Header.Get("Content-Type") == "application/grpc":
		w.Header().Set("Content-Type", "application/grpc")
		w.Header().Set("Trailer", "Grpc-Status")
		_, _ = w.Write(body)
		w.Header().Set("Grpc-Status", "0")
		return
	}
	seen := Seen{Backend: b.Name, Proto: r.Proto, Host: r.Host, URI: r.RequestURI, Body: string(body), Header: r.Header, Peer: r.RemoteAddr}
	if r.TLS != nil {
		seen.TLSVersion, seen.ServerName = r.TLS.Version, r.TLS.ServerName
	}
	w.Header().Set("Server", "backend")
	w.Header().Set("X-Backend", b.Name)
	w.Header().Set("Content-Type", cmp.Or(query.Get("type"), "application/json"))
	for _, line := range query["header"] {
		name, value, _ := strings.Cut(line, ":")
		w.Header().Add(name, value)
	}
	if status, err := strconv.Atoi(query.Get("status")); err == nil {
		w.WriteHeader(status)
	}
	_ = json.NewEncoder(w).Encode(seen)
}

func upgrade(w http.ResponseWriter, protocol string) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	_, _ = io.WriteString(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: "+protocol+"\r\n\r\n")
	_, _ = io.Copy(conn, buffered)
}

type proxiedListener struct{ net.Listener }

func (l proxiedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		reader := bufio.NewReader(conn)
		line, _ := reader.ReadString('\n')
		if f := strings.Fields(line); len(f) == 6 && f[0] == "PROXY" {
			if client, err := netip.ParseAddrPort(net.JoinHostPort(f[2], f[4])); err == nil {
				return proxiedConn{conn, reader, net.TCPAddrFromAddrPort(client)}, nil
			}
		}
		_ = conn.Close()
	}
}

type proxiedConn struct {
	net.Conn
	rest   io.Reader
	client net.Addr
}

func (c proxiedConn) Read(p []byte) (int, error) { return c.rest.Read(p) }
func (c proxiedConn) RemoteAddr() net.Addr       { return c.client }
