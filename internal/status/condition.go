// Package status turns what translation finds into conditions, and stores them.
package status

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// The reasons that shared code acts on.
const (
	ReasonRejected          = "Rejected"       // the message holds a proxy's NACK
	ReasonRolledBack        = "RolledBack"     // so does this one's
	ReasonUnheard           = "ProxiesUnheard" // makes a condition Unknown
	ReasonPending           = "Pending"
	ReasonServingLastGood   = "ServingLastGood"
	ReasonInvalidSpec       = "InvalidSpec"
	ReasonInvalidTemplate   = "InvalidTemplate"
	ReasonServiceNotFound   = "ServiceNotFound"
	ReasonSecretNotFound    = "SecretNotFound"
	ReasonConfigMapNotFound = "ConfigMapNotFound"
	ReasonInvalidService    = "InvalidService"
	ReasonInvalidSecret     = "InvalidSecret"
)

// Messages quote users' text, which has no bound of its own.
const maxMessageBytes = 2048

// Fault is why a condition does not hold. The zero value is no fault.
type Fault struct {
	Reason  string
	Message string
}

// Faultf returns a fault with a formatted message.
func Faultf(reason, format string, args ...any) Fault {
	return Fault{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Exists says whether f is a fault.
func (f Fault) Exists() bool { return f.Reason != "" }

// IsAbsence says whether f is only that an object does not exist, as it may soon.
func (f Fault) IsAbsence() bool {
	return f.Reason == ReasonServiceNotFound || f.Reason == ReasonSecretNotFound || f.Reason == ReasonConfigMapNotFound
}

// At returns f with the field that it concerns before its message.
func (f Fault) At(field string) Fault {
	if f.Exists() {
		f.Message = field + ": " + f.Message
	}
	return f
}

// Storable returns the message, bounded and in valid UTF-8.
func (f Fault) Storable() string {
	if len(f.Message) > maxMessageBytes {
		return strings.ToValidUTF8(f.Message[:maxMessageBytes-len("…")], "") + "…"
	}
	return strings.ToValidUTF8(f.Message, "")
}

// Compare puts the worst fault first, and gives the same faults the same order.
func (f Fault) Compare(other Fault) int {
	return cmp.Or(cmp.Compare(f.rank(), other.rank()), cmp.Compare(f.Reason, other.Reason), cmp.Compare(f.Message, other.Message))
}

// rank keeps what may simply not exist yet from hiding a mistake.
func (f Fault) rank() int {
	switch {
	case f.Reason == ReasonInvalidTemplate:
		return 0
	case f.IsAbsence():
		return 2
	case !f.Exists():
		return 3
	default:
		return 1
	}
}

// Worst returns the fault to show, or none.
func Worst(faults ...Fault) (worst Fault) {
	for _, f := range faults {
		if f.Compare(worst) < 0 {
			worst = f
		}
	}
	return worst
}

// FaultOf returns why a condition is not True. An absent one has no fault.
func FaultOf(conditions []metav1.Condition, conditionType string) Fault {
	if c := meta.FindStatusCondition(conditions, conditionType); c != nil && c.Status != metav1.ConditionTrue {
		return Fault{Reason: c.Reason, Message: c.Message}
	}
	return Fault{}
}

// Condition is True, or False for the first of the faults that exists. The
// writer adds the generation and the time.
func Condition(conditionType string, faults ...Fault) metav1.Condition {
	fault := cmp.Or(faults...)
	if !fault.Exists() {
		return metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: conditionType}
	}
	c := metav1.Condition{Type: conditionType, Status: metav1.ConditionFalse, Reason: fault.Reason, Message: fault.Storable()}
	if fault.Reason == ReasonUnheard {
		c.Status = metav1.ConditionUnknown
	}
	return c
}

// Of returns a status with these conditions, and FullySupported=False if any field is unsupported.
func Of(unsupported []pennantv1.UnsupportedField, conditions ...metav1.Condition) pennantv1.Status {
	if len(unsupported) > 0 {
		fields := make([]string, len(unsupported))
		for i, u := range unsupported {
			fields[i] = u.Field
		}
		conditions = append(conditions, Condition(pennantv1.ConditionFullySupported,
			Faultf("UnsupportedFields", "these fields have no effect: %s", strings.Join(fields, ", "))))
	}
	return pennantv1.Status{Conditions: conditions, Unsupported: unsupported}
}

// needsAttention tells a mistake from a state that passes by itself.
func needsAttention(c metav1.Condition) bool {
	return c.Status == metav1.ConditionFalse &&
		(c.Type == pennantv1.ConditionAccepted || c.Type == pennantv1.ConditionProgrammed && (c.Reason == ReasonRejected || c.Reason == ReasonRolledBack))
}
