package routing

import (
	"cmp"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// TLS is a host's certificate, which is usable, and its versions of the protocol.
// With no Secret, its connections go to its tunnel as they are, or else are closed.
type TLS struct {
	Secret                 frontend.Name
	MinVersion, MaxVersion model.TLSVersion
	Terms                  *Terms
}

// Terms are what few TLS hosts have.
type Terms struct {
	Gate   *model.Gate // has passed envoy.CheckGate
	Tunnel *model.Tunnel
	// These are what the gate and the tunnel name.
	Trust     Trust
	Pool      frontend.Name
	Upstreams []Upstream
	// Fallback is the usable Secret with which the host is also served to clients
	// that name no host. It is the same for all a listener's hosts, and excludes a gate.
	Fallback frontend.Name
}

// ResourcesOfTerms is the most that they add beside their upstreams: authorities, the pool
// with its endpoints and authorities, or else the fallback's certificate and table.
const ResourcesOfTerms = 4

var noTerms = &Terms{}

func (t TLS) terms() *Terms { return cmp.Or(t.Terms, noTerms) }

// ServesHTTP says whether the host's routes are used.
func (t TLS) ServesHTTP() bool { return t.lowered().ServesHTTP() }

func (t TLS) lowered() model.TLS {
	tls := model.TLS{MinVersion: t.MinVersion, MaxVersion: t.MaxVersion, Gate: t.terms().Gate, Tunnel: t.terms().Tunnel}
	if t.Secret.Name != "" {
		tls.Certificate = t.Secret.String()
	}
	return tls
}

// securedHosts has what a change of routes does not reach. Where hosts have a fallback, so has [model.AnyHost].
func securedHosts(hosts *graph.Collection[HostKey, Host]) *graph.Collection[HostKey, TLS] {
	wishes := graph.Map(hosts, graph.Same, func(_ *graph.Reader, _ HostKey, host Host) (frontend.Name, bool) {
		if host.TLS == nil {
			return frontend.Name{}, false
		}
		return host.TLS.terms().Fallback, host.TLS.terms().Fallback.Name != ""
	})
	// They differ only while some wait for a new one.
	agreed := graph.Count(wishes, func(key HostKey) HostKey { return HostKey{key.Fleet, key.Listener, model.AnyHost} },
		func(frontend.Name) bool { return true }, func(a, b frontend.Name) int { return cmp.Compare(a.String(), b.String()) })
	return graph.Join(
		graph.Map(hosts, graph.Deep, func(_ *graph.Reader, _ HostKey, host Host) (TLS, bool) {
			if host.TLS == nil {
				return TLS{}, false
			}
			return *host.TLS, true
		}),
		graph.Map(agreed, graph.Same, func(_ *graph.Reader, _ HostKey, secrets graph.Tally[frontend.Name]) (TLS, bool) {
			return TLS{Secret: secrets.First}, true
		}))
}

// settingsOf is apart from the fleets, so that nothing else of a listener reaches its chains.
func settingsOf(fleets *graph.Collection[fleet.ID, Fleet]) *graph.Collection[listenerKey, model.Settings] {
	return graph.FlatMap(fleets, graph.Deep, func(_ *graph.Reader, id fleet.ID, f Fleet) map[listenerKey]model.Settings {
		all := map[listenerKey]model.Settings{}
		for _, l := range f.Listeners {
			all[listenerKey{id, l.Name}] = l.Settings
		}
		return all
	})
}

// hostChains gives each TLS host a filter chain.
func hostChains(fleets *graph.Collection[fleet.ID, Fleet], secured *graph.Collection[HostKey, TLS]) *partsByListener {
	settings := settingsOf(fleets)
	return byListener(graph.Map(secured, (*snapshot.Part).Equal, func(r *graph.Reader, key HostKey, tls TLS) (*snapshot.Part, bool) {
		shared, _ := settings.Get(r, listenerKey{key.Fleet, key.Listener})
		chain, err := envoy.TLSChain(key.Listener, key.Host, tls.lowered(), shared)
		if err != nil { // Left out, its connections would go to a wildcard.
			chain, err = envoy.TLSChain(key.Listener, key.Host, model.TLS{}, model.Settings{})
		}
		return chain, err == nil
	}))
}

// tlsTables gives each TLS host a route table of its own.
func tlsTables(hosts *graph.Collection[HostKey, Host]) *resources {
	return graph.FlatMap(hosts, frontend.Resource.Equal, func(_ *graph.Reader, key HostKey, host Host) map[frontend.ResourceKey]frontend.Resource {
		if host.TLS == nil || !host.TLS.ServesHTTP() {
			return nil
		}
		gate := host.TLS.terms().Gate
		table, err := failClosed(host.named(key), func(h model.VirtualHost) (*snapshot.Resource, error) {
			return envoy.TLSRouteTable(key.Listener, h, gate)
		})
		return Built{}.Add(key.Fleet, snapshot.Ref{Type: snapshot.Route, Name: envoy.GatedTableName(key.Listener, key.Host, gate)}, table, err)
	})
}

// fallbackTables puts the hosts that have a fallback into the table of their listener's [model.AnyHost].
func fallbackTables(hosts *graph.Collection[HostKey, Host]) *resources {
	shared := byListener(graph.Map(hosts, (*snapshot.Part).Equal, func(_ *graph.Reader, key HostKey, host Host) (*snapshot.Part, bool) {
		if host.TLS == nil || host.TLS.terms().Fallback.Name == "" {
			return nil, false
		}
		part := encodeHost(host.named(key))
		return part, part != nil
	}))
	return graph.FlatMap(shared, frontend.Resource.Equal, func(_ *graph.Reader, key listenerKey, parts *snapshot.Parts) map[frontend.ResourceKey]frontend.Resource {
		name := envoy.TLSTableName(key.name, model.AnyHost)
		table, err := envoy.RouteTable(name, parts)
		return Built{}.Add(key.fleet, snapshot.Ref{Type: snapshot.Route, Name: name}, table, err)
	})
}
