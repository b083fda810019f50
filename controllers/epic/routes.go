package epic

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

const reasonNotShareable = "NotShareable"

// checkedRoute is what can be served of a GWRoute, and why that is not all.
type checkedRoute struct {
	sound *epicv1.GWRoute
	fault status.Fault
}

// routeFinder knows which GWRoutes each GWProxy admits.
type routeFinder struct {
	objects *graph.Collection[frontend.Name, *epicv1.GWRoute]
	checked *graph.Collection[frontend.Name, checkedRoute]
	byProxy *graph.Index[frontend.Name, frontend.Name, checkedRoute]
	// onlyClient has the one client cluster of each proxy that cannot be shared.
	onlyClient *graph.Collection[fleet.ID, string]
}

func readRoutes(b *frontend.Builder, members *graph.Collection[fleet.ID, member]) routeFinder {
	f := routeFinder{objects: frontend.Watch(b, &epicv1.GWRoute{})}
	// Without its status and version, a route changes only when its spec does.
	specs := graph.Map(f.objects, graph.Deep, func(_ *graph.Reader, _ frontend.Name, route *epicv1.GWRoute) (*epicv1.GWRoute, bool) {
		meta := metav1.ObjectMeta{Namespace: route.Namespace, Name: route.Name, CreationTimestamp: route.CreationTimestamp}
		return &epicv1.GWRoute{ObjectMeta: meta, Spec: route.Spec}, route.DeletionTimestamp == nil
	})
	f.checked = graph.Map(specs, graph.Same, func(_ *graph.Reader, _ frontend.Name, route *epicv1.GWRoute) (c checkedRoute, _ bool) {
		c.sound, c.fault = gwroute.Check(route)
		return c, true
	})
	f.byProxy = graph.NewIndex(f.checked, func(name frontend.Name, c checkedRoute) (proxies []frontend.Name) {
		for _, parent := range gwroute.Parents(c.sound) {
			proxies = append(proxies, frontend.Name{Namespace: name.Namespace, Name: parent})
		}
		return proxies
	})
	f.onlyClient = graph.Map(members, graph.Same, func(r *graph.Reader, id fleet.ID, m member) (string, bool) {
		if rc := cmp.Or(m.wanted, m.lastGood); m.spec.proxy == nil || rc == nil || rc.CanBeShared {
			return "", false
		}
		client := m.spec.proxy.ClientRef.ClusterID
		if client == "" {
			for _, c := range f.byProxy.List(r, nameOf(id), oldestFirst) {
				client = cmp.Or(client, c.sound.Spec.ClientRef.ClusterID)
			}
		}
		return client, client != ""
	})
	return f
}

func oldestFirst(a, b checkedRoute) int {
	return cmp.Or(a.sound.CreationTimestamp.Compare(b.sound.CreationTimestamp.Time), cmp.Compare(a.sound.Name, b.sound.Name))
}

// list returns the routes that a proxy admits, oldest first.
func (f routeFinder) list(r *graph.Reader, proxy fleet.ID) (routes []*epicv1.GWRoute) {
	for _, c := range f.byProxy.List(r, nameOf(proxy), oldestFirst) {
		if !f.checkClient(r, proxy, c.sound).Exists() {
			routes = append(routes, c.sound)
		}
	}
	return routes
}

// checkClient admits a route that names no client cluster, since it was written here.
func (f routeFinder) checkClient(r *graph.Reader, proxy fleet.ID, route *epicv1.GWRoute) status.Fault {
	client := route.Spec.ClientRef.ClusterID
	if only, confined := f.onlyClient.Get(r, proxy); confined && client != "" && client != only {
		return status.Faultf(reasonNotShareable,
			"spec.clientRef.clusterID: GWProxy %s serves the client cluster %q alone, since its group has can-be-shared: false", nameOf(proxy), only)
	}
	return status.Fault{}
}

func (f routeFinder) report(b *frontend.Builder, members *graph.Collection[fleet.ID, member], served *graph.Collection[fleet.ID, serving]) {
	exists := graph.Map(members, graph.Same, func(*graph.Reader, fleet.ID, member) (struct{}, bool) { return struct{}{}, true })
	checkParent := func(r *graph.Reader, proxy fleet.ID, route *epicv1.GWRoute) status.Fault {
		if _, found := exists.Get(r, proxy); !found {
			return status.Faultf("GWProxyNotFound", "parentRefs: GWProxy %s does not exist", nameOf(proxy))
		}
		s, serves := served.Get(r, proxy)
		if !serves {
			return status.Faultf("GWProxyNotServing", "parentRefs: GWProxy %s serves nothing; its own status says why", nameOf(proxy))
		}
		unserved := s.omitted
		if s.gateway != nil {
			unserved = s.gateway.Unserved
		}
		return cmp.Or(f.checkClient(r, proxy, route), gwroute.Attaches(proxy.Name, s.recipe.Listeners, route), unserved[route.Name])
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
