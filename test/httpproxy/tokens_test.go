//go:build linux

package httpproxy_test

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/go-jose/go-jose/v4"

	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

// issuer signs tokens.
type issuer struct {
	x   *tenant
	key jose.JSONWebKey
}

func (x *tenant) issuer() issuer {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	x.Must(err)
	return issuer{x, jose.JSONWebKey{Key: key, Algorithm: "ES256"}}
}

// entry returns the issuer's part of a key set.
func (i issuer) entry() string {
	key := i.key
	if _, shared := key.Key.([]byte); !shared {
		key = key.Public()
	}
	text, err := key.MarshalJSON()
	i.x.Must(err)
	return string(text)
}

func keySet(entries ...string) []byte {
	return []byte(`{"keys": [` + strings.Join(entries, ",") + `]}`)
}

// bearer returns a request's header, for a token with some members of a JSON object.
func (i issuer) bearer(claims string) string {
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.SignatureAlgorithm(i.key.Algorithm), Key: i.key}, nil)
	i.x.Must(err)
	signed, err := signer.Sign([]byte("{" + claims + "}"))
	i.x.Must(err)
	token, err := signed.CompactSerialize()
	i.x.Must(err)
	return " | Authorization: Bearer " + token
}

func (x *tenant) verifying(host, providers, routes string) {
	x.Helper()
	x.host(host, `tls: {secretName: tls}, jwtProviders: [`+providers+`]`, `routes: [{to: web}, `+routes+`]`)
}

func testTokens(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	staff, partners := x.issuer(), x.issuer()
	x.store("staff", "keys", keySet(staff.entry()))
	x.store("partners", "jwks", keySet(partners.entry()))
	x.verifying("a", `{name: staff, default: true, issuer: "https://staff.test", audiences: [web, app], localJWKS: {secretName: staff, key: keys}},
		{name: partners, forwardJWT: true, localJWKS: {secretName: partners, key: jwks}}`,
		`{at: /public, to: web, jwtVerificationPolicy: {disabled: true}}, {at: /partners, to: web, jwtVerificationPolicy: {require: partners}},
		{at: /insecure, to: web, permitInsecure: true}, {at: /unknown, to: web, jwtVerificationPolicy: {require: nobody}}`)
	const claims = `"iss": "https://staff.test", "aud": "app"`
	good, partner := staff.bearer(claims), partners.bearer(claims)
	x.expect(outcomes{
		"https://a" + good: "web", "https://a": "401", "https://a | Authorization: Bearer junk": "401", "https://a" + partner: "401",
		"https://a" + staff.bearer(claims+`, "exp": 1000`): "401", "https://a" + staff.bearer(`"iss": "other", "aud": "app"`): "401",
		"https://a" + staff.bearer(`"iss": "https://staff.test", "aud": "other"`): "403",
		"https://a/public": "web", "https://a/partners" + partner: "web", "https://a/partners" + good: "401",
		"http://a/insecure": "301", "https://a/unknown" + good: "500",
	})
	edgetest.Same(x, "the token at the backend", x.get("https://a"+good).Seen.Header.Get("Authorization"), "")
	edgetest.Same(x, "the forwarded token", " | Authorization: "+x.get("https://a/partners"+partner).Seen.Header.Get("Authorization"), partner)

	x.store("staff", "keys", keySet(partners.entry()))
	x.expect(outcomes{"https://a" + good: "401", "https://a" + partner: "web"})
}

