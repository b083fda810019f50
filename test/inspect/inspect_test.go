package inspect_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestInspecting(t *testing.T) {
	w := newWorld(t)
	if !t.Run("the leader shows every proxy", w.testReport) {
		return
	}
	t.Run("while nothing changes", func(t *testing.T) {
		for name, test := range map[string]func(*testing.T){
			"the command line": w.testCommandLine, "dump": w.testDump, "the manual": w.testManual,
			"a tenant": w.testTenant, "no right to forward": w.testNoForward, "contexts": w.testContexts,
		} {
			t.Run(name, func(t *testing.T) { t.Parallel(); test(t) })
		}
	})
	t.Run("--watch outlasts the leader", w.testWatch)
}

// stored returns the fleets of the namespace shop with the versions in their objects.
func (w *world) stored(t *testing.T) []fleetReport {
	var (
		contour operatorv1.Contour
		config  marin3rv1alpha1.EnvoyConfig
		group   epicv1.LBServiceGroup
	)
	for name, object := range map[string]client.Object{"edge": &contour, "gateway": &config, "public": &group} {
		must(t, w.Client.Get(t.Context(), client.ObjectKey{Namespace: "shop", Name: name}, object))
	}
	return []fleetReport{
		{ID: edge, Version: contour.Status.SnapshotVersion, Hash: contour.Status.SnapshotHash, ConnectedProxies: 1},
		{ID: gateway, Version: config.Status.SnapshotVersion, Hash: config.Status.SnapshotHash, ConnectedProxies: 2},
		{ID: web, Version: group.Status.ProxySnapshotVersions["web"], Hash: group.Status.ProxySnapshotHashes["web"], ConnectedProxies: 1},
	}
}

