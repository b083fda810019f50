package bootstrap_test

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/test/testkit"
)

func TestEnvoyStarts(t *testing.T) {
	for name, adjust := range map[string]func(*proxy){
		"delta":              func(*proxy) {},
		"state of the world": func(p *proxy) { p.SotW = true },
		"by name":            func(p *proxy) { p.XDSAddress = strings.Replace(p.XDSAddress, "127.0.0.1", "localhost", 1) },
		"plain text":         func(p *proxy) { p.Insecure = true },
		"heap limit":         func(p *proxy) { p.HeapLimit = 51 << 20 },
		"no health listener": func(p *proxy) { p.HealthAddress = "" },
		"long odd directory": func(p *proxy) { p.dir = filepath.Join(p.dir, strings.Repeat("é: #a 'b' ", 12)) },
		"node like a number": func(p *proxy) { p.NodeID = "0800" },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			authority, p := newAuthority(t), newProxy(t)
			adjust(p)
			t.Cleanup(func() { _ = os.Remove(bootstrap.AdminSocket(p.dir)) })
			config := authority.ServerTLS()
			if p.Insecure {
				config = nil
			}
			p.serve(config, echoListener(t, testkit.FreePort(t)))
			envoy := p.start(credentials(t, authority))
			p.await("/ready", "LIVE")
			p.await("/listeners", "echo::")
			p.await("/server_info", `"id": "`+p.NodeID)
			for line := range strings.Lines(envoy.Log()) {
				// State of the world gives up on the missing runtime layer at once, and says so.
				if strings.Contains(line, "[warning]") && (!p.SotW || !strings.Contains(line, "runtime.v3.Runtime")) {
					t.Errorf("Envoy warns: %s", line)
				}
			}
			if p.SotW {
				p.await("/config_dump", `"initial_fetch_timeout": "0.001s"`)
			}
		})
	}
}

func TestRuntimeLayerArrives(t *testing.T) {
	for _, sotw := range []bool{false, true} {
		t.Run(fmt.Sprint("SotW=", sotw), func(t *testing.T) {
			t.Parallel()
			authority, p := newAuthority(t), newProxy(t)
			p.SotW = sotw
			p.serve(authority.ServerTLS(), &runtimev3.Runtime{Name: "runtime", Layer: &structpb.Struct{
				Fields: map[string]*structpb.Value{"shop.colour": structpb.NewStringValue("teal")},
			}})
			p.start(credentials(t, authority))
			p.await("/runtime", `"final_value": "teal"`)
			p.await("/runtime", `(?s)re2.max_program_size.error_level[^}]*"final_value": "1048576"`)
		})
	}
}

func TestEnvoyTakesAnInternalListener(t *testing.T) {
	t.Parallel()
	authority, p := newAuthority(t), newProxy(t)
	listener := echoListener(t, 1)
	listener.Address = nil
	listener.ListenerSpecifier = &listenerv3.Listener_InternalListener{InternalListener: &listenerv3.Listener_InternalListenerConfig{}}
	p.serve(authority.ServerTLS(), listener)
	p.start(credentials(t, authority))
	p.await("/stats?filter=^listener_manager.lds.update_success", "success: 1")
}

func TestEnvoyWaitsForPennant(t *testing.T) {
	t.Parallel()
	authority, p := newAuthority(t), newProxy(t)
	p.SotW = true // asks for clusters at once
	p.start(credentials(t, authority))
	// By then, the default timeout of 15 s would have passed.
	p.await("/stats?filter=^server.uptime$", `uptime: (1[6-9]|[2-9]\d|\d{3})`)
	p.await("/stats?filter=^cluster_manager.cds", "init_fetch_timeout: 0")
	p.await("/ready", "INITIALIZING")
	p.serve(authority.ServerTLS())
	p.await("/ready", "LIVE")
}

func TestHealthListenerShowsNothingElse(t *testing.T) {
	t.Parallel()
	authority, p := newAuthority(t), newProxy(t)
	p.serve(authority.ServerTLS())
	p.start(credentials(t, authority))
	p.await("/ready", "LIVE")

	for _, line := range []string{
		"GET /", "GET /config_dump", "GET /certs", "GET /clusters", "GET /stats/recentlookups", "GET /server_info",
		"GET /ready/", "GET /readyz", "GET /ready/../config_dump", "GET /ready%2f..%2fcerts", "GET //ready",
		"GET /stats/prometheus/../recentlookups", "GET /certs?/ready", "GET /ready#/../certs",
		"POST /ready", "POST /stats/prometheus", "POST /quitquitquit", "POST /drain_listeners",
	} {
		status, body, err := send("tcp", p.HealthAddress, line)
		if err != nil || status != http.StatusNotFound && status != http.StatusBadRequest || len(body) > len("Bad Request") {
			t.Errorf("%s: %d %q, %v", line, status, body, err)
		}
	}
	for path, want := range map[string]string{
		"/ready":                     "LIVE",
		"/stats":                     "server.live: 1",
		"/stats/prometheus":          "envoy_control_plane_connected_state{} 1",
		"/stats/prometheus?usedonly": "envoy_server_live{} 1",
	} {
		status, body, err := send("tcp", p.HealthAddress, "GET "+path)
		if err != nil || status != http.StatusOK || !strings.Contains(body, want) {
			t.Errorf("%s: %d, %v, or no %q", path, status, err, want)
		}
	}
	if info, err := os.Stat(bootstrap.AdminSocket(p.dir)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the admin socket: %v, %v", info, err)
	}
}

