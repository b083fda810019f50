// Package model describes what a proxy does, as plain data. Front ends lower
// their kinds to it, and only package envoy turns it into protobufs.
package model

// Protocol is a transport protocol.
type Protocol string

// The protocols that a proxy forwards.
const (
	TCP Protocol = "TCP"
	UDP Protocol = "UDP"
)

// ProxyProtocol is the version of the PROXY header that backends are sent.
type ProxyProtocol int

// The values of ProxyProtocol.
const (
	NoProxyProtocol ProxyProtocol = iota
	ProxyProtocolV1
	ProxyProtocolV2
)

// Listener forwards the connections or datagrams of one port to clusters.
type Listener struct {
	Name     string
	Protocol Protocol
	Port     uint16
	IPv6     bool      // as well as IPv4
	Backends []Backend // with none, all is dropped

	ProxyHeader ProxyHeader // TCP only
}

// Cluster is a set of backends.
type Cluster struct {
	Name string
	// DNS, if set, is resolved to find the backends. Otherwise their addresses
	// are sent apart from the cluster, under Endpoints or else under its name.
	DNS       DNSName
	Endpoints string
	// Closed has no backends. Unlike the removal of a cluster, it takes effect at once.
	Closed        bool
	Verify        *BackendTLS
	ProxyProtocol ProxyProtocol
}

// DNSName is a host name or an IP address, and a port.
type DNSName struct {
	Host   string
	Port   uint16
	Family Family
	// HealthPort is where health is checked, if not at Port.
	HealthPort uint16
}

// Family says which addresses of a name are used.
type Family uint8

// The values of Family.
const (
	IPv6First Family = iota
	IPv4Only
	IPv6Only
)
