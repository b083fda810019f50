package routing

import (
	"net/http"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

type listenerKey struct {
	fleet fleet.ID
	name  string
}

type partsByListener = graph.Collection[listenerKey, *snapshot.Parts]

// ServeChains derives the listeners of fleets whose filter chains a front end has encoded itself.
// Each chain is named after the Host of its key.
func ServeChains(fleets *graph.Collection[fleet.ID, Fleet], chains *graph.Collection[HostKey, *snapshot.Part]) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	return listeners(fleets, byListener(chains))
}

func listeners(fleets *graph.Collection[fleet.ID, Fleet], chains *partsByListener) *resources {
	return graph.FlatMap(fleets, frontend.Resource.Equal, func(r *graph.Reader, id fleet.ID, f Fleet) map[frontend.ResourceKey]frontend.Resource {
		all := Built{}
		for _, l := range f.Listeners {
			parts, _ := chains.Get(r, listenerKey{id, l.Name})
			listener, err := envoy.HTTPListener(l, parts)
			all.Add(id, snapshot.Ref{Type: snapshot.Listener, Name: l.Name}, listener, err)
		}
		return all
	})
}

// sharedHosts encodes the hosts that have no route table of their own.
func sharedHosts(hosts *graph.Collection[HostKey, Host]) *partsByListener {
	return byListener(EncodeHosts(hosts))
}

// EncodeHosts applies [EncodeHost] to those that have no TLS.
func EncodeHosts(hosts *graph.Collection[HostKey, Host]) *graph.Collection[HostKey, *snapshot.Part] {
	return graph.Map(hosts, (*snapshot.Part).Equal, func(_ *graph.Reader, key HostKey, host Host) (*snapshot.Part, bool) {
		if host.TLS != nil {
			return nil, false
		}
		part := encodeHost(host.named(key))
		return part, part != nil
	})
}

// EncodeHost returns a host's part of a route table, or nil for one whose very name is bad, which no request can have.
func EncodeHost(key HostKey, routes []model.Route) *snapshot.Part {
	return encodeHost(model.VirtualHost{Host: key.Host, Routes: routes})
}

func encodeHost(host model.VirtualHost) *snapshot.Part {
	part, err := failClosed(host, envoy.VirtualHost)
	if err != nil {
		return nil
	}
	return part
}

// plainTables puts the hosts of a plain listener into one route table.
func plainTables(fleets *graph.Collection[fleet.ID, Fleet], virtualHosts *partsByListener) *resources {
	return graph.FlatMap(fleets, frontend.Resource.Equal, func(r *graph.Reader, id fleet.ID, f Fleet) map[frontend.ResourceKey]frontend.Resource {
		all := Built{}
		for _, l := range f.Listeners {
			if !l.TLS && l.Style == model.Edge {
				parts, _ := virtualHosts.Get(r, listenerKey{id, l.Name})
				table, err := envoy.RouteTable(l.Name, parts)
				all.Add(id, snapshot.Ref{Type: snapshot.Route, Name: l.Name}, table, err)
			}
		}
		return all
	})
}

// failClosed has a host that cannot be encoded answer 500. Left out, its
// requests would go to a wildcard or to the catch-all.
func failClosed[T any](host model.VirtualHost, encode func(model.VirtualHost) (T, error)) (T, error) {
	if encoded, err := encode(host); err == nil {
		return encoded, nil
	}
	return encode(model.VirtualHost{Host: host.Host, Routes: []model.Route{{
		Source:  "invalid-host",
		Match:   model.Match{Path: model.Path{Kind: model.StringPrefix, Value: "/"}},
		Respond: &model.Respond{Status: http.StatusInternalServerError},
	}}})
}

// byListener gathers parts that are named after their hosts.
func byListener(parts *graph.Collection[HostKey, *snapshot.Part]) *partsByListener {
	return GatherParts(parts, func(key HostKey) listenerKey { return listenerKey{key.Fleet, key.Listener} }, func(key HostKey) string { return key.Host })
}

// GatherParts keeps the parts of each group as one set. nameOf returns the name of a key's part.
func GatherParts[G, K comparable](parts *graph.Collection[K, *snapshot.Part], groupOf func(K) G, nameOf func(K) string) *graph.Collection[G, *snapshot.Parts] {
	return graph.Fold(parts, func(a, b *snapshot.Parts) bool { return a.Hash() == b.Hash() }, groupOf,
		func(last *snapshot.Parts, changes []graph.Change[K, *snapshot.Part]) *snapshot.Parts {
			var put []*snapshot.Part
			var remove []string
			for _, change := range changes {
				if change.Present {
					put = append(put, change.Value)
				} else {
					remove = append(remove, nameOf(change.Key))
				}
			}
			return last.Apply(put, remove)
		})
}
