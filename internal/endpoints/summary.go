package endpoints

import (
	"cmp"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/internal/status"
)

const sliceController = "endpointslice-controller.k8s.io"

// Service is what is kept of a Service. Whole objects would be most of a replica's memory.
type Service struct {
	Annotations  map[string]string
	ExternalName string // empty unless that is its type
	Global       bool
	ClusterIPs   []string // "None" if it is headless

	ports    []corev1.ServicePort
	families []corev1.IPFamily
}

// SummarizeService returns what is kept of a Service.
func SummarizeService(service *corev1.Service) *Service {
	s := &Service{Annotations: service.Annotations, Global: IsGlobal(service), ClusterIPs: service.Spec.ClusterIPs, ports: service.Spec.Ports, families: service.Spec.IPFamilies}
	if len(s.ClusterIPs) == 0 && service.Spec.ClusterIP != "" { // a file may have only this one
		s.ClusterIPs = []string{service.Spec.ClusterIP}
	}
	if service.Spec.Type == corev1.ServiceTypeExternalName {
		s.ExternalName = service.Spec.ExternalName
	}
	return s
}

// TCPPorts returns those that it has.
func (s *Service) TCPPorts() (ports []corev1.ServicePort) {
	for _, port := range s.ports {
		if port.Protocol == corev1.ProtocolTCP {
			ports = append(ports, port)
		}
	}
	return ports
}

// Slice is what is kept of an EndpointSlice.
type Slice struct {
	name   string
	labels labelList
	family corev1.IPFamily
	ports  []slicePort
	// terminating has those that still serve.
	ready, unready, terminating []netip.Addr
	fault                       status.Fault // of the first address that is refused
}

type slicePort struct {
	name   string
	number uint16
}

// SummarizeSlice returns what is kept of an EndpointSlice: the addresses that p admits.
func (p Policy) SummarizeSlice(slice *discoveryv1.EndpointSlice) *Slice {
	s := &Slice{name: slice.Name, labels: listOf(slice.Labels), family: corev1.IPFamily(slice.AddressType), ready: make([]netip.Addr, 0, len(slice.Endpoints))}
	for _, port := range slice.Ports {
		s.ports = append(s.ports, slicePort{ptr.Deref(port.Name, ""), uint16(ptr.Deref(port.Port, 0))})
	}
	for i, endpoint := range slice.Endpoints {
		if len(endpoint.Addresses) == 0 {
			continue
		}
		address, err := p.Parse(endpoint.Addresses[0]) // further addresses have no defined meaning
		switch ready, draining := Readiness(endpoint.Conditions); {
		case err != nil:
			s.fault = cmp.Or(s.fault, status.Faultf("InvalidAddress", "EndpointSlice %s/%s: endpoints[%d]: %v", slice.Namespace, slice.Name, i, err))
		case ready:
			s.ready = append(s.ready, address)
		case draining:
			s.terminating = append(s.terminating, address)
		case !ptr.Deref(endpoint.Conditions.Terminating, false):
			s.unready = append(s.unready, address)
		}
	}
	return s
}

// Readiness says whether an endpoint is ready, and whether it is terminating but still serves.
func Readiness(is discoveryv1.EndpointConditions) (ready, draining bool) {
	return ptr.Deref(is.Ready, true), ptr.Deref(is.Terminating, false) && ptr.Deref(is.Serving, true)
}

// port returns zero for a name that the slice lacks.
func (s *Slice) port(name string) uint16 {
	for _, port := range s.ports {
		if port.name == name {
			return port.number
		}
	}
	return 0
}

// followsItsService says that Kubernetes keeps the slice's ports equal to its Service's.
func (s *Slice) followsItsService() bool {
	return s.labels.Get(discoveryv1.LabelManagedBy) == sliceController
}
