package dev_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// testInspection needs only the kubeconfig, though there is no kubelet to forward a port.
func testInspection(t *testing.T, s *session) {
	for command, want := range map[string]string{
		"status": `(?m)^loadbalancer/default/web +web-envoy\S* .* synced$`,
		"dump":   `(?s)^---\nfleet: loadbalancer/default/web\n.*listeners:`,
	} {
		testkit.Eventually(t, func() error {
			cmd := exec.Command(testenv.Pennant(t), command, "loadbalancer/web")
			cmd.Env = append(os.Environ(), "KUBECONFIG="+s.kubeconfig())
			if output, err := cmd.CombinedOutput(); err != nil || !regexp.MustCompile(want).Match(output) {
				return fmt.Errorf("pennant %s ends with %w, and prints nothing like %s:\n%s", command, err, want, output)
			}
			return nil
		})
	}
}
