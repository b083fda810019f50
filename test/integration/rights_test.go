package integration_test

import (
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/internal/install"
	"github.com/pennant/pennant/test/testenv"
)

func TestTheChartsRightsAreEnoughForLoadBalancers(t *testing.T) {
	api, path := testenv.Shared(t), filepath.Join(t.TempDir(), "kubeconfig")
	installation, err := install.Render("pennant-system", "test", install.Values{FrontEnds: []string{"epic"}, IncludeNamespace: true})
	if err != nil {
		t.Fatal(err)
	}
	api.Kubectl(t, string(installation), "apply", "--server-side", "-f", "-")
	config, err := clientcmd.LoadFromFile(api.Kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	for _, user := range config.AuthInfos {
		user.Impersonate = "system:serviceaccount:pennant-system:pennant"
	}
	if err := clientcmd.WriteToFile(*config, path); err != nil {
		t.Fatal(err)
	}

	s := newSite(t, "--kubeconfig", path, "--leader-elect", "--front-ends", "epic")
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
