package xds_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

func clusterNamed(t *testing.T, name string) *snapshot.Snapshot {
	return xdstest.Snapshot(t, xdstest.Cluster(name, time.Second))
}

func TestOptionsMustChooseTLSOrInsecure(t *testing.T) {
	identify := func(*x509.Certificate) (xds.Identity, error) { return xds.Identity{}, errors.New("unused") }
	for name, options := range map[string]xds.Options{
		"neither":        {},
		"both":           {Insecure: true, TLS: &tls.Config{}, Identify: identify},
		"no Identify":    {TLS: &tls.Config{}},
		"negative grace": {Insecure: true, RemovalGrace: -1},
	} {
		if _, err := xds.NewServer(xds.NewCache(), options); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// elsewhere is a loopback listener that claims another address.
type elsewhere struct{ net.Listener }

func (elsewhere) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero, Port: 18000} }

func TestPlainTextNeedsALoopbackListener(t *testing.T) {
	s, err := xds.NewServer(xds.NewCache(), xds.Options{Insecure: true})
	must(t, err)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	if err := s.Serve(streamContext(t), elsewhere{l}); err == nil || !strings.Contains(err.Error(), "loopback") {
		t.Errorf("Serve returned %v", err)
	}
}

func TestAStreamFollowsTheLifeOfItsFleet(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Options{})
		conn, o := s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}
		ended(t, subscribe(t, conn, o, snapshot.Cluster), codes.NotFound)

		s.Publish("edge", "1", nil)
		c := subscribe(t, conn, o, snapshot.Cluster)
		s.await(t, func(p xds.ProxyState) bool { return p.Connected })
		first := clusterNamed(t, "first")
		s.Publish("edge", "1", first)
		receive(t, c, "first")

		s.Publish("edge", "1", nil)
		if s.Snapshot("edge") != first {
			t.Error("a nil snapshot replaced the one before it")
		}
		s.Publish("edge", "2", nil)
		ended(t, c, codes.PermissionDenied)
		if s.Snapshot("edge") != nil {
			t.Error("a new fleet has the snapshot of the old one")
		}

		s.Publish("edge", "2", clusterNamed(t, "second"))
		c = subscribe(t, conn, o, snapshot.Cluster)
		receive(t, c, "second")
		s.Remove("edge")
		ended(t, c, codes.NotFound)
	})
}

// askBare sends requests with only a type and a node, and returns the first response as text.
func askBare(t *testing.T, s *server, delta bool, requests ...*discoveryv3.DiscoveryRequest) (string, error) {
	ads := discoveryv3.NewAggregatedDiscoveryServiceClient(s.dial(t, nil))
	if delta {
		stream, err := ads.DeltaAggregatedResources(streamContext(t))
		must(t, err)
		for _, r := range requests {
			must(t, stream.Send(&discoveryv3.DeltaDiscoveryRequest{TypeUrl: r.GetTypeUrl(), Node: r.GetNode()}))
		}
		r, err := stream.Recv()
		return r.String(), err
	}
	stream, err := ads.StreamAggregatedResources(streamContext(t))
	must(t, err)
	for _, r := range requests {
		must(t, stream.Send(r))
	}
	r, err := stream.Recv()
	return r.String(), err
}

func TestOnlyTheFirstRequestNeedsANode(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Options{})
		s.Publish("edge", "1", clusterNamed(t, "mine"))
		s.Publish("other", "1", clusterNamed(t, "theirs"))
		if _, err := askBare(t, s, delta, &discoveryv3.DiscoveryRequest{TypeUrl: snapshot.Cluster.URL()}); status.Code(err) != codes.InvalidArgument {
			t.Errorf("without a node: %v", err)
		}
		for _, later := range []*corev3.Node{nil, {Cluster: "other"}} {
			r, err := askBare(t, s, delta,
				&discoveryv3.DiscoveryRequest{TypeUrl: "type.googleapis.com/unknown", Node: &corev3.Node{Cluster: "edge", Id: strings.Repeat("é\n", 1000)}},
				&discoveryv3.DiscoveryRequest{TypeUrl: snapshot.Cluster.URL(), Node: later},
			)
			if err != nil || !strings.Contains(r, "mine") || strings.Contains(r, "theirs") {
				t.Errorf("received %s and %v", r, err)
			}
		}
		if node := s.reports()[0].Node; len(node) > 256 || strings.Contains(node, "\n") || !strings.HasPrefix(node, "é") {
			t.Errorf("the node is reported as %q", node)
		}
	})
}

