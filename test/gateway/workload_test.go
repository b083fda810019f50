//go:build linux

package gateway_test

import (
	"fmt"
	"os"
	"path/filepath"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/test/testenv"
)

func testInfrastructure(x *tenant) {
	x.contour("replicas: 0, envoy: {workloadType: Deployment, replicas: 3}, nodePlacement: {envoy: {nodeSelector: {pool: edge}}}")
	x.gateway("infrastructure: {labels: {team: shop}, annotations: {note: a}}, listeners: [%s, {name: dns, protocol: UDP, port: 53}]", x.httpListener())
	deployment := await(x, "edge-gateway", &appsv1.Deployment{}, func(d *appsv1.Deployment) error {
		if *d.Spec.Replicas != 3 {
			return fmt.Errorf("it has %d replicas", *d.Spec.Replicas)
		}
		return nil
	})
	service := await(x, "edge-gateway", &corev1.Service{}, func(*corev1.Service) error { return nil })
	same(x, "the nodes", deployment.Spec.Template.Spec.NodeSelector, map[string]string{"pool": "edge"})
	same(x, "the Service's type", service.Spec.Type, corev1.ServiceTypeClusterIP)
	same(x, "the first port's protocol", service.Spec.Ports[0].Protocol, corev1.ProtocolUDP)
	for what, object := range map[string]metav1.ObjectMeta{"Deployment": deployment.ObjectMeta, "Pod": deployment.Spec.Template.ObjectMeta, "Service": service.ObjectMeta} {
		same(x, "the marks of the "+what,
			[]string{object.Labels["team"], object.Annotations["note"], object.Labels["gateway.networking.k8s.io/gateway-name"]}, []string{"shop", "a", "edge"})
	}

	x.gateway("listeners: [%s]", x.httpListener())
	await(x, "edge-gateway", &corev1.Service{}, func(s *corev1.Service) error {
		if s.Labels["team"] != "" || s.Annotations["note"] != "" || len(s.Spec.Ports) != 1 {
			return fmt.Errorf("it has %v, %v and %v", s.Labels, s.Annotations, s.Spec.Ports)
		}
		return nil
	})
}

// testRelays connects a Gateway's Envoy to a relay that has the credentials of the Contour's.
func testRelays(x *tenant) {
	x.contour("replicas: 1")
	x.apps("web")
	x.route("web", "rules: [%s]", rule("/", "web"))
	x.gateway("listeners: [%s]", x.httpListener())
	credentials := x.TempDir()
	for name, content := range x.api.AwaitSecret(x, x.namespace+"-contour", "contourcert").Data {
		x.must(os.WriteFile(filepath.Join(credentials, name), content, 0o600))
	}
	relay := testenv.NewRelay(x.T, x.pennant.XDS, credentials)
	relay.Start()
	contour := await(x, "contour", &operatorv1.Contour{}, func(*operatorv1.Contour) error { return nil })
	dir := x.TempDir()
	x.must(bootstrap.WriteDir(dir, bootstrap.Options{
		Fleet: fleet.ID{Kind: "gateway", Namespace: x.namespace, Name: "edge"}, NodeID: "relayed", XDSAddress: relay.XDS,
		ServerName: pki.RelayName(fleet.Owner{Kind: "Contour", Namespace: x.namespace, Name: contour.Name, UID: contour.UID}),
	}, x.api.AwaitSecret(x, x.namespace, "edge-gateway")))
	testenv.EnvoyIn(x, dir)
	x.expect(outcomes{"http://web.test": "web"})
	x.awaitGateway("Programmed", "Programmed")
}
