package v1alpha1

import contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"

// NamespacedName names an object.
type NamespacedName struct {
	// Namespace is its namespace.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace"`

	// Name is its name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
}

// RateLimitService counts the global rate limits of HTTPProxies.
type RateLimitService struct {
	// ExtensionService names the server.
	ExtensionService NamespacedName `json:"extensionService"`

	// Domain is sent with each question. The default is contour.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Domain string `json:"domain,omitempty"`

	// FailOpen lets requests pass when the server fails. Otherwise they are answered 500.
	// +optional
	FailOpen bool `json:"failOpen,omitempty"`

	// EnableXRateLimitHeaders tells clients their quota in X-RateLimit headers.
	// +optional
	EnableXRateLimitHeaders bool `json:"enableXRateLimitHeaders,omitempty"`

	// EnableResourceExhaustedCode refuses gRPC calls with RESOURCE_EXHAUSTED, and not UNAVAILABLE.
	// +optional
	EnableResourceExhaustedCode bool `json:"enableResourceExhaustedCode,omitempty"`

	// DefaultGlobalRateLimitPolicy holds for each root that has no global policy of its own.
	// +optional
	DefaultGlobalRateLimitPolicy *contourv1.GlobalRateLimitPolicy `json:"defaultGlobalRateLimitPolicy,omitempty"`
}

// AccessLog is what the Envoys write for each request.
type AccessLog struct {
	// Format is envoy, the default, which is a line of text, or json.
	// +kubebuilder:validation:Enum=envoy;json
	// +optional
	Format string `json:"format,omitempty"`

	// FormatString replaces the line of text. It has Envoy's operators, such as %RESPONSE_CODE%.
	// +kubebuilder:validation:MaxLength=8192
	// +optional
	FormatString string `json:"formatString,omitempty"`

	// JSONFields replaces the fields of json. Each is a known name such as method, or NAME=%OPERATOR%.
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=512
	// +optional
	JSONFields []string `json:"jsonFields,omitempty"`

	// Level is info, the default, error for statuses from 300, critical for those from 500, or
	// disabled.
	// +kubebuilder:validation:Enum=info;error;critical;disabled
	// +optional
	Level string `json:"level,omitempty"`
}

// Timeouts are durations such as 30s, or "infinity". 0s is the default.
type Timeouts struct {
	// RequestTimeout bounds the arrival of a whole request. By default nothing does.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	RequestTimeout string `json:"requestTimeout,omitempty"`

	// ConnectionIdleTimeout closes a client's connection that has no request. The default is 60s.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	ConnectionIdleTimeout string `json:"connectionIdleTimeout,omitempty"`

	// StreamIdleTimeout ends a request that is silent. The default is 5m.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	StreamIdleTimeout string `json:"streamIdleTimeout,omitempty"`

	// MaxConnectionDuration drains a client's connection at this age. By default there is none.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	MaxConnectionDuration string `json:"maxConnectionDuration,omitempty"`

	// DelayedCloseTimeout is the wait for a client to close first. The default is 1s.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	DelayedCloseTimeout string `json:"delayedCloseTimeout,omitempty"`

	// ConnectionShutdownGracePeriod is the time between the two GOAWAY frames of HTTP/2. The default
	// is 5s.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|infinity|infinite)$`
	// +optional
	ConnectionShutdownGracePeriod string `json:"connectionShutdownGracePeriod,omitempty"`

	// ConnectTimeout bounds connecting to a backend. The default is 2s, and it cannot be infinite.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+)$`
	// +optional
	ConnectTimeout string `json:"connectTimeout,omitempty"`
}
