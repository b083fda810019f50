package xds

import (
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/hex"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

func genericSecret(t *testing.T, value string) *snapshot.Resource {
	return xdstest.Resource(t, &tlsv3.Secret{Name: "token", Type: &tlsv3.Secret_GenericSecret{GenericSecret: &tlsv3.GenericSecret{
		Secret: &corev3.DataSource{Specifier: &corev3.DataSource_InlineBytes{InlineBytes: []byte(value)}},
	}}})
}

func TestRedactKnowsAKeyByItsShape(t *testing.T) {
	_, key := xdstest.PEM(t, xdstest.NewAuthority(t).Issue(t, pkix.Name{}, time.Hour))
	body := strings.Join(strings.Split(key, "\n")[1:4], "")
	wrapped := base64.StdEncoding.EncodeToString([]byte(key))
	for name, text := range map[string]string{
		"PEM":              key,
		"quoted":           strconv.Quote(key),
		"quoted twice":     strconv.Quote(strconv.Quote(key)),
		"without its end":  key[:120],
		"without its head": key[100:],
		"bare":             body,
		"a fragment":       body[50:100],
		"base64":           wrapped,
		"text format":      "private_key { inline_bytes: " + strconv.Quote(key[:90]),
		"JSON":             `{"privateKey":{"inlineBytes":"` + wrapped + `"}}`,
		"past the limit":   strings.Repeat("a ", maxFailure/2-50) + key,
	} {
		got := redact("bad key: "+text, nil)
		if !strings.HasPrefix(got, "bad key: ") || len(got) > maxMessage {
			t.Errorf("%s: got %q", name, got)
		}
		for _, form := range []string{body, wrapped} {
			for i := range len(form) - 8 {
				if strings.Contains(got, form[i:i+8]) {
					t.Fatalf("%s: part of the key is in %q", name, got)
				}
			}
		}
	}
}

func TestRedactKnowsASecretThatWasSent(t *testing.T) {
	const long, short = "correct horse battery staple", "pw42"
	sent := []*snapshot.Resource{genericSecret(t, long), genericSecret(t, short)}
	for _, text := range []string{long, long[:11], long[9:], short, hex.EncodeToString([]byte(long)), base64.RawStdEncoding.EncodeToString([]byte(short))} {
		if got, want := redact("token ("+text+") is wrong", sent), "token ([redacted]) is wrong"; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRedactKeepsTheReason(t *testing.T) {
	const reason = "Proto constraint validation failed (Http2ProtocolOptionsValidationError.MaxConcurrentStreams: too low)"
	for text, want := range map[string]string{
		"web: cannot bind '0.0.0.0:80': Permission denied\n": "web: cannot bind '0.0.0.0:80': Permission denied",
		"Invalid path: /etc/envoy/certificates/server.pem":   "Invalid path: /etc/envoy/certificates/server.pem",
		"goo.gle/debugonly  \nname: \"a\"\n: " + reason:      "[redacted]: " + reason,
		"goo.gle/debugstr \nname: \"a\"\n: " + reason:        "[redacted]: " + reason,
		reason + ": goo.gle/debugproto name: \"a\"":          reason + ": [redacted]",
		`value: "0\202\004 x\275\002" is bad`:                "value: [redacted] is bad",
		"a\x1b[31m\xff\r\nb":                                 "a [31m b",
		"\n":                                                 "no reason given",
	} {
		if got := redact(text, nil); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := redact(strings.Repeat("é ", 1<<20), nil); len(got) > maxMessage || len(got) < maxMessage-8 || !utf8.ValidString(got) {
		t.Errorf("a long message became %q", got)
	}
}

func TestARejectionIsRedactedWithWhatWasSent(t *testing.T) {
	for _, v := range []variant{delta, stateOfTheWorld} {
		s := newSession(v, (*snapshot.Snapshot)(nil).Apply([]*snapshot.Resource{genericSecret(t, "open sesame")}, nil), testGrace, 0)
		e := &edition{snapshot: s.snapshot}
		s.handle(&request{typ: snapshot.Secret, names: []string{"token"}, subscribe: []string{"token"}})
		s.handle(&request{typ: snapshot.Secret, sameNames: true, nonce: s.flush(e, time.Time{}).responses[0].nonce, failure: "open sesame is weak"})
		if got := s.flush(e, time.Time{}).rejection.Message; got != "[redacted] is weak" {
			t.Errorf("got %q", got)
		}
	}
}
