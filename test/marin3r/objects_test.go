package marin3r_test

import (
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
)

// testRevisionNames gives configs one content, and node IDs that are shared or are no names.
func testRevisionNames(s *site) {
	nodes := map[string]string{"a": "same", "b": "same", "c": "Sidecar~10.0.0.1~ä/..", "d": "", strings.Repeat("e", 253): strings.Repeat("n.", 200)}
	for name, node := range nodes {
		s.kubectl(fmt.Sprintf("{apiVersion: marin3r.3scale.net/v1alpha1, kind: EnvoyConfig, metadata: {name: %s}, spec: {nodeID: %q, resources: []}}", name, node), "create", "-f", "-")
	}
	for name, node := range nodes {
		ec := testenv.Await(s.T, s.api, s.namespace, name, &marin3r.EnvoyConfig{}, func(ec *marin3r.EnvoyConfig) error {
			return errors.Join(recorded(&ec.Status), state(marin3r.InSync)(&ec.Status))
		})
		shown := testenv.Await(s.T, s.api, s.namespace, ec.Status.ConfigRevisions[0].Ref.Name, &marin3r.EnvoyConfigRevision{}, func(r *marin3r.EnvoyConfigRevision) error {
			return isPublished(&r.Status)
		})
		must(s.T, errors.Join(equal("owned", metav1.IsControlledBy(shown, ec), true), equal("nodeID", shown.Spec.NodeID, node),
			equal("the version label", shown.Labels["marin3r.3scale.net/config-version"], ec.Status.DesiredVersion)))
	}
	selected := s.kubectl("", "get", "ecr", "--selector", "marin3r.3scale.net/node-id=same,marin3r.3scale.net/envoy-api=v3", "-o", "name")
	_, stored := s.revisions()
	must(s.T, errors.Join(equal("revisions of the shared node ID", len(strings.Fields(selected)), 2), equal("stored copies", len(stored), 1)))
}

const (
	exported = `
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfigRevision
metadata:
  name: node-v3-6d4f9c7b5
  finalizers: [finalizer.marin3r.3scale.net]
  labels: {marin3r.3scale.net/node-id: node, marin3r.3scale.net/config-version: 6d4f9c7b5, marin3r.3scale.net/envoy-api: v3}
spec: {nodeID: node, version: 6d4f9c7b5, envoyAPI: v3, serialization: b64json}
status: {published: true, providesVersions: {secrets: 5f6c}}
---
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: gateway, creationTimestamp: null, finalizers: [finalizer.marin3r.3scale.net]}
spec:
  nodeID: node
  envoyAPI: v3
  serialization: json
  resources: [{type: runtime, value: {name: runtime, layer: {a: 1}}, blueprint: null}]
status: ` + exportedStatus
	exportedStatus = `{"cacheState": "RollbackFailed", "desiredVersion": "6d4f9c7b5", "publishedVersion": "",
  "revisions": [{"version": "6d4f9c7b5", "ref": {"kind": "EnvoyConfigRevision", "name": "node-v3-6d4f9c7b5"}}],
  "conditions": [{"type": "RollbackFailed", "status": "True", "reason": "AllRevisionsTainted", "message": "", "lastTransitionTime": "2024-01-01T00:00:00Z"}]}`
)

func testExported(s *site) {
	s.kubectl(exported, "apply", "-f", "-")
	s.generation = 1
	theirs := func() string {
		return s.kubectl("", "get", "ecr", "node-v3-6d4f9c7b5", "-o", "jsonpath={.metadata.resourceVersion}")
	}
	untouched := theirs()
	own := s.awaitStatus(recorded, state(marin3r.InSync))

	s.Log("a tool restores the status too")
	ec := &marin3r.EnvoyConfig{ObjectMeta: s.named(configName)}
	must(s.T, s.api.Client.Status().Patch(s.Context(), ec, client.RawPatch(types.JSONPatchType, []byte(`[{"op": "add", "path": "/status", "value": `+exportedStatus+`}]`))))
	restored := s.awaitStatus(recorded, state(marin3r.InSync), publishes(own.DesiredVersion), condition("RollbackFailed", "False/Recovered"))
	must(s.T, equal("revisions", restored.ConfigRevisions, own.ConfigRevisions))

	s.Log("fields that mean nothing to Envoy make no revision")
	s.kubectl("", "patch", "ec", configName, "--type=merge", "-p", `{"spec": {"serialization": "yaml", "envoyAPI": null}}`)
	s.generation++
	s.awaitStatus(recorded, publishes(own.DesiredVersion))
	s.awaitRevision(own.DesiredVersion, isPublished)

	must(s.T, equal("the resourceVersion of marin3r's revision", theirs(), untouched))
	s.kubectl(exported, "delete", "--timeout=2m", "-f", "-")
}

func testSchema(s *site) {
	for spec, want := range map[string]string{
		"{resources: []}":                             "spec.nodeID: Required value",
		"{nodeID: a, resources: [{type: vhost}]}":     "spec.resources[0].type: Unsupported value",
		"{nodeID: a, envoyAPI: v2, resources: []}":    "spec.envoyAPI: Unsupported value",
		"{nodeID: a, envoyResources: {routes: [{}]}}": "spec.envoyResources.routes[0].value: Required value",
	} {
		_, err := s.api.TryKubectl(s.T, "{apiVersion: marin3r.3scale.net/v1alpha1, kind: EnvoyConfig, metadata: {name: a}, spec: "+spec+"}", "create", "-n", s.namespace, "-f", "-")
		if err == nil || !strings.Contains(err.Error(), want) {
			s.Errorf("%s: got %v, want %s", spec, err, want)
		}
	}
	rules := func(role string) string {
		return s.kubectl("", "get", "clusterrole", "pennant:pennant-system:marin3r-"+role, "-o", "jsonpath={..resources}")
	}
	must(s.T, errors.Join(
		equal("tenants edit configs", strings.Contains(rules("edit"), `"envoyconfigs"`), true),
		equal("tenants edit revisions", strings.Contains(rules("edit"), "envoyconfigrevisions"), false),
		equal("tenants read revisions", strings.Contains(rules("view"), "envoyconfigrevisions"), true)))
}
