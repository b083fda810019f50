package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// Contour is a fleet of Envoys that serves Ingresses and HTTPProxies. An empty spec is a
// working ingress controller.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Available")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Available")].reason`
// +kubebuilder:printcolumn:name="Programmed",type=string,JSONPath=`.status.conditions[?(@.type=="Programmed")].status`
// +kubebuilder:printcolumn:name="Address",type=string,JSONPath=`.status.address`
// +kubebuilder:printcolumn:name="Ports",type=string,JSONPath=`.status.portSummary`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Contour struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec describes the fleet and what it serves.
	// +kubebuilder:default={}
	// +optional
	Spec ContourSpec `json:"spec,omitzero"`

	// Status is what has become of the fleet.
	// +optional
	Status ContourStatus `json:"status,omitzero"`
}

// ContourList is a list of Contours.
//
// +kubebuilder:object:root=true
type ContourList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Contour `json:"items"`
}

// ContourSpec describes a fleet and what it serves.
type ContourSpec struct {
	// Replicas is the number of relays, which stand between the Envoys and
	// Pennant. With 0 the Envoys connect to Pennant itself.
	// +kubebuilder:default=2
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Namespace is where the Envoys and the relays run.
	// +kubebuilder:default={}
	// +optional
	Namespace NamespaceSpec `json:"namespace,omitzero"`

	// NetworkPublishing says how clients reach the Envoys.
	// +kubebuilder:default={}
	// +optional
	NetworkPublishing NetworkPublishing `json:"networkPublishing,omitzero"`

	// NodePlacement chooses the nodes of the Envoys and of the relays.
	// +optional
	NodePlacement *NodePlacement `json:"nodePlacement,omitempty"`

	// IngressClassName is the class that is served, or several with commas
	// between them. Without it, Ingresses of no class and of the class
	// "contour" are served.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	IngressClassName string `json:"ingressClassName,omitempty"`

	// EnableExternalNameService admits backends of type ExternalName, with
	// which an Ingress can reach whatever the Envoys can.
	// +optional
	EnableExternalNameService bool `json:"enableExternalNameService,omitempty"`

	// GatewayControllerName is the controllerName of the GatewayClasses to serve.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	GatewayControllerName string `json:"gatewayControllerName,omitempty"`

	// OnDemandCertificates has a Gateway's Envoys fetch the certificate of a host
	// when a client first asks for it. New hosts are then served at once, however
	// many there are, but one not yet fetched cannot be while Pennant is away.
	// +optional
	OnDemandCertificates bool `json:"onDemandCertificates,omitempty"`

	// GatewayClassRef has no effect.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	GatewayClassRef string `json:"gatewayClassRef,omitempty"`

	// Envoy chooses the kind of the Envoys' workload.
	// +optional
	Envoy *EnvoyWorkload `json:"envoy,omitempty"`

	// Proxies describes the Envoy Pods and their Service further.
	// +optional
	Proxies *pennantv1.Proxies `json:"proxies,omitempty"`

	// Shadow serves the routes but writes no status to Ingresses, HTTPProxies or
	// objects of Gateway API, so that nothing that follows their addresses moves traffic here.
	// +optional
	Shadow bool `json:"shadow,omitempty"`

	// HostOwnership is Shared, the default, where any namespace may add paths
	// to any host, or FirstNamespace, where a host belongs to the namespace of
	// the oldest object that names it.
	// +optional
	HostOwnership HostOwnership `json:"hostOwnership,omitempty"`

	// IngressStatusAddresses are the IP addresses and host names that
	// Ingresses show in place of those of the Envoys' Service.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=253
	// +listType=set
	// +optional
	IngressStatusAddresses []string `json:"ingressStatusAddresses,omitempty"`

	// WatchNamespaces are the only ones whose Ingresses and HTTPProxies are served. By default all are.
	// +kubebuilder:validation:items:MaxLength=63
	// +listType=set
	// +optional
	WatchNamespaces []string `json:"watchNamespaces,omitempty"`

	// RootNamespaces are the only ones whose HTTPProxies may be roots. By default any may.
	// +kubebuilder:validation:MaxItems=1024
	// +kubebuilder:validation:items:MaxLength=63
	// +listType=set
	// +optional
	RootNamespaces []string `json:"rootNamespaces,omitempty"`

	// FallbackCertificate names the Secret that is shown to clients that send no server
	// name, for the HTTPProxies that enable it. It must be delegated to their namespaces.
	// +optional
	FallbackCertificate *NamespacedName `json:"fallbackCertificate,omitempty"`

	// RateLimitService counts the global rate limits of HTTPProxies.
	// +optional
	RateLimitService *RateLimitService `json:"rateLimitService,omitempty"`

	// NumTrustedHops is the number of proxies before the Envoys whose X-Forwarded-For is believed.
	// +kubebuilder:validation:Minimum=0
	// +optional
	NumTrustedHops int32 `json:"numTrustedHops,omitempty"`

	// AccessLog is what the Envoys write for each request.
	// +optional
	AccessLog *AccessLog `json:"accessLog,omitempty"`

	// Timeouts hold for all the routes.
	// +optional
	Timeouts *Timeouts `json:"timeouts,omitempty"`
}

