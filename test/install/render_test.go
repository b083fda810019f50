// Package install_test checks the chart and pennant install, with real Helm and a real API server.
package install_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	yamlutil "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/cli"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const chart = "../../deploy/chart"

func TestMain(m *testing.M) { testenv.Main(m) }

var must = testkit.Must

// tryHelm keeps the user's own cluster and settings out of it.
func tryHelm(t *testing.T, args ...string) (string, error) {
	t.Helper()
	path, err := exec.LookPath("helm")
	if err != nil {
		t.Fatalf("%v: `make test` fetches it", err)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Env, cmd.Stderr = []string{"HOME=" + t.TempDir()}, &stderr
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("helm %s: %w: %s%s", strings.Join(args, " "), err, output, &stderr)
	}
	return string(output), err
}

func template(t *testing.T, args ...string) string {
	t.Helper()
	output, err := tryHelm(t, append([]string{"template", "pennant", chart, "--namespace", "pennant-system"}, args...)...)
	must(t, err)
	return output
}

func tryPennant(args ...string) (string, error) {
	var output strings.Builder
	cmd := cli.New()
	cmd.SetArgs(args)
	cmd.SetOut(&output)
	cmd.SetErr(io.Discard)
	err := cmd.Execute()
	return output.String(), err
}

func pennant(t *testing.T, args ...string) string {
	t.Helper()
	output, err := tryPennant(args...)
	must(t, err)
	return output
}

var sourceComment = regexp.MustCompile(`(?m)^# Source: .*\n`)

// objects returns the text of each object of a stream, by its kind and name.
func objects(t *testing.T, stream string) map[string]string {
	t.Helper()
	all := map[string]string{}
	documents := yamlutil.NewYAMLReader(bufio.NewReader(strings.NewReader(stream)))
	for {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return all
		}
		must(t, err)
		var object metav1.PartialObjectMetadata
		must(t, yaml.Unmarshal(document, &object))
		if object.Kind != "" {
			all[object.Kind+"/"+object.Name] = strings.TrimSpace(strings.TrimPrefix(sourceComment.ReplaceAllString(string(document), ""), "---"))
		}
	}
}

func TestInstallPrintsWhatHelmDoes(t *testing.T) {
	for name, test := range map[string]struct{ flags, values string }{
		"defaults": {},
		"every flag": {
			"--namespace 123 --image r.example:5000/a@sha256:00 --envoy-image envoy:1 --front-ends contour --admin-namespaces a,b --skip-crds tlscertificatedelegations.projectcontour.io --monitoring",
			"--namespace 123 --set image=r.example:5000/a@sha256:00,envoyImage=envoy:1,frontEnds={contour},adminNamespaces={a,b},skipCRDs={tlscertificatedelegations.projectcontour.io}" +
				",monitoring.podMonitor=true,monitoring.rules=true,monitoring.dashboard=true",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			values := append(strings.Fields(test.values), "--set", "includeNamespace=true")
			fromHelm := template(t, values...)
			if again := template(t, append(values, "--is-upgrade", "--no-hooks")...); again != fromHelm {
				t.Errorf("Helm renders another text the second time:\n%s", cmp.Diff(fromHelm, again))
			}
			got := objects(t, pennant(t, append([]string{"install"}, strings.Fields(test.flags)...)...))
			if diff := cmp.Diff(objects(t, fromHelm), got); diff != "" || len(got) == 0 {
				t.Errorf("objects (-helm +pennant):\n%s", diff)
			}
		})
	}
}

