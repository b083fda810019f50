package lbtemplate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"

	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
)

const (
	steps   = "limit of 2000000 steps"
	built   = "built by functions exceed the limit of 8 MiB"
	values  = "limit of 300000 values"
	forever = "{{range 1000000000}}"
	layer   = "name: a\nmetadata:\n filter_metadata:\n  a:\n"
)

// doubling returns anchors in which each refers twice to the one before.
func doubling(first, next string) string {
	text := layer + "   a0: &a0 " + first + "\n"
	for i := range 40 {
		text += fmt.Sprintf("   a%d: &a%[1]d %s\n", i+1, fmt.Sprintf(next, i))
	}
	return text
}

func routeMatching(regex string) string {
	return "name: a\nfilter_chains: [{filters: [{name: a, typed_config: {'@type': " + manager + ", stat_prefix: a, route_config: {virtual_hosts: " +
		"[{name: a, domains: [a], routes: [{route: {cluster: a}, match: {safe_regex: {regex: '" + regex + "'}}}]}]}}}]}]"
}

type costlyEntry struct{ name, text, limit string }

// costly are listener entries that try to take time or memory, and the limit
// that stops each.
var costly = []costlyEntry{
	{"empty loop", forever + "{{end}}", steps},
	{"nested loops", "{{range 2000}}{{range 2000}}{{range 2000}}{{end}}{{end}}{{end}}", steps},
	{"break", forever + "{{range 1}}{{break}}{{end}}{{end}}", steps},
	{"calls", forever + "{{$x := not" + strings.Repeat(" (not", 100) + " 1" + strings.Repeat(")", 100) + "}}{{end}}", steps},
	{"many variables", strings.Repeat("{{$b := 1}}", 10000) + forever + "{{if $}}{{end}}{{end}}", steps},
	{"long comparisons", `{{$a := printf "%999999d" 1}}{{$b := printf "%999999d" 1}}` + forever + "{{if eq $a $b}}{{end}}{{end}}", steps},
	{"slow verbs", forever + `{{$x := printf "%.20e" 1e-300}}{{end}}`, steps},
	{"branching recursion", `{{define "a"}}{{with .}}{{template "a" slice . 1}}{{template "a" slice . 1}}{{end}}{{end}}{{template "a" printf "%60d" 1}}`, steps},
	{"recursion", `{{define "a"}}{{range 1}}{{template "a"}}{{end}}{{end}}{{template "a"}}`, "nesting limit of 500"},
	{"nested blocks", strings.Repeat("{{if 1}}", 600) + strings.Repeat("{{end}}", 600), "nesting limit of 500"},
	{"output", forever + strings.Repeat("#", 100) + "{{end}}", "output exceeds the limit of 8 MiB"},
	{"values", `{{$a := printf "%999999d" 1}}` + forever + "{{$a}}{{end}}", "output exceeds the limit of 8 MiB"},
	{"widths", `{{printf "` + strings.Repeat("%999999[1]d", 1000) + `" 1}}`, built},
	{"doubling", `{{$a := "a"}}` + forever + "{{$a = print $a $a}}{{end}}", built},
	{"escaping", `{{$a := "\\"}}` + forever + "{{$a = js $a}}{{end}}", built},
	{"ToUpper", `{{$a := printf "%999999s" "a"}}` + forever + "{{$b := ToUpper $a}}{{end}}", built},
	{"nodes", "[{{range 400000}}a,{{end}}]", "limit of 300000 keys and list items"},
	{"aliases", doubling("[a]", "[*a%d, *a%[1]d]"), values},
	{"merges", doubling("{a: b}", "{<<: [*a%d, *a%[1]d]}"), values},
	{"aliased text", doubling(`{{printf "%999999d" 1}}`, "[*a%d, *a%[1]d]"), "limit of 16 MiB"},
	{"alias cycle", layer + "   a: &a [*a]", "nesting limit of 100"},
	{"merge cycle", layer + "   a: &a {<<: *a}", "nesting limit of 100"},
	{"nested lists", layer + "   a: {{range 200}}[{{end}}{{range 200}}]{{end}}", "nesting limit of 100"},
	{"regex folding", routeMatching(`(?i){{range 5000}}[B-\x{1E942}]{{end}}`), values},
	{"regex classes", routeMatching(`{{range 100000}}[\pL\pN]{{end}}`), values},
	{"filter chains", "name: a\nfilter_chains:\n{{range 30000}}- filter_chain_match: {source_ports: [1{{.}}]}\n{{end}}", values},
}

