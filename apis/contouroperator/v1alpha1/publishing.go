package v1alpha1

// NetworkPublishing says how clients reach a Contour's Envoys.
type NetworkPublishing struct {
	// Envoy describes the Envoys' ports and Service.
	// +kubebuilder:default={}
	// +optional
	Envoy EnvoyNetworkPublishing `json:"envoy,omitzero"`
}

// EnvoyNetworkPublishing describes the Envoys' ports and Service.
type EnvoyNetworkPublishing struct {
	// Type is the type of the Service.
	// +kubebuilder:default=LoadBalancerService
	// +optional
	Type PublishingType `json:"type,omitempty"`

	// LoadBalancer describes the balancer of a LoadBalancerService.
	// +kubebuilder:default={}
	// +optional
	LoadBalancer LoadBalancerStrategy `json:"loadBalancer,omitzero"`

	// ContainerPorts are the ports on which Envoy listens, named http and https.
	// +kubebuilder:default={{name: http, portNumber: 8080}, {name: https, portNumber: 8443}}
	// +kubebuilder:validation:MinItems=2
	// +kubebuilder:validation:MaxItems=2
	// +optional
	ContainerPorts []ContainerPort `json:"containerPorts,omitempty"`

	// NodePorts pin the ports of a NodePortService, named http and https.
	// +kubebuilder:validation:MinItems=2
	// +kubebuilder:validation:MaxItems=2
	// +optional
	NodePorts []NodePort `json:"nodePorts,omitempty"`
}

// PublishingType is a type of Service.
// +kubebuilder:validation:Enum=LoadBalancerService;NodePortService;ClusterIPService
type PublishingType string

// The values of PublishingType.
const (
	LoadBalancerService PublishingType = "LoadBalancerService"
	NodePortService     PublishingType = "NodePortService"
	ClusterIPService    PublishingType = "ClusterIPService"
)

// ContainerPort is a port on which Envoy listens.
type ContainerPort struct {
	// Name is http or https.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// PortNumber is the port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	PortNumber int32 `json:"portNumber"`
}

// NodePort is a port of every node that leads to the Envoys.
type NodePort struct {
	// Name is http or https.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// PortNumber is the port. Without it, Kubernetes chooses one.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	PortNumber *int32 `json:"portNumber,omitempty"`
}

// LoadBalancerStrategy describes a cloud's balancer.
type LoadBalancerStrategy struct {
	// Scope is External, for the internet, or Internal, for the cluster's network.
	// +kubebuilder:default=External
	// +optional
	Scope LoadBalancerScope `json:"scope,omitempty"`

	// ProviderParameters are those of the cloud that runs the balancer.
	// +kubebuilder:default={}
	// +optional
	ProviderParameters ProviderParameters `json:"providerParameters,omitzero"`
}

// LoadBalancerScope says from where a balancer can be reached.
// +kubebuilder:validation:Enum=External;Internal
type LoadBalancerScope string

// The values of LoadBalancerScope.
const (
	External LoadBalancerScope = "External"
	Internal LoadBalancerScope = "Internal"
)

// ProviderParameters name a cloud, and may have the block of that one alone.
type ProviderParameters struct {
	// Type is the cloud. The default also works on any other.
	// +kubebuilder:default=AWS
	// +optional
	Type Provider `json:"type,omitempty"`

	// AWS describes a balancer of AWS.
	// +optional
	AWS *AWSParameters `json:"aws,omitempty"`

	// Azure describes a balancer of Azure.
	// +optional
	Azure *AzureParameters `json:"azure,omitempty"`

	// GCP describes a balancer of Google Cloud.
	// +optional
	GCP *GCPParameters `json:"gcp,omitempty"`
}

// Provider is a cloud.
// +kubebuilder:validation:Enum=AWS;Azure;GCP
type Provider string

// The values of Provider.
const (
	AWS   Provider = "AWS"
	Azure Provider = "Azure"
	GCP   Provider = "GCP"
)

// AWSParameters describe a balancer of AWS.
type AWSParameters struct {
	// Type is Classic or NLB.
	// +kubebuilder:default=Classic
	// +optional
	Type AWSBalancerType `json:"type,omitempty"`

	// AllocationIDs are the Elastic IPs of an external NLB.
	// +optional
	AllocationIDs []string `json:"allocationIds,omitempty"`
}

// AWSBalancerType is a type of AWS balancer.
// +kubebuilder:validation:Enum=Classic;NLB
type AWSBalancerType string

// The values of AWSBalancerType.
const (
	Classic AWSBalancerType = "Classic"
	NLB     AWSBalancerType = "NLB"
)

// AzureParameters describe a balancer of Azure.
type AzureParameters struct {
	// Address is the IP address to ask for.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Address string `json:"address,omitempty"`

	// ResourceGroup holds the address of an external balancer.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=90
	// +optional
	ResourceGroup string `json:"resourceGroup,omitempty"`

	// Subnet holds the address of an internal balancer.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=80
	// +optional
	Subnet string `json:"subnet,omitempty"`
}

// GCPParameters describe a balancer of Google Cloud.
type GCPParameters struct {
	// Address is the IP address to ask for.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Address string `json:"address,omitempty"`

	// Subnet holds the address of an internal balancer.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Subnet string `json:"subnet,omitempty"`
}
