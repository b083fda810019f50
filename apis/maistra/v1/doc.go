// Package v1 holds the kinds of the API group maistra.io.
//
// +kubebuilder:object:generate=true
// +groupName=maistra.io
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the group and version of these kinds.
var GroupVersion = schema.GroupVersion{Group: "maistra.io", Version: "v1"}

// AddToScheme registers these kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&ServiceMeshControlPlane{}, &ServiceMeshControlPlaneList{},
		&ServiceMeshMemberRoll{}, &ServiceMeshMemberRollList{},
		&ServiceMeshMember{}, &ServiceMeshMemberList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
