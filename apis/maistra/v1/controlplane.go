package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// The types of conditions that these kinds have beside Pennant's own.
const (
	ConditionInstalled  = "Installed"
	ConditionReconciled = "Reconciled"
)

// The values of [ServiceMeshControlPlaneSpec.NetworkType].
const (
	NetworkSubnet      = "subnet"
	NetworkMultitenant = "multitenant"
	NetworkPolicies    = "networkpolicy"
)

// ServiceMeshControlPlane is a tenant of Pennant: some namespaces, and the settings of their proxies.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=smcp,categories=maistra-io
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.annotations.readyComponentCount`
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.conditions[?(@.type=="Reconciled")].reason`
// +kubebuilder:printcolumn:name="Template",type=string,JSONPath=`.status.lastAppliedConfiguration.template`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.status.lastAppliedConfiguration.version`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Image HUB",type=string,JSONPath=`.status.lastAppliedConfiguration.istio.global.hub`,priority=1
type ServiceMeshControlPlane struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec has the settings, which are laid over those of its profiles.
	// +kubebuilder:default={}
	// +optional
	Spec ServiceMeshControlPlaneSpec `json:"spec,omitzero"`

	// Status says what is in effect.
	// +optional
	Status ServiceMeshControlPlaneStatus `json:"status,omitzero"`
}

// ServiceMeshControlPlaneList is a list of ServiceMeshControlPlanes.
//
// +kubebuilder:object:root=true
type ServiceMeshControlPlaneList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServiceMeshControlPlane `json:"items"`
}

// ServiceMeshControlPlaneSpec is the settings of a mesh's proxies.
type ServiceMeshControlPlaneSpec struct {
	// Template names one profile. It is read only when profiles is empty.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Template string `json:"template,omitempty"`

	// Profiles name sets of defaults, of which the later ones win. With none, and no template, the
	// profile is default.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=253
	// +listType=atomic
	// +optional
	Profiles []string `json:"profiles,omitempty"`

	// Version names the dialect of the values. Only v1.1 is known.
	// +kubebuilder:default=v1.1
	// +optional
	Version string `json:"version,omitempty"`

	// NetworkType isolates the members with NetworkPolicies if it is networkpolicy. The value
	// multitenant is refused.
	// +kubebuilder:validation:Enum=subnet;multitenant;networkpolicy
	// +optional
	NetworkType string `json:"networkType,omitempty"`

	// Istio has values in the form of Istio's Helm charts, such as global.mtls.enabled.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +nullable
	// +optional
	Istio *runtime.RawExtension `json:"istio,omitempty"`

	// ThreeScale is merged and shown in status. It is refused if it is enabled.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +nullable
	// +optional
	ThreeScale *runtime.RawExtension `json:"threeScale,omitempty"`
}

// ServiceMeshControlPlaneStatus is what has become of a control plane.
type ServiceMeshControlPlaneStatus struct {
	pennantv1.Status `json:",inline"`

	// Annotations has readyComponentCount, as READY/TOTAL, and alwaysReadyComponents.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// Components are pilot, security, sidecarInjectorWebhook and, if one is enabled, gateways.
	// +listType=atomic
	// +optional
	Components []ComponentStatus `json:"components,omitempty"`

	// ObservedGeneration is the last generation that has been applied.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// ReconciledVersion is Pennant's version and that generation, with a hyphen between them.
	// +optional
	ReconciledVersion string `json:"reconciledVersion,omitempty"`

	// LastAppliedConfiguration is that generation's spec with its profiles merged in. It stays in
	// effect while a later one is refused.
	// +optional
	LastAppliedConfiguration *ServiceMeshControlPlaneSpec `json:"lastAppliedConfiguration,omitempty"`

	// Mesh names the Mesh, in this namespace, that issues the identities.
	// +optional
	Mesh string `json:"mesh,omitempty"`

	// ConnectedProxies is the number of xDS streams of sidecars and gRPC clients.
	// +optional
	ConnectedProxies int32 `json:"connectedProxies,omitempty"`
}

// ComponentStatus is the state of one part of a control plane.
type ComponentStatus struct {
	// Resource is its name.
	// +optional
	Resource string `json:"resource,omitempty"`

	// Conditions has Ready.
	// +listType=atomic
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Children is never set.
	// +listType=atomic
	// +optional
	Children []ChildStatus `json:"children,omitempty"`
}

// ChildStatus is the state of an object of a component.
type ChildStatus struct {
	// Conditions are its own.
	// +listType=atomic
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}
