package marin3r_test

import (
	"fmt"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
)

// entry is a resource: its value as YAML, or else the fields that generate it.
type entry struct{ kind, value, generated string }

// form writes entries as a spec.
type form func(*testing.T, []entry) marin3r.EnvoyConfigSpec

func currentForm(t *testing.T, entries []entry) marin3r.EnvoyConfigSpec {
	spec := marin3r.EnvoyConfigSpec{NodeID: "node"}
	for _, e := range entries {
		item := marin3r.Resource{Type: marin3r.ResourceType(e.kind)}
		must(t, yaml.UnmarshalStrict([]byte("{"+e.generated+"}"), &item))
		if e.value != "" {
			object, err := yaml.YAMLToJSON([]byte(e.value))
			must(t, err)
			item.Value = &apiextensionsv1.JSON{Raw: object}
		}
		spec.Resources = append(spec.Resources, item)
	}
	return spec
}

// olderForm has one secret, "site", whatever the entry says.
func olderForm(_ *testing.T, entries []entry) marin3r.EnvoyConfigSpec {
	all := &marin3r.EnvoyResources{}
	lists := map[string]*[]marin3r.EnvoyResource{
		"endpoint": &all.Endpoints, "cluster": &all.Clusters, "route": &all.Routes, "scopedRoute": &all.ScopedRoutes,
		"listener": &all.Listeners, "runtime": &all.Runtimes, "extensionConfig": &all.ExtensionConfigs,
	}
	for _, e := range entries {
		if e.kind == "secret" {
			all.Secrets = []marin3r.EnvoySecretResource{{Name: "site"}}
		} else {
			*lists[e.kind] = append(*lists[e.kind], marin3r.EnvoyResource{Value: e.value})
		}
	}
	return marin3r.EnvoyConfigSpec{NodeID: "node", Serialization: "yaml", EnvoyResources: all}
}

const (
	extensions = "type.googleapis.com/envoy.extensions."
	overADS    = "{ads: {}, resource_api_version: V3}"
	byRDS      = "rds: {route_config_name: web, config_source: " + overADS + "}"
)

var (
	webCluster = entry{kind: "cluster", value: "{name: web, type: EDS, eds_cluster_config: {eds_config: " + overADS + "}}"}
	webSlices  = entry{kind: "endpoint", generated: "generateFromEndpointSlices: {clusterName: web, targetPort: http, selector: {matchLabels: {kubernetes.io/service-name: web}}}"}
	siteSecret = entry{kind: "secret", generated: "generateFromTlsSecret: site"}

	// Only Envoy knows that a static cluster cannot have a host name.
	badCluster = clusterAt("not-an-address")
)

const badClusterMessage = "malformed IP address: not-an-address"

func clusterAt(host string) entry {
	return entry{kind: "cluster", value: fmt.Sprintf(`{name: extra, type: STATIC, load_assignment: {cluster_name: extra, endpoints: [{lb_endpoints: [
  {endpoint: {address: {socket_address: {address: %s, port_value: 1}}}}]}]}}`, host)}
}

// routes marks each response with an edition.
func routes(edition string) entry {
	return entry{kind: "route", value: fmt.Sprintf(`{name: web, response_headers_to_add: [{header: {key: x-edition, value: %q}}],
  virtual_hosts: [{name: all, domains: ["*"], routes: [{match: {prefix: /}, route: {cluster: web}}]}]}`, edition)}
}

// listener speaks HTTP. filters and chain are empty or end in a comma.
func listener(port int, routing, filters, chain string) entry {
	return entry{kind: "listener", value: fmt.Sprintf(`{name: port-%[1]d, address: {socket_address: {address: 127.0.0.1, port_value: %[1]d}},
  filter_chains: [{%[4]s filters: [{name: http, typed_config: {
    "@type": %[5]sfilters.network.http_connection_manager.v3.HttpConnectionManager, stat_prefix: web, %[2]s,
    http_filters: [%[3]s {name: router, typed_config: {"@type": %[5]sfilters.http.router.v3.Router}}]}}]}]}`, port, routing, filters, chain, extensions)}
}

// secured is the TLS of a filter chain, with the certificate "site". more is empty or ends in a comma.
func secured(more string) string {
	return fmt.Sprintf(`transport_socket: {name: tls, typed_config: {"@type": %stransport_sockets.tls.v3.DownstreamTlsContext,
    common_tls_context: {%s tls_certificate_sds_secret_configs: [{name: site, sds_config: %s}]}}},`, extensions, more, overADS)
}

const trustingCA = "validation_context_sds_secret_config: {name: ca, sds_config: " + overADS + "},"

var caSecret = entry{kind: "secret", generated: "generateFromTlsSecret: ca, blueprint: validationContext"}

// plain proxies HTTP to the Service "web".
func (s *site) plain(edition string, more ...entry) []entry {
	return append([]entry{listener(s.port, byRDS, "", ""), routes(edition), webCluster, webSlices}, more...)
}
