package dataplane

import (
	"cmp"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
)

// pod is what is kept of one that has been injected. It is zero once the Pod has ended.
type pod struct {
	endpoints.Sidecar
	name, kind string
	ready      bool
}

func summarize(object *corev1.Pod) pod {
	kind, phase := object.Labels[inject.KindLabel], object.Status.Phase
	if kind != inject.Sidecar && kind != inject.GRPCClient || phase == corev1.PodSucceeded || phase == corev1.PodFailed {
		return pod{}
	}
	p := pod{name: object.Name, kind: kind, Sidecar: endpoints.Sidecar{
		Created: object.CreationTimestamp.Time, Account: cmp.Or(object.Spec.ServiceAccountName, "default"),
		Bare: append(inject.StatusOf(object).BareInbound, agent.StatusPort, agent.MetricsPort),
	}}
	for _, address := range object.Status.PodIPs {
		if ip, err := netip.ParseAddr(address.IP); err == nil {
			p.IPs = append(p.IPs, ip)
		}
	}
	p.ready = object.DeletionTimestamp == nil && slices.ContainsFunc(object.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
	return p
}

func fleetOf(name frontend.Name, p pod) []fleet.ID {
	if p.kind == "" {
		return nil
	}
	return []fleet.ID{{Kind: p.kind, Namespace: name.Namespace, Name: p.Account}}
}

func sidecarsOf(pods *graph.Collection[frontend.Name, pod]) *graph.Index[endpoints.PodAddress, frontend.Name, endpoints.Sidecar] {
	sidecars := graph.Map(pods, graph.Deep, func(_ *graph.Reader, _ frontend.Name, p pod) (endpoints.Sidecar, bool) {
		return p.Sidecar, p.kind == inject.Sidecar
	})
	return graph.NewIndex(sidecars, func(name frontend.Name, s endpoints.Sidecar) (addresses []endpoints.PodAddress) {
		for _, ip := range s.IPs {
			addresses = append(addresses, endpoints.PodAddress{Namespace: name.Namespace, IP: ip})
		}
		return addresses
	})
}

// planesWithIPv6 goes by the Pods, since a listener of that family would be rejected on a node whose kernel lacks it.
func (t translator) planesWithIPv6(pods *graph.Collection[frontend.Name, pod]) *graph.Collection[string, struct{}] {
	namespaces := graph.Distinct(pods, func(name frontend.Name, p pod) []string {
		if !slices.ContainsFunc(p.IPs, netip.Addr.Is6) {
			return nil
		}
		return []string{name.Namespace}
	})
	homes := graph.Map(namespaces, graph.Same, func(r *graph.Reader, namespace string, _ struct{}) (Home, bool) { return t.Homes.Get(r, namespace) })
	return graph.Distinct(homes, func(_ string, home Home) []string { return []string{home.Plane} })
}
