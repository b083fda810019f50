package integration_test

import (
	"errors"
	"net/http"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// try runs pennant to its end.
func try(t *testing.T, stdin string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	cmd := exec.Command(testenv.Pennant(t), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &errs
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func run(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, status := try(t, "", args...)
	if status != 0 {
		t.Fatalf("pennant %v: exit status %d\n%s", args, status, stderr)
	}
	return stdout
}

func TestSmallCommands(t *testing.T) {
	expectContains(t, run(t, "version"), "pennant ", runtime.Version())
	expectContains(t, run(t, "completion", "bash"), "__start_pennant")
	expectContains(t, run(t, "__complete", "crds", "--front-ends", ""), "epic")
	for message, args := range map[string][]string{
		"choose from cluster, mesh, maistra, epic": {"crds", "--front-ends", "epik"},
		"needs a loopback":                         {"serve", "--xds-insecure", "--xds-address", ":0", "--kubeconfig", testenv.Shared(t).Kubeconfig},
	} {
		if _, stderr, status := try(t, "", args...); status != 1 || !strings.Contains(stderr, message) {
			t.Errorf("pennant %v: exit status %d and %q, want 1 and %q", args, status, stderr, message)
		}
	}
}

func TestMetricsAreServed(t *testing.T) {
	address := loopback(testkit.FreePort(t))
	newSite(t, "--metrics-address", address)
	body, _, err := get(http.DefaultClient, "http://"+address+"/metrics")
	if err != nil {
		t.Fatal(err)
	}
	expectContains(t, body, "go_goroutines")
}

func TestRenderReadsWhatKubectlExports(t *testing.T) {
	s := newSite(t)
	manifests := []string{group(template(edition("one"))), member("web", "upstream-services: [app], public-ports: [{port: 80}]"), service("app", backend{port: 8080})}
	s.apply(manifests...)
	s.awaitLastGood("web", "")

	args := []string{"render", "-f", "-", "-n", s.namespace, "--allow-loopback-backends"}
	want, stderr, status := try(t, strings.Join(manifests, "\n---\n"), args...)
	if status != 0 {
		t.Fatal(stderr)
	}
	expectContains(t, want, "fleet: "+s.fleet("web"), "name: TCP-80", "port_value: 8080")
	for _, format := range []string{"yaml", "json"} {
		exported := s.kubectl("get", "lbsg,lb,all,endpointslices,configmaps,secrets,controllerrevisions", "--show-managed-fields", "-o", format)
		if got, stderr, _ := try(t, "\ufeff"+strings.ReplaceAll(exported, "\n", "\r\n"), args...); got != want || stderr != "" {
			t.Errorf("from %s: %s\n%s\nwant\n%s", format, stderr, got, want)
		}
	}
}

func TestRenderNamesEachFaultAndPrintsTheRest(t *testing.T) {
	stdout, stderr, status := try(t, strings.Join([]string{
		group(""),
		member("sound", listening(80)),
		member("typo", "public-prots: []"),
		member("broken", listening(80)+", "+template(strings.Replace(edition("one"), "domains", "domians", 1))),
		member("huge", "proxies: {resources: {limits: {memory: '1e-99999999'}}}"),
	}, "\n---\n"), "render", "-f", "-")
	if status != 1 || strings.Count(stdout, "fleet:") != 1 {
		t.Errorf("exit status %d, want 1 and one fleet:\n%s", status, stdout)
	}
	expectContains(t, stdout, "fleet: loadbalancer/default/sound")
	expectContains(t, stderr, "<stdin>:14: LoadBalancer default/typo: spec.public-prots",
		"<stdin>:19: LoadBalancer default/broken: spec.envoy-template.envoyResources.listeners[0]", "line 16", "domians",
		"LoadBalancer default/huge: spec.proxies.resources.limits.memory")
}

func TestRenderOnlyWarnsOfAServiceThatItWasNotGiven(t *testing.T) {
	stdout, stderr, status := try(t, "", "render", "-f", "../../examples/first-load-balancer.yaml")
	if status != 0 {
		t.Errorf("exit status %d", status)
	}
	expectContains(t, stdout, "port_value: 80")
	expectContains(t, stderr, "warning: ", "first-load-balancer.yaml:16", "Service default/web")

	_, stderr, _ = try(t, "", "render", "-f", "-")
	expectContains(t, stderr, "none of the 0 objects")
}

func TestRenderWarnsOfAKindThatIsNotServedInAGroupThatIs(t *testing.T) {
	_, stderr, status := try(t, "{apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: a}}\n---\n"+
		"{apiVersion: operator.marin3r.3scale.net/v1alpha1, kind: DiscoveryService, metadata: {name: a}}", "render", "-f", "-")
	if status != 0 || strings.Contains(stderr, "Issuer") {
		t.Errorf("exit status %d: %s", status, stderr)
	}
	expectContains(t, stderr, "<stdin>:3: Pennant does not serve the kind DiscoveryService")
}

func TestTheReadmeShowsTheExampleThatIsTested(t *testing.T) {
	expectContains(t, readFile(t, "../../README.md"), readFile(t, "../../examples/first-load-balancer.yaml"))
	expectContains(t, readFile(t, "../../docs/ingress.md"), readFile(t, "../../examples/ingress.yaml"))
}
