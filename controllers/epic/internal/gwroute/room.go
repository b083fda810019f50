package gwroute

import (
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
)

// MaxBackends is how many the routes of a proxy may name, each route's counted apart.
// With a cluster and its endpoints for each of HTTP, TCP and UDP, they stay within a fleet's resources.
const MaxBackends = 24_000

// WithinRoom splits routes before the first that would take them past [MaxBackends].
func WithinRoom(routes []*epicv1.GWRoute) (admitted, refused []*epicv1.GWRoute) {
	left := MaxBackends
	for i := range routes {
		if left -= len(Backends(routes[i : i+1])); left < 0 {
			return routes[:i], routes[i:]
		}
	}
	return routes, nil
}
