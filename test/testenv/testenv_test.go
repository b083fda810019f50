package testenv_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestKubectlAndClientReachTheSameServer(t *testing.T) {
	server := testenv.Shared(t)
	namespace := server.Namespace(t)
	const group = "{apiVersion: epic.acnodal.io/v1, kind: LBServiceGroup, metadata: {name: web}}"
	server.Kubectl(t, "---\n"+group, "apply", "-n", namespace, "-f", "-")

	key := client.ObjectKey{Namespace: namespace, Name: "web"}
	if err := testenv.Shared(t).Client.Get(t.Context(), key, &epicv1.LBServiceGroup{}); err != nil {
		t.Error(err)
	}
	_, err := server.TryKubectl(t, "", "get", "lbservicegroup", "web", "-n", server.Namespace(t))
	if err == nil || !strings.Contains(err.Error(), "NotFound") {
		t.Errorf("in another namespace: got %v, want NotFound", err)
	}
}

func TestEnvoysRunSideBySide(t *testing.T) {
	ready := func(port int) error {
		response, err := http.Get(fmt.Sprintf("http://127.0.0.1:%d/ready", port))
		if err != nil {
			return err
		}
		return response.Body.Close()
	}
	const config = "admin: {address: {socket_address: {address: 127.0.0.1, port_value: %d}}}"
	first, second := testenv.FreePort(t), testenv.FreePort(t)
	proxy := testenv.Envoy(t, "--config-yaml", fmt.Sprintf(config, first))
	testenv.Envoy(t, "--config-yaml", fmt.Sprintf(config, second), "--concurrency", "2")
	testenv.Eventually(t, func() error { return ready(first) })
	testenv.Eventually(t, func() error { return ready(second) })

	proxy.Stop()
	if ready(first) == nil {
		t.Error("a stopped Envoy answers")
	}
	if log := proxy.Log(); !strings.Contains(log, "SIGTERM") {
		t.Errorf("the log shows no SIGTERM:\n%s", log)
	}
}
