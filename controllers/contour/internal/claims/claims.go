// Package claims merges what any number of objects ask of a host into what
// its fleet serves. Of two claims to one thing, a root HTTPProxy's wins,
// and otherwise the older object's.
package claims

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/share"
	"github.com/pennant/pennant/internal/status"
)

// The names of a fleet's two listeners.
const (
	HTTP  = "http"
	HTTPS = "https"
)

// Source is an object that claims hosts.
type Source struct {
	Kind string
	frontend.Name
}

func (s Source) String() string { return s.Kind + " " + s.Name.String() }

// Site is a host of one fleet, on both its listeners.
type Site struct {
	Fleet fleet.ID
	Host  string
}

// Key names one object's claim to one site.
type Key struct {
	Site   Site
	Source Source
}

// Claim is what one object asks of one site.
type Claim struct {
	Source  Source
	Created time.Time
	// Exclusive says that the site is for the namespace of its oldest claim.
	Exclusive bool
	// Routed says that the object has paths for the host, even if none can be
	// served. The host's requests then never go to a wildcard or the catch-all.
	Routed bool
	Routes []Route
	TLS    []TLS
	Root   *Root
}

// Root is what a claim has that speaks for its whole site. Only the oldest of these counts.
type Root struct {
	Policies *model.Policies
	// Yields says that its TLS only closes the host's connections for want of any other.
	Yields bool
}

// Route is a route, and how it is served without TLS.
type Route struct {
	model.Route
	Field     string             // where the object asks for it
	Upstreams []routing.Upstream // those that it names
	Plain     Plain
	// Guard says that it refuses requests, which no broader route may take from it.
	Guard bool
}

// Plain says what a route does on the HTTP listener.
type Plain uint8

// The values of Plain.
const (
	Serve Plain = iota
	RedirectToHTTPS
	Omit
)

// TLS asks for HTTPS on a host.
type TLS struct {
	routing.TLS
	Field string
}

// Merged is what became of all the claims.
type Merged struct {
	Hosts *graph.Collection[routing.HostKey, routing.Host]

	room     room
	losses   *graph.Collection[Key, []status.Fault]
	lossesOf *graph.Index[Source, Key, []status.Fault]
}

// Merge settles each site by itself, so that a change costs the claims to one host.
func Merge(certificates *routing.Certificates, entrants ...Entrant) Merged {
	askers, granted := make([]share.Asker, len(entrants)), make([]*graph.Collection[Key, *Claim], len(entrants))
	for i, e := range entrants {
		askers[i] = e.asker
	}
	shares := room{share.Divide(capacity, askers...)}
	for i, e := range entrants {
		granted[i] = e.grant(shares)
	}
	bySite := graph.Gather[[]*Claim](graph.Join(granted[0], granted[1:]...),
		func(key Key) (Site, Source) { return key.Site, key.Source }, func(claim *Claim) Source { return claim.Source }, oldestFirst)
	sites := graph.Map(bySite, graph.Never, func(r *graph.Reader, site Site, claims []*Claim) (*settlement, bool) {
		return settle(site.Host, claims, func(secret frontend.Name) status.Fault { return certificates.Fault(r, secret) }), true
	})
	hosts := graph.FlatMap(sites, graph.Deep, func(r *graph.Reader, site Site, s *settlement) map[routing.HostKey]routing.Host {
		var catchAll *settlement
		if model.IsWildcard(site.Host) {
			catchAll, _ = sites.Get(r, Site{site.Fleet, model.AnyHost})
		}
		return s.hosts(site, catchAll)
	})
	losses := graph.FlatMap(sites, slices.Equal, func(_ *graph.Reader, site Site, s *settlement) map[Key][]status.Fault {
		bySource := map[Key][]status.Fault{}
		for _, l := range s.losses {
			key := Key{site, l.source}
			bySource[key] = append(bySource[key], l.fault)
		}
		return bySource
	})
	return Merged{
		Hosts: hosts, room: shares, losses: losses,
		lossesOf: graph.NewIndex(losses, func(key Key, _ []status.Fault) []Source { return []Source{key.Source} }),
	}
}

// Losses says which of an object's claims were not granted, and why.
func (m Merged) Losses(r *graph.Reader, b *Bid) []status.Fault {
	lost := m.lossesOf.List(r, b.Source, func(a, b []status.Fault) int { return slices.CompareFunc(a, b, status.Fault.Compare) })
	return slices.AppendSeq(slices.Concat(lost...), maps.Values(m.room.refusals(r, b)))
}

// IsLost says whether the site is another's, so that nothing of a claim is served.
func (m Merged) IsLost(r *graph.Reader, c SiteClaim) bool {
	faults, _ := m.losses.Get(r, Key{c.Site, c.Source})
	return len(faults) > 0 && (faults[0].Reason == ReasonHostConflict || faults[0].Reason == ReasonDuplicateVhost)
}

func oldestFirst(a, b *Claim) int {
	return cmp.Or(a.Created.Compare(b.Created),
		cmp.Compare(a.Source.Namespace, b.Source.Namespace), cmp.Compare(a.Source.Name.Name, b.Source.Name.Name), cmp.Compare(a.Source.Kind, b.Source.Kind))
}
