//go:build e2e

package limits_test

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pennant/pennant/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// render runs the binary under a cap on its writable memory. One on its address space would count what Go only reserves.
func render(t *testing.T, capMiB int, manifests ...string) (stdout, stderr string, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -d "$1" && GOMAXPROCS=2 exec "$2" render -f -`, "sh", fmt.Sprint(capMiB<<10), testenv.Pennant(t))
	var out, errs strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(strings.Join(manifests, "\n---\n")), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func TestTheBinaryRefusesEachExcessUnderAMemoryCap(t *testing.T) {
	const small, large = 512, 2048 // MiB
	type excess struct {
		name      string
		capMiB    int
		manifests []string
		words     []string
	}
	config := func(text string) []string {
		return []string{fmt.Sprintf("apiVersion: marin3r.3scale.net/v1alpha1\nkind: EnvoyConfig\nmetadata: {name: raw}\nspec: {nodeID: a, resources: [{type: listener, value: %q}]}", text)}
	}
	crowd := []string{group("default", "edge", "")}
	for i := range 5001 {
		crowd = append(crowd, member("LoadBalancer", "default", fmt.Sprintf("m%04d", i), "edge", onePort))
	}
	excesses := []excess{
		{"members", large, crowd, []string{"LoadBalancer default/m5000", "limit of 5000 members"}},
		{"name", small, []string{member("GWProxy", "default", strings.Repeat("a", 64), "edge", "")}, []string{"at most 63 characters"}},
		{"listeners", small, []string{member("GWProxy", "default", "gw", "edge",
			"gateway: {listeners: ["+strings.Repeat("{name: a, protocol: HTTP, port: 80},", 65)+"]}")}, []string{"at most 64 items"}},
		{"backends of a GWProxy", large, append(greedyRoutes(), group("default", "edge", ""), gateway), []string{"GWRoute default/r093", "limit of 24000"}},
		{"resources of a Contour", large, append(greedyIngresses(), edgeContour, service("hostile")), []string{"Ingress hostile/i14", "limit of 150000"}},
		{"resources of an Ingress", large, []string{edgeContour, service("default"), ingress("default", "greedy", "a.test", 150_000)},
			[]string{"Ingress default/greedy", "limit of 10000"}},
		{"size of an EnvoyConfig", small, config("#" + strings.Repeat("x", 720<<10)), []string{"EnvoyConfig default/raw", "at most 720 KiB"}},
		{"aliases of an EnvoyConfig", small, config(doubling("[a]")), []string{"EnvoyConfig default/raw", "limit of 300000 values"}},
		{"aliases of a file", small, []string{doubling("[a]")}, []string{"limit of 32 MiB"}},
	}
	for _, o := range overreaches {
		manifests := []string{group("default", "edge", template("listener", o.text)), member("LoadBalancer", "default", "web", "edge", onePort)}
		excesses = append(excesses, excess{o.name, small, manifests, []string{"LoadBalancer default/web", o.limit}})
	}
	for _, e := range excesses {
		t.Run(e.name, func(t *testing.T) {
			stdout, stderr, status := render(t, e.capMiB, slices.Concat(e.manifests, neighbour)...)
			if status != 1 || slices.ContainsFunc(e.words, func(word string) bool { return !strings.Contains(stderr, word) }) {
				t.Errorf("got status %d, want 1 and %q:\n%.2000s", status, e.words, stderr)
			}
			if !strings.Contains(stdout, neighbourFleet) || !strings.Contains(stdout, "10.0.0.1") {
				t.Error("the other tenant is not served")
			}
		})
	}

	// Other systems may ignore the cap.
	if _, stderr, status := render(t, small/4, crowd...); runtime.GOOS == "linux" && status != 2 {
		t.Errorf("a cap that is too low should end the process, but its status is %d:\n%.2000s", status, stderr)
	}
}
