package contour

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/contour/internal/gateway"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// The reasons of Available are contour-operator's.
const (
	reasonAvailable   = "ContourAvailable"
	reasonUnavailable = "ContourUnavailable"
	reasonUnknown     = "ContourUnknown"
)

func report(
	b *frontend.Builder, contours *graph.Collection[frontend.Name, *operatorv1.Contour],
	installations *graph.Collection[fleet.ID, installation], states *graph.Collection[fleet.ID, frontend.State], ledger *status.Ledger,
	controllers *graph.Collection[string, gateway.Controller],
) {
	frontend.Report(b, contours, status.Shape[*operatorv1.Contour, operatorv1.ContourStatus]{
		Status: func(c *operatorv1.Contour) *operatorv1.ContourStatus { return &c.Status },
		Common: func(s *operatorv1.ContourStatus) *pennantv1.Status { return &s.Status },
	}.Counting(ledger, func(s *operatorv1.ContourStatus) (*int64, *string) { return &s.SnapshotVersion, &s.SnapshotHash }), func(r *graph.Reader, c *operatorv1.Contour) operatorv1.ContourStatus {
		id, stored := ownerOf(c).ID(), &c.Status
		in := installations.Need(r, id)
		var state frontend.State
		if _, exists := in.namespace(); exists {
			state = states.Need(r, id).Given(stored.FleetStatus, stored.Conditions, stored.ObservedGeneration == c.Generation)
		} else {
			state.Programmed = cmp.Or(in.departure(), status.Faultf("NoFleet", "nothing runs for this Contour until it is accepted"))
		}
		s := operatorv1.ContourStatus{
			FleetStatus: state.FleetStatus, ObservedGeneration: c.Generation, Namespace: in.held,
			AvailableContours: state.AvailableRelays, AvailableEnvoys: state.AvailableReplicas,
		}
		if in.leaving {
			s.Namespace = in.recorded // the finalizer waits for the objects there
		}
		availability := available(state)
		if last := meta.FindStatusCondition(stored.Conditions, operatorv1.ConditionAvailable); in.operated != "" && in.held == "" && last != nil {
			// These are the operator's to write, and it would answer each change with its own.
			availability, s.AvailableContours, s.AvailableEnvoys = *last, stored.AvailableContours, stored.AvailableEnvoys
		}
		// A fault in the fleet's resources is that of some Ingress, whose owner is told.
		s.Status = status.Of(append(unsupportedIn(&c.Spec), outranked(r, controllers, c)...),
			availability,
			status.Condition(pennantv1.ConditionAccepted, in.fault),
			status.Condition(pennantv1.ConditionProgrammed, state.Programmed),
			status.Condition(pennantv1.ConditionReady, in.departure(), in.fault, in.obstacle, state.Ready))
		return s
	})
}

// departure says what a Contour that is being deleted waits for.
func (in installation) departure() status.Fault {
	switch {
	case !in.leaving:
		return status.Fault{}
	case in.operated != "":
		return status.Faultf(provision.ReasonDeleting, "the finalizer stays until contour-operator, or you, delete %s", in.operated)
	default:
		return cmp.Or(in.awaited, status.Faultf(provision.ReasonDeleting, "the Contour is being deleted"))
	}
}

func available(state frontend.State) metav1.Condition {
	condition := func(holds metav1.ConditionStatus, reason, message string) metav1.Condition {
		return metav1.Condition{Type: operatorv1.ConditionAvailable, Status: holds, Reason: reason, Message: message}
	}
	switch {
	case !state.HasEnvoys:
		return condition(metav1.ConditionFalse, reasonUnavailable, "there is no DaemonSet or Deployment of Envoys")
	case state.NeedsRelays && !state.HasRelays:
		return condition(metav1.ConditionFalse, reasonUnavailable, "there is no Deployment of relays")
	case state.NeedsRelays && state.RelaysAvailable == corev1.ConditionFalse:
		return condition(metav1.ConditionFalse, reasonUnavailable, "the Deployment of relays is not available")
	case state.NeedsRelays && state.RelaysAvailable != corev1.ConditionTrue:
		return condition(metav1.ConditionUnknown, reasonUnknown, "the Deployment of relays has yet to say whether it is available")
	case state.AvailableReplicas == 0:
		return condition(metav1.ConditionFalse, reasonUnavailable, "no Envoy is available")
	default:
		return condition(metav1.ConditionTrue, reasonAvailable, "")
	}
}

func storedVersion(contour source.Object, _ frontend.Getter) status.Version {
	s := &contour.(*operatorv1.Contour).Status
	return status.Version{Counter: s.SnapshotVersion, Hash: s.SnapshotHash}
}
