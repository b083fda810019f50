//go:build node

package node

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/process"
	"github.com/pennant/pennant/test/testenv"
)

var pennant = flag.String("pennant", "", "the `path` of the pennant program")

// xdsAddress is the node's own, which exists only in its network namespace.
const xdsAddress = "10.244.0.1:18000"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, stdin, program string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v: %s", program, strings.Join(args, " "), err, &stderr)
	}
	return string(output)
}

func kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, "", "kubectl", append([]string{"--namespace=shop"}, args...)...)
}

func serve(t *testing.T) *process.Process {
	t.Helper()
	server, err := process.Start(process.Command{Path: *pennant, Log: filepath.Join(t.TempDir(), "pennant.log"), Args: []string{
		"serve", "--xds-address=" + xdsAddress, "--xds-advertise=" + xdsAddress, "--metrics-address=0", "--health-address=0",
		"--envoy-image=localhost/envoy:test", "--agent-image=localhost/pennant:test",
	}})
	must(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("pennant's log ends:\n" + server.Tail())
		}
		server.Kill()
	})
	return server
}

func podsOf(t *testing.T, member string) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	must(t, json.Unmarshal([]byte(kubectl(t, "get", "pods", "--selector=pennant.dev/owner-name="+member, "-o", "json")), &pods))
	return pods.Items
}

// awaitPods returns a member's Pods, stopping ones too, once there are so many and all run.
func awaitPods(t *testing.T, member string, count int) (pods []corev1.Pod) {
	t.Helper()
	testenv.Eventually(t, func() error {
		time.Sleep(time.Second) // kubectl is heavy
		pods = podsOf(t, member)
		for _, pod := range pods {
			if pod.Status.Phase != corev1.PodRunning {
				return fmt.Errorf("%s is %s", pod.Name, pod.Status.Phase)
			}
		}
		if len(pods) != count {
			return fmt.Errorf("%s has %d Pods, want %d", member, len(pods), count)
		}
		return nil
	})
	return pods
}

// expose plays the cloud's load balancer, with an address that works on the node.
func expose(t *testing.T, member string) (address string) {
	t.Helper()
	address = kubectl(t, "get", "service", member+"-envoy", "-o", "jsonpath={.spec.clusterIP}")
	kubectl(t, "patch", "service", member+"-envoy", "--subresource=status",
		fmt.Sprintf(`--patch={"status": {"loadBalancer": {"ingress": [{"ip": %q}]}}}`, address))
	kubectl(t, "wait", "loadbalancer/"+member, "--for=jsonpath={.status.address}="+address)
	testenv.Eventually(t, func() error { return post(newClient(false), address) }) // kube-proxy follows
	return address
}

func newClient(keepAlive bool) *http.Client {
	return &http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{DisableKeepAlives: !keepAlive}}
}

func fetch(client *http.Client, method, url, content string) (string, error) {
	request, err := http.NewRequest(method, url, strings.NewReader(content))
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}

// post uses a method that Go's client does not retry, which would hide a failure.
func post(client *http.Client, address string) error {
	body, err := fetch(client, http.MethodPost, "http://"+address, "hello")
	if err == nil && body != "backend" {
		err = fmt.Errorf("the answer is %q", body)
	}
	return err
}

// load sends requests, on new and on kept-alive connections, until it is stopped.
// Any that fails is an error of the test.
func load(t *testing.T, address string) (stop func()) {
	var clients sync.WaitGroup
	var stopped atomic.Bool
	var sent, failed atomic.Int64
	for i := range 8 {
		client := newClient(i%2 == 0)
		clients.Go(func() {
			defer client.CloseIdleConnections()
			for pace := time.Tick(20 * time.Millisecond); !stopped.Load(); <-pace {
				sent.Add(1)
				if err := post(client, address); err != nil && failed.Add(1) <= 10 {
					t.Errorf("at %s: %v", time.Now().Format(time.TimeOnly), err)
				}
			}
		})
	}
	stop = sync.OnceFunc(func() {
		stopped.Store(true)
		clients.Wait()
		t.Logf("%d of %d requests failed", failed.Load(), sent.Load())
	})
	t.Cleanup(stop)
	return stop
}
