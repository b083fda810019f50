package bench_test

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"strconv"
	"sync/atomic"
	"time"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	cachev3 "github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	serverv3 "github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

const fleet = "edge"

func clusterName(i int) string { return fmt.Sprintf("cluster-%05d", i) }

// assignment returns a cluster's ten endpoints, one of which follows revision.
func assignment(cluster, revision int) *endpointv3.ClusterLoadAssignment {
	backends := make([]netip.AddrPort, 10)
	for i := range backends {
		backends[i] = netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, byte(cluster >> 8), byte(cluster), byte(i)}), 8080)
	}
	backends[0] = netip.AddrPortFrom(backends[0].Addr(), uint16(10000+revision%50000))
	return xdstest.Endpoints(clusterName(cluster), backends...)
}

// contender is an xDS cache with its server, holding clusters and their endpoints.
type contender interface {
	update(*endpointv3.ClusterLoadAssignment) error
	serve(net.Listener) error
}

// contenders start with a number of clusters, for clients of one variant.
var contenders = map[string]func(clusters int, delta bool) (contender, error){
	"pennant": newPennant, "SnapshotCache": newSnapshotCache, "LinearCache": newLinearCache, "floor": newFloor,
}

type pennant struct {
	cache   *xds.Cache
	current *snapshot.Snapshot
}

func newPennant(clusters int, _ bool) (contender, error) {
	var resources []*snapshot.Resource
	for i := range clusters {
		for _, m := range []proto.Message{xdstest.Cluster(clusterName(i), time.Second), assignment(i, 0)} {
			r, err := snapshot.NewResource(m)
			if err != nil {
				return nil, err
			}
			resources = append(resources, r)
		}
	}
	s, err := snapshot.New(resources...)
	p := &pennant{xds.NewCache(), s}
	p.cache.Publish(fleet, "1", s)
	return p, err
}

func (p *pennant) update(a *endpointv3.ClusterLoadAssignment) error {
	r, err := snapshot.NewResource(a)
	if err != nil {
		return err
	}
	p.current = p.current.Apply([]*snapshot.Resource{r}, nil)
	p.cache.Publish(fleet, "1", p.current)
	return nil
}

func (p *pennant) serve(l net.Listener) error {
	s, err := xds.NewServer(p.cache, xds.Options{Insecure: true})
	if err != nil {
		return err
	}
	return s.Serve(context.Background(), l)
}

// serveBaseline gives a baseline the flow-control settings of Pennant's server.
func serveBaseline(l net.Listener, ads discoveryv3.AggregatedDiscoveryServiceServer) error {
	s := grpc.NewServer(grpc.StaticStreamWindowSize(1<<20), grpc.StaticConnWindowSize(1<<20))
	discoveryv3.RegisterAggregatedDiscoveryServiceServer(s, ads)
	return s.Serve(l)
}

// snapshotCache is used as economically as it can be: all clients share one
// snapshot, clusters keep their version and their map, and for delta only the
// changed resource is hashed again.
type snapshotCache struct {
	cache   cachev3.SnapshotCache
	current *cachev3.Snapshot
	version int
}

func newSnapshotCache(clusters int, delta bool) (contender, error) {
	resources := map[string][]types.Resource{}
	for i := range clusters {
		resources[snapshot.Cluster.URL()] = append(resources[snapshot.Cluster.URL()], xdstest.Cluster(clusterName(i), time.Second))
		resources[snapshot.Endpoint.URL()] = append(resources[snapshot.Endpoint.URL()], assignment(i, 0))
	}
	s, err := cachev3.NewSnapshot("0", resources)
	if err == nil && delta {
		err = s.ConstructVersionMap()
	}
	if err != nil {
		return nil, err
	}
	c := &snapshotCache{cache: cachev3.NewSnapshotCache(false, cachev3.IDHash{}, nil), current: s}
	return c, c.cache.SetSnapshot(context.Background(), fleet, s)
}

