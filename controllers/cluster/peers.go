package cluster

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/internal/status"
)

const reasonWrongCluster = "WrongCluster"

// standing is what counts of a peer now, be that from its link or from its checkpoint.
type standing struct {
	entry
	meshes []endpoints.PeerMesh
	// stored is set until the link has synced.
	stored  *remote.Checkpoint
	synced  bool
	lostAt  time.Time
	refusal status.Fault // why its endpoints are withdrawn
}

type peers struct {
	registry
	links     *remote.Links
	standings *graph.Collection[string, standing]
}

func followPeers(all registry, links *remote.Links, checkpoints *remote.Checkpoints) peers {
	standings := graph.Map(all.entries, graph.Deep, func(r *graph.Reader, name string, e entry) (standing, bool) {
		if e.local {
			return standing{}, false
		}
		seen, _ := sightingOf(r, links, e)
		s := standing{entry: e, meshes: seen.Meshes, synced: seen.Synced && !e.disabled, lostAt: seen.LostAt, refusal: refusalOf(e, seen)}
		if !s.synced && !isOther(e, seen) {
			if s.stored = checkpoints.Read(r, name, e.spec.ClusterID); s.stored != nil {
				s.meshes, s.lostAt = s.stored.Meshes, s.stored.LostAt
			}
			if seen.Problem != "" {
				s.lostAt = cmp.Or(s.lostAt, seen.LostAt)
			}
		}
		return s, true
	})
	// A kubeconfig that is being fetched holds up its own link, and no endpoints.
	links.Follow(graph.Map(standings, graph.Same, func(r *graph.Reader, _ string, s standing) (remote.Target, bool) {
		endpoint := s.endpoint(cmp.Or(all.home(r).network, defaultNetwork))
		target := remote.Target{ID: s.spec.ClusterID, Server: endpoint.ServerAddress, Authorities: string(endpoint.CABundle), LostAt: s.lostAt}
		target.Kubeconfig, _ = all.kubeconfig(r, s.entry)
		return target, !s.disabled
	}))
	checkpoints.Keep(graph.Map(standings, graph.Deep, func(_ *graph.Reader, _ string, s standing) (remote.Keeping, bool) {
		return remote.Keeping{
			Owner: s.owner, ID: s.spec.ClusterID, LostAt: s.lostAt, Meshes: s.meshes,
			Endpoints: !s.refusal.Exists(), Stored: s.stored,
		}, s.synced || s.stored != nil || s.refusal.Reason == reasonWrongCluster // whose checkpoint must be emptied
	}))
	return peers{all, links, standings}
}

func sightingOf(r *graph.Reader, links *remote.Links, e entry) (remote.Sighting, bool) {
	if seen, exists := links.Sightings.Get(r, e.owner.Name); exists && seen.For == e.spec.ClusterID {
		return seen, true
	}
	return remote.Sighting{}, false
}

func isOther(e entry, seen remote.Sighting) bool { return seen.ID != "" && seen.ID != e.spec.ClusterID }

func refusalOf(e entry, seen remote.Sighting) status.Fault {
	switch {
	case e.disabled:
		return status.Faultf("Drained", "the cluster is disabled")
	case isOther(e, seen):
		return status.Faultf(reasonWrongCluster, "the API server is not that of spec.clusterID")
	case seen.Expired:
		return status.Faultf("GracePeriodEnded", "the API server has been away for longer than the grace period")
	case slices.ContainsFunc(seen.Clusters, func(c remote.Registration) bool { return c.Disabled && c.ID == e.spec.ClusterID }):
		return status.Faultf("Drained", "the peer has disabled its own Cluster")
	}
	return status.Fault{}
}

// sameNetwork holds unless both name one, and these differ.
func sameNetwork(a, b entry) bool {
	return a.network == "" || b.network == "" || a.network == b.network
}

func (p peers) federation() *endpoints.Federation {
	one := graph.Distinct(p.entries, func(string, entry) []struct{} { return []struct{}{{}} })
	all := graph.NewIndex(p.standings, func(string, standing) []struct{} { return []struct{}{{}} })
	return &endpoints.Federation{
		// The first Cluster holds up no fleet while this cluster's ID is being read: it counts only once it has an entry.
		Roll: graph.Latest(graph.Map(one, graph.Deep, func(r *graph.Reader, key, _ struct{}) (endpoints.Roll, bool) {
			home := p.home(r)
			roll := endpoints.Roll{Drained: home.disabled}
			for _, s := range all.List(r, key, func(a, b standing) int { return cmp.Compare(a.owner.Name, b.owner.Name) }) {
				roll.Peers = append(roll.Peers, endpoints.Peer{
					Name: s.owner.Name, SameNetwork: sameNetwork(home, s.entry), Withdrawn: s.refusal.Exists(), Restored: !s.synced, Meshes: s.meshes,
					SameRegion: slices.ContainsFunc(s.regions, func(region string) bool { return slices.Contains(home.regions, region) }),
				})
			}
			return roll, true
		})),
		Watched: p.links.Exports.Collection,
		Restored: graph.FlatMap(p.standings, graph.Deep, func(_ *graph.Reader, peer string, s standing) map[endpoints.ExportKey]endpoints.Export {
			exports := map[endpoints.ExportKey]endpoints.Export{}
			for namespace, services := range ptr.Deref(s.stored, remote.Checkpoint{}).Services {
				for name, export := range services {
					exports[endpoints.ExportKey{Peer: peer, Service: frontend.Name{Namespace: namespace, Name: name}}] = export
				}
			}
			return exports
		}),
	}
}
