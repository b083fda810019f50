package dev_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const otherKinds = `
apiVersion: example.com/v1
kind: Widget
metadata: {name: early, namespace: made-for-it}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: homeless}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: site}
`

// TestRunning shares one pennant dev among the tests that do not stop it.
func TestRunning(t *testing.T) {
	t.Parallel()
	web := webService(t)
	s := startDev(t, t.TempDir(), "-f", web, "-f", writeFile(t, otherKinds),
		"-f", examples+"first-load-balancer.yaml", examples+"https.yaml", examples+"proxies.yaml")

	t.Run("first-load-balancer.yaml", func(t *testing.T) { testFirstLoadBalancer(t, s) })
	t.Run("status and dump", func(t *testing.T) { testInspection(t, s) })
	t.Run("https.yaml", func(t *testing.T) { testHTTPS(t, s) })
	t.Run("proxies.yaml", func(t *testing.T) { testProxies(t, s) })
	t.Run("contour.yaml", func(t *testing.T) { testContour(t, s) })
	t.Run("httpproxy.yaml", func(t *testing.T) { testHTTPProxy(t, s) })
	t.Run("gateway.yaml", func(t *testing.T) { testGateway(t, s) })
	t.Run("envoydeployment.yaml", func(t *testing.T) { testEnvoyDeployment(t, s) })
	t.Run("service-mesh.yaml", func(t *testing.T) { testServiceMesh(t, s) })
	t.Run("a GWProxy", func(t *testing.T) { testGWProxy(t, s) })
	t.Run("other kinds", func(t *testing.T) {
		s.await(t, `objects.yaml:\d+: Certificate site: skipped`)
		s.kubectl(t, "get", "widget", "early", "-n", "made-for-it")
		s.kubectl(t, "get", "widget", "homeless", "-n", "default")
	})
	t.Run("a second one on the same directory", func(t *testing.T) {
		second := launch(t, s.dataDir)
		second.await(t, "another Pennant is using it")
		check(t, expect("the exit status", second.wait(t), 1))
		check(t, expect("the first one's log is kept", strings.Contains(readFile(t, s.dataDir, "pennant.log"), "serving xDS"), true))
	})
	// Each of these has a namespace of its own, with the first example in it.
	for name, test := range map[string]func(*testing.T, *session, string){
		"killed": testKilledEnvoy, "unready": testUnreadyEnvoy, "replaced": testReplacedPod, "scaled": testScaleToZero,
		"deleted": testDeletion, "terminating": testNamespaceDeletion, "renewed": testRenewal,
	} {
		t.Run(name, func(t *testing.T) {
			s.kubectl(t, "create", "namespace", name)
			s.kubectl(t, "apply", "-n", name, "-f", web, "-f", examples+"first-load-balancer.yaml")
			test(t, s, name)
		})
	}
	s.interrupt(t, "etcd", "kube-apiserver", "envoy")
	if printed := s.printed(); strings.Contains(printed, "level=") {
		t.Error("a log is in the output")
	} else if strings.Contains(printed, "with no listener") {
		t.Error("a new load balancer was Ready before it had a configuration")
	}
}

func testKilledEnvoy(t *testing.T, s *session, namespace string) {
	address := addressOf(t, s.addressed(t, namespace, "web"), 80)
	_, first := s.envoy(t, namespace, "web", child{})
	check(t, syscall.Kill(first.pid, syscall.SIGKILL))

	pod, _ := s.envoy(t, namespace, "web", first)
	check(t, greets(address))
	s.ready(t, namespace, "web")
	s.await(t, "^loadbalancer/"+namespace+`/web: its Envoy exited \(signal: killed\)`)
	check(t, expect("restarts", pod.Status.ContainerStatuses[0].RestartCount, 1))
	kept := readFile(t, s.folder(namespace, "web"), "envoy.previous.log")
	check(t, expect("the kept log is the first Envoy's", strings.Contains(kept, fmt.Sprintf("[%d]", first.pid)), true))
}

func testUnreadyEnvoy(t *testing.T, s *session, namespace string) {
	s.ready(t, namespace, "web")
	admin(t, s.folder(namespace, "web"), http.MethodPost, "/healthcheck/fail")
	s.kubectl(t, "wait", "--for=condition=Ready=False", "--timeout="+patience.String(), "-n", namespace, "lb/web", "pod/"+s.pods(t, namespace, "web")[0].Name)
	admin(t, s.folder(namespace, "web"), http.MethodPost, "/healthcheck/ok")
	s.ready(t, namespace, "web")
}

func testReplacedPod(t *testing.T, s *session, namespace string) {
	address := addressOf(t, s.addressed(t, namespace, "web"), 80)
	pod, first := s.envoy(t, namespace, "web", child{})
	check(t, s.client.Delete(t.Context(), &pod))
	_, second := s.envoy(t, namespace, "web", first)

	s.kubectl(t, "patch", "-n", namespace, "lb/web", "--type=merge", "-p", `{"spec":{"proxies":{"workers":1,"priorityClassName":"absent"}}}`)
	pod, _ = s.envoy(t, namespace, "web", second)
	check(t, gone(t, first, second))
	check(t, greets(address))
	check(t, expect("the node ID", nodeID(t, s.folder(namespace, "web")), pod.Name))
}