func (c *snapshotCache) update(a *endpointv3.ClusterLoadAssignment) error {
	c.version++
	next := *c.current
	items := maps.Clone(next.Resources[types.Endpoint].Items)
	items[a.GetClusterName()] = types.ResourceWithTTL{Resource: a}
	next.Resources[types.Endpoint] = cachev3.Resources{Version: strconv.Itoa(c.version), Items: items}
	if url := snapshot.Endpoint.URL(); next.VersionMap != nil {
		encoded, err := cachev3.MarshalResource(a)
		if err != nil {
			return err
		}
		next.VersionMap = maps.Clone(next.VersionMap)
		next.VersionMap[url] = maps.Clone(next.VersionMap[url])
		next.VersionMap[url][a.GetClusterName()] = cachev3.HashResource(encoded)
	}
	c.current = &next
	return c.cache.SetSnapshot(context.Background(), fleet, c.current)
}

func (c *snapshotCache) serve(l net.Listener) error {
	return serveBaseline(l, serverv3.NewServer(context.Background(), c.cache, nil))
}

// linearCache holds only the endpoints, since it takes one type.
type linearCache struct{ cache *cachev3.LinearCache }

func newLinearCache(clusters int, _ bool) (contender, error) {
	resources := map[string]types.Resource{}
	for i := range clusters {
		resources[clusterName(i)] = assignment(i, 0)
	}
	return linearCache{cachev3.NewLinearCache(snapshot.Endpoint.URL(), cachev3.WithInitialResources(resources))}, nil
}

func (c linearCache) update(a *endpointv3.ClusterLoadAssignment) error {
	return c.cache.UpdateResource(a.GetClusterName(), a)
}

func (c linearCache) serve(l net.Listener) error {
	return serveBaseline(l, serverv3.NewServer(context.Background(), c.cache, nil))
}

// floor is what gRPC alone costs. It is no xDS server: it keeps no state for a
// client, and only sends each change and reads the reply.
type floor struct {
	discoveryv3.UnimplementedAggregatedDiscoveryServiceServer
	latest atomic.Pointer[broadcast]
}

type broadcast struct {
	sotw       *discoveryv3.DiscoveryResponse
	delta      *discoveryv3.DeltaDiscoveryResponse
	superseded chan struct{}
}

func newFloor(clusters int, _ bool) (contender, error) {
	all := make([]*endpointv3.ClusterLoadAssignment, clusters)
	for i := range all {
		all[i] = assignment(i, 0)
	}
	f := &floor{}
	f.latest.Store(newBroadcast(all...))
	return f, nil
}

func newBroadcast(assignments ...*endpointv3.ClusterLoadAssignment) *broadcast {
	b := &broadcast{
		sotw:       &discoveryv3.DiscoveryResponse{TypeUrl: snapshot.Endpoint.URL(), Nonce: "1"},
		delta:      &discoveryv3.DeltaDiscoveryResponse{TypeUrl: snapshot.Endpoint.URL(), Nonce: "1"},
		superseded: make(chan struct{}),
	}
	for _, a := range assignments {
		packed := xdstest.Any(a)
		b.sotw.Resources = append(b.sotw.Resources, packed)
		b.delta.Resources = append(b.delta.Resources, &discoveryv3.Resource{Name: a.GetClusterName(), Resource: packed})
	}
	return b
}

func (f *floor) update(a *endpointv3.ClusterLoadAssignment) error {
	close(f.latest.Swap(newBroadcast(a)).superseded)
	return nil
}

func (f *floor) serve(l net.Listener) error { return serveBaseline(l, f) }

func (f *floor) StreamAggregatedResources(s discoveryv3.AggregatedDiscoveryService_StreamAggregatedResourcesServer) error {
	return relay(f, s.Recv, func(b *broadcast) error { return s.Send(b.sotw) })
}

func (f *floor) DeltaAggregatedResources(s discoveryv3.AggregatedDiscoveryService_DeltaAggregatedResourcesServer) error {
	return relay(f, s.Recv, func(b *broadcast) error { return s.Send(b.delta) })
}

func relay[Request any](f *floor, receive func() (Request, error), send func(*broadcast) error) error {
	_, err := receive()
	for err == nil {
		b := f.latest.Load()
		if err = send(b); err == nil {
			_, err = receive()
		}
		<-b.superseded
	}
	return err
}
