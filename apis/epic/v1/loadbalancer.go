package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// LoadBalancer is a fleet of Envoys that forwards its public ports to Services
// and RemoteEndpoints. The label epic.acnodal.io/owning-lbservicegroup names
// the LBServiceGroup whose settings it follows.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=lb;lbs
// +kubebuilder:validation:XValidation:rule="self.metadata.name.size() <= 63",message="metadata.name has at most 63 characters"
// +kubebuilder:printcolumn:name="Public Address",type=string,JSONPath=`.status.address`
// +kubebuilder:printcolumn:name="Ports",type=string,JSONPath=`.status.portSummary`
// +kubebuilder:printcolumn:name="Service Group",type=string,JSONPath=`.metadata.labels.epic\.acnodal\.io/owning-lbservicegroup`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Service Prefix",type=string,priority=1,JSONPath=`.metadata.labels.epic\.acnodal\.io/owning-serviceprefix`
// +kubebuilder:printcolumn:name="Proxies",type=integer,priority=1,JSONPath=`.status.connectedProxies`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type LoadBalancer struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec names the ports and the backends.
	Spec LoadBalancerSpec `json:"spec"`

	// Status says where the load balancer is reached and what its proxies run.
	// +optional
	Status MemberStatus `json:"status,omitzero"`
}

// LoadBalancerSpec names a load balancer's ports and backends.
type LoadBalancerSpec struct {
	Forwarding `json:",inline"`
	MemberSpec `json:",inline"`

	// TrueIngress has no effect: backends are always dialled directly.
	// +kubebuilder:default=true
	// +optional
	TrueIngress *bool `json:"true-ingress,omitempty"`
}

// Forwarding is the part of a load balancer's spec from which its template is rendered.
type Forwarding struct {
	// DisplayName is the name that users know, .PureLBServiceName in templates.
	// +optional
	DisplayName string `json:"display-name,omitempty"`

	// PublicPorts are the ports on which the load balancer listens.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	PublicPorts []PublicPort `json:"public-ports,omitempty"`

	// UpstreamServices name Services in this namespace whose ready endpoints
	// are backends. Each public port goes to the Service port that its
	// targetPort names.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=63
	// +kubebuilder:validation:items:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +listType=set
	// +optional
	UpstreamServices []string `json:"upstream-services,omitempty"`

	// UpstreamClusters name the sets of RemoteEndpoints that are backends.
	// More than one needs can-be-shared on the group.
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MinLength=1
	// +listType=atomic
	// +optional
	UpstreamClusters []string `json:"upstream-clusters,omitempty"`
}

// PublicPort is a port on which a load balancer listens.
type PublicPort struct {
	// Name names the port, on the Service too.
	// +optional
	Name string `json:"name,omitempty"`

	// Protocol is TCP or UDP, in either case.
	// +kubebuilder:default=TCP
	// +optional
	Protocol corev1.Protocol `json:"protocol,omitempty"`

	// AppProtocol is passed on to the Service.
	// +optional
	AppProtocol *string `json:"appProtocol,omitempty"`

	// Port is the number of the port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`

	// TargetPort is the name or number of the port of each upstream Service.
	// When it is absent or 0, that is the port with the same number, or else
	// the Service's only port of this protocol.
	// ---
	// "in" keeps the API server's estimate of the rule's cost low, where "==" does not.
	// +kubebuilder:validation:XValidation:rule="type(self) in [string] || (self >= 0 && self <= 65535)",message="must be a name or a port number"
	// +optional
	TargetPort intstr.IntOrString `json:"targetPort,omitzero"`

	// NodePort is the node port to ask for on a NodePort or LoadBalancer Service.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=65535
	// +optional
	NodePort int32 `json:"nodePort,omitempty"`
}

// LoadBalancerList is a list of LoadBalancers.
//
// +kubebuilder:object:root=true
type LoadBalancerList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []LoadBalancer `json:"items"`
}
