package diff_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

// gateway is an EnvoyConfig with one listener on three ports: those of the chains "a" and "b", and one for the default chain.
type gateway struct {
	ports                map[string]int
	backend              uint16
	chains               []chain
	defaultPrefix        string // empty for no listener at all
	bufferLimit, timeout int
}

type chain struct {
	name, statPrefix string
	port             int
}

func (g gateway) manifest() string {
	address := func(port int) string {
		return fmt.Sprintf("{socket_address: {address: 127.0.0.1, port_value: %d}}", port)
	}
	filters := func(statPrefix string) string {
		return `[{name: tcp, typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy, cluster: web, stat_prefix: ` + statPrefix + `}}]`
	}
	text := fmt.Sprintf(`
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: gateway}
spec:
  nodeID: gateway
  resources:
  - type: cluster
    value:
      name: web
      connect_timeout: %ds
      load_assignment: {cluster_name: web, endpoints: [{lb_endpoints: [{endpoint: {address: %s}}]}]}
`, g.timeout, address(int(g.backend)))
	if g.defaultPrefix == "" {
		return text
	}
	var chains []string
	for _, c := range g.chains {
		chains = append(chains, fmt.Sprintf("{name: %s, filter_chain_match: {destination_port: %d}, filters: %s}", c.name, c.port, filters(c.statPrefix)))
	}
	return text + fmt.Sprintf(`  - type: listener
    value:
      name: web
      address: %s
      additional_addresses: [{address: %s}, {address: %s}]
      per_connection_buffer_limit_bytes: %d
      filter_chains: [%s]
      default_filter_chain: {filters: %s}
`, address(g.ports["a"]), address(g.ports["b"]), address(g.ports["default"]), g.bufferLimit, strings.Join(chains, ", "), filters(g.defaultPrefix))
}

func testDrains(s *site) {
	g := gateway{ports: map[string]int{}, backend: (&webtest.Backend{Name: "web"}).Start(s.T).Address.Port(), defaultPrefix: "d1", bufferLimit: 32768, timeout: 5}
	all := []string{"a", "b", "default"}
	for _, name := range all {
		g.ports[name] = testkit.FreePort(s.T)
	}
	g.chains = []chain{{"a", "a1", g.ports["a"]}, {"b", "b1", g.ports["b"]}}
	s.apply(g.manifest(), "--server-side")
	envoy := testenv.EnvoyIn(s.T, s.api.Bootstrap(s.T, "envoyconfig/"+s.namespace+"/gateway", s.replica.XDS), "--drain-time-s", "1")
	s.awaitProgrammed("Programmed")
	testRollback(s, g.manifest())

	for _, step := range []struct {
		edit              func()
		change            string
		closes            []string
		modified, inPlace int
	}{
		{func() { g.chains[0].statPrefix = "a2" }, `listener/web: changed; DRAINS 1 of 3 filter chains: "a"`, []string{"a"}, 1, 1},
		{func() { g.chains = []chain{{"c", "c1", 1}, g.chains[1], g.chains[0]} }, "listener/web: changed", nil, 1, 1},
		{func() { g.defaultPrefix = "d2" }, "listener/web: changed; DRAINS 1 of 4 filter chains: default_filter_chain", []string{"default"}, 1, 1},
		{func() { g.timeout++ }, "cluster/web: changed; its upstream connections are replaced as they fall idle", nil, 0, 0},
		{func() { g.bufferLimit *= 2 }, "listener/web: changed; DRAINS the whole listener", all, 1, 0},
		{func() { g.chains = nil }, "listener/web: changed; DRAINS the whole listener", all, 1, 0},
		{func() { g.defaultPrefix = "" }, "listener/web: removed; DRAINS the whole listener", all, 0, 0},
	} {
		open := map[string]net.Conn{}
		for name, port := range g.ports {
			conn, err := net.Dial("tcp", testenv.Loopback(port))
			testkit.Must(s.T, err)
			s.Cleanup(func() { _ = conn.Close() })
			testkit.Must(s.T, request(conn))
			open[name] = conn
		}
		modified, inPlace := envoy.Stat("listener_manager.listener_modified"), envoy.Stat("listener_manager.listener_in_place_updated")

		step.edit()
		predicted := s.diff(1, g.manifest()).changes(step.change).predicted()
		s.apply(g.manifest(), "--server-side")
		s.awaitStatus(envoyConfig, "gateway", predicted, "snapshotHash")
		s.awaitProgrammed("Programmed")

		testkit.Eventually(s.T, func() error {
			if n := envoy.Stat("listener_manager.total_listeners_draining") + envoy.Stat("listener_manager.total_filter_chains_draining"); n > 0 {
				return fmt.Errorf("%d still drain", n)
			}
			return nil
		})
		for name, conn := range open {
			if err := request(conn); (err != nil) != slices.Contains(step.closes, name) {
				s.Errorf("%s: the connection to %q gives %v, and only those to %q should be closed", step.change, name, err, step.closes)
			}
		}
		modified, inPlace = envoy.Stat("listener_manager.listener_modified")-modified, envoy.Stat("listener_manager.listener_in_place_updated")-inPlace
		if modified != step.modified || inPlace != step.inPlace {
			s.Errorf("%s: Envoy modified %d listeners, %d in place; want %d and %d", step.change, modified, inPlace, step.modified, step.inPlace)
		}
	}
}

// testRollback proposes what Envoy has rejected before.
func testRollback(s *site, good string) {
	bad := s.edited(good, "name: web\n      address:", "name: web\n      listener_filters: [{name: no.such.filter}]\n      address:")
	s.apply(bad, "--server-side")
	s.awaitProgrammed("RolledBack")
	s.apply(good, "--server-side")
	s.awaitProgrammed("Programmed")
	s.diff(3, bad).changes().complains("every proxy rejected the configuration, so the last good one is served", "no.such.filter")
}

func (s *site) awaitProgrammed(reason string) {
	s.Helper()
	testenv.Await(s.T, s.api, s.namespace, "gateway", &marin3r.EnvoyConfig{}, func(ec *marin3r.EnvoyConfig) error {
		c := meta.FindStatusCondition(ec.Status.Conditions, "Programmed")
		if c == nil || c.ObservedGeneration != ec.Generation || c.Reason != reason || ec.Status.AcceptedRevision == "" {
			return fmt.Errorf("got %v, want %s at generation %d", c, reason, ec.Generation)
		}
		return nil
	})
}

func request(conn net.Conn) error {
	if err := conn.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		return err
	}
	if _, err := io.WriteString(conn, "GET / HTTP/1.1\r\nHost: web\r\n\r\n"); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return err
	}
	return response.Body.Close() // which reads the rest
}
