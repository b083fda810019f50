package maistra_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/pennant/pennant/controllers/cluster"
	"github.com/pennant/pennant/controllers/maistra"
	"github.com/pennant/pennant/controllers/mesh"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/test/testkit"
)

// withMeshes is the front end and the two that it stands on, as one.
func withMeshes() frontend.FrontEnd {
	all, joined := []frontend.FrontEnd{cluster.FrontEnd(), mesh.FrontEnd(), maistra.FrontEnd()}, maistra.FrontEnd()
	joined.Groups = slices.Concat(all[0].Groups, all[1].Groups, all[2].Groups)
	joined.AddToScheme = func(s *runtime.Scheme) error {
		return errors.Join(all[0].AddToScheme(s), all[1].AddToScheme(s), all[2].AddToScheme(s))
	}
	joined.Declare = func(b *frontend.Builder) {
		for _, f := range all {
			f.Declare(b)
		}
	}
	return joined
}

// variantsOf fills a manifest in with each of some texts.
func variantsOf(format string, texts ...string) (manifests []string) {
	for _, text := range texts {
		manifests = append(manifests, fmt.Sprintf(format, text))
	}
	return manifests
}

// storedLeaves returns the Secret that the leader would store for an account, before and after a renewal.
func storedLeaves(t *testing.T, ca pki.MeshCA, plane, namespace, account string) (manifests []string) {
	holder := identity.Holder{Mesh: frontend.Name{Namespace: plane, Name: "trust"}, Namespace: namespace, Account: account}
	for range 2 {
		data, err := ca.Issue(holder.URI("example.test"), time.Hour)
		testkit.Must(t, err)
		manifests = append(manifests, fmt.Sprintf(`{apiVersion: v1, kind: Secret, type: kubernetes.io/tls, stringData: {tls.crt: %q, tls.key: %q, ca.crt: %q},
  metadata: {namespace: %s, name: trust-leaf-%s, labels: {pennant.dev/owner-kind: mesh, pennant.dev/mesh-leaf: built-in},
    ownerReferences: [{apiVersion: mesh.webmesh.io/v1, kind: Mesh, name: trust, uid: %[4]s, controller: true}]}}`,
			data["tls.crt"], data["tls.key"], data["ca.crt"], plane, envoy.Digest(holder)))
	}
	return manifests
}

// planeVariants has those of each object in a control plane's namespace.
func planeVariants(t *testing.T, plane string, rolls ...string) [][]string {
	ca, err := pki.NewMeshCA(plane, plane)
	testkit.Must(t, err)
	const maistraKind = "{apiVersion: maistra.io/v1, kind: "
	return [][]string{
		{"{apiVersion: v1, kind: Namespace, metadata: {name: " + plane + "}}"},
		variantsOf(maistraKind+"ServiceMeshControlPlane, metadata: {namespace: "+plane+", name: basic}, spec: {%s}}",
			"", "istio: {global: {mtls: {enabled: true}}}", "profiles: [unknown]",
			"istio: {global: {outboundTrafficPolicy: {mode: REGISTRY_ONLY}, trustDomainAliases: [old.test], localityLbSetting: {enabled: false}}}"),
		variantsOf(maistraKind+"ServiceMeshMemberRoll, metadata: {namespace: "+plane+", name: default}, spec: {%s}}", rolls...),
		variantsOf("{apiVersion: mesh.webmesh.io/v1, kind: Mesh, metadata: {namespace: "+plane+", name: trust, uid: "+plane+"}, spec: {issuer: {create: true}, defaultNetworkPolicy: %s}}",
			"deny", "accept"),
		storedLeaves(t, ca, plane, plane, "trust-nodegroup"),
		storedLeaves(t, ca, plane, "shop", "web"), storedLeaves(t, ca, plane, "shop", "default"), storedLeaves(t, ca, plane, "bank", "web"),
	}
}

// memberVariants has those of each object in a namespace whose addresses have a number in common.
func memberVariants(namespace string, n int) [][]string {
	service := func(metadata, clusterIP, port string) string {
		return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: web, %s}, spec: {clusterIP: %s, ports: [{%s, port: 80}]}}", namespace, metadata, clusterIP, port)
	}
	pod := func(name, kind, account, status string) string {
		return fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: %s, labels: {pennant.dev/injected: %s}},
  spec: {serviceAccountName: %s, containers: [{name: app, image: app}]}, status: {%s}}`, namespace, name, kind, account, status)
	}
	clusterIP, first, second := fmt.Sprint("10.96.0.", n), fmt.Sprintf("10.0.%d.1", n), fmt.Sprintf("10.0.%d.2", n)
	const allowing = "annotations: {pennant.dev/allow: 'shop,bank/web'}"
	return [][]string{
		variantsOf("{apiVersion: v1, kind: Namespace, metadata: {name: "+namespace+", labels: {%s}}}", "", "tier: gold"),
		{
			service(allowing, clusterIP, "name: http"), service("", clusterIP, "name: tcp"), service(allowing, "None", "name: http"),
			service("labels: {pennant.dev/global: 'true'}", clusterIP, "name: http"),
		},
		variantsOf(`{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, ports: [{name: http, port: 8080}, {name: tcp, port: 9000}], endpoints: [%s],
  metadata: {namespace: `+namespace+`, name: web, labels: {kubernetes.io/service-name: web}}}`,
			"{addresses: ["+first+"]}", "{addresses: ["+first+"]}, {addresses: ["+second+"]}", "{addresses: ["+second+"], conditions: {ready: false}}"),
		{
			pod("a", "sidecar", "web", "podIPs: [{ip: "+first+"}]"), pod("a", "sidecar", "web", "phase: Failed, podIPs: [{ip: "+first+"}]"),
			pod("a", "sidecar", "default", "podIPs: [{ip: "+first+"}, {ip: 'fd00::1'}]"),
		},
		{pod("b", "grpcclient", "web", ""), pod("b", "sidecar", "web", "podIPs: [{ip: "+second+"}]"), pod("b", "sidecar", "default", "podIPs: [{ip: "+first+"}]")},
	}
}

func TestIncrementalMeshesEqualThoseFromScratch(t *testing.T) {
	all := slices.Concat(
		planeVariants(t, "east", "members: [shop, bank]", "members: [shop]", "memberSelectors: [{matchLabels: {tier: gold}}]"),
		planeVariants(t, "west", "members: []", "members: [bank]", "members: ['*']"),
		memberVariants("shop", 1), memberVariants("bank", 2))
	var start []string
	for _, variants := range all {
		start = append(start, variants[0])
	}
	// Two results would also be equal if nothing were served.
	w := frontendtest.New(t, withMeshes(), start...)
	w.ExpectBackends("grpcclient/shop/web", map[string]string{"shop/web/80": "10.0.1.1:8080", "bank/web/80": "10.0.2.1:8080"})
	if w.Cache.Snapshot("sidecar/bank/web") == nil {
		t.Fatal("the sidecars are served nothing")
	}
	const rival = "{apiVersion: maistra.io/v1, kind: ServiceMeshControlPlane, metadata: {namespace: east, name: another}, spec: {}}"
	const joining = "{apiVersion: maistra.io/v1, kind: ServiceMeshMember, metadata: {namespace: shop, name: default}, spec: {controlPlaneRef: {namespace: west, name: basic}}}"
	frontendtest.CheckIncrementalFrom(t, withMeshes(), start, append(slices.Concat(all...), rival, joining))
}
