//go:build node

// Package node tests Pennant with real Pods. It runs only by way of run.sh.
package node

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/test/testenv"
)

// The steps share their Pods and overlap their waits, to keep the test short.
func TestLifeOfTwoLoadBalancers(t *testing.T) {
	install(t)
	server := serve(t)
	kubectl(t, "apply", "-f", "testdata/backend.yaml", "-f", "testdata/tcp.yaml", "-f", "testdata/http.yaml")
	kubectl(t, "wait", "--for=condition=Available", "--timeout=2m", "deployment/backend")
	awaitReady(t)
	tcp, web := expose(t, "tcp"), expose(t, "http")
	oldTCP := awaitPods(t, "tcp", 1)[0]
	checkStatistics(t, oldTCP)

	t.Log("rolling the Envoys while Pennant is away")
	stopLoad := load(t, web)
	held, err := net.Dial("tcp", tcp+":80")
	must(t, err)
	defer func() { _ = held.Close() }()
	requestOn(t, held)
	server.Stop(time.Minute)
	kubectl(t, "rollout", "restart", "deployment/tcp-envoy", "deployment/http-envoy")
	checkNewPodStaysUnready(t, oldTCP)

	t.Log("Pennant is back")
	serve(t)
	awaitRollout(t, "tcp")
	awaitRollout(t, "http")
	awaitPods(t, "http", 2)

	t.Log("rolling the Envoys by a change of their group")
	kubectl(t, "patch", "lbservicegroup", "templated", "--type=merge", `--patch={"spec": {"proxies": {"workers": 1}}}`)
	kubectl(t, "wait", "deployment/http-envoy", "--for=jsonpath={.spec.template.spec.containers[0].args[5]}=1")
	awaitRollout(t, "http")
	awaitPods(t, "http", 2)
	stopLoad()

	// Two generations of Pods have come and gone since this one began to drain.
	if pods := awaitPods(t, "tcp", 2); !slices.ContainsFunc(pods, func(p corev1.Pod) bool { return p.DeletionTimestamp != nil }) {
		t.Error("the first TCP proxy is not stopping")
	}
	requestOn(t, held)
	must(t, held.Close())
	awaitPods(t, "tcp", 1)
	must(t, post(newClient(false), tcp))
	awaitReady(t)
	if failures := kubectl(t, "get", "events", "--field-selector=reason=FailedPreStopHook", "-o", "jsonpath={..message}"); failures != "" {
		t.Errorf("a drain failed: %s", failures)
	}

	t.Log("deleting the members")
	kubectl(t, "delete", "loadbalancer/tcp")
	kubectl(t, "delete", "loadbalancer/http", "--cascade=foreground", "--timeout=2m")
	testenv.Eventually(t, func() error {
		kinds := "deployments,replicasets,pods,services,endpointslices,configmaps,secrets,poddisruptionbudgets"
		if left := kubectl(t, "get", kinds, "-o", "name"); strings.Contains(left, "-envoy") {
			return fmt.Errorf("left behind:\n%s", left)
		}
		return nil
	})
}

func install(t *testing.T) {
	if *pennant == "" {
		t.Fatal("this test needs a node of its own: run `make test-node`")
	}
	run(t, run(t, "", *pennant, "crds"), "kubectl", "apply", "--server-side", "-f", "-")
	kubectl(t, "wait", "--for=condition=Established", "crds", "--all")
	kubectl(t, "create", "namespace", "pennant-system")
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(kubectl(t, "get", "loadbalancers,deployments,pods,events", "-o", "wide"))
			t.Log(kubectl(t, "logs", "--selector=pennant.dev/owner-kind", "--prefix", "--ignore-errors"))
		}
	})
}

func awaitReady(t *testing.T) {
	t.Helper()
	kubectl(t, "wait", "--for=condition=Ready", "--timeout=2m", "loadbalancer/tcp", "loadbalancer/http")
}

func awaitRollout(t *testing.T, member string) {
	t.Helper()
	kubectl(t, "rollout", "status", "--timeout=2m", "deployment/"+member+"-envoy")
}

// checkStatistics scrapes a Pod where its annotations say.
func checkStatistics(t *testing.T, pod corev1.Pod) {
	t.Helper()
	base := "http://" + net.JoinHostPort(pod.Status.PodIP, pod.Annotations["prometheus.io/port"])
	statistics, err := fetch(newClient(false), http.MethodGet, base+pod.Annotations["prometheus.io/path"], "")
	if err != nil || !strings.Contains(statistics, "envoy_tcp_downstream_cx_total{") {
		t.Errorf("the statistics count no TCP connection: %v", err)
	}
}

func checkNewPodStaysUnready(t *testing.T, old corev1.Pod) {
	t.Helper()
	awaitPods(t, "tcp", 2)
	// By default Envoy gives up on the runtime, clusters and listeners after 15 s each.
	time.Sleep(50 * time.Second)
	for _, pod := range awaitPods(t, "tcp", 2) {
		status := pod.Status.ContainerStatuses[0]
		if status.Ready != (pod.Name == old.Name) || status.RestartCount > 0 || pod.DeletionTimestamp != nil {
			t.Errorf("%s (the old Pod is %s): %+v", pod.Name, old.Name, status)
		}
	}
}

func requestOn(t *testing.T, conn net.Conn) {
	t.Helper()
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err := fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: shop\r\n\r\n")
	must(t, err)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(t, err)
	must(t, response.Body.Close())
	if response.StatusCode != http.StatusOK {
		t.Errorf("on the held connection: %s", response.Status)
	}
}
