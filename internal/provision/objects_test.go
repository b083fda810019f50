package provision_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/provision"
)

func proxies(t *testing.T, text string) (p pennantv1.Proxies) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte(text), &p); err != nil {
		t.Fatal(err)
	}
	return p
}

// expect compares fields of one of web's objects, each given as a JSONPath.
func (w *world) expect(kind string, want map[string]string) {
	w.Helper()
	paths := slices.Collect(maps.Keys(want))
	values := strings.Split(w.kubectl("get", kind, "web-envoy", "-o", "jsonpath={"+strings.Join(paths, `}{"\t"}{`)+"}"), "\t")
	got := map[string]string{}
	for i, path := range paths {
		got[path] = values[i]
	}
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("%s: -want +got:\n%s", kind, diff)
	}
}

const (
	pod   = ".spec.template.spec"
	envoy = pod + ".containers[0]"
)

func TestDefaults(t *testing.T) {
	w := newWorld(t)
	w.kubectl("label", "namespace", w.owner.Namespace, "pod-security.kubernetes.io/enforce=restricted")
	w.want(workload(2))
	for kind, object := range w.awaitObjects("web-envoy", everything...) {
		id, _ := provision.FleetOf(object)
		owner, manager := metav1.GetControllerOf(object), object.GetManagedFields()[0]
		if id != w.owner.ID() || owner.UID != w.owner.UID || manager.Manager != "pennant" || manager.Operation != "Apply" {
			t.Errorf("%s: fleet %v, owner %v, manager %v", kind, id, owner, manager)
		}
	}
	w.expect("deployment", map[string]string{
		".spec.strategy.rollingUpdate":                            `{"maxSurge":"25%","maxUnavailable":0}`,
		`.spec.template.metadata.annotations.prometheus\.io/port`: "19001",
		pod + ".automountServiceAccountToken":                     "false",
		pod + ".enableServiceLinks":                               "false",
		pod + ".terminationGracePeriodSeconds":                    "325",
		pod + ".topologySpreadConstraints[*].topologyKey":         "kubernetes.io/hostname topology.kubernetes.io/zone",
		pod + ".initContainers[*].image":                          "pennant:1",
		envoy + ".image":                                          "envoy:1",
		envoy + ".args[4:6]":                                      "--concurrency 2",
		envoy + ".resources":                                      `{"requests":{"cpu":"100m","memory":"128Mi"}}`,
		envoy + ".args[6:8]":                                      "--service-cluster loadbalancer/" + w.owner.Namespace + "/web",
		envoy + ".securityContext.readOnlyRootFilesystem":         "true",
		envoy + ".lifecycle.preStop.exec.command[3:]":             "--delay=10s --timeout=300s",
	})
	w.expect("service", map[string]string{".spec.type": "LoadBalancer", ".spec.externalTrafficPolicy": "Local", ".spec.ports[*].targetPort": "80"})
	w.expect("pdb", map[string]string{".spec.maxUnavailable": "1"})

	admitted := w.pod("admitted")
	w.must(w.cluster.Client.Create(t.Context(), admitted))
	service := awaitObject(w, func(*corev1.Service) bool { return true })
	if !labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(admitted.Labels)) {
		t.Errorf("the Service does not select %v", admitted.Labels)
	}
	control := w.pod("control")
	control.Spec.SecurityContext.SeccompProfile = nil
	if err := w.cluster.Client.Create(t.Context(), control); err == nil {
		t.Error("the namespace does not enforce the restricted level")
	}
}

