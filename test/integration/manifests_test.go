package integration_test

import (
	"crypto/x509/pkix"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/xdstest"
)

func group(spec string) string {
	return fmt.Sprintf("apiVersion: epic.acnodal.io/v1\nkind: LBServiceGroup\nmetadata: {name: edge}\nspec: {%s}", spec)
}

func member(name, spec string) string {
	return fmt.Sprintf(`apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: edge}}
spec: {%s}`, name, spec)
}

// listening is the spec of a member with one TCP port and the upstream cluster local.
func listening(port int) string {
	return fmt.Sprintf("upstream-clusters: [local], public-ports: [{port: %d}]", port)
}

func (s *site) remoteEndpoint(member string, b backend) *epicv1.RemoteEndpoint {
	return &epicv1.RemoteEndpoint{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: member + "-" + b.name, Labels: map[string]string{epicv1.LoadBalancerLabel: member}},
		Spec: epicv1.RemoteEndpointSpec{
			Cluster: "local", Address: "127.0.0.1", Port: epicv1.EndpointPort{Port: int32(b.port), Protocol: corev1.Protocol(b.protocol)},
		},
	}
}

func (s *site) addBackend(member string, b backend) {
	s.t.Helper()
	if err := s.Client.Create(s.t.Context(), s.remoteEndpoint(member, b)); err != nil {
		s.t.Fatal(err)
	}
}

// addUpstream makes a backend the only one of the upstream cluster that has its name.
func (s *site) addUpstream(member string, b backend) {
	s.t.Helper()
	endpoint := s.remoteEndpoint(member, b)
	endpoint.Spec.Cluster = b.name
	if err := s.Client.Create(s.t.Context(), endpoint); err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) removeBackend(member string, b backend) {
	s.t.Helper()
	if err := s.Client.Delete(s.t.Context(), s.remoteEndpoint(member, b)); err != nil {
		s.t.Fatal(err)
	}
}

// service is a Service with one backend on loopback. The API server admits
// that address only in a slice of type FQDN.
func service(name string, b backend) string {
	return fmt.Sprintf(`apiVersion: v1
kind: Service
metadata: {name: %[1]s}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: %[1]s, labels: {kubernetes.io/service-name: %[1]s}}
addressType: FQDN
ports: [{name: http, port: %[2]d}]
endpoints: [{addresses: [127.0.0.1]}]`, name, b.port)
}

const (
	clusterEntry = `
name: {{.ClusterName}}
type: EDS
eds_cluster_config:
  eds_config: {ads: {}, resource_api_version: V3}`

	endpointsEntry = `
cluster_name: {{.ClusterName}}
endpoints:
- lb_endpoints:
  {{- range .Endpoints}}
  - endpoint:
      address:
        socket_address: {address: "{{.Spec.Address}}", port_value: {{.Spec.Port.Port}} }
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
        response_headers_to_add: [{header: {key: x-edition, value: EDITION}}]
        virtual_hosts:
        - name: all
          domains: ["*"]
          routes: [{match: {prefix: /}, route: {cluster: "{{index .Clusters 0}}"}}]`

	// tlsSuffix makes the listener's chain terminate TLS with the secret cert.
	tlsSuffix = `
  transport_socket:
    name: tls
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.DownstreamTlsContext
      common_tls_context:
        tls_certificate_sds_secret_configs: [{name: cert, sds_config: {ads: {}, resource_api_version: V3}}]`
)

// edition is an HTTP listener that names itself in the response header x-edition.
func edition(name string) string { return strings.Replace(listenerEntry, "EDITION", name, 1) }

// template is the field envoy-template. Each of the secrets is given to Envoy as cert.
func template(listener string, secrets ...string) string {
	var refs []string
	for _, name := range secrets {
		refs = append(refs, fmt.Sprintf("{name: cert, ref: {name: %s}}", name))
	}
	return fmt.Sprintf("envoy-template: {envoyResources: {clusters: [{value: %q}], endpoints: [{value: %q}], listeners: [{name: front, value: %q}], secrets: [%s]}}",
		clusterEntry, endpointsEntry, listener, strings.Join(refs, ", "))
}

func tlsSecret(name, certificate, key string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Secret\nmetadata: {name: %s}\ntype: kubernetes.io/tls\nstringData: {tls.crt: %q, tls.key: %q}", name, certificate, key)
}

func (s *site) storeCertificate(authority *xdstest.Authority, secret, commonName string) {
	s.t.Helper()
	certificate, key := xdstest.PEM(s.t, authority.Issue(s.t, pkix.Name{CommonName: commonName}, time.Hour))
	s.apply(tlsSecret(secret, certificate, key))
}
