package gateway

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

func (v verdict) unresolved() status.Fault {
	clients := as(gatewayv1.ListenerReasonInvalidCACertificateRef, v.clients, reasonRefNotPermitted)
	if v.clients.Reason == reasonInvalidKind {
		clients.Reason = string(gatewayv1.ListenerReasonInvalidCACertificateKind)
	}
	return cmp.Or(as(gatewayv1.ListenerReasonInvalidCertificateRef, v.certificates, reasonRefNotPermitted), clients, v.badKinds)
}

func (all verdicts) faults() (faults []status.Fault) {
	for _, v := range all.each {
		if faults = append(faults, v.certificates, v.clients, v.badKinds); v.refusal.Message != v.clients.Message {
			faults = append(faults, v.refusal)
		}
	}
	return faults
}

// unread says that verdicts, and so what is served, are still those of an earlier spec.
func (f parentFacts) unread(r *graph.Reader, all verdicts) status.Fault {
	if all.parent == nil || graph.Deep(f.all.Need(r, all.key), all.parent) {
		return status.Fault{}
	}
	return status.Faultf(status.ReasonPending, "a Secret or ConfigMap that the listeners need has yet to be read")
}

// listenerStatuses takes the fault that keeps the whole fleet from being programmed, if any does.
func (f parentFacts) listenerStatuses(r *graph.Reader, all verdicts, unserved status.Fault) (statuses []gatewayv1.ListenerStatus) {
	for _, v := range all.each {
		attached, _ := f.attached.Get(r, v.id)
		s := gatewayv1.ListenerStatus{Name: v.id.name, AttachedRoutes: int32(attached), Conditions: v.conditions(unserved)}
		for _, kind := range v.kinds {
			s.SupportedKinds = append(s.SupportedKinds, gatewayv1.RouteGroupKind{Group: new(gatewayv1.Group(gatewayv1.GroupName)), Kind: gatewayv1.Kind(kind)})
		}
		statuses = append(statuses, s)
	}
	return statuses
}

func (v verdict) conditions(unserved status.Fault) []metav1.Condition {
	conflicted := status.Condition(string(gatewayv1.ListenerConditionConflicted), status.Fault{Reason: string(gatewayv1.ListenerReasonNoConflicts)})
	if reason := v.refusal.Reason; reason == reasonProtocolConflict || reason == reasonHostnameConflict {
		conflicted = holds(conflicted.Type, reason, v.refusal.Message)
	}
	conditions := []metav1.Condition{
		status.Condition(accepted, v.refusal),
		status.Condition(programmed,
			as(gatewayv1.ListenerReasonInvalid, v.closed, reasonProtocolConflict, reasonHostnameConflict),
			as(gatewayv1.ListenerReasonPending, unserved, string(gatewayv1.ListenerReasonInvalid), status.ReasonRejected, status.ReasonUnheard)),
		status.Condition(resolvedRefs, v.unresolved()),
		conflicted,
	}
	if v.overlaps {
		conditions = append(conditions, holds(gatewayv1.ListenerConditionOverlappingTLSConfig, gatewayv1.ListenerReasonOverlappingHostnames,
			"another listener of the port has some of the same hosts; a request on a connection to the wrong one is answered 421"))
	}
	return append(conditions, unsupported(v.hasOptions, v.field("tls.options"), "Pennant defines none")...)
}

func stampListeners[L gatewayv1.ListenerStatus | gatewayv1.ListenerEntryStatus](want, stored []L, stamp status.Stamper) (all []L) {
	old := map[gatewayv1.SectionName][]metav1.Condition{}
	for _, l := range stored {
		old[gatewayv1.ListenerStatus(l).Name] = gatewayv1.ListenerStatus(l).Conditions
	}
	for _, l := range want {
		s := gatewayv1.ListenerStatus(l)
		s.Conditions = inPlace(s.Conditions, old[s.Name], stamp)
		all = append(all, L(s))
	}
	return all
}
