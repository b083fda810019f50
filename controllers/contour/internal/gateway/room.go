package gateway

import (
	"fmt"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/share"
)

// listenerRoom is how many of a fleet's resources its listeners may take.
const listenerRoom = 20_000

// bid is a listener in the line for a fleet's room.
type bid struct {
	*listener
	pastShare bool
}

// beyondRoom returns the listeners that do not fit. Those past their namespace's share only go to the
// back of the line: with many namespaces, a share can be less than one listener takes.
func beyondRoom(claims *graph.Collection[claim, *listener]) *graph.Collection[claim, struct{}] {
	shares := share.Divide(listenerRoom, share.From(claims, func(l *listener) []share.Ask { return []share.Ask{l.ask()} }))
	bids := graph.Map(claims, graph.Same, func(r *graph.Reader, _ claim, l *listener) (bid, bool) {
		return bid{l, l.id.parent.kind == setKind && shares.Refuses(r, l.ask())}, true
	})
	room := graph.Map(graph.Distinct(claims, func(c claim, _ *listener) []fleet.ID { return []fleet.ID{c.fleet} }), graph.Same,
		func(*graph.Reader, fleet.ID, struct{}) (int, bool) { return listenerRoom, true })
	return graph.Surplus(bids, room, func(c claim, b bid) (fleet.ID, int) { return c.fleet, b.resources() }, func(a, b bid) int {
		switch {
		case a.pastShare == b.pastShare:
			return precedence(a.listener, b.listener)
		case a.pastShare:
			return 1
		default:
			return -1
		}
	})
}

func (l *listener) ask() share.Ask {
	return share.Ask{
		Fleet: l.host.fleet, Kind: fmt.Sprintf("%s/%02d", l.id.parent.kind, l.index), Object: l.id.parent.Name, Created: l.created, Resources: l.resources(),
	}
}

// resources returns the most that the listener can add to its fleet, backends aside.
func (l *listener) resources() int {
	const ownListener, ownShard = 1, 2
	tables, isPlain := 0, l.host.carrier == overHTTP
	switch {
	case l.joinsGateway:
	case isPlain && l.id.parent.kind == gatewayKind, (isPlain || l.protocol == gatewayv1.HTTPSProtocolType) && envoy.HasShards(model.Bare, l.host.name):
		tables = envoy.ResourcesOfShards
	case isPlain:
		tables = ownShard
	case l.protocol == gatewayv1.HTTPSProtocolType:
		tables = 1
	}
	return ownListener + tables + len(l.secrets)
}
