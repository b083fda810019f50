package status

import pennantv1 "github.com/pennant/pennant/apis/pennant/v1"

// Unsupported collects the fields of an object that have no effect.
type Unsupported []pennantv1.UnsupportedField

// Note lists a field, if it is set.
func (u *Unsupported) Note(isSet bool, field, reason string) {
	if isSet {
		*u = append(*u, pennantv1.UnsupportedField{Field: field, Reason: reason})
	}
}
