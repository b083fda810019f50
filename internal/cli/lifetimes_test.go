package cli

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
)

func TestServeRefusesLifetimesThatCannotBeRenewedInTime(t *testing.T) {
	// Lifetimes that pass get as far as this file, which does not exist.
	kubeconfig := filepath.Join(t.TempDir(), "absent")
	for flags, want := range map[string]string{
		"--certificate-lifetime 19s":                     "--certificate-lifetime: 19s must be whole seconds, and at least 20s",
		"--certificate-lifetime 0":                       "--certificate-lifetime: 0s must",
		"--certificate-lifetime 20.5s":                   "--certificate-lifetime: 20.5s must",
		"--ca-lifetime -1h":                              "--ca-lifetime: -1h0m0s must",
		"--ca-lifetime 24h":                              "at least --certificate-lifetime, which is 2160h0m0s",
		"--ca-lifetime 30.5s --certificate-lifetime 20s": "--ca-lifetime: 30.5s must",
		"--ca-lifetime 20s --certificate-lifetime 20s":   kubeconfig,
	} {
		cmd := newServeCommand()
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
		cmd.SetArgs(append(strings.Fields(flags), "--kubeconfig", kubeconfig))
		if err := cmd.ExecuteContext(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flags, err, want)
		}
	}
}
