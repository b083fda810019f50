package lbtemplate_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	bootstrapv3 "github.com/envoyproxy/go-control-plane/envoy/config/bootstrap/v3"
	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
)

// withADS is a bootstrap that has what a cluster needs to ask for endpoints.
// Validation connects to nothing.
const withADS = `{"node": {"id": "a", "cluster": "a"},
	"dynamicResources": {"adsConfig": {"apiType": "GRPC", "grpcServices": [{"envoyGrpc": {"clusterName": "xds"}}]}},
	"staticResources": {"clusters": [{"name": "xds"}]}}`

// bootstrap writes a file in which the clusters and listeners are static.
func bootstrap(t *testing.T, base string, resources []*snapshot.Resource) string {
	t.Helper()
	var b bootstrapv3.Bootstrap
	if err := protojson.Unmarshal([]byte(base), &b); err != nil {
		t.Fatal(err)
	}
	for _, r := range resources {
		switch m := message(t, r).(type) {
		case *clusterv3.Cluster:
			b.StaticResources.Clusters = append(b.StaticResources.Clusters, m)
		case *listenerv3.Listener:
			b.StaticResources.Listeners = append(b.StaticResources.Listeners, m)
		}
	}
	path := filepath.Join(t.TempDir(), "envoy.json")
	if err := os.WriteFile(path, []byte(protojson.Format(&b)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func validate(t *testing.T, resources []*snapshot.Resource) error {
	t.Helper()
	if _, err := exec.LookPath("envoy"); err != nil {
		t.Fatalf("%v: `make test` fetches it", err)
	}
	out, err := exec.CommandContext(t.Context(), "envoy", "--mode", "validate", "-l", "error", "-c", bootstrap(t, withADS, resources)).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

func TestEnvoyAcceptsTheAgedTemplate(t *testing.T) {
	m := member("east", "west", "north")
	m.Ports = append(m.Ports, lbtemplate.Port{Number: 5432, Protocol: "tcp", Clusters: m.Clusters}, lbtemplate.Port{Number: 53, Protocol: "UDP", Clusters: m.Clusters})
	resources := config(t, agedSpec(t), m)
	if want := "[cluster/east cluster/north cluster/west listener/TCP-80 listener/UDP-53 listener/tcp-5432]"; names(resources) != want {
		t.Fatalf("got %s", names(resources))
	}
	if err := validate(t, resources); err != nil {
		t.Error(err)
	}
}

const bareFilters = `
name: a
address: {socket_address: {address: 127.0.0.1, port_value: {{.Port}} }}
listener_filters:
- name: envoy.listener.proxy_protocol
- name: envoy.listener.original_dst
- name: envoy.listener.tls_inspector
- name: envoy.filters.listener.http_inspector
access_log: [{name: envoy.access_loggers.stdout}, {name: envoy.access_loggers.stderr}]
default_filter_chain:
  filters: [{name: envoy.filters.network.sni_cluster}, {name: envoy.echo}]
  transport_socket: {name: raw_buffer}
filter_chains:
- filters:
  - name: envoy.http_connection_manager
    typed_config:
      "@type": ` + manager + `
      stat_prefix: a
      route_config:
        virtual_hosts:
        - name: a
          domains: ["*"]
          routes: [{match: {prefix: /}, direct_response: {status: 200}}]
          response_headers_to_add:
          - header:
              key: x-name
              value: "%PROTOCOL% {{.PureLBServiceName}}"
      http_filters:
      - name: envoy.cors
      - name: envoy.fault
      - name: envoy.grpc_web
      - name: envoy.grpc_http1_bridge
      - name: envoy.filters.http.grpc_stats
      - name: envoy.filters.http.on_demand
      - name: envoy.router
`

func TestEnvoyAcceptsBareFilters(t *testing.T) {
	if err := validate(t, config(t, listenerSpec(bareFilters), member("east"))); err != nil {
		t.Error(err)
	}
	unrepaired := listenerSpec(strings.Replace(bareFilters, "envoy.router", "my.router", 1))
	if validate(t, config(t, unrepaired, member("east"))) == nil {
		t.Error("Envoy accepts a filter with no type, so this test shows nothing")
	}
}

func TestEnvoyAcceptsTheManualsExamples(t *testing.T) {
	for i, s := range documented(t) {
		resources := config(t, s, member("east", "west"))
		if err := validate(t, resources); err != nil || names(resources) != "[cluster/east cluster/west listener/TCP-80]" {
			t.Errorf("example %d gives %s: %v", i+1, names(resources), err)
		}
	}
}

func TestEnvoySendsAValueAsItIs(t *testing.T) {
	m := member("east")
	m.Ports[0].Number = int32(testkit.FreePort(t))
	m.DisplayName = `100% %REQ(:path)% %% <a href="b">&'+ #: {`
	s := listenerSpec(strings.NewReplacer("- name: envoy.listener.proxy_protocol\n", "", "- name: envoy.listener.original_dst\n", "").Replace(bareFilters))
	testkit.Envoy(t, "-c", bootstrap(t, `{"staticResources": {}}`, config(t, s, m)))

	var got string
	testkit.Eventually(t, func() error {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("http://127.0.0.1:%d/", m.Ports[0].Number), http.NoBody)
		if err != nil {
			return err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		got = response.Header.Get("x-name")
		return response.Body.Close()
	})
	if want := "HTTP/1.1 " + m.DisplayName; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
