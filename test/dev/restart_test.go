package dev_test

import (
	"errors"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/localcluster"
	"github.com/pennant/pennant/internal/process"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestRestart(t *testing.T) {
	t.Parallel()
	dataDir, web, first := t.TempDir(), webService(t), examples+"first-load-balancer.yaml"
	s := startDev(t, dataDir, "-f", web, "-f", first)
	for _, namespace := range []string{"deleted", "terminating"} {
		s.kubectl(t, "create", "namespace", namespace)
		s.kubectl(t, "apply", "-n", namespace, "-f", web, "-f", first)
		s.envoy(t, namespace, "web", child{})
	}
	// A counter that is above 1 cannot be the same by having started again.
	address := addressOf(t, s.addressed(t, "default", "web"), 80)
	s.awaitCounter(t, 1)
	s.kubectl(t, "patch", "lb/web", "--type=merge", "-p", `{"spec":{"proxies":{"proxyProtocol":{"toBackends":"V1"}}}}`)
	s.awaitCounter(t, 2)
	s.kubectl(t, "patch", "lb/web", "--type=merge", "-p", `{"spec":{"proxies":null}}`)
	s.awaitCounter(t, 3)
	s.ready(t, "default", "web")
	before := get(t, s, "default", "public", &epicv1.LBServiceGroup{}).Status
	stalePod, xdsAddress := s.pods(t, "default", "web")[0], s.xdsAddress

	if runtime.GOOS == "linux" {
		children := s.children(t, "etcd", "kube-apiserver", "envoy")
		s.signal(syscall.SIGKILL)
		s.wait(t)
		testkit.Eventually(t, func() error { return gone(t, children...) })
	} else {
		s.interrupt(t, "etcd", "kube-apiserver", "envoy")
	}
	release := holdPorts(t, address, xdsAddress)
	cluster, err := localcluster.Start(t.Context(), localcluster.Options{DataDir: dataDir, WithoutCRDs: true})
	check(t, err)
	t.Cleanup(cluster.Stop)
	testkit.Eventually(t, func() error { // until the API server has loaded its CRDs
		cmd := exec.Command("kubectl", "--kubeconfig", cluster.Kubeconfig, "delete", "-n", "deleted", "lb/web")
		cmd.Env = kubectlEnv(dataDir)
		return cmd.Run()
	})
	s.kubectl(t, "delete", "namespace", "terminating", "pennant-system", "--wait=false")
	cluster.Stop()
	release()

	s = startDev(t, dataDir, "-f", web, "-f", first)
	for _, pod := range s.pods(t, "default", "web") {
		check(t, expect("a Pod of the last run is there", pod.UID == stalePod.UID, false))
	}
	// The first request must succeed: Ready is not left over from the last run.
	lb := s.ready(t, "default", "web")
	check(t, greets(address))
	check(t, expect("the address", addressOf(t, lb, 80), address))
	check(t, expect("the xDS address", s.xdsAddress, xdsAddress))
	testkit.Eventually(t, func() error { return errors.Join(s.leftovers(t, "deleted"), s.leftovers(t, "terminating")) })
	check(t, expect("the namespace", s.kubectl(t, "get", "namespace", "terminating", "--ignore-not-found"), ""))
	s.kubectl(t, "wait", "--for=condition=Ready", "--timeout="+patience.String(), "lbsg/public")
	after := get(t, s, "default", "public", &epicv1.LBServiceGroup{}).Status
	if diff := cmp.Diff(before.ProxySnapshotVersions, after.ProxySnapshotVersions) + cmp.Diff(before.ProxySnapshotHashes, after.ProxySnapshotHashes); diff != "" {
		t.Errorf("the restart changed the counters or hashes:\n%s", diff)
	}

	children := s.children(t, "etcd", "kube-apiserver", "envoy")
	etcd := children[slices.IndexFunc(children, func(c child) bool { return c.name == "etcd" })]
	check(t, syscall.Kill(etcd.pid, syscall.SIGKILL))
	check(t, expect("the exit status once etcd has died", s.wait(t), 1))
	s.await(t, `^pennant: etcd exited \(signal: killed\)`)
	check(t, gone(t, children...))
}

// holdPorts keeps the tests that run beside this one from taking them.
func holdPorts(t *testing.T, addresses ...string) (release func()) {
	t.Helper()
	var held []*process.Port
	for _, address := range addresses {
		port, err := process.ReservePort(int(netip.MustParseAddrPort(address).Port()))
		check(t, err)
		held = append(held, port)
	}
	return func() {
		for _, port := range held {
			port.Release()
		}
	}
}

func (s *session) awaitCounter(t *testing.T, want int64) {
	t.Helper()
	testkit.Eventually(t, func() error {
		return expect("the counter", get(t, s, "default", "public", &epicv1.LBServiceGroup{}).Status.ProxySnapshotVersions["web"], want)
	})
}

func TestInterruptDuringStart(t *testing.T) {
	t.Parallel()
	launch(t, t.TempDir()).interrupt(t, "etcd", "kube-apiserver")
}

func TestInterruptWhileReading(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "pipe")
	check(t, syscall.Mkfifo(pipe, 0o600))
	p := launch(t, t.TempDir(), "-f", pipe)
	testkit.Eventually(t, func() error { // It opens once there is a reader.
		writer, err := os.OpenFile(pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0)
		if err == nil {
			t.Cleanup(func() { _ = writer.Close() })
		}
		return err
	})
	p.signal(syscall.SIGTERM)
	check(t, expect("the exit status", p.wait(t), 0))
}

