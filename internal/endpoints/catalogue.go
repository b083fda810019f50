// Package endpoints finds the backends of Services.
package endpoints

import (
	"cmp"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// Catalogue answers questions about Services from inside graph functions.
type Catalogue struct {
	Policy Policy
	// These are set, if at all, before any front end reads the catalogue.
	Federation *Federation
	Bridges    *Bridges
	Sidecars   *Sidecars

	services    *graph.Collection[types.NamespacedName, *Service]
	globals     *graph.Collection[types.NamespacedName, *Service]
	byService   *graph.Index[types.NamespacedName, types.NamespacedName, *Slice]
	byNamespace *graph.Index[string, types.NamespacedName, *Slice]
}

// NewCatalogue indexes a cluster's Services and EndpointSlices.
func NewCatalogue(
	policy Policy,
	services *graph.Collection[types.NamespacedName, *Service],
	endpointSlices *graph.Collection[types.NamespacedName, *Slice],
) *Catalogue {
	return &Catalogue{
		Policy: policy, services: services,
		byService: graph.NewIndex(endpointSlices, func(name types.NamespacedName, slice *Slice) []types.NamespacedName {
			return []types.NamespacedName{{Namespace: name.Namespace, Name: slice.labels.Get(discoveryv1.LabelServiceName)}}
		}),
		byNamespace: graph.NewIndex(endpointSlices, func(name types.NamespacedName, _ *Slice) []string {
			return []string{name.Namespace}
		}),
	}
}

// ServicePort selects a port of a Service.
type ServicePort struct {
	Service  types.NamespacedName
	Protocol corev1.Protocol
	Port     intstr.IntOrString // the Service port's name or number
	OrOnly   bool               // failing that, the only port of this protocol
}

// TCP selects a port of a Service by its number.
func TCP(service types.NamespacedName, port int32) ServicePort {
	return ServicePort{Service: service, Protocol: corev1.ProtocolTCP, Port: intstr.FromInt32(port)}
}

// Services returns all that this cluster has.
func (c *Catalogue) Services() *graph.Collection[types.NamespacedName, *Service] { return c.services }

// Addresses returns every local backend of a port, sorted, whatever its readiness and family.
func (c *Catalogue) Addresses(r *graph.Reader, want ServicePort) (all []netip.AddrPort) {
	service, port, fault := c.Port(r, want)
	if fault.Exists() {
		return nil
	}
	_, portOf := service.serving(nil, port)
	for _, slice := range c.byService.List(r, want.Service, byName) {
		if at := portOf(slice); at != 0 {
			all = appendAt(all, slices.Concat(slice.ready, slice.unready, slice.terminating), at)
		}
	}
	slices.SortFunc(all, netip.AddrPort.Compare)
	return slices.Compact(all)
}

// Port returns a Service and one of its ports.
func (c *Catalogue) Port(r *graph.Reader, want ServicePort) (*Service, corev1.ServicePort, status.Fault) {
	service, exists := c.services.Get(r, want.Service)
	if !exists {
		return nil, corev1.ServicePort{}, status.Faultf(status.ReasonServiceNotFound, "Service %s does not exist", want.Service)
	}
	port, exists := want.find(service.ports)
	if !exists {
		return service, port, status.Faultf("ServicePortNotFound", "Service %s has no %s port %s", want.Service, want.Protocol, want.Port.String())
	}
	return service, port, status.Fault{}
}

// Service returns the backends of a Service's port, sorted. There may be some beside a fault.
func (c *Catalogue) Service(r *graph.Reader, want ServicePort) ([]netip.AddrPort, status.Fault) {
	service, port, fault := c.Port(r, want)
	if service != nil && service.ExternalName != "" {
		fault = status.Faultf(status.ReasonInvalidService, "Service %s is of type ExternalName, and has no endpoints", want.Service)
	}
	if fault.Exists() {
		return nil, fault
	}
	return backends(service.serving(c.byService.List(r, want.Service, byName), port))
}

// serving returns the slices that count, and the number that each has for a port.
func (s *Service) serving(endpointSlices []*Slice, port corev1.ServicePort) ([]*Slice, func(*Slice) uint16) {
	if len(s.families) > 1 {
		endpointSlices = oneFamily(endpointSlices, s.families[0])
	}
	return endpointSlices, func(slice *Slice) uint16 {
		// When a Service's only port is renamed, its controller's slices follow a moment later.
		if len(s.ports) == 1 && len(slice.ports) == 1 && slice.followsItsService() {
			return slice.ports[0].number
		}
		return slice.port(port.Name)
	}
}

// oneFamily keeps the slices of the first family, if those have endpoints: a
// dual-stack Service lists every Pod twice.
func oneFamily(endpointSlices []*Slice, first corev1.IPFamily) []*Slice {
	if !slices.ContainsFunc(endpointSlices, func(s *Slice) bool { return s.family == first && len(s.ready)+len(s.terminating) > 0 }) {
		return endpointSlices
	}
	return slices.DeleteFunc(endpointSlices, func(s *Slice) bool { return s.family != first })
}

// Selected returns the backends at a named port of the EndpointSlices that a selector matches, sorted.
func (c *Catalogue) Selected(r *graph.Reader, namespace string, selector labels.Selector, port string) ([]netip.AddrPort, status.Fault) {
	var candidates []*Slice
	// The usual selector names a Service, and then no other Service's churn reruns the reader.
	if service, named := selector.RequiresExactMatch(discoveryv1.LabelServiceName); named {
		candidates = c.byService.List(r, types.NamespacedName{Namespace: namespace, Name: service}, byName)
	} else {
		candidates = c.byNamespace.List(r, namespace, byName)
	}
	selected := slices.DeleteFunc(candidates, func(s *Slice) bool { return !selector.Matches(s.labels) })
	if len(selected) == 0 {
		return nil, status.Faultf(status.ReasonServiceNotFound, "no EndpointSlice matches %q", selector)
	}
	hasPorts := func(s *Slice) bool { return len(s.ports) > 0 }
	hasPort := func(s *Slice) bool { return s.port(port) != 0 }
	if slices.ContainsFunc(selected, hasPorts) && !slices.ContainsFunc(selected, hasPort) {
		return nil, status.Faultf("ServicePortNotFound", "no EndpointSlice that matches %q has a port named %q", selector, port)
	}
	return backends(selected, func(s *Slice) uint16 { return s.port(port) })
}

// PrefersIPv6 says whether IPv6 is the cluster's first address family.
func (c *Catalogue) PrefersIPv6(r *graph.Reader) bool {
	service, exists := c.services.Get(r, types.NamespacedName{Namespace: metav1.NamespaceDefault, Name: "kubernetes"})
	return exists && len(service.families) > 0 && service.families[0] == corev1.IPv6Protocol
}

func (want ServicePort) find(ports []corev1.ServicePort) (corev1.ServicePort, bool) {
	var others []corev1.ServicePort
	for _, port := range ports {
		switch {
		case port.Protocol != want.Protocol:
		case want.Port == intstr.FromInt32(port.Port), want.Port == intstr.FromString(port.Name):
			return port, true
		default:
			others = append(others, port)
		}
	}
	if want.OrOnly && len(others) == 1 {
		return others[0], true
	}
	return corev1.ServicePort{}, false
}

// backends returns the ready endpoints. With none, it returns those that are
// terminating but still serve, as kube-proxy does.
func backends(endpointSlices []*Slice, portOf func(*Slice) uint16) (_ []netip.AddrPort, fault status.Fault) {
	var ready, terminating []netip.AddrPort
	for _, slice := range endpointSlices {
		if port := portOf(slice); port != 0 {
			ready, terminating = appendAt(ready, slice.ready, port), appendAt(terminating, slice.terminating, port)
			fault = cmp.Or(fault, slice.fault)
		}
	}
	if len(ready) == 0 {
		ready = terminating
	}
	slices.SortFunc(ready, netip.AddrPort.Compare)
	return slices.Compact(ready), fault
}

func appendAt(backends []netip.AddrPort, addresses []netip.Addr, port uint16) []netip.AddrPort {
	for _, address := range addresses {
		backends = append(backends, netip.AddrPortFrom(address, port))
	}
	return backends
}

func byName(a, b *Slice) int { return cmp.Compare(a.name, b.name) }
