package dev_test

import (
	"net/http"
	"testing"

	"github.com/pennant/pennant/test/testkit"
)

// testGateway gets a pennant dev that has the Service "web".
func testGateway(t *testing.T, s *session) {
	timeout := "--timeout=" + patience.String()
	s.kubectl(t, "apply", "-f", examples+"gateway.yaml")
	address := s.await(t, `^gateway/default/public is ready: 80/TCP at (\S+)$`)[1]
	s.kubectl(t, "wait", "--for=condition=Programmed", timeout, "gateway/public")
	s.kubectl(t, "rollout", "status", timeout, "deployment/public-gateway")
	testkit.Eventually(t, func() error { return answers(t, address, "web.example.com", http.StatusOK) })
	check(t, answers(t, address, "other.example.com", http.StatusNotFound))

	s.kubectl(t, "delete", "gateway/public", timeout)
	s.await(t, "^gateway/default/public was deleted$")
	s.kubectl(t, "wait", "--for=delete", timeout, "deployment/public-gateway", "service/public-gateway")
	s.kubectl(t, "delete", "--ignore-not-found", timeout, "-f", examples+"gateway.yaml")
}
