package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// ConditionAddressesAvailable is False while a ServicePrefix has no address to give.
const ConditionAddressesAvailable = "AddressesAvailable"

// ServicePrefix is a pool of public addresses, in the namespace epic. A group
// draws on it with the label epic.acnodal.io/owning-serviceprefix.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=sp;sps
// +kubebuilder:printcolumn:name="Pool",type=string,JSONPath=`.spec.public-pool.pool`
// +kubebuilder:printcolumn:name="Size",type=string,JSONPath=`.status.size`
// +kubebuilder:printcolumn:name="Allocated",type=integer,JSONPath=`.status.allocated`
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.conditions[?(@.type=="AddressesAvailable")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="AddressesAvailable")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ServicePrefix struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec names the addresses.
	// +optional
	Spec ServicePrefixSpec `json:"spec,omitzero"`

	// Status says how many of them are in use.
	// +optional
	Status ServicePrefixStatus `json:"status,omitzero"`
}

// ServicePrefixSpec names the addresses of a ServicePrefix.
type ServicePrefixSpec struct {
	// PublicPool holds the addresses that members get.
	// +optional
	PublicPool *AddressPool `json:"public-pool,omitempty"`

	// AltPool has no effect: it held second addresses for Multus interfaces.
	// +optional
	AltPool *AddressPool `json:"alt-pool,omitempty"`
}

// AddressPool is a range of IPv4 or IPv6 addresses.
type AddressPool struct {
	// Pool is a CIDR, or an inclusive range written first-last.
	Pool string `json:"pool"`

	// Subnet has no effect: it gave the mask of a Multus interface.
	// +optional
	Subnet string `json:"subnet,omitempty"`

	// Aggregation has no effect: it gave the mask of a BGP route.
	// +optional
	Aggregation string `json:"aggregation,omitempty"`

	// MultusBridge has no effect: it named the nodes' bridge.
	// +kubebuilder:default=multus0
	// +optional
	MultusBridge string `json:"multus-bridge,omitempty"`
}

// ServicePrefixStatus says how much of a pool is in use.
type ServicePrefixStatus struct {
	pennantv1.Status `json:",inline"`

	// Size is the number of addresses, in decimal, since that of an IPv6 pool fits no integer.
	// +optional
	Size string `json:"size,omitempty"`

	// Allocated is the number of the pool's addresses that members hold.
	// +optional
	Allocated int64 `json:"allocated"`

	// Retained is the number of addresses that members keep although an edit
	// has taken them out of the pool.
	// +optional
	Retained int64 `json:"retained,omitempty"`
}

// ServicePrefixList is a list of ServicePrefixes.
//
// +kubebuilder:object:root=true
type ServicePrefixList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ServicePrefix `json:"items"`
}
