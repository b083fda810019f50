package gwroute

import (
	"fmt"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
)

// piece is an HTTP rule with one of its matches, or a TCP rule.
type piece struct {
	http *epicv1.HTTPRouteRule
	tcp  int // an index
}

// String knows an HTTP rule by its path, since [Check] may have dropped those before it.
func (p piece) String() string {
	if p.http == nil {
		return item("spec.tcp.rules", p.tcp)
	}
	path := p.http.Matches[0].Path
	return fmt.Sprintf("the rule of spec.http.rules for the %s path %.100q", *path.Type, *path.Value)
}

func piecesOf(route *epicv1.GWRoute) (pieces []piece) {
	if route.Spec.HTTP != nil {
		for _, rule := range route.Spec.HTTP.Rules {
			for _, match := range matchesOf(rule) {
				single := rule
				single.Matches = []epicv1.HTTPRouteMatch{match}
				pieces = append(pieces, piece{http: &single})
			}
		}
	}
	if route.Spec.TCP != nil {
		for i := range route.Spec.TCP.Rules {
			pieces = append(pieces, piece{tcp: i})
		}
	}
	return pieces
}

// assemble returns a route with only some of its pieces.
func assemble(route *epicv1.GWRoute, pieces []piece) *epicv1.GWRoute {
	var (
		http []epicv1.HTTPRouteRule
		tcp  []epicv1.TCPRouteRule
	)
	for _, p := range pieces {
		if p.http != nil {
			http = append(http, *p.http)
		} else {
			tcp = append(tcp, route.Spec.TCP.Rules[p.tcp])
		}
	}
	part := *route
	part.Spec.HTTP, part.Spec.TCP = nil, nil
	if len(http) > 0 {
		part.Spec.HTTP = new(*route.Spec.HTTP)
		part.Spec.HTTP.Rules = http
	}
	if len(tcp) > 0 {
		part.Spec.TCP = new(*route.Spec.TCP)
		part.Spec.TCP.Rules = tcp
	}
	return &part
}