func testRemoteKeys(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	ca, first, second := x.authority("ca", nil), x.issuer(), x.issuer()
	x.store("ca", "ca.crt", ca.pem())
	var current atomic.Pointer[issuer]
	current.Store(&first)
	keys := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/keys" {
			<-r.Context().Done()
			return
		}
		_, _ = w.Write(keySet(current.Load().entry()))
	})
	plain := "http://" + (&webtest.Backend{IP: testenv.PodIPv4, Handler: keys}).Start(x).Address.String()
	secure := "https://" + (&webtest.Backend{IP: testenv.PodIPv6, Handler: keys, TLS: true, Certificate: ca.issue("keys.test")}).Start(x).Address.String()
	for host, remote := range map[string]string{
		"plain":    `uri: "` + plain + `/keys", timeout: 30s, cacheDuration: 100ms, dnsLookupFamily: v4`,
		"secure":   `uri: "` + secure + `/keys", timeout: 30s, validation: {caSecret: ca, subjectName: other.test, subjectNames: [other.test, keys.test]}`,
		"misnamed": `uri: "` + secure + `/keys", timeout: 30s, validation: {caSecret: ca, subjectName: other.test}`,
		"odd":      `uri: '` + plain + `/keys?a=b c&d="é"|%#e', timeout: 30s`,
		"unused":   `uri: 'HTTP://` + testenv.PodIPv4 + `:/a [b]é?'`,
		"silent":   `uri: "` + plain + `/silent", timeout: 50ms`,
	} {
		x.verifying(host, `{name: p, default: true, remoteJWKS: {`+remote+`}}`, "")
	}
	good := first.bearer("")
	x.expect(outcomes{
		"https://plain" + good: "web", "https://secure" + good: "web", "https://plain": "401", "https://secure" + second.bearer(""): "401",
		"https://odd" + good: "web", "https://unused": "401", "https://misnamed" + good: "401", "https://silent" + good: "401",
	})
	current.Store(&second)
	x.expect(outcomes{"https://plain" + good: "401", "https://plain" + second.bearer(""): "web"})
}

// testKeySets gives a host each kind of key, alone: Envoy rejects every host's listener for a set that it cannot use.
func testKeySets(x *tenant) {
	x.Apps("web")
	x.Issue("tls")
	forRSA, err := rsa.GenerateKey(rand.Reader, 2048)
	x.Must(err)
	p384, err := ecdsa.GenerateKey(elliptic.P384(), rand.Reader)
	x.Must(err)
	p521, err := ecdsa.GenerateKey(elliptic.P521(), rand.Reader)
	x.Must(err)
	want := outcomes{}
	put := func(host string, document []byte) {
		x.store(host, "keys", document)
		x.verifying(host, `{name: p, default: true, localJWKS: {secretName: `+host+`, key: keys}}`, "")
	}
	const junk = `{"kty": "new"}, 7, {"kty": "EC", "crv": "P-256", "x": "AA", "y": "AA"}, {"kty": "RSA", "n": "AQ", "e": "AQAB"}, {"kty": "oct", "k": ""}`
	for _, key := range []jose.JSONWebKey{
		{Key: forRSA, Algorithm: "RS256"}, {Key: forRSA, Algorithm: "PS512"}, {Key: p384, Algorithm: "ES384"}, {Key: p521, Algorithm: "ES512"},
		{Key: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), Algorithm: "EdDSA"}, {Key: make([]byte, 32), Algorithm: "HS256", KeyID: awkward},
	} {
		signer, host := issuer{x, key}, strings.ToLower(key.Algorithm)
		entry := signer.entry()
		put(host, append([]byte("\uFEFF"), keySet(junk, entry)...))
		put(host+"-unnamed", keySet(strings.Replace(entry, `"alg"`, `"other"`, 1)))
		want["https://"+host+signer.bearer("")], want["https://"+host+"-unnamed"+signer.bearer("")] = "web", "web"
	}
	for host, document := range map[string][]byte{
		"junk": keySet(junk), "empty": keySet(), "text": []byte("no JSON"), "mismatch": keySet(strings.Replace(x.issuer().entry(), "ES256", "ES384", 1)),
	} {
		put(host, document)
		x.expectVerdict(host, "invalid LocalJWKSInvalid")
		want["https://"+host] = closed
	}
	x.expect(want)
}
