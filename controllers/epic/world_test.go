package epic_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/snapshot"
)

// world knows fleets by the names of their members.
type world struct{ *frontendtest.World }

func newWorld(t *testing.T, manifests ...string) *world {
	t.Helper()
	return &world{frontendtest.New(t, epic.FrontEnd(), manifests...)}
}

func (w *world) snapshot(member string) *snapshot.Snapshot { return w.Cache.Snapshot(fleetOf(member)) }

func (w *world) printed(member string) string { return w.Printed(fleetOf(member)) }

func (w *world) expectBackends(member string, want map[string]string) {
	w.T.Helper()
	w.ExpectBackends(fleetOf(member), want)
}

// storeTemplate stores a group's template as the leader would, and returns the revision's name.
func (w *world) storeTemplate(group string) string {
	w.T.Helper()
	content, err := json.Marshal(w.Parse(group)[0].(*epicv1.LBServiceGroup).Spec.EnvoyTemplate)
	if err != nil {
		w.T.Fatal(err)
	}
	name := revision.New("epic", content).Name
	w.Apply(fmt.Sprintf(`{apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: %s, labels: {pennant.dev/revision-of: epic}},
  revision: 1, data: {formatVersion: 1, content: %q}}`, name, content))
	return name
}

func fleetOf(member string) string { return "loadbalancer/default/" + member }

var service, slice = frontendtest.Service, frontendtest.Slice

func group(spec string) string {
	return fmt.Sprintf("apiVersion: epic.acnodal.io/v1\nkind: LBServiceGroup\nmetadata: {name: edge}\nspec: {%s}", spec)
}

func member(name, spec string) string {
	return fmt.Sprintf(`apiVersion: epic.acnodal.io/v1
kind: LoadBalancer
metadata: {name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: edge}}
spec: {%s}`, name, spec)
}

func remote(name, member, cluster, address, port string) string {
	return fmt.Sprintf(`apiVersion: epic.acnodal.io/v1
kind: RemoteEndpoint
metadata: {name: %s, labels: {epic.acnodal.io/owning-loadbalancer: %s}}
spec: {cluster: %s, address: %q, port: {%s}}`, name, member, cluster, address, port)
}

// template is the field envoy-template, with entries in the resources form.
func template(entries ...string) string {
	return "envoy-template: {resources: [" + strings.Join(entries, ", ") + "]}"
}

func entry(resourceType, value string) string {
	return fmt.Sprintf("{type: %s, value: %q}", resourceType, value)
}

var (
	edsCluster = entry("cluster", `{name: "{{.ClusterName}}", type: EDS, eds_cluster_config: {eds_config: {ads: {} } } }`)
	tcpProxy   = tcpProxyTo("{{index .Clusters 0}}")
	assignment = assignmentOf(`{{range .Endpoints}}{endpoint: {address: {socket_address: {address: "{{.Spec.Address}}", port_value: {{.Spec.Port.Port}} } } } },{{end}}`)
)

func tcpProxyTo(cluster string) string {
	return entry("listener", `
name: {{.PortName}}
address: {socket_address: {address: 0.0.0.0, port_value: {{.Port}} } }
filter_chains:
- filters:
  - name: proxy
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy
      stat_prefix: templated
      cluster: `+cluster)
}

func assignmentOf(endpoints string) string {
	return entry("endpoint", `{cluster_name: "{{.ClusterName}}", endpoints: [{lb_endpoints: [`+endpoints+`]}]}`)
}
