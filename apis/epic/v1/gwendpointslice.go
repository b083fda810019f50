package v1

import (
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// GWEndpointSlice holds backends of the GWRoutes in its namespace.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=gwes;gwess
// +kubebuilder:printcolumn:name="Client Cluster",type=string,JSONPath=`.spec.clientRef.clusterID`
// +kubebuilder:printcolumn:name="Client NS",type=string,JSONPath=`.spec.clientRef.namespace`
// +kubebuilder:printcolumn:name="Client Name",type=string,JSONPath=`.spec.clientRef.name`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type GWEndpointSlice struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec has the backends.
	Spec GWEndpointSliceSpec `json:"spec"`

	// Status is empty unless something is wrong with them.
	// +optional
	Status pennantv1.Status `json:"status,omitzero"`
}

// GWEndpointSliceList is a list of GWEndpointSlice objects.
//
// +kubebuilder:object:root=true
type GWEndpointSliceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []GWEndpointSlice `json:"items"`
}

// GWEndpointSliceSpec is an EndpointSlice of a client cluster.
type GWEndpointSliceSpec struct {
	// ClientRef identifies that EndpointSlice.
	// +optional
	ClientRef ClientRef `json:"clientRef,omitzero"`

	// ParentRef identifies its Service. Routes name the backends by its uid.
	// +optional
	ParentRef ClientRef `json:"parentRef,omitzero"`

	// NodeAddresses are the far ends of EPIC's tunnels, by node.
	// Pennant runs no tunnels, but templates can read them.
	// +optional
	NodeAddresses map[string]string `json:"nodeAddresses,omitempty"`

	// APIVersion is that of the EndpointSlice.
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`

	// Kind is that of the EndpointSlice.
	// +optional
	Kind string `json:"kind,omitempty"`

	// Metadata is that of the EndpointSlice.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Metadata *runtime.RawExtension `json:"metadata,omitempty"`

	// AddressType is IPv4 or IPv6.
	AddressType discoveryv1.AddressType `json:"addressType"`

	// Endpoints are the backends. Those that are not ready get no traffic.
	// +kubebuilder:validation:MaxItems=1000
	// +nullable
	// +optional
	Endpoints []discoveryv1.Endpoint `json:"endpoints,omitempty"`

	// Ports are the backends' ports, of which the first is dialled.
	// +kubebuilder:validation:MaxItems=100
	// +nullable
	// +optional
	Ports []discoveryv1.EndpointPort `json:"ports,omitempty"`
}
