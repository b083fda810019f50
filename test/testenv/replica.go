package testenv

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/process"
	"github.com/pennant/pennant/test/testkit"
)

// Replica is a pennant serve or pennant relay that can be restarted on the same
// ports. It ends with the test, and the end of its log is shown if the test fails.
type Replica struct {
	// Process is that of the latest start.
	*process.Process
	// XDS and Health are its addresses on loopback.
	XDS, Health string
	// Webhooks is set by StartWithWebhooks.
	Webhooks string
	// Args are those of the next start.
	Args []string

	t    testing.TB
	logs []string
}

// StartReplica starts pennant serve and waits until it is ready. It admits
// loopback backends and holds no election, unless the flags say otherwise.
func (s *APIServer) StartReplica(t testing.TB, flags ...string) *Replica {
	t.Helper()
	r := s.NewReplica(t, flags...)
	r.Start()
	return r
}

// NewReplica is StartReplica without the start.
func (s *APIServer) NewReplica(t testing.TB, flags ...string) *Replica {
	t.Helper()
	return newReplica(t, "serve", append([]string{
		"--kubeconfig", s.Kubeconfig, "--metrics-address", "0", "--leader-elect=false", "--allow-loopback-backends",
	}, flags...))
}

// NewRelay returns a pennant relay that is yet to start, with the credentials in a folder.
func NewRelay(t testing.TB, upstream, credentials string, flags ...string) *Replica {
	t.Helper()
	return newReplica(t, "relay", append([]string{"--upstream", upstream, "--credentials", credentials}, flags...))
}

func newReplica(t testing.TB, command string, flags []string) *Replica {
	t.Helper()
	r := &Replica{t: t, XDS: Loopback(testkit.FreePort(t)), Health: Loopback(testkit.FreePort(t))}
	r.Args = append([]string{command, "--xds-address", r.XDS, "--health-address", r.Health, "--log-level", "debug"}, flags...)
	return r
}

// Start starts the process and waits until it is ready.
func (r *Replica) Start() {
	r.t.Helper()
	r.Launch()
	r.AwaitReady()
}

// Launch starts the process and returns at once.
func (r *Replica) Launch() {
	r.t.Helper()
	log := filepath.Join(r.t.TempDir(), "pennant.log")
	child, err := process.Start(process.Command{Path: Pennant(r.t), Args: r.Args, Log: log})
	if err != nil {
		r.t.Fatal(err)
	}
	r.Process, r.logs = child, append(r.logs, log)
	r.t.Cleanup(func() {
		child.Stop(time.Minute)
		text, _ := os.ReadFile(log)
		if strings.Contains(string(text), "DATA RACE") {
			r.t.Errorf("pennant has a data race:\n%s", text)
		} else if r.t.Failed() {
			r.t.Logf("the log of pennant %s on %s ends:\n%s", r.Args[0], r.XDS, child.Tail())
		}
	})
}

// AwaitReady waits until /readyz succeeds.
func (r *Replica) AwaitReady() {
	r.t.Helper()
	testkit.Eventually(r.t, func() error {
		if err := r.Err(); err != nil {
			r.t.Fatal(err)
		}
		return r.Probe("/readyz")
	})
}

// Probe asks the health address for a path.
func (r *Replica) Probe(path string) error {
	_, err := get(&http.Client{Timeout: testkit.Patience}, "http://"+r.Health+path)
	return err
}

// Log returns all that has been printed, over all starts.
func (r *Replica) Log() string {
	r.t.Helper()
	var all []byte
	for _, path := range r.logs {
		text, err := os.ReadFile(path)
		if err != nil {
			r.t.Fatal(err)
		}
		all = append(all, text...)
	}
	return string(all)
}

// Loopback returns the address of a port on 127.0.0.1.
func Loopback(port int) string { return fmt.Sprintf("127.0.0.1:%d", port) }

// get returns the body of a response, and an error unless its status is 200.
func get(c *http.Client, url string) (string, error) {
	response, err := c.Get(url)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, text)
	}
	return string(text), err
}
