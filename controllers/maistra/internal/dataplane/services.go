package dataplane

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/snapshot"
)

func (t translator) clusters(all *ports) *resources {
	return graph.FlatMap(all, frontend.Resource.Equal, func(_ *graph.Reader, key portKey, p port) built {
		if key.base.Kind != inject.Sidecar || !key.isBalanced(p) {
			return nil
		}
		cluster, err := envoy.ServiceCluster(key.cluster(), p.http)
		return routing.Built{}.Add(key.base, snapshot.Ref{Type: snapshot.Cluster, Name: key.cluster()}, cluster, err)
	})
}

func (t translator) assignments(all *ports) *resources {
	return graph.FlatMap(all, frontend.Resource.Equal, func(r *graph.Reader, key portKey, p port) built {
		if !key.isBalanced(p) {
			return nil
		}
		realm := t.Realms.Need(r, key.base.Namespace)
		// With no secrets, a gRPC client is given no crossing: it can have only one kind of TLS for a cluster.
		dialler := endpoints.Dialler{Mesh: realm.Mesh}
		if key.base.Kind == inject.Sidecar {
			if dialler.Secrets = identity.Secrets(realm.Mesh); p.http {
				dialler.Protocol = model.SidecarHTTP
			}
		}
		spread := t.catalogue.SpreadFor(r, dialler, key.selector())
		if spread != nil && !realm.PreferLocal {
			spread.Level()
		}
		if key.base.Kind == inject.Sidecar {
			return routing.Built{}.AddBackends(key.base, key.cluster(), nil, spread)
		}
		// Not as a spread, for which its cluster would be given settings that gRPC reads otherwise than Envoy.
		assignment, err := envoy.TieredAssignment(key.cluster(), ptr.Deref(spread, endpoints.Spread{}).Endpoints, nil)
		return routing.Built{}.Add(key.base, snapshot.Ref{Type: snapshot.Endpoint, Name: key.cluster()}, assignment, err)
	})
}

// channels has the listeners and the clusters of gRPC clients.
func (t translator) channels(all *ports) *resources {
	secured := graph.Map(all, graph.Same, func(r *graph.Reader, key portKey, _ port) (secure, exists bool) {
		if key.base.Kind != inject.GRPCClient {
			return false, false
		}
		realm := t.Realms.Need(r, key.base.Namespace)
		if realm.Sidecar.Strict {
			with, without := t.catalogue.Shielded(r, realm.Mesh, key.selector())
			secure = with > 0 && without == 0
		}
		return secure, true
	})
	return graph.FlatMap(secured, frontend.Resource.Equal, func(r *graph.Reader, key portKey, secure bool) built {
		realm := t.Realms.Need(r, key.base.Namespace)
		var servers []string
		if secure {
			servers = realm.Within(key.service.Namespace)
		}
		cluster, err := envoy.ChannelCluster(key.cluster(), servers)
		out := routing.Built{}.Add(key.base, snapshot.Ref{Type: snapshot.Cluster, Name: key.cluster()}, cluster, err)
		for _, suffix := range []string{"", ".svc", ".svc." + realm.ClusterDomain} {
			target := fmt.Sprintf("%s.%s%s:%d", key.service.Name, key.service.Namespace, suffix, key.number)
			listener, err := envoy.ChannelListener(model.Channel{Target: target, Cluster: key.cluster()})
			out.Add(key.base, snapshot.Ref{Type: snapshot.Listener, Name: target}, listener, err)
		}
		return out
	})
}
