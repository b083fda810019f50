//go:build e2e

package sidecar

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// applicant has what a Pod is given, and speaks to Pennant in its place.
type applicant struct {
	mesh
	address string
	roots   *x509.CertPool
}

func keys(m mesh) {
	a := applicant{m, m.field(system, "service/pennant", "{.spec.clusterIP}"), x509.NewCertPool()}
	bundle, err := base64.StdEncoding.DecodeString(m.field("", "mutatingwebhookconfiguration/pennant."+system, "{.webhooks[0].clientConfig.caBundle}"))
	m.Must(err)
	a.roots.AppendCertsFromPEM(bundle)

	const audience, ofAPod = "--audience=xds.pennant.dev", "--bound-object-kind=Pod"
	for name, refused := range map[string]struct {
		namespace string
		flags     []string
		want      int
	}{
		"another audience": {shop, []string{ofAPod, "--bound-object-name=client"}, http.StatusUnauthorized},
		"no Pod":           {shop, []string{audience}, http.StatusUnauthorized},
		"no member":        {outside, []string{audience, ofAPod, "--bound-object-name=stranger"}, http.StatusForbidden},
	} {
		if _, code := a.exchange(refused.namespace, refused.flags...); code != refused.want {
			m.Errorf("a token of %s: %d, want %d", name, code, refused.want)
		}
	}

	grant, code := a.exchange(shop, audience, ofAPod, "--bound-object-name=client")
	if code != http.StatusOK {
		m.Fatalf("the client's own token: %d", code)
	}
	own, err := tls.X509KeyPair(grant.Files["tls.crt"], grant.Files["tls.key"])
	m.Must(err)
	// The certificate decides the fleet, whichever a stream names.
	for _, fleet := range []string{"sidecar/shop/client", "sidecar/shop/server"} {
		if holders := a.keysFor(own, fleet); !slices.Equal(holders, []string{clientID}) {
			m.Errorf("as %s, the client was sent the keys of %q, want its own alone", fleet, holders)
		}
	}
}

// exchange offers a token of a namespace's account client.
func (a applicant) exchange(namespace string, flags ...string) (grant agent.Grant, code int) {
	token := a.Kubectl(namespace, append([]string{"create", "token", "client"}, flags...)...)
	request, err := http.NewRequestWithContext(a.Ctx, http.MethodPost, "https://"+a.address+":18443/credentials/sidecar", http.NoBody)
	a.Must(err)
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(token))
	transport := &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: a.roots, ServerName: "pennant." + system + ".svc"}}
	response, err := transport.RoundTrip(request)
	a.Must(err)
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusOK {
		a.Must(json.NewDecoder(response.Body).Decode(&grant))
	}
	return grant, response.StatusCode
}

// keysFor returns the identities whose keys a stream is sent. Every fleet of a mesh has its key under one name.
func (a applicant) keysFor(certificate tls.Certificate, fleet string) (holders []string) {
	conn, err := xdstest.Dial(a.address+":18000", &tls.Config{RootCAs: a.roots, ServerName: "xds.pennant.dev", Certificates: []tls.Certificate{certificate}})
	a.Must(err)
	defer func() { _ = conn.Close() }()
	ctx, cancel := context.WithTimeout(a.Ctx, time.Minute)
	defer cancel()
	stream, err := xdstest.Open(ctx, conn, xdstest.Options{Node: "applicant", Fleet: fleet})
	a.Must(err)
	a.Must(stream.Subscribe(snapshot.Secret, "mesh:mesh-system/basic/certificate"))
	response, err := stream.Recv()
	a.Must(err)
	for _, resource := range response.Resources {
		var secret tlsv3.Secret
		a.Must(resource.UnmarshalTo(&secret))
		sent := secret.GetTlsCertificate()
		pair, err := tls.X509KeyPair([]byte(sent.GetCertificateChain().GetInlineString()), []byte(sent.GetPrivateKey().GetInlineString()))
		a.Must(err)
		holders = append(holders, pair.Leaf.URIs[0].String())
	}
	return holders
}
