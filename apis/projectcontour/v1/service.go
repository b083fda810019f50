package v1

// Service is a port of a Service in the namespace of the object that lists it.
type Service struct {
	// Name names the Service.
	Name string `json:"name"`

	// Port is the number of its port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`

	// HealthPort is another of its ports, to which health checks go.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	HealthPort int32 `json:"healthPort,omitempty"`

	// Protocol is h2, h2c or tls, in place of what the Service says.
	// +kubebuilder:validation:Enum=h2;h2c;tls
	// +optional
	Protocol string `json:"protocol,omitempty"`

	// Weight is its share. If all are zero the shares are equal; otherwise a zero gets none.
	// +kubebuilder:validation:Minimum=0
	// +optional
	Weight int64 `json:"weight,omitempty"`

	// UpstreamValidation verifies the backends. It needs the protocol tls or h2.
	// +optional
	UpstreamValidation *UpstreamValidation `json:"validation,omitempty"`

	// Mirror sends it copies, whose answers are dropped. The weight is then a percentage, and 0 means
	// 100.
	// +optional
	Mirror bool `json:"mirror,omitempty"`

	// RequestHeadersPolicy edits its requests, after the route's.
	// +optional
	RequestHeadersPolicy *HeadersPolicy `json:"requestHeadersPolicy,omitempty"`

	// ResponseHeadersPolicy edits its responses, after the route's.
	// +optional
	ResponseHeadersPolicy *HeadersPolicy `json:"responseHeadersPolicy,omitempty"`

	// CookieRewritePolicies edit its Set-Cookie headers, after the route's.
	// +optional
	CookieRewritePolicies []CookieRewritePolicy `json:"cookieRewritePolicies,omitempty"`

	// SlowStartPolicy eases new endpoints in. It needs RoundRobin or WeightedLeastRequest.
	// +optional
	SlowStartPolicy *SlowStartPolicy `json:"slowStartPolicy,omitempty"`
}

// UpstreamValidation says which servers' certificates are accepted.
type UpstreamValidation struct {
	// CACertificate names a Secret whose ca.crt has the authorities: NAME, or NAMESPACE/NAME if it is
	// delegated.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	CACertificate string `json:"caSecret"`

	// SubjectName must be among the certificate's alternative names.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=250
	SubjectName string `json:"subjectName"`

	// SubjectNames are names of which any will do. The first must be subjectName.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=8
	// +optional
	SubjectNames []string `json:"subjectNames,omitempty"`
}

// SlowStartPolicy raises a new endpoint's share over time.
type SlowStartPolicy struct {
	// Window is how long that takes.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$`
	Window string `json:"window"`

	// Aggression bends the rise. 1.0 is a straight line, and more is faster.
	// +kubebuilder:validation:Pattern=`^([0-9]+([.][0-9]+)?|[.][0-9]+)$`
	// +kubebuilder:default="1.0"
	// +optional
	Aggression string `json:"aggression,omitempty"`

	// MinimumWeightPercent is the share to start with.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	// +kubebuilder:default=10
	// +optional
	MinimumWeightPercent *int64 `json:"minWeightPercent,omitempty"`
}

// LoadBalancerPolicy chooses among endpoints.
type LoadBalancerPolicy struct {
	// Strategy is RoundRobin, the default, WeightedLeastRequest, Random, Cookie or RequestHash.
	// +optional
	Strategy string `json:"strategy,omitempty"`

	// RequestHashPolicies say what RequestHash hashes.
	// +optional
	RequestHashPolicies []RequestHashPolicy `json:"requestHashPolicies,omitempty"`
}

// RequestHashPolicy names one part of a request.
type RequestHashPolicy struct {
	// Terminal skips the later policies if the request has this part.
	// +optional
	Terminal bool `json:"terminal,omitempty"`

	// HeaderHashOptions hashes a header.
	// +optional
	HeaderHashOptions *HeaderHashOptions `json:"headerHashOptions,omitempty"`

	// QueryParameterHashOptions hashes a query parameter.
	// +optional
	QueryParameterHashOptions *QueryParameterHashOptions `json:"queryParameterHashOptions,omitempty"`

	// HashSourceIP hashes the client's address.
	// +optional
	HashSourceIP bool `json:"hashSourceIP,omitempty"`
}

// HeaderHashOptions names a header.
type HeaderHashOptions struct {
	// HeaderName is its name.
	// +kubebuilder:validation:MinLength=1
	HeaderName string `json:"headerName"`
}

// QueryParameterHashOptions names a query parameter.
type QueryParameterHashOptions struct {
	// ParameterName is its name.
	// +kubebuilder:validation:MinLength=1
	ParameterName string `json:"parameterName"`
}

// HTTPHealthCheckPolicy has each proxy request a path of each endpoint.
type HTTPHealthCheckPolicy struct {
	// Path is what is requested.
	Path string `json:"path"`

	// Host is contour-envoy-healthcheck by default.
	// +optional
	Host string `json:"host,omitempty"`

	// IntervalSeconds is the time between checks. The default is 10.
	// +optional
	IntervalSeconds int64 `json:"intervalSeconds,omitempty"`

	// TimeoutSeconds bounds one. The default is 2, and the most 10.
	// +optional
	TimeoutSeconds int64 `json:"timeoutSeconds,omitempty"`

	// UnhealthyThresholdCount is the failures in a row that take an endpoint out. The default is 3.
	// +kubebuilder:validation:Minimum=0
	// +optional
	UnhealthyThresholdCount int64 `json:"unhealthyThresholdCount,omitempty"`

	// HealthyThresholdCount is the successes in a row that bring it back. The default is 2.
	// +kubebuilder:validation:Minimum=0
	// +optional
	HealthyThresholdCount int64 `json:"healthyThresholdCount,omitempty"`

	// ExpectedStatuses are healthy. The default is 200 alone.
	// +optional
	ExpectedStatuses []HTTPStatusRange `json:"expectedStatuses,omitempty"`
}

// HTTPStatusRange is some statuses.
type HTTPStatusRange struct {
	// Start is the first.
	// +kubebuilder:validation:Minimum=100
	// +kubebuilder:validation:Maximum=599
	Start int64 `json:"start"`

	// End is the one after the last.
	// +kubebuilder:validation:Minimum=101
	// +kubebuilder:validation:Maximum=600
	End int64 `json:"end"`
}

// TCPHealthCheckPolicy has each proxy connect to each endpoint.
type TCPHealthCheckPolicy struct {
	// IntervalSeconds is the time between checks. The default is 10.
	// +optional
	IntervalSeconds int64 `json:"intervalSeconds,omitempty"`

	// TimeoutSeconds bounds one. The default is 2, and the most 10.
	// +optional
	TimeoutSeconds int64 `json:"timeoutSeconds,omitempty"`

	// UnhealthyThresholdCount is the failures in a row that take an endpoint out. The default is 3.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	UnhealthyThresholdCount int64 `json:"unhealthyThresholdCount,omitempty"`

	// HealthyThresholdCount is the successes in a row that bring it back. The default is 2.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	HealthyThresholdCount int64 `json:"healthyThresholdCount,omitempty"`
}
