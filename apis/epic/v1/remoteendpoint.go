package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// RemoteEndpoint is one backend of the LoadBalancer that its label
// epic.acnodal.io/owning-loadbalancer names.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=rep;reps
// +kubebuilder:printcolumn:name="Load Balancer",type=string,JSONPath=`.metadata.labels.epic\.acnodal\.io/owning-loadbalancer`
// +kubebuilder:printcolumn:name="Cluster",type=string,JSONPath=`.spec.cluster`
// +kubebuilder:printcolumn:name="Address",type=string,JSONPath=`.spec.address`
// +kubebuilder:printcolumn:name="Port",type=integer,JSONPath=`.spec.port.port`
// +kubebuilder:printcolumn:name="Protocol",type=string,JSONPath=`.spec.port.protocol`
// +kubebuilder:printcolumn:name="Fault",type=string,JSONPath=`.status.conditions[?(@.type=="Accepted")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type RemoteEndpoint struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the backend's address.
	Spec RemoteEndpointSpec `json:"spec"`

	// Status is empty unless something is wrong with the backend, so that
	// backends can come and go without further writes.
	// +optional
	Status RemoteEndpointStatus `json:"status,omitzero"`
}

// RemoteEndpointSpec is a backend's address.
type RemoteEndpointSpec struct {
	// Cluster is one of the LoadBalancer's upstream-clusters.
	Cluster string `json:"cluster"`

	// Address is the backend's IP address, which Envoy must be able to reach.
	Address string `json:"address"`

	// Port is the backend's port.
	Port EndpointPort `json:"port"`

	// NodeAddress is the far end of one of EPIC's tunnels, which Pennant does
	// not run. Templates can read it.
	// +optional
	NodeAddress string `json:"node-address,omitempty"`
}

// EndpointPort is the port of a backend or of a tunnel.
type EndpointPort struct {
	// Name ties a backend to the public port of that name or targetPort.
	// +optional
	Name string `json:"name,omitempty"`

	// Port is the number of the port.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`

	// Protocol is TCP or UDP, in either case.
	// +kubebuilder:default=TCP
	// +optional
	Protocol corev1.Protocol `json:"protocol,omitempty"`

	// AppProtocol names the application protocol. Templates can read it.
	// +optional
	AppProtocol *string `json:"appProtocol,omitempty"`
}

// RemoteEndpointStatus says what is wrong with a backend.
type RemoteEndpointStatus struct {
	pennantv1.Status `json:",inline"`

	// ProxyInterfaceIndex belongs to EPIC's tunnels. Pennant does not set it.
	// +optional
	ProxyInterfaceIndex int64 `json:"proxy-ifindex,omitempty"`

	// TunnelID belongs to EPIC's tunnels. Pennant does not set it.
	// +optional
	TunnelID int64 `json:"tunnel-id,omitempty"`
}

// RemoteEndpointList is a list of RemoteEndpoints.
//
// +kubebuilder:object:root=true
type RemoteEndpointList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []RemoteEndpoint `json:"items"`
}
