package gateway

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

type routeID struct {
	kind string
	frontend.Name
}

// route is one of any kind, with what it asks of each parent that Pennant serves.
type route struct {
	id          routeID
	object      source.Object
	attachments []attachment
}

// attachment is one of a route's references to a parent.
type attachment struct {
	ref    gatewayv1.ParentReference
	parent *parent
	// refusal says why the parent does not accept the route. Where it still has bindings,
	// its requests are answered with an error, and never go to a broader route.
	refusal  status.Fault
	bindings []binding
	rules    *rules
}

// binding is a listener that takes a route, and the hosts that they share.
type binding struct {
	*listener
	hosts []string
	rules *rules
}

// routeSpec is what all kinds of route have.
type routeSpec struct {
	*gatewayv1.CommonRouteSpec
	hostnames []gatewayv1.Hostname
	lower     func(*lowering)
}

// routeKind describes a kind of route.
type routeKind[T source.Object] struct {
	name    string
	example T
	spec    func(T) routeSpec
	status  func(T) *gatewayv1.RouteStatus
}

// anyRouteKind is a routeKind with its type erased.
type anyRouteKind interface {
	watch(*frontend.Builder, attacher) *graph.Collection[routeID, *route]
	report(*frontend.Builder, routeFacts)
}

var routeKinds = []anyRouteKind{
	routeKind[*gatewayv1.HTTPRoute]{httpRoute, &gatewayv1.HTTPRoute{},
		func(o *gatewayv1.HTTPRoute) routeSpec {
			return routeSpec{&o.Spec.CommonRouteSpec, o.Spec.Hostnames, func(l *lowering) { l.http(o.Spec.Rules) }}
		},
		func(o *gatewayv1.HTTPRoute) *gatewayv1.RouteStatus { return &o.Status.RouteStatus }},
	routeKind[*gatewayv1.GRPCRoute]{grpcRoute, &gatewayv1.GRPCRoute{},
		func(o *gatewayv1.GRPCRoute) routeSpec {
			return routeSpec{&o.Spec.CommonRouteSpec, o.Spec.Hostnames, func(l *lowering) { l.grpc(o.Spec.Rules) }}
		},
		func(o *gatewayv1.GRPCRoute) *gatewayv1.RouteStatus { return &o.Status.RouteStatus }},
	routeKind[*gatewayv1.TLSRoute]{tlsRoute, &gatewayv1.TLSRoute{},
		func(o *gatewayv1.TLSRoute) routeSpec {
			return routeSpec{&o.Spec.CommonRouteSpec, o.Spec.Hostnames, streams(o.Spec.Rules)}
		},
		func(o *gatewayv1.TLSRoute) *gatewayv1.RouteStatus { return &o.Status.RouteStatus }},
	routeKind[*gatewayv1.TCPRoute]{tcpRoute, &gatewayv1.TCPRoute{},
		func(o *gatewayv1.TCPRoute) routeSpec {
			return routeSpec{&o.Spec.CommonRouteSpec, nil, streams(o.Spec.Rules)}
		},
		func(o *gatewayv1.TCPRoute) *gatewayv1.RouteStatus { return &o.Status.RouteStatus }},
	routeKind[*gatewayv1.UDPRoute]{udpRoute, &gatewayv1.UDPRoute{},
		func(o *gatewayv1.UDPRoute) routeSpec {
			return routeSpec{&o.Spec.CommonRouteSpec, nil, streams(o.Spec.Rules)}
		},
		func(o *gatewayv1.UDPRoute) *gatewayv1.RouteStatus { return &o.Status.RouteStatus }},
}

// readRoutes has every route of the cluster, since one that has left a parent still has its status.
func readRoutes(b *frontend.Builder, parents *graph.Collection[parentKey, *parent], refs references) *graph.Collection[routeID, *route] {
	a := newAttacher(parents, refs)
	var kinds []*graph.Collection[routeID, *route]
	for _, kind := range routeKinds {
		kinds = append(kinds, kind.watch(b, a))
	}
	return admit(graph.Join(kinds[0], kinds[1:]...), kinds[0], kinds[1])
}

func (k routeKind[T]) watch(b *frontend.Builder, a attacher) *graph.Collection[routeID, *route] {
	return graph.FlatMap(frontend.Watch(b, k.example), graph.Same, func(r *graph.Reader, name frontend.Name, object T) map[routeID]*route {
		id := routeID{k.name, name}
		return map[routeID]*route{id: {id, object, a.attach(r, id, k.spec(object))}}
	})
}

// countAttached counts the accepted routes of each listener.
func countAttached(routes *graph.Collection[routeID, *route]) *graph.Collection[listenerID, int] {
	return graph.Sum(routes, func(_ routeID, route *route, add func(listenerID, int)) {
		var counted []listenerID // two references may select one listener
		for _, a := range route.attachments {
			for _, b := range a.bindings {
				if !a.refusal.Exists() && !slices.Contains(counted, b.id) {
					counted = append(counted, b.id)
					add(b.id, 1)
				}
			}
		}
	})
}
