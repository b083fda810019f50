package gateway

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// policyShape has the entries of a policy as those of a route, from which they differ only by a name.
var policyShape = status.Shape[*gatewayv1.BackendTLSPolicy, gatewayv1.PolicyStatus]{
	Status: func(p *gatewayv1.BackendTLSPolicy) *gatewayv1.PolicyStatus { return &p.Status },
	Lists: func(want, stored *gatewayv1.PolicyStatus, stamp status.Stamper) {
		*want = statusOfPolicy(stampEntries(entriesOfPolicy(want), entriesOfPolicy(stored), stamp))
	},
}

func entriesOfPolicy(s *gatewayv1.PolicyStatus) (entries []entry) {
	for _, a := range s.Ancestors {
		entries = append(entries, entry{ParentRef: a.AncestorRef, ControllerName: a.ControllerName, Conditions: a.Conditions})
	}
	return entries
}

func statusOfPolicy(entries []entry) gatewayv1.PolicyStatus {
	ancestors := make([]gatewayv1.PolicyAncestorStatus, len(entries))
	for i, e := range entries {
		ancestors[i] = gatewayv1.PolicyAncestorStatus{AncestorRef: e.ParentRef, ControllerName: e.ControllerName, Conditions: e.Conditions}
	}
	return gatewayv1.PolicyStatus{Ancestors: ancestors}
}

// reportPolicies gives a policy an entry for each Gateway that sends to one of its Services.
func (b *backends) reportPolicies(builder *frontend.Builder, objects *policyObjects, parents parents) {
	type report = status.Report[*gatewayv1.BackendTLSPolicy, gatewayv1.PolicyStatus]
	byID := func(a, b fleet.ID) int { return cmp.Compare(a.String(), b.String()) }
	frontend.WriteStatus(builder, policyShape, graph.Map(objects, graph.Never, func(r *graph.Reader, name frontend.Name, object *gatewayv1.BackendTLSPolicy) (report, bool) {
		refusal, unresolved := b.judge(r, name)
		var entries []entry
		for _, id := range b.fleets.List(r, name, byID) {
			if g, served := parents.gateways.Get(r, id); served && !g.class.shadow {
				entries = append(entries, newEntry(refTo(id), g.class.server, refusal,
					as(gatewayv1.BackendTLSPolicyReasonInvalidCACertificateRef, unresolved, reasonInvalidKind),
					unsupported(len(object.Spec.Options) > 0, "spec.options", "Pennant defines none")...))
			}
		}
		made := report{Object: object, Status: statusOfPolicy(withOwnEntries(r, parents.controllers, entries, entriesOfPolicy(&object.Status), maxAncestors))}
		return made, policyShape.Differs(made)
	}))
	builder.Announce(graph.Map(objects, status.Notice.Equal, func(r *graph.Reader, name frontend.Name, object *gatewayv1.BackendTLSPolicy) (status.Notice, bool) {
		refusal, unresolved := b.judge(r, name)
		if refusal.Message == unresolved.Message {
			refusal = status.Fault{}
		}
		return noticeOf(object, []status.Fault{refusal, unresolved}, nil), len(b.fleets.List(r, name, byID)) > 0
	}))
}

func (b *backends) judge(r *graph.Reader, name frontend.Name) (refusal, unresolved status.Fault) {
	policy, _ := b.policies.Get(r, name)
	trust := b.secrets.policies.Need(r, name)
	for _, target := range policy.targets {
		service, port := nameIn(name.Namespace, nil, target.Name), string(ptr.Deref(target.SectionName, ""))
		if first := firstFor(b.policiesOf(r, routing.Upstream{Service: service}), service.Name, port); first.id != policy.id {
			refusal = cmp.Or(refusal, status.Faultf(string(gatewayv1.PolicyReasonConflicted), "spec.targetRefs: the older BackendTLSPolicy %s has Service %s", first.id.Name.Name, service.Name))
		}
		if port != "" {
			_, _, fault := b.services.Port(r, endpoints.ServicePort{Service: service, Protocol: corev1.ProtocolTCP, Port: intstr.FromString(port)})
			refusal = cmp.Or(refusal, as(gatewayv1.PolicyReasonTargetNotFound, fault.At("spec.targetRefs")))
		}
	}
	return cmp.Or(refusal, policy.refusal(trust)), trust.fault
}
