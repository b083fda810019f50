package provision

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
)

// AddressTerms say how a workload's Service asks for an address.
type AddressTerms struct {
	AsClusterIP bool // and not of a load balancer
	DualStack   bool
}

// AddressTerms returns those of the workload's Service.
func (w *Workload) AddressTerms() AddressTerms {
	service := w.service()
	return AddressTerms{
		AsClusterIP: service.Type != corev1.ServiceTypeLoadBalancer,
		DualStack:   cmp.Or(service.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack) != corev1.IPFamilyPolicySingleStack,
	}
}

// Obstacle says why a Service that exists cannot be changed to ask for an address, if it cannot.
func (t AddressTerms) Obstacle(live *corev1.Service, address netip.Addr) string {
	family, families := familyOf(address), live.Spec.IPFamilies
	switch requested := RequestedAddress(live); {
	case t.AsClusterIP && parsed(live.Spec.ClusterIP) != address:
		return fmt.Sprintf("the clusterIP of Service %s cannot change to %s", live.Name, address)
	case t.DualStack || slices.Index(families, family) == 0: // Only the second of two can be dropped.
		return ""
	case len(families) < 2 && requested.IsValid() && familyOf(requested) == family: // The cluster has no other.
		return ""
	default:
		return fmt.Sprintf("the family of Service %s cannot change to that of %s", live.Name, address)
	}
}

// RequestedAddress returns the address at which a Service asks to be reached, or zero.
func RequestedAddress(service *corev1.Service) netip.Addr {
	if service.Spec.Type == corev1.ServiceTypeLoadBalancer {
		return parsed(service.Spec.LoadBalancerIP)
	}
	return parsed(service.Spec.ClusterIP)
}

// Occupies reports whether a Service's spec has an address. It keeps its clusterIP when its type changes.
func Occupies(service *corev1.Service, address netip.Addr) bool {
	return RequestedAddress(service) == address || parsed(service.Spec.ClusterIP) == address
}

// AddressInUse reads afresh whether a Service with a fleet's labels, in its namespace, occupies an address.
func AddressInUse(ctx context.Context, c client.Reader, id fleet.ID, address netip.Addr) (bool, error) {
	var services corev1.ServiceList
	err := c.List(ctx, &services, client.InNamespace(id.Namespace), client.MatchingLabels{OwnerKindLabel: id.Kind, OwnerNameLabel: LabelValue(id.Name)})
	return slices.ContainsFunc(services.Items, func(service corev1.Service) bool { return Occupies(&service, address) }), err
}

// families returns those that the Service must be told. The API server takes the family from a
// clusterIP, and completes the list of a dual-stack Service, which an apply could not then repeat.
func (p *plan) families() []corev1.IPFamily {
	if p.Workload.Address == "" || p.Workload.AddressTerms() != (AddressTerms{}) || p.options.NoBalancer {
		return nil
	}
	return []corev1.IPFamily{familyOf(parsed(p.Workload.Address))}
}

// keepFamily asks for no other family than a Service has. That would be refused,
// and every later edit with it. [unassigned] tells of the consequence.
func keepFamily(m manifest, live *corev1.Service) {
	spec := m.object.(*coreapply.ServiceApplyConfiguration).Spec
	if len(spec.IPFamilies) > 0 && slices.Index(live.Spec.IPFamilies, spec.IPFamilies[0]) != 0 {
		spec.IPFamilies = nil
	}
}

// unassigned says why a Service is known not to be at the address that it asks for.
// One that has no address yet, or only a host name, may still be.
func unassigned(service *corev1.Service) (reason, message string) {
	requested := RequestedAddress(service)
	if !requested.IsValid() {
		return "", ""
	}
	if family := familyOf(requested); !slices.Contains(service.Spec.IPFamilies, family) {
		return ReasonAddressNotAssigned, fmt.Sprintf("Service %s asks for %s, but has no %s; if the cluster has, delete the Service to have it made again", service.Name, requested, family)
	}
	var other string
	for _, ingress := range service.Status.LoadBalancer.Ingress {
		if parsed(ingress.IP) == requested {
			return "", ""
		}
		other = cmp.Or(other, ingress.IP)
	}
	if other == "" {
		return "", ""
	}
	return ReasonAddressNotAssigned, fmt.Sprintf("Service %s asks for %s, but the load balancer gave it %s", service.Name, requested, other)
}

func familyOf(address netip.Addr) corev1.IPFamily {
	if address.Is4() {
		return corev1.IPv4Protocol
	}
	return corev1.IPv6Protocol
}

// parsed is zero for what is no address.
func parsed(text string) netip.Addr {
	address, _ := netip.ParseAddr(text)
	return address
}
