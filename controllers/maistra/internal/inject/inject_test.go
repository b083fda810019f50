package inject_test

import (
	"encoding/json"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/jsonpath"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/controllers/maistra/internal/settings"
	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/test/testkit"
)

var injector = inject.Injector{
	Contact: frontend.Contact{AgentImage: "agent", WebhookAddress: "pennant:18443"},
	Settings: settings.Settings{Proxy: settings.Proxy{
		Image: "envoy", PullSecrets: []corev1.LocalObjectReference{{Name: "registry"}}, Capture: agent.Capture{BareInbound: []uint16{81}},
	}},
}

// injected applies the patch as the API server does.
func injected(t *testing.T, manifest string) (string, error) {
	t.Helper()
	document, err := yaml.YAMLToJSON([]byte(manifest))
	testkit.Must(t, err)
	var pod corev1.Pod
	testkit.Must(t, json.Unmarshal(document, &pod))
	patch, err := injector.Patch(&pod)
	if err != nil {
		return "", err
	}
	text, err := patch.Bytes()
	if testkit.Must(t, err); text == nil {
		return string(document), nil
	}
	operations, err := jsonpatch.DecodePatch(text)
	testkit.Must(t, err)
	document, err = operations.Apply(document)
	testkit.Must(t, err)
	return string(document), nil
}

func selected(t *testing.T, document, path string) string {
	t.Helper()
	var tree map[string]any
	testkit.Must(t, json.Unmarshal([]byte(document), &tree))
	query, out := jsonpath.New("").AllowMissingKeys(true), &strings.Builder{}
	testkit.Must(t, query.Parse(path))
	testkit.Must(t, query.Execute(out, tree))
	return out.String()
}

func TestPatch(t *testing.T) {
	const inits, app, order = "{.spec.initContainers[*].name}", "{.spec.containers[0]", "{.spec.initContainers[1].command[2]}"
	for name, c := range map[string]struct {
		pod         string
		want, parts map[string]string // by JSONPath: the whole text, and a part of it
	}{
		"an empty Pod": {
			pod: `{metadata: {}, spec: {containers: [{name: app}]}}`,
			want: map[string]string{
				inits: "pennant-capture istio-proxy", "{.spec.initContainers[*].image}": "agent envoy", "{.spec.initContainers[1].restartPolicy}": "Always",
				"{.metadata.labels}": `{"pennant.dev/injected":"sidecar"}`, "{.spec.imagePullSecrets[*].name}": "registry", app + "}": `{"name":"app"}`,
			},
			parts: map[string]string{`{.metadata.annotations.sidecar\.istio\.io/status}`: `"bareInbound":[81]`, order: "https://pennant:18443/credentials/sidecar"},
		},
		"what a Pod has is kept": {
			pod: `{metadata: {labels: {app: shop}, annotations: {a: b}}, spec: {future: field, imagePullSecrets: [{name: registry}], volumes: [{name: own}],
				initContainers: [{name: own, restartPolicy: Always, startupProbe: {tcpSocket: {port: 80}}}], containers: [{name: app}]}}`,
			want: map[string]string{
				inits: "pennant-capture istio-proxy own", "{.spec.future} {.metadata.labels.app} {.metadata.annotations.a} {.spec.volumes[-1].name}": "field shop b own",
				"{.spec.imagePullSecrets[*].name}": "registry", "{.spec.initContainers[2].startupProbe}": `{"httpGet":{"path":"/app-health/0","port":15020}}`,
			},
		},
		"probes and hooks that dial the Pod": {
			pod: `{metadata: {}, spec: {containers: [{name: app, ports: [{name: web, containerPort: 8080}],
				startupProbe: {grpc: {port: 9000, service: shop}, periodSeconds: 7}, readinessProbe: {httpGet: {port: web, path: /$(HOME), scheme: HTTPS}},
				lifecycle: {preStop: {httpGet: {port: 81}}}}]}}`,
			want: map[string]string{
				app + ".startupProbe}":           `{"httpGet":{"path":"/app-health/0","port":15020},"periodSeconds":7}`,
				app + ".readinessProbe.httpGet}": `{"path":"/app-health/1","port":15020}`, app + ".lifecycle.preStop.httpGet.path}": "/app-health/2",
			},
			parts: map[string]string{order: `[{"scheme":"grpc","port":9000,"path":"shop"},{"scheme":"https","port":8080,"path":"/$$(HOME)"},{"scheme":"http","port":81}]`},
		},
		"probes that do not": {
			pod: `{metadata: {}, spec: {containers: [{name: app, startupProbe: {exec: {command: [check]}},
				readinessProbe: {httpGet: {host: other, port: 80}}, livenessProbe: {tcpSocket: {port: undeclared}}}]}}`,
			want: map[string]string{
				app + "['startupProbe','readinessProbe','livenessProbe']}": `{"exec":{"command":["check"]}} {"httpGet":{"host":"other","port":80}} {"tcpSocket":{"port":"undeclared"}}`,
			},
		},
		"a gRPC client": {
			pod: `{metadata: {annotations: {inject.istio.io/templates: grpc-agent}}, spec: {hostNetwork: true,
				containers: [{name: app, env: [{name: OWN}], readinessProbe: {tcpSocket: {port: 80}}}]}}`,
			want: map[string]string{
				inits: "pennant-agent", "{.metadata.labels}": `{"pennant.dev/injected":"grpcclient"}`, app + ".env[*].name}": "GRPC_XDS_BOOTSTRAP OWN",
				app + ".volumeMounts}": `[{"mountPath":"/run/pennant-grant","name":"pennant-grant","readOnly":true}]`, app + ".readinessProbe}": `{"tcpSocket":{"port":80}}`,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			pod, err := injected(t, strings.ReplaceAll(c.pod, "\t", " "))
			testkit.Must(t, err)
			for path, want := range c.want {
				if got := selected(t, pod, path); got != want {
					t.Errorf("%s is %s, want %s", path, got, want)
				}
			}
			for path, part := range c.parts {
				if got := selected(t, pod, path); !strings.Contains(got, part) {
					t.Errorf("%s is %s, want %s in it", path, got, part)
				}
			}
			if again, err := injected(t, pod); err != nil || selected(t, again, "{.spec}") != selected(t, pod, "{.spec}") {
				t.Errorf("a copy of the Pod was changed: %v\n%s", err, again)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for pod, want := range map[string]string{
		`spec: {hostNetwork: true}`: "spec.hostNetwork",
		`spec: {securityContext: {runAsUser: 1337}, containers: [{name: app}]}`:     "container app: runAsUser",
		`spec: {initContainers: [{name: own, securityContext: {runAsUser: 1337}}]}`: "container own: runAsUser",
		`metadata: {annotations: {inject.istio.io/templates: gateway}}`:             `"gateway"`,
	} {
		if _, err := injected(t, pod); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", pod, err, want)
		}
	}
}
