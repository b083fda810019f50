package epic

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
)

const memberKind = "loadbalancer"

// group is an LBServiceGroup less its status, which changes with every snapshot.
type group struct {
	generation int64
	spec       *epicv1.LBServiceGroupSpec
	template   revision.Revision
}

func readGroups(objects *graph.Collection[frontend.Name, *epicv1.LBServiceGroup]) *graph.Collection[frontend.Name, group] {
	return graph.Map(objects, graph.Deep, func(_ *graph.Reader, _ frontend.Name, g *epicv1.LBServiceGroup) (group, bool) {
		return group{generation: g.Generation, spec: &g.Spec, template: revisionOf(g.Spec.EnvoyTemplate)}, true
	})
}

// revisionOf returns the zero revision for the built-in template.
func revisionOf(template *marin3rv1alpha1.EnvoyConfigSpec) revision.Revision {
	if template == nil {
		return revision.Revision{}
	}
	content, _ := json.Marshal(template) // it was decoded from JSON
	return revision.New(frontEndName, content)
}

// recipe is all that a member's listeners and clusters are made from.
type recipe struct {
	epicv1.LastGood
	template string // the content of the revision
}

// member is a LoadBalancer with its group's settings filled in.
type member struct {
	owner           fleet.Owner
	group           frontend.Name
	groupGeneration int64
	followsTemplate bool // that of its group
	fault           status.Fault

	wanted   *recipe // nil if the spec cannot be used
	lastGood *recipe
	workload *provision.Workload // less its ports, which follow what is served
}

// slot is the member's place in its group.
func (m member) slot() status.Slot { return status.Slot{Object: m.group, Key: m.owner.Name} }

// recipes returns what the member may serve, best first. The middle one lets
// edits of ports and upstreams through while the template is bad.
func (m member) recipes() []*recipe {
	var mixed *recipe
	if m.wanted != nil && m.lastGood != nil {
		mixed = &recipe{m.wanted.LastGood, m.lastGood.template}
		mixed.Revision = m.lastGood.Revision
	}
	return slices.DeleteFunc([]*recipe{m.wanted, mixed, m.lastGood}, func(r *recipe) bool { return r == nil })
}

func readMembers(
	objects *graph.Collection[frontend.Name, *epicv1.LoadBalancer], groups *graph.Collection[frontend.Name, group],
	revisions *revision.Store, catalogue *endpoints.Catalogue,
) *graph.Collection[fleet.ID, member] {
	return graph.FlatMap(objects, graph.Deep, func(r *graph.Reader, name frontend.Name, lb *epicv1.LoadBalancer) map[fleet.ID]member {
		m := member{
			owner: fleet.Owner{
				APIVersion: epicv1.GroupVersion.String(), Kind: "LoadBalancer",
				Namespace: name.Namespace, Name: name.Name, UID: lb.UID,
			},
			group: frontend.Name{Namespace: name.Namespace, Name: lb.Labels[epicv1.GroupLabel]},
		}
		if last := lb.Status.LastGood; last != nil {
			stored, exists := revisions.Find(r, frontend.Name{Namespace: name.Namespace, Name: last.Revision})
			if exists || last.Revision == "" {
				m.lastGood = &recipe{*last, stored.Content}
			}
		}
		switch g, exists := groups.Get(r, m.group); {
		case m.group.Name == "":
			m.fault = status.Faultf("GroupNotFound", "metadata.labels: %s must name an LBServiceGroup", epicv1.GroupLabel)
		case !exists:
			m.fault = status.Faultf("GroupNotFound", "LBServiceGroup %s does not exist", m.group)
		default:
			m.readSpec(&lb.Spec, g, catalogue.PrefersIPv6(r))
		}
		if lb.DeletionTimestamp != nil {
			m.workload = nil // or each child that the garbage collector deletes would be made again
		}
		return map[fleet.ID]member{fleetOf(name): m}
	})
}

func (m *member) readSpec(spec *epicv1.LoadBalancerSpec, g group, clusterPrefersIPv6 bool) {
	m.groupGeneration, m.followsTemplate = g.generation, spec.EnvoyTemplate == nil
	if m.fault = checkPorts(spec.PublicPorts); m.fault.Exists() {
		return
	}
	workload := workloadOf(m.owner, spec, g.spec, clusterPrefersIPv6)
	if err := provision.Validate(*withPorts(workload, spec.PublicPorts)); err != nil {
		m.fault = status.Faultf(status.ReasonInvalidSpec, "spec, with the settings of LBServiceGroup %s: %v", m.group, err)
		return
	}
	template := g.template
	if !m.followsTemplate {
		template = revisionOf(spec.EnvoyTemplate)
	}
	m.workload = workload
	m.wanted = &recipe{template: template.Content, LastGood: epicv1.LastGood{
		Revision: template.Name, Forwarding: spec.Forwarding, ProxyProtocol: workload.Proxies.ProxyProtocol, IPv6: workload.IPv6,
	}}

	clusters := unique(spec.UpstreamClusters)
	if len(clusters) > 1 && !g.spec.CanBeShared {
		m.fault = status.Faultf("NotShareable",
			"spec.upstream-clusters: has %d clusters, but LBServiceGroup %s has can-be-shared: false; only %q is served",
			len(clusters), m.group, clusters[0])
		clusters = clusters[:1]
	}
	m.wanted.UpstreamClusters = clusters
}

func checkPorts(ports []epicv1.PublicPort) status.Fault {
	for i, port := range ports {
		protocol := protocolOf(port.Protocol)
		if protocol != corev1.ProtocolTCP && protocol != corev1.ProtocolUDP {
			return status.Faultf(status.ReasonInvalidSpec, "spec.public-ports[%d].protocol: %q is neither TCP nor UDP", i, port.Protocol)
		}
		if slices.ContainsFunc(ports[:i], func(p epicv1.PublicPort) bool { return p.Port == port.Port && protocolOf(p.Protocol) == protocol }) {
			return status.Faultf(status.ReasonInvalidSpec, "spec.public-ports[%d]: %s port %d is listed twice", i, protocol, port.Port)
		}
	}
	return status.Fault{}
}

func workloadOf(owner fleet.Owner, spec *epicv1.LoadBalancerSpec, g *epicv1.LBServiceGroupSpec, clusterPrefersIPv6 bool) *provision.Workload {
	w := &provision.Workload{
		Replicas:  ptr.Deref(spec.EnvoyReplicaCount, 0),
		Address:   spec.PublicAddress,
		PodLabels: map[string]string{epicv1.LoadBalancerLabel: owner.Name},
		Proxies:   provision.Overlay(g.Proxies, spec.Proxies),
	}
	if w.Replicas < 1 {
		w.Replicas = ptr.Deref(g.EnvoyReplicaCount, 1)
	}
	w.Proxies.Image = cmp.Or(w.Proxies.Image, g.EnvoyImage)
	w.IPv6 = clusterPrefersIPv6 || frontend.IsDualStack(w.Proxies)
	return w
}

func withPorts(workload *provision.Workload, ports []epicv1.PublicPort) *provision.Workload {
	w := *workload
	for _, p := range ports {
		w.Ports = append(w.Ports, provision.Port{
			Name: p.Name, Protocol: protocolOf(p.Protocol), Number: p.Port, NodePort: p.NodePort, AppProtocol: p.AppProtocol,
		})
	}
	return &w
}

func protocolOf(written corev1.Protocol) corev1.Protocol {
	return cmp.Or(corev1.Protocol(strings.ToUpper(string(written))), corev1.ProtocolTCP)
}

// unique drops repeats, and keeps the order.
func unique(names []string) (kept []string) {
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
