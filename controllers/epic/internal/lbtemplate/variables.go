package lbtemplate

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
)

// Member is what a template is rendered for.
type Member struct {
	Name, Namespace, DisplayName string

	// Clusters are the names for which cluster entries are rendered.
	Clusters []string
	Ports    []Port

	// Gateway has the ports of a GWProxy, which has no Ports.
	Gateway []gwroute.Port

	// Backends are those of all clusters. They are needed only if
	// [Template.UsesBackends], and never for a GWProxy.
	Backends []*epicv1.RemoteEndpoint

	// Adjust, unless nil, may change or refuse each rendered cluster, listener
	// and assignment before it is validated. A *snapshot.FieldError is reported
	// with its line.
	Adjust func(proto.Message) error
}

// Port is a port for which listener entries are rendered.
type Port struct {
	Number   int32
	Protocol corev1.Protocol // as written
	Clusters []string
}

// The types below are what templates see. They are copies without methods,
// since a template could call those of the API's types on shared objects.

type clusterVariables struct {
	ServiceName, ServiceNamespace, PureLBServiceName string

	ClusterName string
	Endpoints   []endpoint
}

type listenerVariables struct {
	ServiceName, ServiceNamespace, PureLBServiceName string

	PortName                   string
	Port                       int32
	Protocol                   corev1.Protocol
	Clusters                   []string
	ClusterWeight, TotalWeight int
	Routes                     []route
}

type endpoint struct {
	ObjectMeta objectMeta
	objectMeta
	Spec endpointSpec
}

type objectMeta struct {
	Name, Namespace     string
	Labels, Annotations map[string]string
}

type endpointSpec struct {
	Cluster, Address, NodeAddress string
	Port                          endpointPort
}

type endpointPort struct {
	Name        string
	Port        int32
	Protocol    corev1.Protocol
	AppProtocol *string
}

func (m *Member) forCluster(name string, endpoints []endpoint) *clusterVariables {
	return &clusterVariables{m.Name, m.Namespace, m.DisplayName, name, endpoints}
}

func (m *Member) forPort(port Port) *listenerVariables {
	// Envoy refuses a weight of 0, which more than 100 clusters would give.
	weight := max(1, 100/len(port.Clusters))
	return &listenerVariables{
		ServiceName: m.Name, ServiceNamespace: m.Namespace, PureLBServiceName: m.DisplayName,
		PortName:      fmt.Sprintf("%s-%d", port.Protocol, port.Number),
		Port:          port.Number,
		Protocol:      port.Protocol,
		Clusters:      slices.Clip(port.Clusters),
		ClusterWeight: weight,
		TotalWeight:   weight * len(port.Clusters),
	}
}

func endpointsOf(backends []*epicv1.RemoteEndpoint) []endpoint {
	endpoints := make([]endpoint, len(backends))
	for i, b := range backends {
		meta, port := objectMeta{b.Name, b.Namespace, b.Labels, b.Annotations}, b.Spec.Port
		endpoints[i] = endpoint{meta, meta, endpointSpec{
			b.Spec.Cluster, b.Spec.Address, b.Spec.NodeAddress,
			endpointPort{port.Name, port.Port, port.Protocol, port.AppProtocol},
		}}
	}
	return endpoints
}

// sampleEndpoints stand in for real backends while the endpoints entry is checked.
func sampleEndpoints(namespace, cluster string) []endpoint {
	var endpoints []endpoint
	for i, address := range []string{"192.0.2.1", "192.0.2.2"} {
		meta := objectMeta{Name: fmt.Sprintf("sample-%d", i+1), Namespace: namespace}
		endpoints = append(endpoints, endpoint{meta, meta, endpointSpec{
			cluster, address, "198.51.100.1",
			endpointPort{"sample", 8080, corev1.ProtocolTCP, new("http")},
		}})
	}
	return endpoints
}

// clusterEndpoints returns .Endpoints of cluster entries, which is empty for a GWProxy.
func (m *Member) clusterEndpoints(backends []*epicv1.RemoteEndpoint) []endpoint {
	if len(m.Gateway) > 0 {
		return nil
	}
	return endpointsOf(backends)
}