func TestLimits(t *testing.T) {
	for _, c := range costly {
		t.Run(c.name, func(t *testing.T) {
			if _, err := render(listenerSpec(c.text), member("east")); err == nil || !strings.Contains(err.Error(), c.limit) {
				t.Errorf("got %.300v, want the %s", err, c.limit)
			}
		})
	}
}

func withPorts(n int32) lbtemplate.Member {
	m := member("east", "west")
	for port := range n - 1 {
		m.Ports = append(m.Ports, lbtemplate.Port{Number: 1000 + port, Protocol: "TCP", Clusters: m.Clusters})
	}
	return m
}

func TestOneBudgetCoversAllPorts(t *testing.T) {
	s := listenerSpec("name: {{.PortName}}\n#{{printf \"%999999d\" 1}}")
	config(t, s, withPorts(1))
	if _, err := render(s, withPorts(9)); err == nil || !strings.Contains(err.Error(), "limit of 8 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestLimitsLeaveRoom(t *testing.T) {
	s := agedSpec(t)
	s.EnvoyResources.Listeners[0].Value = strings.Replace(s.EnvoyResources.Listeners[0].Value, "eq .Port 80", "true", 1)
	if got := config(t, s, withPorts(256)); len(got) != 2+256 {
		t.Errorf("got %d resources", len(got))
	}

	s.EnvoyResources.Endpoints[0].Value = strings.Replace(s.EnvoyResources.Endpoints[0].Value, "- endpoint:",
		"- load_balancing_weight: 1\n    metadata: {filter_metadata: {envoy.lb: {cluster: {{.Spec.Cluster}}, node: {{.Spec.NodeAddress}} }}}\n    endpoint:", 1)
	r, err := compile(t, s).Assignment(member("east"), "east", backends(10_000))
	if err != nil {
		t.Fatal(err)
	}
	if a, _ := message(t, r).(*endpointv3.ClusterLoadAssignment); len(a.GetEndpoints()[0].GetLbEndpoints()) != 10_000 {
		t.Error("backends are missing")
	}
}

// BenchmarkCostly shows the time and memory that the limits allow.
func BenchmarkCostly(b *testing.B) {
	const work = "{{range 45000}}{{range 1}}{{break}}{{end}}{{end}}"
	for _, c := range slices.Concat(costly, []costlyEntry{
		{"near every limit", work + layer + "{{range 90000}}   a{{.}}: " + strings.Repeat("x", 60) + "\n{{end}}", ""},
		{"most nodes", layer + "   a: { {{range 290000}}a{{.}},{{end}} }", values},
		{"comments", "name: a\n{{range 900000}}# a\n\n{{end}}", ""},
		{"documents", "name: a\n{{range 290000}}---\n{{end}}", ""},
		{"deep flow", "{{range 25}}- {{range 9000}}[{{end}}{{range 9000}}]{{end}}\n{{end}}", "must be a mapping"},
		{"syntax error", "a:\n{{range 290000}}- a\n{{end}} b: [", "invalid YAML"},
		{"most chains", "name: a\nfilter_chains:\n{{range 3500}}- filter_chain_match: {source_ports: [1{{.}}]}\n{{end}}", ""},
		{"most regexes", routeMatching(`(?i){{range 70}}[B-\x{1E942}]{{end}}`), ""},
	}) {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := render(listenerSpec(c.text), member("east"))
				if (err == nil) != (c.limit == "") || !strings.Contains(fmt.Sprint(err), c.limit) {
					b.Fatalf("got %.300v, want %q", err, c.limit)
				}
			}
		})
	}
}
