package metrics_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pennant/pennant/test/alerts"
)

var (
	grouping = regexp.MustCompile(`\bby \(([^)]*)\)`)
	// A call, a range or a number is matched whole, so that no part of it passes for a name.
	token   = regexp.MustCompile(`\w+\(|\[\w+\]|[\d.]+|(\w+)(?:\{([^}]*)\})?`)
	matcher = regexp.MustCompile(`(\w+)[=!~]+"([^"]*)"`)

	ownName         = regexp.MustCompile(`\bpennant_\w+`)
	histogramSuffix = regexp.MustCompile(`_(bucket|sum|count)$`)
)

// Prometheus itself supplies these.
var (
	keywords     = []string{"or", "sum", "min", "max", "up"}
	targetLabels = []string{"job", "instance"}
)

// has reports whether a metric has a series whose labels contain some text.
func (s scrape) has(name, inLabels string) bool {
	for series := range s {
		if metric, labels, _ := strings.Cut(series, "{"); metric == name && strings.Contains(","+labels, inLabels) {
			return true
		}
	}
	return false
}

// checkQuery wants every metric, label and label value of a query to be in the scrape.
func (s scrape) checkQuery(t *testing.T, query string) {
	var grouped []string
	for _, match := range grouping.FindAllStringSubmatch(query, -1) {
		grouped = append(grouped, strings.Split(match[1], ", ")...)
	}
	metrics := 0
	for _, match := range token.FindAllStringSubmatch(grouping.ReplaceAllString(query, ""), -1) {
		name := match[1]
		if name == "" || slices.Contains(keywords, name) {
			continue
		}
		metrics++
		wanted := []string{""}
		for _, label := range grouped {
			if !slices.Contains(targetLabels, label) {
				wanted = append(wanted, ","+label+"=")
			}
		}
		for _, m := range matcher.FindAllStringSubmatch(match[2], -1) {
			for value := range strings.SplitSeq(m[2], "|") {
				if !slices.Contains(targetLabels, m[1]) {
					wanted = append(wanted, ","+m[1]+`="`+value+`"`)
				}
			}
		}
		for _, labels := range wanted {
			if !s.has(name, labels) {
				t.Errorf("no series is like %s%s, in %s", name, labels, query)
			}
		}
	}
	if metrics == 0 {
		t.Errorf("found no metric in %s", query)
	}
}

// checkNames holds the alerts, the dashboard and the manual to what is scraped.
func checkNames(t *testing.T, s scrape) {
	page, err := os.ReadFile("../../docs/monitoring.md")
	must(t, err)
	for _, rule := range alerts.Rules(t) {
		s.checkQuery(t, rule.Expr)
		if !strings.Contains(string(page), "`"+rule.Alert+"`") {
			t.Errorf("the manual lacks the alert %s", rule.Alert)
		}
	}
	for _, query := range alerts.Queries(t) {
		s.checkQuery(t, query)
	}
	documented := ownName.FindAllString(string(page), -1)
	for _, name := range documented {
		if !s.has(name, "") && !s.has(name+"_bucket", "") {
			t.Errorf("the manual names %s, which does not exist", name)
		}
	}
	for series := range s.own() {
		if name := histogramSuffix.ReplaceAllString(ownName.FindString(series), ""); !slices.Contains(documented, name) {
			t.Errorf("the manual lacks %s", name)
			documented = append(documented, name)
		}
	}
}
