// Package diff_test holds what pennant diff predicts against a real API server, replica and Envoy.
package diff_test

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// TestDiff shares one replica, which has only the rights that the chart gives it.
func TestDiff(t *testing.T) {
	api, address := testenv.Shared(t), testenv.Loopback(testkit.FreePort(t))
	replica := api.StartReplica(t, "--kubeconfig", api.Install(t), "--inspect-address", address)
	for name, test := range map[string]func(*site){
		"drains":        testDrains,
		"example":       testExample,
		"ingress":       testIngress,
		"load balancer": testLoadBalancer,
		"new namespace": testNewNamespace,
		"rights":        testRights,
		"errors":        testErrors,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(&site{T: t, api: api, replica: replica, address: address, namespace: api.Namespace(t)})
		})
	}
}

// site is one test's namespace.
type site struct {
	*testing.T
	api                *testenv.APIServer
	replica            *testenv.Replica
	address, namespace string
}

func (s *site) kubectl(stdin string, args ...string) string {
	s.Helper()
	return s.api.Kubectl(s.T, stdin, append(args, "--namespace", s.namespace)...)
}

func (s *site) apply(manifests string, flags ...string) {
	s.Helper()
	s.kubectl(manifests, append([]string{"apply", "-f", "-"}, flags...)...)
}

// outcome is what pennant diff printed.
type outcome struct {
	*testing.T
	stdout, stderr string
}

// diff runs pennant diff on some manifests, and checks its exit status.
func (s *site) diff(status int, manifests string, flags ...string) outcome {
	s.Helper()
	return s.pennant(status, manifests, append([]string{
		"diff", "-f", "-", "--kubeconfig", s.api.Kubeconfig, "--inspect-address", s.address, "-n", s.namespace,
	}, flags...)...)
}

func (s *site) pennant(status int, stdin string, args ...string) outcome {
	s.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(s.Context(), testenv.Pennant(s.T), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		s.Fatalf("want exit status %d, got %v\n%s\n%s", status, err, &stdout, &stderr)
	}
	return outcome{s.T, stdout.String(), stderr.String()}
}

// changes checks every line that names a change.
func (o outcome) changes(want ...string) outcome {
	o.Helper()
	var got []string
	for line := range strings.Lines(o.stdout) {
		if change, ok := strings.CutPrefix(line, "# "); ok && !strings.HasPrefix(change, "fleet") {
			got = append(got, strings.TrimSpace(change))
		}
	}
	if !slices.Equal(got, want) {
		o.Fatalf("want the changes %q, got %q in:\n%s\n%s", want, got, o.stdout, o.stderr)
	}
	return o
}

func (o outcome) prints(parts ...string) outcome { o.Helper(); return o.has(o.stdout, parts) }

func (o outcome) complains(parts ...string) outcome { o.Helper(); return o.has(o.stderr, parts) }

func (o outcome) has(text string, parts []string) outcome {
	o.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			o.Fatalf("no %q in:\n%s", part, text)
		}
	}
	return o
}

var hashes = regexp.MustCompile(`snapshot (\w+) -> (\w+)`)

// predicted returns the hash that the first fleet's snapshot is to have.
func (o outcome) predicted() string {
	o.Helper()
	match := hashes.FindStringSubmatch(o.stdout)
	if match == nil {
		o.Fatalf("no snapshot in:\n%s", o.stdout)
	}
	return match[2]
}

var (
	envoyConfig  = schema.FromAPIVersionAndKind("marin3r.3scale.net/v1alpha1", "EnvoyConfig")
	contour      = schema.FromAPIVersionAndKind("operator.projectcontour.io/v1alpha1", "Contour")
	group        = schema.FromAPIVersionAndKind("epic.acnodal.io/v1", "LBServiceGroup")
	loadBalancer = schema.FromAPIVersionAndKind("epic.acnodal.io/v1", "LoadBalancer")
)

// awaitStatus waits until a field of an object's status has a value, or any if want is empty.
func (s *site) awaitStatus(kind schema.GroupVersionKind, name, want string, field ...string) {
	s.Helper()
	empty := &unstructured.Unstructured{}
	empty.SetGroupVersionKind(kind)
	testenv.Await(s.T, s.api, s.namespace, name, empty, func(object *unstructured.Unstructured) error {
		got, _, err := unstructured.NestedString(object.Object, append([]string{"status"}, field...)...)
		if got == "" || want != "" && got != want {
			return errors.Join(err, fmt.Errorf("status.%s is %q, want %q", strings.Join(field, "."), got, want))
		}
		return nil
	})
}

// edited replaces text that must be there.
func (s *site) edited(text, old, replacement string) string {
	s.Helper()
	if !strings.Contains(text, old) {
		s.Fatalf("no %q in:\n%s", old, text)
	}
	return strings.Replace(text, old, replacement, 1)
}