func testScaleToZero(t *testing.T, s *session, namespace string) {
	address := addressOf(t, s.addressed(t, namespace, "web"), 80)
	_, first := s.envoy(t, namespace, "web", child{})
	scale := func(replicas int) {
		s.kubectl(t, "patch", "-n", namespace, "lbsg/public", "--type=merge", "-p", fmt.Sprintf(`{"spec":{"envoy-replica-count":%d}}`, replicas))
	}
	scale(0)
	testkit.Eventually(t, func() error { return gone(t, first) })
	check(t, expect("Pods", len(s.pods(t, namespace, "web")), 0))
	scale(2)
	s.envoy(t, namespace, "web", first)
	check(t, greets(address))
}

func testDeletion(t *testing.T, s *session, namespace string) {
	_, process := s.envoy(t, namespace, "web", child{})
	s.await(t, "^loadbalancer/"+namespace+"/web is ready")
	if s.leftovers(t, namespace) == nil {
		t.Fatal("a running fleet has nothing to clean up")
	}
	s.kubectl(t, "delete", "-n", namespace, "lb/web")
	testkit.Eventually(t, func() error { return errors.Join(gone(t, process), s.leftovers(t, namespace)) })
	s.await(t, "^loadbalancer/"+namespace+"/web was deleted$")
}

func testNamespaceDeletion(t *testing.T, s *session, namespace string) {
	_, process := s.envoy(t, namespace, "web", child{})
	s.kubectl(t, "patch", "-n", namespace, "lb/web", "--type=merge", "-p", `{"metadata":{"finalizers":["example.com/nobody-runs-this"]}}`)
	s.kubectl(t, "delete", "namespace", namespace, "--timeout="+patience.String())
	testkit.Eventually(t, func() error { return errors.Join(gone(t, process), s.leftovers(t, namespace)) })
	check(t, expect("objects left", s.kubectl(t, "get", "-n", namespace, "lb,lbsg,services,endpointslices", "-o", "name"), ""))
}

// testRenewal also joins a second Envoy to the fleet, as the docs describe.
func testRenewal(t *testing.T, s *session, namespace string) {
	pod, _ := s.envoy(t, namespace, "web", child{})
	out := t.TempDir()
	watch := start(t, exec.Command(testenv.Pennant(t), "bootstrap", "loadbalancer/"+namespace+"/web",
		"--xds-address", s.xdsAddress, "--out", out, "--kubeconfig", s.kubeconfig(), "--watch", "--sotw"))
	command := start(t, exec.Command("sh", "-c", "exec "+watch.await(t, `^envoy -c .*$`)[0]+" --concurrency 1"))
	s.kubectl(t, "wait", "--for=jsonpath={.status.connectedProxies}=2", "--timeout="+patience.String(), "-n", namespace, "lb/web")
	s.ready(t, namespace, "web")
	if id := nodeID(t, out); id == "" || id == pod.Name {
		t.Errorf("the second Envoy's node ID is %q", id)
	}

	old := get(t, s, namespace, "web-envoy", &corev1.Secret{})
	check(t, s.client.Delete(t.Context(), old))
	testkit.Eventually(t, func() error {
		managed, joined := readFile(t, s.folder(namespace, "web"), "tls.crt"), readFile(t, out, "tls.crt")
		return expect("both have one new certificate", managed == joined && !bytes.Equal([]byte(managed), old.Data["tls.crt"]), true)
	})
	command.signal(syscall.SIGTERM)
	watch.interrupt(t)
}

func (s *session) folder(namespace, name string) string {
	return filepath.Join(s.dataDir, "proxies", namespace, name+"-envoy")
}

// leftovers names what remains of the load balancer "web".
func (s *session) leftovers(t *testing.T, namespace string) error {
	t.Helper()
	_, err := os.Stat(filepath.Dir(s.folder(namespace, "web")))
	return errors.Join(
		expect("its folder is gone", os.IsNotExist(err), true),
		expect("its ports are stored", strings.Contains(readFile(t, s.dataDir, "ports.json"), "/"+namespace+"/web"), false),
		expect("its objects", s.kubectl(t, "get", "-n", namespace, "pods,deployments,services,secrets,configmaps", "-l", "pennant.dev/owner-name=web", "-o", "name"), ""),
	)
}

func nodeID(t *testing.T, folder string) string {
	t.Helper()
	var info struct{ Node struct{ ID string } }
	check(t, json.Unmarshal([]byte(admin(t, folder, http.MethodGet, "/server_info")), &info))
	return info.Node.ID
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(text)
}
