package xds_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

func TestEnvoyThatReconnectsWhileAClusterWarmsFailsNoRequest(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		t.Parallel()
		address := xdstest.Loopback(testkit.FreePort(t)).String()
		s, web := serveAt(t, address, xds.NewCache(), xds.Options{}), newSite(t, "blue")
		s.Publish("edge", "1", web.snapshot("blue", time.Second))
		admin := startEnvoy(t, address, delta)
		web.await(web.port, "/", "blue", true)

		// A cluster warms until its first health check ends.
		healthy := make(chan struct{})
		backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-healthy:
				_, _ = io.WriteString(w, "green")
			case <-r.Context().Done():
			}
		}))
		t.Cleanup(backend.Close)
		pass := sync.OnceFunc(func() { close(healthy) })
		defer pass()
		checked := xdstest.Cluster("green", time.Second)
		checked.HealthChecks = []*corev3.HealthCheck{fromYAML(t, &corev3.HealthCheck{},
			`{timeout: 600s, interval: 600s, healthy_threshold: 1, unhealthy_threshold: 1, http_health_check: {path: /}}`)}
		web.backends["green"] = netip.MustParseAddrPort(backend.Listener.Addr().String())
		next := web.snapshot("green", time.Second).Apply([]*snapshot.Resource{xdstest.Resource(t, checked)}, nil)

		defer web.load()()
		s.Publish("edge", "1", next)
		web.await(admin, "/stats?filter=green.update_success", "update_success: 1\n", true)
		s.stop()
		s = serveAt(t, address, s.Cache, xds.Options{})
		web.await(admin, "/stats?filter=green.update_success", "update_success: 1\n", false)
		for range 20 {
			web.await(web.port, "/", "blue", true)
		}
		pass()
		s.program(t, next)
		web.await(web.port, "/", "green", true)
	})
}
