package mesh

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// group is a NodeGroup.
type group struct {
	owner fleet.Owner
	mesh  frontend.Name
	names provision.Names
	zone  string
	settings
	ipv6       bool
	header     model.ProxyHeader
	toBackends model.ProxyProtocol

	// joined says that its Mesh admits it. One that has not is served nothing, so that it holds no key.
	joined bool
	// workload is nil if there is a fault. One that has joined then keeps its Pods as they are.
	workload *provision.Workload
	fault    status.Fault
	// public has the addresses at which peers can reach it.
	public []netip.AddrPort
}

func meshOf(g *meshv1.NodeGroup) frontend.Name {
	return frontend.Name{Namespace: cmp.Or(g.Spec.Mesh.Namespace, g.Namespace), Name: g.Spec.Mesh.Name}
}

// baseName starts with that of the Mesh.
func baseName(g *meshv1.NodeGroup) string { return nameOf(g, "") }

func nameOf(g *meshv1.NodeGroup, suffix string) string {
	name := g.Name
	if !strings.HasPrefix(name, g.Spec.Mesh.Name) {
		name = g.Spec.Mesh.Name + "-" + name
	}
	if len(validation.IsDNS1035Label(name+suffix)) > 0 {
		return provision.Naming{Prefix: groupKind + "-", Suffix: suffix}.Of(name)
	}
	return name + suffix
}

func readGroups(
	b *frontend.Builder, objects *graph.Collection[frontend.Name, *meshv1.NodeGroup], meshes *graph.Collection[frontend.Name, *mesh],
) *graph.Collection[fleet.ID, *group] {
	catalogue, services := b.Endpoints(), frontend.WatchLabelled(b, &corev1.Service{}, provision.OwnerKindLabel)
	return graph.FlatMap(objects, graph.Deep, func(r *graph.Reader, name frontend.Name, object *meshv1.NodeGroup) map[fleet.ID]*group {
		g := &group{
			owner: fleet.Owner{APIVersion: meshv1.GroupVersion.String(), Kind: "NodeGroup", Namespace: name.Namespace, Name: name.Name, UID: object.UID},
			mesh:  meshOf(object), names: provision.Names{Base: baseName(object)}, zone: cmp.Or(object.Labels[meshv1.ZoneLabel], provision.LabelValue(name.Name)),
		}
		exposed := exposureOf(&object.Spec) != nil
		if exposed {
			g.names.Service = nameOf(object, "-public")
		}
		m, _ := meshes.Get(r, g.mesh)
		if g.fault = g.admission(m); !g.fault.Exists() {
			service, exists := services.Get(r, frontend.Name{Namespace: name.Namespace, Name: cmp.Or(g.names.Service, g.names.Base)})
			if !exists || !provision.BelongsTo(service, g.owner) {
				service = &corev1.Service{}
			}
			g.joined, g.ipv6 = true, catalogue.PrefersIPv6(r) || slices.Contains(service.Spec.IPFamilies, corev1.IPv6Protocol)
			if g.fault = g.read(object, m); exposed {
				g.public = g.publicAddresses(service)
			}
		}
		return map[fleet.ID]*group{g.owner.ID(): g}
	})
}

func (g *group) admission(m *mesh) status.Fault {
	switch {
	case g.mesh.Name == "":
		return status.Faultf(status.ReasonInvalidSpec, "spec.mesh.name: Required value")
	case m == nil || m.barred:
		return status.Faultf("MeshNotFound", "spec.mesh: Mesh %s does not exist, or is not in an administrator's namespace", g.mesh)
	case g.mesh.Namespace != g.owner.Namespace && !slices.Contains(m.guests, g.owner.Namespace):
		return status.Faultf(reasonNotPermitted, "spec.mesh: the annotation %s of Mesh %s does not list this namespace", meshv1.GroupNamespacesAnnotation, g.mesh)
	}
	return status.Fault{}
}

func (g *group) read(object *meshv1.NodeGroup, m *mesh) status.Fault {
	var faults field.ErrorList
	g.settings, faults = settingsOf(&object.Spec, &m.spec, specPath)
	if g.ipv6 = g.ipv6 && !g.noIPv6; len(faults) > 0 {
		// The gateway goes on, and with it the policy.
		g.metrics, g.dns = model.Socket{}, model.Socket{}
	}
	w := g.workloadOf(object, m)
	g.toBackends = frontend.ToBackends(w.Proxies.ProxyProtocol)
	if ptr.Deref(ptr.Deref(w.Proxies.ProxyProtocol, pennantv1.ProxyProtocol{}).FromClients, false) {
		g.header = model.RequireProxyHeader
	}
	if err := cmp.Or(provision.Summarize(faults), provision.Validate(*w)); err != nil {
		return status.Faultf(status.ReasonInvalidSpec, "%v", err)
	}
	refusal := refusalOf(&object.Spec, specPath)
	if !refusal.Exists() {
		g.workload = w
	}
	return refusal
}

