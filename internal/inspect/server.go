// Package inspect shows what a replica serves and what its proxies run.
//
// A replica answers JSON over HTTP on its loopback only. The commands get there
// by a port-forward, so the right to forward is the permission. Whatever is
// secret is left out by the replica, never by the client.
package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"
)

// maxRequest leaves room for the manifests of a large cluster.
const maxRequest = 64 << 20

// Route is the path of a call, with the types of its bodies. Different releases
// meet here, so add fields whose absence means the old behaviour, or a new path.
type Route[Request, Response any] string

// Service is a replica's side.
type Service struct {
	mux   *http.ServeMux
	ready <-chan struct{}
}

// NewService returns a service with no routes, which refuses every call until ready is closed.
func NewService(ready <-chan struct{}) *Service { return &Service{http.NewServeMux(), ready} }

// Handle answers a route. The text of an error goes to the user.
func Handle[Request, Response any](s *Service, route Route[Request, Response], answer func(context.Context, Request) (Response, error)) {
	s.mux.HandleFunc("POST "+string(route), func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(&request); err != nil {
			http.Error(w, fmt.Sprintf("the request is not JSON of at most %d MiB: %v", maxRequest>>20, err), http.StatusBadRequest)
			return
		}
		response, err := answer(r.Context(), request)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(response) // the client has gone
	})
}

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A browser on this machine must not lend a web page its place on the loopback.
	if !isLoopback((&url.URL{Host: r.Host}).Hostname()) || r.Header.Get("Origin") != "" {
		http.Error(w, "only pennant's commands are answered, and only at a loopback address", http.StatusForbidden)
		return
	}
	select {
	case <-s.ready:
		s.mux.ServeHTTP(w, r)
	default:
		http.Error(w, "the replica is not ready", http.StatusServiceUnavailable)
	}
}

// Serve answers on l until ctx ends.
func (s *Service) Serve(ctx context.Context, l net.Listener) error {
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Listen refuses any address but a loopback one, since the service asks for no credentials.
func Listen(address string) (net.Listener, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if !isLoopback(host) {
		return nil, fmt.Errorf("%q is not a loopback address, such as 127.0.0.1:%d", address, podPort)
	}
	return net.Listen("tcp", address)
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}
