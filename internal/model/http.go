package model

import (
	"math"
	"net/netip"
	"time"
)

// HTTPListener serves HTTP on one port.
type HTTPListener struct {
	Name string
	IP   netip.Addr // zero is any
	Port uint16
	IPv6 bool // as well as IPv4
	// TLS says that the server name of a connection chooses its host. A
	// connection that names none of the hosts is closed.
	TLS         bool
	ProxyHeader ProxyHeader
	Style       Style // unless it has TLS
	Settings    Settings
}

// Style says what is done to requests besides routing them.
type Style uint8

// The values of Style.
const (
	// Edge compresses responses and translates gRPC-Web.
	Edge Style = iota
	// Bare does only what a route asks for, and lets any route upgrade to WebSocket. Where
	// it serves more than one host, a request that no route takes goes on to a wildcard.
	Bare
)

// ProxyHeader says what a listener makes of a PROXY header.
type ProxyHeader uint8

// The values of ProxyHeader.
const (
	RefuseProxyHeader ProxyHeader = iota
	AllowProxyHeader
	RequireProxyHeader
)

// TLS is how one host's connections are secured. With no certificate, they
// go to the tunnel as they are, or else are closed.
type TLS struct {
	Certificate            string // the name of a secret
	MinVersion, MaxVersion TLSVersion
	Gate                   *Gate
	Tunnel                 *Tunnel
}

// ServesHTTP says whether the host's routes are used.
func (t TLS) ServesHTTP() bool { return t.Certificate != "" && t.Tunnel == nil }

// Tunnel forwards a host's connections, whatever they carry.
type Tunnel struct {
	Backends  []Backend
	Addresses *AddressFilter
}

// Site takes the connections to a TLS listener that ask for some server names.
// Unlike a host with [TLS] of its own, it stays as it is while hosts come and go.
type Site struct {
	// ServerName is a lower-case name, a wildcard or [AnyHost].
	ServerName string
	Mode       SiteMode
	// Certificates name secrets. A site that decrypts is closed if it has none.
	Certificates []string
	// OnDemand stands in for Certificates: a handshake fetches the secret that has its server name.
	OnDemand bool
	Clients  ClientTLS
	Style    Style     // if it serves HTTP
	Backends []Backend // if it does not
}

// SiteMode says what a site does with its connections.
type SiteMode uint8

// The values of SiteMode.
const (
	ServeHTTPS  SiteMode = iota
	Terminate            // decrypts, and forwards the bytes
	Passthrough          // forwards the bytes as they are
)

// TLSVersion is a version of TLS. A later one is greater.
type TLSVersion uint8

// The values of TLSVersion.
const (
	TLS12 TLSVersion = iota + 2
	TLS13
)

// HTTPCluster is a set of backends that speak HTTP, or that a [Tunnel] leads to.
type HTTPCluster struct {
	Cluster
	HTTP2 bool
	TLS   bool // also without Verify
	// ServerName is sent with TLS that has no Verify. By default it is the DNS name.
	ServerName string
	Limits     Limits
	Balancing  Balancing
	Connect    time.Duration // zero is the default
	Idle       Timeout       // of a connection
}

// Limits bound what one proxy asks of a cluster. Zero is the proxy's default.
type Limits struct {
	Connections, PendingRequests, Requests, Retries, ConnectionsPerBackend uint32
}

// Unlimited replaces defaults that would refuse the 1,025th request, and the fourth retry.
var Unlimited = Limits{Connections: math.MaxInt32, PendingRequests: math.MaxInt32, Requests: math.MaxInt32, Retries: math.MaxInt32}
