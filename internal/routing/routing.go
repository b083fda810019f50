// Package routing turns a fleet's HTTP listeners and hosts into its resources,
// with the clusters, endpoints and certificates that the hosts refer to. A
// change costs one host, one cluster's endpoints or one certificate.
package routing

import (
	"net/netip"
	"time"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// ReasonInvalidRoute is the reason of configuration that Envoy would reject.
const ReasonInvalidRoute = "InvalidRoute"

// Fleet is what holds for all of a fleet's hosts.
type Fleet struct {
	Listeners  []model.HTTPListener
	ToBackends model.ProxyProtocol
	Connect    time.Duration // to a backend; zero is the default
	Pool       frontend.Name // the one that the listeners name, if any
}

// HostKey names a host of one listener.
type HostKey struct {
	Fleet          fleet.ID
	Listener, Host string
}

// Host is what is served for a host. Its routes have passed envoy.CheckRoute.
type Host struct {
	Routes    []model.Route
	Upstreams []Upstream // those that the routes name
	Policies  *model.Policies
	TLS       *TLS // on a TLS listener, and only there
}

func (h Host) named(key HostKey) model.VirtualHost {
	return model.VirtualHost{Host: key.Host, Routes: h.Routes, Policies: h.Policies}
}

// References is what hosts can name.
type References struct {
	Services     *endpoints.Catalogue
	Tune         Tune
	Certificates *Certificates
	Bundles      *graph.Collection[BundleRef, Bundle]
	Pools        *graph.Collection[frontend.Name, Pool]
}

type resources = graph.Collection[frontend.ResourceKey, frontend.Resource]

// Served is what became of some hosts.
type Served struct {
	// Resources are for [frontend.Builder.Serve].
	Resources *resources
	EndpointFaults
}

// Serve derives the resources of some fleets whose upstreams are Services, and
// whose TLS hosts each have a certificate. See also [ServeSites].
func Serve(fleets *graph.Collection[fleet.ID, Fleet], hosts *graph.Collection[HostKey, Host], refs References) Served {
	// While one host waits for a Secret, the rest of its fleet goes on changing.
	hosts, refs.Pools = graph.Latest(hosts), graph.Latest(refs.Pools)
	used, secured := usedUpstreams(hosts, func(u Upstream) Upstream { return u }), securedHosts(hosts)
	assigned, faults := assignments(usedUpstreams(hosts, Upstream.addresses), refs.Services)
	pools := usedPools(fleets, secured)
	return Served{
		Resources: graph.Join(
			listeners(fleets, hostChains(fleets, secured)), plainTables(fleets, sharedHosts(hosts)), tlsTables(hosts), fallbackTables(hosts),
			clusters(fleets, used, refs.Services, refs.Tune), assigned, servePools(fleets, pools, refs.Pools, refs.Services),
			refs.Certificates.of(hostSecrets(secured)), serveTrusts(usedTrusts(secured, used, pools, refs.Pools), refs.Bundles),
		),
		EndpointFaults: faults,
	}
}

// Built collects resources for a graph.FlatMap.
type Built map[frontend.ResourceKey]frontend.Resource

// Add keeps a resource, or its error under the name that it would have had.
func (b Built) Add(id fleet.ID, ref snapshot.Ref, value *snapshot.Resource, err error) Built {
	if err != nil {
		b[frontend.ResourceKey{Fleet: id, Ref: ref}] = frontend.Resource{Fault: status.Faultf(ReasonInvalidRoute, "%s: %v", ref, err)}
	} else {
		b[frontend.ResourceKey{Fleet: id, Ref: value.Ref()}] = frontend.Resource{Value: value}
	}
	return b
}

// AddBackends keeps a cluster's endpoints. See [frontend.Assignment].
func (b Built) AddBackends(id fleet.ID, cluster string, local []netip.AddrPort, spread *endpoints.Spread) Built {
	ref := snapshot.Ref{Type: snapshot.Endpoint, Name: cluster}
	assignment, err := frontend.Assignment(cluster, envoy.Group{Backends: local}, spread)
	if err != nil {
		return b.Add(id, ref, nil, err)
	}
	b[frontend.ResourceKey{Fleet: id, Ref: ref}] = assignment
	return b
}

// StreamListener returns a fleet's listener for TCP or UDP, as a graph.FlatMap yields it.
func StreamListener(id fleet.ID, l model.Listener) map[frontend.ResourceKey]frontend.Resource {
	listener, err := envoy.Listener(l)
	return Built{}.Add(id, snapshot.Ref{Type: snapshot.Listener, Name: l.Name}, listener, err)
}
