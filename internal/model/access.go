package model

import (
	"net/netip"
	"time"
)

// Gate is what stands before all the routes of a TLS host.
type Gate struct {
	Clients   ClientTLS
	Forwarded *CertificateParts // of a client's certificate, to backends
	// Providers issue the tokens that [Policies.Token] can require.
	Providers []TokenProvider
	// Authorize is asked about each request, unless [Policies.Check] says otherwise.
	Authorize *Authorize
}

// ClientTLS asks clients for a certificate, unless it is zero.
type ClientTLS struct {
	Authority  string // names a secret
	Optional   bool   // admits a client that has none
	Unverified bool   // admits one that is not trusted
	// LeafRevocation needs no revocation list for the authorities in a client's chain.
	LeafRevocation bool
}

// CertificateParts are those that x-forwarded-client-cert has beside the hash.
type CertificateParts struct {
	Subject, Certificate, Chain, DNS, URI bool
}

// TokenProvider issues JSON web tokens. It has either Keys or Remote.
type TokenProvider struct {
	Name, Issuer string
	Audiences    []string
	Forward      bool
	Keys         string // a set that envoy.CleanKeySet has returned
	Remote       *RemoteKeys
}

// RemoteKeys is a key set that the proxy fetches.
type RemoteKeys struct {
	URL, Cluster  string
	Timeout, Keep time.Duration
}

// Token says whose token a request needs. The zero value needs none.
type Token struct {
	Provider string
}

// Authorize asks a server whether a request may pass.
type Authorize struct {
	Cluster    string
	GRPC       bool
	Authority  string // gRPC only; it has a default
	PathPrefix string // HTTP only
	// Ask tests the names of the request's headers that the server sees. With none, one
	// of gRPC sees all. One of HTTP always sees the host, method, path and Authorization.
	Ask []Condition
	// Copy tests the names of the headers of an HTTP server's answer that the backend sees.
	Copy    []Condition
	CopyAll bool
	Timeout Timeout
	// FailOpen lets a request pass if there is no answer.
	FailOpen bool
	Body     Body
}

// Body says how much of a request's body a server sees.
type Body struct {
	Max     uint32 // bytes
	Partial bool   // a longer one is cut short, and not refused
	AsBytes bool
}

// Check says how a [Gate]'s server is asked. A route's context adds to its host's.
type Check struct {
	Skip    bool
	Context map[string]string
}

// AddressFilter refuses the clients in some ranges, or all others.
type AddressFilter struct {
	Allow bool
	// Peers are tested against the connection's address, and Remotes against
	// the one that a PROXY header or a trusted X-Forwarded-For gives.
	Peers, Remotes []netip.Prefix
}
