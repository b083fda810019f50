package epic

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

const (
	noTunnels = "Pennant runs none of EPIC's tunnels; backends must be reachable directly"
	noDNS     = "Pennant makes no DNS records; annotate the Service for external-dns"
)

// summary is what a group's status needs to know of a member.
type summary struct {
	name                        string
	followsTemplate             bool
	template, programmed, ready status.Fault
}

func reportMembers(
	b *frontend.Builder, objects *graph.Collection[frontend.Name, *epicv1.LoadBalancer],
	plans *graph.Collection[fleet.ID, plan], states *graph.Collection[fleet.ID, frontend.State], revisions *revision.Store,
) *graph.Collection[frontend.Name, summary] {
	statuses := frontend.Report(b, objects, status.Shape[*epicv1.LoadBalancer, epicv1.MemberStatus]{
		Status: func(lb *epicv1.LoadBalancer) *epicv1.MemberStatus { return &lb.Status },
		Common: func(s *epicv1.MemberStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, lb *epicv1.LoadBalancer) epicv1.MemberStatus {
		id, stored := fleetOf(source.NameOf(lb)), &lb.Status
		p := plans.Need(r, id)
		sameSpec := stored.ObservedGeneration == lb.Generation && stored.ObservedGroupGeneration == p.groupGeneration
		state := states.Need(r, id).Given(stored.FleetStatus, stored.Conditions, sameSpec)
		s := epicv1.MemberStatus{
			Status:                  status.Of(unsupportedInMember(&lb.Spec), p.conditions(state)...),
			FleetStatus:             state.FleetStatus,
			ObservedGeneration:      lb.Generation,
			ObservedGroupGeneration: p.groupGeneration,
			LastGood:                stored.LastGood,
		}
		if p.complete && state.Proven && state.Resources.Reason != status.ReasonInvalidTemplate {
			// Status names a revision only once a restart could find it.
			if _, found := revisions.Find(r, p.served.key.template()); found || p.served.recipe.Revision == "" {
				s.LastGood = &p.served.recipe.LastGood
			}
		}
		return s
	})
	return graph.Map(statuses, graph.Same, func(r *graph.Reader, name frontend.Name, report status.Report[*epicv1.LoadBalancer, epicv1.MemberStatus]) (summary, bool) {
		p, conditions := plans.Need(r, fleetOf(name)), report.Status.Conditions
		return summary{
			name: name.Name, followsTemplate: p.followsTemplate && p.wanted != nil, template: p.templateFault,
			programmed: status.FaultOf(conditions, pennantv1.ConditionProgrammed), ready: status.FaultOf(conditions, pennantv1.ConditionReady),
		}, true
	})
}

func (p plan) conditions(state frontend.State) []metav1.Condition {
	accepted := status.Worst(p.secretFault, state.Resources)
	if p.served.rendering != nil {
		accepted = status.Worst(accepted, p.served.backends)
	}
	// What is wrong with the spec comes before what is wrong with a fallback.
	accepted = cmp.Or(p.templateFault, p.fault, accepted)
	if p.fallback && state.Programmed.Reason != status.ReasonRejected {
		state.Programmed = status.Faultf("ServingLastGood", "the spec is not accepted, so the last good configuration is served")
	}
	conditions := []metav1.Condition{
		status.Condition(pennantv1.ConditionAccepted, accepted),
		status.Condition(pennantv1.ConditionProgrammed, state.Programmed),
		status.Condition(pennantv1.ConditionReady, accepted, state.Ready),
	}
	// No fault of the spec: a template may leave a port out on purpose.
	if p.served.rendering != nil && p.served.listening.Exists() {
		conditions = append(conditions, status.Condition(pennantv1.ConditionListening, p.served.listening))
	}
	return conditions
}

func unsupportedInMember(spec *epicv1.LoadBalancerSpec) (fields []pennantv1.UnsupportedField) {
	if len(spec.Endpoints) > 0 {
		fields = append(fields, pennantv1.UnsupportedField{Field: "spec.endpoints", Reason: noDNS})
	}
	if len(spec.GUETunnelEndpoints) > 0 {
		fields = append(fields, pennantv1.UnsupportedField{Field: "spec.gue-tunnel-endpoints", Reason: noTunnels})
	}
	if len(spec.ProxyInterfaces) > 0 {
		fields = append(fields, pennantv1.UnsupportedField{Field: "spec.proxy-if-info", Reason: noTunnels})
	}
	return fields
}
