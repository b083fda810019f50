package agent_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/test/testkit"
)

// The listeners are an HTTP one, a TCP one that echoes, and the health listener.
const config = `
admin: {address: {pipe: {path: %q}}}
static_resources:
  listeners:
  - address: {socket_address: {address: 127.0.0.1, port_value: %d}}
    filter_chains: &http
    - filters:
      - name: http
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
          stat_prefix: web
          route_config: {virtual_hosts: [{name: all, domains: ["*"], routes: [{match: {prefix: /}, direct_response: {status: 200}}]}]}
          http_filters: [{name: router, typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}}]
  - address: {socket_address: {address: 127.0.0.1, port_value: %d}}
    stat_prefix: administration
    filter_chains: [{filters: [{name: echo, typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.network.echo.v3.Echo}}]}]
  - address: {socket_address: {address: 127.0.0.1, port_value: %d}}
    stat_prefix: pennant_health
    filter_chains: *http
`

type proxy struct {
	*testkit.Proxy
	t                *testing.T
	admin            string
	web, tcp, health int
}

func start(t *testing.T, more string) *proxy {
	t.Helper()
	t.Parallel()
	dir, err := os.MkdirTemp("", "agent") // short enough for a socket
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	p := &proxy{t: t, admin: filepath.Join(dir, "admin"), web: testkit.FreePort(t), tcp: testkit.FreePort(t), health: testkit.FreePort(t)}
	p.Proxy = testkit.Envoy(t, "--concurrency", "2", "--drain-strategy", "immediate",
		"--config-yaml", fmt.Sprintf(config, p.admin, p.web, p.tcp, p.health)+more)
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *proxy) dial(network, address string) (conn net.Conn) {
	p.t.Helper()
	testkit.Eventually(p.t, func() (err error) {
		conn, err = net.Dial(network, address)
		return err
	})
	p.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// get returns a connection that has served one request, and whether Envoy asked to close it.
func (p *proxy) get(port int) (conn net.Conn, closing bool) {
	p.t.Helper()
	conn = p.dial("tcp", fmt.Sprint("127.0.0.1:", port))
	return conn, p.request(conn, "/")
}

func (p *proxy) request(conn net.Conn, path string) (closing bool) {
	p.t.Helper()
	_, err := fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: web\r\n\r\n", path)
	must(p.t, err)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(p.t, err)
	must(p.t, response.Body.Close())
	return response.Close
}

func (p *proxy) echo(conn net.Conn) net.Conn {
	p.t.Helper()
	_, err := conn.Write([]byte("x"))
	must(p.t, err)
	_, err = io.ReadFull(conn, make([]byte, 1))
	must(p.t, err)
	return conn
}

func (p *proxy) openTCP() net.Conn { return p.echo(p.dial("tcp", fmt.Sprint("127.0.0.1:", p.tcp))) }

// drain returns once Envoy is draining, with the channel of the result.
func (p *proxy) drain(delay, timeout time.Duration) <-chan error {
	done := make(chan error, 1)
	go func() { done <- agent.Drain(p.t.Context(), p.admin, delay, timeout) }()
	testkit.Eventually(p.t, func() error {
		conn, closing := p.get(p.web)
		if err := conn.Close(); err != nil || closing {
			return err
		}
		return fmt.Errorf("port %d keeps connections alive", p.web)
	})
	return done
}

func TestDrainWaitsForUsersConnectionsAlone(t *testing.T) {
	p := start(t, "")
	keptAlive, _ := p.get(p.web)
	first := p.openTCP()
	p.get(p.health)
	p.request(p.dial("unix", p.admin), "/ready")

	done := p.drain(0, time.Minute)
	if !p.request(keptAlive, "/") {
		t.Error("a kept-alive connection is not asked to close")
	}
	must(t, keptAlive.Close())
	late := p.openTCP()
	must(t, p.echo(first).Close())

	// A second drain is the clock: the first has as long to end too early.
	err := agent.Drain(t.Context(), p.admin, 0, 2*time.Second)
	if err == nil || !strings.HasSuffix(err.Error(), "still open 2s after the delay: 1") {
		t.Errorf("with one connection open: %v", err)
	}
	if len(done) > 0 {
		t.Fatalf("ended with a connection open: %v", <-done)
	}
	must(t, p.echo(late).Close())
	must(t, <-done)
}

func TestDrainWaitsOutTheDelay(t *testing.T) {
	p := start(t, "")
	p.get(p.health)
	began := time.Now()
	must(t, <-p.drain(time.Second, time.Minute))
	if took := time.Since(began); took < time.Second {
		t.Errorf("ended after %v", took)
	}
}

func TestDrainEndsWithEnvoy(t *testing.T) {
	p := start(t, "")
	p.openTCP()
	done := p.drain(time.Hour, time.Hour)
	p.Kill()
	must(t, <-done)
}

func TestUnconfiguredEnvoyIsAliveAndNeedsNoDrain(t *testing.T) {
	p := start(t, `
  clusters: [{name: nowhere, load_assignment: {cluster_name: nowhere}}]
node: {id: a, cluster: b}
dynamic_resources:
  ads_config: {api_type: GRPC, grpc_services: [{envoy_grpc: {cluster_name: nowhere}}]}
  cds_config: {ads: {}, initial_fetch_timeout: 0s}
`)
	p.request(p.dial("unix", p.admin), "/ready")
	must(t, agent.Drain(t.Context(), p.admin, time.Hour, time.Hour))
	must(t, agent.Alive(t.Context(), p.admin))
	p.Kill()
	if agent.Alive(t.Context(), p.admin) == nil {
		t.Error("an Envoy that was killed is alive")
	}
}
