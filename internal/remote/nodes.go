package remote

import (
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"unique"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
)

// traits are interned: most Nodes of a cluster have the same.
type traits struct {
	provider, distribution, region, zone, kubelet, kubeProxy string
}

type node struct {
	traits unique.Handle[traits]
	ranges []netip.Prefix
}

// nodes is what is kept of a cluster's Nodes. A cluster that does not show them has none.
type nodes struct {
	answered chan struct{}

	mu     sync.Mutex
	byName map[types.NamespacedName]node
}

func (all *nodes) follow(s *session, withRanges bool) {
	all.answered = make(chan struct{})
	answer := sync.OnceFunc(func() { close(all.answered) })
	s.running.Go(func() {
		mirror[*corev1.Node, node]{
			server: s.server, newList: func() client.ObjectList { return &corev1.NodeList{} },
			summarize: func(n *corev1.Node) (node, bool) {
				if withRanges {
					return node{unique.Make(traitsOf(n)), rangesOf(n)}, true
				}
				return node{traits: unique.Make(traitsOf(n))}, true
			},
			replaced: func(listed map[types.NamespacedName]node) {
				all.mu.Lock()
				defer all.mu.Unlock()
				all.byName = listed
				answer()
			},
			changed: func(name types.NamespacedName, n node, present bool) {
				all.mu.Lock()
				defer all.mu.Unlock()
				if delete(all.byName, name); present {
					all.byName[name] = n
				}
			},
			failed: func(err error) {
				all.mu.Lock()
				defer all.mu.Unlock()
				if apierrors.IsForbidden(err) {
					all.byName = map[types.NamespacedName]node{}
				}
				answer()
			},
		}.run(s.ctx)
	})
}

func (all *nodes) areKnown() bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byName != nil
}

var providers = map[string]string{"aws": "amazon", "azure": "azure", "gce": "google", "kind": "kind", "vsphere": "vsphere"}

func traitsOf(n *corev1.Node) traits {
	scheme, _, _ := strings.Cut(n.Spec.ProviderID, "://")
	t := traits{
		provider: providers[scheme], region: n.Labels[corev1.LabelTopologyRegion], zone: n.Labels[corev1.LabelTopologyZone],
		kubelet:   n.Status.NodeInfo.KubeletVersion,
		kubeProxy: n.Status.NodeInfo.KubeProxyVersion, //nolint:staticcheck // Older clusters still report it.
	}
	if t.provider == "vsphere" && metav1.HasLabel(n.ObjectMeta, "iks.intersight.cisco.com/version") {
		t.provider = "cisco"
	}
	t.distribution = distributionOf(n.ObjectMeta, t.provider)
	return t
}

func distributionOf(node metav1.ObjectMeta, provider string) string {
	kubeadm, openShift := metav1.HasAnnotation(node, "kubeadm.alpha.kubernetes.io/cri-socket"), metav1.HasLabel(node, "node.openshift.io/os_id")
	annotatedBy := func(prefix string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(node.Annotations)), func(key string) bool { return strings.HasPrefix(key, prefix) })
	}
	switch {
	case provider == "amazon" && !kubeadm && !openShift:
		return "EKS"
	case kubeadm && metav1.HasLabel(node, "nodepool.banzaicloud.io/name"):
		return "PKE"
	case provider == "google" && metav1.HasLabel(node, "cloud.google.com/gke-nodepool"):
		return "GKE"
	case provider == "azure" && metav1.HasLabel(node, "agentpool"):
		return "AKS"
	case provider == "kind":
		return "KIND"
	case provider == "cisco":
		return "IKS"
	case openShift:
		return "OPENSHIFT"
	case annotatedBy("rke.cattle.io/"):
		return "RKE"
	case annotatedBy("k3s.io/"):
		return "K3S"
	}
	return ""
}

func rangesOf(n *corev1.Node) []netip.Prefix {
	texts := append([]string{n.Spec.PodCIDR}, n.Spec.PodCIDRs...)
	for _, address := range n.Status.Addresses {
		texts = append(texts, address.Address+"/32")
	}
	return ipv4Ranges(texts)
}

func ipv4Ranges(texts []string) (ranges []netip.Prefix) {
	for _, text := range texts {
		if prefix, err := netip.ParsePrefix(text); err == nil && prefix.Addr().Is4() {
			ranges = append(ranges, prefix.Masked())
		}
	}
	return ranges
}

// describe takes the platform from the Node whose name comes first.
func (all *nodes) describe(version string, serviceRanges []string) (m clusterv1.ClusterMetadata, reserved []netip.Prefix) {
	all.mu.Lock()
	defer all.mu.Unlock()
	m.Version, reserved = version, ipv4Ranges(serviceRanges)
	first, distinct := "", map[traits]bool{}
	for name, n := range all.byName {
		t := n.traits.Value()
		if first == "" || name.Name < first {
			first, m.Provider, m.Distribution = name.Name, t.provider, t.distribution
		}
		distinct[t], reserved = true, append(reserved, n.ranges...)
	}
	values := func(of func(traits) string) []string {
		var found []string
		for t := range distinct {
			if of(t) != "" {
				found = append(found, of(t))
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(found)))
	}
	m.KubeletVersions, m.KubeProxyVersions = values(func(t traits) string { return t.kubelet }), values(func(t traits) string { return t.kubeProxy })
	if regions, zones := values(func(t traits) string { return t.region }), values(func(t traits) string { return t.zone }); len(regions)+len(zones) > 0 {
		m.Locality = &clusterv1.Locality{Region: strings.Join(regions, ", "), Regions: regions, Zones: zones}
	}
	slices.SortFunc(reserved, netip.Prefix.Compare)
	return m, slices.Compact(reserved)
}
