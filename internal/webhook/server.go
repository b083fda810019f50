// Package webhook answers over HTTPS the two kinds of caller that have no certificate
// of Pennant's: API servers that ask for admission, and Pods that exchange their token.
package webhook

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
	admissionv1 "k8s.io/api/admission/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/jsonpatch"
	"github.com/pennant/pennant/internal/pki"
)

// The paths that the chart's webhooks name.
const (
	injectPath = "/inject"
	guardPath  = "/membership"
)

const (
	// maxReviewBytes allows for an object and its former self, at the API server's own limit.
	maxReviewBytes = 7 << 20
	// Anyone can make the server ask the API server. Each path has so many turns, so that one cannot hold up another.
	turns       = 16
	callTimeout = 10 * time.Second
)

// Hooks are a front end's decisions. They hold no client, and any goroutine may call them.
type Hooks struct {
	// Inject returns the changes to a new Pod, or why it is refused. authority is Pennant's CA as PEM.
	Inject func(pod *corev1.Pod, authority string) (*jsonpatch.Patch, error)
	// Guard returns what its author must be allowed, for a change of an object to be admitted.
	Guard func(*admissionv1.AdmissionRequest) ([]authorizationv1.ResourceAttributes, error)
	// Enrol returns the fleet of a Pod, or why it has none.
	Enrol func(Applicant) (Ticket, error)
}

// Server is that of one replica.
type Server struct {
	Hooks
	Authority *pki.Authority
	Client    client.Client
	Log       *slog.Logger
}

// Serve answers on l until ctx ends.
func (s Server) Serve(ctx context.Context, l net.Listener) error {
	mux := http.NewServeMux()
	mux.Handle("POST "+injectPath, admission(s.inject))
	mux.Handle("POST "+guardPath, inTurn(admission(s.guard)))
	mux.Handle("POST "+agent.CredentialsPath+"{kind}", inTurn(http.HandlerFunc(s.exchange)))
	server := &http.Server{
		Handler: mux, ReadTimeout: callTimeout, WriteTimeout: 2 * callTimeout, IdleTimeout: time.Minute,
		ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelDebug),
		TLSConfig: &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			leaf, _, err := s.Authority.Own()
			return leaf, err
		}},
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.ServeTLS(l, "", ""); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func inTurn(next http.Handler) http.HandlerFunc {
	taken := semaphore.NewWeighted(turns)
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), callTimeout)
		defer cancel()
		if taken.Acquire(ctx, 1) != nil {
			http.Error(w, "too many requests at once", http.StatusTooManyRequests)
			return
		}
		defer taken.Release(1)
		next.ServeHTTP(w, r.WithContext(ctx))
	}
}

func reply[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // only the caller could be told
}