func envoyImage(image string) string {
	if image == originalImage {
		return ""
	}
	return image
}

func (g *group) workloadOf(object *meshv1.NodeGroup, m *mesh) *provision.Workload {
	spec := &object.Spec
	pods := ptr.Deref(spec.Cluster, meshv1.NodeGroupClusterConfig{})
	own := &pennantv1.Proxies{
		Image: envoyImage(spec.Image), NodeSelector: pods.NodeSelector, Affinity: pods.Affinity, Tolerations: pods.Tolerations,
		TopologySpreadConstraints: pods.TopologySpreadConstraints, ImagePullSecrets: pods.ImagePullSecrets, Service: &pennantv1.Service{Type: corev1.ServiceTypeClusterIP},
	}
	usual := &pennantv1.Proxies{Image: envoyImage(m.spec.Image), Service: &pennantv1.Service{}}
	w := &provision.Workload{
		Replicas: ptr.Deref(spec.Replicas, 1), IPv6: g.ipv6, PodAnnotations: pods.PodAnnotations,
		Ports: []provision.Port{{Name: "grpc", Number: int32(g.port)}},
		Labels: merged(inherited(object.Labels), m.Labels, map[string]string{
			meshv1.GroupNameLabel: provision.LabelValue(object.Name), meshv1.GroupNamespaceLabel: object.Namespace, meshv1.ZoneLabel: g.zone,
		}),
		Container: provision.Container{Resources: pods.Resources, Args: []string{"--log-level", cmp.Or(g.logLevel, "info"), "--service-zone", g.zone}},
		Extras: &provision.Extras{
			PullPolicy: pods.ImagePullPolicy, HostNetwork: pods.HostNetwork, Preemption: pods.PreemptionPolicy, Claims: pods.ResourceClaims,
			InitContainers: pods.InitContainers, Containers: pods.AdditionalContainers, Volumes: pods.AdditionalVolumes, Mounts: pods.AdditionalVolumeMounts,
		},
	}
	if exposed := pods.Service; exposed != nil {
		own.Service = &pennantv1.Service{Type: cmp.Or(exposed.Type, corev1.ServiceTypeClusterIP), Annotations: exposed.Annotations}
		if !g.noIPv6 {
			usual.Service.IPFamilyPolicy = corev1.IPFamilyPolicyPreferDualStack
		}
	} else { // Peers are shown no port but that of mutual TLS.
		for _, port := range []provision.Port{{Name: "dns", Protocol: corev1.ProtocolUDP, Number: int32(g.dns.Port)}, {Name: "metrics", Number: int32(g.metrics.Port)}} {
			if port.Number != 0 {
				w.Ports = append(w.Ports, port)
			}
		}
	}
	w.Proxies = provision.Overlay(new(provision.Overlay(usual, spec.Proxies)), own)
	return w
}

// publicAddresses are the one that the spec advertises, or else those of a load balancer, or else the cluster IPs that are not private.
func (g *group) publicAddresses(service *corev1.Service) (public []netip.AddrPort) {
	if g.advertised.IsValid() {
		return []netip.AddrPort{g.advertised}
	}
	for _, balancer := range service.Status.LoadBalancer.Ingress {
		if ip, err := netip.ParseAddr(balancer.IP); err == nil {
			public = append(public, netip.AddrPortFrom(ip, g.port))
		}
	}
	if len(public) > 0 {
		return public
	}
	for _, text := range service.Spec.ClusterIPs {
		if ip, err := netip.ParseAddr(text); err == nil && !ip.IsPrivate() {
			public = append(public, netip.AddrPortFrom(ip, g.port))
		}
	}
	return public
}

func fleetsOf(groups *graph.Collection[fleet.ID, *group]) *graph.Collection[fleet.ID, frontend.Fleet] {
	return graph.Map(groups, graph.Deep, func(_ *graph.Reader, id fleet.ID, g *group) (frontend.Fleet, bool) {
		return frontend.Fleet{
			Owner: g.owner, Names: g.names, Workload: g.workload,
			Counter: status.OwnSlot(id),
		}, true
	})
}
