package model

import "time"

// Policies are what few routes do to their requests before these are answered.
type Policies struct {
	CORS *CORS
	// Authorize is asked in order, and each must agree. It and Session need a [Bare] listener.
	Authorize []Authorize
	Session   *Session
}

// CORS answers preflight requests, and marks the responses that an origin may read.
type CORS struct {
	// Origins are in lower case. A * in one stands for any part of a host, and alone for any origin.
	Origins                   []string
	Methods, Headers, Exposed []string
	Credentials               bool
	MaxAge                    time.Duration
}

// Authorize asks a server whether a request may pass. It may not if there is no answer.
type Authorize struct {
	Cluster    string
	GRPC       bool
	PathPrefix string // HTTP only
	// Ask names the request's headers that the server sees. With none, one of gRPC sees
	// all. One of HTTP always sees the host, method, path and Authorization.
	Ask []string
	// Copy names the headers of an HTTP server's answer that the backend sees. None means all.
	Copy    []string
	MaxBody uint32 // bytes of the body that the server sees; a longer one is refused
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
	// The certificate must have one of these.
	DNSNames, URIs []string
	// Certificate names the secret that the proxy presents, if any.
	Certificate string
}

// ClientTLS asks clients for a certificate.
type ClientTLS struct {
	Authority string // names a secret; empty asks for nothing
	Optional  bool   // admits a client whose certificate is missing or not trusted
}
