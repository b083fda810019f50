package v1

// HTTPRouteFilter changes requests or answers them. The field that its type names is set.
type HTTPRouteFilter struct {
	// Type is the kind of filter.
	// +kubebuilder:validation:Enum=RequestHeaderModifier;ResponseHeaderModifier;RequestMirror;RequestRedirect;URLRewrite;ExtensionRef
	Type string `json:"type"`

	// RequestHeaderModifier changes a request's headers.
	// +optional
	RequestHeaderModifier *HTTPHeaderFilter `json:"requestHeaderModifier,omitempty"`

	// ResponseHeaderModifier changes a response's headers.
	// +optional
	ResponseHeaderModifier *HTTPHeaderFilter `json:"responseHeaderModifier,omitempty"`

	// RequestMirror copies requests to another backend.
	// +optional
	RequestMirror *HTTPMirrorFilter `json:"requestMirror,omitempty"`

	// RequestRedirect answers with another URL.
	// +optional
	RequestRedirect *HTTPRedirectFilter `json:"requestRedirect,omitempty"`

	// URLRewrite changes the URL that the backend sees.
	// +optional
	URLRewrite *HTTPRewriteFilter `json:"urlRewrite,omitempty"`

	// ExtensionRef names a filter that only a template can know.
	// +optional
	ExtensionRef *ObjectRef `json:"extensionRef,omitempty"`
}

// HTTPHeaderFilter changes headers.
type HTTPHeaderFilter struct {
	// Set replace any of the same names.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Set []HTTPHeader `json:"set,omitempty"`

	// Add follow any of the same names.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Add []HTTPHeader `json:"add,omitempty"`

	// Remove names headers to drop.
	// +kubebuilder:validation:MaxItems=16
	// +optional
	Remove []string `json:"remove,omitempty"`
}

// HTTPHeader is a header, as plain text.
type HTTPHeader struct {
	// Name is the header's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Name string `json:"name"`

	// Value is the header's value.
	// +kubebuilder:validation:MaxLength=4096
	Value string `json:"value"`
}

// HTTPMirrorFilter copies requests, and drops the responses.
type HTTPMirrorFilter struct {
	// BackendRef gets the copies.
	BackendRef BackendRef `json:"backendRef"`
}

// HTTPRedirectFilter answers with the request's URL, changed in the parts that are set.
type HTTPRedirectFilter struct {
	// Scheme is the new scheme.
	// +kubebuilder:validation:Enum=http;https
	// +optional
	Scheme *string `json:"scheme,omitempty"`

	// Hostname is the new host.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Hostname *string `json:"hostname,omitempty"`

	// Path gives the new path.
	// +optional
	Path *HTTPPathModifier `json:"path,omitempty"`

	// Port is the new port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port *int32 `json:"port,omitempty"`

	// StatusCode is the response's status.
	// +kubebuilder:validation:Enum=301;302
	// +kubebuilder:default=302
	// +optional
	StatusCode *int `json:"statusCode,omitempty"`
}

// HTTPRewriteFilter changes the parts of a request's URL that are set.
type HTTPRewriteFilter struct {
	// Hostname is the new host.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Hostname *string `json:"hostname,omitempty"`

	// Path gives the new path.
	// +optional
	Path *HTTPPathModifier `json:"path,omitempty"`
}

// HTTPPathModifier replaces a path, or the prefix that was matched.
type HTTPPathModifier struct {
	// Type names the field that is set.
	// +kubebuilder:validation:Enum=ReplaceFullPath;ReplacePrefixMatch
	Type string `json:"type"`

	// ReplaceFullPath is the new path.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	ReplaceFullPath *string `json:"replaceFullPath,omitempty"`

	// ReplacePrefixMatch is the new prefix.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	ReplacePrefixMatch *string `json:"replacePrefixMatch,omitempty"`
}
