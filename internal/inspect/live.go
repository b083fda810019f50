package inspect

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/peer"
	"github.com/pennant/pennant/internal/support"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// Live is what a replica has to show. Nothing in it waits for the graph or for the API server.
type Live struct {
	Pipeline *frontend.Pipeline
	Cache    *xds.Cache
	// Name returns the replica's own, as [peer.Name] gives it.
	Name  func() string
	Leads func() bool
}

// AddTo has a service answer `status` and `dump`.
func (l Live) AddTo(s *Service) {
	Handle(s, roleRoute, func(context.Context, struct{}) (Role, error) { return Role{Leads: l.Leads()}, nil })
	Handle(s, statusRoute, l.status)
	Handle(s, dumpRoute, l.dump)
}

func (l Live) status(_ context.Context, query Query) (Report, error) {
	report := Report{Source: FromFollowers, SupportedEnvoy: support.EnvoyRange, Fleets: []Fleet{}}
	if l.Leads() {
		report.Source = FromLeader
	}
	proxies := l.Pipeline.Proxies.Now()
	for _, entry := range l.Pipeline.Roster.List(query.matches) {
		f := Fleet{ID: entry.Owner.ID().String()}
		var config snapshot.Hash
		if served := l.Cache.Snapshot(f.ID); served != nil {
			f.Hash, config = served.Hash().String(), served.ConfigHash()
		}
		// Counters are stored behind the publish, and one must never name two contents.
		if entry.Stored.Hash == f.Hash {
			f.Version = entry.Stored.Counter
		}
		for _, sighting := range proxies.Of(entry.Fleet) {
			f.Proxies = append(f.Proxies, proxyOf(sighting, config, l.Name()))
		}
		f.ConnectedProxies = len(f.Proxies)
		report.Fleets = append(report.Fleets, f)
	}
	slices.SortFunc(report.Fleets, byID)
	return report, nil
}

// proxyOf judges a proxy by its fleet's configuration, which is zero if there is none.
// A relay can report any text, and JSON does not escape all that steers a terminal.
func proxyOf(s peer.Sighting, config snapshot.Hash, self string) Proxy {
	p := Proxy{
		Node: Printable(s.Node), Replica: Printable(s.Host), Relay: s.Witness.Relay != xds.Identity{}, State: Pending,
		EnvoyVersion: Printable(s.EnvoyVersion), Unsupported: s.EnvoyVersion != "" && !support.Envoy(s.EnvoyVersion),
	}
	if s.Witness == (peer.Witness{}) {
		p.Replica = self
	}
	switch {
	case s.Rejection != xds.Rejection{}:
		p.State, p.Message = Rejected, fmt.Sprintf("%s: %s", s.Rejection.Type, Printable(s.Rejection.Message))
	case s.Contact == peer.Silent:
		p.Message = "its replica or relay has stopped reporting"
	case s.Unfed != "":
		p.Message = "its relay gets no updates"
	case config == snapshot.Hash{}:
		p.Message = "there is no valid configuration to serve"
	case s.Config == config:
		p.State = Synced
	case s.Stuck:
		p.Message = "it has not answered a new cluster for a long time"
	}
	return p
}

func (l Live) dump(_ context.Context, request dumpRequest) (dumpResponse, error) {
	served := l.Cache.Snapshot(request.Fleet)
	if served != nil {
		var document strings.Builder
		err := envoy.Print(&document, request.Fleet, served)
		return dumpResponse{YAML: document.String()}, err
	}
	if len(l.Pipeline.Roster.List(Query{Fleets: []string{request.Fleet}}.matches)) > 0 {
		return dumpResponse{}, fmt.Errorf("fleet %s has no valid configuration to serve; its Accepted condition says why", request.Fleet)
	}
	return dumpResponse{}, fmt.Errorf("there is no fleet %s", request.Fleet)
}
