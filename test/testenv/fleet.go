package testenv

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/test/testkit"
)

// FleetProxy is an Envoy of a fleet, and its admin interface.
type FleetProxy struct {
	*testkit.Proxy
	t     testing.TB
	admin *http.Client
}

// FleetEnvoy starts a proxy of a fleet, such as loadbalancer/default/web, as a
// user would outside the cluster. The flags are those of pennant bootstrap.
func (s *APIServer) FleetEnvoy(t testing.TB, fleet, xdsAddress string, flags ...string) *FleetProxy {
	t.Helper()
	return EnvoyIn(t, s.Bootstrap(t, fleet, xdsAddress, flags...))
}

// Bootstrap runs pennant bootstrap and returns the folder that it wrote.
func (s *APIServer) Bootstrap(t testing.TB, fleet, xdsAddress string, flags ...string) string {
	t.Helper()
	dir := t.TempDir()
	args := append([]string{"bootstrap", fleet, "--kubeconfig", s.Kubeconfig, "--xds-address", xdsAddress, "--out", dir}, flags...)
	if output, err := exec.Command(Pennant(t), args...).CombinedOutput(); err != nil {
		t.Fatalf("pennant bootstrap: %v\n%s", err, output)
	}
	return dir
}

// EnvoyIn starts Envoy on a folder that pennant bootstrap wrote, with any further arguments.
func EnvoyIn(t testing.TB, dir string, args ...string) *FleetProxy {
	t.Helper()
	return fleetEnvoyBy(t, nil, dir, args)
}

func fleetEnvoyBy(t testing.TB, launcher []string, dir string, args []string) *FleetProxy {
	t.Helper()
	socket := bootstrap.AdminSocket(dir)
	t.Cleanup(func() { _ = os.Remove(socket) }) // It is outside a folder whose path is long.
	admin := &http.Client{Timeout: testkit.Patience, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	return &FleetProxy{testkit.EnvoyBy(t, launcher, append([]string{"-c", filepath.Join(dir, "envoy.yaml")}, args...)), t, admin}
}

// Ask returns the admin interface's answer for a path, such as /config_dump.
func (p *FleetProxy) Ask(path string) (string, error) { return get(p.admin, "http://admin"+path) }

// Stat returns a counter or gauge, once Envoy has it.
func (p *FleetProxy) Stat(name string) (value int) {
	p.t.Helper()
	testkit.Eventually(p.t, func() error {
		line, err := p.Ask("/stats?filter=^" + name + "$")
		if err == nil {
			value, err = strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(line, name+":")))
		}
		if err != nil {
			return fmt.Errorf("read %s: %w", name, err)
		}
		return nil
	})
	return value
}

// AwaitStat waits until a counter or gauge has reached a value.
func (p *FleetProxy) AwaitStat(name string, atLeast int) {
	p.t.Helper()
	testkit.Eventually(p.t, func() error {
		if got := p.Stat(name); got < atLeast {
			return fmt.Errorf("%s is %d, want at least %d", name, got, atLeast)
		}
		return nil
	})
}
