package v1

// Route says what is done with some requests. It has exactly one of services,
// requestRedirectPolicy and directResponsePolicy.
type Route struct {
	// Conditions must all hold. With none, every request is taken.
	// +optional
	Conditions []MatchCondition `json:"conditions,omitempty"`

	// Services get the requests.
	// +optional
	Services []Service `json:"services,omitempty"`

	// EnableWebsockets lets requests upgrade to WebSocket.
	// +optional
	EnableWebsockets bool `json:"enableWebsockets,omitempty"`

	// PermitInsecure serves the route over plain HTTP despite tls, unless it needs authorization or a
	// token.
	// +optional
	PermitInsecure bool `json:"permitInsecure,omitempty"`

	// AuthPolicy overrides the host's.
	// +optional
	AuthPolicy *AuthorizationPolicy `json:"authPolicy,omitempty"`

	// TimeoutPolicy bounds the wait for backends.
	// +optional
	TimeoutPolicy *TimeoutPolicy `json:"timeoutPolicy,omitempty"`

	// RetryPolicy tries failed requests again.
	// +optional
	RetryPolicy *RetryPolicy `json:"retryPolicy,omitempty"`

	// HealthCheckPolicy leaves out the endpoints that fail a check.
	// +optional
	HealthCheckPolicy *HTTPHealthCheckPolicy `json:"healthCheckPolicy,omitempty"`

	// LoadBalancerPolicy chooses among a Service's endpoints.
	// +optional
	LoadBalancerPolicy *LoadBalancerPolicy `json:"loadBalancerPolicy,omitempty"`

	// PathRewritePolicy changes the path that backends see.
	// +optional
	PathRewritePolicy *PathRewritePolicy `json:"pathRewritePolicy,omitempty"`

	// RequestHeadersPolicy edits requests. Setting Host changes the authority.
	// +optional
	RequestHeadersPolicy *HeadersPolicy `json:"requestHeadersPolicy,omitempty"`

	// ResponseHeadersPolicy edits responses.
	// +optional
	ResponseHeadersPolicy *HeadersPolicy `json:"responseHeadersPolicy,omitempty"`

	// CookieRewritePolicies edit Set-Cookie headers.
	// +optional
	CookieRewritePolicies []CookieRewritePolicy `json:"cookieRewritePolicies,omitempty"`

	// RateLimitPolicy overrides the host's.
	// +optional
	RateLimitPolicy *RateLimitPolicy `json:"rateLimitPolicy,omitempty"`

	// RequestRedirectPolicy answers with a redirect.
	// +optional
	RequestRedirectPolicy *HTTPRequestRedirectPolicy `json:"requestRedirectPolicy,omitempty"`

	// DirectResponsePolicy answers without a backend.
	// +optional
	DirectResponsePolicy *HTTPDirectResponsePolicy `json:"directResponsePolicy,omitempty"`

	// InternalRedirectPolicy has the proxy follow a backend's redirects.
	// +optional
	InternalRedirectPolicy *HTTPInternalRedirectPolicy `json:"internalRedirectPolicy,omitempty"`

	// JWTVerificationPolicy overrides the host's default provider.
	// +optional
	JWTVerificationPolicy *JWTVerificationPolicy `json:"jwtVerificationPolicy,omitempty"`

	// IPAllowFilterPolicy answers 403 to all but these addresses, in place of the host's filter.
	// +optional
	IPAllowFilterPolicy []IPFilterPolicy `json:"ipAllowPolicy,omitempty"`

	// IPDenyFilterPolicy answers 403 to these addresses, in place of the host's filter.
	// +optional
	IPDenyFilterPolicy []IPFilterPolicy `json:"ipDenyPolicy,omitempty"`
}

// HTTPRequestRedirectPolicy changes the parts of the request's URL that are set.
type HTTPRequestRedirectPolicy struct {
	// Scheme is http or https.
	// +kubebuilder:validation:Enum=http;https
	// +optional
	Scheme string `json:"scheme,omitempty"`

	// Hostname is the new host.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	// +optional
	Hostname string `json:"hostname,omitempty"`

	// Port is the new port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`

	// StatusCode is 302 by default.
	// +kubebuilder:validation:Enum=301;302;303;307;308
	// +kubebuilder:default=302
	// +optional
	StatusCode int32 `json:"statusCode,omitempty"`

	// Path replaces the whole path.
	// +kubebuilder:validation:Pattern=`^\/.*$`
	// +optional
	Path string `json:"path,omitempty"`

	// Prefix replaces the part that the route matched. It cannot stand beside path.
	// +kubebuilder:validation:Pattern=`^\/.*$`
	// +optional
	Prefix string `json:"prefix,omitempty"`
}

// HTTPDirectResponsePolicy is a fixed answer.
type HTTPDirectResponsePolicy struct {
	// StatusCode is its status.
	// +kubebuilder:validation:Minimum=200
	// +kubebuilder:validation:Maximum=599
	StatusCode int32 `json:"statusCode"`

	// Body has at most 4,096 bytes.
	// +optional
	Body string `json:"body,omitempty"`
}

