package xds_test

import (
	"crypto/x509/pkix"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	xdstypev3 "github.com/cncf/xds/go/xds/type/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	commonfaultv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/common/fault/v3"
	faultv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/fault/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

const bootstrap = `
node: {id: envoy, cluster: edge}
admin: {address: {socket_address: {address: 127.0.0.1, port_value: %d}}}
dynamic_resources:
  ads_config: {api_type: %s, transport_api_version: V3, grpc_services: [{envoy_grpc: {cluster_name: xds}}]}
  cds_config: {ads: {}, resource_api_version: V3, initial_fetch_timeout: 0s}
  lds_config: {ads: {}, resource_api_version: V3, initial_fetch_timeout: 0s}
static_resources:
  clusters:
  - name: xds
    typed_extension_protocol_options:
      envoy.extensions.upstreams.http.v3.HttpProtocolOptions:
        "@type": type.googleapis.com/envoy.extensions.upstreams.http.v3.HttpProtocolOptions
        explicit_http_config: {http2_protocol_options: {}}
    load_assignment:
      cluster_name: xds
      endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: %d}}}}]}]
`

// startEnvoy returns the port of the admin interface. more adds to the bootstrap.
func startEnvoy(t *testing.T, xdsAddress string, delta bool, more ...string) int {
	admin, api := testkit.FreePort(t), map[bool]string{true: "DELTA_GRPC", false: "GRPC"}[delta]
	testkit.Envoy(t, "--config-yaml", fmt.Sprintf(bootstrap, admin, api, netip.MustParseAddrPort(xdsAddress).Port())+strings.Join(more, ""))
	return admin
}

// site is a listener, a route table and a cluster with one backend, which
// answers with the cluster's name.
type site struct {
	t        *testing.T
	port     int
	client   *http.Client
	backends map[string]netip.AddrPort
}

func newSite(t *testing.T, clusters ...string) *site {
	s := &site{t, testkit.FreePort(t), &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 8}, Timeout: patience}, map[string]netip.AddrPort{}}
	t.Cleanup(s.client.CloseIdleConnections)
	for _, name := range clusters {
		backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, name) }))
		t.Cleanup(backend.Close)
		s.backends[name] = netip.MustParseAddrPort(backend.Listener.Addr().String())
	}
	return s
}

func (s *site) snapshot(cluster string, connectTimeout time.Duration, more ...proto.Message) *snapshot.Snapshot {
	// The delay puts time between choosing a route and using its cluster.
	delay := &hcmv3.HttpFilter{Name: "delay", ConfigType: &hcmv3.HttpFilter_TypedConfig{TypedConfig: xdstest.Any(&faultv3.HTTPFault{
		Delay: &commonfaultv3.FaultDelay{
			FaultDelaySecifier: &commonfaultv3.FaultDelay_FixedDelay{FixedDelay: durationpb.New(10 * time.Millisecond)},
			Percentage:         &typev3.FractionalPercent{Numerator: 50},
		},
	})}}
	// With no timeout, a cluster that is not sent its endpoints warms for ever.
	c := xdstest.Cluster(cluster, connectTimeout)
	c.EdsClusterConfig.EdsConfig.InitialFetchTimeout = durationpb.New(0)
	return xdstest.Snapshot(s.t, append(more, xdstest.HTTPListener("web", s.port, "routes", delay),
		xdstest.Routes("routes", cluster), c, xdstest.Endpoints(cluster, s.backends[cluster]))...)
}

func (s *site) get(port int, path string) (string, error) {
	response, err := s.client.Get(fmt.Sprintf("http://127.0.0.1:%d%s", port, path))
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}

// await waits until a page has, or does not have, some text.
func (s *site) await(port int, path, text string, present bool) {
	s.t.Helper()
	testkit.Eventually(s.t, func() error {
		body, err := s.get(port, path)
		if err == nil && strings.Contains(body, text) != present {
			err = fmt.Errorf("%s is %q; want %q in it: %v", path, body, text, present)
		}
		return err
	})
}

func (s *site) awaitStatus(port, code int) {
	s.t.Helper()
	testkit.Eventually(s.t, func() error {
		if _, err := s.get(port, "/"); err == nil || !strings.HasPrefix(err.Error(), fmt.Sprint(code)) {
			return fmt.Errorf("want status %d, but a request ends with: %w", code, err)
		}
		return nil
	})
}

