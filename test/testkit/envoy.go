package testkit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/process"
)

// Proxy is a running Envoy.
type Proxy struct {
	*process.Process
	t   testing.TB
	log string
}

// Envoy starts Envoy with the given arguments and returns without waiting for
// it. Hot restart is off, so that many can run at once, and it has one worker
// unless the arguments say otherwise. It ends with the test, and the end of its
// log is shown if the test fails.
func Envoy(t testing.TB, args ...string) *Proxy {
	t.Helper()
	return EnvoyBy(t, nil, args)
}

// EnvoyBy is [Envoy] through a command that turns into its last argument, if there is one.
func EnvoyBy(t testing.TB, launcher, args []string) *Proxy {
	t.Helper()
	// Envoy refuses a flag that is given twice.
	for _, flag := range [][]string{{"--disable-hot-restart"}, {"--concurrency", "1"}} {
		if !slices.Contains(args, flag[0]) {
			args = slices.Concat(flag, args)
		}
	}
	log := filepath.Join(t.TempDir(), "envoy.log")
	command := slices.Concat(launcher, []string{"envoy"}, args)
	child, err := process.Start(process.Command{Path: command[0], Args: command[1:], Log: log})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := child.Err(); t.Failed() && err != nil {
			t.Log(err)
		} else if t.Failed() {
			t.Logf("the log of envoy %q ends:\n%s", args, child.Tail())
		}
		child.Kill()
	})
	return &Proxy{Process: child, t: t, log: log}
}

// Stop ends Envoy as a kubelet would, and waits for it.
func (p *Proxy) Stop() { p.Process.Stop(10 * time.Second) }

// Log returns all that Envoy has printed so far.
func (p *Proxy) Log() string {
	p.t.Helper()
	text, err := os.ReadFile(p.log)
	if err != nil {
		p.t.Fatal(err)
	}
	return string(text)
}

// ForbidRejections fails the test if Envoy has rejected anything by its end. A
// running Envoy hides that behind its last good copy.
func (p *Proxy) ForbidRejections(t testing.TB) {
	t.Cleanup(func() {
		for line := range strings.Lines(p.Log()) {
			if strings.Contains(line, "[warning][config]") && strings.Contains(line, "rejected") {
				t.Errorf("Envoy said: %s", line)
			}
		}
	})
}
