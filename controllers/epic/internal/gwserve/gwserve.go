// Package gwserve is the built-in configuration of a GWProxy: it lowers
// listeners and routes to the shared routing model.
package gwserve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// Settings are what holds for all of a proxy's listeners.
type Settings struct {
	Namespace   string
	IPv6        bool
	ProxyHeader model.ProxyHeader
	ToBackends  model.ProxyProtocol
}

// Config is a proxy's configuration. [Serve] encodes the part that is not in Fixed.
type Config struct {
	// Fixed are the clusters, and the TCP and UDP listeners.
	Fixed []*snapshot.Resource
	// Backends has, by the name of each assignment that the clusters need, that of its backend.
	Backends map[string]string
	// Listening is the first listener that cannot be served. The others are.
	Listening status.Fault
	// Unserved says, by the name of a route, why some of it is not served.
	Unserved map[string]status.Fault

	// The keys have no fleet yet.
	listeners []model.HTTPListener
	sites     map[routing.HostKey]routing.Site
	hosts     map[routing.HostKey]routing.Host
	secrets   []secretRef
}

// Render returns the configuration of a proxy. It takes the arguments of
// [gwroute.Prepare], and not its result, which has merged the listeners of a port.
func Render(proxy string, listeners []epicv1.Listener, routes []*epicv1.GWRoute, s Settings) (*Config, error) {
	r := &renderer{Settings: s, proxy: proxy, routes: routes, clusters: map[string]gwroute.Carrier{}, taken: map[half]bool{}, Config: &Config{
		Backends: map[string]string{}, sites: map[routing.HostKey]routing.Site{}, hosts: map[routing.HostKey]routing.Host{},
	}}
	for _, p := range r.divide(listeners) {
		if err := r.renderPort(p); err != nil {
			return nil, fmt.Errorf("listener %s: %w", p.name, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.clusters)) {
		cluster, err := r.cluster(name)
		if err != nil {
			return nil, fmt.Errorf("backend %q: %w", r.Backends[name], err)
		}
		r.Fixed = append(r.Fixed, cluster)
	}
	r.Unserved = r.unserved()
	return r.Config, nil
}

type renderer struct {
	Settings
	*Config
	proxy    string
	routes   []*epicv1.GWRoute
	clusters map[string]gwroute.Carrier
	taken    map[half]bool
}

func (r *renderer) renderPort(p *port) error {
	if p.carrier == gwroute.OverTCP || p.carrier == gwroute.OverUDP {
		protocol := model.TCP
		if p.carrier == gwroute.OverUDP {
			protocol = model.UDP
		}
		listener, err := envoy.Listener(model.Listener{
			Name: p.name, Protocol: protocol, Port: p.number, IPv6: r.IPv6, ProxyHeader: r.ProxyHeader,
			Backends: r.streamBackends(p.sections[0], p.carrier),
		})
		r.Fixed = append(r.Fixed, listener)
		return err
	}
	listener := model.HTTPListener{Name: p.name, Port: p.number, IPv6: r.IPv6, TLS: p.carrier == gwroute.OverTLS, ProxyHeader: r.ProxyHeader}
	r.listeners = append(r.listeners, listener)
	for _, s := range p.sections {
		if listener.TLS {
			r.renderSite(p, s)
			continue
		}
		for name, routes := range r.hostsOf(p, s, "http") {
			r.hosts[routing.HostKey{Listener: p.name, Host: name}] = routing.Host{Routes: routes}
		}
	}
	return nil
}

func (r *renderer) streamBackends(s *section, c gwroute.Carrier) []model.Backend {
	return gwroute.StreamBackends(r.prepare(s, tcpRules).Streams, r.clustersFor(c))
}

// clustersFor names clusters, and notes that they are needed. A backend has
// one for each carrier, since they differ in what counts as its failure.
func (r *renderer) clustersFor(c gwroute.Carrier) func(backend string) string {
	return func(backend string) string {
		name := string(c) + "/" + backend
		r.clusters[name], r.Backends[name] = c, backend
		return name
	}
}

func (r *renderer) cluster(name string) (*snapshot.Resource, error) {
	switch r.clusters[name] {
	case gwroute.OverHTTP:
		return envoy.HTTPCluster(model.HTTPCluster{Cluster: model.Cluster{Name: name, ProxyProtocol: r.ToBackends}, Limits: model.Unlimited})
	case gwroute.OverUDP:
		return envoy.Cluster(model.Cluster{Name: name})
	default:
		return envoy.Cluster(model.Cluster{Name: name, ProxyProtocol: r.ToBackends})
	}
}

// refuse notes what is wrong with a field of a listener.
func (r *renderer) refuse(listener int, field, reason, format string, args ...any) {
	r.Listening = cmp.Or(r.Listening, status.Faultf(reason, format, args...).At(gwroute.ListenerField(listener, field)))
}
