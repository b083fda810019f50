package gwserve

import (
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/snapshot"
)

// Serve returns the HTTP and TLS listeners, route tables and certificates of
// some proxies. It encodes only the hosts that change. A Secret that is missing
// or bad is the fault of a resource that has no value.
func Serve(b *frontend.Builder, configs *graph.Collection[fleet.ID, *Config]) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	certificates := routing.NewCertificates(b, graph.Distinct(configs, func(_ fleet.ID, c *Config) (secrets []frontend.Name) {
		for _, ref := range c.secrets {
			secrets = append(secrets, ref.secret)
		}
		return secrets
	}))
	fleets := graph.Map(configs, graph.Deep, func(_ *graph.Reader, _ fleet.ID, c *Config) (routing.Fleet, bool) {
		return routing.Fleet{Listeners: c.listeners}, true
	})
	sites := spread(configs, func(c *Config) map[routing.HostKey]routing.Site { return c.sites })
	hosts := spread(configs, func(c *Config) map[routing.HostKey]routing.Host { return c.hosts })
	return graph.Join(routing.ServeSites(fleets, sites, routing.EncodeHosts(graph.Latest(hosts)), certificates), secretFaults(configs, certificates))
}

// spread gives each part of a configuration a key of its own, so that an unchanged one goes no further.
func spread[V any](configs *graph.Collection[fleet.ID, *Config], parts func(*Config) map[routing.HostKey]V) *graph.Collection[routing.HostKey, V] {
	return graph.FlatMap(configs, graph.Deep, func(_ *graph.Reader, id fleet.ID, c *Config) map[routing.HostKey]V {
		keyed := make(map[routing.HostKey]V, len(parts(c)))
		for key, part := range parts(c) {
			key.Fleet = id
			keyed[key] = part
		}
		return keyed
	})
}

// secretFaults are named after their fields, as no certificate is.
func secretFaults(configs *graph.Collection[fleet.ID, *Config], certificates *routing.Certificates) *graph.Collection[frontend.ResourceKey, frontend.Resource] {
	return graph.Latest(graph.FlatMap(configs, frontend.Resource.Equal, func(r *graph.Reader, id fleet.ID, c *Config) map[frontend.ResourceKey]frontend.Resource {
		faults := map[frontend.ResourceKey]frontend.Resource{}
		for _, ref := range c.secrets {
			if fault := certificates.Fault(r, ref.secret); fault.Exists() {
				faults[frontend.ResourceKey{Fleet: id, Ref: snapshot.Ref{Type: snapshot.Secret, Name: ref.field}}] = frontend.Resource{Fault: fault.At(ref.field)}
			}
		}
		return faults
	}))
}
