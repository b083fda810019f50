//go:build e2e

// Package module_test installs Pennant as a user of go install would.
package module_test

import (
	"bytes"
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

const (
	modulePath = "github.com/pennant/pennant"
	root       = "../.."
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v: %s", program, strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(output))
}

// sourceFile is a file of the checkout.
type sourceFile string

func (f sourceFile) Path() string                 { return string(f) }
func (f sourceFile) Lstat() (fs.FileInfo, error)  { return os.Lstat(filepath.Join(root, string(f))) }
func (f sourceFile) Open() (io.ReadCloser, error) { return os.Open(filepath.Join(root, string(f))) }

// publish writes the checkout to a folder in the layout of a module proxy. As
// from a real proxy, the zip lacks links and nested modules.
func publish(t *testing.T, version string) (proxy string) {
	var files []zip.File
	for name := range strings.SplitSeq(run(t, root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if _, err := sourceFile(name).Lstat(); name != "" && err == nil {
			files = append(files, sourceFile(name))
		}
	}
	var archive bytes.Buffer
	must(t, zip.Create(&archive, module.Version{Path: modulePath, Version: version}, files))
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	must(t, err)

	proxy = t.TempDir()
	dir := filepath.Join(proxy, modulePath, "@v")
	must(t, os.MkdirAll(dir, 0o700))
	for name, content := range map[string][]byte{
		"list": []byte(version), version + ".info": []byte(`{"Version": "` + version + `"}`), version + ".mod": goMod, version + ".zip": archive.Bytes(),
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return proxy
}

// The user's own module cache is used, since the build cache knows dependencies
// by their folders. So the version is one that nothing else can have, and is removed.
func TestGoInstall(t *testing.T) {
	version, elsewhere := "v0.0.1-test"+strings.ToLower(rand.Text()), t.TempDir()
	cache := run(t, root, "go", "env", "GOMODCACHE")
	t.Cleanup(func() {
		downloads, err := filepath.Glob(filepath.Join(cache, "cache/download", modulePath, "@v", version+".*"))
		must(t, err)
		for _, path := range append(downloads, filepath.Join(cache, modulePath+"@"+version)) {
			must(t, os.RemoveAll(path))
		}
	})
	t.Setenv("GOPROXY", "file://"+publish(t, version)+","+run(t, root, "go", "env", "GOPROXY"))
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GONOPROXY", "none")
	t.Setenv("GOBIN", elsewhere)
	// No build cache has this version, and it compiles in half the time without optimising.
	run(t, elsewhere, "go", "install", "-modcacherw", "-gcflags="+modulePath+"/...=-N -l -dwarf=false", "-ldflags=-w", modulePath+"/cmd/pennant@"+version)

	example, err := filepath.Abs(filepath.Join(root, "examples/first-load-balancer.yaml"))
	must(t, err)
	// With its source gone, the binary has only what it embeds.
	must(t, os.RemoveAll(filepath.Join(cache, modulePath+"@"+version)))
	for _, test := range []struct{ args, want []string }{
		{[]string{"version"}, []string{"pennant " + version}},
		{[]string{"crds"}, []string{"name: contours.operator.projectcontour.io"}},
		{[]string{"install"}, []string{"name: loadbalancers.epic.acnodal.io", "ghcr.io/pennant/pennant:" + version}},
		{[]string{"render", "-f", example}, []string{"loadbalancer/default/web"}},
	} {
		output := run(t, elsewhere, filepath.Join(elsewhere, "pennant"), test.args...)
		if slices.ContainsFunc(test.want, func(want string) bool { return !strings.Contains(output, want) }) {
			t.Errorf("pennant %s does not print all of %q", test.args, test.want)
		}
	}
}
