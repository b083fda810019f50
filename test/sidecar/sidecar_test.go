//go:build e2e

// Package sidecar installs Pennant from its chart on a sealed node, and runs a mesh of real Pods.
package sidecar

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/pennant/pennant/test/nodetest"
)

var sealed = flag.Bool("sealed", false, "the cluster is that of test/node/sidecar.sh, which nothing else uses")

// The namespaces, of which home and shop are the example's.
const (
	system  = "pennant-system"
	home    = "mesh-system"
	shop    = "shop"
	guest   = "guest"
	outside = "outside"
	trial   = "trial"
)

const (
	plane   = "smcp/basic"
	roll    = "smmr/default"
	timeout = nodetest.Timeout

	domain   = "spiffe://basic.mesh-system.mesh.internal"
	clientID = domain + "/ns/shop/sa/client"
	serverID = domain + "/ns/shop/sa/server"
)

var servers = nodetest.Deployment(shop, "server")

// mesh is the cluster as one step sees it.
type mesh struct{ nodetest.Cluster }

type step struct {
	name string
	run  func(mesh)
}

// Each step starts from where the last one ended.
func TestLifeOfAMesh(t *testing.T) {
	if !*sealed {
		t.Fatal("this test leaves its objects behind, so it needs a node of its own: run `make e2e-mesh`")
	}
	m := mesh{nodetest.Connect(t)}
	for _, s := range []step{
		{"install", install},
		{"start the Pods", startPods},
		{"profiles", profiles},
		{"enrolment needs rights", enrolment},
		{"injection", injection},
		{"printer columns", columns},
		{"permissive", permissive},
		{"logs and spans", telemetry},
		{"strict", strict},
		{"a Pod that runs once", job},
		{"registry only", registryOnly},
		{"ingress gateway", ingressGateway},
		{"keys", keys},
		{"retries", retries},
		{"roll the servers", rollServers},
		{"leave the roll", leaveTheRoll},
		{"policy", policy},
		{"probes", probes},
		{"without Pennant", withoutPennant},
	} {
		if !t.Run(s.name, func(t *testing.T) { s.run(mesh{m.For(t)}) }) {
			m.describe()
			return
		}
	}
}

func (m mesh) describe() {
	m.Describe(
		"get smcp,smmr,meshes,contours --all-namespaces -o jsonpath={..status.conditions}",
		"get pods -o wide --all-namespaces", "get events --all-namespaces --field-selector=type=Warning",
		"logs --prefix --ignore-errors --tail=30 --selector=app.kubernetes.io/name -n "+system,
		"logs --prefix --ignore-errors --tail=10 --max-log-requests=30 --all-containers --selector=pennant.dev/injected -n "+shop,
	)
}

func install(m mesh) {
	m.Install(system, "localhost/pennant:test", "localhost/envoy:test", "--create-namespace")
	// A roll is refused until the API server can reach the webhook, and trusts it.
	m.await(func() error {
		_, err := m.Try("", "kubectl", "apply", "-f", "../../examples/service-mesh.yaml", "-f", "testdata/namespaces.yaml")
		return err
	})
	m.Kubectl(home, "wait", "--for=condition=Ready", timeout, plane, roll)
}

// startPods does not wait for them, so the next steps run meanwhile.
func startPods(m mesh) {
	m.set(`{"global": {"proxy": {"excludeInboundPorts": "7003", "excludeOutboundPorts": "7004", "excludeIPRanges": "10.96.0.77/32"}}}`)
	m.Patch(home, roll, `{"spec": {"members": ["shop", "guest"]}}`)
	m.Kubectl(home, "wait", timeout, roll, "--for=jsonpath={.status.annotations.configuredMemberCount}=2/2")
	m.Kubectl("", "apply", "-f", "testdata/services.yaml")
	// Each replica must have heard of the new member before it injects there.
	m.await(func() error {
		_, err := m.Try("", "kubectl", "apply", "-f", "testdata/pods.yaml")
		return err
	})
}

// set merges some values into the control plane's, and waits until they are accepted. Proxies may still be behind.
func (m mesh) set(values string) {
	m.Helper()
	generation := m.Kubectl(home, "patch", plane, "--type=merge", "--patch", `{"spec": {"istio": `+values+`}}`, "-o", "jsonpath={.metadata.generation}")
	m.awaitField(home, plane, "{.status.observedGeneration}", generation)
}

func (m mesh) field(namespace, object, path string) string {
	m.Helper()
	return m.Kubectl(namespace, "get", object, "-o", "jsonpath="+path)
}

// awaitField waits for a JSONPath to give a text that contains each of want.
func (m mesh) awaitField(namespace, object, path string, want ...string) {
	m.Helper()
	m.await(func() error {
		got := m.field(namespace, object, path)
		for _, part := range want {
			if !strings.Contains(got, part) {
				return fmt.Errorf("%s of %s is %q, want %q", path, object, got, part)
			}
		}
		return nil
	})
}
