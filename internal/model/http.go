package model

// HTTPListener serves HTTP on one port.
type HTTPListener struct {
	Name string
	Port uint16
	IPv6 bool // as well as IPv4
	// TLS says that the server name of a connection chooses its host. A
	// connection that names none of the hosts is closed.
	TLS         bool
	ProxyHeader ProxyHeader
}

// ProxyHeader says what a listener makes of a PROXY header.
type ProxyHeader uint8

// The values of ProxyHeader.
const (
	RefuseProxyHeader ProxyHeader = iota
	AllowProxyHeader
	RequireProxyHeader
)

// TLS is how one host's connections are secured.
type TLS struct {
	Certificate            string // the name of a secret
	MinVersion, MaxVersion TLSVersion
}

// Site takes the connections to a TLS listener that ask for some server names.
// Unlike a host with [TLS] of its own, it stays as it is while hosts come and go.
type Site struct {
	// ServerName is a lower-case name, a wildcard or [AnyHost].
	ServerName string
	Mode       SiteMode
	// Certificates name secrets. A site that decrypts is closed if it has none.
	Certificates []string
	Backends     []Backend // unless it serves HTTP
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

// HTTPCluster is a set of backends that speak HTTP.
type HTTPCluster struct {
	Name string
	// DNS, if set, is resolved to find the backends. Otherwise their
	// addresses are sent apart from the cluster, under the same name.
	DNS           DNSName
	HTTP2         bool
	TLS           bool // the backends' certificates are not verified
	Limits        Limits
	ProxyProtocol ProxyProtocol
}

// DNSName is a host name or an IP address, and a port.
type DNSName struct {
	Host string
	Port uint16
}

// Limits bound what one proxy asks of a cluster. Zero is the proxy's default.
type Limits struct {
	Connections, PendingRequests, Requests, Retries, ConnectionsPerBackend uint32
}
