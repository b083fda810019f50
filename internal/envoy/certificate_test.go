package envoy_test

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/test/webtest"
)

type keyPair struct{ chain, key []byte }

var named = x509.Certificate{DNSNames: []string{"a.test"}}

func sign(t *testing.T, template x509.Certificate, private crypto.Signer) (p keyPair) {
	t.Helper()
	p.chain, p.key = webtest.SelfSign(t, template, private)
	return p
}

func curveKey(t *testing.T, curve elliptic.Curve) *ecdsa.PrivateKey {
	t.Helper()
	private, err := ecdsa.GenerateKey(curve, rand.Reader)
	must(t, err)
	return private
}

func rsaKey(t *testing.T, bits int) *rsa.PrivateKey {
	t.Helper()
	private, err := rsa.GenerateKey(rand.Reader, bits)
	must(t, err)
	return private
}

func block(kind string, content []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content})
}

func TestEnvoyServesEveryAcceptedCertificate(t *testing.T) {
	t.Parallel()
	p256 := curveKey(t, elliptic.P256())
	e := newEdge(t)
	e.backend("web")
	outcomes := map[string]string{}
	for name, p := range map[string]keyPair{
		"p256":    sign(t, named, p256),
		"p384":    sign(t, named, curveKey(t, elliptic.P384())),
		"p521":    sign(t, named, curveKey(t, elliptic.P521())),
		"rsa":     sign(t, named, rsaKey(t, 2048)),
		"ed25519": sign(t, named, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))),
		"common":  sign(t, x509.Certificate{Subject: pkix.Name{CommonName: "a.test"}}, p256),
		"address": sign(t, x509.Certificate{IPAddresses: []net.IP{{192, 0, 2, 1}}}, p256),
		"uri":     sign(t, x509.Certificate{URIs: []*url.URL{{Scheme: "spiffe", Host: "a.test"}}}, p256),
		"signs":   sign(t, x509.Certificate{DNSNames: named.DNSNames, KeyUsage: x509.KeyUsageDigitalSignature}, p256),
	} {
		host := name + ".test"
		e.add(envoy.Certificate(name, p.chain, p.key))
		e.host(host, to("web", ""))
		e.secured[host], outcomes["https://"+host] = model.TLS{Certificate: name}, "web"
	}
	e.serve(outcomes)
}

func TestCertificatesAsPeopleSaveThem(t *testing.T) {
	private := curveKey(t, elliptic.P256())
	leaf, issuer := sign(t, named, private), sign(t, named, curveKey(t, elliptic.P256()))
	chain := slices.Concat(leaf.chain, issuer.chain)
	want, err := envoy.Certificate("a", chain, leaf.key)
	must(t, err)
	if message, err := want.Message(); err != nil || strings.Count(fmt.Sprint(message), "BEGIN CERTIFICATE") != 2 {
		t.Errorf("the chain is not whole: %v", err)
	}

	crlf := func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n")) }
	mark, text := []byte("\uFEFF"), []byte("Bag Attributes\n    friendlyName: caf\xe9\n\n")
	sec1, err := x509.MarshalECPrivateKey(private)
	must(t, err)
	for name, p := range map[string]keyPair{
		"CRLF":             {crlf(chain), crlf(leaf.key)},
		"byte order marks": {slices.Concat(mark, leaf.chain, mark, issuer.chain), slices.Concat(mark, leaf.key)},
		"text around":      {slices.Concat(text, leaf.chain, text, issuer.chain, text), slices.Concat(text, leaf.key, text)},
		"no final newline": {bytes.TrimSpace(chain), bytes.TrimSpace(leaf.key)},
		"EC PARAMETERS":    {chain, slices.Concat(block("EC PARAMETERS", []byte("\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07")), block("EC PRIVATE KEY", sec1))},
		"one file as both": {slices.Concat(leaf.key, chain), slices.Concat(chain, leaf.key)},
	} {
		if got, err := envoy.Certificate("a", p.chain, p.key); err != nil || got.Hash() != want.Hash() {
			t.Errorf("%s gives another secret, or %v", name, err)
		}
	}
}

