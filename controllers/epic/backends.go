package epic

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// backend is a RemoteEndpoint, or an endpoint of a Service or a GWEndpointSlice.
type backend struct {
	address  netip.AddrPort
	protocol corev1.Protocol
	object   *epicv1.RemoteEndpoint // nil for the others
	node     string                 // the address of its node, if a GWEndpointSlice gives one
}

// pool says which backends make up one Envoy cluster.
type pool struct {
	name     string
	clusters []string // of RemoteEndpoints
	services []endpoints.ServicePort
	slices   string             // the parent of GWEndpointSlices
	admits   func(backend) bool // nil admits every RemoteEndpoint of those clusters
}

func (p *pool) holds(b backend) bool {
	return slices.Contains(p.clusters, b.object.Spec.Cluster) && (p.admits == nil || p.admits(b))
}

// upstream names the RemoteEndpoints of one of a member's upstream clusters.
type upstream struct {
	member  frontend.Name
	cluster string
}

type backendFinder struct {
	*endpoints.Catalogue
	remote *graph.Index[upstream, frontend.Name, backend]
	slices *sliceIndex
}

func findBackends(objects *graph.Collection[frontend.Name, *epicv1.RemoteEndpoint], byParent *sliceIndex, catalogue *endpoints.Catalogue) backendFinder {
	sound := graph.Map(objects, graph.Never, func(_ *graph.Reader, _ frontend.Name, object *epicv1.RemoteEndpoint) (backend, bool) {
		b, err := backendOf(object, catalogue.Policy)
		return b, err == nil && object.DeletionTimestamp == nil
	})
	return backendFinder{catalogue, graph.NewIndex(sound, func(_ frontend.Name, b backend) []upstream {
		return []upstream{{ownerOf(b.object), b.object.Spec.Cluster}}
	}), byParent}
}

func ownerOf(object *epicv1.RemoteEndpoint) frontend.Name {
	return frontend.Name{Namespace: object.Namespace, Name: object.Labels[epicv1.LoadBalancerLabel]}
}

func backendOf(object *epicv1.RemoteEndpoint, policy endpoints.Policy) (backend, error) {
	port := object.Spec.Port
	address, err := policy.Parse(object.Spec.Address)
	b := backend{address: netip.AddrPortFrom(address, uint16(port.Port)), protocol: protocolOf(port.Protocol), object: object}
	switch {
	case err != nil:
		return b, fmt.Errorf("spec.address: %w", err)
	case port.Port == 0:
		return b, errors.New("spec.port.port: must be from 1 to 65535")
	case b.protocol != corev1.ProtocolTCP && b.protocol != corev1.ProtocolUDP:
		return b, fmt.Errorf("spec.port.protocol: %q is neither TCP nor UDP", port.Protocol)
	}
	return b, nil
}

// list returns a pool's backends, sorted and each once. There may be some beside a fault.
func (f backendFinder) list(r *graph.Reader, member frontend.Name, p *pool) ([]backend, status.Fault) {
	return f.listWith(r, member, p, f.Service)
}

// nearest is list with the first tier of each global Service that has endpoints.
func (f backendFinder) nearest(r *graph.Reader, id fleet.ID, p *pool) ([]backend, status.Fault) {
	return f.listWith(r, frontend.Name{Namespace: id.Namespace, Name: id.Name}, p, func(r *graph.Reader, port endpoints.ServicePort) ([]netip.AddrPort, status.Fault) {
		addresses, fault := f.Service(r, port)
		if spread := f.Spread(r, id, port); spread != nil {
			addresses = spread.Nearest()
		}
		return addresses, fault
	})
}

func (f backendFinder) listWith(
	r *graph.Reader, member frontend.Name, p *pool, ofService func(*graph.Reader, endpoints.ServicePort) ([]netip.AddrPort, status.Fault),
) (found []backend, fault status.Fault) {
	for _, cluster := range p.clusters {
		remote := f.remote.List(r, upstream{member, cluster}, byName)
		found = append(found, slices.DeleteFunc(remote, func(b backend) bool { return !p.holds(b) })...)
	}
	if p.slices != "" {
		parent := frontend.Name{Namespace: member.Namespace, Name: p.slices}
		found = append(found, backendsIn(f.slices.List(r, parent, func(a, b slice) int { return cmp.Compare(a.name, b.name) }))...)
	}
	for _, port := range p.services {
		addresses, serviceFault := ofService(r, port)
		if serviceFault.Exists() {
			fault = status.Worst(fault, status.Faultf(serviceFault.Reason, "spec.upstream-services: %s", serviceFault.Message))
		}
		found = slices.Grow(found, len(addresses))
		for _, address := range addresses {
			found = append(found, backend{address: address, protocol: port.Protocol})
		}
	}
	slices.SortStableFunc(found, byAddress)
	return slices.CompactFunc(found, func(a, b backend) bool { return a.address == b.address && a.protocol == b.protocol }), fault
}

func byAddress(a, b backend) int {
	return cmp.Or(a.address.Compare(b.address), cmp.Compare(a.protocol, b.protocol))
}

func byName(a, b backend) int { return cmp.Compare(a.object.Name, b.object.Name) }

func remoteEndpointAt(cluster string, b backend) *epicv1.RemoteEndpoint {
	return &epicv1.RemoteEndpoint{Spec: epicv1.RemoteEndpointSpec{
		Cluster: cluster, Address: b.address.Addr().String(), NodeAddress: b.node,
		Port: epicv1.EndpointPort{Port: int32(b.address.Port()), Protocol: b.protocol},
	}}
}

// objectsOf returns backends as templates see them.
func objectsOf(cluster string, backends []backend) []*epicv1.RemoteEndpoint {
	objects := make([]*epicv1.RemoteEndpoint, len(backends))
	for i, b := range backends {
		if objects[i] = b.object; b.object == nil {
			objects[i] = remoteEndpointAt(cluster, b)
		}
	}
	return objects
}

func addressesOf(backends []backend) []netip.AddrPort {
	addresses := make([]netip.AddrPort, len(backends))
	for i, b := range backends {
		addresses[i] = b.address
	}
	return addresses
}

// servicePort returns the port of a Service to which a public port goes.
func servicePort(namespace, service string, port epicv1.PublicPort) endpoints.ServicePort {
	target, given := targetOf(port)
	return endpoints.ServicePort{
		Service:  frontend.Name{Namespace: namespace, Name: service},
		Protocol: protocolOf(port.Protocol), Port: target, OrOnly: !given,
	}
}

func targetOf(port epicv1.PublicPort) (target intstr.IntOrString, given bool) {
	if port.TargetPort.IntVal == 0 && port.TargetPort.StrVal == "" {
		return intstr.FromInt32(port.Port), false
	}
	return port.TargetPort, true
}
