package v1

// RateLimitPolicy bounds the rate of requests.
type RateLimitPolicy struct {
	// Local is counted by each proxy on its own.
	// +optional
	Local *LocalRateLimitPolicy `json:"local,omitempty"`

	// Global is counted by the Contour's rateLimitService.
	// +optional
	Global *GlobalRateLimitPolicy `json:"global,omitempty"`
}

// LocalRateLimitPolicy is a bucket of tokens in each proxy.
type LocalRateLimitPolicy struct {
	// Requests may pass in each unit.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=4294967295
	Requests int64 `json:"requests"`

	// Unit is second, minute or hour.
	// +kubebuilder:validation:Enum=second;minute;hour
	Unit string `json:"unit"`

	// Burst is how many more the bucket holds.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=4294967295
	// +optional
	Burst int64 `json:"burst,omitempty"`

	// ResponseStatusCode answers the rest. The default is 429.
	// +kubebuilder:validation:Minimum=400
	// +kubebuilder:validation:Maximum=599
	// +optional
	ResponseStatusCode int64 `json:"responseStatusCode,omitempty"`

	// ResponseHeadersToAdd are set on that answer.
	// +optional
	ResponseHeadersToAdd []HeaderValue `json:"responseHeadersToAdd,omitempty"`
}

// GlobalRateLimitPolicy says what the rate limit service is asked.
type GlobalRateLimitPolicy struct {
	// Disabled asks nothing, despite the host's policy or the Contour's default.
	// +optional
	Disabled bool `json:"disabled,omitempty"`

	// Descriptors are each sent, where all their entries apply.
	// +kubebuilder:validation:MinItems=1
	// +optional
	Descriptors []RateLimitDescriptor `json:"descriptors,omitempty"`
}

// RateLimitDescriptor is a list of keys and values.
type RateLimitDescriptor struct {
	// Entries each give one key and value.
	// +kubebuilder:validation:MinItems=1
	// +optional
	Entries []RateLimitDescriptorEntry `json:"entries,omitempty"`
}

// RateLimitDescriptorEntry has exactly one of its fields.
type RateLimitDescriptorEntry struct {
	// GenericKey is a fixed key and value.
	// +optional
	GenericKey *GenericKeyDescriptor `json:"genericKey,omitempty"`

	// RequestHeader takes its value from a header.
	// +optional
	RequestHeader *RequestHeaderDescriptor `json:"requestHeader,omitempty"`

	// RequestHeaderValueMatch has the key header_match, and applies to some requests.
	// +optional
	RequestHeaderValueMatch *RequestHeaderValueMatchDescriptor `json:"requestHeaderValueMatch,omitempty"`

	// RemoteAddress has the key remote_address, and the client's address.
	// +optional
	RemoteAddress *RemoteAddressDescriptor `json:"remoteAddress,omitempty"`
}

// GenericKeyDescriptor is a fixed entry.
type GenericKeyDescriptor struct {
	// Key is generic_key by default.
	// +optional
	Key string `json:"key,omitempty"`

	// Value is its value.
	// +kubebuilder:validation:MinLength=1
	Value string `json:"value"`
}

// RequestHeaderDescriptor applies to the requests that have a header.
type RequestHeaderDescriptor struct {
	// HeaderName names the header.
	// +kubebuilder:validation:MinLength=1
	HeaderName string `json:"headerName"`

	// DescriptorKey is the entry's key.
	// +kubebuilder:validation:MinLength=1
	DescriptorKey string `json:"descriptorKey"`
}

// RequestHeaderValueMatchDescriptor applies to the requests whose headers pass some tests.
type RequestHeaderValueMatchDescriptor struct {
	// Headers are the tests.
	// +kubebuilder:validation:MinItems=1
	// +optional
	Headers []HeaderMatchCondition `json:"headers,omitempty"`

	// ExpectMatch is true by default. If false, the entry applies to the other requests.
	// +kubebuilder:default=true
	// +optional
	ExpectMatch *bool `json:"expectMatch,omitempty"`

	// Value is the entry's value.
	// +kubebuilder:validation:MinLength=1
	Value string `json:"value"`
}

// RemoteAddressDescriptor has no settings.
type RemoteAddressDescriptor struct{}
