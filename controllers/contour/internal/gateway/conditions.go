package gateway

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

const (
	accepted     = pennantv1.ConditionAccepted
	programmed   = pennantv1.ConditionProgrammed
	resolvedRefs = string(gatewayv1.RouteConditionResolvedRefs)
	// servedBy tells the objects whose status Pennant wrote from those of other controllers.
	servedBy = "pennant.dev/Served"

	reasonUnsupportedFields = "UnsupportedFields"
	// acceptedMessage does the same, in less space, for an accepted entry of a list that controllers share.
	acceptedMessage = "Pennant has accepted it"
)

// ownTypes are the conditions that Pennant may have written. Any other is left as it is.
var ownTypes = []string{
	accepted, programmed, resolvedRefs, servedBy, pennantv1.ConditionImageCurrent, pennantv1.ConditionFullySupported,
	string(gatewayv1.GatewayConditionInsecureFrontendValidationMode), string(gatewayv1.ListenerConditionConflicted),
	string(gatewayv1.ListenerConditionOverlappingTLSConfig), string(gatewayv1.RouteConditionPartiallyInvalid),
}

// inPlace stamps Pennant's conditions, and keeps those of others and the order of all.
func inPlace(want, stored []metav1.Condition, stamp status.Stamper) []metav1.Condition {
	return merged(stamp(want, stored), stored,
		func(a, b metav1.Condition) bool { return a.Type == b.Type },
		func(c metav1.Condition) bool { return slices.Contains(ownTypes, c.Type) })
}

// merged replaces the stored items that are Pennant's with those wanted. Two controllers that
// each put a list in their own order would write it in turn for ever, so none moves.
func merged[T any](want, stored []T, same func(a, b T) bool, isOwn func(T) bool) []T {
	all, rest := make([]T, 0, len(want)), slices.Clone(want)
	for _, old := range stored {
		if i := slices.IndexFunc(rest, func(item T) bool { return same(item, old) }); i >= 0 {
			all = append(all, rest[i])
			rest = slices.Delete(rest, i, i+1)
		} else if !isOwn(old) {
			all = append(all, old)
		}
	}
	return append(all, rest...)
}

// as returns a fault under the specification's reason, unless it has one of those that are kept.
func as[R ~string](reason R, fault status.Fault, kept ...string) status.Fault {
	if fault.Exists() && !slices.Contains(kept, fault.Reason) {
		fault.Reason = string(reason)
	}
	return fault
}

// holds returns a condition that is True for a reason.
func holds[T, R ~string](conditionType T, reason R, message string) metav1.Condition {
	c := status.Condition(string(conditionType), status.Fault{Reason: string(reason), Message: message})
	c.Status = metav1.ConditionTrue
	return c
}

func (s server) mark() metav1.Condition {
	return holds(servedBy, "Served", "by Contour "+s.contour.String())
}

func isMarked(conditions []metav1.Condition) bool {
	return meta.FindStatusCondition(conditions, servedBy) != nil
}

// withdrawn returns the conditions of an object that Pennant no longer serves. Where another
// controller has written since, they are as that one left them, and taken is true.
func withdrawn(stored []metav1.Condition, types ...string) (conditions []metav1.Condition, taken bool) {
	mark, verdict := meta.FindStatusCondition(stored, servedBy), meta.FindStatusCondition(stored, accepted)
	if mark == nil || verdict != nil && verdict.ObservedGeneration != mark.ObservedGeneration {
		return slices.DeleteFunc(slices.Clone(stored), func(c metav1.Condition) bool { return c.Type == servedBy }), true
	}
	for _, conditionType := range types {
		conditions = append(conditions, metav1.Condition{
			Type: conditionType, Status: metav1.ConditionUnknown, Reason: status.ReasonPending, Message: "no Contour serves it any longer",
		})
	}
	return conditions, false
}

// entry is one controller's word on a route's parent, or on a policy's ancestor.
type entry = gatewayv1.RouteParentStatus

func sameEntry(a, b entry) bool {
	return a.ControllerName == b.ControllerName && equality.Semantic.DeepEqual(a.ParentRef, b.ParentRef)
}

func newEntry(ref gatewayv1.ParentReference, by server, refusal, unresolved status.Fault, more ...metav1.Condition) entry {
	verdict := status.Condition(accepted, refusal)
	if refusal.Exists() {
		more = append(more, by.mark())
	} else {
		verdict.Message = acceptedMessage
	}
	return entry{ParentRef: ref, ControllerName: by.name, Conditions: append([]metav1.Condition{verdict, status.Condition(resolvedRefs, unresolved)}, more...)}
}

// withOwnEntries returns a shared list with Pennant's entries replaced, and no more than its schema has room for.
func withOwnEntries(r *graph.Reader, controllers *graph.Collection[string, Controller], want, stored []entry, room int) []entry {
	all := merged(want, stored, sameEntry, func(e entry) bool {
		if controller, named := controllers.Get(r, string(e.ControllerName)); named {
			return !controller.Idle && !controller.Shadow
		}
		verdict := meta.FindStatusCondition(e.Conditions, accepted)
		return verdict != nil && verdict.Message == acceptedMessage || isMarked(e.Conditions) // its Contour has gone
	})
	return all[:min(len(all), room)]
}

func stampEntries(want, stored []entry, stamp status.Stamper) []entry {
	want = slices.Clone(want)
	for i, e := range want {
		var old []metav1.Condition
		if at := slices.IndexFunc(stored, func(other entry) bool { return sameEntry(e, other) }); at >= 0 {
			old = stored[at].Conditions
		}
		want[i].Conditions = inPlace(e.Conditions, old, stamp)
	}
	return want
}

// unsupported returns the condition that names a field with no effect, if that is set.
func unsupported(isSet bool, field, reason string) []metav1.Condition {
	if !isSet {
		return nil
	}
	return []metav1.Condition{status.Condition(pennantv1.ConditionFullySupported, status.Faultf(reasonUnsupportedFields, "%s: %s", field, reason))}
}

// noticeOf lists the faults that exist, each once and the worst first.
func noticeOf(object source.Object, faults, warnings []status.Fault) status.Notice {
	ordered := func(all []status.Fault) []status.Fault {
		all = slices.DeleteFunc(all, func(f status.Fault) bool { return !f.Exists() })
		return slices.CompactFunc(slices.SortedFunc(slices.Values(all), status.Fault.Compare), func(a, b status.Fault) bool { return a == b })
	}
	return status.Notice{Object: object, Faults: ordered(faults), Warnings: ordered(warnings)}
}
