package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// HTTPProxy routes the requests for a host. One with a virtualhost is a root;
// any other counts only where a root includes it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:path=httpproxies,singular=httpproxy,shortName=proxy;proxies
// +kubebuilder:printcolumn:name="FQDN",type=string,JSONPath=`.spec.virtualhost.fqdn`
// +kubebuilder:printcolumn:name="TLS Secret",type=string,JSONPath=`.spec.virtualhost.tls.secretName`
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.currentStatus`
// +kubebuilder:printcolumn:name="Status Description",type=string,JSONPath=`.status.description`
type HTTPProxy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the host and its routes.
	Spec HTTPProxySpec `json:"spec"`

	// Status says whether they are served.
	// +kubebuilder:default={currentStatus: "NotReconciled", description: "Waiting for controller"}
	// +optional
	Status HTTPProxyStatus `json:"status,omitzero"`
}

// HTTPProxyList is a list of HTTPProxies.
//
// +kubebuilder:object:root=true
type HTTPProxyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HTTPProxy `json:"items"`
}

// HTTPProxySpec is a host and its routes.
type HTTPProxySpec struct {
	// VirtualHost makes this object a root.
	// +optional
	VirtualHost *VirtualHost `json:"virtualhost,omitempty"`

	// Routes say what is done with requests. Their order does not count.
	// +optional
	Routes []Route `json:"routes,omitempty"`

	// TCPProxy forwards the host's TLS connections, whatever they carry.
	// +optional
	TCPProxy *TCPProxy `json:"tcpproxy,omitempty"`

	// Includes add the routes of other objects.
	// +optional
	Includes []Include `json:"includes,omitempty"`

	// IngressClassName chooses the Contours that serve this object. The annotations
	// projectcontour.io/ingress.class and kubernetes.io/ingress.class come before it.
	// +optional
	IngressClassName string `json:"ingressClassName,omitempty"`
}

// Include adds the routes of an HTTPProxy that is not a root.
type Include struct {
	// Name names that object.
	Name string `json:"name"`

	// Namespace is this object's by default.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Conditions are added to those of each of its routes. A path can only be a prefix.
	// +optional
	Conditions []MatchCondition `json:"conditions,omitempty"`
}

// TCPProxy forwards the connections that ask for a host. It has either services or an include.
type TCPProxy struct {
	// LoadBalancerPolicy chooses among a Service's endpoints. It cannot hash.
	// +optional
	LoadBalancerPolicy *LoadBalancerPolicy `json:"loadBalancerPolicy,omitempty"`

	// Services get the connections.
	// +optional
	Services []Service `json:"services,omitempty"`

	// Include leaves the choice to another object's tcpproxy.
	// +optional
	Include *TCPProxyInclude `json:"include,omitempty"`

	// IncludesDeprecated is the old spelling of include.
	// +optional
	IncludesDeprecated *TCPProxyInclude `json:"includes,omitempty"`

	// HealthCheckPolicy leaves out the endpoints that take no connection.
	// +optional
	HealthCheckPolicy *TCPHealthCheckPolicy `json:"healthCheckPolicy,omitempty"`
}

// TCPProxyInclude names an HTTPProxy that is not a root.
type TCPProxyInclude struct {
	// Name names it.
	Name string `json:"name"`

	// Namespace is this object's by default.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}
