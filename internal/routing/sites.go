package routing

import (
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// Site is a [model.Site], whose server name is the Host of its key.
type Site struct {
	Mode    model.SiteMode
	Secrets []frontend.Name // of which those that are usable are served
	// OnDemand stands in for Secrets: see [Certificates.Under]. The sites of a listener
	// that have it are wildcards, whose hosts are [HostKey.Within] them as any others.
	OnDemand bool
	Clients  model.ClientTLS
	Style    model.Style
	Backends []model.Backend
}

// Within returns the key of a host of the site that has this key.
func (k HostKey) Within(host string) HostKey {
	return HostKey{Fleet: k.Fleet, Listener: envoy.TLSTableName(k.Listener, k.Host), Host: host}
}

// Sharded returns the key that a host has on a bare plain listener, or on a site that [envoy.HasShards].
func (k HostKey) Sharded() HostKey {
	k.Listener = envoy.ShardName(k.Listener, k.Host)
	return k
}

// ServeSites derives the listeners, route tables and certificates of fleets
// whose TLS listeners are divided into sites, so that no change of hosts reaches
// a listener. A host is on a plain listener or [HostKey.Within] a site, and comes
// from [EncodeHost]. The clusters of its routes are for the caller to supply.
func ServeSites(
	fleets *graph.Collection[fleet.ID, Fleet], sites *graph.Collection[HostKey, Site], hosts *graph.Collection[HostKey, *snapshot.Part],
	certificates *Certificates,
) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	// While one site waits for a Secret, the rest of its fleet goes on changing.
	sites = graph.Latest(graph.Map(sites, graph.Deep, func(r *graph.Reader, _ HostKey, site Site) (Site, bool) {
		wanted := site.Secrets
		site.Secrets = nil
		for _, secret := range wanted {
			if !certificates.Fault(r, secret).Exists() {
				site.Secrets = append(site.Secrets, secret)
			}
		}
		return site, true
	}))
	virtualHosts := byListener(hosts)
	return graph.Join(
		listeners(fleets, siteChains(fleets, sites)), plainTables(fleets, virtualHosts), siteTables(sites, virtualHosts),
		shardTables(virtualHosts), certificates.of(siteSecrets(sites)),
	)
}

func siteChains(fleets *graph.Collection[fleet.ID, Fleet], sites *graph.Collection[HostKey, Site]) *partsByListener {
	settings := settingsOf(fleets)
	return byListener(graph.Map(sites, (*snapshot.Part).Equal, func(r *graph.Reader, key HostKey, site Site) (*snapshot.Part, bool) {
		lowered := model.Site{ServerName: key.Host, Mode: site.Mode, OnDemand: site.OnDemand, Clients: site.Clients, Style: site.Style, Backends: site.Backends}
		for _, secret := range site.Secrets {
			lowered.Certificates = append(lowered.Certificates, secret.String())
		}
		shared, _ := settings.Get(r, listenerKey{key.Fleet, key.Listener})
		chain, err := envoy.SiteChain(key.Listener, lowered, shared)
		return chain, err == nil
	}))
}

func siteTables(sites *graph.Collection[HostKey, Site], virtualHosts *partsByListener) *resources {
	return graph.FlatMap(sites, frontend.Resource.Equal, func(r *graph.Reader, key HostKey, site Site) map[frontend.ResourceKey]frontend.Resource {
		if site.Mode != model.ServeHTTPS || len(site.Secrets) == 0 || envoy.HasShards(site.Style, key.Host) {
			return nil
		}
		name := envoy.TLSTableName(key.Listener, key.Host)
		parts, _ := virtualHosts.Get(r, listenerKey{key.Fleet, name})
		table, err := envoy.RouteTable(name, parts)
		return Built{}.Add(key.Fleet, snapshot.Ref{Type: snapshot.Route, Name: name}, table, err)
	})
}

// shardTables has none that is empty: a request whose shard is missing goes on to the wildcards all the same.
func shardTables(virtualHosts *partsByListener) *resources {
	return graph.FlatMap(virtualHosts, frontend.Resource.Equal, func(_ *graph.Reader, key listenerKey, parts *snapshot.Parts) map[frontend.ResourceKey]frontend.Resource {
		if !envoy.IsShard(key.name) {
			return nil
		}
		table, scope, err := envoy.Shard(key.name, parts)
		return Built{}.
			Add(key.fleet, snapshot.Ref{Type: snapshot.Route, Name: key.name}, table, err).
			Add(key.fleet, snapshot.Ref{Type: snapshot.ScopedRoute, Name: key.name}, scope, err)
	})
}

func siteSecrets(sites *graph.Collection[HostKey, Site]) *graph.Collection[held, struct{}] {
	return graph.Distinct(sites, func(key HostKey, site Site) (all []held) {
		for _, secret := range site.Secrets {
			all = append(all, held{key.Fleet, secret})
		}
		return all
	})
}
