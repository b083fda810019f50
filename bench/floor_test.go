package bench_test

import (
	"net"
	"sync/atomic"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// floor is what grpc-go alone costs. It is no xDS server: it keeps no state for
// a client, and only sends ready-made responses and reads the replies.
type floor struct {
	discoveryv3.UnimplementedAggregatedDiscoveryServiceServer
	clusters *broadcast
	latest   map[string]*atomic.Pointer[broadcast] // each fleet's endpoints
}

type broadcast struct {
	sotw       *discoveryv3.DiscoveryResponse
	delta      *discoveryv3.DeltaDiscoveryResponse
	superseded chan struct{}
}

func newFloor(s shape) (contender, error) { return floorOf(s), nil }

func floorOf(s shape) *floor {
	f := &floor{clusters: newBroadcast(snapshot.Cluster), latest: map[string]*atomic.Pointer[broadcast]{}}
	for i := range s.clusters {
		f.clusters.add(clusterName(i), cluster(i))
	}
	for fleet := range s.fleets {
		b := newBroadcast(snapshot.Endpoint)
		for i := range s.clusters {
			b.add(clusterName(i), assignment(i, 0))
		}
		f.latest[fleetName(fleet)] = new(atomic.Pointer[broadcast])
		f.latest[fleetName(fleet)].Store(b)
	}
	return f
}

func newBroadcast(t snapshot.Type) *broadcast {
	return &broadcast{
		sotw:       &discoveryv3.DiscoveryResponse{TypeUrl: t.URL(), Nonce: "1"},
		delta:      &discoveryv3.DeltaDiscoveryResponse{TypeUrl: t.URL(), Nonce: "1"},
		superseded: make(chan struct{}),
	}
}

func (b *broadcast) add(name string, m proto.Message) {
	packed := xdstest.Any(m)
	b.sotw.Resources = append(b.sotw.Resources, packed)
	b.delta.Resources = append(b.delta.Resources, &discoveryv3.Resource{Name: name, Resource: packed})
}

func (f *floor) update(fleet int, a *endpointv3.ClusterLoadAssignment) error {
	b := newBroadcast(snapshot.Endpoint)
	b.add(a.GetClusterName(), a)
	close(f.latest[fleetName(fleet)].Swap(b).superseded)
	return nil
}

func (f *floor) serve(l net.Listener) error { return serveBaseline(l, f) }

// secureFloor has the mutual TLS of a replica.
type secureFloor struct{ *floor }

func newSecureFloor(s shape) (contender, error) { return secureFloor{floorOf(s)}, nil }

func (f secureFloor) serve(l net.Listener) error {
	authority, err := sharedAuthority()
	if err != nil {
		return err
	}
	return serveBaseline(l, f, grpc.Creds(credentials.NewTLS(authority.ServerTLS())))
}

func (f *floor) StreamAggregatedResources(s discoveryv3.AggregatedDiscoveryService_StreamAggregatedResourcesServer) error {
	return relay(f, s.Recv, func(b *broadcast) error { return s.Send(b.sotw) })
}

func (f *floor) DeltaAggregatedResources(s discoveryv3.AggregatedDiscoveryService_DeltaAggregatedResourcesServer) error {
	return relay(f, s.Recv, func(b *broadcast) error { return s.Send(b.delta) })
}

// relay knows the order in which a proxy speaks, and reads nothing into it.
func relay[Request interface{ GetNode() *corev3.Node }](f *floor, receive func() (Request, error), send func(*broadcast) error) error {
	exchange := func(b *broadcast) error {
		err := send(b)
		if err == nil {
			_, err = receive()
		}
		return err
	}
	first, err := receive()
	if err != nil {
		return err
	}
	latest := f.latest[first.GetNode().GetId()]
	b := latest.Load()
	if err = exchange(f.clusters); err == nil { // The reply asks for endpoints.
		err = exchange(b)
	}
	if err == nil {
		_, err = receive() // The clusters are acknowledged last.
	}
	for err == nil {
		<-b.superseded
		b = latest.Load()
		err = exchange(b)
	}
	return err
}
