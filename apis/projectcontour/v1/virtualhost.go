package v1

// VirtualHost is a host, and what holds for all its routes.
type VirtualHost struct {
	// Fqdn is a DNS name in lower case. It may start with "*.", which stands for one label.
	// +kubebuilder:validation:Pattern=`^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	Fqdn string `json:"fqdn"`

	// TLS serves the host over HTTPS, and redirects plain HTTP there.
	// +optional
	TLS *TLS `json:"tls,omitempty"`

	// Authorization asks a server about each request. It needs a certificate.
	// +optional
	Authorization *AuthorizationServer `json:"authorization,omitempty"`

	// CORSPolicy lets the pages of other origins call this host.
	// +optional
	CORSPolicy *CORSPolicy `json:"corsPolicy,omitempty"`

	// RateLimitPolicy holds for the routes that have none of their own.
	// +optional
	RateLimitPolicy *RateLimitPolicy `json:"rateLimitPolicy,omitempty"`

	// JWTProviders issue the tokens that routes can require. They need a certificate.
	// +optional
	JWTProviders []JWTProvider `json:"jwtProviders,omitempty"`

	// IPAllowFilterPolicy answers 403 to all but these addresses.
	// +optional
	IPAllowFilterPolicy []IPFilterPolicy `json:"ipAllowPolicy,omitempty"`

	// IPDenyFilterPolicy answers 403 to these addresses. It cannot stand beside ipAllowPolicy.
	// +optional
	IPDenyFilterPolicy []IPFilterPolicy `json:"ipDenyPolicy,omitempty"`
}

// TLS has either secretName or passthrough. A Secret is named as NAME, or as NAMESPACE/NAME if a
// TLSCertificateDelegation grants it.
type TLS struct {
	// SecretName names the Secret with the certificate.
	// +optional
	SecretName string `json:"secretName,omitempty"`

	// MinimumProtocolVersion is 1.2, the default, or 1.3.
	// +optional
	MinimumProtocolVersion string `json:"minimumProtocolVersion,omitempty"`

	// MaximumProtocolVersion is 1.2, or 1.3, the default.
	// +optional
	MaximumProtocolVersion string `json:"maximumProtocolVersion,omitempty"`

	// Passthrough hands connections to the tcpproxy without decrypting them.
	// +optional
	Passthrough bool `json:"passthrough,omitempty"`

	// ClientValidation asks clients for a certificate.
	// +optional
	ClientValidation *DownstreamValidation `json:"clientValidation,omitempty"`

	// EnableFallbackCertificate also serves clients that send no server name, with the Contour's
	// fallbackCertificate.
	// +optional
	EnableFallbackCertificate bool `json:"enableFallbackCertificate,omitempty"`
}

// DownstreamValidation says which clients' certificates are accepted.
type DownstreamValidation struct {
	// CACertificate names a Secret whose ca.crt has the authorities.
	// +kubebuilder:validation:MinLength=1
	// +optional
	CACertificate string `json:"caSecret,omitempty"`

	// SkipClientCertValidation asks for a certificate without verifying it. With caSecret, a client
	// must still show one.
	// +optional
	SkipClientCertValidation bool `json:"skipClientCertValidation,omitempty"`

	// ForwardClientCertificate tells backends of the certificate, in x-forwarded-client-cert.
	// +optional
	ForwardClientCertificate *ClientCertificateDetails `json:"forwardClientCertificate,omitempty"`

	// CertificateRevocationList names a Secret whose crl.pem has a revocation list of each authority
	// in a client's chain.
	// +kubebuilder:validation:MinLength=1
	// +optional
	CertificateRevocationList string `json:"crlSecret,omitempty"`

	// OnlyVerifyLeafCertCrl needs a list only for the client's own certificate.
	// +optional
	OnlyVerifyLeafCertCrl bool `json:"crlOnlyVerifyLeafCert,omitempty"`

	// OptionalClientCertificate admits clients that show none. One that is shown is verified.
	// +optional
	OptionalClientCertificate bool `json:"optionalClientCertificate,omitempty"`
}

// ClientCertificateDetails chooses the parts of x-forwarded-client-cert.
type ClientCertificateDetails struct {
	// Subject adds the subject.
	// +optional
	Subject bool `json:"subject,omitempty"`

	// Cert adds the certificate, as URL-encoded PEM.
	// +optional
	Cert bool `json:"cert,omitempty"`

	// Chain adds the whole chain likewise.
	// +optional
	Chain bool `json:"chain,omitempty"`

	// DNS adds the DNS names.
	// +optional
	DNS bool `json:"dns,omitempty"`

	// URI adds the URI.
	// +optional
	URI bool `json:"uri,omitempty"`
}

// CORSPolicy answers preflight requests, and marks the responses that an origin may read.
type CORSPolicy struct {
	// AllowCredentials lets requests carry cookies and passwords.
	// +optional
	AllowCredentials bool `json:"allowCredentials,omitempty"`

	// AllowOrigin has "*", origins such as https://example.com, or RE2 expressions.
	// +kubebuilder:validation:MinItems=1
	AllowOrigin []string `json:"allowOrigin"`

	// AllowMethods are the methods that may be used.
	// +kubebuilder:validation:MinItems=1
	AllowMethods []CORSHeaderValue `json:"allowMethods"`

	// AllowHeaders are the headers that may be sent.
	// +kubebuilder:validation:MinItems=1
	// +optional
	AllowHeaders []CORSHeaderValue `json:"allowHeaders,omitempty"`

	// ExposeHeaders are the headers that may be read.
	// +kubebuilder:validation:MinItems=1
	// +optional
	ExposeHeaders []CORSHeaderValue `json:"exposeHeaders,omitempty"`

	// MaxAge is how long a preflight's answer may be kept. With 0 it may not.
	// +kubebuilder:validation:Pattern=`^(((\d*(\.\d*)?h)|(\d*(\.\d*)?m)|(\d*(\.\d*)?s)|(\d*(\.\d*)?ms)|(\d*(\.\d*)?us)|(\d*(\.\d*)?µs)|(\d*(\.\d*)?ns))+|0)$`
	// +optional
	MaxAge string `json:"maxAge,omitempty"`

	// AllowPrivateNetwork lets public pages call a host on a private network.
	// +optional
	AllowPrivateNetwork bool `json:"allowPrivateNetwork,omitempty"`
}

// CORSHeaderValue is the name of a method or a header.
// +kubebuilder:validation:Pattern="^[a-zA-Z0-9!#$%&'*+.^_`|~-]+$"
type CORSHeaderValue string
