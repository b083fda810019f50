package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
)

// ExtensionService is a server that the proxies ask for authorization or for rate limits.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=extensionservice;extensionservices
type ExtensionService struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says where the server is, and how it is reached.
	// +optional
	Spec ExtensionServiceSpec `json:"spec,omitzero"`

	// Status says whether it can be used.
	// +optional
	Status contourv1.Validity `json:"status,omitzero"`
}

// ExtensionServiceList is a list of ExtensionServices.
//
// +kubebuilder:object:root=true
type ExtensionServiceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ExtensionService `json:"items"`
}

// ExtensionServiceSpec says where a server is, and how it is reached.
type ExtensionServiceSpec struct {
	// Services are in this namespace, and not of type ExternalName.
	// +kubebuilder:validation:MinItems=1
	Services []ExtensionServiceTarget `json:"services"`

	// UpstreamValidation verifies the server. It needs the protocol h2.
	// +optional
	UpstreamValidation *contourv1.UpstreamValidation `json:"validation,omitempty"`

	// Protocol is h2, the default, which has TLS, or h2c or http/1.1, which have none.
	// +kubebuilder:validation:Enum=h2;h2c;"http/1.1"
	// +optional
	Protocol string `json:"protocol,omitempty"`

	// LoadBalancerPolicy chooses among a Service's endpoints. It cannot hash.
	// +optional
	LoadBalancerPolicy *contourv1.LoadBalancerPolicy `json:"loadBalancerPolicy,omitempty"`

	// TimeoutPolicy bounds the wait for the server. Its idle has no effect.
	// +optional
	TimeoutPolicy *contourv1.TimeoutPolicy `json:"timeoutPolicy,omitempty"`

	// ProtocolVersion is that of Envoy's API.
	// +kubebuilder:validation:Enum=v3
	// +optional
	ProtocolVersion string `json:"protocolVersion,omitempty"`

	// CircuitBreakerPolicy bounds what each proxy asks of the server.
	// +optional
	CircuitBreakerPolicy *CircuitBreakers `json:"circuitBreakerPolicy,omitempty"`
}

// ExtensionServiceTarget is a port of a Service.
type ExtensionServiceTarget struct {
	// Name names the Service.
	Name string `json:"name"`

	// Port is the number of its port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`

	// Weight is its share. If all are zero the shares are equal; otherwise a zero gets none.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Weight int64 `json:"weight,omitempty"`
}

// CircuitBreakers are limits for each proxy. Zero is the default.
type CircuitBreakers struct {
	// MaxConnections is 1,024 by default.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	MaxConnections int64 `json:"maxConnections,omitempty"`

	// MaxPendingRequests is 1,024 by default.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	MaxPendingRequests int64 `json:"maxPendingRequests,omitempty"`

	// MaxRequests is 1,024 by default.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	MaxRequests int64 `json:"maxRequests,omitempty"`

	// MaxRetries is 3 by default.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	MaxRetries int64 `json:"maxRetries,omitempty"`

	// PerHostMaxConnections bounds the connections to each endpoint, which by default nothing does.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	PerHostMaxConnections int64 `json:"perHostMaxConnections,omitempty"`
}
