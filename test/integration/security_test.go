package integration_test

import (
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
)

// credentials returns a member's client certificate, and the CA that it trusts.
func (s *site) credentials(member string) *tls.Config {
	s.t.Helper()
	data := await(s, member+"-envoy", &corev1.Secret{}, func(*corev1.Secret) error { return nil }).Data
	pair, err := tls.X509KeyPair(data["tls.crt"], data["tls.key"])
	if err != nil {
		s.t.Fatal(err)
	}
	config := &tls.Config{ServerName: "xds.pennant.dev", RootCAs: x509.NewCertPool(), Certificates: []tls.Certificate{pair}}
	config.RootCAs.AppendCertsFromPEM(data["ca.crt"])
	return config
}

// ask opens a stream that claims to be of a member, and returns the first answer about a type.
func (s *site) ask(config *tls.Config, delta bool, claimed string, t snapshot.Type, names ...string) (*xdstest.Client, *xdstest.Response, error) {
	conn, err := xdstest.Dial(s.XDS, config)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = conn.Close() })
	stream, err := xdstest.Open(s.t.Context(), conn, xdstest.Options{Delta: delta, Node: s.fleet(claimed), Fleet: s.fleet(claimed)})
	if err != nil {
		return nil, nil, err
	}
	_ = stream.Subscribe(t, names...) // Recv has the status of a refused stream
	response, err := stream.Recv()
	return stream, response, err
}

func namesIn(t *testing.T, response *xdstest.Response) string {
	t.Helper()
	resources, err := response.Decode()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, resource := range resources {
		names = append(names, resource.Ref().Name)
	}
	return strings.Join(names, " ")
}

func TestACertificateReadsOnlyItsOwnFleet(t *testing.T) {
	s := newSite(t)
	s.apply(group(""), member("mine", listening(1001)), member("theirs", listening(1002)))
	mine := s.credentials("mine")
	s.awaitCondition("theirs", "Accepted", "Accepted")

	anonymous, foreign := mine.Clone(), mine.Clone()
	anonymous.Certificates = nil
	selfMade := xdstest.NewAuthority(t).Issue(t, pkix.Name{CommonName: s.fleet("theirs")}, time.Hour)
	foreign.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &selfMade, nil }
	for _, delta := range []bool{true, false} {
		_, response, err := s.ask(mine, delta, "theirs", snapshot.Listener)
		if err != nil || namesIn(t, response) != "TCP-1001" {
			t.Fatalf("claiming another fleet gave %v, %v; want its own listener", response, err)
		}
		for name, config := range map[string]*tls.Config{"plain text": nil, "no certificate": anonymous, "a foreign certificate": foreign} {
			if _, response, err := s.ask(config, delta, "theirs", snapshot.Listener); err == nil {
				t.Errorf("a client with %s read %v", name, response)
			}
		}
	}
	if _, response, err := s.ask(mine, true, "theirs", snapshot.Endpoint, "TCP-1002"); err != nil || len(response.Resources) > 0 {
		t.Errorf("naming the other fleet's endpoints gave %v, %v; want none", response, err)
	}

	// The certificate ends with its object, and is not that of a new one of the same name.
	stream, _, err := s.ask(mine, true, "mine", snapshot.Listener)
	if err != nil {
		t.Fatal(err)
	}
	s.kubectl("delete", "lb", "mine")
	if response, err := stream.Recv(); err == nil {
		t.Errorf("the stream of a deleted fleet got %v", response)
	}
	s.apply(member("mine", listening(1003)))
	s.awaitCondition("mine", "Accepted", "Accepted")
	if _, response, err := s.ask(mine, true, "mine", snapshot.Listener); err == nil {
		t.Errorf("the old certificate read %v", response)
	}
}

func TestInsecureModeTakesTheFleetFromTheNode(t *testing.T) {
	s := newSite(t, "--xds-insecure")
	s.apply(group(""), member("web", listening(1001)))
	s.awaitCondition("web", "Accepted", "Accepted")
	if _, response, err := s.ask(nil, true, "web", snapshot.Listener); err != nil || namesIn(t, response) != "TCP-1001" {
		t.Fatalf("got %v, %v; want the member's listener", response, err)
	}
}

// expectNoKey looks for a key wherever a proxy's words can end up.
func (s *site) expectNoKey(key string) {
	s.t.Helper()
	s.awaitCondition("web", "Programmed", "Rejected")
	s.awaitEvent("LoadBalancer", "web", "Rejected")
	s.kubectl("wait", "lbsg/edge", `--for=jsonpath={.status.conditions[?(@.type=="Programmed")].status}=False`, "--timeout=2m")
	places := map[string]string{
		"status": s.kubectl("get", "lb,lbsg", "-o", "jsonpath={.items[*].status}"),
		"Events": s.kubectl("get", "events", "-o", "json"),
		"log":    s.Log(),
	}
	body := strings.Join(strings.Split(strings.TrimSpace(key), "\n")[1:3], "")
	for place, text := range places {
		for _, form := range []string{body, base64.StdEncoding.EncodeToString([]byte(key))} {
			for i := 0; i+16 <= len(form); i++ {
				if strings.Contains(text, form[i:i+16]) {
					s.t.Fatalf("part of the key is in %s:\n%s", place, text)
				}
			}
		}
	}
}

func TestAKeyInARejectionGoesNoFurther(t *testing.T) {
	certificate, key := xdstest.PEM(t, xdstest.NewAuthority(t).Issue(t, pkix.Name{CommonName: "web"}, time.Hour))

	t.Run("from Envoy", func(t *testing.T) {
		// Envoy quotes the text at which a script fails to compile.
		s := newSite(t)
		script := fmt.Sprintf(`http_filters:
      - name: lua
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.filters.http.lua.v3.Lua
          default_source_code: {inline_string: %q}
      - name: envoy.filters.http.router`, "x = 1 [["+key+"]]")
		s.apply(group(template(strings.Replace(edition("one"), "http_filters: [{name: envoy.filters.http.router}]", script, 1))),
			member("web", listening(testkit.FreePort(t))))
		proxy := s.envoy("web")
		s.expectNoKey(key)
		// Were the key not in Envoy's words, this test could not fail.
		expectContains(t, proxy.Log(), strings.Split(key, "\n")[2])
	})

	t.Run("in every form", func(t *testing.T) {
		s := newSite(t)
		s.apply(tlsSecret("web-tls", certificate, key), group(template(edition("one")+tlsSuffix, "web-tls")), member("web", listening(1001)))
		stream, response, err := s.ask(s.credentials("web"), true, "web", snapshot.Secret, "cert")
		if err != nil {
			t.Fatal(err)
		}
		words := fmt.Sprintf("cannot load: %s, also %q, also %s, also %s", key, key, base64.StdEncoding.EncodeToString([]byte(key)), key[40:120])
		if err := stream.Nack(response, words); err != nil {
			t.Fatal(err)
		}
		s.expectNoKey(key)
		expectContains(t, s.awaitEvent("LoadBalancer", "web", "Rejected"), "cannot load")
		if taints := s.awaitCondition("web", "Programmed", "Rejected").Status.Taints; len(taints) > 0 {
			t.Errorf("the rejection of a secret has made the taints %v", taints)
		}
	})
}
