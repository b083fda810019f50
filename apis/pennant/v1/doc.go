// Package v1 holds the fields that Pennant adds to the kinds it inherits. It
// has no kinds of its own.
//
// +kubebuilder:object:generate=true
package v1
