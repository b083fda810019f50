package model

import "time"

// Policies are what few routes do to their requests before these are answered.
// Each of a route's replaces that of its host.
type Policies struct {
	CORS *CORS

	// These need a [Bare] listener. Authorize is asked in order, and each must agree.
	Authorize []Authorize
	Session   *Session

	// These need an [Edge] listener.
	Addresses   *AddressFilter
	LocalLimit  *LocalLimit
	GlobalLimit *GlobalLimit
	Cookies     []CookieRewrite

	// These need a [Gate].
	Token *Token
	Check *Check
}

// CORS answers preflight requests, and marks the responses that an origin may read.
type CORS struct {
	// Origins are in lower case. A * in one stands for any part of a host, and alone for any origin.
	Origins                     []string
	OriginTests                 []Condition // admit further ones
	Methods, Headers, Exposed   []string
	Credentials, PrivateNetwork bool
	MaxAge                      time.Duration // a negative one is left to the browser
	// PassStrangers leaves the preflight requests of other origins to the backend.
	PassStrangers bool
}

// CookieRewrite replaces those attributes of a Set-Cookie header that it has.
type CookieRewrite struct {
	Name, Path, Domain, SameSite string
	Secure                       *bool
}

// Session sends a client to the endpoint that it had before.
type Session struct {
	Name     string
	InHeader bool          // and not in a cookie
	Lifetime time.Duration // of a cookie; zero is that of the browser's session
}

// BackendTLS is how a proxy knows a backend, and is known by it.
type BackendTLS struct {
	ServerName string
	// Authority names a secret. Without it, the system's authorities are trusted.
	Authority string
	// The certificate must have one of these. A DNS name may also be an IP address.
	DNSNames, URIs, URIPrefixes []string
	// Protocol, if set, is the one that is offered by ALPN.
	Protocol string
	// Certificate names the secret that the proxy presents, if any.
	Certificate string
}
