package epic

import (
	"cmp"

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
	group                       frontend.Name
	followsTemplate             bool
	template, programmed, ready status.Fault
}

// verdicts returns why a member is not Accepted, Programmed and Ready.
func (p plan) verdicts(state frontend.State) (accepted, programmed, ready status.Fault) {
	accepted = cmp.Or(p.templateFault, p.fault, p.secretFault, state.Resources)
	if p.served != nil {
		accepted = cmp.Or(accepted, p.served.backends)
	}
	programmed = state.Programmed
	if p.fallback && programmed.Reason != status.ReasonRejected {
		programmed = status.Faultf("ServingLastGood", "the spec is not accepted, so the last good configuration is served")
	}
	return accepted, programmed, cmp.Or(accepted, state.Ready)
}

func reportMembers(
	b *frontend.Builder, objects *graph.Collection[frontend.Name, *epicv1.LoadBalancer],
	plans *graph.Collection[fleet.ID, plan], states *graph.Collection[fleet.ID, frontend.State], revisions *revision.Store,
) *graph.Collection[fleet.ID, summary] {
	frontend.Report(b, objects, status.Shape[*epicv1.LoadBalancer, epicv1.LoadBalancerStatus]{
		Status: func(lb *epicv1.LoadBalancer) *epicv1.LoadBalancerStatus { return &lb.Status },
		Common: func(s *epicv1.LoadBalancerStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, lb *epicv1.LoadBalancer) epicv1.LoadBalancerStatus {
		id := fleetOf(source.NameOf(lb))
		p, _ := plans.Get(r, id)
		state, _ := states.Get(r, id)
		accepted, programmed, ready := p.verdicts(state)
		s := epicv1.LoadBalancerStatus{
			Status: status.Of(unsupportedInMember(&lb.Spec),
				status.Condition(pennantv1.ConditionAccepted, accepted),
				status.Condition(pennantv1.ConditionProgrammed, programmed),
				status.Condition(pennantv1.ConditionReady, ready)),
			FleetStatus:             state.FleetStatus,
			ObservedGeneration:      lb.Generation,
			ObservedGroupGeneration: p.groupGeneration,
			LastGood:                lb.Status.LastGood,
		}
		if p.complete && state.Proven && state.Resources.Reason != reasonInvalidTemplate {
			// Status names a revision only once a restart could find it.
			rc := p.served.recipe
			if _, stored := revisions.Stored.Get(r, frontend.Name{Namespace: lb.Namespace, Name: rc.Revision}); stored || rc.Revision == "" {
				s.LastGood = &rc.LastGood
			}
		}
		return s
	})
	return graph.Map(plans, graph.Same, func(r *graph.Reader, id fleet.ID, p plan) (summary, bool) {
		state, _ := states.Get(r, id)
		_, programmed, ready := p.verdicts(state)
		return summary{id.Name, p.group, p.followsTemplate && p.wanted != nil, p.templateFault, programmed, ready}, true
	})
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
