package xds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

func overLimit(t *testing.T, err error, limit string) {
	t.Helper()
	if status.Code(err) != codes.ResourceExhausted || !strings.Contains(err.Error(), limit) {
		t.Errorf("got %v, want RESOURCE_EXHAUSTED with %q", err, limit)
	}
}

// finalStatus reads a stream to its end.
func finalStatus(c *xdstest.Client) (err error) {
	for err == nil {
		_, err = c.Recv()
	}
	return err
}

func namesOfLength(count, length int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("%0*d", length, i)
	}
	return names
}

func TestARequestOverALimitIsToldWhich(t *testing.T) {
	many, long := namesOfLength(200_001, 6), namesOfLength(4100, 4096)
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.NameBytes = 32 << 10 }))
		s.Publish("edge", "1", xdstest.Snapshot(t, xdstest.Endpoints(long[0])))
		conn, o := s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}
		receive(t, subscribe(t, conn, o, snapshot.Endpoint, long[0]), long[0])
		overLimit(t, finalStatus(subscribe(t, conn, o, snapshot.Endpoint, long[0]+"x")), "4096 bytes in a resource name")
		overLimit(t, finalStatus(subscribe(t, conn, o, snapshot.Endpoint, many...)), "200000 resource names on a stream")
		overLimit(t, finalStatus(subscribe(t, conn, o, snapshot.Endpoint, long...)), "16777216")

		c := subscribe(t, conn, o, snapshot.Endpoint, long[:3]...)
		must(t, c.Subscribe(snapshot.Route, long[:3]...))
		must(t, c.Subscribe(snapshot.Secret, long[:3]...))
		overLimit(t, finalStatus(c), "32768 bytes of resource names on a stream")

		o.Node = strings.Repeat("n", 512<<10)
		overLimit(t, finalStatus(subscribe(t, conn, o, snapshot.Endpoint)), "524288 bytes in a request's node")
		if log := s.logged(); !strings.Contains(log, "4096 bytes in a resource name") {
			t.Errorf("the log is %s", log)
		}
	})
}

// Names that were given up still fill the responses that await a reply.
func TestNamesCountUntilTheirResponseIsAnswered(t *testing.T) {
	names := namesOfLength(90, 10)
	for _, replies := range []bool{true, false} {
		s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.NameBytes = 500 }))
		s.Publish("edge", "1", clusterNamed(t, "web"))
		c := subscribe(t, s.dial(t, nil), xdstest.Options{Delta: true, Fleet: "edge"}, snapshot.Endpoint)
		var err error
		for batch := range slices.Chunk(names, 5) {
			var r *xdstest.Response
			_ = c.Subscribe(snapshot.Endpoint, batch...) // Recv has the status.
			if r, err = c.Recv(); err != nil {
				break
			}
			if replies {
				must(t, c.Ack(r))
			}
		}
		if replies {
			must(t, err)
		} else {
			overLimit(t, err, "bytes of resource names")
		}
	}
}

func TestAProxyWithTenThousandClustersIsWithinTheLimits(t *testing.T) {
	names, held := namesOfLength(10_000, 250), map[string]string{}
	for _, name := range names {
		held[name] = strings.Repeat("a", 32)
	}
	s := serve(t, xds.Options{})
	s.Publish("edge", "1", xdstest.Snapshot(t, xdstest.Endpoints(names[0])))
	stream, err := discoveryv3.NewAggregatedDiscoveryServiceClient(s.dial(t, nil)).DeltaAggregatedResources(streamContext(t))
	must(t, err)
	must(t, stream.Send(&discoveryv3.DeltaDiscoveryRequest{
		Node: &corev3.Node{Cluster: "edge"}, TypeUrl: snapshot.Endpoint.URL(), ResourceNamesSubscribe: names, InitialResourceVersions: held,
	}))
	if r, err := stream.Recv(); err != nil || len(r.GetResources()) != 1 || len(r.GetRemovedResources()) != len(names)-1 {
		t.Errorf("%d resources, %d removals and %v", len(r.GetResources()), len(r.GetRemovedResources()), err)
	}
}

func TestAVeryLongRejectionIsCutAndNotRefused(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Options{})
		s.Publish("edge", "1", clusterNamed(t, "web"))
		c := subscribe(t, s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Cluster)
		must(t, c.Nack(receive(t, c, "web"), "too long: "+strings.Repeat("é ", 1<<20)))
		s.await(t, func(p xds.ProxyState) bool { return strings.HasPrefix(p.Rejection.Message, "too long: é é") })
	})
}

func TestAFleetHasALimitedNumberOfStreams(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.FleetStreams = 2 }))
		s.Publish("edge", "1", clusterNamed(t, "web"))
		s.Publish("other", "1", clusterNamed(t, "web"))
		leaving, conn, o := s.dial(t, nil), s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}
		receive(t, subscribe(t, leaving, o, snapshot.Cluster), "web")
		receive(t, subscribe(t, conn, o, snapshot.Cluster), "web")
		overLimit(t, finalStatus(subscribe(t, conn, o, snapshot.Cluster)), "2 streams of one fleet")
		receive(t, subscribe(t, conn, xdstest.Options{Delta: delta, Fleet: "other"}, snapshot.Cluster), "web")

		must(t, leaving.Close())
		testkit.Eventually(t, func() error {
			_, err := subscribe(t, conn, o, snapshot.Cluster).Recv()
			return err
		})
	})
}

func TestAResponseTooLargeForGRPCClientsIsReportedAndSent(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		a, b := xdstest.Cluster("a", time.Second), xdstest.Cluster("b", time.Second)
		a.AltStatName, b.AltStatName = strings.Repeat("a", 2<<20), strings.Repeat("b", 2<<20)
		s := serve(t, xds.Options{})
		s.Publish("edge", "1", xdstest.Snapshot(t, a, b))
		c := subscribe(t, s.dial(t, nil), xdstest.Options{Delta: delta, Fleet: "edge"}, snapshot.Cluster)
		if delta {
			receive(t, c, "a")
			receive(t, c, "b")
		} else {
			receive(t, c, "a", "b")
		}
		if log := s.logged(); strings.Contains(log, "larger than a grpc-go client accepts") == delta {
			t.Errorf("the log is %s", log)
		}
	})
}
