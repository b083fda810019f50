package bench_test

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"strconv"
	"time"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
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

// shape is what a server holds, and how its clients speak.
type shape struct {
	fleets, clusters int // each fleet has clusters of its own
	delta            bool
}

func fleetName(i int) string { return "fleet-" + strconv.Itoa(i) }

func cluster(i int) *clusterv3.Cluster { return xdstest.Cluster(clusterName(i), time.Second) }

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

// change returns the nth change. Changes go round the fleets and their clusters.
func (s shape) change(n int) (fleet int, a *endpointv3.ClusterLoadAssignment) {
	return n % s.fleets, assignment(n/s.fleets%s.clusters, n)
}

// contender is an xDS cache with its server, holding clusters and their endpoints.
type contender interface {
	update(fleet int, a *endpointv3.ClusterLoadAssignment) error
	serve(net.Listener) error
}

var contenders = map[string]func(shape) (contender, error){
	"pennant": newPennant, "SnapshotCache": newSnapshotCache, "LinearCache": newLinearCache, "floor": newFloor, "floor-tls": newSecureFloor,
	"central": newCentralReplica, "relay": func(shape) (contender, error) { return relayProcess{}, nil },
}

// servers has the floor next to Pennant: theirs is the closest comparison, and a
// machine's speed drifts.
var servers = []string{"SnapshotCache", "LinearCache", "floor", "pennant"}

type pennant struct {
	cache   *xds.Cache
	current []*snapshot.Snapshot
}

func newPennant(s shape) (contender, error) {
	p := &pennant{xds.NewCache(), make([]*snapshot.Snapshot, s.fleets)}
	for fleet := range s.fleets {
		var messages []proto.Message
		for i := range s.clusters {
			messages = append(messages, cluster(i), assignment(i, 0))
		}
		if err := p.publish(fleet, messages...); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *pennant) publish(fleet int, messages ...proto.Message) (err error) {
	resources := make([]*snapshot.Resource, len(messages))
	for i, m := range messages {
		if resources[i], err = snapshot.NewResource(m); err != nil {
			return err
		}
	}
	p.current[fleet] = p.current[fleet].Apply(resources, nil)
	p.cache.Publish(fleetName(fleet), "1", p.current[fleet])
	return nil
}

func (p *pennant) update(fleet int, a *endpointv3.ClusterLoadAssignment) error {
	return p.publish(fleet, a)
}

func (p *pennant) serve(l net.Listener) error {
	s, err := xds.NewServer(p.cache, xds.Options{Insecure: true})
	if err != nil {
		return err
	}
	return s.Serve(context.Background(), l)
}

// serveBaseline gives a baseline the flow-control settings of Pennant's server.
func serveBaseline(l net.Listener, ads discoveryv3.AggregatedDiscoveryServiceServer, options ...grpc.ServerOption) error {
	s := grpc.NewServer(append(options, grpc.StaticStreamWindowSize(1<<20), grpc.StaticConnWindowSize(1<<20))...)
	discoveryv3.RegisterAggregatedDiscoveryServiceServer(s, ads)
	return s.Serve(l)
}

// snapshotCache is used as economically as it can be: a fleet's clients share
// one snapshot, clusters keep their version and their map, and for delta only
// the changed resource is hashed again.
type snapshotCache struct {
	cache   cachev3.SnapshotCache
	current []*cachev3.Snapshot
	version int
}

func newSnapshotCache(s shape) (contender, error) {
	c := &snapshotCache{cache: cachev3.NewSnapshotCache(false, cachev3.IDHash{}, nil)}
	for fleet := range s.fleets {
		resources := map[string][]types.Resource{}
		for i := range s.clusters {
			resources[snapshot.Cluster.URL()] = append(resources[snapshot.Cluster.URL()], cluster(i))
			resources[snapshot.Endpoint.URL()] = append(resources[snapshot.Endpoint.URL()], assignment(i, 0))
		}
		first, err := cachev3.NewSnapshot("0", resources)
		if err == nil && s.delta {
			err = first.ConstructVersionMap()
		}
		if err == nil {
			err = c.cache.SetSnapshot(context.Background(), fleetName(fleet), first)
		}
		if err != nil {
			return nil, err
		}
		c.current = append(c.current, first)
	}
	return c, nil
}

func (c *snapshotCache) update(fleet int, a *endpointv3.ClusterLoadAssignment) error {
	c.version++
	next := *c.current[fleet]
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
	c.current[fleet] = &next
	return c.cache.SetSnapshot(context.Background(), fleetName(fleet), &next)
}

func (c *snapshotCache) serve(l net.Listener) error {
	return serveBaseline(l, serverv3.NewServer(context.Background(), c.cache, nil))
}

// linearCache has a LinearCache for each fleet and type, behind a MuxCache.
type linearCache struct {
	mux       *cachev3.MuxCache
	endpoints []*cachev3.LinearCache
}

func newLinearCache(s shape) (contender, error) {
	c := &linearCache{mux: &cachev3.MuxCache{
		Classify:      func(r *cachev3.Request) string { return r.GetNode().GetId() + r.GetTypeUrl() },
		ClassifyDelta: func(r *cachev3.DeltaRequest) string { return r.GetNode().GetId() + r.GetTypeUrl() },
		Caches:        map[string]cachev3.Cache{},
	}}
	for fleet := range s.fleets {
		add := func(t snapshot.Type, resources map[string]types.Resource) *cachev3.LinearCache {
			cache := cachev3.NewLinearCache(t.URL(), cachev3.WithInitialResources(resources))
			c.mux.Caches[fleetName(fleet)+t.URL()] = cache
			return cache
		}
		clusters, endpoints := map[string]types.Resource{}, map[string]types.Resource{}
		for i := range s.clusters {
			clusters[clusterName(i)], endpoints[clusterName(i)] = cluster(i), assignment(i, 0)
		}
		add(snapshot.Cluster, clusters)
		c.endpoints = append(c.endpoints, add(snapshot.Endpoint, endpoints))
	}
	return c, nil
}

func (c *linearCache) update(fleet int, a *endpointv3.ClusterLoadAssignment) error {
	return c.endpoints[fleet].UpdateResource(a.GetClusterName(), a)
}

func (c *linearCache) serve(l net.Listener) error {
	return serveBaseline(l, serverv3.NewServer(context.Background(), c.mux, nil))
}