func (w *world) testReport(t *testing.T) {
	banner, err := exec.Command("envoy", "--version").Output()
	must(t, err)
	version := string(regexp.MustCompile(`/(\d+\.\d+\.\d+)`).FindSubmatch(banner)[1])
	host, err := os.Hostname()
	must(t, err)
	name := func(r *testenv.Replica) string { return strings.Replace(r.XDS, "127.0.0.1", host, 1) }

	testkit.Eventually(t, func() error {
		got, err := w.run(t, w.Kubeconfig, "pennant status -A -o json").report()
		if err != nil {
			return err
		}
		want := report{"leader", append(w.stored(t), fleetReport{ID: orphan})}
		want.Fleets[0].Proxies = []proxyReport{{Node: "relayed", Replica: name(w.relay), Relay: true, EnvoyVersion: version, State: "rejected", Message: "cannot bind"}}
		want.Fleets[1].Proxies = []proxyReport{
			{Node: "followed", Replica: name(w.follower), EnvoyVersion: version, State: "synced"},
			{Node: "old [2J", Replica: name(w.follower), EnvoyVersion: "1.12.3", Unsupported: true, State: "pending"},
		}
		want.Fleets[2].Proxies = []proxyReport{{Node: "led", Replica: name(w.leader), EnvoyVersion: version, State: "synced"}}
		want.Fleets[2], want.Fleets[3] = want.Fleets[3], want.Fleets[2]
		for _, f := range got.Fleets {
			for i, p := range f.Proxies {
				f.Proxies[i].Message = regexp.MustCompile(`^listener: .*(cannot bind).*`).ReplaceAllString(p.Message, "$1")
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			return errors.New(diff)
		}
		return nil
	})
}

func (w *world) testCommandLine(t *testing.T) {
	for _, c := range []struct {
		line           string
		exit           int
		stdout, stderr string
	}{
		{"pennant status", 0, `^FLEET +VERSION +HASH +PROXIES\n` + orphan + ` +- +- +0\n$`, ""},
		{"pennant status -n shop", 0, `(?s) 1 synced, 1 pending\n.* \(relay\) .* rejected +listener: .* 1\.12\.3 \(unsupported\) +pending\n.*supports Envoy 1\.`, ""},
		{"pennant status -n empty", 0, "", "no fleets found in namespace empty"},
		{"pennant status -n shop LoadBalancer/web contour/none -o yaml", 1, `(?s)^---\nfleets:\n- connectedProxies: 1\n.*state: synced\n  version: \d+\nsource: leader\n`, "found no fleet contour/shop/none\n$"},
		{"pennant status -n shop --inspect-address " + w.followerAt, 0, `(?s)edge .* 0\n.*gateway .* 1 synced, 1 pending\n.*web .* 0\n`, "no leader answered"},
		{"pennant status -n shop --pennant-namespace default", 0, `PROGRAMMED\n`, "objects' own status.*no Pod of Pennant runs in namespace default"},
		{"pennant status -o wide", 1, "", `--output: "wide" is neither`},
		{"pennant status web", 1, "", `"web" is not a fleet`},
		{"pennant dump pod/web", 1, "", `"pod" is not a kind that owns fleets: choose from .*loadbalancer`},
		{"pennant dump contour/none", 1, "", "there is no fleet contour/default/none"},
		{"pennant dump loadbalancer/orphan", 1, "", "has no valid configuration"},
		{"pennant serve --xds-address 127.0.0.1:0 --inspect-address :0", 1, "", `--inspect-address: ":0" is not a loopback address`},
		{"kubectl pennant dump --help", 0, `(?s)  kubectl pennant dump FLEET.*  kubectl pennant dump loadbalancer/web`, ""},
	} {
		if err := w.run(t, w.Kubeconfig, c.line).is(c.exit, c.stdout, c.stderr); err != nil {
			t.Error(err)
		}
	}
}

func (w *world) testDump(t *testing.T) {
	dump := w.run(t, w.Kubeconfig, "pennant dump "+gateway)
	must(t, dump.is(0, `(?s)^---\nfleet: `+gateway+`\n.*name: first.*name: site.*private_key:\s+inline_string: '\[redacted\]'`, ""))
	for _, form := range []string{strings.Split(string(w.key), "\n")[2], base64.StdEncoding.EncodeToString(w.key)[64:128]} {
		if strings.Contains(dump.stdout, form) {
			t.Errorf("the key is in the dump:\n%s", dump.stdout)
		}
	}
	must(t, w.run(t, os.DevNull, "pennant dump "+gateway+" --inspect-address "+w.followerAt).is(0, "^"+regexp.QuoteMeta(dump.stdout)+"$", ""))
}

// testManual runs the manual's commands as a user who has only the manual's Role.
func (w *world) testManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/inspecting.md")
	must(t, err)
	block := func(language string) string {
		return string(regexp.MustCompile("(?s)```" + language + "\n(.*?)\n```").FindSubmatch(manual)[1])
	}
	w.Kubectl(t, block("yaml"), "apply", "-f", "-")
	w.Kubectl(t, "", "create", "rolebinding", "inspector", "-n", system, "--role=pennant-inspector", "--user=inspector")
	kubeconfig := w.As(t, "inspector")
	for _, line := range strings.Split(block("sh"), "\n") {
		testkit.Eventually(t, func() error { return w.run(t, kubeconfig, line).is(0, "synced|redacted", "") })
	}
}

func (w *world) testTenant(t *testing.T) {
	// With no controller manager, nothing gathers the chart's roles into view.
	viewers := w.Kubectl(t, "", "get", "clusterroles", "-l", "rbac.authorization.k8s.io/aggregate-to-view=true,app.kubernetes.io/name=pennant", "-o", "jsonpath={.items[*].metadata.name}")
	for viewer := range strings.FieldsSeq(viewers) {
		w.Kubectl(t, "", "create", "rolebinding", viewer, "-n", "shop", "--clusterrole="+viewer, "--user=tenant")
	}
	kubeconfig := w.As(t, "tenant")
	const needed = "list pods and to create pods/portforward in namespace pennant-system, and you may not list pods"
	testkit.Eventually(t, func() error {
		return w.run(t, kubeconfig, "pennant status -n shop").is(0,
			`(?m)^`+gateway+` +\d+ +\w{12} +2 +False \(Pending\): .*\n`+web+` +\d+ +\w{12} +1 +(True|False)`,
			`^warning: showing the objects' own status.*`+needed+`.*\nwarning: left out: nodegroups\S* is forbidden.*\nwarning: left out: contours\S* is forbidden.*\n$`)
	})
	got, err := w.run(t, kubeconfig, "pennant status -o json "+web+" "+gateway).report()
	must(t, err)
	if diff := cmp.Diff(report{"objects", w.stored(t)[1:]}, got); diff != "" {
		t.Error(diff)
	}
	must(t, w.run(t, kubeconfig, "pennant status -A").is(1, "", `pennant: nodegroups.* is forbidden.*\nloadbalancers.* is forbidden`))
	must(t, w.run(t, kubeconfig, "pennant dump "+web).is(1, "", needed))
}

