package maistra

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
)

const (
	gatewayName = "istio-ingressgateway"
	// gatewayClass keeps the gateway from taking the Ingresses that are meant for the cluster's own controller.
	gatewayClass = "istio"
	// exposeLabel, on a Pod of an isolated member, admits callers from anywhere.
	exposeLabel = "maistra.io/expose-route"
)

func one[T source.Object](object T) map[frontend.Name]T {
	return map[frontend.Name]T{source.NameOf(object): object}
}

func maintainChildren(b *frontend.Builder, o objects, tenants *tenants, m membership) {
	hasMeshes, usualImage := b.Meshes != nil, b.Contact().EnvoyImage
	frontend.Maintain(b, &meshv1.Mesh{}, graph.FlatMap(tenants, graph.Deep, func(_ *graph.Reader, _ string, t *plane) map[frontend.Name]*meshv1.Mesh {
		if !t.ownsMesh || !hasMeshes {
			return nil
		}
		return one(ownMesh(t))
	}))
	frontend.Maintain(b, &operatorv1.Contour{}, graph.FlatMap(tenants, graph.Deep, func(r *graph.Reader, plane string, t *plane) map[frontend.Name]*operatorv1.Contour {
		if t.Gateway == "" {
			return nil
		}
		return one(ownGateway(t, m.namespaces.Need(r, plane), usualImage))
	}))
	// Nothing can be created in a namespace that is being deleted.
	settling := graph.Map(m.seats, graph.Deep, func(_ *graph.Reader, _ frontend.Name, s seat) (seat, bool) { return s, s.isMember() && !s.terminating })
	frontend.Maintain(b, &maistrav1.ServiceMeshMember{}, graph.FlatMap(settling, graph.Deep, func(r *graph.Reader, _ frontend.Name, s seat) map[frontend.Name]*maistrav1.ServiceMeshMember {
		tenant, exists := tenants.Get(r, s.plane)
		if s.joined || !exists {
			return nil
		}
		member := &maistrav1.ServiceMeshMember{ObjectMeta: s.child(maistrav1.DefaultName)}
		member.Annotations = map[string]string{maistrav1.CreatedByAnnotation: creator}
		member.Spec.ControlPlaneRef = maistrav1.ControlPlaneRef{Namespace: s.plane, Name: tenant.owner.Name}
		return one(member)
	}))
	frontend.Maintain(b, &networkingv1.NetworkPolicy{}, graph.FlatMap(settling, graph.Deep, func(r *graph.Reader, _ frontend.Name, s seat) map[frontend.Name]*networkingv1.NetworkPolicy {
		if tenant, exists := tenants.Get(r, s.plane); !exists || !tenant.Isolate {
			return nil
		}
		return isolation(s)
	}))
	frontend.Seed(b, graph.FlatMap(m.namespaces, graph.Deep, func(r *graph.Reader, plane string, names []string) map[frontend.Name]*maistrav1.ServiceMeshMemberRoll {
		name := frontend.Name{Namespace: plane, Name: maistrav1.DefaultName}
		if _, exists := o.rolls.Get(r, name); exists || len(names) == 1 {
			return nil
		}
		return one(&maistrav1.ServiceMeshMemberRoll{ObjectMeta: metav1.ObjectMeta{
			Namespace: plane, Name: name.Name, Annotations: map[string]string{maistrav1.CreatedByAnnotation: creator},
		}})
	}))
}

// child belongs to its namespace, since an owner cannot be in another.
func (s seat) child(name string) metav1.ObjectMeta {
	return fleet.Owner{APIVersion: "v1", Kind: "Namespace", Namespace: s.name, Name: s.name, UID: s.uid}.Child(name)
}

