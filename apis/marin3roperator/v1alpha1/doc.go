// Package v1alpha1 holds the kinds of the API group operator.marin3r.3scale.net.
//
// +kubebuilder:object:generate=true
// +groupName=operator.marin3r.3scale.net
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the group and version of these kinds.
var GroupVersion = schema.GroupVersion{Group: "operator.marin3r.3scale.net", Version: "v1alpha1"}

// AddToScheme registers these kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &EnvoyDeployment{}, &EnvoyDeploymentList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