func (w *world) testNoForward(t *testing.T) {
	w.Kubectl(t, "", "create", "clusterrole", "reader", "--verb=get,list", "--resource=pods,contours")
	w.Kubectl(t, "", "create", "clusterrolebinding", "reader", "--clusterrole=reader", "--user=reader")
	kubeconfig := w.As(t, "reader")
	const needed = "you may not create pods/portforward"
	testkit.Eventually(t, func() error {
		return w.run(t, kubeconfig, "pennant status "+edge).is(0, ` \d+ +\w{12} +1 +False \(Rejected\): .*cannot bind`, needed)
	})
	must(t, w.run(t, kubeconfig, "pennant dump "+edge).is(1, "", needed))

	// Without get, a WebSocket is refused.
	w.Kubectl(t, "", "create", "role", "forwarder", "-n", system, "--verb=create", "--resource=pods/portforward")
	w.Kubectl(t, "", "create", "rolebinding", "forwarder", "-n", system, "--role=forwarder", "--user=reader")
	testkit.Eventually(t, func() error { return w.run(t, kubeconfig, "pennant dump "+edge).is(0, "listeners:", "") })
}

func (w *world) testContexts(t *testing.T) {
	config, err := clientcmd.LoadFromFile(w.Kubeconfig)
	must(t, err)
	current := config.Contexts[config.CurrentContext]
	config.Contexts["shopping"] = &clientcmdapi.Context{Cluster: current.Cluster, AuthInfo: current.AuthInfo, Namespace: "shop"}
	path := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, clientcmd.WriteToFile(*config, path))
	flags := " --context shopping --kubeconfig '" + path + "'"
	must(t, w.run(t, os.DevNull, "pennant status"+flags).is(0, web+" +led ", ""))

	edit := filepath.Join(t.TempDir(), "edit.yaml")
	must(t, os.WriteFile(edit, []byte(`
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: gateway}
spec: {nodeID: gateway, resources: [{type: cluster, value: {name: previewed, type: STATIC}}]}`), 0o600))
	must(t, w.run(t, os.DevNull, "kubectl pennant diff -f '"+edit+"'"+flags).is(1, `(?s)^# fleet `+gateway+`: changed.*\+name: previewed\n`, ""))
}

func (w *world) testWatch(t *testing.T) {
	cmd := w.command(w.Kubeconfig, "pennant status --watch -o json "+gateway)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	defer func() { _ = cmd.Process.Kill() }()
	defer time.AfterFunc(2*time.Minute, func() { _ = cmd.Process.Kill() }).Stop()

	var last report
	reports := json.NewDecoder(output)
	await := func(version int64) {
		t.Helper()
		for {
			var next report
			if err := reports.Decode(&next); err != nil {
				t.Fatalf("no leader's report of version %d after %+v: %v", version, last, err)
			}
			if next.Source == "leader" && cmp.Equal(next, last) {
				t.Errorf("printed twice: %+v", next)
			}
			last = next
			if f := next.Fleets[0]; next.Source == "leader" && f.Version == version && slices.ContainsFunc(f.Proxies, func(p proxyReport) bool { return p.State == "synced" }) {
				return
			}
		}
	}
	rename := func(cluster string) {
		w.Kubectl(t, "", "patch", "envoyconfig/gateway", "-n", "shop", "--type=json", "-p", fmt.Sprintf(`[{"op": "replace", "path": "/spec/resources/1/value/name", "value": %q}]`, cluster))
	}
	first := w.stored(t)[1].Version
	await(first)
	rename("second")
	await(first + 1)
	w.leader.Stop(time.Minute)
	rename("third")
	await(first + 2)

	must(t, cmd.Process.Signal(os.Interrupt))
	must(t, cmd.Wait())

	w.follower.Stop(time.Minute)
	must(t, w.run(t, w.Kubeconfig, "pennant status "+gateway).is(0, "PROGRAMMED", `objects' own status.*Pod a-follower: .*connection refused`))
}
