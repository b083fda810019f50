package dev_test

import (
	"net/http"
	"testing"

	"github.com/pennant/pennant/test/testkit"
)

// testContour gets a pennant dev that has the Service "web".
func testContour(t *testing.T, s *session) {
	timeout := "--timeout=" + patience.String()
	s.kubectl(t, "apply", "-f", examples+"contour.yaml", "-f", examples+"ingress.yaml")
	address := s.await(t, `^contour/default/edge is ready: 8080/TCP at (\S+), 8443/TCP at \S+$`)[1]
	routes := func() error { return answers(t, address, "web.example.com", http.StatusOK) }
	testkit.Eventually(t, routes)
	s.kubectl(t, "wait", "--for=condition=Available", timeout, "contour/edge")
	check(t, expect("Deployments", s.kubectl(t, "get", "deployments", "-n", "projectcontour", "-o", "name"), ""))
	_, first := s.envoy(t, "projectcontour", "edge", child{})

	s.kubectl(t, "patch", "contour/edge", "--type=merge", "-p", `{"spec": {"envoy": {"workloadType": "Deployment"}, "namespace": {"removeOnDeletion": true}}}`)
	_, second := s.envoy(t, "projectcontour", "edge", first)
	testkit.Eventually(t, func() error { return gone(t, first) })
	check(t, routes())

	s.kubectl(t, "delete", "contour/edge", timeout)
	s.await(t, "^contour/default/edge was deleted$")
	s.kubectl(t, "wait", "--for=delete", timeout, "namespace/projectcontour")
	testkit.Eventually(t, func() error { return gone(t, second) })
}

// answers asks for a host on a new connection.
func answers(t *testing.T, address, host string, want int) error {
	request, err := http.NewRequest(http.MethodGet, "http://"+address, http.NoBody)
	check(t, err)
	request.Host, request.Close = host, true
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return err
	}
	check(t, response.Body.Close())
	return expect("the status", response.StatusCode, want)
}
