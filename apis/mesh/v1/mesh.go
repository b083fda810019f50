package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// The annotations that are read.
const (
	// TrustDomainAnnotation, on a Mesh, replaces NAME.NAMESPACE.mesh.internal.
	TrustDomainAnnotation = "pennant.dev/trust-domain"
	// GroupNamespacesAnnotation, on a Mesh, lists the other namespaces whose NodeGroups may join it.
	GroupNamespacesAnnotation = "pennant.dev/nodegroup-namespaces"
	// StandaloneAnnotation, on a Mesh, leaves it without groups of its own and without peers, if it is "true".
	StandaloneAnnotation = "pennant.dev/standalone"
	// AllowAnnotation, on a Service, lists who may call it under the policy deny:
	// NAMESPACE, NAMESPACE/ACCOUNT or *, with commas between them.
	AllowAnnotation = "pennant.dev/allow"
)

// The values of [MeshSpec.DefaultNetworkPolicy].
const (
	PolicyDeny   = "deny"
	PolicyAccept = "accept"
)

// DefaultTrustDomain returns that of a Mesh with no [TrustDomainAnnotation].
func DefaultTrustDomain(namespace, name string) string {
	return name + "." + namespace + ".mesh.internal"
}

// ConditionCertificatesReady says that each identity of a Mesh that is in use has a certificate.
const ConditionCertificatesReady = "CertificatesReady"

// Mesh is a private certificate authority, a policy, and the gateways that join networks.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=meshes
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Trust Domain",type=string,JSONPath=`.status.trustDomain`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Mesh struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec describes them.
	Spec MeshSpec `json:"spec"`

	// Status is what has become of them. Peers read it.
	// +optional
	Status MeshStatus `json:"status,omitzero"`
}

// MeshList is a list of Meshes.
//
// +kubebuilder:object:root=true
type MeshList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Mesh `json:"items"`
}

// MeshSpec describes a mesh.
type MeshSpec struct {
	// Image is the Envoy image of the groups that name none.
	// +optional
	Image string `json:"image,omitempty"`

	// ConfigGroups are presets that groups choose by name.
	// +optional
	ConfigGroups map[string]NodeGroupConfig `json:"configGroups,omitempty"`

	// Bootstrap describes the mesh's own groups. With cluster.service, one is exposed to peers.
	// +optional
	Bootstrap NodeGroupSpec `json:"bootstrap,omitzero"`

	// IPv4 is the range of the virtual addresses. It cannot be changed.
	// +kubebuilder:default="172.16.0.0/12"
	// +kubebuilder:validation:MaxLength=18
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="ipv4 cannot be changed"
	// +optional
	IPv4 string `json:"ipv4,omitempty"`

	// DefaultNetworkPolicy is deny, where a Service's annotation pennant.dev/allow says who may call
	// it, or accept.
	// +kubebuilder:validation:Enum=deny;accept
	// +kubebuilder:default=deny
	// +optional
	DefaultNetworkPolicy string `json:"defaultNetworkPolicy,omitempty"`

	// Issuer says what signs the certificates.
	// +optional
	Issuer IssuerConfig `json:"issuer,omitzero"`
}

// IssuerConfig has either create or issuerRef.
type IssuerConfig struct {
	// Create makes a certificate authority, in the Secret NAME-ca.
	// +optional
	Create bool `json:"create,omitempty"`

	// Kind is Issuer. ClusterIssuer has no effect.
	// +kubebuilder:default=Issuer
	// +optional
	Kind string `json:"type,omitempty"`

	// IssuerRef names an issuer of cert-manager.
	// +optional
	IssuerRef IssuerReference `json:"issuerRef,omitzero"`
}

// IssuerReference names an issuer of cert-manager.
type IssuerReference struct {
	// Name names it.
	// +optional
	Name string `json:"name,omitempty"`

	// Kind is Issuer, ClusterIssuer or the kind of an external issuer.
	// +optional
	Kind string `json:"kind,omitempty"`

	// Group is cert-manager.io by default.
	// +optional
	Group string `json:"group,omitempty"`
}

// MeshStatus is what has become of a mesh.
type MeshStatus struct {
	// Status has Accepted, CertificatesReady and Ready.
	pennantv1.Status `json:",inline"`

	// TrustDomain is the host of each identity: spiffe://DOMAIN/ns/NAMESPACE/sa/ACCOUNT.
	// +optional
	TrustDomain string `json:"trustDomain,omitempty"`

	// Root is what this cluster's certificates are verified by.
	// +optional
	Root *Root `json:"root,omitempty"`

	// Gateways are where peers on other networks connect.
	// +listType=atomic
	// +optional
	Gateways []Gateway `json:"gateways,omitempty"`

	// FederatedClusters are the Clusters whose roots are trusted.
	// +listType=atomic
	// +optional
	FederatedClusters []string `json:"federatedClusters,omitempty"`

	// VirtualAddresses has one for each global Service, by NAMESPACE/NAME.
	// +mapType=atomic
	// +optional
	VirtualAddresses map[string]string `json:"virtualAddresses,omitempty"`

	// AvailableReplicas is the number of its groups' available Pods.
	// +optional
	AvailableReplicas int32 `json:"availableReplicas,omitempty"`

	// ConnectedProxies is the number of its groups' proxies that have an xDS stream.
	// +optional
	ConnectedProxies int32 `json:"connectedProxies,omitempty"`
}

// Root is the certificate of an authority.
type Root struct {
	// Certificate is PEM.
	Certificate string `json:"certificate"`

	// Fingerprint is its SHA-256, in hexadecimal.
	Fingerprint string `json:"fingerprint"`

	// Expires is the end of its life.
	Expires metav1.Time `json:"expires"`
}

// Gateway is an address of an exposed group.
type Gateway struct {
	// Address is IP:PORT.
	Address string `json:"address"`

	// NodeGroup is NAMESPACE/NAME.
	NodeGroup string `json:"nodeGroup"`

	// Zone is the group's.
	// +optional
	Zone string `json:"zone,omitempty"`
}
