package cli

import (
	"strings"
	"testing"
)

func TestRenderTakesClustersAndMeshesWithNoAPIServer(t *testing.T) {
	const manifests = `
{apiVersion: clusterregistry.k8s.cisco.com/v1alpha1, kind: Cluster, metadata: {name: b}, spec: {clusterID: b, authInfo: {secretRef: {namespace: x, name: b}}}}
---
{apiVersion: v1, kind: Service, metadata: {name: web, labels: {pennant.dev/global: "true"}}, spec: {ports: [{name: http, port: 80}]}}
---
{apiVersion: mesh.webmesh.io/v1, kind: Mesh, metadata: {name: m}, spec: {issuer: {issuerRef: {name: ca, kind: Issuer}}, bootstrap: {config: {voter: true}}}}
---
{apiVersion: mesh.webmesh.io/v1, kind: NodeGroup, metadata: {name: g}, spec: {mesh: {name: m}, cluster: {service: {grpcPort: 7443}}}}
---
{apiVersion: mesh.webmesh.io/v1, kind: NodeGroup, metadata: {name: far}, spec: {mesh: {name: m}, cluster: {kubeconfig: {name: s, key: k}}}}
`
	var stdout, stderr strings.Builder
	options := renderOptions{paths: []string{"-", "../../examples/envoyconfig.yaml"}, namespace: "default"}
	if err := render(t.Context(), options, strings.NewReader(manifests), &stdout, &stderr); err == nil || err.Error() != "faults in the manifests: 1" {
		t.Errorf("got %v, want one fault:\n%s", err, &stderr)
	}
	for output, wanted := range map[string][]string{
		stdout.String(): {"nodegroup/default/g", "port_value: 7443", "healthy_panic_threshold"},
		stderr.String(): {"spec.bootstrap.config.voter: has no effect", "spec.cluster.kubeconfig: gateways run only as Pods of this cluster"},
	} {
		for _, want := range wanted {
			if !strings.Contains(output, want) {
				t.Errorf("no %q in\n%s", want, output)
			}
		}
	}
}
