package envoy

import (
	"net/netip"
	"slices"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/snapshot"
)

// Group is some of a cluster's endpoints.
type Group struct {
	Name     string // tells it from the others
	Weight   uint32 // zero is one
	Backends []netip.AddrPort
	// HealthPorts has the addresses whose health is checked at another port.
	HealthPorts map[netip.Addr]uint16
}

// Assignment returns a cluster's endpoints, sorted and each once. With none it
// is empty and still to be sent: Envoy keeps the endpoints of one that is removed.
func Assignment(cluster string, backends []netip.AddrPort) (*snapshot.Resource, error) {
	return GroupedAssignment(cluster, Group{Backends: backends})
}

// GroupedAssignment is [Assignment] for several groups. An endpoint counts in the first that has it.
func GroupedAssignment(cluster string, groups ...Group) (*snapshot.Resource, error) {
	assignment := &endpointv3.ClusterLoadAssignment{ClusterName: cluster}
	listed := map[netip.AddrPort]bool{}
	for _, g := range groups {
		// gRPC clients need the locality and the weight.
		group := &endpointv3.LocalityLbEndpoints{Locality: &corev3.Locality{SubZone: g.Name}, LoadBalancingWeight: wrapperspb.UInt32(max(g.Weight, 1))}
		for _, backend := range slices.SortedFunc(slices.Values(g.Backends), netip.AddrPort.Compare) {
			if !listed[backend] {
				listed[backend] = true
				group.LbEndpoints = append(group.LbEndpoints, checkedAt(g.HealthPorts[backend.Addr()], endpoint(backend.Addr().String(), backend.Port())))
			}
		}
		if len(group.LbEndpoints) > 0 {
			assignment.Endpoints = append(assignment.Endpoints, group)
		}
	}
	return snapshot.NewResource(assignment)
}

func checkedAt(port uint16, member *endpointv3.LbEndpoint) *endpointv3.LbEndpoint {
	if port != 0 {
		member.GetEndpoint().HealthCheckConfig = &endpointv3.Endpoint_HealthCheckConfig{PortValue: uint32(port)}
	}
	return member
}

func endpoint(host string, port uint16) *endpointv3.LbEndpoint {
	return &endpointv3.LbEndpoint{HostIdentifier: &endpointv3.LbEndpoint_Endpoint{Endpoint: &endpointv3.Endpoint{
		Address: address(&corev3.SocketAddress{Address: host, PortSpecifier: &corev3.SocketAddress_PortValue{PortValue: uint32(port)}}),
	}}}
}

// Hosts returns every IP address and host name that an assignment makes Envoy dial.
func Hosts(assignment *endpointv3.ClusterLoadAssignment) (hosts []string) {
	add := func(a *corev3.Address) {
		if socket := a.GetSocketAddress(); socket != nil {
			hosts = append(hosts, socket.GetAddress())
		}
	}
	for _, group := range assignment.GetEndpoints() {
		for _, member := range group.GetLbEndpoints() {
			endpoint := member.GetEndpoint()
			add(endpoint.GetAddress())
			add(endpoint.GetHealthCheckConfig().GetAddress())
			for _, other := range endpoint.GetAdditionalAddresses() {
				add(other.GetAddress())
			}
		}
	}
	return hosts
}
