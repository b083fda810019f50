// Package status turns what translation finds into conditions, and stores them.
package status

import (
	"cmp"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// The reasons that shared code acts on.
const (
	ReasonRejected        = "Rejected" // the message holds a proxy's NACK
	ReasonServiceNotFound = "ServiceNotFound"
	ReasonSecretNotFound  = "SecretNotFound"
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

// Compare orders faults, so that the same ones always give the same message.
func (f Fault) Compare(other Fault) int {
	return cmp.Or(cmp.Compare(f.Reason, other.Reason), cmp.Compare(f.Message, other.Message))
}

// Condition is True, or False for the first of the faults that exists. The
// writer adds the generation and the time.
func Condition(conditionType string, faults ...Fault) metav1.Condition {
	fault := cmp.Or(faults...)
	if !fault.Exists() {
		return metav1.Condition{Type: conditionType, Status: metav1.ConditionTrue, Reason: conditionType}
	}
	if len(fault.Message) > maxMessageBytes {
		fault.Message = fault.Message[:maxMessageBytes] + "…"
	}
	return metav1.Condition{
		Type: conditionType, Status: metav1.ConditionFalse,
		Reason: fault.Reason, Message: strings.ToValidUTF8(fault.Message, ""),
	}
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
		(c.Type == pennantv1.ConditionAccepted || c.Type == pennantv1.ConditionProgrammed && c.Reason == ReasonRejected)
}
