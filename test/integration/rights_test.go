package integration_test

import (
	"strings"
	"testing"

	"github.com/pennant/pennant/test/testenv"
)

func TestTheChartsRightsAreEnoughForLoadBalancers(t *testing.T) {
	s := newSite(t, "--kubeconfig", testenv.Shared(t).Install(t, "epic"), "--leader-elect", "--front-ends", "epic")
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
