package dev_test

import (
	"net/http"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/pennant/pennant/test/testkit"
)

const redirectingProxy = `
apiVersion: epic.acnodal.io/v1
kind: GWProxy
metadata:
  name: gateway
  labels: {epic.acnodal.io/owning-lbservicegroup: public}
spec:
  gateway: {listeners: [{name: http, protocol: HTTP, port: 80}]}
---
apiVersion: epic.acnodal.io/v1
kind: GWRoute
metadata: {name: moved}
spec:
  http:
    parentRefs: [{name: gateway}]
    rules: [{filters: [{type: RequestRedirect, requestRedirect: {hostname: moved.example, port: 8080}}]}]
`

func testGWProxy(t *testing.T, s *session) {
	s.kubectl(t, "apply", "-f", writeFile(t, redirectingProxy))
	address := s.await(t, `^gwproxy/default/gateway is ready: 80/TCP at (127\.0\.0\.1:\d+)$`)[1]
	get(t, s, "default", "gateway-gwproxy", &appsv1.Deployment{})
	testkit.Eventually(t, func() error {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+"/page", http.NoBody)
		check(t, err)
		response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
		if err != nil {
			return err
		}
		check(t, response.Body.Close())
		return expect("the location", response.Header.Get("Location"), "http://moved.example:8080/page")
	})
}
