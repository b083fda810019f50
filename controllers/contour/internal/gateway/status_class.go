package gateway

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/gateway-api/pkg/features"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// supportedFeatures are all those of Gateways and their routes, in the order that the schema asks for.
var supportedFeatures = func() (all []gatewayv1.SupportedFeature) {
	mesh := features.MeshCoreFeatures.Union(features.MeshExtendedFeatures)
	for _, name := range slices.Sorted(maps.Keys(features.SetsToNamesSet(features.AllFeatures.Difference(mesh)))) {
		all = append(all, gatewayv1.SupportedFeature{Name: gatewayv1.FeatureName(name)})
	}
	return all
}()

func reportClasses(b *frontend.Builder, p parents) {
	type report = status.Report[*gatewayv1.GatewayClass, gatewayv1.GatewayClassStatus]
	frontend.WriteStatus(b, status.Shape[*gatewayv1.GatewayClass, gatewayv1.GatewayClassStatus]{
		Status: func(c *gatewayv1.GatewayClass) *gatewayv1.GatewayClassStatus { return &c.Status },
		Lists: func(want, stored *gatewayv1.GatewayClassStatus, stamp status.Stamper) {
			want.Conditions = inPlace(want.Conditions, stored.Conditions, stamp)
		},
	}, graph.Map(p.classObjects, graph.Never, func(r *graph.Reader, name frontend.Name, object *gatewayv1.GatewayClass) (report, bool) {
		class, named := p.classes.Get(r, name)
		if !named {
			conditions, _ := withdrawn(object.Status.Conditions, accepted)
			return report{Object: object, Status: gatewayv1.GatewayClassStatus{Conditions: conditions}}, isMarked(object.Status.Conditions)
		}
		return report{Object: object, Status: gatewayv1.GatewayClassStatus{
			Conditions: []metav1.Condition{status.Condition(accepted, class.refusal), class.mark()}, SupportedFeatures: supportedFeatures,
		}}, p.writes(r, name)
	}))
	b.Announce(graph.Map(p.classObjects, status.Notice.Equal, func(r *graph.Reader, name frontend.Name, object *gatewayv1.GatewayClass) (status.Notice, bool) {
		class, named := p.classes.Get(r, name)
		if !named || class.Controller.Idle {
			return status.Notice{}, false
		}
		return noticeOf(object, []status.Fault{class.refusal}, nil), true
	}))
}
