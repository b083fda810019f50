package agent

import "net/netip"

// What a sidecar takes of its Pod.
const (
	OutboundPort = 15001
	InboundPort  = 15006
	StatusPort   = 15020
	MetricsPort  = 15090
	// SidecarUser is the one whose connections leave the Pod as they are.
	SidecarUser = 1337
)

// A sidecar dials its own application from these. Any other connection of its own to the Pod
// is a call that a Service has led back, and is captured as one that comes in.
var (
	LocalSource4 = netip.AddrFrom4([4]byte{127, 0, 0, 6})
	LocalSource6 = netip.IPv6Loopback()
)

// Capture says which TCP connections of a Pod go to its sidecar.
type Capture struct {
	// Include has the destinations that are captured, less Exclude.
	Include      []netip.Prefix `json:"include,omitempty"`
	Exclude      []netip.Prefix `json:"exclude,omitempty"`
	BareInbound  []uint16       `json:"bareInbound,omitempty"`
	BareOutbound []uint16       `json:"bareOutbound,omitempty"`
}
