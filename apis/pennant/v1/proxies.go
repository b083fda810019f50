package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Proxies describes the Envoy Pods of a fleet and the Service in front of them.
type Proxies struct {
	// Image is a stock Envoy image. The default is Pennant's --envoy-image.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`

	// ImagePullSecrets name the Secrets with which the images are pulled.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// Resources are those of the Envoy container. The default requests 100m
	// of CPU and 128Mi of memory. A memory limit also caps Envoy's heap.
	// +optional
	Resources *Resources `json:"resources,omitempty"`

	// Workers is the number of Envoy's worker threads. The default is the CPU
	// limit rounded up, or 2 without one.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=256
	// +optional
	Workers *int32 `json:"workers,omitempty"`

	// NodeSelector restricts the Pods to nodes that have these labels.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let the Pods run on tainted nodes.
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// Affinity is the Pods' node, Pod and anti-affinity.
	// +optional
	Affinity *corev1.Affinity `json:"affinity,omitempty"`

	// TopologySpreadConstraints replace the default, which prefers to spread
	// the Pods over nodes and zones. One with no labelSelector counts the
	// Pods of this fleet.
	// +optional
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`

	// PriorityClassName is the Pods' priority class.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`

	// Drain times the stopping of a Pod.
	// +optional
	Drain *Drain `json:"drain,omitempty"`

	// Service describes the Service in front of the Pods.
	// +optional
	Service *Service `json:"service,omitempty"`

	// ProxyProtocol passes the client's address along TCP connections.
	// +optional
	ProxyProtocol *ProxyProtocol `json:"proxyProtocol,omitempty"`
}

// Resources are a container's requests and limits.
type Resources struct {
	// Requests are the amounts that the scheduler reserves.
	// +optional
	Requests *ResourceAmounts `json:"requests,omitempty"`

	// Limits are the amounts that the container may not exceed.
	// +optional
	Limits *ResourceAmounts `json:"limits,omitempty"`
}

// The patterns below are narrower than Kubernetes' own, which admits quantities
// that do not parse. One such object would stop every list of its kind.

// ResourceAmounts are amounts of compute resources.
type ResourceAmounts struct {
	// CPU is a number of cores, such as 2 or 500m.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,9}(\.[0-9]{1,3})?m?$`
	// +optional
	CPU *resource.Quantity `json:"cpu,omitempty"`

	// Memory is a number of bytes, such as 256Mi.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,15}(\.[0-9]{1,3})?([KMGT]i|[kMGT])?$`
	// +optional
	Memory *resource.Quantity `json:"memory,omitempty"`

	// EphemeralStorage is a number of bytes of local disk, such as 1Gi.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^[0-9]{1,15}(\.[0-9]{1,3})?([KMGT]i|[kMGT])?$`
	// +optional
	EphemeralStorage *resource.Quantity `json:"ephemeral-storage,omitempty"`
}

// Drain times the stopping of a Pod, which goes on accepting connections for a
// delay and then waits for those that are open.
type Drain struct {
	// DelaySeconds is the time that balancers outside the Pod get to stop
	// sending it connections. The default is 10.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=3600
	// +optional
	DelaySeconds *int32 `json:"delaySeconds,omitempty"`

	// TimeoutSeconds is the longest wait for open connections after the
	// delay. The default is 300.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=86400
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`
}

// Service describes the Service in front of a fleet.
type Service struct {
	// Type is the Service's type. The default is LoadBalancer.
	// +kubebuilder:validation:Enum=LoadBalancer;NodePort;ClusterIP
	// +optional
	Type corev1.ServiceType `json:"type,omitempty"`

	// Annotations are put on the Service, beside any that others add.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// ExternalTrafficPolicy is Local, the default, which keeps the client's
	// address, or Cluster. A ClusterIP Service has none.
	// +kubebuilder:validation:Enum=Local;Cluster
	// +optional
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy `json:"externalTrafficPolicy,omitempty"`

	// LoadBalancerClass chooses what implements a LoadBalancer Service.
	// Kubernetes does not let it change on a Service that exists.
	// +kubebuilder:validation:MaxLength=317
	// +optional
	LoadBalancerClass string `json:"loadBalancerClass,omitempty"`

	// IPFamilyPolicy asks for one address family or for both.
	// +kubebuilder:validation:Enum=SingleStack;PreferDualStack;RequireDualStack
	// +optional
	IPFamilyPolicy corev1.IPFamilyPolicy `json:"ipFamilyPolicy,omitempty"`

	// LoadBalancerSourceRanges are the CIDRs of the clients that a
	// LoadBalancer Service admits. The default is all.
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=64
	// +optional
	LoadBalancerSourceRanges []string `json:"loadBalancerSourceRanges,omitempty"`
}

// ProxyProtocol turns on the PROXY protocol for TCP ports.
type ProxyProtocol struct {
	// FromClients requires a PROXY header, of either version, on every
	// connection. Set it only behind a balancer that sends one: whoever
	// connects can claim any address.
	// +optional
	FromClients *bool `json:"fromClients,omitempty"`

	// ToBackends is the version of the PROXY header that backends are sent.
	// The default is None.
	// +optional
	ToBackends ProxyProtocolVersion `json:"toBackends,omitempty"`
}

// ProxyProtocolVersion is a version of the PROXY protocol.
// +kubebuilder:validation:Enum=None;V1;V2
type ProxyProtocolVersion string

// The values of ProxyProtocolVersion.
const (
	ProxyProtocolNone ProxyProtocolVersion = "None"
	ProxyProtocolV1   ProxyProtocolVersion = "V1"
	ProxyProtocolV2   ProxyProtocolVersion = "V2"
)
