package provision

import (
	"cmp"

	"k8s.io/utils/ptr"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// Overlay returns base with each field that over sets replaced. It goes into
// drain, service and proxyProtocol field by field. Either may be nil, and the
// result shares memory with both.
func Overlay(base, over *pennantv1.Proxies) pennantv1.Proxies {
	b, o := ptr.Deref(base, pennantv1.Proxies{}), ptr.Deref(over, pennantv1.Proxies{})
	return pennantv1.Proxies{
		Image:                     cmp.Or(o.Image, b.Image),
		ImagePullSecrets:          listOr(o.ImagePullSecrets, b.ImagePullSecrets),
		Resources:                 cmp.Or(o.Resources, b.Resources),
		Workers:                   cmp.Or(o.Workers, b.Workers),
		NodeSelector:              mapOr(o.NodeSelector, b.NodeSelector),
		Tolerations:               listOr(o.Tolerations, b.Tolerations),
		Affinity:                  cmp.Or(o.Affinity, b.Affinity),
		TopologySpreadConstraints: listOr(o.TopologySpreadConstraints, b.TopologySpreadConstraints),
		PriorityClassName:         cmp.Or(o.PriorityClassName, b.PriorityClassName),
		Drain:                     merge(b.Drain, o.Drain, overlayDrain),
		Service:                   merge(b.Service, o.Service, overlayService),
		ProxyProtocol:             merge(b.ProxyProtocol, o.ProxyProtocol, overlayProxyProtocol),
	}
}

func overlayDrain(b, o *pennantv1.Drain) *pennantv1.Drain {
	return &pennantv1.Drain{
		DelaySeconds:   cmp.Or(o.DelaySeconds, b.DelaySeconds),
		TimeoutSeconds: cmp.Or(o.TimeoutSeconds, b.TimeoutSeconds),
	}
}

func overlayService(b, o *pennantv1.Service) *pennantv1.Service {
	return &pennantv1.Service{
		Type:                     cmp.Or(o.Type, b.Type),
		Annotations:              mapOr(o.Annotations, b.Annotations),
		ExternalTrafficPolicy:    cmp.Or(o.ExternalTrafficPolicy, b.ExternalTrafficPolicy),
		LoadBalancerClass:        cmp.Or(o.LoadBalancerClass, b.LoadBalancerClass),
		IPFamilyPolicy:           cmp.Or(o.IPFamilyPolicy, b.IPFamilyPolicy),
		LoadBalancerSourceRanges: listOr(o.LoadBalancerSourceRanges, b.LoadBalancerSourceRanges),
	}
}

func overlayProxyProtocol(b, o *pennantv1.ProxyProtocol) *pennantv1.ProxyProtocol {
	return &pennantv1.ProxyProtocol{
		FromClients: cmp.Or(o.FromClients, b.FromClients),
		ToBackends:  cmp.Or(o.ToBackends, b.ToBackends),
	}
}

func merge[T any](base, over *T, both func(base, over *T) *T) *T {
	if base == nil || over == nil {
		return cmp.Or(over, base)
	}
	return both(base, over)
}

// An empty list or map is set: it is how a member takes back its group's.

func listOr[T any](over, base []T) []T {
	if over != nil {
		return over
	}
	return base
}

func mapOr(over, base map[string]string) map[string]string {
	if over != nil {
		return over
	}
	return base
}
