package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/manifest"
	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// sparse leaves out whatever has a default.
const sparse = `
{apiVersion: epic.acnodal.io/v1, kind: LBServiceGroup, metadata: {name: bare}}
---
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: nulls}
spec: {can-be-shared: On, envoy-replica-count: null, envoy-image: null, endpoint-template: {dnsName: a}}
---
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: web}
spec:
  public-ports: [{port: 0x50}, {port: 053, protocol: UDP, targetPort: dns}]
  gue-tunnel-endpoints: {10.0.0.1: {}}
---
apiVersion: epic.acnodal.io/v1
kind: RemoteEndpoint
metadata: {name: web}
spec: {cluster: "yes", address: 192.0.2.1, port: {port: 80}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{name: a, port: 80}, {name: b, port: 53, protocol: UDP, targetPort: dns}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web}
addressType: IPv4
ports: [{port: 80}]
endpoints: [{addresses: [192.0.2.1], conditions: {ready: yes}}]
---
apiVersion: v1
kind: Secret
metadata: {name: both}
data: {kept: YQ==, replaced: YQ==}
stringData: {replaced: b, added: c}
---
{apiVersion: v1, kind: Secret, metadata: {name: text}, stringData: {a: b}}
`

// assigned is what only a server can fill in.
var assigned = cmp.Options{
	cmpopts.IgnoreTypes(metav1.TypeMeta{}),
	cmpopts.IgnoreFields(metav1.ObjectMeta{}, "UID", "ResourceVersion", "Generation", "CreationTimestamp", "ManagedFields"),
	cmpopts.IgnoreFields(corev1.ServiceSpec{}, "ClusterIP", "ClusterIPs", "IPFamilies", "IPFamilyPolicy", "SessionAffinity", "InternalTrafficPolicy"),
}

func stored(t *testing.T, server *testenv.APIServer, object manifest.Object) client.Object {
	t.Helper()
	empty, err := scheme.New(object.GroupVersionKind)
	if err != nil {
		t.Fatal(err)
	}
	found := empty.(client.Object)
	if err := server.Client.Get(t.Context(), client.ObjectKeyFromObject(object.Object), found); err != nil {
		t.Fatal(err)
	}
	return found
}

func TestDefaultsAgreeWithTheAPIServer(t *testing.T) {
	server := testenv.Shared(t)
	namespace := server.Namespace(t)
	server.Kubectl(t, "---"+sparse, "create", "-n", namespace, "-f", "-")

	objects, errs := manifest.Read(scheme, []string{"-"}, strings.NewReader(sparse), namespace)
	if len(objects) != 8 {
		t.Fatalf("got %d objects, want 8: %v", len(objects), errs)
	}
	for _, object := range objects {
		if diff := cmp.Diff(stored(t, server, object), object.Object, assigned); diff != "" {
			t.Errorf("line %d (-server +read):\n%s", object.Line, diff)
		}
	}
}

func TestAnExportReadsBackAndAppliesAgain(t *testing.T) {
	server := testenv.Shared(t)
	namespace := server.Namespace(t)
	server.Kubectl(t, "---"+sparse, "create", "-n", namespace, "-f", "-")
	server.Kubectl(t, "", "patch", "-n", namespace, "lbsg", "bare", "--subresource=status", "--type=merge", "-p", `{"status": {"members": 3}}`)

	var raw strings.Builder
	for _, format := range []string{"yaml", "json"} {
		export := server.Kubectl(t, "", "get", "lbsg,lb,rep,service,endpointslice,secret", "-n", namespace, "--show-managed-fields", "-o", format)
		objects := mustRead(t, export)
		if len(objects) != 8 {
			t.Fatalf("%s: got %d objects, want 8", format, len(objects))
		}
		raw.Reset()
		for _, object := range objects {
			if diff := cmp.Diff(stored(t, server, object), object.Object, cmpopts.IgnoreTypes(metav1.TypeMeta{})); diff != "" {
				t.Errorf("%s, line %d (-server +read):\n%s", format, object.Line, diff)
			}
			raw.Write(object.Raw)
		}
	}
	if strings.Contains(raw.String(), `"status"`) {
		t.Errorf("status is left in %s", raw.String())
	}
	// A server refuses to apply an old UID, resource version or managed fields.
	server.Kubectl(t, raw.String(), "delete", "--wait=false", "-f", "-")
	server.Kubectl(t, raw.String(), "apply", "--server-side", "-f", "-")
}

func TestTheAPIServerRefusesTheSameFaults(t *testing.T) {
	server := testenv.Shared(t)
	create := func(text string) error {
		_, err := server.TryKubectl(t, text, "create", "--dry-run=server", "-f", "-")
		return err
	}
	if err := create(balancer + "spec: {}"); err != nil {
		t.Fatal(err)
	}
	for name, fault := range faults {
		if fault.invalid && create(fault.text) == nil {
			t.Errorf("%s: the API server accepts it", name)
		}
	}
}

func TestScopesAgreeWithTheAPIServer(t *testing.T) {
	lists, err := discovery.NewDiscoveryClientForConfigOrDie(testenv.Shared(t).Config).ServerPreferredResources()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"get"}}, lists) {
		for _, resource := range list.APIResources {
			objects, _ := read(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: a, namespace: b}}", list.GroupVersion, resource.Kind))
			if len(objects) == 0 || objects[0].Object == nil {
				continue
			}
			checked++
			if got := objects[0].Object.GetNamespace(); (got != "") != resource.Namespaced {
				t.Errorf("%s: got namespace %q, but namespaced is %v", resource.Kind, got, resource.Namespaced)
			}
		}
	}
	if checked < 40 {
		t.Errorf("only %d kinds were checked", checked)
	}
}