// load sends requests until the returned function is called. Any failure fails the test.
func (s *site) load() (stop func()) {
	var stopped atomic.Bool
	var served atomic.Int64
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() {
			for !stopped.Load() {
				if _, err := s.get(s.port, "/"); err != nil {
					s.t.Errorf("after %d requests: %v", served.Load(), err)
					return
				}
				served.Add(1)
			}
		})
	}
	return func() {
		stopped.Store(true)
		clients.Wait()
		s.t.Logf("%d requests were served", served.Load())
	}
}

func TestEnvoyWarmsAChangedClusterAtOnce(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, web := serve(t, xds.Options{}), newSite(t, "blue")
		s.Publish("edge", "1", nil)
		admin := startEnvoy(t, s.address, delta)
		s.await(t, func(p xds.ProxyState) bool { return p.Connected })
		s.program(t, web.snapshot("blue", time.Second))
		web.await(web.port, "/", "blue", true)

		s.program(t, web.snapshot("blue", 7*time.Second))
		web.await(admin, "/config_dump?resource=dynamic_active_clusters", `"connect_timeout": "7s"`, true)
	})
}

func TestEnvoyMovesARouteWithoutFailingARequest(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		var names []string
		for i := range 30 {
			names = append(names, fmt.Sprintf("backend-%02d", i))
		}
		s, web := serve(t, xds.Options{RemovalGrace: 3 * time.Second}), newSite(t, names...)
		s.Publish("edge", "1", web.snapshot(names[0], time.Second))
		admin := startEnvoy(t, s.address, delta)
		web.await(web.port, "/", names[0], true)

		defer web.load()()
		for _, name := range names[1:] {
			s.program(t, web.snapshot(name, time.Second))
			web.await(web.port, "/", name, true)
		}
		// A burst, in which changes overtake each other's acknowledgements.
		for _, name := range names {
			s.Publish("edge", "1", web.snapshot(name, 2*time.Second))
		}
		s.program(t, web.snapshot(names[0], time.Second))
		web.await(admin, "/stats?filter=active_clusters", "cluster_manager.active_clusters: 2\n", true)

		// A cluster that was removed serves again when it is restored.
		s.program(t, web.snapshot(names[1], time.Second))
		web.await(web.port, "/", names[1], true)
	})
}

func TestEnvoyFollowsChangesMadeWhileTheServerWasAway(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		address := xdstest.Loopback(testkit.FreePort(t)).String()
		s, web := serveAt(t, address, xds.NewCache(), xds.Options{}), newSite(t, "blue", "green")
		s.Publish("edge", "1", web.snapshot("blue", time.Second))
		startEnvoy(t, address, delta)
		web.await(web.port, "/", "blue", true)

		defer web.load()()
		for _, next := range []*snapshot.Snapshot{
			web.snapshot("blue", time.Second), web.snapshot("blue", 2*time.Second), web.snapshot("green", time.Second),
		} {
			s.stop()
			cache := s.Cache // In state of the world, only the cache knows what went.
			if delta {
				cache = xds.NewCache()
			}
			cache.Publish("edge", "1", next)
			s = serveAt(t, address, cache, xds.Options{})
			s.program(t, next)
		}
		web.await(web.port, "/", "green", true)
	})
}

func TestEnvoyRejectionIsReportedAndClears(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, web := serve(t, xds.Options{}), newSite(t, "blue")
		good := web.snapshot("blue", time.Second)
		s.Publish("edge", "1", good)
		admin := startEnvoy(t, s.address, delta)
		s.program(t, good)

		taken, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer func() { _ = taken.Close() }()
		unbindable := xdstest.HTTPListener("unbindable", taken.Addr().(*net.TCPAddr).Port, "routes")
		innocent := testkit.FreePort(t)

		for _, c := range []struct {
			bad    *snapshot.Snapshot
			typ    snapshot.Type
			reason string
		}{
			{web.snapshot("blue", time.Second, unbindable, xdstest.HTTPListener("innocent", innocent, "routes")), snapshot.Listener, "cannot bind"},
			{web.snapshot("blue", 2*time.Second, impossibleCluster()...), snapshot.Cluster, "no-such-cipher"},
		} {
			s.Publish("edge", "1", c.bad)
			p := s.await(t, func(p xds.ProxyState) bool { return strings.Contains(p.Rejection.Message, c.reason) })
			if p.Rejection.Type != c.typ || p.Rejection.Config != c.bad.ConfigHash() || p.Config != good.ConfigHash() {
				t.Errorf("the state is %+v, want the %s of %s rejected and %s running", p, c.typ, c.bad.ConfigHash(), good.ConfigHash())
			}
			s.program(t, good)
			web.await(web.port, "/", "blue", true)
			web.await(admin, "/listeners", "innocent", false)
			web.await(admin, "/config_dump?resource=dynamic_active_clusters", `"connect_timeout": "1s"`, true)
		}
	})
}

