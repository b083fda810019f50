package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// DefaultName is the only one that a roll or a member can have.
const DefaultName = "default"

// The marks of membership.
const (
	// MemberOfLabel, on a namespace, has the namespace of its control plane.
	MemberOfLabel = "maistra.io/member-of"
	// CreatedByAnnotation is on a roll or a member that was made because the other exists.
	CreatedByAnnotation = "maistra.io/created-by"
)

// ServiceMeshMemberRoll lists the namespaces of the control plane beside it. It must be named default.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=smmr,categories=maistra-io
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.annotations.configuredMemberCount`
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Members",type=string,JSONPath=`.status.members`,priority=1
type ServiceMeshMemberRoll struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec names or selects the members.
	// +optional
	Spec ServiceMeshMemberRollSpec `json:"spec,omitzero"`

	// Status says which of them are in the mesh.
	// +optional
	Status ServiceMeshMemberRollStatus `json:"status,omitzero"`
}

// ServiceMeshMemberRollList is a list of ServiceMeshMemberRolls.
//
// +kubebuilder:object:root=true
type ServiceMeshMemberRollList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServiceMeshMemberRoll `json:"items"`
}

// ServiceMeshMember puts its own namespace into a mesh. It must be named default.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=smm,categories=maistra-io
// +kubebuilder:printcolumn:name="Control Plane",type=string,JSONPath=`.status.annotations.controlPlaneRef`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ServiceMeshMember struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec names the mesh.
	Spec ServiceMeshMemberSpec `json:"spec"`

	// Status says whether the namespace is in it.
	// +optional
	Status ServiceMeshMemberStatus `json:"status,omitzero"`
}

// ServiceMeshMemberList is a list of ServiceMeshMembers.
//
// +kubebuilder:object:root=true
type ServiceMeshMemberList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServiceMeshMember `json:"items"`
}

// ServiceMeshMemberRollSpec is the namespaces of a mesh.
// +kubebuilder:validation:XValidation:rule="!has(self.members) || !has(self.memberSelectors) || size(self.members) == 0 || size(self.memberSelectors) == 0",message="members and memberSelectors exclude each other"
type ServiceMeshMemberRollSpec struct {
	// Members are names of namespaces, or * alone. To add one takes the right to update its Pods.
	// +kubebuilder:validation:MaxItems=5000
	// +kubebuilder:validation:items:MaxLength=63
	// +listType=set
	// +nullable
	// +kubebuilder:validation:XValidation:rule="size(self) == 1 || !('*' in self)",message="* must stand alone"
	// +optional
	Members []string `json:"members,omitempty"`

	// MemberSelectors choose the namespaces that match any of them. They take the right to update
	// every namespace's Pods, as * does.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	MemberSelectors []metav1.LabelSelector `json:"memberSelectors,omitempty"`
}

// ServiceMeshMemberRollStatus is what has become of a roll.
type ServiceMeshMemberRollStatus struct {
	pennantv1.Status `json:",inline"`

	// Annotations has configuredMemberCount, as CONFIGURED/TOTAL.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// ObservedGeneration is that of this object.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// MeshGeneration is the generation of the control plane that has been applied.
	// +optional
	MeshGeneration int64 `json:"meshGeneration,omitempty"`

	// MeshReconciledVersion is that control plane's reconciledVersion.
	// +optional
	MeshReconciledVersion string `json:"meshReconciledVersion,omitempty"`

	// Members are all that are wanted, by this roll or by a ServiceMeshMember.
	// +listType=atomic
	// +nullable
	// +optional
	Members []string `json:"members,omitempty"`

	// ConfiguredMembers are in the mesh.
	// +listType=atomic
	// +nullable
	// +optional
	ConfiguredMembers []string `json:"configuredMembers,omitempty"`

	// PendingMembers are not, and memberStatuses says why.
	// +listType=atomic
	// +nullable
	// +optional
	PendingMembers []string `json:"pendingMembers,omitempty"`

	// TerminatingMembers are leaving it.
	// +listType=atomic
	// +nullable
	// +optional
	TerminatingMembers []string `json:"terminatingMembers,omitempty"`

	// MemberStatuses has an entry for each of members.
	// +listType=atomic
	// +nullable
	// +optional
	MemberStatuses []MemberStatus `json:"memberStatuses,omitempty"`
}

// MemberStatus is the state of one namespace of a roll.
type MemberStatus struct {
	// Namespace is its name.
	Namespace string `json:"namespace"`

	// Conditions has Reconciled.
	// +listType=atomic
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// ServiceMeshMemberSpec is the mesh of a namespace.
type ServiceMeshMemberSpec struct {
	// ControlPlaneRef names a control plane. To do so takes the right to use that one.
	ControlPlaneRef ControlPlaneRef `json:"controlPlaneRef"`
}

// ControlPlaneRef names a ServiceMeshControlPlane.
type ControlPlaneRef struct {
	// Name is its name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Namespace is its namespace.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace"`
}

// ServiceMeshMemberStatus is what has become of a member.
type ServiceMeshMemberStatus struct {
	pennantv1.Status `json:",inline"`

	// Annotations has controlPlaneRef, as NAMESPACE/NAME.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// ObservedGeneration is that of this object.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// MeshGeneration is the generation of the control plane that has been applied.
	// +optional
	MeshGeneration int64 `json:"meshGeneration,omitempty"`

	// MeshReconciledVersion is that control plane's reconciledVersion.
	// +optional
	MeshReconciledVersion string `json:"meshReconciledVersion,omitempty"`
}
