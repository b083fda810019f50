package integration_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/test/testkit"
)

// patience bounds one exchange, on a machine that may be very busy.
const patience = time.Minute

// backend answers with its name, on loopback.
type backend struct {
	name, protocol string
	port           int
}

func httpBackend(t *testing.T, name string) backend {
	return backendOf(t, name, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, name) }))
}

func backendOf(t *testing.T, name string, handler http.Handler) backend {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return backend{name, "TCP", server.Listener.Addr().(*net.TCPAddr).Port}
}

// echoBackend sends back every byte that it gets, a PROXY header included.
func echoBackend(t *testing.T) backend {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer func() { _ = conn.Close() }()
				// A plain loop: io.Copy would splice, with two more descriptors a connection.
				buffer := make([]byte, 256)
				for n, err := conn.Read(buffer); err == nil; n, err = conn.Read(buffer) {
					_, _ = conn.Write(buffer[:n])
				}
			}()
		}
	}()
	return backend{"echo", "TCP", listener.Addr().(*net.TCPAddr).Port}
}

func udpBackend(t *testing.T, name string) backend {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		buffer := make([]byte, 8192)
		for n, from, err := conn.ReadFrom(buffer); err == nil; n, from, err = conn.ReadFrom(buffer) {
			_, _ = conn.WriteTo(fmt.Appendf(nil, "%s got %d bytes\n", name, n), from)
		}
	}()
	return backend{name, "UDP", conn.LocalAddr().(*net.UDPAddr).Port}
}

// exchange sends text and returns the next line that comes back.
func exchange(conn net.Conn, text string, timeout time.Duration) (string, error) {
	_ = conn.SetDeadline(time.Now().Add(timeout))
	if _, err := io.WriteString(conn, text); err != nil {
		return "", err
	}
	return bufio.NewReader(conn).ReadString('\n')
}

// awaitLine waits until a new connection answers text with want.
func awaitLine(t *testing.T, network string, port int, text, want string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		conn, err := net.Dial(network, loopback(port))
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close() }()
		if got, err := exchange(conn, text, time.Second); got != want {
			return fmt.Errorf("got %q, want %q: %w", got, want, err)
		}
		return nil
	})
}

var newConnections = &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}

// get returns the body and the x-edition of a successful response.
func get(c *http.Client, url string) (body, edition string, err error) {
	return send(c, http.MethodGet, url, nil)
}

func send(c *http.Client, method, url string, upload io.Reader) (body, edition string, err error) {
	request, err := http.NewRequest(method, url, upload)
	if err != nil {
		return "", "", err
	}
	response, err := c.Do(request)
	if err != nil {
		return "", "", err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, text)
	}
	return string(text), response.Header.Get("x-edition"), err
}

// awaitAnswer waits until a backend answers at a port, through an edition of the template.
func awaitAnswer(t *testing.T, port int, backend, edition string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		gotBackend, gotEdition, err := get(newConnections, "http://"+loopback(port))
		if err == nil && (gotBackend != backend || gotEdition != edition) {
			err = fmt.Errorf("%q answered through %q, want %q through %q", gotBackend, gotEdition, backend, edition)
		}
		return err
	})
}

// awaitBackends waits until a run of new connections reaches these backends, given in order, and no other.
func awaitBackends(t *testing.T, port int, want ...string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		seen := map[string]bool{}
		for range 16 {
			name, _, err := get(newConnections, "http://"+loopback(port))
			if err != nil {
				return err
			}
			seen[name] = true
		}
		if got := slices.Sorted(maps.Keys(seen)); !slices.Equal(got, want) {
			return fmt.Errorf("%v answer, want %v", got, want)
		}
		return nil
	})
}

func trusting(authority *xdstest.Authority) *tls.Config {
	return &tls.Config{RootCAs: authority.Pool, ServerName: "localhost"}
}

// awaitCertificate waits until a port presents the certificate with a common name.
func awaitCertificate(t *testing.T, port int, authority *xdstest.Authority, want string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		conn, err := tls.DialWithDialer(&net.Dialer{Timeout: patience}, "tcp", loopback(port), trusting(authority))
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close() }()
		if got := conn.ConnectionState().PeerCertificates[0].Subject.CommonName; got != want {
			return fmt.Errorf("the certificate is %s, want %s", got, want)
		}
		return nil
	})
}

// caller makes one request after another, at most one in each pace.
type caller struct {
	name    string
	pace    time.Duration
	request func() error
}

// whileCalling runs work beside the callers. Any request that fails, fails the test.
func whileCalling(t *testing.T, callers []caller, work func()) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	for _, c := range callers {
		running.Go(func() {
			pace := time.NewTicker(c.pace)
			defer pace.Stop()
			sent, failed := 0, 0
			for ; ctx.Err() == nil; <-pace.C {
				sent++
				if err := c.request(); err != nil {
					if failed++; failed == 1 {
						t.Errorf("%s: request %d is the first to fail: %v", c.name, sent, err)
					}
				}
			}
			t.Logf("%s: %d requests, %d failed", c.name, sent, failed)
		})
	}
	work()
}

// underLoad runs work while POSTs, which no client retries, go to a port on new
// and on kept-alive connections.
func underLoad(t *testing.T, port int, work func()) {
	t.Helper()
	keptAlive := &http.Client{Timeout: patience, Transport: &http.Transport{}}
	defer keptAlive.CloseIdleConnections()
	posting := func(name string, c *http.Client) caller {
		return caller{name, 4 * time.Millisecond, func() error {
			_, _, err := send(c, http.MethodPost, "http://"+loopback(port), nil)
			return err
		}}
	}
	whileCalling(t, []caller{posting("new connections", newConnections), posting("kept alive", keptAlive), posting("kept alive", keptAlive)}, work)
}
