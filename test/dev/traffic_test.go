package dev_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/test/testkit"
)

const (
	examples = "../../examples/"
	greeting = "hello from web"
)

// webService starts a backend, and returns a manifest of the Service "web" that leads to it.
func webService(t *testing.T) string {
	t.Helper()
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, greeting) }))
	t.Cleanup(backend.Close)
	return writeFile(t, fmt.Sprintf(`
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{name: http, port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: web
  labels: {kubernetes.io/service-name: web}
addressType: FQDN
ports: [{name: http, port: %d}]
endpoints: [{addresses: [127.0.0.1]}]
`, backend.Listener.Addr().(*net.TCPAddr).Port))
}

// addressOf returns where status says that a public port is reached.
func addressOf(t *testing.T, lb *epicv1.LoadBalancer, public int32) string {
	t.Helper()
	for _, port := range lb.Status.Ports {
		if port.Port == public && lb.Status.Address == "127.0.0.1" {
			return net.JoinHostPort(lb.Status.Address, strconv.Itoa(int(port.LocalPort)))
		}
	}
	t.Fatalf("the status of %s has no port %d on 127.0.0.1: %+v", lb.Name, public, lb.Status.FleetStatus)
	return ""
}

// addressed returns a load balancer that is ready and has its address, for which Ready does not wait.
func (s *session) addressed(t *testing.T, namespace, name string) *epicv1.LoadBalancer {
	t.Helper()
	lb := s.ready(t, namespace, name)
	testkit.Eventually(t, func() error {
		return expect("the address", get(t, s, namespace, name, lb).Status.Address, "127.0.0.1")
	})
	return lb
}

// fetch makes one request on a connection of its own.
func fetch(transport *http.Transport, url string) (body string, header http.Header, _ error) {
	defer transport.CloseIdleConnections()
	response, err := (&http.Client{Transport: transport, Timeout: patience}).Get(url)
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	return string(text), response.Header, err
}

func greets(address string) error {
	body, _, err := fetch(&http.Transport{}, "http://"+address)
	if err != nil {
		return err
	}
	return expect("the response", body, greeting)
}

func exchangeDatagrams(address, message string) (string, error) {
	conn, err := net.Dial("udp", address)
	if err != nil {
		return "", err
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(5 * time.Second))
	if _, err := io.WriteString(conn, message); err != nil {
		return "", err
	}
	reply := make([]byte, 1024)
	size, err := conn.Read(reply)
	return string(reply[:size]), err
}

func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s: got %v, want %v", what, got, want)
	}
	return nil
}

// pods returns those of a load balancer.
func (s *session) pods(t *testing.T, namespace, name string) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	check(t, s.client.List(t.Context(), &pods, client.InNamespace(namespace), client.MatchingLabels{"pennant.dev/owner-name": name}))
	return pods.Items
}

// envoy waits for a load balancer's one Pod to be ready with another process than the given one.
func (s *session) envoy(t *testing.T, namespace, name string, not child) (pod corev1.Pod, process child) {
	t.Helper()
	testkit.Eventually(t, func() error {
		pods := s.pods(t, namespace, name)
		if len(pods) != 1 || len(pods[0].Status.ContainerStatuses) != 1 || !pods[0].Status.ContainerStatuses[0].Ready {
			return fmt.Errorf("want one ready Pod, got %v", pods)
		}
		pod = pods[0]
		pid, err := strconv.Atoi(strings.TrimPrefix(pod.Status.ContainerStatuses[0].ContainerID, "process://"))
		check(t, err)
		for _, process = range s.children(t) {
			if process.pid == pid && pid != not.pid && process.name == "envoy" {
				return nil
			}
		}
		return fmt.Errorf("process %d is not a new Envoy of this pennant dev", pid)
	})
	return pod, process
}

// admin calls the admin interface of the Envoy whose files are in a folder.
func admin(t *testing.T, folder, method, path string) string {
	t.Helper()
	request, err := http.NewRequest(method, "http://envoy"+path, http.NoBody)
	check(t, err)
	transport := &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) {
		return net.Dial("unix", bootstrap.AdminSocket(folder))
	}}
	response, err := transport.RoundTrip(request)
	check(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return string(body)
}
