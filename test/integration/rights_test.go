package integration_test

import (
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/test/testenv"
)

// documentedRights are those of the table in docs/commands.md.
const documentedRights = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: documented}
rules:
- {apiGroups: [epic.acnodal.io], resources: [lbservicegroups, loadbalancers, remoteendpoints], verbs: [get, list, watch]}
- {apiGroups: [epic.acnodal.io], resources: [lbservicegroups/status, loadbalancers/status, remoteendpoints/status], verbs: [patch]}
- {apiGroups: [epic.acnodal.io], resources: [loadbalancers/finalizers], verbs: [update]}
- apiGroups: ["", apps, policy]
  resources: [deployments, services, configmaps, secrets, poddisruptionbudgets, controllerrevisions]
  verbs: [get, list, watch, create, update, patch, delete]
- {apiGroups: ["", discovery.k8s.io], resources: [pods, endpointslices], verbs: [list, watch]}
- {apiGroups: [""], resources: [events], verbs: [create, patch]}
- {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: documented}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: documented}
subjects: [{kind: User, name: documented}]
---
{apiVersion: v1, kind: Namespace, metadata: {name: pennant-system}}`

func TestTheDocumentedRightsAreEnough(t *testing.T) {
	api, path := testenv.Shared(t), filepath.Join(t.TempDir(), "kubeconfig")
	api.Kubectl(t, documentedRights, "apply", "--server-side", "-f", "-")
	config, err := clientcmd.LoadFromFile(api.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	for _, user := range config.AuthInfos {
		user.Impersonate = "documented"
	}
	if err := clientcmd.WriteToFile(*config, path); err != nil {
		t.Fatal(err)
	}

	s := newSite(t, "--kubeconfig", path, "--leader-elect")
	s.apply(group("envoy-replica-count: 2, "+template(edition("one"))), member("web", listening(1001)), member("bad", "public-ports: [{port: 1, protocol: x}]"))
	s.awaitLastGood("web", "")
	s.awaitCondition("web", "Ready", "RollingOut")
	s.awaitEvent("LoadBalancer", "bad", "InvalidSpec")
	s.kubectl("delete", "lb", "web")
	s.kubectl("wait", "--for=delete", "--timeout=2m", "deployment/web-envoy", "pdb/web-envoy", "secret/web-envoy")
	if log := s.Log(); strings.Contains(log, "forbidden") {
		t.Errorf("a right is missing:\n%s", log)
	}
}
