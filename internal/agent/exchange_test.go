package agent_test

import (
	"context"
	"crypto/tls"
	"crypto/x509/pkix"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/test/testkit"
)

func TestGrantIsAwaitedAndRenewed(t *testing.T) {
	first, second := xdstest.NewAuthority(t), xdstest.NewAuthority(t)
	var certificate atomic.Pointer[tls.Certificate]
	certificate.Store(new(first.Issue(t, pkix.Name{}, time.Hour)))
	// Each request waits for the test, which then sees what the earlier ones have left. No files is a refusal.
	tokens, replies := make(chan string), make(chan map[string][]byte)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var files map[string][]byte
		select {
		case tokens <- r.Header.Get("Authorization"):
		case <-r.Context().Done():
		}
		select {
		case files = <-replies:
		case <-r.Context().Done():
		}
		if files == nil {
			w.WriteHeader(http.StatusForbidden)
		}
		_ = json.NewEncoder(w).Encode(agent.Grant{Files: files})
	}))
	server.TLS = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return certificate.Load(), nil }}
	server.StartTLS()
	defer server.Close()

	exchange := agent.Exchange{
		URL: strings.Replace(server.URL, "127.0.0.1", "localhost", 1), Authority: first.PEM(), TokenFile: filepath.Join(t.TempDir(), "token"), Dir: t.TempDir(),
	}
	testkit.Must(t, agent.WriteFile(exchange.TokenFile, []byte("old\n")))
	var granted atomic.Int32
	var keeping sync.WaitGroup
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer keeping.Wait()
	defer stop()
	keeping.Go(func() { exchange.Keep(ctx, func() { granted.Add(1) }) })
	expect := func(token, key string, grants int32) {
		t.Helper()
		select {
		case got := <-tokens:
			held, _ := os.ReadFile(filepath.Join(exchange.Dir, "key"))
			if got != "Bearer "+token || string(held) != key || granted.Load() != grants {
				t.Fatalf("asked with %q, holding %q, after %d signals; want %q, %q and %d", got, held, granted.Load(), token, key, grants)
			}
		case <-ctx.Done():
			t.Fatal("it does not ask")
		}
	}
	grant := func(key string) map[string][]byte {
		return map[string][]byte{"key": []byte(key), "ca.crt": []byte(second.PEM())}
	}

	expect("old", "", 0)
	replies <- nil
	expect("old", "", 0)
	// From here on, the token is another, and only the grant's own CA vouches for the server.
	testkit.Must(t, agent.WriteFile(exchange.TokenFile, []byte("new")))
	certificate.Store(new(second.Issue(t, pkix.Name{}, time.Hour)))
	replies <- grant("one")
	expect("new", "one", 1)
	replies <- nil
	expect("new", "one", 1)
	replies <- grant("two")
	expect("new", "two", 1)
}
