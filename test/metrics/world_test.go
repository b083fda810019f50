// Package metrics_test scrapes a real replica and relay while real Envoys use them.
package metrics_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var must = testkit.Must

const (
	contourManifest = `
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata: {name: edge}
spec:
  networkPublishing:
    envoy:
      type: ClusterIPService
      containerPorts: [{name: http, portNumber: %d}, {name: https, portNumber: %d}]
---`

	// The listener uses the Secret "site". The cluster's only backend is at an address that the test varies.
	configManifest = `
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: web}
spec:
  nodeID: web
  resources:
  - {type: secret, generateFromTlsSecret: site}
  - type: cluster
    value: {name: app, type: STATIC, load_assignment: {cluster_name: app, endpoints: [{lb_endpoints: [
      {endpoint: {address: {socket_address: {address: %s, port_value: 1}}}}]}]}}
  - type: listener
    value:
      name: tls
      address: {socket_address: {address: 127.0.0.1, port_value: %d}}
      filter_chains:
      - filters:
        - name: tcp
          typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy, stat_prefix: app, cluster: app}
        transport_socket:
          name: tls
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.DownstreamTlsContext
            common_tls_context: {tls_certificate_sds_secret_configs: [{name: site, sds_config: {ads: {}, resource_api_version: V3}}]}`

	idleManifest = `
---
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: %[1]s}
spec: {nodeID: %[1]s, resources: [{type: secret, generateFromTlsSecret: %[2]s}]}`
)

// world has an EnvoyConfig whose Envoy uses the replica, and a Contour whose Envoy uses the relay.
type world struct {
	*testenv.APIServer
	replica, relay target
	pprof          string
	rights         string // the replica's kubeconfig
	port           int
	envoy          *testenv.FleetProxy
}

func newWorld(t *testing.T) *world {
	w := &world{APIServer: testenv.Shared(t), port: testkit.FreePort(t)}
	for _, address := range []*string{&w.replica.metrics, &w.relay.metrics, &w.pprof} {
		*address = testenv.Loopback(testkit.FreePort(t))
	}
	w.rights = w.Install(t)
	w.replica.Replica = w.StartReplica(t, "--kubeconfig", w.rights, "--leader-elect",
		"--metrics-address", w.replica.metrics, "--pprof-address", w.pprof, "--log-format", "json")

	chain, key := webtest.Certificate(t, "web.example")
	w.createTLS(t, "site", chain, key)
	w.apply(t, fmt.Sprintf(contourManifest, testkit.FreePort(t), testkit.FreePort(t))+fmt.Sprintf(configManifest, "127.0.0.1", w.port))
	w.envoy = w.FleetEnvoy(t, "envoyconfig/default/web", w.replica.XDS)

	credentials := t.TempDir()
	for file, content := range w.secret(t, "projectcontour", "contourcert").Data {
		must(t, os.WriteFile(filepath.Join(credentials, file), content, 0o600))
	}
	w.relay.Replica = testenv.NewRelay(t, w.replica.XDS, credentials, "--metrics-address", w.relay.metrics, "--log-format", "json")
	w.relay.Start()

	contour := testenv.Await(t, w.APIServer, "default", "edge", &operatorv1.Contour{}, func(*operatorv1.Contour) error { return nil })
	owner := fleet.Owner{Kind: "Contour", Namespace: contour.Namespace, Name: contour.Name, UID: contour.UID}
	dir, options := t.TempDir(), bootstrap.Options{Fleet: owner.ID(), NodeID: "relayed", XDSAddress: w.relay.XDS, ServerName: pki.RelayName(owner)}
	must(t, bootstrap.WriteDir(dir, options, w.secret(t, "projectcontour", "envoycert")))
	testenv.EnvoyIn(t, dir)
	return w
}

func (w *world) apply(t *testing.T, manifests string) {
	t.Helper()
	w.Kubectl(t, manifests, "apply", "--server-side", "--validate=false", "-f", "-")
}

func (w *world) moveBackend(t *testing.T, address string) {
	t.Helper()
	w.apply(t, fmt.Sprintf(configManifest, address, w.port))
}

func (w *world) createTLS(t *testing.T, name string, chain, key []byte) {
	t.Helper()
	must(t, w.Client.Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name},
		Type:       corev1.SecretTypeTLS, Data: map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key},
	}))
}

func (w *world) secret(t *testing.T, namespace, name string) *corev1.Secret {
	t.Helper()
	return testenv.Await(t, w.APIServer, namespace, name, &corev1.Secret{}, func(*corev1.Secret) error { return nil })
}
