//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/test/nodetest"
	"github.com/pennant/pennant/test/testkit"
)

// inspect runs status and dump through the kubelet's own port-forward.
func inspect(c cluster) {
	program := *command
	if program == "" {
		program = filepath.Join(c.TempDir(), "pennant")
		c.Exec("", "go", "build", "-o", program, "../../cmd/pennant")
	}
	testkit.Eventually(c, func() error {
		table := c.Exec("", program, "status", "-n", shop, "--pennant-namespace", system)
		if !c.showsSynced(table, tcpEnvoys, pennant) || !c.showsSynced(table, envoyDaemonSet, relays) {
			time.Sleep(time.Second) // each look lists every Pod
			return fmt.Errorf("some Envoy is not shown as synced, on its replica or relay:\n%s", table)
		}
		return nil
	})
	dump := c.Exec("", program, "dump", contour, "-n", shop, "--pennant-namespace", system)
	if !strings.Contains(dump, secureHost) || !strings.Contains(dump, "[redacted]") || strings.Contains(dump, "PRIVATE KEY") {
		c.Errorf("want %s with its key redacted:\n%s", secureHost, dump)
	}
}

// showsSynced reports whether a table has each of the Envoys on one of the servers.
func (c cluster) showsSynced(table string, envoys, servers nodetest.Workload) bool {
	var names []string
	for _, pod := range c.PodsOf(servers) {
		names = append(names, pod.Name)
	}
	return !slices.ContainsFunc(c.PodsOf(envoys), func(pod corev1.Pod) bool {
		return !regexp.MustCompile(`(?m) ` + pod.Name + ` +(` + strings.Join(names, "|") + `) .* synced$`).MatchString(table)
	})
}
