package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// GWProxy is a fleet of Envoys that serves GWRoutes on the listeners of a
// Gateway. The label epic.acnodal.io/owning-lbservicegroup names the
// LBServiceGroup whose settings it follows.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=gwp;gwps
// +kubebuilder:validation:XValidation:rule="self.metadata.name.size() <= 63",message="metadata.name has at most 63 characters"
// +kubebuilder:printcolumn:name="Client Cluster",type=string,JSONPath=`.spec.clientRef.clusterID`
// +kubebuilder:printcolumn:name="Client NS",type=string,JSONPath=`.spec.clientRef.namespace`
// +kubebuilder:printcolumn:name="Client Name",type=string,JSONPath=`.spec.clientRef.name`
// +kubebuilder:printcolumn:name="Public Address",type=string,JSONPath=`.status.address`
// +kubebuilder:printcolumn:name="Ports",type=string,JSONPath=`.status.portSummary`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Service Group",type=string,priority=1,JSONPath=`.metadata.labels.epic\.acnodal\.io/owning-lbservicegroup`
// +kubebuilder:printcolumn:name="Service Prefix",type=string,priority=1,JSONPath=`.metadata.labels.epic\.acnodal\.io/owning-serviceprefix`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type GWProxy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec names the listeners.
	Spec GWProxySpec `json:"spec"`

	// Status says where the proxy is reached and what its Envoys run.
	// +optional
	Status MemberStatus `json:"status,omitzero"`
}

// GWProxyList is a list of GWProxy objects.
//
// +kubebuilder:object:root=true
type GWProxyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []GWProxy `json:"items"`
}

// GWProxySpec names a proxy's listeners.
type GWProxySpec struct {
	MemberSpec `json:",inline"`

	// ClientRef identifies the Gateway that the proxy stands for.
	// +optional
	ClientRef ClientRef `json:"clientRef,omitzero"`

	// DisplayName is the name that users know, .PureLBServiceName in templates.
	// +optional
	DisplayName string `json:"display-name,omitempty"`

	// PublicPorts are ports of the Service, which also has that of each listener.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	PublicPorts []PublicPort `json:"public-ports,omitempty"`

	// AltAddress is a second address of EPIC's Pods, which needs Multus.
	// +optional
	AltAddress string `json:"alt-address,omitempty"`

	// Gateway has the listeners. With none, the first public port serves HTTP.
	// +optional
	Gateway GatewaySpec `json:"gateway,omitzero"`
}

// ClientRef identifies an object in a client cluster.
type ClientRef struct {
	// ClusterID names the client cluster.
	// +optional
	ClusterID string `json:"clusterID,omitempty"`

	// Namespace is the object's namespace there.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Name is the object's name there.
	// +optional
	Name string `json:"name,omitempty"`

	// UID is the object's UID there.
	// +optional
	UID string `json:"uid,omitempty"`
}

// GatewaySpec is the spec of a Gateway of the Gateway API.
type GatewaySpec struct {
	// GatewayClassName is the Gateway's class in its client cluster.
	// +optional
	GatewayClassName string `json:"gatewayClassName,omitempty"`

	// Listeners are where routes attach.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Listeners []Listener `json:"listeners,omitempty"`

	// Addresses have no effect: see public-address.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Addresses []GatewayAddress `json:"addresses,omitempty"`
}

// GatewayAddress is an address that a Gateway asks for.
type GatewayAddress struct {
	// Type is the kind of address.
	// +optional
	Type string `json:"type,omitempty"`

	// Value is the address.
	Value string `json:"value"`
}

// Listener is a port and a host name to which routes attach.
type Listener struct {
	// Name is the sectionName by which routes select the listener.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Hostname confines HTTP routes to one name, or to those under a wildcard.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Hostname string `json:"hostname,omitempty"`

	// Port is the number of the port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`

	// Protocol is HTTP, HTTPS, TLS, TCP or UDP.
	// +kubebuilder:validation:MaxLength=255
	Protocol string `json:"protocol"`

	// TLS has the certificate of an HTTPS listener. A template gives its own.
	// +optional
	TLS *ListenerTLS `json:"tls,omitempty"`

	// AllowedRoutes is for the client cluster to enforce.
	// +optional
	AllowedRoutes *AllowedRoutes `json:"allowedRoutes,omitempty"`
}

// ListenerTLS says how a listener treats TLS.
type ListenerTLS struct {
	// Mode says whether Envoy decrypts.
	// +kubebuilder:validation:Enum=Terminate;Passthrough
	// +kubebuilder:default=Terminate
	// +optional
	Mode string `json:"mode,omitempty"`

	// CertificateRefs name Secrets in the proxy's namespace.
	// +kubebuilder:validation:MaxItems=64
	// +optional
	CertificateRefs []ObjectRef `json:"certificateRefs,omitempty"`

	// Options are settings of other implementations.
	// +optional
	Options map[string]string `json:"options,omitempty"`
}

// ObjectRef names an object.
type ObjectRef struct {
	// Group is the object's API group.
	// +optional
	Group string `json:"group,omitempty"`

	// Kind is the object's kind.
	// +optional
	Kind string `json:"kind,omitempty"`

	// Namespace is the object's namespace.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Name is the object's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
}

// AllowedRoutes says which routes of a client cluster may attach to a listener.
type AllowedRoutes struct {
	// Namespaces are where they may come from.
	// +optional
	Namespaces *RouteNamespaces `json:"namespaces,omitempty"`

	// Kinds are what they may be.
	// +kubebuilder:validation:MaxItems=8
	// +optional
	Kinds []RouteKind `json:"kinds,omitempty"`
}

// RouteNamespaces selects namespaces of a client cluster.
type RouteNamespaces struct {
	// From says how they are selected.
	// +kubebuilder:validation:Enum=All;Selector;Same
	// +optional
	From string `json:"from,omitempty"`

	// Selector matches their labels.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`
}

// RouteKind is a kind of route.
type RouteKind struct {
	// Group is its API group.
	// +optional
	Group string `json:"group,omitempty"`

	// Kind is its name.
	Kind string `json:"kind"`
}
