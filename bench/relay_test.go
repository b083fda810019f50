package bench_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"os"
	"testing"
	"time"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/pki"
	relays "github.com/pennant/pennant/internal/relay"
	"github.com/pennant/pennant/xds"
)

// BenchmarkRelay is the delta fan-out under mutual TLS: from a central replica
// to its own clients, and to those of a relay, each in a process of its own. The
// server's CPU time is that of both processes.
func BenchmarkRelay(b *testing.B) {
	clusters := size(1000)
	for _, clients := range []int{1, size(500)} {
		for _, path := range []string{"direct", "relayed"} {
			b.Run(fmt.Sprintf("clients=%d/clusters=%d/path=%s", clients, clusters, path), func(b *testing.B) {
				a, hop := newRelayAudience(b, shape{1, clusters, true}, clients, path == "relayed")
				a.join(10)
				var samples int
				var elapsed time.Duration
				var central, second usage
				work := func() {
					central = a.server.measure(func() {
						start := time.Now()
						samples = repeat(b, 2*time.Second, a.change)
						elapsed = time.Since(start)
					})
				}
				if hop == nil {
					work()
				} else {
					second = hop.measure(work)
				}
				reportMeans(b, elapsed, central.cpu+second.cpu, samples)
				b.ReportMetric(float64(central.cpu)/float64(samples), "central-cpu-ns/op")
			})
		}
	}
}

func TestARelayDeliversEveryChange(t *testing.T) {
	a, _ := newRelayAudience(t, shape{1, 3, true}, 3, true)
	a.join(3)
	for range 7 {
		a.change()
	}
}

// The child processes learn the CA and the central replica's address from these.
const authorityVariable, upstreamVariable = "PENNANT_BENCH_CA", "PENNANT_BENCH_UPSTREAM"

var relayOwner = fleet.Owner{Kind: "Contour", Namespace: "bench", Name: "relayed", UID: "1"}

// shareAuthority gives later child processes a new CA, and returns how a client dials them.
func shareAuthority(t testing.TB) *tls.Config {
	secret, err := pki.NewAuthority("", slog.Default()).Generate()
	must(t, err)
	encoded, err := json.Marshal(secret)
	must(t, err)
	t.Setenv(authorityVariable, string(encoded))
	own, err := issued((*pki.Authority).Issue)
	must(t, err)
	config, err := own.ClientTLS()
	must(t, err)
	return config
}

func newRelayAudience(t testing.TB, s shape, clients int, relayed bool) (a *audience, hop *serverProcess) {
	config := shareAuthority(t)
	if a = newAudience(t, "central", s, clients); relayed {
		t.Setenv(upstreamVariable, a.server.address)
		hop = startServer(t, "relay", s)
		a.server.address, config.ServerName = hop.address, pki.RelayName(relayOwner)
	}
	a.dialOptions = []grpc.DialOption{grpc.WithTransportCredentials(credentials.NewTLS(config))}
	return a, hop
}

func sharedAuthority() (*pki.Authority, error) {
	var secret corev1.Secret
	err := json.Unmarshal([]byte(os.Getenv(authorityVariable)), &secret)
	authority := pki.NewAuthority("", slog.Default())
	authority.Observe(&secret)
	return authority, err
}

func issued(issue func(*pki.Authority, fleet.Owner) (map[string][]byte, error)) (pki.Holder, error) {
	authority, err := sharedAuthority()
	if err != nil {
		return nil, err
	}
	data, err := issue(authority, relayOwner)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(data[pki.CAKey])
	pair, err := tls.X509KeyPair(data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey])
	return func() (*tls.Certificate, *x509.CertPool, error) { return &pair, roots, nil }, err
}

// centralReplica is a leader that offers its one fleet to proxies and to relays.
type centralReplica struct {
	*pennant
	feeds peer.Feeds
}

func newCentralReplica(s shape) (contender, error) {
	p, err := newPennant(s)
	if err != nil {
		return nil, err
	}
	c := &centralReplica{pennant: p.(*pennant)}
	c.offer()
	return c, nil
}

func (c *centralReplica) offer() {
	id := pki.IdentityOf(relayOwner)
	c.cache.Publish(id.Fleet, id.UID, c.current[0])
	c.feeds.Publish(id, id.Fleet, id.UID, c.current[0])
}

func (c *centralReplica) update(fleet int, a *endpointv3.ClusterLoadAssignment) error {
	defer c.offer()
	return c.pennant.update(fleet, a)
}

func (c *centralReplica) serve(l net.Listener) error {
	authority, err := sharedAuthority()
	if err != nil {
		return err
	}
	peers := peer.Service{Feeds: &c.feeds, Register: peer.NewRegister(func(peer.Sighting) {}), Reporter: peer.NewReporter(), Log: slog.Default()}
	go peers.Register.Run(context.Background())
	s, err := xds.NewServer(c.cache, xds.Options{TLS: authority.ServerTLS(), Identify: pki.Identify, Methods: peers.Methods()})
	if err != nil {
		return err
	}
	return s.Serve(context.Background(), l)
}

// relayProcess gets its changes from upstream, so nothing calls its update.
type relayProcess struct{ contender }

func (relayProcess) serve(l net.Listener) error {
	own, err := issued((*pki.Authority).IssueRelay)
	if err != nil {
		return err
	}
	config := relays.Config{Upstream: os.Getenv(upstreamVariable), Credentials: own, Log: slog.New(slog.DiscardHandler)}
	return relays.New(config).Run(context.Background(), l)
}
