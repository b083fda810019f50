// Package golden_test holds the bytes that the example fleets get, so that a
// change that would drain connections or roll Pods shows in review.
package golden_test

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/test/testkit"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const rewrite = "go test ./test/golden -update"

func TestExamplesKeepTheirBytes(t *testing.T) {
	examples, err := filepath.Glob("../../examples/*.yaml")
	if err != nil || len(examples) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	strays, err := filepath.Glob("testdata/*.golden")
	testkit.Must(t, err)
	cases, err := filepath.Glob("testdata/cases/*.yaml") // for what no example shows
	testkit.Must(t, err)
	for _, example := range slices.Concat(examples, cases) {
		name := strings.TrimSuffix(filepath.Base(example), ".yaml")
		path := filepath.Join("testdata", name+".golden")
		strays = slices.DeleteFunc(strays, func(stray string) bool { return stray == path })
		t.Run(name, func(t *testing.T) {
			// An example that has no fleet by itself gets one from a folder of its name.
			companions, err := filepath.Glob(filepath.Join("testdata", name, "*.yaml"))
			testkit.Must(t, err)
			compare(t, path, record(t, "", append(companions, example)...))
		})
	}
	for _, stray := range strays {
		t.Errorf("%s has no example: delete it", stray)
	}
}

func compare(t *testing.T, path, got string) {
	if *update {
		testkit.Must(t, os.WriteFile(path, []byte(got), 0o644))
		return
	}
	want, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("%s does not exist: run %s", path, rewrite)
	}
	testkit.Must(t, err)
	if got != string(want) {
		t.Errorf("an upgrade to this code:\n%s\nIf that is meant, run %s, and say so in the release's notes.\n(-golden +now)\n%s",
			strings.Join(effects(string(want), got), "\n"), rewrite, cmp.Diff(string(want), got))
	}
}

// Each edit of an example stands for a release that would translate it differently.
func TestEffectsAreToldApart(t *testing.T) {
	text, err := os.ReadFile("../../examples/envoydeployment.yaml")
	testkit.Must(t, err)
	before := record(t, string(text), "-")
	for _, c := range []struct{ old, new, want string }{
		{"port_value: 8080}", "port_value: 8080}\n      per_connection_buffer_limit_bytes: 1", "DRAINS every connection of a listener: envoyconfig/default/front listener-base http"},
		{"stat_prefix: front", "stat_prefix: other", "DRAINS the connections of a filter chain: envoyconfig/default/front filter-chain http/#0"},
		{"type: EDS", "type: EDS\n      connect_timeout: 1s", "drains no listener, but renews the connections to backends: envoyconfig/default/front cluster web"},
		{"warning]", "error]", "ROLLS the Pods of all such fleets at once: envoydeployment/default/front pod-template"},
		{"envoyConfigRef: front", "envoyConfigRef: front\n  adminPort: 9000", "ROLLS the Pods of all such fleets at once: envoydeployment/default/front bootstrap"},
	} {
		got := effects(before, record(t, strings.Replace(string(text), c.old, c.new, 1), "-"))
		grave := func(effect string) bool {
			return strings.HasPrefix(effect, "DRAINS") || strings.HasPrefix(effect, "ROLLS")
		}
		wrong := func(effect string) bool {
			return grave(effect) && strings.Split(effect, ":")[0] != strings.Split(c.want, ":")[0]
		}
		if !slices.Contains(got, c.want) || slices.ContainsFunc(got, wrong) {
			t.Errorf("with %q: got %q, want %q", c.new, got, c.want)
		}
	}
}
