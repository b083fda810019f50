package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// GWRoute attaches HTTP or TCP rules to GWProxies in its namespace.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=gwr;gwrs
// +kubebuilder:printcolumn:name="Client Cluster",type=string,JSONPath=`.spec.clientRef.clusterID`
// +kubebuilder:printcolumn:name="Client NS",type=string,JSONPath=`.spec.clientRef.namespace`
// +kubebuilder:printcolumn:name="Client Name",type=string,JSONPath=`.spec.clientRef.name`
// +kubebuilder:printcolumn:name="Accepted",type=string,JSONPath=`.status.conditions[?(@.type=="Accepted")].status`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Accepted")].message`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type GWRoute struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec has the rules.
	Spec GWRouteSpec `json:"spec"`

	// Status says whether they are served.
	// +optional
	Status pennantv1.Status `json:"status,omitzero"`
}

// GWRouteList is a list of GWRoute objects.
//
// +kubebuilder:object:root=true
type GWRouteList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []GWRoute `json:"items"`
}

// GWRouteSpec is a route of the Gateway API.
type GWRouteSpec struct {
	// ClientRef identifies the route that this one stands for.
	// +optional
	ClientRef ClientRef `json:"clientRef,omitzero"`

	// HTTP is the spec of an HTTPRoute.
	// +optional
	HTTP *HTTPRouteSpec `json:"http,omitempty"`

	// TCP is the spec of a TCPRoute.
	// +optional
	TCP *TCPRouteSpec `json:"tcp,omitempty"`
}

// ParentRef names a GWProxy in the route's namespace. Its group, kind and
// namespace are those of the client cluster.
type ParentRef struct {
	ObjectRef `json:",inline"`

	// SectionName selects a listener by its name.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	SectionName string `json:"sectionName,omitempty"`

	// Port selects listeners by their port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`
}

// BackendRef names backends: those of the GWEndpointSlices whose parentRef.uid is its name.
type BackendRef struct {
	ObjectRef `json:",inline"`

	// Port is the Service's port in the client cluster. The slice's first port is dialled.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port *int32 `json:"port,omitempty"`

	// Weight is the share of the rule's traffic.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000
	// +optional
	Weight *int32 `json:"weight,omitempty"`
}

// TCPRouteSpec forwards connections.
type TCPRouteSpec struct {
	// ParentRefs are the proxies that serve the route.
	// +kubebuilder:validation:MaxItems=32
	// +optional
	ParentRefs []ParentRef `json:"parentRefs,omitempty"`

	// Rules name the backends.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Rules []TCPRouteRule `json:"rules,omitempty"`
}

// TCPRouteRule shares connections between backends.
type TCPRouteRule struct {
	// BackendRefs are the backends.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	BackendRefs []BackendRef `json:"backendRefs,omitempty"`
}

// HTTPRouteSpec routes requests.
type HTTPRouteSpec struct {
	// ParentRefs are the proxies that serve the route.
	// +kubebuilder:validation:MaxItems=32
	// +optional
	ParentRefs []ParentRef `json:"parentRefs,omitempty"`

	// Hostnames are names or wildcards. The default is each listener's.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=253
	// +optional
	Hostnames []string `json:"hostnames,omitempty"`

	// Rules say what is done with requests.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:default={{matches: {{path: {type: "PathPrefix", value: "/"}}}}}
	// +optional
	Rules []HTTPRouteRule `json:"rules,omitempty"`
}

// HTTPRouteRule says what is done with the requests that it matches.
type HTTPRouteRule struct {
	// Matches are alternatives.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:default={{path: {type: "PathPrefix", value: "/"}}}
	// +optional
	Matches []HTTPRouteMatch `json:"matches,omitempty"`

	// Filters change the requests, or answer them.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Filters []HTTPRouteFilter `json:"filters,omitempty"`

	// BackendRefs share the requests.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	BackendRefs []HTTPBackendRef `json:"backendRefs,omitempty"`
}

// HTTPBackendRef is a backend of a rule.
type HTTPBackendRef struct {
	BackendRef `json:",inline"`

	// Filters change the requests to this backend.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Filters []HTTPRouteFilter `json:"filters,omitempty"`
}

// HTTPRouteMatch selects requests. All its parts must hold.
type HTTPRouteMatch struct {
	// Path tests the path.
	// +kubebuilder:default={type: "PathPrefix", value: "/"}
	// +optional
	Path *HTTPPathMatch `json:"path,omitempty"`

	// Headers test headers.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Headers []HTTPValueMatch `json:"headers,omitempty"`

	// QueryParams test query parameters.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	QueryParams []HTTPValueMatch `json:"queryParams,omitempty"`

	// Method tests the method.
	// +kubebuilder:validation:Enum=GET;HEAD;POST;PUT;DELETE;CONNECT;OPTIONS;TRACE;PATCH
	// +optional
	Method *string `json:"method,omitempty"`
}

// HTTPPathMatch tests a request's path.
type HTTPPathMatch struct {
	// Type says how it is compared.
	// +kubebuilder:validation:Enum=Exact;PathPrefix;RegularExpression
	// +kubebuilder:default=PathPrefix
	// +optional
	Type *MatchType `json:"type,omitempty"`

	// Value is what it is compared with.
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:default="/"
	// +optional
	Value *string `json:"value,omitempty"`
}

// HTTPValueMatch tests a header or a query parameter.
type HTTPValueMatch struct {
	// Type says how the value is compared.
	// +kubebuilder:validation:Enum=Exact;RegularExpression
	// +kubebuilder:default=Exact
	// +optional
	Type *MatchType `json:"type,omitempty"`

	// Name is the name of the header or parameter.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Name string `json:"name"`

	// Value is what its value is compared with.
	// +kubebuilder:validation:MaxLength=4096
	Value string `json:"value"`
}

// MatchType is a way to compare text.
type MatchType string

// The values of MatchType.
const (
	MatchExact      MatchType = "Exact"
	MatchPathPrefix MatchType = "PathPrefix"
	MatchRegex      MatchType = "RegularExpression"
)
