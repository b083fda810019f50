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
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

const sliceController = "endpointslice-controller.k8s.io"

// Catalogue answers questions about Services from inside graph functions.
type Catalogue struct {
	Policy Policy

	services    *graph.Collection[types.NamespacedName, *corev1.Service]
	byService   *graph.Index[types.NamespacedName, types.NamespacedName, *discoveryv1.EndpointSlice]
	byNamespace *graph.Index[string, types.NamespacedName, *discoveryv1.EndpointSlice]
}

// NewCatalogue indexes a cluster's Services and EndpointSlices.
func NewCatalogue(
	policy Policy,
	services *graph.Collection[types.NamespacedName, *corev1.Service],
	endpointSlices *graph.Collection[types.NamespacedName, *discoveryv1.EndpointSlice],
) *Catalogue {
	return &Catalogue{
		Policy: policy, services: services,
		byService: graph.NewIndex(endpointSlices, func(name types.NamespacedName, slice *discoveryv1.EndpointSlice) []types.NamespacedName {
			return []types.NamespacedName{{Namespace: name.Namespace, Name: slice.Labels[discoveryv1.LabelServiceName]}}
		}),
		byNamespace: graph.NewIndex(endpointSlices, func(name types.NamespacedName, _ *discoveryv1.EndpointSlice) []string {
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

// Port returns a Service and one of its ports.
func (c *Catalogue) Port(r *graph.Reader, want ServicePort) (*corev1.Service, corev1.ServicePort, status.Fault) {
	service, exists := c.services.Get(r, want.Service)
	if !exists {
		return nil, corev1.ServicePort{}, status.Faultf(status.ReasonServiceNotFound, "Service %s does not exist", want.Service)
	}
	port, exists := want.find(service.Spec.Ports)
	if !exists {
		return service, port, status.Faultf("ServicePortNotFound", "Service %s has no %s port %s", want.Service, want.Protocol, want.Port.String())
	}
	return service, port, status.Fault{}
}

// Service returns the backends of a Service's port, sorted. There may be some beside a fault.
func (c *Catalogue) Service(r *graph.Reader, want ServicePort) ([]netip.AddrPort, status.Fault) {
	service, port, fault := c.Port(r, want)
	if service != nil && service.Spec.Type == corev1.ServiceTypeExternalName {
		fault = status.Faultf(status.ReasonInvalidService, "Service %s is of type ExternalName, and has no endpoints", want.Service)
	}
	if fault.Exists() {
		return nil, fault
	}
	endpointSlices := c.byService.List(r, want.Service, byName)
	if len(service.Spec.IPFamilies) > 1 {
		endpointSlices = oneFamily(endpointSlices, discoveryv1.AddressType(service.Spec.IPFamilies[0]))
	}
	return c.backends(endpointSlices, func(slice *discoveryv1.EndpointSlice) uint16 {
		// When a Service's only port is renamed, its controller's slices follow a moment later.
		if len(service.Spec.Ports) == 1 && len(slice.Ports) == 1 && slice.Labels[discoveryv1.LabelManagedBy] == sliceController {
			return uint16(ptr.Deref(slice.Ports[0].Port, 0))
		}
		return portNumber(slice, port.Name)
	})
}

// oneFamily keeps the slices of the first family, if those have endpoints: a
// dual-stack Service lists every Pod twice.
func oneFamily(endpointSlices []*discoveryv1.EndpointSlice, first discoveryv1.AddressType) []*discoveryv1.EndpointSlice {
	if !slices.ContainsFunc(endpointSlices, func(s *discoveryv1.EndpointSlice) bool { return s.AddressType == first && len(s.Endpoints) > 0 }) {
		return endpointSlices
	}
	return slices.DeleteFunc(endpointSlices, func(s *discoveryv1.EndpointSlice) bool { return s.AddressType != first })
}

// Selected returns the backends at a named port of the EndpointSlices that a selector matches, sorted.
func (c *Catalogue) Selected(r *graph.Reader, namespace string, selector labels.Selector, port string) ([]netip.AddrPort, status.Fault) {
	selected := slices.DeleteFunc(c.byNamespace.List(r, namespace, byName), func(s *discoveryv1.EndpointSlice) bool {
		return !selector.Matches(labels.Set(s.Labels))
	})
	hasPorts := func(s *discoveryv1.EndpointSlice) bool { return len(s.Ports) > 0 }
	hasPort := func(s *discoveryv1.EndpointSlice) bool { return portNumber(s, port) != 0 }
	if slices.ContainsFunc(selected, hasPorts) && !slices.ContainsFunc(selected, hasPort) {
		return nil, status.Faultf("ServicePortNotFound", "no EndpointSlice that matches %q has a port named %q", selector, port)
	}
	return c.backends(selected, func(s *discoveryv1.EndpointSlice) uint16 { return portNumber(s, port) })
}

// PrefersIPv6 says whether IPv6 is the cluster's first address family.
func (c *Catalogue) PrefersIPv6(r *graph.Reader) bool {
	service, exists := c.services.Get(r, types.NamespacedName{Namespace: metav1.NamespaceDefault, Name: "kubernetes"})
	return exists && len(service.Spec.IPFamilies) > 0 && service.Spec.IPFamilies[0] == corev1.IPv6Protocol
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
func (c *Catalogue) backends(endpointSlices []*discoveryv1.EndpointSlice, portOf func(*discoveryv1.EndpointSlice) uint16) (_ []netip.AddrPort, fault status.Fault) {
	var ready, terminating []netip.AddrPort
	for _, slice := range endpointSlices {
		port := portOf(slice)
		for i, endpoint := range slice.Endpoints {
			if port == 0 || len(endpoint.Addresses) == 0 {
				continue
			}
			address, err := c.Policy.Parse(endpoint.Addresses[0]) // further addresses have no defined meaning
			switch is := endpoint.Conditions; {
			case err != nil:
				fault = cmp.Or(fault, status.Faultf("InvalidAddress", "EndpointSlice %s/%s: endpoints[%d]: %v", slice.Namespace, slice.Name, i, err))
			case ptr.Deref(is.Ready, true):
				ready = append(ready, netip.AddrPortFrom(address, port))
			case ptr.Deref(is.Terminating, false) && ptr.Deref(is.Serving, true):
				terminating = append(terminating, netip.AddrPortFrom(address, port))
			}
		}
	}
	if len(ready) == 0 {
		ready = terminating
	}
	slices.SortFunc(ready, netip.AddrPort.Compare)
	return slices.Compact(ready), fault
}

func portNumber(slice *discoveryv1.EndpointSlice, name string) uint16 {
	for _, port := range slice.Ports {
		if ptr.Deref(port.Name, "") == name {
			return uint16(ptr.Deref(port.Port, 0))
		}
	}
	return 0
}

func byName(a, b *discoveryv1.EndpointSlice) int { return cmp.Compare(a.Name, b.Name) }
