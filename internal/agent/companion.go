package agent

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// ReadyPath is where a [Companion] says whether the application may start.
const ReadyPath = "/healthz/ready"

// lastCalls is how long Envoy gets to pass on what the application wrote. Kubernetes stops a sidecar only after that has ended.
const lastCalls = 3 * time.Second

// Companion is the agent in a Pod that has been injected. The Pod's spec has it as JSON,
// and an agent may be newer than that, so a field is never renamed.
type Companion struct {
	Exchange Exchange `json:"exchange"`
	// AdminSocket is Envoy's. A gRPC client has none.
	AdminSocket string  `json:"adminSocket,omitempty"`
	Probes      []Probe `json:"probes,omitempty"`
}

// Run keeps the Pod's credentials and answers its probes, until ctx ends. Given the
// command line of an Envoy, it runs that once it has them, and ends when that does.
func (c Companion) Run(ctx context.Context, envoy []string) error {
	listener, err := net.Listen("tcp", ":"+strconv.Itoa(StatusPort))
	if err != nil {
		return err
	}
	granted := make(chan struct{})
	server := &http.Server{Handler: c.handler(granted), ReadHeaderTimeout: callTimeout}
	defer func() { _ = server.Close() }()
	go func() { _ = server.Serve(listener) }() // the probes show a failure
	keeping, stop := context.WithCancel(ctx)
	defer stop()
	if len(envoy) == 0 {
		c.Exchange.Keep(keeping, func() { close(granted) })
		return nil
	}
	go c.Exchange.Keep(keeping, func() { close(granted) })
	select {
	case <-granted:
	case <-ctx.Done():
		return nil
	}
	cmd := exec.CommandContext(ctx, envoy[0], envoy[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Cancel = func() error {
		_ = Drain(context.Background(), c.AdminSocket, 0, lastCalls) // callers may keep idle connections for longer
		return cmd.Process.Signal(syscall.SIGTERM)
	}
	if err := cmd.Run(); ctx.Err() == nil {
		return cmp.Or(err, errors.New("the sidecar's Envoy has ended"))
	}
	return nil
}

func (c Companion) handler(granted <-chan struct{}) http.Handler {
	mux := http.NewServeMux()
	for i, probe := range c.Probes {
		mux.HandleFunc("GET "+ProbePath+strconv.Itoa(i), probe.serve)
	}
	mux.HandleFunc("GET "+ReadyPath, func(w http.ResponseWriter, r *http.Request) {
		var err error
		select {
		case <-granted:
			if c.AdminSocket != "" {
				_, err = newAdmin(c.AdminSocket).call(r.Context(), http.MethodGet, "/ready")
			}
		default:
			err = errors.New("waiting for credentials")
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		}
	})
	return mux
}