func TestAdminPortOnlyReads(t *testing.T) {
	t.Parallel()
	authority, p := newAuthority(t), newProxy(t)
	p.HealthAddress, p.AdminPort = "", uint16(testkit.FreePort(t))
	p.serve(authority.ServerTLS())
	p.start(credentials(t, authority))
	p.await("/ready", "LIVE")
	address := fmt.Sprint("127.0.0.1:", p.AdminPort)

	for path, want := range map[string]string{
		"/certs": "serial_number", "/clusters": "pennant_xds::", "/config_dump?include_eds": "dynamic_active_secrets",
		"/listeners": "pennant_admin::" + address, "/memory": "heap_size", "/ready": "LIVE", "/runtime": "layers",
		"/server_info": "command_line_options", "/stats": "server.live: 1", "/stats/prometheus": "envoy_server_live",
	} {
		status, body, err := send("tcp", address, "GET "+path)
		if err != nil || status != http.StatusOK || !strings.Contains(body, want) || strings.Contains(body, "PRIVATE KEY") {
			t.Errorf("%s: %d, %v, a key, or no %q", path, status, err, want)
		}
	}
	for _, line := range []string{
		"GET /", "GET /quitquitquit", "GET /heap_dump", "GET /runtime_modify?a=b", "GET /stats/../logging",
		"POST /runtime", "POST /runtime_modify?a=b", "POST /quitquitquit", "POST /drain_listeners", "POST /reset_counters",
	} {
		if status, body, err := send("tcp", address, line); err != nil || status != http.StatusNotFound || body != "" {
			t.Errorf("%s: %d %q, %v", line, status, body, err)
		}
	}
}

func TestRunningEnvoyTakesNewCredentials(t *testing.T) {
	t.Parallel()
	p := newProxy(t)
	// Each round has a CA of its own, so only its certificate, key and trust will do.
	for round := range 3 {
		authority := newAuthority(t)
		port := testkit.FreePort(t)
		stop := p.serve(authority.ServerTLS(), echoListener(t, port))
		if round == 0 {
			p.start(credentials(t, authority))
		} else {
			must(t, bootstrap.WriteDir(p.dir, p.Options, credentials(t, authority)))
		}
		p.await("/listeners", fmt.Sprintf("echo::127.0.0.1:%d", port))
		stop()
	}
}

func TestEnvoyVerifiesTheServerName(t *testing.T) {
	t.Parallel()
	authority, p := newAuthority(t), newProxy(t)
	ca, err := authority.Generate()
	must(t, err)
	authority.Observe(ca)
	// A leaf of the right CA, for another name. It borrows the CA's key.
	misnamed, err := tls.X509KeyPair(ca.Data["tls.crt"], ca.Data["tls.key"])
	must(t, err)
	leaf := &x509.Certificate{DNSNames: []string{"other.pennant.dev"}, NotBefore: misnamed.Leaf.NotBefore, NotAfter: misnamed.Leaf.NotAfter}
	misnamed.Certificate[0], err = x509.CreateCertificate(rand.Reader, leaf, misnamed.Leaf, misnamed.Leaf.PublicKey, misnamed.PrivateKey)
	must(t, err)
	p.serve(&tls.Config{Certificates: []tls.Certificate{misnamed}, ClientAuth: tls.RequireAndVerifyClientCert})
	p.start(credentials(t, authority))
	p.await("/stats?filter=pennant_xds.ssl", "fail_verify_san: [1-9]")

	told := newProxy(t)
	told.XDSAddress, told.ServerName = p.XDSAddress, "other.pennant.dev"
	told.start(credentials(t, authority))
	told.await("/stats?filter=pennant_xds.ssl", "handshake: [1-9]")
}

func TestManyConnections(t *testing.T) {
	t.Parallel()
	authority, p, port := newAuthority(t), newProxy(t), testkit.FreePort(t)
	p.serve(authority.ServerTLS(), echoListener(t, port))
	p.start(credentials(t, authority))
	p.await("/ready", "LIVE")
	for range 6000 {
		conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		must(t, echo(conn))
	}
}

func TestFullHeapShedsLoadButStaysReady(t *testing.T) {
	t.Parallel()
	authority, p, port := newAuthority(t), newProxy(t), testkit.FreePort(t)
	p.HeapLimit = 1 << 20
	p.serve(authority.ServerTLS(), echoListener(t, port))
	p.start(credentials(t, authority))
	p.await("/ready", "LIVE")
	p.await("/stats?filter=overload", "reject_incoming_connections.active: 1")
	testkit.Eventually(t, func() error {
		conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
		must(t, err)
		defer func() { _ = conn.Close() }()
		if echo(conn) == nil {
			return fmt.Errorf("port %d still serves", port)
		}
		return nil
	})
	if status, _, err := send("tcp", p.HealthAddress, "GET /ready"); status != http.StatusOK {
		t.Errorf("readiness: %d, %v", status, err)
	}
}
