package epic_test

import (
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/controllers/epic"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/manifest"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

var frontEnds = []frontend.FrontEnd{epic.FrontEnd()}

// world runs the front end on objects that a test hands it, in the namespace default.
type world struct {
	*frontend.Pipeline
	t        *testing.T
	cache    *xds.Cache
	verdicts map[string]frontend.Verdict // by Kind/name
}

func newWorld(t *testing.T, manifests ...string) *world {
	t.Helper()
	w := &world{t: t, cache: xds.NewCache(), verdicts: map[string]frontend.Verdict{}}
	w.Pipeline = frontend.NewPipeline(frontEnds, frontend.Options{
		Cache: w.cache, Log: slog.New(slog.DiscardHandler),
		OnVerdict: func(object source.Object, verdict frontend.Verdict) { w.verdicts[label(object)] = verdict },
	})
	w.apply(manifests...)
	return w
}

func label(object source.Object) string {
	return reflect.TypeOf(object).Elem().Name() + "/" + object.GetName()
}

func parse(t *testing.T, manifests ...string) (objects []source.Object) {
	t.Helper()
	scheme, err := frontend.NewScheme(frontEnds)
	if err != nil {
		t.Fatal(err)
	}
	read, faults := manifest.Read(scheme, []string{"-"}, strings.NewReader(strings.Join(manifests, "\n---\n")), "default")
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	for _, o := range read {
		objects = append(objects, o.Object)
	}
	return objects
}

func (w *world) apply(manifests ...string) {
	w.t.Helper()
	for _, object := range parse(w.t, manifests...) {
		w.Sources.Put(object)
	}
	w.settle()
}

func (w *world) remove(manifests ...string) {
	w.t.Helper()
	for _, object := range parse(w.t, manifests...) {
		w.Sources.Remove(object)
	}
	w.settle()
}

func (w *world) settle() {
	w.t.Helper()
	if err := w.Graph.Settle(w.t.Context()); err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) snapshot(member string) *snapshot.Snapshot {
	return w.cache.Snapshot("loadbalancer/default/" + member)
}

func (w *world) printed(member string) string {
	w.t.Helper()
	var text strings.Builder
	if err := envoy.Print(&text, member, w.snapshot(member)); err != nil {
		w.t.Fatal(err)
	}
	return text.String()
}

// expectBackends compares all of a member's assignments, each as its addresses joined by spaces.
func (w *world) expectBackends(member string, want map[string]string) {
	w.t.Helper()
	got := map[string]string{}
	for resource := range w.snapshot(member).All(snapshot.Endpoint) {
		message, err := resource.Message()
		if err != nil {
			w.t.Fatal(err)
		}
		var addresses []string
		for _, group := range message.(*endpointv3.ClusterLoadAssignment).GetEndpoints() {
			for _, e := range group.GetLbEndpoints() {
				addresses = append(addresses, hostPort(e.GetEndpoint().GetAddress().GetSocketAddress()))
			}
		}
		got[resource.Ref().Name] = strings.Join(addresses, " ")
	}
	if diff := cmp.Diff(want, got); diff != "" {
		w.t.Fatalf("backends of %s (-want +got)\n%s\nverdicts: %v", member, diff, w.verdicts)
	}
}

func hostPort(a *corev3.SocketAddress) string {
	return fmt.Sprintf("%s:%d", a.GetAddress(), a.GetPortValue())
}

// expectFault checks an object's Accepted condition. An empty reason is True.
func (w *world) expectFault(object, reason string, inMessage ...string) {
	w.t.Helper()
	verdict, reported := w.verdicts[object]
	fault := status.Worst(verdict.Faults...)
	lacks := func(text string) bool { return !strings.Contains(fault.Message, text) }
	if !reported || fault.Reason != reason || slices.ContainsFunc(inMessage, lacks) {
		w.t.Fatalf("%s: got %+v (reported: %v), want reason %q with %q", object, fault, reported, reason, inMessage)
	}
}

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

func service(name, spec string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Service\nmetadata: {name: %s}\nspec: {%s}", name, spec)
}

func slice(name, service, family, ports, endpoints string) string {
	return fmt.Sprintf(`apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: %s, labels: {kubernetes.io/service-name: %s}}
addressType: %s
ports: [%s]
endpoints: [%s]`, name, service, family, ports, endpoints)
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
