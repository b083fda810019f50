package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// EPIC holds the defaults of all groups. Only the one named epic, in the namespace epic, counts.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Envoy Image",type=string,JSONPath=`.spec.envoy-image`
// +kubebuilder:printcolumn:name="Accepted",type=string,JSONPath=`.status.conditions[?(@.type=="Accepted")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type EPIC struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec holds the defaults.
	// +optional
	Spec EPICSpec `json:"spec,omitzero"`

	// Status says whether they apply.
	// +optional
	Status EPICStatus `json:"status,omitzero"`
}

// EPICSpec holds the defaults of all groups.
type EPICSpec struct {
	// EnvoyImage is the Envoy image of members for which neither they nor their group name one.
	// +kubebuilder:validation:Pattern=`^\s*[!-~]*\s*$`
	EnvoyImage string `json:"envoy-image"`

	// EDSImage has no effect: Pennant serves endpoints itself.
	// +kubebuilder:default="quay.io/epic-gateway/eds-server:latest"
	// +optional
	EDSImage string `json:"eds-image,omitempty"`

	// XDSImage has no effect: Pennant is the discovery service.
	// +optional
	XDSImage string `json:"xds-image,omitempty"`

	// ServiceCIDR has no effect: it set the routes of Pods with a Multus interface.
	// +optional
	ServiceCIDR string `json:"service-cidr,omitempty"`

	// Base has no effect: it set up the nodes for tunnels.
	// +optional
	Base *NodeBase `json:"base,omitempty"`
}

// NodeBase describes the tunnels of every node, which Pennant does not run.
type NodeBase struct {
	// IngressNICs are the interfaces on which tunnels arrive.
	// +kubebuilder:default={enp1s0}
	// +optional
	IngressNICs []string `json:"gue-ingress-nics,omitempty"`

	// Endpoint is the pattern for new tunnels.
	// +optional
	Endpoint *Tunnel `json:"gue-endpoint,omitempty"`
}

// EPICStatus says whether an EPIC's defaults apply.
type EPICStatus struct {
	pennantv1.Status `json:",inline"`

	// CurrentTunnelID is kept as EPIC left it.
	// +optional
	CurrentTunnelID int64 `json:"current-tunnel-id,omitempty"`
}

// EPICList is a list of EPICs.
//
// +kubebuilder:object:root=true
type EPICList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []EPIC `json:"items"`
}
