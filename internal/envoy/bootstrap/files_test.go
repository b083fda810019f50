package bootstrap_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func podOptions() bootstrap.Options {
	return bootstrap.Options{
		Fleet: web.ID(), XDSAddress: "pennant.pennant-system.svc:18000",
		ConfigDir: "/config", CredentialsDir: "/credentials", AdminSocket: "/run/admin.sock",
		HealthAddress: "[::]:19001", HeapLimit: 1 << 30,
	}
}

// Any change to these bytes rolls every Envoy when Pennant is upgraded.
func TestFilesKeepTheirBytes(t *testing.T) {
	files, err := bootstrap.Files(podOptions())
	must(t, err)
	var got strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		got.WriteString("--- # " + name + "\n" + string(files[name]))
	}
	if *update {
		must(t, os.WriteFile("testdata/pod.yaml", []byte(got.String()), 0o644))
	}
	want, err := os.ReadFile("testdata/pod.yaml")
	must(t, err)
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestBadOptions(t *testing.T) {
	for _, address := range []string{"", "pennant", ":18000", "pennant:0", "pennant:70000", "pennant:xds", "http://pennant:18000", "a b:1", "::1:18000"} {
		o := podOptions()
		o.XDSAddress = address
		if _, err := bootstrap.Files(o); err == nil || !strings.Contains(err.Error(), "is not HOST:PORT") {
			t.Errorf("xDS address %q: %v", address, err)
		}
	}
	for want, spoil := range map[string]func(*bootstrap.Options){
		"health address": func(o *bootstrap.Options) { o.HealthAddress = "localhost:19001" },
		"admin socket":   func(o *bootstrap.Options) { o.AdminSocket = "/" + strings.Repeat("a", 108) },
		"credentials":    func(o *bootstrap.Options) { o.CredentialsDir = "" },
	} {
		o := podOptions()
		spoil(&o)
		if _, err := bootstrap.Files(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about the %s", err, want)
		}
	}
}

func TestWriteDirKeepsWhatItShould(t *testing.T) {
	t.Chdir(t.TempDir())
	authority := newAuthority(t)
	must(t, os.Mkdir("out", 0o755))
	must(t, os.WriteFile("out/notes.txt", nil, 0o644))
	var last *corev1.Secret
	for range 4 {
		last = credentials(t, authority)
		must(t, bootstrap.WriteDir("out", podOptions(), last))
	}
	for _, key := range []string{"ca.crt", "tls.crt", "tls.key"} {
		broken := credentials(t, authority)
		delete(broken.Data, key)
		if err := bootstrap.WriteDir("out", podOptions(), broken); err == nil || !strings.Contains(err.Error(), "shop/web-envoy") {
			t.Errorf("with no %s: %v", key, err)
		}
	}

	for key, want := range last.Data {
		if got, _ := os.ReadFile(filepath.Join("out", key)); string(got) != string(want) {
			t.Errorf("%s is not the last good one", key)
		}
	}
	if info, err := os.Stat("out/tls.key"); err != nil || info.Mode() != 0o600 {
		t.Errorf("the key: %v, %v", info, err)
	}
	if generations, _ := filepath.Glob("out/..credentials-*"); len(generations) != 2 {
		t.Errorf("old keys pile up: %v", generations)
	}
	_, err := os.Stat("out/notes.txt")
	must(t, err)
	absolute, err := filepath.Abs("out/tls.key")
	must(t, err)
	if document, _ := os.ReadFile("out/sds-certificate.yaml"); !strings.Contains(string(document), absolute) {
		t.Errorf("%s is not in:\n%s", absolute, document)
	}
}

func BenchmarkFiles(b *testing.B) {
	for b.Loop() {
		if _, err := bootstrap.Files(podOptions()); err != nil {
			b.Fatal(err)
		}
	}
}
