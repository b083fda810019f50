package gateway

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

const (
	reasonInvalidParameters = string(gatewayv1.GatewayReasonInvalidParameters)
	reasonListenersNotValid = string(gatewayv1.GatewayReasonListenersNotValid)
	reasonAddressNotUsable  = string(gatewayv1.GatewayReasonAddressNotUsable)
)

// plan is what a Gateway gets. One that is refused keeps the Pods and Service that it has, which go on serving.
type plan struct {
	fleet   frontend.Fleet
	routing routing.Fleet
	streams []model.Listener // less their backends

	refusal  status.Fault
	address  string       // that it asks for, if any
	unusable status.Fault // why it cannot have that
	// addresses are those that its Service has.
	addresses []gatewayv1.GatewayStatusAddress
}

type plans struct {
	*graph.Collection[fleet.ID, *plan]
	routing *graph.Collection[fleet.ID, routing.Fleet]
}

func planFleets(
	b *frontend.Builder, gateways *graph.Collection[fleet.ID, *gateway], sections sections, verdicts *graph.Collection[parentKey, verdicts], header HeaderRule,
) plans {
	catalogue, services := b.Endpoints(), frontend.WatchLabelled(b, &corev1.Service{}, provision.OwnerKindLabel)
	all := graph.Map(gateways, graph.Deep, func(r *graph.Reader, id fleet.ID, g *gateway) (*plan, bool) {
		controller := g.class.Controller
		service, exists := services.Get(r, frontend.Name{Namespace: id.Namespace, Name: provision.NamedAfter(fleetKind).Of(id.Name)})
		if exists && !provision.BelongsTo(service, g.owner) {
			service = nil
		}
		ports := sections.ports.List(r, id, func(a, b port) int { return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.carrier, b.carrier)) })
		ipv6 := catalogue.PrefersIPv6(r) || frontend.IsDualStack(controller.Proxies)

		p := &plan{fleet: frontend.Fleet{Owner: g.owner, Relay: controller.Contour}, addresses: addressesOf(service)}
		p.routing.ToBackends, p.routing.Connect = frontend.ToBackends(controller.Proxies.ProxyProtocol), controller.Connect
		p.listen(ports, ipv6 || service != nil && slices.Contains(service.Spec.IPFamilies, corev1.IPv6Protocol), header(controller.Proxies, service), controller.Settings)
		p.refusal = cmp.Or(g.class.refusal.At("GatewayClass "+string(g.spec.GatewayClassName)), checkInfrastructure(g.spec.Infrastructure), p.readAddresses(g.spec.Addresses))
		if accepted, first := verdicts.Need(r, parentKey{gatewayKind, frontend.Name{Namespace: id.Namespace, Name: id.Name}}).accepted(); accepted == 0 {
			p.refusal = cmp.Or(p.refusal, status.Fault{Reason: reasonListenersNotValid, Message: first.Message})
		}
		if controller.Workload != nil && !p.refusal.Exists() && !p.unusable.Exists() {
			p.fleet.Workload = g.workload(ports, p.address, ipv6)
		}
		return p, true
	})
	return plans{all, graph.Map(all, graph.Deep, func(_ *graph.Reader, _ fleet.ID, p *plan) (routing.Fleet, bool) { return p.routing, true })}
}

func (all plans) fleets() *graph.Collection[fleet.ID, frontend.Fleet] {
	return graph.Map(all.Collection, graph.Deep, func(_ *graph.Reader, _ fleet.ID, p *plan) (frontend.Fleet, bool) { return p.fleet, true })
}

func (p *plan) listen(ports []port, ipv6 bool, header model.ProxyHeader, settings model.Settings) {
	for _, port := range ports {
		if port.carrier == overTCP || port.carrier == overUDP {
			p.streams = append(p.streams, model.Listener{Name: port.name(), Protocol: model.Protocol(port.transport()), Port: port.number, IPv6: ipv6, ProxyHeader: header})
		} else {
			p.routing.Listeners = append(p.routing.Listeners, model.HTTPListener{
				Name: port.name(), Port: port.number, IPv6: ipv6, TLS: port.carrier == overTLS, ProxyHeader: header, Style: model.Bare, Settings: settings,
			})
		}
	}
}