// HTTPInternalRedirectPolicy says which redirects the proxy follows itself.
type HTTPInternalRedirectPolicy struct {
	// MaxInternalRedirects is the most for one request. The default is 1.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	MaxInternalRedirects int64 `json:"maxInternalRedirects,omitempty"`

	// RedirectResponseCodes are followed. The default is 302 alone.
	// +optional
	RedirectResponseCodes []RedirectResponseCode `json:"redirectResponseCodes,omitempty"`

	// AllowCrossSchemeRedirect is Never, Always or SafeOnly, which forbids only going from HTTP to
	// HTTPS.
	// +kubebuilder:validation:Enum=Always;Never;SafeOnly
	// +kubebuilder:default=Never
	// +optional
	AllowCrossSchemeRedirect string `json:"allowCrossSchemeRedirect,omitempty"`

	// DenyRepeatedRouteRedirect follows none to a route that the request has been sent to before.
	// +optional
	DenyRepeatedRouteRedirect bool `json:"denyRepeatedRouteRedirect,omitempty"`
}

// RedirectResponseCode is the status of a redirect.
// +kubebuilder:validation:Enum=301;302;303;307;308
type RedirectResponseCode int32

// TimeoutPolicy has durations such as 30s, or "infinity". 0s is the default.
type TimeoutPolicy struct {
	// Response bounds the whole response. The default is 15s.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	Response string `json:"response,omitempty"`

	// Idle bounds a request's silence. The default is the Contour's streamIdleTimeout.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	Idle string `json:"idle,omitempty"`

	// IdleConnection closes an unused connection to a backend. The default is 1h.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	IdleConnection string `json:"idleConnection,omitempty"`
}

// RetryPolicy says when a request is tried again.
type RetryPolicy struct {
	// NumRetries is the most retries. 0 means 1, and -1 none.
	// +kubebuilder:validation:Minimum=-1
	// +kubebuilder:default=1
	// +optional
	NumRetries int64 `json:"count,omitempty"`

	// PerTryTimeout bounds each attempt.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	PerTryTimeout string `json:"perTryTimeout,omitempty"`

	// RetryOn is 5xx by default.
	// +optional
	RetryOn []RetryOn `json:"retryOn,omitempty"`

	// RetriableStatusCodes are tried again if retryOn has retriable-status-codes.
	// +kubebuilder:validation:items:Minimum=0
	// +kubebuilder:validation:items:Maximum=4294967295
	// +optional
	RetriableStatusCodes []int64 `json:"retriableStatusCodes,omitempty"`
}

// RetryOn is Envoy's name for a kind of failure.
// +kubebuilder:validation:Enum="5xx";gateway-error;reset;reset-before-request;connect-failure;envoy-ratelimited;retriable-4xx;refused-stream;retriable-status-codes;retriable-headers;http3-post-connect-failure;cancelled;deadline-exceeded;internal;resource-exhausted;unavailable
type RetryOn string

// PathRewritePolicy changes the path of a route that matches by prefix.
type PathRewritePolicy struct {
	// ReplacePrefix has the entry for the route's whole prefix applied, or else the one that has no
	// prefix.
	// +optional
	ReplacePrefix []ReplacePrefix `json:"replacePrefix,omitempty"`
}

// ReplacePrefix replaces the prefix that a route matched.
type ReplacePrefix struct {
	// Prefix is the route's prefix with those of the includes that lead to it.
	// +kubebuilder:validation:MinLength=1
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// Replacement takes its place.
	// +kubebuilder:validation:MinLength=1
	Replacement string `json:"replacement"`
}

// HeadersPolicy edits headers.
type HeadersPolicy struct {
	// Set replaces or adds some.
	// +optional
	Set []HeaderValue `json:"set,omitempty"`

	// Remove takes some away.
	// +optional
	Remove []string `json:"remove,omitempty"`
}

// HeaderValue is a header.
type HeaderValue struct {
	// Name names it.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Value is plain text, but for variables such as %DOWNSTREAM_REMOTE_ADDRESS%.
	// +kubebuilder:validation:MinLength=1
	Value string `json:"value"`
}

// CookieRewritePolicy edits the attributes of one cookie.
type CookieRewritePolicy struct {
	// Name names the cookie.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	// +kubebuilder:validation:Pattern=`^[^()<>@,;:\\"\/[\]?={} \t\x7f\x00-\x1f]+$`
	Name string `json:"name"`

	// PathRewrite sets Path.
	// +optional
	PathRewrite *CookiePathRewrite `json:"pathRewrite,omitempty"`

	// DomainRewrite sets Domain.
	// +optional
	DomainRewrite *CookieDomainRewrite `json:"domainRewrite,omitempty"`

	// Secure sets or clears Secure.
	// +optional
	Secure *bool `json:"secure,omitempty"`

	// SameSite sets SameSite.
	// +kubebuilder:validation:Enum=Strict;Lax;None
	// +optional
	SameSite string `json:"sameSite,omitempty"`
}

// CookiePathRewrite is a cookie's path.
type CookiePathRewrite struct {
	// Value is the path.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	// +kubebuilder:validation:Pattern=`^[^;\x7f\x00-\x1f]+$`
	Value string `json:"value"`
}

// CookieDomainRewrite is a cookie's domain.
type CookieDomainRewrite struct {
	// Value is the domain.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	Value string `json:"value"`
}
