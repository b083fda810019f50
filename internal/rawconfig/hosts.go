package rawconfig

import (
	"fmt"
	"net/netip"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/snapshot"
)

// CheckBackends holds the addresses in a cluster or an assignment to a policy.
// It refuses a name in an assignment, as Envoy would: that would taint nothing,
// and so never be rolled back.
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
	return nil
}
