package epic

import (
	"cmp"
	"slices"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// attachment names a route of one proxy.
type attachment struct {
	proxy fleet.ID
	route string
}

func (f routeFinder) report(b *frontend.Builder, members *graph.Collection[fleet.ID, member], served *graph.Collection[fleet.ID, serving]) {
	exists := graph.Map(members, graph.Same, func(*graph.Reader, fleet.ID, member) (struct{}, bool) { return struct{}{}, true })
	// A route reads only its own part of a rendering, so that an edit of another does not reach it.
	listenersOf := graph.Map(served, graph.Deep, func(_ *graph.Reader, _ fleet.ID, s serving) ([]epicv1.Listener, bool) {
		return s.recipe.Listeners, s.recipe.ofGateway()
	})
	unserved := graph.FlatMap(served, graph.Same, func(_ *graph.Reader, id fleet.ID, s serving) map[attachment]status.Fault {
		faults := map[attachment]status.Fault{}
		for route, fault := range s.unserved {
			faults[attachment{id, route}] = fault
		}
		return faults
	})
	checkParent := func(r *graph.Reader, proxy fleet.ID, route *epicv1.GWRoute) status.Fault {
		if _, found := exists.Get(r, proxy); !found {
			return status.Faultf("GWProxyNotFound", "parentRefs: GWProxy %s does not exist", nameOf(proxy))
		}
		listeners, serves := listenersOf.Get(r, proxy)
		if !serves {
			return status.Faultf("GWProxyNotServing", "parentRefs: GWProxy %s serves nothing; its own status says why", nameOf(proxy))
		}
		fault, _ := unserved.Get(r, attachment{proxy, route.Name})
		return cmp.Or(f.checkClient(r, proxy, route), gwroute.Attaches(proxy.Name, listeners, route), fault)
	}
	frontend.Report(b, f.objects, status.Plain(func(route *epicv1.GWRoute) *pennantv1.Status { return &route.Status }),
		func(r *graph.Reader, route *epicv1.GWRoute) pennantv1.Status {
			c, lasts := f.checked.Get(r, source.NameOf(route))
			if !lasts {
				return route.Status
			}
			parents, faults := gwroute.Parents(c.sound), []status.Fault{c.fault}
			if len(parents) == 0 {
				faults = append(faults, status.Faultf(status.ReasonInvalidSpec, "spec: no parentRefs of http or tcp name a GWProxy"))
			}
			for _, parent := range slices.Sorted(slices.Values(parents)) {
				faults = append(faults, checkParent(r, gwProxies.fleet(frontend.Name{Namespace: route.Namespace, Name: parent}), c.sound))
			}
			return status.Of(nil, status.Condition(pennantv1.ConditionAccepted, faults...))
		})
}
