package gateway

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

type setReport = status.Report[*gatewayv1.ListenerSet, gatewayv1.ListenerSetStatus]

var setShape = status.Shape[*gatewayv1.ListenerSet, gatewayv1.ListenerSetStatus]{
	Status: func(set *gatewayv1.ListenerSet) *gatewayv1.ListenerSetStatus { return &set.Status },
	Lists: func(want, stored *gatewayv1.ListenerSetStatus, stamp status.Stamper) {
		want.Conditions, want.Listeners = inPlace(want.Conditions, stored.Conditions, stamp), stampListeners(want.Listeners, stored.Listeners, stamp)
	},
}

// standing is how a Gateway fares, as its sets see it.
type standing struct {
	refused  bool
	unserved status.Fault
	writes   bool
}

// reportSets lets a set that is Programmed overlook a change that proxies are taking.
// Each change of a route would otherwise rerun, and rewrite, every set of its Gateway.
func (f parentFacts) reportSets(b *frontend.Builder, gateways *graph.Collection[frontend.Name, status.Report[*gatewayv1.Gateway, gatewayStatus]]) {
	current := graph.Map(gateways, graph.Same, func(r *graph.Reader, _ frontend.Name, g status.Report[*gatewayv1.Gateway, gatewayStatus]) (standing, bool) {
		unserved := status.FaultOf(g.Status.Conditions, programmed)
		if unserved.Exists() {
			// Its words name Pods and change with them, and are for those who may read the Gateway.
			unserved.Message = "the Gateway is not programmed, and its status says why"
		}
		return standing{status.FaultOf(g.Status.Conditions, accepted).Exists(), unserved, f.writes(r, classNameOf(g.Object))}, true
	})
	lasting := graph.Map(current, graph.Same, func(_ *graph.Reader, _ frontend.Name, s standing) (standing, bool) {
		if s.unserved.Reason == status.ReasonPending {
			s.unserved = status.Fault{}
		}
		return s, true
	})
	frontend.WriteStatus(b, setShape, graph.Map(f.setObjects, graph.Never, func(r *graph.Reader, name frontend.Name, set *gatewayv1.ListenerSet) (setReport, bool) {
		report := setReport{Object: set, Status: set.Status}
		gateway, exists := lasting.Get(r, gatewayNameOf(set))
		listeners, served := f.verdicts.Get(r, parentKey{setKind, name})
		if !served {
			var taken bool
			if report.Status.Conditions, taken = withdrawn(set.Status.Conditions, accepted, programmed); !taken {
				report.Status.Listeners = nil
			}
			return report, isMarked(set.Status.Conditions) && (!exists || gateway.writes)
		}
		if report.Status = f.setStatus(r, listeners, gateway); programsMore(report) {
			report.Status = f.setStatus(r, listeners, current.Need(r, gatewayNameOf(set)))
		}
		return report, gateway.writes && setShape.Differs(report)
	}))
	b.Announce(graph.Map(f.setObjects, status.Notice.Equal, func(r *graph.Reader, name frontend.Name, set *gatewayv1.ListenerSet) (status.Notice, bool) {
		listeners, served := f.verdicts.Get(r, parentKey{setKind, name})
		if !served {
			return status.Notice{}, false
		}
		return noticeOf(set, append(listeners.faults(), listeners.refusal), nil), true
	}))
}

// programsMore says whether a report calls a listener Programmed that status does not, in this generation.
func programsMore(report setReport) bool {
	stored := report.Object.Status.Listeners
	for i, l := range report.Status.Listeners {
		if !meta.IsStatusConditionTrue(l.Conditions, programmed) {
			continue
		}
		if i >= len(stored) {
			return true
		}
		if c := meta.FindStatusCondition(stored[i].Conditions, programmed); c == nil || c.Status != metav1.ConditionTrue || c.ObservedGeneration != report.Object.Generation {
			return true
		}
	}
	return false
}

func (f parentFacts) setStatus(r *graph.Reader, listeners verdicts, gateway standing) (s gatewayv1.ListenerSetStatus) {
	refusal := listeners.refusal
	gateway.unserved = cmp.Or(gateway.unserved, f.unread(r, listeners))
	if gateway.refused {
		refusal = cmp.Or(refusal, status.Faultf(string(gatewayv1.ListenerSetReasonParentNotAccepted), "the Gateway is not accepted, and its status says why"))
	}
	if open, first := listeners.open(); open == 0 {
		refusal = cmp.Or(refusal, as(reasonListenersNotValid, first))
	}
	s.Conditions = []metav1.Condition{
		acceptance(refusal, listeners),
		status.Condition(programmed, refusal, as(gatewayv1.ListenerSetReasonPending, gateway.unserved, status.ReasonRejected, status.ReasonUnheard)),
		listeners.mark(),
	}
	for _, l := range f.listenerStatuses(r, listeners, gateway.unserved) {
		s.Listeners = append(s.Listeners, gatewayv1.ListenerEntryStatus(l))
	}
	return s
}
