// Package v1alpha1 holds types that are schema-compatible with those of the API
// group marin3r.3scale.net. They share no code with marin3r.
//
// +kubebuilder:object:generate=true
// +groupName=marin3r.3scale.net
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The labels of an EnvoyConfigRevision.
const (
	NodeIDLabel   = "marin3r.3scale.net/node-id"
	VersionLabel  = "marin3r.3scale.net/config-version"
	EnvoyAPILabel = "marin3r.3scale.net/envoy-api"
)

// GroupVersion is the group and version of these kinds.
var GroupVersion = schema.GroupVersion{Group: "marin3r.3scale.net", Version: "v1alpha1"}

// AddToScheme registers these kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&EnvoyConfig{}, &EnvoyConfigList{},
		&EnvoyConfigRevision{}, &EnvoyConfigRevisionList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
