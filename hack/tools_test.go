// Package hack_test runs the scripts of this folder.
package hack_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// machine is a copy of tools.sh with a PATH of its own. That holds the basic
// utilities and stand-ins, but nothing that downloads.
type machine struct {
	t    *testing.T
	root string
}

func newMachine(t *testing.T) machine {
	m := machine{t, filepath.Join(t.TempDir(), "my checkout")}
	for _, file := range []string{"hack/tools.sh", "tools/envoy.txt"} {
		content, err := os.ReadFile("../" + file)
		m.must(err)
		m.write(file, string(content))
	}
	m.must(os.Mkdir(m.root+"/path", 0o700))
	for _, utility := range strings.Fields("bash dirname sed awk grep head mkdir ln rm chmod") {
		path, err := exec.LookPath(utility)
		m.must(err)
		m.must(os.Symlink(path, m.root+"/path/"+utility))
	}
	return m
}

func (m machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m machine) write(file, content string) {
	path := filepath.Join(m.root, file)
	m.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o700)))
}

// program makes a stand-in that prints one line.
func (m machine) program(file, prints string) { m.write(file, "#!/bin/sh\necho '"+prints+"'\n") }

func (m machine) kubernetes(dir, server, kubectl string) {
	m.program(dir+"/etcd", "etcd Version: 3.6.4")
	m.program(dir+"/kube-apiserver", "Kubernetes v"+server)
	m.program(dir+"/kubectl", "Client Version: v"+kubectl)
}

func (m machine) tools(set string) (string, error) {
	cmd := exec.Command(m.root+"/hack/tools.sh", set)
	cmd.Env = []string{"PATH=" + m.root + "/.tools/bin:" + m.root + "/path"}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (m machine) wantFrom(dir, program string) {
	m.t.Helper()
	got, err := filepath.EvalSymlinks(m.root + "/.tools/bin/" + program)
	if err != nil || !strings.HasSuffix(got, "/"+dir+"/"+program) {
		m.t.Errorf("%s is %q (%v), want the one in %s", program, got, err, dir)
	}
}

func TestKubernetesComesFromPathOnlyIfItFits(t *testing.T) {
	const envtest = ".tools/envtest/k8s"
	for _, test := range []struct{ server, kubectl, want string }{
		{"1.34.0", "1.33.9", "path"},
		{"1.100.0", "1.101.0-gke.1", "path"},
		{"1.9.0", "1.9.0", envtest},
		{"1.34.0", "1.28.0", envtest},
		{"1.34.0", "1.36.0", envtest},
		{"1.34.0", "unknown", envtest},
	} {
		t.Run(test.server+" "+test.kubectl, func(t *testing.T) {
			m := newMachine(t)
			m.kubernetes("path", test.server, test.kubectl)
			m.kubernetes(envtest, "1.34.1", "1.34.1")
			m.program("path/go", m.root+"/"+envtest)
			if output, err := m.tools("kubernetes"); err != nil {
				t.Fatal(err, output)
			}
			m.wantFrom(test.want, "kube-apiserver")
			m.wantFrom(test.want, "kubectl")

			if output, err := m.tools("kubernetes"); err != nil || output != "" {
				t.Errorf("a second run did something: %s%v", output, err)
			}
			// The links that are left come first on PATH, and must not be linked to.
			m.must(os.Remove(m.root + "/.tools/bin/etcd"))
			if output, err := m.tools("kubernetes"); err != nil {
				t.Fatal(err, output)
			}
			m.wantFrom(test.want, "etcd")
			m.wantFrom(test.want, "kubectl")
		})
	}
}

func TestEnvoyComesFromPathOnlyIfItIsRecent(t *testing.T) {
	m := newMachine(t)
	m.program("path/envoy", "envoy  version: 816188b8/1.9.1/Clean/RELEASE/BoringSSL")
	if output, err := m.tools("envoy"); err == nil || !strings.Contains(output, "install python3 with pip") {
		t.Errorf("with an old Envoy and no pip: %s%v", output, err)
	}
	m.program("path/envoy", "envoy  version: 816188b8/1.100.0-dev/Clean/RELEASE/BoringSSL")
	if output, err := m.tools("envoy"); err != nil {
		t.Fatal(err, output)
	}
	m.wantFrom("path", "envoy")
}

func TestHelmComesFromPathOnlyIfItIsRecent(t *testing.T) {
	m := newMachine(t)
	m.program("path/helm", "v3.9.4+gdbc6d8e")
	if output, err := m.tools("helm"); err == nil || !strings.Contains(output, "building Helm") {
		t.Errorf("with an old Helm and no Go: %s%v", output, err)
	}
	m.program("path/helm", "v3.19.0+g3d8990f")
	if output, err := m.tools("helm"); err != nil {
		t.Fatal(err, output)
	}
	m.wantFrom("path", "helm")
}

func TestAMissingPrerequisiteFailsWithAHint(t *testing.T) {
	for _, set := range []string{"kubernetes", "helm", "lint", "node"} {
		if output, err := newMachine(t).tools(set); err == nil || !strings.Contains(output, "micromamba") {
			t.Errorf("%s: %s%v", set, output, err)
		}
	}
}