func TestTheChartKnowsEachFrontEnd(t *testing.T) {
	t.Parallel()
	definitions := func(command, frontEnd string) (names []string) {
		for name := range objects(t, pennant(t, command, "--front-ends", frontEnd)) {
			if strings.HasPrefix(name, "CustomResourceDefinition/") {
				names = append(names, name)
			}
		}
		slices.Sort(names)
		return names
	}
	for _, frontEnd := range controllers.All() {
		if diff := cmp.Diff(definitions("crds", frontEnd.Name), definitions("install", frontEnd.Name)); diff != "" {
			t.Errorf("the CRDs of %s (-crds +install):\n%s", frontEnd.Name, diff)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--front-ends=nginx":           `"nginx": choose from`,
		"--namespace=My_Space":         `--namespace "My_Space"`,
		"--admin-namespaces=a,B":       `--admin-namespaces "B"`,
		"--image=a\nb":                 `--image "a\nb"`,
		"--envoy-image=a b":            `--envoy-image "a b"`,
		"--skip-crds=contours":         `cannot skip "contours"`,
		"--skip-crds=x.projectcontour": `cannot skip "x.projectcontour"`,
	} {
		if output, err := tryPennant("install", flags); err == nil || output != "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %d bytes and the error %v, want only an error with %s", flags, len(output), err, want)
		}
	}
	for value, want := range map[string]string{
		"frontEnds={nginx}": `no front end "nginx"`, "replica=3": "replica", "externalXDS.type=Ingress": "type",
	} {
		if _, err := tryHelm(t, "template", chart, "--set", value); err == nil || !strings.Contains(strings.TrimPrefix(err.Error(), "helm template "+chart+" --set "+value), want) {
			t.Errorf("%s: got %v, want an error with %s", value, err, want)
		}
	}
}

func TestTheDefaultSurvivesTheLossOfAPod(t *testing.T) {
	t.Parallel()
	all := objects(t, template(t))
	var deployment appsv1.Deployment
	must(t, yaml.UnmarshalStrict([]byte(all["Deployment/pennant"]), &deployment))
	var budget policyv1.PodDisruptionBudget
	must(t, yaml.UnmarshalStrict([]byte(all["PodDisruptionBudget/pennant"]), &budget))
	container := deployment.Spec.Template.Spec.Containers[0]
	got := fmt.Sprintf("%d replicas, of which %v may be evicted; ready by %s, alive by %s",
		*deployment.Spec.Replicas, budget.Spec.MaxUnavailable, container.ReadinessProbe.HTTPGet.Path, container.LivenessProbe.HTTPGet.Path)
	if want := "2 replicas, of which 1 may be evicted; ready by /readyz, alive by /healthz"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if diff := cmp.Diff(deployment.Spec.Selector, budget.Spec.Selector); diff != "" {
		t.Errorf("the budget selects other Pods:\n%s", diff)
	}
}

func TestEveryValueTakesEffect(t *testing.T) {
	t.Parallel()
	all := objects(t, template(t, "--values", "testdata/values.yaml"))
	var deployment appsv1.Deployment
	must(t, yaml.UnmarshalStrict([]byte(all["Deployment/pennant"]), &deployment))
	var service corev1.Service
	must(t, yaml.UnmarshalStrict([]byte(all["Service/pennant-external"]), &service))
	pod := deployment.Spec.Template
	container := pod.Spec.Containers[0]
	for _, test := range []struct{ got, want string }{
		{fmt.Sprint(*deployment.Spec.Replicas), "3"},
		{container.Image, "r.example/pennant:1"},
		{strings.Join(container.Args[6:], " "), "--webhook-address=:18443 --agent-image=r.example/pennant:1 --envoy-image=r.example/envoy:1 --admin-namespaces=a,b --log-level=debug"},
		{container.Resources.Limits.Memory().String(), "1Gi"},
		{pod.Spec.ImagePullSecrets[0].Name, "123"},
		{pod.Spec.NodeSelector["pool"], "true"},
		{pod.Spec.Tolerations[0].Key, "control"},
		{pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution[0].TopologyKey, "rack"},
		{pod.Spec.PriorityClassName, "high"},
		{pod.Annotations["note"], "{{ text }}: #1"},
		{pod.Labels["team"], "edge"},
		{fmt.Sprint(service.Spec.Type, " ", service.Spec.Ports[0].NodePort, service.Spec.LoadBalancerSourceRanges), "LoadBalancer 30180 [192.0.2.0/24]"},
		{*service.Spec.LoadBalancerClass + " " + service.Annotations["pool"], "example.com/metal public"},
		{fmt.Sprint(service.Spec.Selector), fmt.Sprint(deployment.Spec.Selector.MatchLabels)},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
