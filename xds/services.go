package xds

import (
	"strings"

	clusterservice "github.com/envoyproxy/go-control-plane/envoy/service/cluster/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	endpointservice "github.com/envoyproxy/go-control-plane/envoy/service/endpoint/v3"
	extensionservice "github.com/envoyproxy/go-control-plane/envoy/service/extension/v3"
	listenerservice "github.com/envoyproxy/go-control-plane/envoy/service/listener/v3"
	routeservice "github.com/envoyproxy/go-control-plane/envoy/service/route/v3"
	runtimeservice "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	secretservice "github.com/envoyproxy/go-control-plane/envoy/service/secret/v3"
	"google.golang.org/grpc"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/pennant/pennant/snapshot"
)

var singleTypeServices = [numTypes]*grpc.ServiceDesc{
	snapshot.Cluster:         &clusterservice.ClusterDiscoveryService_ServiceDesc,
	snapshot.Endpoint:        &endpointservice.EndpointDiscoveryService_ServiceDesc,
	snapshot.Listener:        &listenerservice.ListenerDiscoveryService_ServiceDesc,
	snapshot.Route:           &routeservice.RouteDiscoveryService_ServiceDesc,
	snapshot.ScopedRoute:     &routeservice.ScopedRoutesDiscoveryService_ServiceDesc,
	snapshot.Secret:          &secretservice.SecretDiscoveryService_ServiceDesc,
	snapshot.Runtime:         &runtimeservice.RuntimeDiscoveryService_ServiceDesc,
	snapshot.ExtensionConfig: &extensionservice.ExtensionConfigDiscoveryService_ServiceDesc,
}

func (s *service) register(server *grpc.Server) {
	server.RegisterService(s.describe(&discoveryv3.AggregatedDiscoveryService_ServiceDesc, scope{}), nil)
	for t, generated := range singleTypeServices {
		server.RegisterService(s.describe(generated, scope{single: true, only: snapshot.Type(t)}), nil)
	}
	server.RegisterService(s.describeStatus(), nil)
	healthv1.RegisterHealthServer(server, health{service: s})
}

// describe returns a generated service's two streams, with handlers that take
// the bare stream, since messages go through codec and not through generated types.
func (s *service) describe(generated *grpc.ServiceDesc, types scope) *grpc.ServiceDesc {
	desc := &grpc.ServiceDesc{ServiceName: generated.ServiceName, Metadata: generated.Metadata}
	for _, method := range generated.Streams {
		v := stateOfTheWorld
		if strings.HasPrefix(method.StreamName, "Delta") {
			v = delta
		}
		method.Handler = s.handler(func(c *call) error { return c.discover(v, types) })
		desc.Streams = append(desc.Streams, method)
	}
	return desc
}

func (s *service) handler(work func(*call) error) grpc.StreamHandler {
	return func(_ any, transport grpc.ServerStream) error { return s.run(transport, work) }
}