func TestStreamsOfOneNodeAreIndependent(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, o := serve(t, xds.Options{}), xdstest.Options{Delta: delta, Fleet: "edge", Node: "twin"}
		first := clusterNamed(t, "web")
		s.Publish("edge", "1", first)
		conn := s.dial(t, nil)
		old := subscribe(t, conn, o, snapshot.Cluster)
		must(t, old.Nack(receive(t, old, "web"), "no"))
		rejecting := s.await(t, func(p xds.ProxyState) bool { return p.Rejection.Message == "no" })

		fresh := subscribe(t, s.dial(t, nil), o, snapshot.Cluster)
		must(t, fresh.Ack(receive(t, fresh, "web")))
		if p := s.await(t, func(p xds.ProxyState) bool { return p.Config == first.ConfigHash() }); p.Stream == rejecting.Stream || p.Rejection.Message != "" {
			t.Errorf("the new stream is reported as %+v, and the old one as %+v", p, rejecting)
		}
		must(t, conn.Close())
		s.await(t, func(p xds.ProxyState) bool {
			return !p.Connected && p.Stream == rejecting.Stream && p.Rejection.Message == "no"
		})
		s.Publish("edge", "1", xdstest.Snapshot(t, xdstest.Cluster("web", time.Hour)))
		receive(t, fresh, "web")
	})
}

func TestFullStateIsNeverSplit(t *testing.T) {
	var messages []proto.Message
	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		c := xdstest.Cluster(name, time.Second)
		c.AltStatName = strings.Repeat("z", 600<<10)
		messages = append(messages, c)
	}
	s := serve(t, xds.Options{})
	s.Publish("edge", "1", xdstest.Snapshot(t, messages...))
	receive(t, subscribe(t, s.dial(t, nil), xdstest.Options{Fleet: "edge"}, snapshot.Cluster), "a", "b", "c", "d", "e", "f")
}

func TestOnProxyReportsChangesOnly(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Options{})
		edition := func(timeout time.Duration, port int) *snapshot.Snapshot {
			return xdstest.Snapshot(t, xdstest.Cluster("web", timeout), xdstest.Endpoints("web", xdstest.Loopback(port)))
		}
		good, bad := edition(time.Second, 1), edition(time.Hour, 20)
		s.Publish("edge", "1", good)
		c := subscribe(t, s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge", Node: "proxy"}, snapshot.Cluster)
		must(t, c.Ack(receive(t, c, "web")))
		must(t, c.Subscribe(snapshot.Endpoint, "web"))
		must(t, c.Ack(receive(t, c, "web")))
		for port := 2; port <= 20; port++ {
			s.Publish("edge", "1", edition(time.Second, port))
			must(t, c.Ack(receive(t, c, "web")))
		}
		s.Publish("edge", "1", bad)
		must(t, c.Nack(receive(t, c, "web"), "too\nslow"))
		s.await(t, func(p xds.ProxyState) bool { return p.Rejection.Message != "" })
		s.stop()

		got := s.reports()
		connected := xds.ProxyState{Fleet: "edge", UID: "1", Stream: got[0].Stream, Node: "proxy", Connected: true}
		running := connected
		running.Config = good.ConfigHash()
		rejecting := running
		rejecting.Rejection = xds.Rejection{Type: snapshot.Cluster, Config: bad.ConfigHash(), Message: "too slow"}
		gone := rejecting
		gone.Connected = false
		if diff := cmp.Diff([]xds.ProxyState{connected, running, rejecting, gone}, got); diff != "" {
			t.Errorf("reports (-want +got):\n%s", diff)
		}
	})
}

