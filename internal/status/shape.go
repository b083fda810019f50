package status

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// Shape says where a kind T keeps its status S.
type Shape[T client.Object, S any] struct {
	Status func(T) *S
	Common func(*S) *pennantv1.Status // nil for a kind that has no conditions of its own

	// A kind that stores snapshot counters sets these three.
	Ledger      *Ledger
	Versions    func(*S) map[string]Version
	SetVersions func(*S, map[string]Version)
	// Members is set by a kind that stores the counters of other objects.
	Members Members
	// OwnVersions keeps the counters while their fleets are away, since they are the object's own.
	OwnVersions bool
	// Churns says that the spec changes with every backend. A new generation alone then costs no write.
	Churns bool

	// Lists is set by a kind whose conditions are in several lists, or beside those of other
	// controllers. It replaces each list in want with what stamp returns, and modifies no slice.
	Lists func(want, stored *S, stamp Stamper)
	// Events is set by a kind that has Events of its own for a change of status.
	Events func(before, after *S) []Event
	// Steady keeps Programmed from turning Pending for the moment that each change takes.
	Steady bool
}

// Counting returns the shape of a kind whose objects each store the counter of their own fleet, at its [OwnSlot].
func (s Shape[T, S]) Counting(ledger *Ledger, fields func(*S) (counter *int64, hash *string)) Shape[T, S] {
	s.Ledger, s.OwnVersions = ledger, true
	s.Versions = func(status *S) map[string]Version {
		if counter, hash := fields(status); *counter != 0 {
			return map[string]Version{ownKey: {*counter, *hash}}
		}
		return nil
	}
	s.SetVersions = func(status *S, versions map[string]Version) {
		counter, hash := fields(status)
		*counter, *hash = versions[ownKey].Counter, versions[ownKey].Hash
	}
	return s
}

// Event is one to record on an object.
type Event struct {
	Reason, Message string
	Warning         bool
}

// Stamper returns the conditions to store in place of some. Those that want has with
// no time are Pennant's, and get their generation and time. The rest stay as they are.
type Stamper func(want, stored []metav1.Condition) []metav1.Condition

// Plain is the shape of a kind whose status has only the common part.
func Plain[T client.Object](of func(T) *pennantv1.Status) Shape[T, pennantv1.Status] {
	return Shape[T, pennantv1.Status]{Status: of, Common: func(s *pennantv1.Status) *pennantv1.Status { return s }}
}

// Report is an object and the status that it should have, less any counters.
type Report[T client.Object, S any] struct {
	Object T
	Status S
}

// Differs says whether a report would change its object's status, counters aside.
func (s Shape[T, S]) Differs(report Report[T, S]) bool {
	stored := s.Status(report.Object)
	return !equality.Semantic.DeepEqual(s.stamp(report, stored), stored)
}

// stamp returns the report's status with the generation and time of each condition.
func (s Shape[T, S]) stamp(report Report[T, S], stored *S) *S {
	stamp := func(want, stored []metav1.Condition) []metav1.Condition {
		want = slices.Clone(want)
		for i := range want {
			if c := &want[i]; s.Lists == nil || c.LastTransitionTime.IsZero() {
				s.date(c, report.Object.GetGeneration(), meta.FindStatusCondition(stored, c.Type))
			}
		}
		return want
	}
	stamped := report.Status
	if s.Lists != nil {
		s.Lists(&stamped, stored, stamp)
	} else if s.Common != nil {
		common := s.Common(&stamped)
		common.Conditions = stamp(common.Conditions, s.Common(stored).Conditions)
	}
	return &stamped
}

func (s Shape[T, S]) date(c *metav1.Condition, generation int64, old *metav1.Condition) {
	c.ObservedGeneration, c.LastTransitionTime = generation, metav1.Now()
	if old != nil && old.Status == c.Status {
		c.LastTransitionTime = old.LastTransitionTime
		if s.Churns && old.Message == c.Message {
			c.ObservedGeneration = old.ObservedGeneration
		}
	}
}

// isFleeting says that a report would unset Programmed only because proxies are taking a change.
func (s Shape[T, S]) isFleeting(report Report[T, S]) bool {
	if !s.Steady || FaultOf(s.Common(&report.Status).Conditions, pennantv1.ConditionProgrammed).Reason != ReasonPending {
		return false
	}
	last := meta.FindStatusCondition(s.Common(s.Status(report.Object)).Conditions, pennantv1.ConditionProgrammed)
	return last != nil && last.Status == metav1.ConditionTrue && last.ObservedGeneration == report.Object.GetGeneration()
}
