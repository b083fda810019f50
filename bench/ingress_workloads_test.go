package bench_test

import (
	"context"
	"fmt"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
)

// workload is a way to route to the apps.
type workload struct {
	kind, fleet string
	// gatewayAPI needs its CRDs, and has clients find their tables through scopes.
	gatewayAPI bool
	// global shares the apps' Services with peers.
	global bool
	// owners are the objects that make the fleet.
	owners func() []client.Object
	// route is an app's after a change. A foreign one is for another controller.
	route, foreign func(a app, change int) client.Object
	table          func(app) string
	// parents, if set, are what else an app's route needs.
	parents func(app) []client.Object
	// programmed checks that status shows the clients, and reported that a namespace's routes have theirs.
	programmed func(context.Context, client.Client) error
	reported   func(ctx context.Context, c client.Client, namespace string) error
}

func (w workload) objects(a app) []client.Object {
	objects := []client.Object{a.service(), a.slice(0), w.route(a, 0)}
	if w.global {
		objects[0].GetLabels()[endpoints.GlobalKey] = "true"
	}
	if w.parents != nil {
		objects = append(objects, w.parents(a)...)
	}
	return objects
}

var ingresses = workload{
	kind: "Ingress", fleet: "contour/default/edge",
	owners: func() []client.Object { return []client.Object{contourObject()} },
	route:  func(a app, change int) client.Object { return a.ingress(change) },
	foreign: func(a app, change int) client.Object {
		ingress := a.ingress(change)
		ingress.Spec.IngressClassName = new("another")
		return ingress
	},
	table: func(app) string { return "http" },
	programmed: func(ctx context.Context, c client.Client) error {
		contour := contourObject()
		return checkProgrammed(ctx, c, contour, &contour.Status.Conditions)
	},
	reported: func(ctx context.Context, c client.Client, namespace string) error {
		var list networkingv1.IngressList
		err := c.List(ctx, &list, client.InNamespace(namespace))
		if slices.ContainsFunc(list.Items, func(i networkingv1.Ingress) bool { return len(i.Status.LoadBalancer.Ingress) == 0 }) {
			return fmt.Errorf("an Ingress in %s has no address", namespace)
		}
		return err
	},
}

var httpRoutes = workload{
	kind: "HTTPRoute", fleet: "gateway/default/edge", gatewayAPI: true,
	owners: func() []client.Object {
		return []client.Object{gatewayContour("edge"), gatewayClass("edge"), gatewayObject("edge", "edge", httpListener(80))}
	},
	route: func(a app, change int) client.Object {
		return a.httpRoute(change, a.name(), 80, parentRef("Gateway", "edge"))
	},
	foreign: func(a app, change int) client.Object {
		return a.httpRoute(change, a.name(), 80, parentRef("Gateway", "another"))
	},
	table: func(a app) string { return envoy.ShardName("http-80", a.host()) },
	programmed: func(ctx context.Context, c client.Client) error {
		gateway := &gatewayv1.Gateway{ObjectMeta: inDefault("edge")}
		return checkProgrammed(ctx, c, gateway, &gateway.Status.Conditions)
	},
	reported: func(ctx context.Context, c client.Client, namespace string) error {
		var list gatewayv1.HTTPRouteList
		err := c.List(ctx, &list, client.InNamespace(namespace))
		if slices.ContainsFunc(list.Items, func(r gatewayv1.HTTPRoute) bool { return len(r.Status.Parents) == 0 }) {
			return fmt.Errorf("an HTTPRoute in %s has no status", namespace)
		}
		return err
	},
}

var httpProxies = workload{
	kind: "HTTPProxy", fleet: ingresses.fleet, owners: ingresses.owners, table: ingresses.table, programmed: ingresses.programmed,
	route: func(a app, change int) client.Object { return a.httpProxy(change) },
	foreign: func(a app, change int) client.Object {
		proxy := a.httpProxy(change)
		proxy.Spec.IngressClassName = "another"
		return proxy
	},
	parents: app.includers,
	reported: func(ctx context.Context, c client.Client, namespace string) error {
		var list contourv1.HTTPProxyList
		err := c.List(ctx, &list, client.InNamespace(namespace))
		if slices.ContainsFunc(list.Items, func(p contourv1.HTTPProxy) bool {
			return p.Status.CurrentStatus != "valid" || len(p.Status.LoadBalancer.Ingress) == 0
		}) {
			return fmt.Errorf("an HTTPProxy in %s is not valid, or has no address", namespace)
		}
		return err
	},
}

// checkProgrammed reads an object, and then its conditions.
func checkProgrammed(ctx context.Context, c client.Client, object client.Object, conditions *[]metav1.Condition) error {
	err := c.Get(ctx, client.ObjectKeyFromObject(object), object)
	if err == nil && !meta.IsStatusConditionTrue(*conditions, "Programmed") {
		return fmt.Errorf("%s has the conditions %+v", object.GetName(), *conditions)
	}
	return err
}
