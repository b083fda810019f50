package testenv_test

import (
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
