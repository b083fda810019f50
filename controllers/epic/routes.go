package epic

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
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
	// Without its status and version, a route changes only when what is served of it may.
	specs := graph.Map(f.objects, graph.Deep, func(_ *graph.Reader, _ frontend.Name, route *epicv1.GWRoute) (*epicv1.GWRoute, bool) {
		meta := metav1.ObjectMeta{Namespace: route.Namespace, Name: route.Name, CreationTimestamp: route.CreationTimestamp}
		if route.Spec.TCP != nil {
			meta.Labels, meta.Annotations = route.Labels, route.Annotations // which templates see of TCP routes alone
		}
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
