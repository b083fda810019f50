package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// The labels of a mesh's objects.
const (
	MeshNameLabel       = "webmesh.io/mesh-name"
	MeshNamespaceLabel  = "webmesh.io/mesh-namespace"
	GroupNameLabel      = "webmesh.io/nodegroup-name"
	GroupNamespaceLabel = "webmesh.io/nodegroup-namespace"
	// BootstrapLabel marks a Mesh's own groups. The internal one has it as an annotation too.
	BootstrapLabel = "webmesh.io/bootstrap-nodegroup"
	// ZoneLabel names a group's zone, which by default is its name.
	ZoneLabel = "webmesh.io/zone-awareness"
)

// NodeGroup is a pool of gateway Envoys of a Mesh.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Address",type=string,JSONPath=`.status.address`
// +kubebuilder:printcolumn:name="Ports",type=string,JSONPath=`.status.portSummary`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type NodeGroup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec describes the pool.
	Spec NodeGroupSpec `json:"spec"`

	// Status is what has become of it.
	// +optional
	Status NodeGroupStatus `json:"status,omitzero"`
}

// NodeGroupList is a list of NodeGroups.
//
// +kubebuilder:object:root=true
type NodeGroupList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []NodeGroup `json:"items"`
}

// NodeGroupSpec describes a pool of gateways.
type NodeGroupSpec struct {
	// Image is a stock Envoy's. By default it is the Mesh's.
	// +optional
	Image string `json:"image,omitempty"`

	// Replicas is the number of Pods.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=0
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Mesh names the Mesh, in this namespace by default.
	// +optional
	Mesh corev1.ObjectReference `json:"mesh,omitempty"`

	// ConfigGroup names one of the Mesh's presets.
	// +optional
	ConfigGroup string `json:"configGroup,omitempty"`

	// Config is laid over that preset.
	// +optional
	Config *NodeGroupConfig `json:"config,omitempty"`

	// Cluster describes the Pods and their Service.
	// +optional
	Cluster *NodeGroupClusterConfig `json:"cluster,omitempty"`

	// GoogleCloud is refused: gateways run only as Pods.
	// +optional
	GoogleCloud *NodeGroupGoogleCloudConfig `json:"googleCloud,omitempty"`

	// Proxies describes the Pods and their Service further. The other fields come first.
	// +optional
	Proxies *pennantv1.Proxies `json:"proxies,omitempty"`
}

// NodeGroupClusterConfig describes a group's Pods.
type NodeGroupClusterConfig struct {
	// ImagePullPolicy is that of Envoy's image.
	// +kubebuilder:default=IfNotPresent
	// +optional
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`

	// ImagePullSecrets are for pulling it.
	// +optional
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// PodAnnotations are added to the Pods'.
	// +optional
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`

	// HostNetwork runs the Pods on their nodes' network.
	// +optional
	HostNetwork bool `json:"hostNetwork,omitempty"`

	// NodeSelector restricts the Pods to nodes that have these labels.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Affinity places the Pods.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// Tolerations let the Pods run on tainted nodes.
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// PreemptionPolicy must agree with the Pods' priority class.
	// +optional
	PreemptionPolicy *corev1.PreemptionPolicy `json:"preemptionPolicy,omitempty"`

	// TopologySpreadConstraints spread the Pods.
	// +optional
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// ResourceClaims are the Pods'.
	// +optional
	ResourceClaims []corev1.PodResourceClaim `json:"resourceClaims,omitempty"`

	// Resources are those of Envoy's container.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// InitContainers run after Pennant's own.
	// +optional
	InitContainers []corev1.Container `json:"initContainers,omitempty"`

	// AdditionalVolumes are added to the Pods.
	// +optional
	AdditionalVolumes []corev1.Volume `json:"additionalVolumes,omitempty"`

	// AdditionalVolumeMounts are added to Envoy's container.
	// +optional
	AdditionalVolumeMounts []corev1.VolumeMount `json:"additionalVolumeMounts,omitempty"`

	// AdditionalContainers run beside Envoy.
	// +optional
	AdditionalContainers []corev1.Container `json:"additionalContainers,omitempty"`

	// PVCSpec has no effect: a gateway keeps no state.
	// +optional
	PVCSpec *corev1.PersistentVolumeClaimSpec `json:"pvcSpec,omitempty"`

	// Kubeconfig is refused: each cluster runs its own gateways.
	// +optional
	Kubeconfig *corev1.SecretKeySelector `json:"kubeconfig,omitempty"`

	// Service exposes the group to peers.
	// +optional
	Service *NodeGroupLBConfig `json:"service,omitempty"`
}

// NodeGroupLBConfig describes the Service of an exposed group.
type NodeGroupLBConfig struct {
	// Type is ClusterIP, NodePort or LoadBalancer.
	// +kubebuilder:default=ClusterIP
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	// +optional
	Type corev1.ServiceType `json:"type,omitempty"`

	// GRPCPort is the port of mutual TLS.
	// +kubebuilder:default=8443
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	GRPCPort int32 `json:"grpcPort,omitempty"`

	// WireGuardPort has no effect.
	// +optional
	WireGuardPort int32 `json:"wireGuardPort,omitempty"`

	// Annotations are the Service's.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// ExternalURL is the IP address, with or without a port, that peers are told in place of the
	// Service's.
	// +optional
	ExternalURL string `json:"externalURL,omitempty"`
}

// NodeGroupGoogleCloudConfig describes virtual machines, which Pennant does not run.
type NodeGroupGoogleCloudConfig struct {
	// ProjectID names their project.
	ProjectID string `json:"projectID"`

	// Subnetwork names their subnetwork.
	Subnetwork string `json:"subnetwork"`

	// Zone names their zone.
	Zone string `json:"zone"`

	// MachineType names their type.
	MachineType string `json:"machineType"`

	// Region names their region.
	// +optional
	Region string `json:"region,omitempty"`

	// Tags are their network tags.
	// +optional
	Tags []string `json:"tags,omitempty"`

	// Credentials are for creating them.
	// +optional
	Credentials *corev1.SecretKeySelector `json:"credentials,omitempty"`
}

// NodeGroupStatus is what has become of a group.
type NodeGroupStatus struct {
	// Status has Accepted, Programmed and Ready.
	pennantv1.Status `json:",inline"`

	// FleetStatus says where it is reached.
	pennantv1.FleetStatus `json:",inline"`

	// SnapshotVersion rises when, and only when, the fleet's snapshot changes.
	// +optional
	SnapshotVersion int64 `json:"snapshotVersion,omitempty"`

	// SnapshotHash is the hash of the snapshot that snapshotVersion names.
	// +optional
	SnapshotHash string `json:"snapshotHash,omitempty"`
}
