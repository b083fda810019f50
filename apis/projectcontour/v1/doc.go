// Package v1 holds the kinds of the API group projectcontour.io.
//
// +kubebuilder:object:generate=true
// +groupName=projectcontour.io
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the group and version of these kinds.
var GroupVersion = schema.GroupVersion{Group: "projectcontour.io", Version: "v1"}

// AddToScheme registers these kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &HTTPProxy{}, &HTTPProxyList{}, &TLSCertificateDelegation{}, &TLSCertificateDelegationList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
