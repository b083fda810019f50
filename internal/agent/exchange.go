package agent

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// CredentialsPath and then the kind of a fleet is where a Pod's token is exchanged for a [Grant].
const CredentialsPath = "/credentials/"

// AuthorityFile is the one of a grant's files that has Pennant's CA.
const AuthorityFile = "ca.crt"

// Grant is all that a Pod needs to join its fleet.
type Grant struct {
	Files map[string][]byte `json:"files"`
	// RenewSeconds is the time until the Pod is to ask again.
	RenewSeconds float64 `json:"renewSeconds"`
}

// Exchange says how a Pod gets its grant.
type Exchange struct {
	URL       string `json:"url"`
	Authority string `json:"authority"` // PEM
	TokenFile string `json:"tokenFile"`
	Dir       string `json:"dir"`
}

const firstRetry, lastRetry = 100 * time.Millisecond, 5 * time.Second

// Keep writes a grant's files, calls first, and renews them until ctx ends. A failure is
// only logged: the fleet of a new Pod may not exist yet, and an old Pod's files are good for a while.
func (e Exchange) Keep(ctx context.Context, first func()) {
	first = sync.OnceFunc(first)
	for retry, logged := firstRetry, ""; ; {
		wait, err := e.renew(ctx)
		if err == nil {
			retry, logged = firstRetry, ""
			first()
		} else {
			if wait, retry = retry, min(2*retry, lastRetry); err.Error() != logged && ctx.Err() == nil {
				logged = err.Error()
				log.Print("pennant-agent: waiting for credentials: ", err)
			}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

func (e Exchange) renew(ctx context.Context) (time.Duration, error) {
	token, err := os.ReadFile(e.TokenFile) // the kubelet rotates it
	if err != nil {
		return 0, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.URL, http.NoBody)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(string(token)))
	// A Pod can outlive the CA's certificate that it began with.
	renewed, _ := os.ReadFile(filepath.Join(e.Dir, AuthorityFile))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(append([]byte(e.Authority), renewed...))
	body, err := answer(&http.Client{Timeout: 15 * time.Second, Transport: &http.Transport{
		DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS13},
	}}, request)
	if err != nil {
		return 0, err
	}
	var grant Grant
	if err := json.Unmarshal(body, &grant); err != nil {
		return 0, err
	}
	// Any user may read them: only the containers that they are for have the folder.
	return max(time.Duration(grant.RenewSeconds*float64(time.Second)), firstRetry), WriteTogether(e.Dir, grant.Files)
}
