package integration_test

import (
	"bufio"
	"context"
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

	"github.com/pennant/pennant/test/testenv"
)

// patience bounds one exchange, on a machine that may be very busy.
const patience = time.Minute

// backend answers with its name, on loopback.
type backend struct {
	name, protocol string
	port           int
}

func httpBackend(t *testing.T, name string) backend {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, name) }))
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
	testenv.Eventually(t, func() error {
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
	return send(c, http.MethodGet, url)
}

func send(c *http.Client, method, url string) (body, edition string, err error) {
	request, err := http.NewRequest(method, url, nil)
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
	testenv.Eventually(t, func() error {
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
	testenv.Eventually(t, func() error {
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

// underLoad runs work while POSTs, which no client retries, go to a port on new
// and on kept-alive connections. Any that fails, fails the test.
func underLoad(t *testing.T, port int, work func()) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	keptAlive := &http.Client{Timeout: patience, Transport: &http.Transport{}}
	defer keptAlive.CloseIdleConnections()
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	for _, c := range []*http.Client{newConnections, keptAlive, keptAlive} {
		running.Go(func() {
			pace := time.NewTicker(4 * time.Millisecond)
			defer pace.Stop()
			sent := 0
			for ; ctx.Err() == nil; <-pace.C {
				_, _, err := send(c, http.MethodPost, "http://"+loopback(port))
				if sent++; err != nil {
					t.Errorf("request %d failed: %v", sent, err)
					return
				}
			}
			t.Logf("%d requests, none failed", sent)
		})
	}
	work()
}
