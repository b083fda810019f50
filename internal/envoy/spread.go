package envoy

import (
	"cmp"
	"net/netip"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// FarName returns the name of the assignment that has gateways and sidecars. Only a cluster that
// knows how to dial them asks for it, so none is ever sent plain text by one that is being replaced.
func FarName(assignment string) string { return assignment + "@mesh" }

// TieredAssignment gives each tier that has endpoints the next priority. Of two with one address, the first counts.
func TieredAssignment(name string, all []model.Endpoint, healthPorts map[netip.Addr]uint16) (*snapshot.Resource, error) {
	listed := make(map[netip.AddrPort]bool, len(all))
	all = slices.DeleteFunc(slices.Clone(all), func(e model.Endpoint) bool {
		defer func() { listed[e.Address] = true }()
		return listed[e.Address]
	})
	slices.SortFunc(all, func(a, b model.Endpoint) int {
		return cmp.Or(cmp.Compare(a.Tier, b.Tier), a.Address.Compare(b.Address))
	})
	assignment := &endpointv3.ClusterLoadAssignment{ClusterName: name}
	var group *endpointv3.LocalityLbEndpoints
	for i, e := range all {
		if i == 0 || e.Tier != all[i-1].Tier {
			group = &endpointv3.LocalityLbEndpoints{Locality: &corev3.Locality{}, LoadBalancingWeight: wrapperspb.UInt32(1), Priority: uint32(len(assignment.Endpoints))}
			assignment.Endpoints = append(assignment.Endpoints, group)
		}
		member := checkedAt(healthPorts[e.Address.Addr()], endpoint(e.Address.Addr().String(), e.Address.Port()))
		if e.Unready {
			member.HealthStatus = corev3.HealthStatus_UNHEALTHY
		}
		if e.Via != "" {
			member.Metadata = &corev3.Metadata{FilterMetadata: map[string]*structpb.Struct{"envoy.transport_socket_match": via(e.Via)}}
		}
		if e.IsGateway() {
			member.LoadBalancingWeight = wrapperspb.UInt32(e.Weight)
			// A check would reach one backend of many, and never a health port.
			member.GetEndpoint().HealthCheckConfig = &endpointv3.Endpoint_HealthCheckConfig{DisableActiveHealthCheck: true}
		}
		group.LbEndpoints = append(group.LbEndpoints, member)
	}
	return snapshot.NewResource(assignment)
}

func via(crossing string) *structpb.Struct {
	return &structpb.Struct{Fields: map[string]*structpb.Value{"via": structpb.NewStringValue(crossing)}}
}

// FailingOver returns an EDS cluster that can use a [TieredAssignment]. What it says
// itself stays. One that has no transport socket of its own moves to its [FarName], given crossings.
func FailingOver(resource *snapshot.Resource, crossings []model.Crossing) (*snapshot.Resource, error) {
	message, err := resource.Message()
	if err != nil {
		return nil, err
	}
	var p packer
	cluster := message.(*clusterv3.Cluster)
	cluster.CommonLbConfig = cmp.Or(cluster.CommonLbConfig, &clusterv3.Cluster_CommonLbConfig{})
	// In a panic Envoy would use the endpoints that are not ready.
	cluster.CommonLbConfig.HealthyPanicThreshold = cmp.Or(cluster.CommonLbConfig.HealthyPanicThreshold, &typev3.Percent{})
	if cluster.OutlierDetection == nil || proto.Equal(cluster.OutlierDetection, afterFailedConnects) {
		cluster.OutlierDetection = unreachableOnly
	}
	if len(crossings) == 0 || cluster.TransportSocket != nil || len(cluster.TransportSocketMatches) > 0 {
		return p.resource(cluster)
	}
	cluster.EdsClusterConfig.ServiceName = FarName(cmp.Or(cluster.EdsClusterConfig.ServiceName, cluster.Name))
	for _, crossing := range crossings {
		cluster.TransportSocketMatches = append(cluster.TransportSocketMatches, &clusterv3.Cluster_TransportSocketMatch{
			Name: crossing.Name, Match: via(crossing.Name), TransportSocket: p.tlsSocket(backendTLS(&crossing.TLS, "", false)),
		})
	}
	return p.resource(cluster)
}

// unreachableOnly ejects for failed connections, and for no answer that a backend gives. It can
// eject a whole tier, so that traffic moves on, but never the last endpoint.
var unreachableOnly = &clusterv3.OutlierDetection{
	SplitExternalLocalOriginErrors: true, ConsecutiveLocalOriginFailure: wrapperspb.UInt32(failuresToEject),
	EnforcingConsecutive_5Xx: wrapperspb.UInt32(0), EnforcingSuccessRate: wrapperspb.UInt32(0), EnforcingLocalOriginSuccessRate: wrapperspb.UInt32(0),
	MaxEjectionPercent: wrapperspb.UInt32(99),
	Interval:           durationpb.New(ejectionTime / 5), BaseEjectionTime: durationpb.New(ejectionTime), MaxEjectionTime: durationpb.New(3 * ejectionTime),
}
