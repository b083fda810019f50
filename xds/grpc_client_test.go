package xds_test

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
	grpcxds "google.golang.org/grpc/xds"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
)

const grpcTarget = "shop:443"

// grpcChannel is grpc-go's own xDS client, in the fleet "edge".
type grpcChannel struct {
	t      *testing.T
	ctx    context.Context
	client healthv1.HealthClient
}

func dialThroughXDS(t *testing.T, s *server, creds string) grpcChannel {
	resolver, err := grpcxds.NewXDSResolverWithConfigForTesting(fmt.Appendf(nil, `{
		"node": {"id": "grpc", "cluster": "edge"},
		"xds_servers": [{"server_uri": "passthrough:///localhost:%d", "channel_creds": [%s]}]
	}`, netip.MustParseAddrPort(s.address).Port(), creds))
	must(t, err)
	conn, err := grpc.NewClient("xds:///"+grpcTarget, grpc.WithResolvers(resolver), grpc.WithNoProxy(),
		grpc.WithTransportCredentials(insecure.NewCredentials()))
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	conn.Connect()
	return grpcChannel{t, t.Context(), healthv1.NewHealthClient(conn)}
}

const grpcPlainText = `{"type": "insecure"}`

func grpcMutualTLS(t *testing.T, authority *xdstest.Authority) string {
	dir := t.TempDir()
	save := func(name, text string) string {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		return filepath.Join(dir, name)
	}
	certificate, key := xdstest.PEM(t, authority.Issue(t, subject("edge", "1"), time.Hour))
	return fmt.Sprintf(`{"type": "tls", "config": {"ca_certificate_file": %q, "certificate_file": %q, "private_key_file": %q}}`,
		save("ca.crt", authority.PEM()), save("tls.crt", certificate), save("tls.key", key))
}

// call returns the backend that answered.
func (c grpcChannel) call() (netip.AddrPort, error) {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	var p peer.Peer
	if _, err := c.client.Check(ctx, &healthv1.HealthCheckRequest{}, grpc.Peer(&p)); err != nil {
		return netip.AddrPort{}, err
	}
	return netip.ParseAddrPort(p.Addr.String())
}

// awaitBackends waits until a round of calls reaches these backends and no other.
func (c grpcChannel) awaitBackends(want ...netip.AddrPort) {
	c.t.Helper()
	testkit.Eventually(c.t, func() error {
		seen := map[netip.AddrPort]bool{}
		for range 2 * len(want) {
			backend, err := c.call()
			if err != nil {
				return err
			}
			seen[backend] = true
		}
		if len(seen) != len(want) || slices.ContainsFunc(want, func(b netip.AddrPort) bool { return !seen[b] }) {
			return fmt.Errorf("calls reach %v, want %v", slices.Collect(maps.Keys(seen)), want)
		}
		return nil
	})
}

func (c grpcChannel) awaitFailure(reason string) {
	c.t.Helper()
	testkit.Eventually(c.t, func() error {
		if _, err := c.call(); status.Code(err) != codes.Unavailable || !strings.Contains(err.Error(), reason) {
			return fmt.Errorf("want UNAVAILABLE with %q, but a call ends with: %w", reason, err)
		}
		return nil
	})
}

// load makes calls until the returned function is called. A failure fails the
// test, unless its message starts with an excuse.
func (c grpcChannel) load(excuses ...string) (stop func()) {
	var stopped atomic.Bool
	var served, excused atomic.Int64
	var callers sync.WaitGroup
	for range 2 {
		callers.Go(func() {
			for !stopped.Load() {
				switch _, err := c.call(); {
				case err == nil:
					served.Add(1)
				case slices.ContainsFunc(excuses, func(e string) bool { return strings.HasPrefix(status.Convert(err).Message(), e) }):
					excused.Add(1)
				default:
					c.t.Errorf("after %d calls: %v", served.Load(), err)
					return
				}
			}
		})
	}
	return func() {
		stopped.Store(true)
		callers.Wait()
		c.t.Logf("%d calls were served, and %d failed with an excuse", served.Load(), excused.Load())
	}
}

func grpcBackend(t *testing.T) netip.AddrPort {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	s := grpc.NewServer()
	healthv1.RegisterHealthServer(s, health.NewServer())
	go func() { _ = s.Serve(l) }()
	t.Cleanup(s.Stop)
	return netip.MustParseAddrPort(l.Addr().String())
}

// grpcConfig is all that the channel needs, open to changes.
type grpcConfig struct {
	manager   *hcmv3.HttpConnectionManager
	routes    *routev3.RouteConfiguration
	cluster   *clusterv3.Cluster
	endpoints *endpointv3.ClusterLoadAssignment
}

// newGRPCConfig takes its assignment from the code that makes a load balancer's.
func newGRPCConfig(t *testing.T, cluster string, backends ...netip.AddrPort) grpcConfig {
	assignment, err := envoy.Assignment(cluster, backends)
	must(t, err)
	m, err := assignment.Message()
	must(t, err)
	c := grpcConfig{xdstest.HTTPManager("grpc", "routes"), xdstest.Routes("routes", cluster), xdstest.Cluster(cluster, time.Second), m.(*endpointv3.ClusterLoadAssignment)}
	c.routes.VirtualHosts[0].Domains = []string{grpcTarget}
	return c
}

func (c grpcConfig) snapshot(t *testing.T, more ...proto.Message) *snapshot.Snapshot {
	listener := &listenerv3.Listener{Name: grpcTarget, ApiListener: &listenerv3.ApiListener{ApiListener: xdstest.Any(c.manager)}}
	return xdstest.Snapshot(t, append(more, listener, c.routes, c.cluster, c.endpoints)...)
}
