package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// TLSCertificateDelegation lets other namespaces use Secrets of its own. A
// mistake shows on the object that refers to the Secret.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=tlscerts
type TLSCertificateDelegation struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec lists the grants.
	Spec TLSCertificateDelegationSpec `json:"spec"`

	// Status warns of grants that have no effect.
	// +optional
	Status Validity `json:"status,omitzero"`
}

// TLSCertificateDelegationList is a list of TLSCertificateDelegations.
//
// +kubebuilder:object:root=true
type TLSCertificateDelegationList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []TLSCertificateDelegation `json:"items"`
}

// TLSCertificateDelegationSpec lists grants.
type TLSCertificateDelegationSpec struct {
	// Delegations each grant one Secret.
	Delegations []CertificateDelegation `json:"delegations"`
}

// CertificateDelegation grants one Secret to some namespaces.
type CertificateDelegation struct {
	// SecretName names a Secret in this object's namespace.
	SecretName string `json:"secretName"`

	// TargetNamespaces may refer to the Secret. "*" as the only entry means
	// every namespace.
	TargetNamespaces []string `json:"targetNamespaces"`
}
