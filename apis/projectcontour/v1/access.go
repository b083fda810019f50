package v1

// AuthorizationServer is asked whether each request may pass.
type AuthorizationServer struct {
	// ExtensionServiceRef names the server.
	// +optional
	ExtensionServiceRef ExtensionServiceReference `json:"extensionRef,omitzero"`

	// ServiceType is grpc, the default, or http.
	// +kubebuilder:validation:Enum=http;grpc
	// +kubebuilder:default=grpc
	// +optional
	ServiceType string `json:"serviceType,omitempty"`

	// HTTPServerSettings need the serviceType http.
	// +optional
	HTTPServerSettings *HTTPAuthorizationServerSettings `json:"httpSettings,omitempty"`

	// AuthPolicy holds for the routes that have none of their own.
	// +optional
	AuthPolicy *AuthorizationPolicy `json:"authPolicy,omitempty"`

	// ResponseTimeout is a duration or "infinity". By default it is the ExtensionService's.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	ResponseTimeout string `json:"responseTimeout,omitempty"`

	// FailOpen lets requests pass when the server fails. Otherwise they are answered 403.
	// +optional
	FailOpen bool `json:"failOpen,omitempty"`

	// WithRequestBody sends the server the request's body too.
	// +optional
	WithRequestBody *AuthorizationServerBufferSettings `json:"withRequestBody,omitempty"`
}

// ExtensionServiceReference names an ExtensionService.
type ExtensionServiceReference struct {
	// APIVersion can only be projectcontour.io/v1alpha1.
	// +kubebuilder:validation:MinLength=1
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`

	// Namespace is the referring object's by default.
	// +kubebuilder:validation:MinLength=1
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Name names it.
	// +kubebuilder:validation:MinLength=1
	// +optional
	Name string `json:"name,omitempty"`
}

// HTTPAuthorizationServerSettings say how a server of plain HTTP is asked.
type HTTPAuthorizationServerSettings struct {
	// PathPrefix is put before the request's path.
	// +optional
	PathPrefix string `json:"pathPrefix,omitempty"`

	// AllowedAuthorizationHeaders go from the client to the server, besides the host, method, path and
	// Authorization.
	// +optional
	AllowedAuthorizationHeaders []HTTPAuthorizationServerAllowedHeaders `json:"allowedAuthorizationHeaders,omitempty"`

	// AllowedUpstreamHeaders go from the server's answer to the backend.
	// +optional
	AllowedUpstreamHeaders []HTTPAuthorizationServerAllowedHeaders `json:"allowedUpstreamHeaders,omitempty"`
}

// HTTPAuthorizationServerAllowedHeaders has one test of a header's name.
type HTTPAuthorizationServerAllowedHeaders struct {
	// Exact is the name.
	// +optional
	Exact string `json:"exact,omitempty"`

	// Prefix starts it.
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// Suffix ends it.
	// +optional
	Suffix string `json:"suffix,omitempty"`

	// Contains is part of it.
	// +optional
	Contains string `json:"contains,omitempty"`

	// IgnoreCase compares in any case. Names are seen in lower case.
	// +optional
	IgnoreCase bool `json:"ignoreCase,omitempty"`
}

// AuthorizationServerBufferSettings say how much of a body the server sees.
type AuthorizationServerBufferSettings struct {
	// MaxRequestBytes is the most. A longer body is answered 413.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:default=1024
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	MaxRequestBytes int64 `json:"maxRequestBytes,omitempty"`

	// AllowPartialMessage sends the start of a longer body instead.
	// +optional
	AllowPartialMessage bool `json:"allowPartialMessage,omitempty"`

	// PackAsBytes sends the body as bytes, and not as UTF-8.
	// +optional
	PackAsBytes bool `json:"packAsBytes,omitempty"`
}

// AuthorizationPolicy says whether and how the authorization server is asked.
type AuthorizationPolicy struct {
	// Disabled lets requests pass unasked.
	// +optional
	Disabled bool `json:"disabled,omitempty"`

	// Context is sent to a gRPC server. A route's keys replace the host's.
	// +optional
	Context map[string]string `json:"context,omitempty"`
}

// JWTProvider issues tokens. It has either remoteJWKS or localJWKS.
type JWTProvider struct {
	// Name is how routes refer to it.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Default requires its tokens on each route that does not say otherwise. One provider can have it.
	// +optional
	Default bool `json:"default,omitempty"`

	// Issuer must be the token's, if it is set.
	// +optional
	Issuer string `json:"issuer,omitempty"`

	// Audiences must hold one of the token's, if there are any.
	// +optional
	Audiences []string `json:"audiences,omitempty"`

	// RemoteJWKS says where the proxies fetch the keys.
	// +optional
	RemoteJWKS *RemoteJWKS `json:"remoteJWKS,omitempty"`

	// LocalJWKS takes the keys from a Secret.
	// +optional
	LocalJWKS *LocalJWKS `json:"localJWKS,omitempty"`

	// ForwardJWT passes the token on to the backend.
	// +optional
	ForwardJWT bool `json:"forwardJWT,omitempty"`
}

// RemoteJWKS is a key set that the proxies fetch.
type RemoteJWKS struct {
	// URI is an http or https URL.
	// +kubebuilder:validation:MinLength=1
	URI string `json:"uri"`

	// UpstreamValidation verifies an https server. Without it, none is verified.
	// +optional
	UpstreamValidation *UpstreamValidation `json:"validation,omitempty"`

	// Timeout bounds a fetch. The default is 1s.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$`
	// +optional
	Timeout string `json:"timeout,omitempty"`

	// CacheDuration is how long the keys are kept. The default is 5m.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$`
	// +optional
	CacheDuration string `json:"cacheDuration,omitempty"`

	// DNSLookupFamily is v4, v6 or auto, the default, which tries IPv6 first.
	// +kubebuilder:validation:Enum=auto;v4;v6
	// +optional
	DNSLookupFamily string `json:"dnsLookupFamily,omitempty"`
}

// LocalJWKS is a key set in a Secret of this namespace.
type LocalJWKS struct {
	// SecretName names the Secret.
	// +kubebuilder:validation:MinLength=1
	SecretName string `json:"secretName"`

	// Key is the entry that has the set, as JSON.
	// +kubebuilder:validation:MinLength=1
	Key string `json:"key"`
}

// JWTVerificationPolicy has either require or disabled.
type JWTVerificationPolicy struct {
	// Require names the provider whose token is needed.
	// +optional
	Require string `json:"require,omitempty"`

	// Disabled needs none, despite a default provider.
	// +optional
	Disabled bool `json:"disabled,omitempty"`
}

// IPFilterPolicy is a range of clients' addresses.
type IPFilterPolicy struct {
	// Source is Peer, the connection's address, or Remote, the one that a PROXY header or a trusted
	// X-Forwarded-For gives.
	// +kubebuilder:validation:Enum=Peer;Remote
	Source string `json:"source"`

	// CIDR is a range, or one address.
	CIDR string `json:"cidr"`
}