func TestEveryFieldIsAppliedAndTakenBack(t *testing.T) {
	w := newWorld(t)
	full := &provision.Workload{
		Replicas: 3, Address: "192.0.2.7", IPv6: true,
		PodLabels: map[string]string{"team": "shop", "pennant.dev/owner-name": "another"},
		Ports: []provision.Port{
			{Name: "dns", Protocol: "TCP", Number: 53, AppProtocol: new("example.com/dns")},
			{Name: "dns", Protocol: "UDP", Number: 53},
			{Name: "tcp-443", Protocol: "TCP", Number: 80, NodePort: 30011},
			{Name: "$(Bad)", Protocol: "TCP", Number: 443},
		},
		Proxies: proxies(t, `
image: envoy:2
imagePullSecrets: [{name: registry}]
resources: {requests: {cpu: "0.5"}, limits: {cpu: 2500m, memory: 100M, ephemeral-storage: 1.5Gi}}
nodeSelector: {pool: edge}
tolerations: [{key: edge, operator: Exists}]
affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: fast, operator: Exists}]}]}}}
topologySpreadConstraints: [{topologyKey: rack, maxSkew: 2, whenUnsatisfiable: DoNotSchedule}]
priorityClassName: high
drain: {delaySeconds: 0, timeoutSeconds: 20}
service:
  annotations: {example.com/pool: "$(A) <b>", example.com/empty: ""}
  externalTrafficPolicy: Cluster
  loadBalancerClass: example.com/fast
  ipFamilyPolicy: PreferDualStack
  loadBalancerSourceRanges: [192.0.2.0/24, "2001:db8::/32"]`),
	}
	w.want(full)
	w.await("RollingOut", "")
	optional := map[string]string{
		".spec.template.metadata.labels.team": "shop",
		pod + ".imagePullSecrets[*].name":     "registry",
		pod + ".nodeSelector.pool":            "edge",
		pod + ".tolerations[*].key":           "edge",
		pod + ".affinity..key":                "fast",
		pod + ".priorityClassName":            "high",
		envoy + ".resources.limits":           `{"cpu":"2500m","ephemeral-storage":"1536Mi","memory":"100M"}`,
	}
	w.expect("deployment", optional)
	w.expect("deployment", map[string]string{
		".spec.replicas": "3",
		pod + ".topologySpreadConstraints[*].labelSelector.matchLabels": `{"pennant.dev/owner-kind":"loadbalancer","pennant.dev/owner-name":"web"}`,
		envoy + ".image":                              "envoy:2",
		envoy + ".args[4:6]":                          "--concurrency 3",
		envoy + ".resources.requests":                 `{"cpu":"500m","memory":"100M"}`,
		envoy + ".lifecycle.preStop.exec.command[3:]": "--delay=0s --timeout=20s",
	})
	w.expect("service", map[string]string{
		`.metadata.annotations.example\.com/pool`: "$(A) <b>",
		".spec.ports[*].name":                     "dns udp-53 tcp-80 tcp-443",
		".spec.ports[0].appProtocol":              "example.com/dns",
		".spec.ports[2].nodePort":                 "30011",
		".spec.loadBalancerIP":                    "192.0.2.7",
		".spec.externalTrafficPolicy":             "Cluster",
		".spec.loadBalancerClass":                 "example.com/fast",
		".spec.ipFamilyPolicy":                    "PreferDualStack",
		".spec.loadBalancerSourceRanges[*]":       "192.0.2.0/24 2001:db8::/32",
	})
	awaitObject(w, func(c *corev1.ConfigMap) bool {
		return strings.Contains(c.Data["envoy.yaml"], `max_heap_size_bytes: "80000000"`) && strings.Contains(c.Data["envoy.yaml"], "ipv4_compat: true")
	})
	w.settle()
	w.stop()
	if calls := w.settle(); len(calls) > 0 {
		t.Errorf("a new leader sees drift: %v", calls)
	}

	plain := workload(1)
	plain.Proxies = proxies(t, `service: {type: ClusterIP}`)
	w.want(plain)
	awaitObject(w, func(d *appsv1.Deployment) bool { return *d.Spec.Replicas == 1 })
	service := awaitObject(w, func(s *corev1.Service) bool { return s.Spec.Type == "ClusterIP" })
	for path := range optional {
		optional[path] = ""
	}
	w.expect("deployment", optional)
	w.expect("service", map[string]string{`.metadata.annotations.example\.com/pool`: "", ".spec.ports[*].name": "http", ".spec.loadBalancerIP": ""})
	w.awaitObserved(w.owner.ID(), func(o provision.Observed) bool { return o.Address == service.Spec.ClusterIP })
}

func TestAwkwardNames(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{"1st", "www.example.com", strings.Repeat("a", 63), strings.Repeat("a.", 120) + "z"} {
		w.owner.Name = name
		w.want(workload(2))
		w.await("RollingOut", "")
		w.awaitObjects(naming.Of(w.owner.Name), everything...)
		if id, _ := provision.FleetOf(w.pod("pod")); id != w.owner.ID() {
			t.Errorf("a Pod of %s belongs to %s", w.owner.ID(), id)
		}
	}
}

func TestWhatRollsThePods(t *testing.T) {
	w := newWorld(t)
	w.want(workload(1))
	first := w.deployment().Spec.Template

	w.stop()
	w.options.AgentImage = "pennant:2"
	more := workload(2)
	more.Ports = append(more.Ports, provision.Port{Protocol: "UDP", Number: 53})
	w.want(more)
	scaled := awaitObject(w, func(d *appsv1.Deployment) bool { return *d.Spec.Replicas == 2 })
	if diff := cmp.Diff(first, scaled.Spec.Template); diff != "" {
		t.Errorf("a replica, a port or a new agent rolls the Pods:\n%s", diff)
	}

	w.stop()
	w.options.XDSAddress = "10.96.0.9:18000"
	w.want(more)
	awaitObject(w, func(d *appsv1.Deployment) bool { return d.Spec.Template.Spec.InitContainers[0].Image == "pennant:2" })
	if config := w.objects("web-envoy")["ConfigMap"].(*corev1.ConfigMap); !strings.Contains(config.Data["envoy.yaml"], "10.96.0.9") {
		t.Error("the Pods rolled before their bootstrap had changed")
	}

	w.stop()
	w.options.AgentImage = "pennant:3"
	w.want(more)
	w.kubectl("annotate", "deployment", "web-envoy", "pennant.dev/agent-image-")
	awaitObject(w, func(d *appsv1.Deployment) bool { return d.Spec.Template.Spec.InitContainers[0].Image == "pennant:3" })
}

func TestDocumentedExample(t *testing.T) {
	w := newWorld(t)
	page, err := os.ReadFile("../../docs/proxies.md")
	w.must(err)
	_, example, _ := strings.Cut(string(page), "```yaml\nproxies:\n")
	example, _, _ = strings.Cut(example, "```")
	documented := workload(1)
	documented.Proxies = proxies(t, example)
	w.want(documented)
	w.await("RollingOut", "")
	w.expect("service", map[string]string{".spec.loadBalancerSourceRanges[*]": "192.0.2.0/24"})
	if !strings.Contains(string(page), "`"+provision.DefaultEnvoyImage+"`") {
		t.Errorf("the page does not name %s", provision.DefaultEnvoyImage)
	}
}