func TestRefusedByTheAPIServer(t *testing.T) {
	t.Parallel()
	file := writeFile(t, "# no ports\napiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {type: NodePort}\n")
	p := launch(t, t.TempDir(), "-f", file)
	children := p.children(t, "etcd", "kube-apiserver")
	p.await(t, `objects.yaml:2: Service web: .*spec.ports: Required value`)
	check(t, expect("the exit status", p.wait(t), 1))
	check(t, gone(t, children...))
}

func TestRefusedBeforeAnythingStarts(t *testing.T) {
	t.Parallel()
	misspelt := writeFile(t, strings.Replace(readFile(t, examples, "first-load-balancer.yaml"), "- port:", "- prot:", 1))
	for name, c := range map[string]struct {
		args, env []string
		file      string // is in the data directory
		want      string
	}{
		"a misspelt field":       {args: []string{"-f", misspelt}, want: `objects.yaml:15: LoadBalancer default/web: spec.public-ports\[0\].prot: unknown field`},
		"a missing file":         {args: []string{"-f", "absent.yaml"}, want: "absent.yaml: no such file"},
		"a file without -f":      {args: []string{misspelt}, want: "unknown command"},
		"a missing tool":         {env: []string{"PATH=" + t.TempDir()}, want: `"etcd".*make tools`},
		"a newer format":         {file: "ports.json", want: "ports.json: it has format 2"},
		"someone else's proxies": {file: "proxies", want: "it holds proxies but no ports.json"},
	} {
		t.Run(name, func(t *testing.T) {
			dataDir := t.TempDir()
			if c.file != "" {
				check(t, os.WriteFile(filepath.Join(dataDir, c.file), []byte(`{"format": 2, "ports": []}`), 0o600))
			}
			cmd := exec.Command(testenv.Pennant(t), append([]string{"dev", "--data-dir", dataDir}, c.args...)...)
			cmd.Env = append(os.Environ(), c.env...)
			p := start(t, cmd)
			p.await(t, c.want)
			check(t, expect("the exit status", p.wait(t), 1))
			if _, err := os.Stat(filepath.Join(dataDir, "cluster")); !os.IsNotExist(err) {
				t.Errorf("a cluster was started (%v)", err)
			}
		})
	}
}
