//go:build e2e

package alerts_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pennant/pennant/test/alerts"
)

const scenarios = "testdata/scenarios.yaml"

func promtool(t *testing.T, args ...string) {
	t.Helper()
	if _, err := exec.LookPath("promtool"); err != nil {
		t.Fatalf("%v: it comes with Prometheus, as in Debian's package prometheus", err)
	}
	if output, err := exec.CommandContext(t.Context(), "promtool", args...).CombinedOutput(); err != nil {
		t.Fatalf("promtool %s: %v\n%s", strings.Join(args, " "), err, output)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestAlertsFireWhenTheyShould(t *testing.T) {
	promtool(t, "check", "rules", "../../deploy/chart/monitoring/alerts.yaml")
	promtool(t, "test", "rules", scenarios)
	for _, rule := range alerts.Rules(t) {
		if !strings.Contains(read(t, scenarios), `"`+rule.Alert+`"`) {
			t.Errorf("no scenario fires %s", rule.Alert)
		}
	}
}

func TestTheDashboardsQueriesAreValid(t *testing.T) {
	rules := "groups:\n- name: dashboard\n  rules:\n"
	for i, query := range alerts.Queries(t) {
		rules += fmt.Sprintf("  - {record: query_%d, expr: %q}\n", i, query)
	}
	path := filepath.Join(t.TempDir(), "rules.yaml")
	if err := os.WriteFile(path, []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	promtool(t, "check", "rules", path)
}

func TestEachAlertLinksToItsRemedy(t *testing.T) {
	var anchors []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(read(t, "../../docs/troubleshooting.md"), -1) {
		anchors = append(anchors, strings.ReplaceAll(strings.ToLower(heading[1]), " ", "-"))
	}
	for _, rule := range alerts.Rules(t) {
		link := rule.Annotations["runbook_url"]
		if _, anchor, _ := strings.Cut(link, "/docs/troubleshooting.md#"); !slices.Contains(anchors, anchor) {
			t.Errorf("%s links to %q, which is no heading of the troubleshooting page", rule.Alert, link)
		}
	}
}
