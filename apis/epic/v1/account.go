package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// Account limits the GWProxies of its namespace. Of several, the lowest limit applies.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Limit",type=integer,JSONPath=`.spec.proxyLimit`
// +kubebuilder:printcolumn:name="Proxies",type=integer,JSONPath=`.status.proxies`
// +kubebuilder:printcolumn:name="Refused",type=integer,JSONPath=`.status.refusedProxies`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Account struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec holds the limit.
	// +kubebuilder:default={}
	// +optional
	Spec AccountSpec `json:"spec,omitzero"`

	// Status counts the namespace's GWProxies.
	// +optional
	Status AccountStatus `json:"status,omitzero"`
}

// AccountSpec holds the limit of a namespace.
type AccountSpec struct {
	// ProxyLimit is the most GWProxies that are served, the oldest first.
	// LoadBalancers do not count.
	// +kubebuilder:default=20
	// +kubebuilder:validation:Minimum=0
	// +optional
	ProxyLimit *int64 `json:"proxyLimit,omitempty"`
}

// AccountStatus counts the GWProxies of a namespace.
type AccountStatus struct {
	pennantv1.Status `json:",inline"`

	// Proxies is the number that are within the limit.
	// +optional
	Proxies int64 `json:"proxies"`

	// RefusedProxies is the number that are beyond it.
	// +optional
	RefusedProxies int64 `json:"refusedProxies"`
}

// AccountList is a list of Accounts.
//
// +kubebuilder:object:root=true
type AccountList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Account `json:"items"`
}
