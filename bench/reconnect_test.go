package bench_test

import (
	"context"
	"fmt"
	"testing"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// BenchmarkReconnect counts what a delta client is sent when it comes back, with
// nothing changed, to a server that has restarted. The floor, which knows no
// versions, shows what it is to be sent everything.
func BenchmarkReconnect(b *testing.B) {
	clusters := size(1000)
	for _, server := range servers {
		b.Run(fmt.Sprintf("clusters=%d/server=%s", clusters, server), func(b *testing.B) {
			var again traffic
			for b.Loop() {
				again = reconnect(b, server, clusters, snapshot.Cluster, snapshot.Endpoint)
			}
			b.ReportMetric(0, "ns/op") // Nearly all of it is starting processes.
			b.ReportMetric(float64(again.resources), "resent-resources/op")
			b.ReportMetric(float64(again.bytes), "sent-B/op")
		})
	}
}

func TestAReconnectSendsNothingAgain(t *testing.T) {
	const clusters = 50
	if got := reconnect(t, "pennant", clusters, snapshot.Cluster, snapshot.Endpoint); got.resources != 0 || got.bytes > 200 {
		t.Errorf("got %+v, want no resources, and no more bytes than an empty response has", got)
	}
	// Envoy asks in this order when a cluster is warming and needs its endpoints.
	if got := reconnect(t, "pennant", clusters, snapshot.Endpoint, snapshot.Cluster); got.resources != clusters {
		t.Errorf("with endpoints first, got %+v, want the %d assignments alone", got, clusters)
	}
}

type traffic struct{ resources, bytes int }

// holdings are a client's versions, by type URL and name.
type holdings map[string]map[string]string

// reconnect returns what a client that holds everything is sent by a new server.
func reconnect(t testing.TB, server string, clusters int, order ...snapshot.Type) traffic {
	held := holdings{snapshot.Cluster.URL(): {}, snapshot.Endpoint.URL(): {}}
	if first := visit(t, server, clusters, order, held, false); first.resources != 2*clusters {
		t.Fatalf("a new client was sent %d resources, want %d", first.resources, 2*clusters)
	}
	return visit(t, server, clusters, order, held, true)
}

// visit starts a server and subscribes to each type, and returns what it is sent
// in answer. A client that resumes always hears of clusters but may hear nothing
// of endpoints, so a change, which is not counted, marks the end.
func visit(t testing.TB, server string, clusters int, order []snapshot.Type, held holdings, resumes bool) (sent traffic) {
	a := newAudience(t, server, shape{1, clusters, true}, 0)
	defer a.stop()
	stream := subscribe(a.ctx, a, order, held)
	_, marker := a.shape.change(1)
	for resumes || sent.resources < 2*clusters {
		r, err := stream.Recv()
		must(t, err)
		must(t, stream.Send(&discoveryv3.DeltaDiscoveryRequest{TypeUrl: r.GetTypeUrl(), ResponseNonce: r.GetNonce()}))
		if resumes && a.changes == 0 && r.GetTypeUrl() == snapshot.Cluster.URL() {
			a.change()
		}
		for _, resource := range r.GetResources() {
			if proto.Equal(resource.GetResource(), xdstest.Any(marker)) {
				if len(r.GetResources()) > 1 {
					sent = traffic{sent.resources + len(r.GetResources()) - 1, sent.bytes + proto.Size(r) - proto.Size(resource)}
				}
				return sent
			}
			held[r.GetTypeUrl()][resource.GetName()] = resource.GetVersion()
		}
		sent = traffic{sent.resources + len(r.GetResources()), sent.bytes + proto.Size(r)}
	}
	return sent
}

func subscribe(ctx context.Context, a *audience, order []snapshot.Type, held holdings) discoveryv3.AggregatedDiscoveryService_DeltaAggregatedResourcesClient {
	conn, err := dial(a.server.address)
	must(a.t, err)
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	stream, err := discoveryv3.NewAggregatedDiscoveryServiceClient(conn).DeltaAggregatedResources(ctx)
	must(a.t, err)
	for _, t := range order {
		r := &discoveryv3.DeltaDiscoveryRequest{
			Node: &corev3.Node{Id: fleetName(0), Cluster: fleetName(0)}, TypeUrl: t.URL(), InitialResourceVersions: held[t.URL()],
		}
		if t == snapshot.Endpoint {
			r.ResourceNamesSubscribe = a.names
		}
		must(a.t, stream.Send(r))
	}
	return stream
}
