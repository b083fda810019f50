package bench_test

import (
	"fmt"
	"net/netip"
	"os"
	"testing"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/test/testenv"
)

const servicesEachNode = 25

// peerCluster is an API server with no Pennant. Its first Services are the apps of the cluster
// that reads it. The rest are in the same namespaces, so that no namespace can be passed over.
type peerCluster struct {
	*testenv.APIServer
	apps, services, global int
}

func newPeer(b *testing.B, apps int) *peerCluster {
	p := &peerCluster{APIServer: testenv.ClusterWithoutCRDs(b), apps: apps}
	createNamespaces(b, p.APIServer, apps)
	return p
}

func (p *peerCluster) namespace(a app) string { return (a % app(p.apps)).namespace() }

func (p *peerCluster) service(a app, global bool) *corev1.Service {
	service := a.service()
	if service.Namespace = p.namespace(a); global {
		service.Labels[endpoints.GlobalKey] = "true"
	}
	return service
}

// slice has other addresses than the app's own, since a cluster is sent each address only once.
func (p *peerCluster) slice(a app, change int) *discoveryv1.EndpointSlice {
	slice := a.slice(change)
	slice.Namespace = p.namespace(a)
	for i := min(change, 1); i < endpointsEach; i++ {
		slice.Endpoints[i].Addresses[0] = netip.AddrFrom4([4]byte{10, byte(100 + i), byte(a >> 8), byte(a)}).String()
	}
	return slice
}

// grow adds Services, with their endpoints and Nodes, until there are so many. Only the apps are global.
func (p *peerCluster) grow(b *testing.B, services int) {
	load(b, p.APIServer, services-p.services, func(i int) []client.Object {
		a := app(p.services + i)
		objects := []client.Object{p.service(a, a < app(p.apps)), p.slice(a, 0)}
		if a%servicesEachNode == 0 {
			objects = append(objects, &corev1.Node{ObjectMeta: metav1.ObjectMeta{
				Name: fmt.Sprintf("node-%03d.example.internal", a/servicesEachNode), Labels: map[string]string{corev1.LabelTopologyZone: "zone-a"},
			}})
		}
		return objects
	})
	p.services, p.global = services, p.apps
}

// share makes more of its Services global, until so many are.
func (p *peerCluster) share(b *testing.B, global int) {
	for ; p.global < global; p.global++ {
		must(b, p.Client.Patch(b.Context(), p.service(app(p.global), true), client.Merge))
	}
}

// register gives home a Cluster for itself, or for another with an administrator's kubeconfig.
func register(b *testing.B, home *testenv.APIServer, name string, cluster *testenv.APIServer) {
	var system corev1.Namespace
	must(b, cluster.Client.Get(b.Context(), client.ObjectKey{Name: metav1.NamespaceSystem}, &system))
	object := &clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: clusterv1.ClusterSpec{ClusterID: system.UID}}
	if cluster != home {
		kubeconfig, err := os.ReadFile(cluster.Kubeconfig)
		must(b, err)
		secret := &corev1.Secret{ObjectMeta: inDefault(name), Type: clusterv1.SecretType, Data: map[string][]byte{clusterv1.KubeconfigKey: kubeconfig}}
		must(b, home.Client.Create(b.Context(), secret))
		object.Spec.AuthInfo.SecretRef = clusterv1.NamespacedName{Namespace: secret.Namespace, Name: secret.Name}
	}
	must(b, home.Client.Create(b.Context(), object))
}
