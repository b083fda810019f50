package provision

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/process"
)

func argsOf(t *testing.T, container Container) []string {
	t.Helper()
	f := Fleet{Owner: fleet.Owner{Kind: "Kind", Namespace: "a", Name: "b"}, Workload: &Workload{Container: container}}
	p := newPlan(f, Options{XDSAddress: "pennant:18000"}, DefaultEnvoyImage, bootstraps{})
	if p.invalid != nil {
		t.Fatal(p.invalid)
	}
	return p.envoyContainer().Args
}

func TestArgsReplaceOursAndEnvoyTakesThem(t *testing.T) {
	envoy, err := process.Find("envoy")
	if err != nil {
		t.Fatal(err)
	}
	const fixed = "--config-path|/etc/pennant/config/envoy.yaml|--service-node|$(POD_NAME)|"
	for want, container := range map[string]Container{
		// A change of this line would roll every fleet.
		"--concurrency|2|--service-cluster|kind/a/b|--drain-strategy|immediate|--disable-hot-restart": {},
		"--drain-strategy|immediate|--concurrency|4|--disable-hot-restart|--service-cluster|x y|-l|warn": {
			Args: []string{"--concurrency 4", "--disable-hot-restart", "--service-cluster", "x y", "-l", "warn"},
		},
		"--service-cluster|$$(HOME)|--drain-strategy|immediate|--disable-hot-restart|--cpuset-threads|--log-format|-- $$$$ %v": {
			ServiceCluster: "$(HOME)", Args: []string{"--cpuset-threads", "--log-format", "-- $$ %v"},
		},
		"--concurrency|2|--service-cluster|kind/a/b|--disable-hot-restart|--drain-time-s|300|--drain-strategy|gradual|--stats-tag|a:b|--stats-tag|c:d": {
			Args: []string{"--drain-strategy", "gradual", "--stats-tag", "a:b", "--stats-tag", "c:d"},
		},
		"--concurrency|2|--service-cluster|kind/a/b|--drain-strategy|gradual|--disable-hot-restart|--drain-time-s|5": {
			GradualDrain: true, Args: []string{"--drain-time-s", "5"},
		},
	} {
		args := argsOf(t, container)
		if diff := cmp.Diff(strings.Split(fixed+want, "|"), args); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
		if output, err := exec.Command(envoy, append(PortableArgs(args), "--mode", "validate", "--config-yaml", "{}")...).CombinedOutput(); err != nil {
			t.Errorf("%q: %v: %s", args, err, output)
		}
	}
}

func TestPortableArgsAreTheUsersText(t *testing.T) {
	const text = "$(POD_NAME) $$ $"
	got := PortableArgs(argsOf(t, Container{Args: []string{"--log-format", text}}))
	if got[len(got)-1] != text || slices.Contains(got, "--config-path") || slices.Contains(got, "--service-node") {
		t.Errorf("got %q", got)
	}
}

func TestRefusedArgs(t *testing.T) {
	for args, want := range map[string]string{
		"-c|/tmp/x":                   "writes the bootstrap",
		"--config-yaml {admin: {}}":   "writes the bootstrap",
		"-l|info|--service-node|mine": "name of its Pod",
		"--mode|validate":             "without serving",
		"--|--concurrency|3":          "ignore the flags",
		"--concurrency=4":             "not after =",
		"--concurrency|0":             "from 1 to 256",
		"--concurrency":               "from 1 to 256",
		"--service-cluster":           "needs a name",
		"-l|info|-l|debug":            "only once",
		"debug":                       "neither a flag",
		"--drain-strategy|slow":       "gradual or immediate",
		"--drain-time-s|1m":           "number of seconds",
		"--drain-strategy|gradual|--drain-time-s|311": "outlast the 310 s",
	} {
		err := Summarize(ValidateArgs(Workload{Container: Container{Args: strings.Split(args, "|")}}, field.NewPath("args")))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
