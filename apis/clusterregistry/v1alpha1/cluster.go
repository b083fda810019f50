package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// DisabledAnnotation withdraws a cluster's endpoints, whatever its value.
	DisabledAnnotation = "cluster-registry.k8s.cisco.com/cluster-disabled"
	// NetworkLabel names the network on which a cluster's Pods can be reached.
	NetworkLabel = "topology.istio.io/network"
	// SecretType is that of a Secret with a cluster's kubeconfig.
	SecretType = "k8s.cisco.com/cluster-registry-secret"
	// KubeconfigKey is the entry of that Secret.
	KubeconfigKey = "kubeconfig"
)

// The values of [ClusterStatus.State].
const (
	StateReady           = "Ready"
	StateFailed          = "Failed"
	StateDisabled        = "Disabled"
	StateMissingAuthInfo = "MissingAuthInfo"
	StateInvalidAuthInfo = "InvalidAuthInfo"
)

// The values of [ClusterStatus.Type].
const (
	TypeLocal = "Local"
	TypePeer  = "Peer"
)

// The types of a Cluster's conditions.
const (
	ConditionLocalCluster = "LocalCluster"
	// ConditionLocalConflict is True, which is bad, where several objects have this cluster's ID.
	ConditionLocalConflict = "LocalConflict"
	ConditionMetadataSet   = "ClusterMetadataSet"
	ConditionReady         = "Ready"
	// ConditionClustersSynced says that each Cluster here is also on the peer, and Ready there.
	ConditionClustersSynced = "ClustersSynced"
	// ConditionEndpointsUsable says that traffic can be sent to a peer's endpoints.
	ConditionEndpointsUsable = "EndpointsUsable"
)

// Cluster is this Kubernetes cluster, or a peer whose endpoints its proxies fail over to.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.state`
// +kubebuilder:printcolumn:name="Type",type=string,JSONPath=`.status.type`
// +kubebuilder:printcolumn:name="Synced",type=string,JSONPath=`.status.conditions[?(@.type=="ClustersSynced")].status`
// +kubebuilder:printcolumn:name="ID",type=string,JSONPath=`.spec.clusterID`,priority=1
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.status.version`,priority=1
// +kubebuilder:printcolumn:name="Provider",type=string,JSONPath=`.status.provider`,priority=1
// +kubebuilder:printcolumn:name="Distribution",type=string,JSONPath=`.status.distribution`,priority=1
// +kubebuilder:printcolumn:name="Region",type=string,JSONPath=`.status.locality.region`,priority=1
// +kubebuilder:printcolumn:name="Status Message",type=string,JSONPath=`.status.message`,priority=1
// +kubebuilder:printcolumn:name="Sync Message",type=string,JSONPath=`.status.conditions[?(@.type=="ClustersSynced")].message`,priority=1
type Cluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says which cluster it is, and how its API server is reached.
	Spec ClusterSpec `json:"spec"`

	// Status is what has been seen of it.
	// +optional
	Status ClusterStatus `json:"status,omitzero"`
}

// ClusterList is a list of Clusters.
//
// +kubebuilder:object:root=true
type ClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Cluster `json:"items"`
}

// ClusterSpec says which cluster it is, and how its API server is reached.
type ClusterSpec struct {
	// ClusterID is the UID of its namespace kube-system.
	ClusterID types.UID `json:"clusterID"`

	// AuthInfo has its kubeconfig.
	// +optional
	AuthInfo AuthInfo `json:"authInfo,omitzero"`

	// KubernetesAPIEndpoints are other ways to reach its API server than the kubeconfig's.
	// +optional
	KubernetesAPIEndpoints []KubernetesAPIEndpoint `json:"kubernetesApiEndpoints,omitempty"`
}

// AuthInfo says where a kubeconfig is.
type AuthInfo struct {
	// SecretRef names a Secret of type k8s.cisco.com/cluster-registry-secret. For the local cluster,
	// Pennant writes it.
	// +optional
	SecretRef NamespacedName `json:"secretRef,omitzero"`
}

// NamespacedName names an object.
type NamespacedName struct {
	// Name is its name.
	// +optional
	Name string `json:"name,omitempty"`

	// Namespace is its namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// KubernetesAPIEndpoint is an address of an API server.
type KubernetesAPIEndpoint struct {
	// ClientNetwork is the network whose clusters use it. Without one it is for all others.
	// +optional
	ClientNetwork string `json:"clientNetwork,omitempty"`

	// ServerAddress is a host or an IP address, with or without a port and https://.
	// +optional
	ServerAddress string `json:"serverAddress,omitempty"`

	// CABundle replaces the kubeconfig's authorities.
	// +optional
	CABundle []byte `json:"caBundle,omitempty"`
}

// ClusterStatus is what has been seen of a cluster.
type ClusterStatus struct {
	// State is Ready, Failed, Disabled, MissingAuthInfo or InvalidAuthInfo.
	// +optional
	State string `json:"state,omitempty"`

	// Message says why it is not Ready.
	// +optional
	Message string `json:"message,omitempty"`

	// Type is Local or Peer.
	// +optional
	Type string `json:"type,omitempty"`

	// Leader is never set.
	// +optional
	Leader bool `json:"leader,omitempty"`

	// ClusterMetadata is cleared when the cluster is disabled.
	ClusterMetadata `json:",inline"`

	// Conditions say more.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []ClusterCondition `json:"conditions,omitempty"`
}

// ClusterMetadata is what a cluster's API server and Nodes tell of it.
type ClusterMetadata struct {
	// Provider is amazon, azure, google, kind, vsphere or cisco, if it is known.
	// +optional
	Provider string `json:"provider,omitempty"`

	// Distribution is EKS, PKE, GKE, AKS, KIND, IKS, OPENSHIFT, RKE or K3S, if it is known.
	// +optional
	Distribution string `json:"distribution,omitempty"`

	// Version is the API server's.
	// +optional
	Version string `json:"version,omitempty"`

	// KubeProxyVersions are those that the Nodes report.
	// +optional
	KubeProxyVersions []string `json:"kubeProxyVersions,omitempty"`

	// KubeletVersions are those that the Nodes report.
	// +optional
	KubeletVersions []string `json:"kubeletVersions,omitempty"`

	// Locality is where the Nodes are.
	// +optional
	Locality *Locality `json:"locality,omitempty"`
}

// Locality is where a cluster's Nodes are.
type Locality struct {
	// Region is regions on one line.
	// +optional
	Region string `json:"region,omitempty"`

	// Regions are the values of topology.kubernetes.io/region.
	// +optional
	Regions []string `json:"regions,omitempty"`

	// Zones are the values of topology.kubernetes.io/zone.
	// +optional
	Zones []string `json:"zones,omitempty"`
}

// ClusterCondition is one aspect of a cluster's state.
type ClusterCondition struct {
	// Type names it.
	Type string `json:"type"`

	// Status is True, False or Unknown.
	Status metav1.ConditionStatus `json:"status"`

	// Reason is its cause, in one word.
	// +optional
	Reason string `json:"reason,omitempty"`

	// Message says more.
	// +optional
	Message string `json:"message,omitempty"`

	// ObservedGeneration is the generation that it describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// LastHeartbeatTime is when anything of it last changed.
	// +optional
	LastHeartbeatTime metav1.Time `json:"lastHeartbeatTime,omitempty"`

	// LastTransitionTime is when its status last changed.
	// +optional
	LastTransitionTime metav1.Time `json:"lastTransitionTime,omitempty"`
}
