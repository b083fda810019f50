package routing

import (
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// Pool is some Services behind one cluster, for a server that the proxies themselves ask.
type Pool struct {
	Members []Member
	Tuning  Tuning
	Limits  model.Limits
}

// Member is a part of a pool, and its share, which is not zero.
type Member struct {
	Upstream
	Weight uint32
}

// PoolCluster returns the name of a pool's cluster. It has a colon, which no upstream's has.
func PoolCluster(name frontend.Name) string { return "extension:" + name.String() }

func usedPools(fleets *graph.Collection[fleet.ID, Fleet], secured *graph.Collection[HostKey, TLS]) *graph.Collection[held, struct{}] {
	named := func(id fleet.ID, pool frontend.Name) []held {
		if pool.Name == "" {
			return nil
		}
		return []held{{id, pool}}
	}
	return graph.Union(
		graph.Distinct(fleets, func(id fleet.ID, f Fleet) []held { return named(id, f.Pool) }),
		graph.Distinct(secured, func(key HostKey, tls TLS) []held { return named(key.Fleet, tls.terms().Pool) }))
}

// servePools gives one that does not exist a cluster with no endpoints, so that its filter fails as it is told to.
func servePools(
	fleets *graph.Collection[fleet.ID, Fleet], used *graph.Collection[held, struct{}], pools *graph.Collection[frontend.Name, Pool], services *endpoints.Catalogue,
) *resources {
	return graph.FlatMap(used, frontend.Resource.Equal, func(r *graph.Reader, h held, _ struct{}) map[frontend.ResourceKey]frontend.Resource {
		f, _ := fleets.Get(r, h.fleet)
		pool, _ := pools.Get(r, h.name)
		cluster := model.HTTPCluster{Cluster: model.Cluster{Name: PoolCluster(h.name)}, Limits: pool.Limits, Connect: f.Connect}
		pool.Tuning.apply(&cluster)
		cluster.Balancing.ByGroup = true
		var groups []envoy.Group
		for _, member := range pool.Members {
			backends, _ := services.Service(r, member.servicePort())
			groups = append(groups, envoy.Group{Name: member.Cluster(), Weight: member.Weight, Backends: backends})
		}
		encoded, err := envoy.HTTPCluster(cluster)
		all := Built{}.Add(h.fleet, snapshot.Ref{Type: snapshot.Cluster, Name: cluster.Name}, encoded, err)
		encoded, err = envoy.GroupedAssignment(cluster.Name, groups...)
		return all.Add(h.fleet, snapshot.Ref{Type: snapshot.Endpoint, Name: cluster.Name}, encoded, err)
	})
}