func checkInfrastructure(wish *gatewayv1.GatewayInfrastructure) status.Fault {
	if wish == nil {
		return status.Fault{}
	}
	if wish.ParametersRef != nil {
		return status.Faultf(reasonInvalidParameters, "spec.infrastructure.parametersRef: a Gateway has the parameters of its class's Contour, and no others")
	}
	for _, key := range slices.Sorted(maps.Keys(textOf(wish.Labels, textOf(wish.Annotations, nil)))) {
		if strings.HasPrefix(key, "pennant.dev/") {
			return status.Faultf(reasonInvalidParameters, "spec.infrastructure: %s has Pennant's own prefix", key)
		}
	}
	return status.Fault{}
}

// textOf returns the entries of two maps. Those of the second win.
func textOf[K, V ~string](typed map[K]V, over map[string]string) map[string]string {
	text := make(map[string]string, len(typed)+len(over))
	for key, value := range typed {
		text[string(key)] = string(value)
	}
	maps.Copy(text, over)
	return text
}

// readAddresses returns the refusal of a type of address.
func (p *plan) readAddresses(wishes []gatewayv1.GatewaySpecAddress) status.Fault {
	for i, wish := range wishes {
		path := field.NewPath("spec", "addresses").Index(i)
		if kind := ptr.Deref(wish.Type, gatewayv1.IPAddressType); kind != gatewayv1.IPAddressType {
			return status.Faultf(string(gatewayv1.GatewayReasonUnsupportedAddress), "%s.type: a Service can ask for an IPAddress, and for no %s", path, kind)
		}
		switch err := provision.Summarize(provision.ValidateAddress(wish.Value, path.Child("value"))); {
		case wish.Value == "":
		case err != nil:
			p.unusable = cmp.Or(p.unusable, status.Faultf(reasonAddressNotUsable, "%v", err))
		case p.address != "":
			p.unusable = cmp.Or(p.unusable, status.Faultf(reasonAddressNotUsable, "%s: a Service can ask for only one address", path))
		default:
			p.address = netip.MustParseAddr(wish.Value).String()
		}
	}
	return status.Fault{}
}

func (g *gateway) workload(ports []port, address string, ipv6 bool) *provision.Workload {
	w, wish := *g.class.Controller.Workload, ptr.Deref(g.spec.Infrastructure, gatewayv1.GatewayInfrastructure{})
	w.Address, w.IPv6 = address, ipv6 || strings.Contains(address, ":")
	w.Annotations, w.Labels = textOf(wish.Annotations, nil), textOf(wish.Labels, map[string]string{
		gatewayv1.GatewayNameLabelKey:      provision.LabelValue(g.owner.Name),
		gatewayv1.GatewayClassNameLabelKey: provision.LabelValue(string(g.spec.GatewayClassName)),
	})
	for _, port := range ports {
		w.Ports = append(w.Ports, provision.Port{Name: port.name(), Protocol: port.transport(), Number: int32(port.number)})
	}
	return &w
}

// maxAddresses is the schema's.
const maxAddresses = 16

func addressesOf(service *corev1.Service) (addresses []gatewayv1.GatewayStatusAddress) {
	add := func(kind gatewayv1.AddressType, value string) {
		if value != "" && len(addresses) < maxAddresses && !hasAddress(addresses, value) {
			addresses = append(addresses, gatewayv1.GatewayStatusAddress{Type: &kind, Value: value})
		}
	}
	switch {
	case service == nil:
	case service.Spec.Type == corev1.ServiceTypeLoadBalancer:
		for _, balancer := range service.Status.LoadBalancer.Ingress {
			add(gatewayv1.IPAddressType, balancer.IP)
			add(gatewayv1.HostnameAddressType, balancer.Hostname)
		}
	default:
		for _, address := range service.Spec.ClusterIPs {
			add(gatewayv1.IPAddressType, address)
		}
	}
	return addresses
}

func hasAddress(addresses []gatewayv1.GatewayStatusAddress, value string) bool {
	return slices.ContainsFunc(addresses, func(a gatewayv1.GatewayStatusAddress) bool { return a.Value == value })
}
