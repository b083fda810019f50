// Package alerts reads the chart's alert rules and dashboard for tests. Its own
// tests need promtool, and run with make test-alerts.
package alerts

import (
	"encoding/json"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/deploy"
)

// Rule is an alert.
type Rule struct {
	Alert, Expr string
	Annotations map[string]string
}

// Rules returns the chart's alerts.
func Rules(t testing.TB) (rules []Rule) {
	t.Helper()
	var file struct{ Groups []struct{ Rules []Rule } }
	if err := yaml.Unmarshal(read(t, "alerts.yaml"), &file); err != nil {
		t.Fatal(err)
	}
	for _, group := range file.Groups {
		rules = append(rules, group.Rules...)
	}
	if len(rules) == 0 {
		t.Fatal("there are no alerts")
	}
	return rules
}

// Queries returns the dashboard's, with Grafana's variables filled in.
func Queries(t testing.TB) (queries []string) {
	t.Helper()
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	if err := json.Unmarshal(read(t, "dashboard.json"), &dashboard); err != nil {
		t.Fatal(err)
	}
	variables := strings.NewReplacer("$__rate_interval", "5m", "$job", "pennant")
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, variables.Replace(target.Expr))
		}
	}
	if len(queries) == 0 {
		t.Fatal("the dashboard has no queries")
	}
	return queries
}

func read(t testing.TB, name string) []byte {
	t.Helper()
	content, err := deploy.Files.ReadFile("chart/monitoring/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}
