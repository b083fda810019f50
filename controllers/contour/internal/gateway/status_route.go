package gateway

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// The room that the schemas have for the entries of all controllers.
const (
	maxParents   = 32
	maxAncestors = 16
)

// routeFacts is what the status of routes is made from.
type routeFacts struct {
	routes      *graph.Collection[routeID, *route]
	controllers *graph.Collection[string, Controller]
	backends    routing.EndpointFaults
}

func reportRoutes(b *frontend.Builder, routes *graph.Collection[routeID, *route], controllers *graph.Collection[string, Controller], backends routing.EndpointFaults) {
	for _, kind := range routeKinds {
		kind.report(b, routeFacts{routes, controllers, backends})
	}
}

func (k routeKind[T]) report(b *frontend.Builder, f routeFacts) {
	type report = status.Report[T, gatewayv1.RouteStatus]
	shape := status.Shape[T, gatewayv1.RouteStatus]{Status: k.status, Lists: func(want, stored *gatewayv1.RouteStatus, stamp status.Stamper) {
		want.Parents = stampEntries(want.Parents, stored.Parents, stamp)
	}}
	routes := graph.FlatMap(f.routes, graph.Same, func(_ *graph.Reader, id routeID, rt *route) map[frontend.Name]*route {
		if id.kind != k.name {
			return nil
		}
		return map[frontend.Name]*route{id.Name: rt}
	})
	frontend.WriteStatus(b, shape, graph.Map(routes, graph.Never, func(r *graph.Reader, _ frontend.Name, rt *route) (report, bool) {
		made := report{Object: rt.object.(T)}
		made.Status.Parents = withOwnEntries(r, f.controllers, rt.entries(), k.status(made.Object).Parents, maxParents)
		return made, shape.Differs(made)
	}))
	b.Announce(graph.Map(routes, status.Notice.Equal, f.notice))
}

func (rt *route) entries() (entries []entry) {
	for _, a := range rt.attachments {
		if a.parent.shadow {
			continue
		}
		var more []metav1.Condition
		if invalid := a.rules.invalid; invalid.Exists() && !a.refusal.Exists() {
			more = append(more, holds(gatewayv1.RouteConditionPartiallyInvalid, invalid.Reason, "Dropped Rule "+invalid.Message))
		}
		if a.rules.ignored.Exists() {
			more = append(more, status.Condition(pennantv1.ConditionFullySupported, a.rules.ignored))
		}
		unresolved := as(gatewayv1.RouteReasonBackendNotFound, a.rules.unresolved, reasonRefNotPermitted, reasonInvalidKind)
		entries = append(entries, newEntry(a.ref, a.parent.server, a.refusal, unresolved, more...))
	}
	return entries
}

func (f routeFacts) notice(r *graph.Reader, _ frontend.Name, rt *route) (status.Notice, bool) {
	var faults, warnings []status.Fault
	for _, a := range rt.attachments {
		faults, warnings = append(faults, a.refusal, a.rules.invalid, a.rules.unresolved), append(warnings, a.rules.ignored)
		for _, upstream := range a.rules.upstreams {
			faults = append(faults, f.backends.EndpointFault(r, a.parent.fleet, upstream))
		}
	}
	return noticeOf(rt.object, faults, warnings), len(rt.attachments) > 0
}
