//go:build e2e

package faults_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/pennant/pennant/test/webtest"
)

// An edition is one state of both fleets: a response header that names it, and a
// variant. Edition 0 is the first, so a test that ends on it knows the hashes to expect.
func editionName(n int) string { return fmt.Sprint("edition-", n) }

// variant is the backend and the certificate of every third edition.
type variant struct {
	backend    *webtest.Backend
	chain, key []byte
}

func newVariant(t *testing.T, i int) (v variant) {
	v.backend = (&webtest.Backend{Name: fmt.Sprint("backend-", i)}).Start(t)
	v.chain, v.key = webtest.Certificate(t, "faults.test")
	return v
}

func (w *world) variant(edition int) variant { return w.variants[edition%len(w.variants)] }

// edit changes the group's template, the EnvoyConfig, their backends and the certificate.
func (w *world) edit(edition int) {
	w.t.Helper()
	must(w.t, w.tryEdit(edition))
}

func (w *world) tryEdit(edition int) error {
	w.edition = edition
	return errors.Join(w.applyGroup(edition), w.applySources("app", edition), w.applyConfig("app", edition))
}

func (w *world) applyGroup(edition int) error {
	listener := fmt.Sprintf(listenerEntry, editionName(edition))
	return errors.Join(
		w.apply(groupManifest, clusterEntry, endpointsEntry, listener),
		w.apply(remoteEndpointManifest, w.variant(edition).backend.Address.Port()))
}

// applyMember takes further fields of the spec. Every member has the backend of web.
func (w *world) applyMember(name, spec string) error {
	return w.apply(memberManifest, name, w.ports.http, spec)
}

// applySources writes the Secret and the EndpointSlice of a name.
func (w *world) applySources(name string, edition int) error {
	v := w.variant(edition)
	return errors.Join(w.apply(secretManifest, name, v.chain, v.key), w.apply(sliceManifest, name, v.backend.Address.Port()))
}

// applyConfig writes the EnvoyConfig, which uses the Secret and the EndpointSlice of a name.
func (w *world) applyConfig(sources string, edition int) error {
	return w.apply(configManifest, w.ports.https, sources, editionName(edition))
}

func (w *world) apply(format string, args ...any) error {
	_, err := w.Apply(w.t, namespace, fmt.Sprintf(format, args...))
	return err
}

const (
	groupManifest = `
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: edge}
spec: {envoy-template: {envoyResources: {clusters: [{value: %q}], endpoints: [{value: %q}], listeners: [{name: front, value: %q}]}}}`

	clusterEntry = `
name: {{.ClusterName}}
type: EDS
eds_cluster_config: {eds_config: {ads: {}}}`

	endpointsEntry = `
cluster_name: {{.ClusterName}}
endpoints:
- lb_endpoints:
  {{- range .Endpoints}}
  - endpoint: {address: {socket_address: {address: "{{.Spec.Address}}", port_value: {{.Spec.Port.Port}} } } }
  {{- end}}`

	listenerEntry = `
name: {{.PortName}}
address:
  socket_address: {address: 127.0.0.1, port_value: {{.Port}} }
filter_chains:
- filters:
  - name: http
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: http
      http_filters: [{name: envoy.filters.http.router}]
      route_config:
        response_headers_to_add: [{header: {key: x-edition, value: %s}}]
        virtual_hosts:
        - {name: all, domains: ["*"], routes: [{match: {prefix: /}, route: {cluster: "{{index .Clusters 0}}"}}]}`

	memberManifest = `
apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: edge}}
spec: {upstream-clusters: [local], public-ports: [{port: %d}], %s}`

	remoteEndpointManifest = `
apiVersion: epic.acnodal.io/v1
kind: RemoteEndpoint
metadata: {name: app, labels: {epic.acnodal.io/owning-loadbalancer: web}}
spec: {cluster: local, address: 127.0.0.1, port: {port: %d, protocol: TCP}}`

	secretManifest = `
apiVersion: v1
kind: Secret
metadata: {name: %s}
type: kubernetes.io/tls
stringData: {tls.crt: %q, tls.key: %q}`

	// The API server admits a loopback address only in a slice of type FQDN.
	sliceManifest = `
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: %[1]s, labels: {kubernetes.io/service-name: %[1]s}}
addressType: FQDN
ports: [{name: http, port: %[2]d}]
endpoints: [{addresses: [127.0.0.1]}]`

	configManifest = `
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: gateway}
spec:
  nodeID: gateway
  resources:
  - type: listener
    value:
      name: https
      address: {socket_address: {address: 127.0.0.1, port_value: %[1]d}}
      filter_chains:
      - transport_socket:
          name: tls
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.DownstreamTlsContext
            common_tls_context: {tls_certificate_sds_secret_configs: [{name: %[2]s, sds_config: {ads: {}}}]}
        filters:
        - name: http
          typed_config:
            "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
            stat_prefix: https
            http_filters: [{name: router, typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}}]
            rds: {route_config_name: routes, config_source: {ads: {}}}
  - type: route
    value:
      name: routes
      response_headers_to_add: [{header: {key: x-edition, value: %[3]s}}]
      virtual_hosts: [{name: all, domains: ["*"], routes: [{match: {prefix: /}, route: {cluster: app}}]}]
  - {type: cluster, value: {name: app, type: EDS, eds_cluster_config: {eds_config: {ads: {}}}}}
  - {type: secret, generateFromTlsSecret: %[2]s}
  - type: endpoint
    generateFromEndpointSlices: {selector: {matchLabels: {kubernetes.io/service-name: %[2]s}}, clusterName: app, targetPort: http}`
)