func tlsSocket(context proto.Message) *corev3.TransportSocket {
	return &corev3.TransportSocket{Name: "tls", ConfigType: &corev3.TransportSocket_TypedConfig{TypedConfig: xdstest.Any(context)}}
}

func TestEnvoyIsSentASecretAgainWhenItsSourceChanges(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, web := serve(t, xds.Options{}), newSite(t, "blue")
		certificate, key := xdstest.PEM(t, xdstest.NewAuthority(t).Issue(t, pkix.Name{}, time.Hour))
		secret := &tlsv3.Secret{Name: "certificate", Type: &tlsv3.Secret_TlsCertificate{TlsCertificate: &tlsv3.TlsCertificate{
			CertificateChain: &corev3.DataSource{Specifier: &corev3.DataSource_InlineString{InlineString: certificate}},
			PrivateKey:       &corev3.DataSource{Specifier: &corev3.DataSource_InlineString{InlineString: key}},
		}}}
		port := testkit.FreePort(t)
		secure := func(version corev3.ApiVersion) *listenerv3.Listener {
			source, l := xdstest.ADS(), xdstest.HTTPListener("secure", port, "routes")
			source.ResourceApiVersion, source.InitialFetchTimeout = version, durationpb.New(0)
			l.FilterChains[0].TransportSocket = tlsSocket(&tlsv3.DownstreamTlsContext{CommonTlsContext: &tlsv3.CommonTlsContext{
				TlsCertificateSdsSecretConfigs: []*tlsv3.SdsSecretConfig{{Name: "certificate", SdsConfig: source}},
			}})
			return l
		}
		s.Publish("edge", "1", web.snapshot("blue", time.Second, secret, secure(corev3.ApiVersion_V3)))
		admin := startEnvoy(t, s.address, delta)
		web.await(admin, "/ready", "LIVE", true)

		s.program(t, web.snapshot("blue", time.Second, secret, secure(corev3.ApiVersion_AUTO)))
		web.await(admin, "/stats?filter=listeners_warming", "total_listeners_warming: 0", true)
	})
}

func TestEnvoyRejectionLeavesNoKeyBehind(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, web := serve(t, xds.Options{}), newSite(t, "blue")
		_, key := xdstest.PEM(t, xdstest.NewAuthority(t).Issue(t, pkix.Name{}, time.Hour))
		quoted, err := json.Marshal(key)
		must(t, err)
		// Only Envoy looks inside a TypedStruct, so only it finds the empty name.
		var context structpb.Struct
		must(t, context.UnmarshalJSON(fmt.Appendf(nil, `{"common_tls_context": {
			"tls_certificates": [{"private_key": {"inline_string": %s}}],
			"validation_context": {"match_typed_subject_alt_names": [{"san_type": "DNS", "matcher": {"prefix": ""}}]}}}`, quoted)))
		c := xdstest.Cluster("invalid", time.Second)
		c.TransportSocket = tlsSocket(&xdstypev3.TypedStruct{
			TypeUrl: "type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext", Value: &context,
		})
		s.Publish("edge", "1", web.snapshot("blue", time.Second, c, xdstest.Endpoints("invalid")))
		startEnvoy(t, s.address, delta)

		message := s.await(t, func(p xds.ProxyState) bool { return p.Rejection.Message != "" }).Rejection.Message
		t.Log(message)
		if !strings.Contains(message, "[redacted]") || !strings.Contains(message, "Prefix: value length") || strings.Contains(message, "goo.gle") {
			t.Errorf("the message is %q; want the reason without the resource", message)
		}
		for _, line := range strings.Split(key, "\n")[1:3] {
			if all := fmt.Sprint(s.reports(), s.logged()); strings.Contains(all, line[40:]) {
				t.Errorf("the key is in %s", all)
			}
		}
	})
}
