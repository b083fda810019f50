package model

import "net/netip"

// The names that a sidecar's listeners refer to.
const (
	// SidecarPolicy has the grants of callers with certificates.
	SidecarPolicy = "inbound"
	// PlainSwitch is on for as long as connections without a certificate may stay open.
	PlainSwitch = "sidecar.plain"
	// MeshSuffix ends each server name that is sent to a sidecar or a gateway.
	MeshSuffix = ".mesh"
	// PassthroughCluster dials, as it is, the address that the application did.
	PassthroughCluster = "passthrough"
	// SidecarHTTP is the protocol by which a caller tells a sidecar to read HTTP. Unlike
	// sniffing, that does not stall a server which speaks first.
	SidecarHTTP = "pennant-http"
)

// Sidecar is how all the sidecars of a mesh treat connections.
type Sidecar struct {
	Certificate, Authority string // name secrets
	// Strict refuses callers without a certificate, and RegistryOnly destinations without a [Destination].
	Strict, RegistryOnly bool
	Log                  AccessLog
	Tracing              Tracing
}

// Tracing sends spans to a Zipkin collector, unless it is zero.
type Tracing struct {
	Collector DNSName
	Percent   float64 // of requests
}

// Destination is an address that an application dials, and where its sidecar goes instead.
type Destination struct {
	Address netip.AddrPort
	Cluster string
	HTTP    bool
}

// Channel is a name that a gRPC client dials without a proxy.
type Channel struct {
	Target, Cluster string
}
