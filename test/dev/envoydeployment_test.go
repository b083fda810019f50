package dev_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	operatorv1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func testEnvoyDeployment(t *testing.T, s *session) {
	s.kubectl(t, "apply", "-f", examples+"envoydeployment.yaml")
	s.kubectl(t, "wait", "--for=condition=Ready", "--timeout="+patience.String(), "envoydeployment/front")
	status := get(t, s, "default", "front", &operatorv1.EnvoyDeployment{}).Status
	check(t, expect("ports", len(status.Ports), 1))
	address := testenv.Loopback(int(status.Ports[0].LocalPort))
	check(t, greets(address))
	s.await(t, "^envoyconfig/default/front is ready: 8080/TCP at "+address+"$")
	info := admin(t, filepath.Join(s.dataDir, "proxies", "default", status.DeploymentName), http.MethodGet, "/server_info")
	check(t, expect("Envoy has the extra arguments", strings.Contains(info, `"log_level": "warning"`), true))

	_, envoy := s.envoy(t, "default", "front", child{})
	s.kubectl(t, "delete", "envoydeployment", "front")
	testkit.Eventually(t, func() error { return gone(t, envoy) })
}
