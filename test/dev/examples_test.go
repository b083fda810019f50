package dev_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// TestMakeDev runs what `make dev` does, and the lines that it suggests.
func TestMakeDev(t *testing.T) {
	t.Parallel()
	dataDir := filepath.Join(t.TempDir(), "Ann's data") // the lines must be quoted
	cmd := exec.Command("../../hack/dev.sh", "--data-dir", dataDir)
	cmd.Env = append(os.Environ(), "PATH="+filepath.Dir(testenv.Pennant(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	script := start(t, cmd)
	script.await(t, `^  kubectl get lbservicegroup local`)
	url := script.await(t, `^  curl (\S+)$`)[1]
	udp := script.await(t, `\| nc -u -w 1 (\S+) (\d+)$`)

	overHTTP := func() (string, error) {
		body, _, err := fetch(&http.Transport{}, url)
		return body, err
	}
	awaitAnswers(t, overHTTP, "one: GET /hello\n", "two: GET /hello\n")
	awaitAnswers(t, func() (string, error) { return exchangeDatagrams(udp[1]+":"+udp[2], "hello") }, "one: hello", "two: hello")

	lines := regexp.MustCompile(`(?m)^  (export|kubectl) .*$`).FindAllString(script.printed(), -1)
	shell := exec.Command("bash", "-e", "-c", strings.Join(lines, "\n"))
	shell.Env = append(kubectlEnv(dataDir), "KUBECONFIG="+filepath.Join(dataDir, "none"))
	if output, err := shell.CombinedOutput(); err != nil || !strings.Contains(string(output), "proxy-snapshot-versions") {
		t.Fatalf("%q: %v\n%s", lines, err, output)
	}
	// One of them deleted the first backend.
	testkit.Eventually(t, func() (err error) {
		for range 20 {
			body, fetchErr := overHTTP()
			check(t, fetchErr)
			err = errors.Join(err, expect("the response", body, "two: GET /hello\n"))
		}
		return err
	})

	script.interrupt(t, "pennant", "echo", "etcd", "kube-apiserver", "envoy")
}

// awaitAnswers asks until it has had each of the wanted answers. No question may fail.
func awaitAnswers(t *testing.T, ask func() (string, error), want ...string) {
	t.Helper()
	seen := map[string]bool{}
	testkit.Eventually(t, func() error {
		answer, err := ask()
		check(t, err)
		seen[answer] = true
		for _, answer := range want {
			if !seen[answer] {
				return fmt.Errorf("no answer %q among %v", answer, seen)
			}
		}
		return nil
	})
}

// Each of these gets a pennant dev that was started with the examples and the Service "web".

func testFirstLoadBalancer(t *testing.T, s *session) {
	address := addressOf(t, s.addressed(t, "default", "web"), 80)
	check(t, greets(address))
	s.await(t, "^loadbalancer/default/web is ready: 80/TCP at "+address+"$")
}

func testHTTPS(t *testing.T, s *session) {
	s.await(t, `^loadbalancer/default/site .*is not ready: .*Secret default/site-tls`)
	certificate, key, err := cert.GenerateSelfSignedCertKey("site.example", nil, nil)
	check(t, err)
	s.kubectl(t, "create", "secret", "tls", "site-tls", "--cert", writeFile(t, string(certificate)), "--key", writeFile(t, string(key)))
	address := addressOf(t, s.addressed(t, "default", "site"), 443)

	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	transport := &http.Transport{ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: "site.example"}}
	body, header, err := fetch(transport, "https://"+address)
	check(t, err)
	check(t, expect("the response", body, greeting))
	check(t, expect("x-load-balancer", header.Get("x-load-balancer"), "default/site"))
}

func testProxies(t *testing.T, s *session) {
	lb := s.addressed(t, "default", "shop")
	check(t, greets(addressOf(t, lb, 80)))
	s.envoy(t, "default", "shop", child{})
	s.kubectl(t, "rollout", "status", "deployment/shop-envoy", "--timeout="+patience.String())

	pod := get(t, s, "default", "shop-envoy", &appsv1.Deployment{}).Spec.Template.Spec
	service := get(t, s, "default", "shop-envoy", &corev1.Service{}).Spec
	check(t, errors.Join(
		expect("available replicas", lb.Status.AvailableReplicas, 3),
		expect("connected proxies", lb.Status.ConnectedProxies, 1),
		expect("the memory limit", pod.Containers[0].Resources.Limits.Memory().String(), "512Mi"),
		expect("the node selector", pod.NodeSelector["kubernetes.io/os"], "linux"),
		expect("the traffic policy", service.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster),
		expect("Envoy has the member's workers", strings.Contains(admin(t, s.folder("default", "shop"), http.MethodGet, "/server_info"), `"concurrency": 4`), true),
	))
}

// No Pod of a user's runs here, so there are no webhooks.
func testServiceMesh(t *testing.T, s *session) {
	timeout := "--timeout=" + patience.String()
	s.kubectl(t, "apply", "-f", examples+"service-mesh.yaml")
	s.kubectl(t, "wait", timeout, "-n", "mesh-system", "smcp/basic", `--for=jsonpath={.status.conditions[?(@.type=="Reconciled")].reason}=DependencyMissingError`)
	s.kubectl(t, "wait", timeout, "-n", "mesh-system", "smmr/default", "--for=jsonpath={.status.pendingMembers[0]}=shop")
	s.await(t, "^contour/mesh-system/istio-ingressgateway is ready")

	s.kubectl(t, "delete", timeout, "-n", "mesh-system", "smcp/basic")
	s.await(t, "^contour/mesh-system/istio-ingressgateway was deleted$")
}
