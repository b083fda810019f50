package bench_test

import (
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const planeNamespace, planeName = "mesh-system", "basic"

// serviceMesh is an API server with one strict control plane, whose members have so
// many apps, and a pennant serve with the lease, the webhooks and mutual TLS.
type serviceMesh struct {
	*testenv.APIServer
	pennant       *testenv.Replica
	profiles      string
	authority     *pki.Authority
	members       map[string]types.UID
	apps, changes int

	// accounts is how many the Pods of all the apps have between them.
	accounts int
	sidecars *sidecars
}

func newServiceMesh(b *testing.B, apps int) *serviceMesh {
	m := &serviceMesh{APIServer: testenv.Cluster(b), apps: apps, profiles: testenv.Loopback(testkit.FreePort(b)), members: map[string]types.UID{}}
	createNamespaces(b, m.APIServer, apps)
	must(b, m.Client.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: planeNamespace}}))
	m.pennant = m.StartWithWebhooks(b, "--leader-elect=true", "--log-level", "info", "--pprof-address", m.profiles)
	m.authority = pki.NewAuthority(frontend.DefaultNamespace, slog.Default())
	m.authority.Observe(m.AwaitSecret(b, frontend.DefaultNamespace, pki.SecretName))
	load(b, m.APIServer, apps, func(i int) []client.Object { return []client.Object{app(i).balancedService(), app(i).slice(0)} })

	_, err := m.Apply(b, planeNamespace, `{apiVersion: maistra.io/v1, kind: ServiceMeshControlPlane, metadata: {name: `+planeName+`},
  spec: {istio: {global: {mtls: {enabled: true}}, gateways: {istio-ingressgateway: {enabled: false}}}}}`)
	must(b, err)
	roll := &maistrav1.ServiceMeshMemberRoll{ObjectMeta: metav1.ObjectMeta{Namespace: planeNamespace, Name: maistrav1.DefaultName}}
	for a := app(0); a < app(apps); a += appsEachNamespace {
		roll.Spec.Members = append(roll.Spec.Members, a.namespace())
	}
	must(b, m.Client.Create(b.Context(), roll))
	for _, name := range roll.Spec.Members {
		m.members[name] = testenv.Await(b, m.APIServer, "", name, &corev1.Namespace{}, func(n *corev1.Namespace) error {
			if n.Labels[maistrav1.MemberOfLabel] == "" {
				return fmt.Errorf("%s is no member", name)
			}
			return nil
		}).UID
	}
	m.sidecars = newSidecars(m.pennant.XDS, apps)
	b.Cleanup(func() { m.sidecars.stop() })
	return m
}

// balancedService has an address, and so a cluster and a filter chain in every sidecar.
func (a app) balancedService() *corev1.Service {
	service := a.service()
	service.Spec.ClusterIP = netip.AddrFrom4([4]byte{10, 96, byte(1 + a>>7), byte(1 + a%128)}).String()
	return service
}

// begin leaves no Pod, and starts a process that has seen none.
func (m *serviceMesh) begin(b *testing.B, accounts int) {
	if m.accounts = accounts; m.sidecars.count == 0 {
		return
	}
	m.sidecars.stop()
	m.pennant.Stop(time.Minute)
	for name := range m.members {
		must(b, m.Client.DeleteAllOf(b.Context(), &corev1.Pod{}, client.InNamespace(name)))
	}
	m.pennant.Start()
	m.sidecars = newSidecars(m.pennant.XDS, m.apps)
}

// accountOf gives neighbours the same one. No two shapes have a name in common, so neither finds its certificates issued.
func (m *serviceMesh) accountOf(a app) string {
	return fmt.Sprintf("account-%d-of-%d", int(a)*m.accounts/m.apps, m.accounts)
}

// runPod has an app's Pod injected, and gives it the status that a kubelet would. It is one of the Service's endpoints.
func (m *serviceMesh) runPod(b *testing.B, a app) error {
	endpoint := a.slice(0).Endpoints[1]
	pod := &corev1.Pod{ObjectMeta: a.meta(), Spec: corev1.PodSpec{ServiceAccountName: m.accountOf(a), Containers: []corev1.Container{{
		Name: "app", Image: "registry.example.com/app:1", Ports: []corev1.ContainerPort{{Name: "http", ContainerPort: 8080}},
	}}}}
	pod.Name, pod.Labels["sidecar.istio.io/inject"] = endpoint.TargetRef.Name, "true"
	if err := m.Client.Create(b.Context(), pod); err != nil {
		return err
	}
	pod.Status.Phase, pod.Status.PodIP, pod.Status.PodIPs = corev1.PodRunning, endpoint.Addresses[0], []corev1.PodIP{{IP: endpoint.Addresses[0]}}
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	return m.Client.Status().Update(b.Context(), pod)
}

// grow adds Pods and their sidecars until there are so many, and waits until status says that all are up to date.
func (m *serviceMesh) grow(b *testing.B, count int) {
	var pods errgroup.Group
	pods.SetLimit(16)
	for a := app(m.sidecars.count); a < app(count); a++ {
		pods.Go(func() error { return m.runPod(b, a) })
	}
	must(b, pods.Wait())
	m.awaitCertificates(b, (count-1)*m.accounts/m.apps+1)

	const atOnce = 10
	for m.sidecars.count < count {
		joining := min(atOnce, count-m.sidecars.count)
		for range joining {
			m.connect(b, app(m.sidecars.count))
		}
		m.sidecars.await(b, joining)
	}
	m.awaitProgrammed(b)
}

// awaitCertificates waits for the Mesh's leaves, which show that the fleets exist.
func (m *serviceMesh) awaitCertificates(b *testing.B, want int) {
	suffix := fmt.Sprintf("-of-%d", m.accounts)
	testkit.Eventually(b, func() error {
		secrets, issued := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "SecretList"}}, 0
		must(b, m.Client.List(b.Context(), secrets, client.InNamespace(planeNamespace)))
		for i := range secrets.Items {
			if strings.HasSuffix(secrets.Items[i].Annotations["pennant.dev/identity"], suffix) {
				issued++
			}
		}
		if issued < want {
			return fmt.Errorf("%d of %d accounts have a certificate", issued, want)
		}
		return nil
	})
}

// connect signs the certificate that the Pod's token would be exchanged for.
func (m *serviceMesh) connect(b *testing.B, a app) {
	owner := fleet.Owner{Kind: "sidecar", Namespace: a.namespace(), Name: m.accountOf(a), UID: m.members[a.namespace()]}
	data, err := m.authority.Issue(owner)
	must(b, err)
	node := &corev3.Node{Id: a.slice(0).Endpoints[1].TargetRef.Name, Cluster: owner.ID().String()}
	m.sidecars.start(node, testenv.ClientTLS(b, &corev1.Secret{Data: data}, pki.ServerName))
}

func (m *serviceMesh) awaitProgrammed(b *testing.B) {
	testenv.Await(b, m.APIServer, planeNamespace, planeName, &maistrav1.ServiceMeshControlPlane{}, func(p *maistrav1.ServiceMeshControlPlane) error {
		if int(p.Status.ConnectedProxies) != m.sidecars.count || !meta.IsStatusConditionTrue(p.Status.Conditions, pennantv1.ConditionProgrammed) {
			return fmt.Errorf("%d of %d sidecars are connected: %v", p.Status.ConnectedProxies, m.sidecars.count, p.Status.Conditions)
		}
		return nil
	})
}
