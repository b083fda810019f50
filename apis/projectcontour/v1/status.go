package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ConditionValid is the one condition that Pennant writes. Any error makes it False.
const ConditionValid = "Valid"

// The values of [HTTPProxyStatus.CurrentStatus].
const (
	StatusNotReconciled = "NotReconciled"
	StatusValid         = "valid"
	StatusInvalid       = "invalid"
	StatusOrphaned      = "orphaned"
)

// DetailedCondition is a condition with all its causes.
type DetailedCondition struct {
	metav1.Condition `json:",inline"`

	// Errors cost traffic.
	// +optional
	Errors []SubCondition `json:"errors,omitempty"`

	// Warnings do not.
	// +optional
	Warnings []SubCondition `json:"warnings,omitempty"`
}

// SubCondition is one error or warning.
type SubCondition struct {
	// Type is the part of the object that it concerns, such as RouteError.
	Type string `json:"type"`

	// Status is True while it holds.
	// +kubebuilder:validation:Enum=True;False;Unknown
	Status metav1.ConditionStatus `json:"status"`

	// Reason is its cause, in one word.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Reason string `json:"reason"`

	// Message names the field, and says what is wrong.
	// +kubebuilder:validation:MaxLength=32768
	Message string `json:"message"`
}

// HTTPProxyStatus says whether an HTTPProxy is served.
type HTTPProxyStatus struct {
	// CurrentStatus is valid, invalid, orphaned or NotReconciled.
	// +optional
	CurrentStatus string `json:"currentStatus,omitempty"`

	// Description is the first error, if there is one.
	// +optional
	Description string `json:"description,omitempty"`

	// LoadBalancer has the addresses of the proxies.
	// +optional
	LoadBalancer corev1.LoadBalancerStatus `json:"loadBalancer,omitzero"`

	// Conditions has Valid, and those of other controllers.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []DetailedCondition `json:"conditions,omitempty"`
}

// Validity is the status of a kind that has only conditions.
type Validity struct {
	// Conditions has Valid, and those of other controllers.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []DetailedCondition `json:"conditions,omitempty"`
}
