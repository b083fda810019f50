// Package v1alpha1 holds the kinds of the API group operator.projectcontour.io.
//
// +kubebuilder:object:generate=true
// +groupName=operator.projectcontour.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	// OwnerNameLabel names the Contour that an object was made for.
	OwnerNameLabel = "contour.operator.projectcontour.io/owning-contour-name"
	// OwnerNamespaceLabel names that Contour's own namespace.
	OwnerNamespaceLabel = "contour.operator.projectcontour.io/owning-contour-namespace"
	// Finalizer keeps a Contour until the objects that were made for it are gone.
	Finalizer = "contour.operator.projectcontour.io/finalizer"
	// ConditionAvailable says that at least one Envoy is available, and the relays if there are any.
	ConditionAvailable = "Available"
)

// GroupVersion is the group and version of these kinds.
var GroupVersion = schema.GroupVersion{Group: "operator.projectcontour.io", Version: "v1alpha1"}

// AddToScheme registers these kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Contour{}, &ContourList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
