package endpoints

import (
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// GlobalKey shares a Service with the peers that do the same. It is a label or an annotation, with the value "true".
const GlobalKey = "pennant.dev/global"

// IsGlobal says whether a Service is shared.
func IsGlobal(service *corev1.Service) bool {
	return (service.Labels[GlobalKey] == "true" || service.Annotations[GlobalKey] == "true") && service.Spec.Type != corev1.ServiceTypeExternalName
}

// ExportKey names a global Service of a peer.
type ExportKey struct {
	Peer    string
	Service types.NamespacedName
}

// Export is all that is kept of a peer's global Service. Checkpoints store it as JSON.
type Export []ExportedPort

// ExportedPort is the backends of one port, sorted.
type ExportedPort struct {
	Protocol corev1.Protocol `json:"protocol"`
	Port     int32           `json:"port"`
	// Draining has those that are terminating but still serve.
	Ready    []netip.AddrPort `json:"ready,omitempty"`
	Unready  []netip.AddrPort `json:"unready,omitempty"`
	Draining []netip.AddrPort `json:"draining,omitempty"`
}

// Export returns the backends of each of the Service's ports.
func (s *Service) Export(endpointSlices []*Slice) Export {
	export := make(Export, len(s.ports))
	for i, port := range s.ports {
		export[i] = s.exportPort(slices.Clone(endpointSlices), port)
	}
	return export
}

func (s *Service) exportPort(endpointSlices []*Slice, port corev1.ServicePort) ExportedPort {
	e := ExportedPort{Protocol: port.Protocol, Port: port.Port}
	endpointSlices, portOf := s.serving(endpointSlices, port)
	for _, slice := range endpointSlices {
		if at := portOf(slice); at != 0 {
			e.Ready, e.Unready, e.Draining = appendAt(e.Ready, slice.ready, at), appendAt(e.Unready, slice.unready, at), appendAt(e.Draining, slice.terminating, at)
		}
	}
	for _, list := range []*[]netip.AddrPort{&e.Ready, &e.Unready, &e.Draining} {
		slices.SortFunc(*list, netip.AddrPort.Compare)
		*list = slices.Compact(*list)
	}
	return e
}

func (e Export) port(like corev1.ServicePort) (found ExportedPort) {
	for _, port := range e {
		if port.Protocol == like.Protocol && port.Port == like.Port {
			return port
		}
	}
	return found
}