func TestCertificatesThatEnvoyRejectsAreRefused(t *testing.T) {
	t.Parallel()
	p256 := curveKey(t, elliptic.P256())
	good, other := sign(t, named, p256), sign(t, named, curveKey(t, elliptic.P256()))
	must(t, askEnvoy(t, good))
	with := func(edit func(*x509.Certificate)) keyPair {
		template := named
		edit(&template)
		return sign(t, template, p256)
	}
	threePrimes, err := rsa.GenerateMultiPrimeKey(rand.Reader, 3, 2048) //nolint:staticcheck // OpenSSL still makes them.
	must(t, err)
	for want, p := range map[string]keyPair{
		"more than two primes":        sign(t, named, threePrimes),
		"not the unencrypted PEM key": {good.chain, other.key},
		"the key is not":              {good.chain, good.key[:len(good.key)/2]},
		"holds no PEM certificate":    {good.key, good.key},
		"cut short":                   {slices.Concat(good.chain, other.chain[:200]), good.key},
		"certificate 2 of the chain":  {slices.Concat(good.chain, block("CERTIFICATE", []byte("junk"))), good.key},
		"has 1024 bits":               sign(t, named, rsaKey(t, 1024)),
		"not RSA, ECDSA or Ed25519":   {unknownKeyType(good.chain), good.key},
		"curve is P-224":              sign(t, named, curveKey(t, elliptic.P224())),
		"neither a common name nor":   with(func(c *x509.Certificate) { c.DNSNames, c.EmailAddresses = nil, []string{"a@a.test"} }),
		"digital signatures":          with(func(c *x509.Certificate) { c.KeyUsage = x509.KeyUsageKeyAgreement }),
		"present but empty": with(func(c *x509.Certificate) {
			c.Subject.ExtraNames = []pkix.AttributeTypeAndValue{{Type: asn1.ObjectIdentifier{2, 5, 4, 3}, Value: ""}}
		}),
		"OCSP stapling": with(func(c *x509.Certificate) {
			c.ExtraExtensions = []pkix.Extension{{Id: asn1.ObjectIdentifier{1, 3, 6, 1, 5, 5, 7, 1, 24}, Value: []byte{0x30, 3, 2, 1, 5}}}
		}),
	} {
		_, err := envoy.Certificate("a", p.chain, p.key)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), string(p.key[28:60])) {
			t.Errorf("got %v, want %q", err, want)
		}
		if askEnvoy(t, p) == nil {
			t.Errorf("Envoy accepts what is refused with %q", want)
		}
	}
}

// unknownKeyType changes the identifier of an ECDSA certificate's kind of key.
func unknownKeyType(chain []byte) []byte {
	leaf, _ := pem.Decode(chain)
	return block(leaf.Type, bytes.Replace(leaf.Bytes, []byte("\x2a\x86\x48\xce\x3d\x02\x01"), []byte("\x2a\x86\x48\xce\x3d\x02\x7f"), 1))
}

// askEnvoy returns Envoy's objection to a key pair.
func askEnvoy(t *testing.T, p keyPair) error {
	t.Helper()
	file := filepath.Join(t.TempDir(), "envoy.json")
	must(t, os.WriteFile(file, fmt.Appendf(nil, `{"static_resources": {"listeners": [{
		"address": {"socket_address": {"address": "127.0.0.1", "port_value": 1}},
		"filter_chains": [{"transport_socket": {"name": "tls", "typed_config": {
			"@type": "type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.DownstreamTlsContext",
			"common_tls_context": {"tls_certificates": [{"certificate_chain": {"inline_string": %q}, "private_key": {"inline_string": %q}}]}
		}}}]}]}}`, p.chain, p.key), 0o600))
	if output, err := exec.Command("envoy", "--mode", "validate", "-l", "error", "-c", file).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}
