package httpproxy

import (
	"cmp"
	"fmt"
	"slices"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

// tunnel is a tcpproxy. Unless it is broken, it has either backends or a next object.
type tunnel struct {
	backends  []model.Backend
	upstreams []routing.Upstream
	next      frontend.Name
	broken    bool
}

func (l *lowering) tunnel(wish *contourv1.TCPProxy) *tunnel {
	before, next := l.faults, cmp.Or(wish.Include, wish.IncludesDeprecated)
	l.ignore(wish.Include != nil && wish.IncludesDeprecated != nil, inTCP, tunnelPath.Child("includes"), "include comes first")
	if (next == nil) == (len(wish.Services) == 0) {
		l.fail(inTCP, "NoServicesAndInclude", tunnelPath, "it must have either services or an include")
		return &tunnel{broken: true}
	}
	if next != nil {
		l.ignore(wish.LoadBalancerPolicy != nil || wish.HealthCheckPolicy != nil, inTCP, tunnelPath, "policies go beside the services, in the included object")
		return &tunnel{next: frontend.Name{Namespace: cmp.Or(next.Namespace, l.name.Namespace), Name: next.Name}}
	}
	shared := sharedSettings{traffic: routing.Tunnelled}
	shared.tuning.Balancing.Strategy, _ = l.strategy(inTCP, tunnelPath.Child("loadBalancerPolicy"), wish.LoadBalancerPolicy, false)
	shared.tuning.Balancing.Health = l.health(inTCP, tunnelPath.Child("healthCheckPolicy"), wish.HealthCheckPolicy)
	backends := l.backends(tunnelPath.Child("services"), wish.Services, shared)
	return &tunnel{backends: backends.shares, upstreams: backends.upstreams, broken: backends.missing || l.faults > before}
}

// followTunnel returns the tunnel at the end of a root's chain, or nil if there is none that works.
func (g *growth) followTunnel() *tunnel {
	at, passed := tunnelPath.Child("include"), []frontend.Name{g.top.name}
	for from := g.top; !from.tunnel.broken; {
		name := from.tunnel.next
		if name.Name == "" {
			return from.tunnel
		}
		switch next, faults := g.lookUp(name), g.of(from.name); {
		case next == nil:
			faults.fail(inTCPInclude, reasonNoInclude, at, missing(name))
		case next.host != nil:
			faults.fail(inTCPInclude, reasonIncludesRoot, at, isRoot(name))
		case slices.Contains(passed, name):
			faults.fail(inTCPInclude, reasonCycle, at, leadsBack(name))
		case len(passed) > maxDepth:
			faults.fail(inTCPInclude, reasonIncludeLimit, at, tooDeep(g.top.name))
		case next.tunnel == nil:
			faults.fail(inTCPInclude, "NoServicesAndInclude", at, fmt.Sprintf("%s %s has no tcpproxy", kind, name))
		default:
			from, passed = next, append(passed, name)
			g.of(name).blamed = from.tunnel.broken
			continue
		}
		g.of(from.name).blamed = true
		break
	}
	if last := passed[len(passed)-1]; last != g.top.name {
		g.of(g.top.name).fail(inTCPInclude, "IncludeNotValid", at, fmt.Sprintf("the host is not served, since it leads to the invalid tcpproxy of %s %s", kind, last))
	}
	return nil
}
