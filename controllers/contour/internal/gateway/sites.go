package gateway

import (
	"slices"
	"strings"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

func (h host) site() routing.HostKey {
	return routing.HostKey{Fleet: h.fleet, Listener: h.port.name(), Host: h.name}
}

// site returns the filter chain that takes the connections of an HTTPS section.
func (s section) site() routing.HostKey {
	if s.onDemand {
		return host{s.host.port, "*" + s.host.name[strings.LastIndex(s.host.name, "."):]}.site()
	}
	return s.host.site()
}

// sitesOf gives a chain to each HTTPS section, and to each host of a TLS section.
func sitesOf(hosts *graph.Collection[host, placed], sections sections, secrets secrets) *graph.Collection[routing.HostKey, routing.Site] {
	own := graph.FlatMap(hosts, graph.Deep, func(r *graph.Reader, h host, all placed) map[routing.HostKey]routing.Site {
		s := all.section()
		if h.carrier != overTLS || s.onDemand || s.servesHTTP() && h != s.host {
			return nil
		}
		site := routing.Site{Mode: s.mode, Style: model.Bare, Backends: all.backends()}
		// With no certificate, the chain closes its connections.
		if clients := secrets.clientsOf(r, s.listener); s.clients == "" || clients.pem != "" {
			site.Secrets, site.Clients = distinct(s.secrets), model.ClientTLS{Authority: s.clients, Optional: clients.optional, Unverified: clients.optional}
		}
		return map[routing.HostKey]routing.Site{h.site(): site}
	})
	shared := graph.Distinct(sections.all, func(_ host, s section) []routing.HostKey {
		if !s.onDemand {
			return nil
		}
		return []routing.HostKey{s.site()}
	})
	return graph.Join(own, graph.Map(shared, graph.Deep, func(*graph.Reader, routing.HostKey, struct{}) (routing.Site, bool) {
		return routing.Site{Mode: model.ServeHTTPS, Style: model.Bare, OnDemand: true}, true
	}))
}

// distinct keeps the order, since the first certificate is for the clients that fit none.
func distinct(secrets []frontend.Name) (all []frontend.Name) {
	for _, secret := range secrets {
		if !slices.Contains(all, secret) {
			all = append(all, secret)
		}
	}
	return all
}

// certificatesOnDemand names each certificate after its host. A name may pass from one
// port to another, so it is the key of a group, and not one that a section yields.
func certificatesOnDemand(sections sections) *graph.Collection[routing.SecretKey, frontend.Name] {
	onDemand := graph.Map(sections.all, graph.Same, func(_ *graph.Reader, _ host, s section) (*listener, bool) { return s.listener, s.onDemand })
	return graph.Map(firstBy(onDemand, host.secret), graph.Same, func(_ *graph.Reader, _ routing.SecretKey, l *listener) (frontend.Name, bool) {
		return l.secrets[0], true
	})
}

// streamListeners returns those of TCP and UDP.
func streamListeners(hosts *graph.Collection[host, placed], plans plans) *resources {
	return graph.FlatMap(hosts, frontend.Resource.Equal, func(r *graph.Reader, h host, all placed) map[frontend.ResourceKey]frontend.Resource {
		if h.carrier != overTCP && h.carrier != overUDP {
			return nil
		}
		p := plans.Need(r, h.fleet)
		if p == nil {
			return nil // it is waiting
		}
		l := p.streams[slices.IndexFunc(p.streams, func(l model.Listener) bool { return l.Name == h.port.name() })]
		l.Backends = all.backends()
		return routing.StreamListener(h.fleet, l)
	})
}
