// Package agent is what runs beside Envoy in its container. It imports only the
// standard library and one for nftables, since every Pod holds a copy.
package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// HealthListener is the name and the statistics prefix of the listener for
// readiness and statistics, whose connections a drain does not wait for.
const HealthListener = "pennant_health"

const (
	pollInterval = 250 * time.Millisecond
	callTimeout  = 5 * time.Second
)

// uncounted matches the gauges of listeners that carry no users' traffic, and
// each worker's share of a listener's gauge.
var uncounted = regexp.MustCompile(`^listener\.(admin|` + HealthListener + `)\.|\.worker_\d+\.downstream_cx_active$`)

// Drain prepares an Envoy to be stopped. Envoy goes on accepting connections,
// but asks each HTTP client to close its own. Drain returns once the delay has
// passed and no connection is open, or the timeout after the delay.
func Drain(ctx context.Context, adminSocket string, delay, timeout time.Duration) error {
	envoy := newAdmin(adminSocket)
	state, err := envoy.call(ctx, http.MethodGet, "/ready")
	if gone(err) || strings.HasSuffix(strings.TrimSpace(string(state)), "INITIALIZING") {
		return nil // It serves no connection.
	}
	// Even if this fails, waiting loses fewer requests than stopping at once.
	_, drainErr := envoy.call(ctx, http.MethodPost, "/drain_listeners?graceful&skip_exit")

	earliest := time.Now().Add(delay)
	for deadline := earliest.Add(timeout); ; {
		open, err := envoy.connections(ctx)
		switch now := time.Now(); {
		case gone(err):
			return nil
		case err == nil && open == 0 && !now.Before(earliest):
			return drainErr
		case now.Before(deadline):
		case err != nil:
			return errors.Join(drainErr, err)
		default:
			return errors.Join(drainErr, fmt.Errorf("connections still open %v after the delay: %d", timeout, open))
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// Alive says why Envoy's main thread does not answer. One that waits for its
// first configuration is not ready, but is alive.
func Alive(ctx context.Context, adminSocket string) error {
	envoy := newAdmin(adminSocket)
	envoy.client.Timeout = 0 // The probe has its own.
	if state, err := envoy.call(ctx, http.MethodGet, "/ready"); len(state) == 0 {
		return err
	}
	return nil
}

// gone reports whether an error means that Envoy is not running.
func gone(err error) bool {
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENOENT)
}

// admin is a client of Envoy's admin interface.
type admin struct{ client *http.Client }

func newAdmin(socket string) admin {
	return admin{&http.Client{Timeout: callTimeout, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}}
}

// call returns the body of the response, also when its status makes it an error.
func (a admin) call(ctx context.Context, method, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://envoy"+path, http.NoBody)
	if err != nil {
		return nil, err
	}
	return answer(a.client, request)
}

func answer(client *http.Client, request *http.Request) ([]byte, error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %s: %.200s", request.Method, request.URL.Path, response.Status, body)
	}
	return body, err
}

// connections counts those that clients have open. It reads the listeners'
// gauges, as the server's total lags and includes the health listener's.
func (a admin) connections(ctx context.Context) (int, error) {
	query := url.Values{"format": {"json"}, "type": {"Gauges"}, "filter": {`^listener\..*\.downstream_cx_active$`}}
	body, err := a.call(ctx, http.MethodGet, "/stats?"+query.Encode())
	if err != nil {
		return 0, err
	}
	var gauges struct {
		Stats []struct {
			Name  string
			Value int
		}
	}
	if err := json.Unmarshal(body, &gauges); err != nil {
		return 0, fmt.Errorf("read Envoy's statistics: %w", err)
	}
	open := 0
	for _, gauge := range gauges.Stats {
		if !uncounted.MatchString(gauge.Name) {
			open += gauge.Value
		}
	}
	return open, nil
}
