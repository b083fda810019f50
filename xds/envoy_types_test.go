package xds_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	luav3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/lua/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

func fromYAML[M proto.Message](t *testing.T, m M, format string, args ...any) M {
	t.Helper()
	j, err := yaml.YAMLToJSON(fmt.Appendf(nil, format, args...))
	must(t, err)
	must(t, protojson.Unmarshal(j, m))
	return m
}

// The scope is the port in the Host header.
const scopesByPort = `
name: scopes
scope_key_builder: {fragments: [{header_value_extractor: {name: ":authority", element_separator: ":", index: 1}}]}
rds_config_source: {ads: {}, resource_api_version: V3, initial_fetch_timeout: 0s}
scoped_rds: {scoped_rds_config_source: {ads: {}, resource_api_version: V3, initial_fetch_timeout: 0s}}
`

const runtimeLayer = `
layered_runtime:
  layers: [{name: flags, rtds_layer: {name: flags, rtds_config: {ads: {}, resource_api_version: V3, initial_fetch_timeout: 0s}}}]
`

// The other five types are in every test with a TLS listener.
func TestEnvoyFollowsScopesRuntimeAndExtensionConfigs(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		s, web := serve(t, xds.Options{}), newSite(t, "blue", "green")
		signature := func(text string) *corev3.TypedExtensionConfig {
			return &corev3.TypedExtensionConfig{Name: "sign", TypedConfig: xdstest.Any(&luav3.Lua{DefaultSourceCode: &corev3.DataSource{
				Specifier: &corev3.DataSource_InlineString{InlineString: fmt.Sprintf(`function envoy_on_response(r)
					local text = r:body():getBytes(0, r:body():length()) .. " by %s"
					r:headers():replace("content-length", r:body():setBytes(text))
				end`, text)},
			}})}
		}
		manager := xdstest.HTTPManager("web", "", &hcmv3.HttpFilter{Name: "sign", ConfigType: &hcmv3.HttpFilter_ConfigDiscovery{
			ConfigDiscovery: &corev3.ExtensionConfigSource{ConfigSource: xdstest.ADS(), TypeUrls: []string{signature("").GetTypedConfig().GetTypeUrl()}},
		}})
		manager.RouteSpecifier = &hcmv3.HttpConnectionManager_ScopedRoutes{ScopedRoutes: fromYAML(t, &hcmv3.ScopedRoutes{}, scopesByPort)}
		edition := func(scope, author, flag string) *snapshot.Snapshot {
			messages := []proto.Message{
				xdstest.Listener("web", web.port, manager), signature(author),
				fromYAML(t, &runtimev3.Runtime{}, `{name: flags, layer: {flag: %s}}`, flag),
			}
			if scope != "" {
				messages = append(messages,
					fromYAML(t, &routev3.ScopedRouteConfiguration{}, `{name: site, route_configuration_name: %s, key: {fragments: [{string_key: "%d"}]}}`, scope, web.port),
					xdstest.Routes(scope, scope), xdstest.Cluster(scope, time.Second), xdstest.Endpoints(scope, web.backends[scope]))
			}
			return xdstest.Snapshot(t, messages...)
		}
		s.Publish("edge", "1", edition("blue", "one", "first"))
		admin := startEnvoy(t, s.address, delta, runtimeLayer)
		for _, c := range []struct{ scope, author, flag string }{
			{"blue", "one", "first"}, {"green", "one", "first"}, {"green", "two", "first"}, {"green", "two", "second"},
		} {
			s.program(t, edition(c.scope, c.author, c.flag))
			web.await(web.port, "/", c.scope+" by "+c.author, true)
			web.await(admin, "/runtime", fmt.Sprintf(`"final_value": %q`, c.flag), true)
		}
		s.program(t, edition("", "two", "second"))
		web.awaitStatus(web.port, http.StatusNotFound)
	})
}
