package integration_test

import (
	"fmt"
	"strings"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
)

const (
	// With no fetch timeout, a cluster whose endpoints are not sent warms for ever.
	timedClusterEntry = `
name: {{.ClusterName}}
type: EDS
connect_timeout: %s
eds_cluster_config:
  eds_config: {ads: {}, resource_api_version: V3, initial_fetch_timeout: 0s}`

	routedListenerEntry = `
name: {{.PortName}}
address:
  socket_address: {address: 127.0.0.1, port_value: {{.Port}} }
filter_chains:
- filters:
  - name: http
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: http
      upgrade_configs: [{upgrade_type: websocket}]
      http_filters:
      - name: buffer
        disabled: true
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.http.buffer.v3.Buffer
          max_request_bytes: 1024
      - name: envoy.filters.http.router
      rds:
        route_config_name: routes
        config_source: {ads: {}, resource_api_version: V3}`

	routeTable = `
name: routes
virtual_hosts:
- name: all
  domains: ["*"]
  include_request_attempt_count: true
  routes:`

	// Each route names its cluster in the response header x-edition.
	routeEntry = `
  - match: {prefix: %[1]s}
    response_headers_to_add: [{header: {key: x-edition, value: %[2]s}}]
    route:
      cluster: %[2]s`

	retrySuffix = `
      retry_policy: {retry_on: 5xx, num_retries: 2}`

	bufferSuffix = `
    typed_per_filter_config:
      buffer:
        "@type": type.googleapis.com/envoy.extensions.filters.http.buffer.v3.BufferPerRoute
        buffer: {max_request_bytes: 1024}`
)

// layout describes a member whose routes go by RDS, and its certificate by SDS.
type layout struct {
	ports []int
	// flips counts the moves of /, /upload and /retry between the upstreams a and b.
	flips int
	// others are further upstreams, each at the path of its name.
	others         []string
	connectTimeout string
	listener       string
	secret         string // given to Envoy as cert, if set
}

func (l layout) upstream() string { return []string{"a", "b"}[l.flips%2] }

// cluster has a new name after each flip. An earlier one could still be in its
// grace period, and so neither come nor go.
func (l layout) cluster() string { return fmt.Sprint(l.upstream(), "-", l.flips) }

func (l layout) routes() string {
	table := routeTable
	for _, name := range l.others {
		table += fmt.Sprintf(routeEntry, "/"+name, name)
	}
	return table +
		fmt.Sprintf(routeEntry, "/upload", l.cluster()) + bufferSuffix +
		fmt.Sprintf(routeEntry, "/retry", l.cluster()) + retrySuffix +
		fmt.Sprintf(routeEntry, "/", l.cluster())
}

func (l layout) spec() epicv1.LoadBalancerSpec {
	numbered := strings.NewReplacer("{{.ClusterName}}", fmt.Sprintf(`{{.ClusterName}}{{if eq .ClusterName "a" "b"}}-%d{{end}}`, l.flips))
	resources := &marin3rv1alpha1.EnvoyResources{
		Clusters:  []marin3rv1alpha1.EnvoyResource{{Value: numbered.Replace(fmt.Sprintf(timedClusterEntry, l.connectTimeout))}},
		Endpoints: []marin3rv1alpha1.EnvoyResource{{Value: numbered.Replace(endpointsEntry)}},
		Listeners: []marin3rv1alpha1.EnvoyResource{{Value: l.listener}},
		Routes:    []marin3rv1alpha1.EnvoyResource{{Value: l.routes()}},
	}
	if l.secret != "" {
		resources.Secrets = []marin3rv1alpha1.EnvoySecretResource{{Name: "cert", Ref: &marin3rv1alpha1.SecretReference{Name: l.secret}}}
	}
	spec := epicv1.LoadBalancerSpec{MemberSpec: epicv1.MemberSpec{EnvoyTemplate: &marin3rv1alpha1.EnvoyConfigSpec{EnvoyResources: resources}}}
	spec.UpstreamClusters = append([]string{l.upstream()}, l.others...)
	for _, port := range l.ports {
		spec.PublicPorts = append(spec.PublicPorts, epicv1.PublicPort{Port: int32(port)})
	}
	return spec
}

func plainLayout(ports ...int) layout {
	return layout{ports: ports, connectTimeout: "20s", listener: routedListenerEntry}
}

// sharedGroup lets a member have several upstream clusters.
var sharedGroup = group("can-be-shared: true")

// addMember creates a member of the group, with an upstream for each backend.
func (s *site) addMember(name string, l layout, upstreams ...backend) {
	s.t.Helper()
	for _, b := range upstreams {
		s.addUpstream(name, b)
	}
	lb := &epicv1.LoadBalancer{Spec: l.spec()}
	lb.Namespace, lb.Name, lb.Labels = s.namespace, name, map[string]string{epicv1.GroupLabel: "edge"}
	if err := s.Client.Create(s.t.Context(), lb); err != nil {
		s.t.Fatal(err)
	}
	s.awaitCondition(name, "Accepted", "Accepted")
}
