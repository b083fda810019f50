package model

import "net/netip"

// Endpoint is a backend of a service that several clusters have, or that is in a mesh.
type Endpoint struct {
	Address netip.AddrPort
	// Tier gets the traffic that the lower ones have too few ready endpoints for.
	Tier    uint8
	Unready bool
	// Via, if set, is the Name of a crossing. The address is then that of a
	// backend with a sidecar, or else a gateway's, which stands for Weight backends.
	Via    string
	Weight uint32
}

// IsGateway says that the endpoint is of no use without its crossing.
func (e Endpoint) IsGateway() bool { return e.Weight > 0 }

// Crossing is how the gateways or the sidecars of a mesh are dialled for one port of a service.
type Crossing struct {
	Name string
	TLS  BackendTLS
}

// Passage is a port of a service that a mesh's gateway leads to.
type Passage struct {
	ServerName string
	Cluster    string
	Policy     string // names its grants
	// Through leaves TLS, and so the policy, to the backends' sidecars.
	Through bool
}

// Mutual is how a gateway and its callers know each other.
type Mutual struct {
	Certificate, Authority string // name secrets
	Callers                string // starts each caller's URI
}

// Grant admits the callers whose URI is, or starts with, some text, for as long as its switch is on.
type Grant struct {
	Callers Condition
	Switch  string
}

// Entrance has the grants that hold only at some addresses.
type Entrance struct {
	At     []netip.AddrPort
	Grants []Grant
}

// NameServer answers DNS queries over UDP.
type NameServer struct {
	Name    string
	At      Socket
	Answers map[string]netip.Addr
}

// Socket is where a listener binds.
type Socket struct {
	IP   netip.Addr // zero is any
	Port uint16
	IPv6 bool // as well as IPv4, for any
}

// Identities returns the start of each URI in a trust domain.
func Identities(domain string) string { return "spiffe://" + domain + "/ns/" }

// IdentitiesIn returns the start of those of a namespace. An account's name ends each.
func IdentitiesIn(domain, namespace string) string { return Identities(domain) + namespace + "/sa/" }
