package envoy

import (
	"net/netip"
	"slices"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/snapshot"
)

// Assignment returns a cluster's endpoints, sorted and each once. With none it
// is empty and still to be sent: Envoy keeps the endpoints of one that is removed.
func Assignment(cluster string, backends []netip.AddrPort) (*snapshot.Resource, error) {
	assignment := &endpointv3.ClusterLoadAssignment{ClusterName: cluster}
	if len(backends) > 0 {
		// gRPC clients need the locality and the weight.
		group := &endpointv3.LocalityLbEndpoints{Locality: &corev3.Locality{}, LoadBalancingWeight: wrapperspb.UInt32(1)}
		for _, backend := range slices.Compact(slices.SortedFunc(slices.Values(backends), netip.AddrPort.Compare)) {
			group.LbEndpoints = append(group.LbEndpoints, endpoint(backend.Addr().String(), backend.Port()))
		}
		assignment.Endpoints = []*endpointv3.LocalityLbEndpoints{group}
	}
	return snapshot.NewResource(assignment)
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
