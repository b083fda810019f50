package epic

import (
	"context"
	"strings"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
)

// groupTemplate names one template of one group.
type groupTemplate struct {
	group    frontend.Name
	revision string
}

// checkTemplates tries each group's template on a sample member, for the sake
// of groups that no member follows yet.
func checkTemplates(groups *graph.Collection[frontend.Name, group], policy endpoints.Policy) func(*graph.Reader, frontend.Name) status.Fault {
	contents := graph.FlatMap(groups, graph.Same, func(_ *graph.Reader, name frontend.Name, g group) map[groupTemplate]string {
		if g.template.Name == revision.BuiltIn {
			return nil
		}
		return map[groupTemplate]string{{name, g.template.Name}: g.template.Content}
	})
	faults := graph.Background(contents, graph.Same,
		func(key groupTemplate, _ string) lane { return laneOf(key.group) },
		func(_ context.Context, key groupTemplate, content string) status.Fault {
			template, err := compile(key.group.Namespace, content)
			if err == nil {
				err = trySamples(template, frontend.Name{Namespace: key.group.Namespace, Name: "sample"}, policy)
			}
			return templateFault("LBServiceGroup", key.group, err)
		})
	return func(r *graph.Reader, name frontend.Name) status.Fault {
		g, _ := groups.Get(r, name)
		fault, _ := faults.Get(r, groupTemplate{name, g.template.Name})
		return fault
	}
}

// trySamples passes a template that suits either kind of member. References are
// left to real members: a fixed route may name one of their clusters.
func trySamples(template *lbtemplate.Template, name frontend.Name, policy endpoints.Policy) error {
	balancer := &recipe{LastGood: epicv1.LastGood{Forwarding: epicv1.Forwarding{
		DisplayName: "sample", UpstreamClusters: []string{"sample"}, PublicPorts: []epicv1.PublicPort{{Protocol: "TCP", Port: 80}},
	}}}
	_, err := template.Config(bind(template, name, balancer, policy).member)
	if err == nil {
		return nil
	}
	proxy := &recipe{LastGood: epicv1.LastGood{Listeners: []epicv1.Listener{{Name: "sample", Protocol: "HTTP", Port: 80}}}}
	route := sampleRoute(name.Name, proxy.Listeners)
	if _, asProxy := template.Config(bind(template, name, proxy, policy).withRoutes(proxy.Listeners, []*epicv1.GWRoute{route}).member); asProxy == nil {
		return nil
	}
	return err
}

// sampleRoute returns the simplest route for the first of a proxy's listeners
// that speaks HTTP. If none does, it is a TCP route for them all.
func sampleRoute(proxy string, listeners []epicv1.Listener) *epicv1.GWRoute {
	parent := epicv1.ParentRef{ObjectRef: epicv1.ObjectRef{Name: proxy}}
	backend := epicv1.BackendRef{ObjectRef: epicv1.ObjectRef{Name: "sample"}, Port: new(int32(80))}
	for _, l := range listeners {
		if strings.EqualFold(l.Protocol, "HTTP") || strings.EqualFold(l.Protocol, "HTTPS") {
			parent.SectionName = l.Name
			return &epicv1.GWRoute{Spec: epicv1.GWRouteSpec{HTTP: &epicv1.HTTPRouteSpec{
				ParentRefs: []epicv1.ParentRef{parent}, Rules: []epicv1.HTTPRouteRule{{BackendRefs: []epicv1.HTTPBackendRef{{BackendRef: backend}}}},
			}}}
		}
	}
	return &epicv1.GWRoute{Spec: epicv1.GWRouteSpec{TCP: &epicv1.TCPRouteSpec{
		ParentRefs: []epicv1.ParentRef{parent}, Rules: []epicv1.TCPRouteRule{{BackendRefs: []epicv1.BackendRef{backend}}},
	}}}
}
