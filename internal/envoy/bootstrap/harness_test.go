package bootstrap_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/echo/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

var web = fleet.Owner{Kind: "LoadBalancer", Namespace: "shop", Name: "web", UID: "uid-1"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newAuthority(t *testing.T) *pki.Authority {
	t.Helper()
	authority := pki.NewAuthority("pennant-system", slog.Default())
	secret, err := authority.Generate()
	must(t, err)
	authority.Observe(secret)
	return authority
}

func credentials(t *testing.T, authority *pki.Authority) *corev1.Secret {
	t.Helper()
	data, err := authority.Issue(web)
	must(t, err)
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web-envoy"}, Data: data}
}

func loopback(t *testing.T) string { return fmt.Sprintf("127.0.0.1:%d", testkit.FreePort(t)) }

// proxy is an Envoy's options and directory.
type proxy struct {
	bootstrap.Options
	t   *testing.T
	dir string
}

func newProxy(t *testing.T) *proxy {
	return &proxy{t: t, dir: t.TempDir(), Options: bootstrap.Options{
		Fleet: web.ID(), XDSAddress: loopback(t), HealthAddress: loopback(t),
	}}
}

func (p *proxy) start(secret *corev1.Secret) *testkit.Proxy {
	p.t.Helper()
	must(p.t, bootstrap.WriteDir(p.dir, p.Options, secret))
	return testkit.Envoy(p.t, "-c", filepath.Join(p.dir, "envoy.yaml"))
}

// serve runs Pennant's xDS server where the proxy dials, in plain text if config is nil.
func (p *proxy) serve(config *tls.Config, messages ...proto.Message) (stop func()) {
	t := p.t
	t.Helper()
	var resources []*snapshot.Resource
	for _, message := range messages {
		resource, err := snapshot.NewResource(message)
		must(t, err)
		resources = append(resources, resource)
	}
	content, err := snapshot.New(resources...)
	must(t, err)
	cache := xds.NewCache()
	cache.Publish("loadbalancer/shop/web", "uid-1", content)
	options := xds.Options{TLS: config, Identify: pki.Identify}
	if config == nil {
		options = xds.Options{Insecure: true}
	}
	server, err := xds.NewServer(cache, options)
	must(t, err)
	listener, err := net.Listen("tcp", strings.Replace(p.XDSAddress, "localhost", "127.0.0.1", 1))
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = server.Serve(ctx, listener) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}

func echoListener(t *testing.T, port int) *listenerv3.Listener {
	t.Helper()
	listener := &listenerv3.Listener{}
	must(t, protojson.Unmarshal(fmt.Appendf(nil, `{
		"name": "echo", "address": {"socket_address": {"address": "127.0.0.1", "port_value": %d}},
		"filter_chains": [{"filters": [{"name": "echo", "typed_config":
			{"@type": "type.googleapis.com/envoy.extensions.filters.network.echo.v3.Echo"}}]}]}`, port), listener))
	return listener
}

// send writes a request line as it is, which an HTTP client would tidy.
func send(network, address, line string) (status int, body string, err error) {
	conn, err := net.Dial(network, address)
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if _, err := fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: envoy\r\nContent-Length: 0\r\n\r\n", line); err != nil {
		return 0, "", err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

// await waits until the admin interface's answer for a path matches a pattern.
func (p *proxy) await(path, pattern string) {
	p.t.Helper()
	testkit.Eventually(p.t, func() error {
		_, body, err := send("unix", bootstrap.AdminSocket(p.dir), "GET "+path)
		if err == nil && !regexp.MustCompile(pattern).MatchString(body) {
			err = fmt.Errorf("%s lacks %q:\n%s", path, pattern, body)
		}
		return err
	})
}

func echo(conn net.Conn) error {
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if _, err := conn.Write([]byte("x")); err != nil {
		return err
	}
	_, err := io.ReadFull(conn, make([]byte, 1))
	return err
}
