package rawconfig

import (
	"errors"
	"fmt"
	"math"
	"net/netip"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/snapshot"
)

const ipResolver = "envoy.ip"

// CheckBackends holds the addresses in a cluster or an assignment to a policy.
// In an assignment it also refuses what Envoy is known to, such as a name: that
// would taint nothing, and so never be rolled back.
func CheckBackends(message proto.Message, policy endpoints.Policy) error {
	assignment, sentApart := message.(*endpointv3.ClusterLoadAssignment)
	path := []string{"endpoints"}
	if cluster, ok := message.(*clusterv3.Cluster); ok {
		assignment, path = cluster.GetLoadAssignment(), []string{"load_assignment", "endpoints"}
	}
	for _, host := range envoy.Hosts(assignment) {
		address, err := netip.ParseAddr(host)
		switch {
		case err == nil:
			err = policy.Check(address)
		case sentApart:
			err = fmt.Errorf("%.100q is not an IP address", host)
		default:
			err = nil // a name, which Envoy resolves
		}
		if err != nil {
			return &snapshot.FieldError{Path: path, Reason: err.Error()}
		}
	}
	if !sentApart {
		return nil
	}
	if err := checkLoadable(assignment); err != nil {
		return &snapshot.FieldError{Path: path, Reason: err.Error()}
	}
	return nil
}

func checkLoadable(assignment *endpointv3.ClusterLoadAssignment) error {
	byPriority := map[uint32]uint64{}
	for _, group := range assignment.GetEndpoints() {
		var weight uint64
		for _, member := range group.GetLbEndpoints() {
			weight += uint64(max(1, member.GetLoadBalancingWeight().GetValue()))
			switch socket := member.GetEndpoint().GetAddress().GetSocketAddress(); {
			case socket.GetResolverName() != "" && socket.GetResolverName() != ipResolver:
				return fmt.Errorf("resolver_name: Envoy has no resolver %.100q", socket.GetResolverName())
			case socket.GetNamedPort() != "":
				return errors.New("named_port: Envoy takes only a port_value")
			}
		}
		byPriority[group.GetPriority()] += uint64(group.GetLoadBalancingWeight().GetValue())
		if max(weight, byPriority[group.GetPriority()]) > math.MaxUint32 {
			return fmt.Errorf("load_balancing_weight: the weights of a locality or a priority add up to more than %d", uint32(math.MaxUint32))
		}
	}
	return nil
}
