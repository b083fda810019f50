package maistra_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/test/testkit"
)

const audience = "xds.pennant.dev"

// workload makes a service account, and a Pod of it.
func (s *site) workload(namespace, account, metadata string) *corev1.Pod {
	s.Helper()
	s.apply(namespace, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: "+account+"}}")
	pod, err := s.createPod(namespace, metadata, "serviceAccountName: "+account)
	must(s.T, err)
	return pod
}

func (s *site) token(pod *corev1.Pod, bound bool, audiences ...string) string {
	s.Helper()
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{Audiences: audiences}}
	if bound {
		request.Spec.BoundObjectRef = &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Pod", Name: pod.Name}
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Spec.ServiceAccountName}}
	must(s.T, s.api.Client.SubResource("token").Create(s.Context(), account, request))
	return request.Status.Token
}

func (s *site) exchange(kind, token string) (grant agent.Grant, _ error) {
	s.Helper()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(s.api.AwaitSecret(s.T, "pennant-system", "pennant-ca").Data["tls.crt"])
	request, err := http.NewRequestWithContext(s.Context(), http.MethodPost, "https://"+s.replica.Webhooks+"/credentials/"+kind, http.NoBody)
	must(s.T, err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := (&http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots}}).RoundTrip(request)
	must(s.T, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return grant, fmt.Errorf("%s: %s", response.Status, body)
	}
	return grant, errors.Join(err, json.Unmarshal(body, &grant))
}

func (s *site) awaitGrant(kind, token string) (grant agent.Grant) {
	s.Helper()
	testkit.Eventually(s.T, func() (err error) {
		grant, err = s.exchange(kind, token)
		return err
	})
	return grant
}

func (s *site) awaitNoGrant(kind, token, status string) {
	s.Helper()
	testkit.Eventually(s.T, func() error {
		_, err := s.exchange(kind, token)
		return refusal(err, status)
	})
}

func (s *site) leaf(grant agent.Grant, prefix string) *x509.Certificate {
	s.Helper()
	pair, err := tls.X509KeyPair(grant.Files[prefix+"tls.crt"], grant.Files[prefix+"tls.key"])
	must(s.T, err)
	return pair.Leaf
}

func testExchange(s *site) {
	shop, outside := s.namespace(), s.namespace()
	s.setPlane("istio: {global: {trustDomain: shop.example}, " + noGateway + "}")
	s.setRoll(shop)
	s.awaitInjection(shop, optIn, "sidecar")
	web, caller := s.workload(shop, "web", optIn), s.workload(shop, "caller", viaGRPC)
	token := s.token(web, true, audience)

	grant := s.awaitGrant("sidecar", token)
	leaf := s.leaf(grant, "")
	same(s, leaf.URIs[0].String()+" names its fleet", strings.Contains(leaf.URIs[0].String(), "sidecar/"+shop+"/web"), true)
	same(s, "it outlasts an hour", time.Until(leaf.NotAfter) > time.Hour, false)
	same(s, "the time to renew", grant.RenewSeconds, 1800)
	same(s, "the bootstrap names its Pod", strings.Contains(string(grant.Files["envoy.yaml"]), web.Name), true)
	grant = s.awaitGrant("grpcclient", s.token(caller, true, audience))
	same(s, "a gRPC client's identity", s.leaf(grant, "mesh-").URIs[0].String(), "spiffe://shop.example/ns/"+shop+"/sa/caller")

	for what, c := range map[string]struct{ kind, token, status string }{
		"no token":                  {"sidecar", "", "401"},
		"a malformed token":         {"sidecar", "nonsense", "401"},
		"the API server's audience": {"sidecar", s.token(web, true), "401"},
		"a token of no Pod":         {"sidecar", s.token(web, false, audience), "401"},
		"the other kind":            {"grpcclient", token, "403"},
		"an edge's kind":            {"contour", token, "403"},
		"a Pod with no sidecar":     {"sidecar", s.token(s.workload(shop, "bare", ""), true, audience), "403"},
		"a Pod outside the mesh":    {"sidecar", s.token(s.workload(outside, "web", "labels: {pennant.dev/injected: sidecar}"), true, audience), "403"},
	} {
		if _, err := s.exchange(c.kind, c.token); refusal(err, c.status) != nil {
			s.Errorf("%s: want %s, got %v", what, c.status, err)
		}
	}
	s.checkCommands("sidecar/" + shop + "/web")

	s.setRoll()
	s.awaitNoGrant("sidecar", token, "403")
}