// NamespaceSpec is the namespace of a Contour's Envoys and relays.
type NamespaceSpec struct {
	// Name names it. It is created if it does not exist.
	// +kubebuilder:default=projectcontour
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Name string `json:"name,omitempty"`

	// RemoveOnDeletion deletes it, and all that it holds, with the Contour,
	// provided that it was created for this Contour.
	// +kubebuilder:default=false
	// +optional
	RemoveOnDeletion bool `json:"removeOnDeletion,omitempty"`
}

// NodePlacement chooses the nodes of a Contour's Pods.
type NodePlacement struct {
	// Contour places the relays.
	// +optional
	Contour *Placement `json:"contour,omitempty"`

	// Envoy places the Envoys.
	// +optional
	Envoy *Placement `json:"envoy,omitempty"`
}

// Placement chooses the nodes of one workload.
type Placement struct {
	// NodeSelector restricts the Pods to nodes that have these labels.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let the Pods run on tainted nodes.
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
}

// EnvoyWorkload chooses the kind of the Envoys' workload.
//
// +kubebuilder:validation:XValidation:rule="!has(self.replicas) || has(self.workloadType) && self.workloadType == 'Deployment'",message="replicas needs workloadType: Deployment"
type EnvoyWorkload struct {
	// WorkloadType is DaemonSet, the default, or Deployment.
	// +optional
	WorkloadType WorkloadType `json:"workloadType,omitempty"`

	// Replicas is the number of a Deployment's Pods, and of each Gateway's. The default is 2.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`
}

// WorkloadType is a kind of workload.
// +kubebuilder:validation:Enum=DaemonSet;Deployment
type WorkloadType string

// The values of WorkloadType.
const (
	DaemonSet  WorkloadType = "DaemonSet"
	Deployment WorkloadType = "Deployment"
)

// HostOwnership says which namespaces may serve a host.
// +kubebuilder:validation:Enum=Shared;FirstNamespace
type HostOwnership string

// The values of HostOwnership.
const (
	SharedHosts    HostOwnership = "Shared"
	FirstNamespace HostOwnership = "FirstNamespace"
)

// ContourStatus is what has become of a Contour's fleet.
type ContourStatus struct {
	pennantv1.Status      `json:",inline"`
	pennantv1.FleetStatus `json:",inline"`

	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Namespace is where the Envoys and the relays run. It differs from
	// spec.namespace.name while a change of that cannot be made.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// AvailableContours is the number of available relays.
	// +optional
	AvailableContours int32 `json:"availableContours"`

	// AvailableEnvoys is the number of available Envoy Pods.
	// +optional
	AvailableEnvoys int32 `json:"availableEnvoys"`

	// SnapshotVersion rises when, and only when, the fleet's snapshot changes.
	// +optional
	SnapshotVersion int64 `json:"snapshotVersion,omitempty"`

	// SnapshotHash is the hash of the snapshot that snapshotVersion names.
	// +optional
	SnapshotHash string `json:"snapshotHash,omitempty"`
}
