// Package v1alpha1 holds types that are schema-compatible with those of the API
// group marin3r.3scale.net. They share no code with marin3r.
//
// +kubebuilder:object:generate=true
// +groupName=marin3r.3scale.net
package v1alpha1
