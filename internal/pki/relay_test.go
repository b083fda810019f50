package pki_test

import (
	"bytes"
	"crypto/x509"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
)

func issueRelay(t *testing.T, a *pki.Authority, owner fleet.Owner) map[string][]byte {
	t.Helper()
	credentials, err := a.IssueRelay(owner)
	if err != nil {
		t.Fatal(err)
	}
	return credentials
}

func TestACertificateIsGoodForOneRole(t *testing.T) {
	a, successor := loaded(t), web
	successor.UID = "uid-2"
	own, roots, err := a.Own()
	if err != nil {
		t.Fatal(err)
	}
	proxy, relay := issue(t, a, web), issueRelay(t, a, web)
	for want, leaf := range map[string]*x509.Certificate{
		"fleet": pair(t, proxy).Leaf, "relay serves-relay": pair(t, relay).Leaf, "replica serves-central": own.Leaf,
	} {
		var got []string
		add := func(word string, holds bool) {
			if holds {
				got = append(got, word)
			}
		}
		serves := func(name string) bool {
			_, err := leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: name})
			return err == nil
		}
		_, notFleet := pki.Identify(leaf)
		_, notRelay := pki.IdentifyRelay(leaf)
		add("fleet", notFleet == nil)
		add("relay", notRelay == nil)
		add("replica", pki.IsReplica(leaf))
		add("serves-central", serves(pki.ServerName))
		add("serves-relay", serves(pki.RelayName(web)))
		add("serves-successor", serves(pki.RelayName(successor)))
		if strings.Join(got, " ") != want {
			t.Errorf("a certificate is good for %q, want %q", got, want)
		}
	}
	if a.UntilRelayRenewal(relay, web) < 44*day {
		t.Error("a relay's new credentials are due for renewal")
	}
	if a.UntilRelayRenewal(relay, successor)+a.UntilRelayRenewal(proxy, web)+a.UntilRenewal(relay, web) > 0 {
		t.Error("the credentials of another owner or role are kept")
	}
}

func TestAFolderGivesItsLastGoodCredentials(t *testing.T) {
	a, dir := loaded(t), t.TempDir()
	write := func(data map[string][]byte, names ...string) {
		for _, name := range names {
			if err := os.WriteFile(filepath.Join(dir, name), data[name], 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	log := slog.New(slog.DiscardHandler)
	write(issue(t, a, web), "tls.crt", "tls.key", "ca.crt")
	if _, err := pki.RelayFolder(dir, log); err == nil || !strings.Contains(err.Error(), "is not a relay's certificate") {
		t.Errorf("with an Envoy's credentials: %v", err)
	}
	first, second := issueRelay(t, a, web), issueRelay(t, a, web)
	write(first, "tls.crt", "tls.key")
	holder, err := pki.RelayFolder(dir, log)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		file string
		want map[string][]byte
	}{{"tls.key", first}, {"tls.crt", second}} {
		write(second, step.file)
		if leaf, _, err := holder(); err != nil || !bytes.Equal(leaf.Leaf.Raw, pair(t, step.want).Leaf.Raw) {
			t.Errorf("after a new %s, the wrong certificate is in use, or %v", step.file, err)
		}
	}
}
