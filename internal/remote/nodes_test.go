package remote

import (
	"fmt"
	"strings"
	"testing"
	"unique"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
)

func TestPlatformsAreToldApart(t *testing.T) {
	const kubeadm, openShift = "kubeadm.alpha.kubernetes.io/cri-socket", "node.openshift.io/os_id"
	for _, test := range []struct{ providerID, label, annotation, want string }{
		{"aws:///eu-west-1a/i-1", "", "", "amazon EKS"},
		{"aws:///i-1", "", kubeadm, "amazon"},
		{"aws:///i-1", openShift, "", "amazon OPENSHIFT"},
		{"aws:///i-1", "nodepool.banzaicloud.io/name", kubeadm, "amazon PKE"},
		{"", "nodepool.banzaicloud.io/name", "", ""},
		{"gce://p/z/n", "cloud.google.com/gke-nodepool", "", "google GKE"},
		{"gce://p/z/n", "agentpool", "", "google"},
		{"azure:///s/1", "agentpool", "", "azure AKS"},
		{"azure:///s/1", "cloud.google.com/gke-nodepool", "", "azure"},
		{"kind://docker/a/b", "", kubeadm, "kind KIND"},
		{"vsphere://1", "", "", "vsphere"},
		{"vsphere://1", "iks.intersight.cisco.com/version", "", "cisco IKS"},
		{"", "", "rke.cattle.io/internal-ip", "RKE"},
		{"k3s://n", "", "k3s.io/hostname", "K3S"},
		{"metal://1", "", "", ""},
	} {
		got := traitsOf(&corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{test.label: "x"}, Annotations: map[string]string{test.annotation: "x"}},
			Spec:       corev1.NodeSpec{ProviderID: test.providerID},
		})
		if got := strings.TrimSpace(got.provider + " " + got.distribution); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestThePlatformIsTheFirstNodesAndTheRestIsFromAll(t *testing.T) {
	all := nodes{byName: map[types.NamespacedName]node{}}
	for i, given := range [][4]string{{"aws:///1", "west", "west-2", "v1.34.1"}, {"gce://2", "east", "east-1", "v1.33.0"}, {"", "west", "", "v1.34.1"}} {
		n := &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"topology.kubernetes.io/region": given[1], "topology.kubernetes.io/zone": given[2]}},
			Spec:       corev1.NodeSpec{ProviderID: given[0], PodCIDRs: []string{fmt.Sprintf("10.1.%d.0/24", i), "fd00::/64"}},
			Status: corev1.NodeStatus{
				NodeInfo: corev1.NodeSystemInfo{KubeletVersion: given[3]}, Addresses: []corev1.NodeAddress{{Address: "172.16.0.9"}, {Address: "host"}, {Address: "fd00::9"}},
			},
		}
		all.byName[types.NamespacedName{Name: fmt.Sprint("node-", i)}] = node{unique.Make(traitsOf(n)), rangesOf(n)}
	}
	got, reserved := all.describe("v1.34.3", []string{"10.0.0.0/16"})
	want := clusterv1.ClusterMetadata{
		Provider: "amazon", Distribution: "EKS", Version: "v1.34.3", KubeletVersions: []string{"v1.33.0", "v1.34.1"},
		Locality: &clusterv1.Locality{Region: "east, west", Regions: []string{"east", "west"}, Zones: []string{"east-1", "west-2"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
	if got, want := fmt.Sprint(reserved), "[10.0.0.0/16 10.1.0.0/24 10.1.1.0/24 10.1.2.0/24 172.16.0.9/32]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
