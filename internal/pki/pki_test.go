package pki_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/xds"
)

const day = 24 * time.Hour

var web = fleet.Owner{Kind: "LoadBalancer", Namespace: "shop", Name: "web.v2", UID: "uid-1"}

func generate(t *testing.T, a *pki.Authority) *corev1.Secret {
	t.Helper()
	secret, err := a.Generate()
	if err != nil {
		t.Fatal(err)
	}
	return secret
}

func loaded(t *testing.T) *pki.Authority {
	t.Helper()
	a := pki.NewAuthority("pennant-system", slog.New(slog.DiscardHandler))
	a.Observe(generate(t, a))
	return a
}

func issue(t *testing.T, a *pki.Authority, owner fleet.Owner) map[string][]byte {
	t.Helper()
	credentials, err := a.Issue(owner)
	if err != nil {
		t.Fatal(err)
	}
	return credentials
}

func pair(t *testing.T, data map[string][]byte) tls.Certificate {
	t.Helper()
	pair, err := tls.X509KeyPair(data["tls.crt"], data["tls.key"])
	if err != nil {
		t.Fatal(err)
	}
	return pair
}

func clientTLS(t *testing.T, credentials map[string][]byte) *tls.Config {
	t.Helper()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(credentials["ca.crt"])
	return &tls.Config{
		ServerName: "xds.pennant.dev", RootCAs: roots, NextProtos: []string{"h2"},
		Certificates: []tls.Certificate{pair(t, credentials)},
	}
}

// handshake returns what each side saw.
func handshake(serverConfig, clientConfig *tls.Config) (atServer, atClient tls.ConnectionState, err error) {
	near, far := net.Pipe()
	server, client := tls.Server(near, serverConfig), tls.Client(far, clientConfig)
	// A pipe has no buffer, so an alert could wait for a side that is still writing.
	_ = near.SetDeadline(time.Now().Add(time.Minute))
	done := make(chan error)
	go func() {
		err := client.Handshake()
		_, _ = io.Copy(io.Discard, far)
		done <- err
	}()
	err = server.Handshake()
	_ = near.Close()
	err = errors.Join(err, <-done)
	return server.ConnectionState(), client.ConnectionState(), err
}

func TestHandshakeNamesTheFleet(t *testing.T) {
	a := loaded(t)
	seen, _, err := handshake(a.ServerTLS(), clientTLS(t, issue(t, a, web)))
	if err != nil {
		t.Fatal(err)
	}
	identity, err := pki.Identify(seen.VerifiedChains[0][0])
	if want := (xds.Identity{Fleet: "loadbalancer/shop/web.v2", UID: "uid-1"}); err != nil || identity != want {
		t.Errorf("Identify = %v, %v; want %v", identity, err, want)
	}
	if seen.NegotiatedProtocol != "h2" {
		t.Errorf("ALPN chose %q", seen.NegotiatedProtocol)
	}
}

func TestRefusedHandshakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := loaded(t)
		expired := clientTLS(t, issue(t, a, web))
		time.Sleep(91 * day)
		good := clientTLS(t, issue(t, a, web))
		anonymous, stranger := good.Clone(), good.Clone()
		anonymous.Certificates = nil
		stranger.Certificates = clientTLS(t, issue(t, loaded(t), web)).Certificates

		for want, c := range map[string]struct{ server, client *tls.Config }{
			"didn't provide a certificate": {a.ServerTLS(), anonymous},
			"unknown authority":            {a.ServerTLS(), stranger},
			"expired":                      {a.ServerTLS(), expired},
			"not loaded":                   {pki.NewAuthority("empty", slog.Default()).ServerTLS(), good},
			"not valid for any names":      {&tls.Config{Certificates: good.Certificates}, good},
		} {
			if _, _, err := handshake(c.server, c.client); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error with %q", err, want)
			}
		}
		leaf := good.Certificates[0].Leaf
		if _, err := leaf.Verify(x509.VerifyOptions{Roots: good.RootCAs}); err == nil || leaf.IsCA {
			t.Error("a fleet's leaf can serve or sign")
		}
	})
}

func TestServerLeafIsRenewedAtHalfLife(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := loaded(t)
		server := a.ServerTLS()
		leafAfter := func(wait time.Duration) *x509.Certificate {
			time.Sleep(wait)
			_, seen, err := handshake(server, clientTLS(t, issue(t, a, web)))
			if err != nil {
				t.Fatal(err)
			}
			return seen.PeerCertificates[0]
		}
		first := leafAfter(0)
		if _, err := pki.Identify(first); err == nil {
			t.Error("the server's leaf names a fleet")
		}
		if !leafAfter(44 * day).Equal(first) {
			t.Error("renewed after 44 of 90 days")
		}
		if leafAfter(2 * day).Equal(first) {
			t.Error("not renewed after 46 of 90 days")
		}
	})
}

func TestUntilRenewal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := loaded(t)
		good, foreign := issue(t, a, web), issue(t, loaded(t), web)
		with := func(from map[string][]byte, keys ...string) map[string][]byte {
			mixed := maps.Clone(good)
			for _, key := range keys {
				mixed[key] = from[key]
			}
			return mixed
		}
		successor, neighbour := web, web
		successor.UID, neighbour.Name = "uid-2", "api"
		for name, credentials := range map[string]map[string][]byte{
			"nothing":        nil,
			"no key":         with(nil, "tls.key"),
			"another key":    with(foreign, "tls.key"),
			"another issuer": with(foreign, "tls.key", "tls.crt"),
			"another CA":     with(foreign, "ca.crt"),
			"another UID":    issue(t, a, successor),
			"another fleet":  issue(t, a, neighbour),
		} {
			if left := a.UntilRenewal(credentials, web); left != 0 {
				t.Errorf("%s: kept for %v", name, left)
			}
		}
		for _, want := range []time.Duration{45 * day, 15 * day, 0} {
			if left := a.UntilRenewal(good, web); left != want {
				t.Errorf("kept for %v, want %v", left, want)
			}
			time.Sleep(30 * day)
		}
	})
}

func TestClocksMayBeBehind(t *testing.T) {
	a := loaded(t)
	client := clientTLS(t, issue(t, a, web))
	client.Time = func() time.Time { return time.Now().Add(-30 * time.Minute) }
	if _, _, err := handshake(a.ServerTLS(), client); err != nil {
		t.Error(err)
	}
}

func TestObserve(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := loaded(t)
		server, changed, credentials := a.ServerTLS(), a.Changed(), issue(t, a, web)
		future := generate(t, a)
		future.Annotations["pennant.dev/format-version"] = "2"
		for name, secret := range map[string]*corev1.Secret{
			"absent": nil, "empty": {}, "a leaf": {Data: credentials}, "a later format": future,
		} {
			a.Observe(secret)
			if _, _, err := handshake(server, clientTLS(t, credentials)); err != nil || closed(changed) {
				t.Errorf("%s: the CA is no longer in use: %v", name, err)
			}
		}

		a.Observe(generate(t, a))
		if _, _, err := handshake(server, clientTLS(t, issue(t, a, web))); err != nil || !closed(changed) {
			t.Errorf("a new CA is not in use: %v", err)
		}
		if _, _, err := handshake(server, clientTLS(t, credentials)); err == nil {
			t.Error("the replaced CA is still in use")
		}
	})
}

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