// ownMesh has the schema's defaults, as ownGateway does. Without them, the stored one would always seem to differ.
func ownMesh(t *plane) *meshv1.Mesh {
	m := &meshv1.Mesh{ObjectMeta: t.owner.Child(t.mesh.Name), Spec: meshv1.MeshSpec{
		DefaultNetworkPolicy: meshv1.PolicyAccept, IPv4: "172.16.0.0/12", Issuer: meshv1.IssuerConfig{Create: true, Kind: "Issuer"},
	}}
	m.Annotations = map[string]string{
		meshv1.StandaloneAnnotation: "true", meshv1.TrustDomainAnnotation: cmp.Or(t.TrustDomain, meshv1.DefaultTrustDomain(m.Namespace, m.Name)),
	}
	return m
}

var publishing = map[corev1.ServiceType]operatorv1.PublishingType{
	corev1.ServiceTypeClusterIP: operatorv1.ClusterIPService, corev1.ServiceTypeNodePort: operatorv1.NodePortService,
	corev1.ServiceTypeLoadBalancer: operatorv1.LoadBalancerService,
}

func ownGateway(t *plane, namespaces []string, usualImage string) *operatorv1.Contour {
	amounts := func(list corev1.ResourceList) *pennantv1.ResourceAmounts {
		of := func(name corev1.ResourceName) *resource.Quantity {
			if amount, exists := list[name]; exists {
				return &amount
			}
			return nil
		}
		return &pennantv1.ResourceAmounts{CPU: of(corev1.ResourceCPU), Memory: of(corev1.ResourceMemory), EphemeralStorage: of(corev1.ResourceEphemeralStorage)}
	}
	proxies := &pennantv1.Proxies{ImagePullSecrets: t.Proxy.PullSecrets, Resources: &pennantv1.Resources{Requests: amounts(t.Defaults.Requests), Limits: amounts(t.Defaults.Limits)}}
	if t.Proxy.Image != usualImage { // or it follows the rollout of that one
		proxies.Image = t.Proxy.Image
	}
	c := &operatorv1.Contour{ObjectMeta: t.owner.Child(gatewayName), Spec: operatorv1.ContourSpec{
		Replicas: new(int32(0)), Namespace: operatorv1.NamespaceSpec{Name: t.owner.Namespace}, IngressClassName: gatewayClass, WatchNamespaces: namespaces,
		Envoy: &operatorv1.EnvoyWorkload{WorkloadType: operatorv1.Deployment, Replicas: new(int32(1))}, Proxies: proxies,
	}}
	c.Spec.NetworkPublishing.Envoy = operatorv1.EnvoyNetworkPublishing{
		Type: publishing[t.Gateway], ContainerPorts: []operatorv1.ContainerPort{{Name: "http", PortNumber: 8080}, {Name: "https", PortNumber: 8443}},
		LoadBalancer: operatorv1.LoadBalancerStrategy{Scope: "External", ProviderParameters: operatorv1.ProviderParameters{Type: "AWS"}},
	}
	return c
}

// isolation admits to a member's Pods only the namespaces of its mesh.
func isolation(s seat) map[frontend.Name]*networkingv1.NetworkPolicy {
	all := map[frontend.Name]*networkingv1.NetworkPolicy{}
	add := func(name string, pods map[string]string, from ...networkingv1.NetworkPolicyPeer) {
		all[frontend.Name{Namespace: s.name, Name: name}] = &networkingv1.NetworkPolicy{ObjectMeta: s.child(name), Spec: networkingv1.NetworkPolicySpec{
			PodSelector: metav1.LabelSelector{MatchLabels: pods}, PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress: []networkingv1.NetworkPolicyIngressRule{{From: from}},
		}}
	}
	add("istio-mesh", nil, networkingv1.NetworkPolicyPeer{NamespaceSelector: &metav1.LabelSelector{
		MatchLabels: map[string]string{maistrav1.MemberOfLabel: s.plane},
		// Only beside this label is a false claim of membership taken off again.
		MatchExpressions: []metav1.LabelSelectorRequirement{{Key: injectLabel, Operator: metav1.LabelSelectorOpExists}},
	}})
	add("istio-expose-route", map[string]string{exposeLabel: "true"})
	return all
}