// bulky returns about 600 KB of endpoints, which differ with the revision.
func bulky(name string, revision int) proto.Message {
	a := xdstest.Endpoints(name, netip.AddrPortFrom(netip.IPv6Loopback(), uint16(1+revision)))
	a.Endpoints[0].Locality = &corev3.Locality{Zone: strings.Repeat("z", 600<<10)}
	return a
}

func TestAFrozenProxyDelaysNobodyAndSkipsAhead(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		const revisions = 100
		s, o := serve(t, xds.Options{}), xdstest.Options{Delta: delta, Fleet: "edge"}
		s.Publish("edge", "1", xdstest.Snapshot(t, bulky("web", 0)))
		frozen, abandoned := subscribe(t, s.dial(t, nil), o, snapshot.Endpoint, "web"), subscribe(t, s.dial(t, nil), o, snapshot.Endpoint, "web")
		live := subscribe(t, s.dial(t, nil), o, snapshot.Endpoint, "web")
		receive(t, frozen, "web")
		receive(t, abandoned, "web")
		last := receive(t, live, "web")
		for revision := range revisions {
			s.Publish("edge", "1", xdstest.Snapshot(t, bulky("web", 1+revision)))
			must(t, live.Ack(last))
			last = receive(t, live, "web")
		}
		responses := 1
		for r := receive(t, frozen, "web"); r.Version != last.Version; r = receive(t, frozen, "web") {
			responses++
		}
		if responses > revisions/2 {
			t.Errorf("the frozen proxy had %d responses queued", responses)
		}
		s.stop() // With a write to the abandoned stream still blocked.
	})
}

func TestALargeResponseIsSplit(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		var names []string
		var messages []proto.Message
		for i := range 12 {
			names = append(names, fmt.Sprint("web", i))
			messages = append(messages, bulky(names[i], 0))
		}
		s := serve(t, xds.Options{})
		s.Publish("edge", "1", xdstest.Snapshot(t, messages...))
		c := subscribe(t, s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Endpoint, names...)
		for left := len(names); left > 0; {
			r, err := c.Recv()
			must(t, err)
			if left -= len(r.Resources); len(r.Resources)*600<<10 > 4<<20 {
				t.Errorf("%d resources in one response exceed gRPC's default limit", len(r.Resources))
			}
		}
	})
}

func TestStoppingEndsStreamsWithUnavailable(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Options{})
		silent, err := net.Dial("tcp", s.address) // It never starts its handshake.
		must(t, err)
		defer func() { _ = silent.Close() }()
		s.Publish("edge", "1", clusterNamed(t, "web"))
		c := subscribe(t, s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Cluster)
		receive(t, c, "web")
		s.stop()
		ended(t, c, codes.Unavailable)
		if reports := s.reports(); reports[len(reports)-1].Connected {
			t.Error("Serve returned before the proxy was reported gone")
		}
	})
}

func TestFollowHoldsWhatIsPublished(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Options{RemovalGrace: time.Millisecond})
		site := func(cluster string) *snapshot.Snapshot {
			return xdstest.Snapshot(t, xdstest.HTTPListener("web", 80, "routes"), xdstest.Routes("routes", cluster),
				xdstest.Cluster(cluster, time.Second), xdstest.Endpoints(cluster))
		}
		steps := []*snapshot.Snapshot{site("blue"), site("green"), site("blue")}
		s.Publish("edge", "1", steps[0])
		c, err := xdstest.Open(streamContext(t), s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"})
		must(t, err)
		err = c.Follow(func(_ *xdstest.Response, held *snapshot.Snapshot) error {
			if len(steps) == 0 || held.ConfigHash() != steps[0].ConfigHash() {
				return nil
			}
			if steps = steps[1:]; len(steps) > 0 {
				s.Publish("edge", "1", steps[0])
			} else {
				s.Remove("edge")
			}
			return nil
		})
		if status.Code(err) != codes.NotFound {
			t.Errorf("with %d steps left: %v", len(steps), err)
		}
	})
}
