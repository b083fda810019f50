package gateway

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/share"
	"github.com/pennant/pennant/internal/status"
)

// routeRoom is how many of a fleet's resources the backends of its routes may take.
const routeRoom = frontend.MaxResources - listenerRoom - 5_000

// admit refuses the routes that others have left no place for.
func admit(all, http, grpc *graph.Collection[routeID, *route]) *graph.Collection[routeID, *route] {
	shares, rivals := share.Divide(routeRoom, share.From(all, (*route).asks)), findRivals(http, grpc)
	return graph.Map(all, graph.Same, func(r *graph.Reader, _ routeID, original *route) (*route, bool) {
		admitted := original
		edit := func(i int) *attachment {
			if admitted == original {
				admitted = &route{original.id, original.object, slices.Clone(original.attachments)}
			}
			return &admitted.attachments[i]
		}
		asks := original.asks()
		for i, a := range original.attachments {
			if fault := rivals.fault(r, original, a); fault.Exists() {
				edit(i).refuse(fault)
			} else if slices.ContainsFunc(asks, func(ask share.Ask) bool { return ask.Fleet == a.parent.fleet && shares.Refuses(r, ask) }) {
				edit(i).starve()
			}
		}
		return admitted, true
	})
}

// asks counts a cluster and its endpoints for each upstream, as if no other route had it.
func (rt *route) asks() (asks []share.Ask) {
	for _, a := range rt.attachments {
		if len(a.bindings) > 0 && !slices.ContainsFunc(asks, func(ask share.Ask) bool { return ask.Fleet == a.parent.fleet }) {
			asks = append(asks, share.Ask{Fleet: a.parent.fleet, Kind: rt.id.kind, Object: rt.id.Name, Created: rt.created(), Resources: 2 * len(a.rules.upstreams)})
		}
	}
	return asks
}

func (rt *route) created() time.Time { return rt.object.GetCreationTimestamp().Time }

// starve keeps the matches, or their requests would go to a broader route, which may be another tenant's.
func (a *attachment) starve() {
	a.refusal = cmp.Or(a.refusal, status.Faultf(frontend.ReasonResourceLimit,
		"spec.rules: the Gateway's backends are at the limit of %d resources, and the namespace has had its share", routeRoom))
	bare := &rules{}
	for _, rule := range a.rules.routes {
		rule.Route = model.Route{Source: rule.Source, Match: rule.Match, Respond: &model.Respond{Status: http.StatusServiceUnavailable}}
		bare.routes = append(bare.routes, rule)
	}
	a.bindings = slices.Clone(a.bindings)
	for i := range a.bindings {
		a.bindings[i].rules = bare
	}
}

// seniority orders routes as the specification does: the oldest first.
type seniority struct {
	created time.Time
	id      routeID
}

func (a seniority) compare(b seniority) int {
	return cmp.Or(a.created.Compare(b.created), compareNames(a.id.Name, b.id.Name), cmp.Compare(a.id.kind, b.id.kind))
}

// servedHost is a host of one listener.
type servedHost struct {
	listener listenerID
	name     string
}

// rivals keeps HTTPRoutes and GRPCRoutes from sharing a host. It has the oldest of
// each kind only for the hosts of GRPCRoutes, so that HTTPRoutes alone pay little.
type rivals struct {
	listeners  *graph.Collection[listenerID, struct{}]
	http, grpc *graph.Collection[servedHost, graph.Tally[seniority]]
}

func findRivals(http, grpc *graph.Collection[routeID, *route]) (all rivals) {
	all.grpc = oldestByHost(grpc, func(*graph.Reader, servedHost) bool { return true })
	all.listeners = graph.Distinct(all.grpc, func(h servedHost, _ graph.Tally[seniority]) []listenerID { return []listenerID{h.listener} })
	all.http = oldestByHost(http, func(r *graph.Reader, h servedHost) bool {
		_, contested := all.oldest(r, all.grpc, h)
		return contested
	})
	return all
}

func (all rivals) oldest(r *graph.Reader, ofKind *graph.Collection[servedHost, graph.Tally[seniority]], h servedHost) (seniority, bool) {
	if _, hasGRPC := all.listeners.Get(r, h.listener); !hasGRPC {
		return seniority{}, false
	}
	tally, exists := ofKind.Get(r, h)
	return tally.First, exists
}

func oldestByHost(routes *graph.Collection[routeID, *route], counts func(*graph.Reader, servedHost) bool) *graph.Collection[servedHost, graph.Tally[seniority]] {
	type key struct {
		host  servedHost
		route routeID
	}
	claims := graph.FlatMap(routes, graph.Same, func(r *graph.Reader, id routeID, rt *route) map[key]seniority {
		all := map[key]seniority{}
		for _, a := range rt.attachments {
			for h := range a.hosts {
				if counts(r, h) {
					all[key{h, id}] = seniority{rt.created(), id}
				}
			}
		}
		return all
	})
	return graph.Count(claims, func(k key) servedHost { return k.host }, func(seniority) bool { return true }, seniority.compare)
}

func (a attachment) hosts(yield func(servedHost) bool) {
	for _, b := range a.bindings {
		for _, name := range b.hosts {
			if !yield(servedHost{b.id, name}) {
				return
			}
		}
	}
}

func (all rivals) fault(r *graph.Reader, rt *route, a attachment) status.Fault {
	others := all.grpc
	if rt.id.kind == grpcRoute {
		others = all.http
	}
	for h := range a.hosts {
		if rival, exists := all.oldest(r, others, h); exists && rival.compare(seniority{rt.created(), rt.id}) < 0 {
			return status.Faultf(reasonHostnameConflict, "spec.hostnames: an older %s has the host %s on %s", rival.id.kind, h.name, h.listener)
		}
	}
	return status.Fault{}
}
