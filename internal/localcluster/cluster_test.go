package localcluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/internal/process"
)

func start(t *testing.T, options Options) *Cluster {
	t.Helper()
	cluster, err := Start(t.Context(), options)
	must(t, err)
	t.Cleanup(cluster.Stop)
	return cluster
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

// Not parallel: until its exec, another test's child would hold the port's lock.
func TestStateAndKubeconfigSurviveARestart(t *testing.T) {
	// Too long for a socket's path, and awkward in a URL or a list of flags.
	options := Options{DataDir: filepath.Join(t.TempDir(), strings.Repeat("my data, 100% ", 10))}
	first := start(t, options)
	config, err := clientcmd.BuildConfigFromFlags("", first.Kubeconfig)
	must(t, err)
	api := kubernetes.NewForConfigOrDie(config)
	pods := api.CoreV1().Pods("default")
	created, err := pods.Create(t.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "web"}}},
	}, metav1.CreateOptions{})
	must(t, err)
	must(t, api.RESTClient().Get().AbsPath("/apis/epic.acnodal.io/v1/loadbalancers").Do(t.Context()).Error())

	_, err = Start(t.Context(), options)
	wantError(t, err, "another Pennant is using it")
	_, err = Start(t.Context(), options)
	wantError(t, err, "another Pennant is using it") // The refusal left the lock alone.

	watch, err := pods.Watch(t.Context(), metav1.ListOptions{})
	must(t, err)
	defer watch.Stop()
	first.Stop()
	<-first.Done()
	must(t, first.Err())
	wantError(t, first.etcd.Err(), "etcd exited")
	wantError(t, first.apiServer.Err(), "kube-apiserver exited")

	start(t, options)
	found, err := pods.Get(t.Context(), "web", metav1.GetOptions{})
	must(t, err)
	if found.UID != created.UID {
		t.Errorf("the Pod's UID is %s, and was %s", found.UID, created.UID)
	}
}

func TestARunningCluster(t *testing.T) {
	t.Parallel()
	options := Options{DataDir: t.TempDir(), WithoutCRDs: true}

	// As if the last run's port had been taken since.
	dir, err := openDataDir(options.DataDir)
	must(t, err)
	port, err := process.ReservePort(0)
	must(t, err)
	squatter, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port.Number))
	must(t, err)
	defer func() { _ = squatter.Close() }()
	port.Release()
	_, err = dir.writeAccess(port.Number)
	must(t, err)
	dir.close()
	must(t, os.Chmod(dir.private, 0o755))

	cluster := start(t, options)
	admin, err := clientcmd.BuildConfigFromFlags("", cluster.Kubeconfig)
	must(t, err)
	get := func(config *rest.Config, path string) error {
		return kubernetes.NewForConfigOrDie(config).RESTClient().Get().AbsPath(path).Do(t.Context()).Error()
	}

	t.Run("only its owner reads Secrets", func(t *testing.T) {
		const secrets = "/api/v1/secrets"
		must(t, get(admin, secrets))
		if err := get(rest.AnonymousClientConfig(admin), secrets); !apierrors.IsUnauthorized(err) {
			t.Errorf("without credentials: got %v, want Unauthorized", err)
		}
		user := rest.CopyConfig(admin)
		user.Impersonate.UserName = "someone"
		if err := get(user, secrets); !apierrors.IsForbidden(err) {
			t.Errorf("without a role: got %v, want Forbidden", err)
		}
		entries, err := os.ReadDir(options.DataDir)
		must(t, err)
		for _, entry := range entries {
			info, err := entry.Info()
			must(t, err)
			if info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s has mode %v", entry.Name(), info.Mode())
			}
		}
	})

	t.Run("CRDs come when asked for", func(t *testing.T) {
		const groups = "/apis/epic.acnodal.io/v1/lbservicegroups"
		if err := get(admin, groups); !apierrors.IsNotFound(err) {
			t.Errorf("got %v, want NotFound", err)
		}
		must(t, cluster.ApplyCRDs(t.Context()))
		must(t, get(admin, groups))
	})

	t.Run("a child's death is reported", func(t *testing.T) {
		must(t, cluster.Err())
		cluster.etcd.Kill()
		<-cluster.Done()
		cluster.Stop()
		wantError(t, cluster.Err(), "etcd exited (signal: killed)")
	})
}

func TestAFailedStartSaysWhyAndFreesTheDirectory(t *testing.T) {
	t.Parallel()
	options := Options{DataDir: t.TempDir()}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Start(ctx, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}

	store := filepath.Join(options.DataDir, "cluster", "etcd")
	must(t, os.RemoveAll(store))
	must(t, os.WriteFile(store, nil, 0o600))
	_, err := Start(t.Context(), options)
	wantError(t, err, "etcd exited")
	wantError(t, err, "not a directory")
}

func TestForeignDataIsLeftAlone(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"cluster/format": `it has format "99"`,
		"kubeconfig":     "it holds a kubeconfig but no cluster",
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, file)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte("99\n"), 0o600))
		_, err := Start(t.Context(), Options{DataDir: dir})
		wantError(t, err, fmt.Sprintf("data directory %s: %s", dir, want))
		if content, err := fs.ReadFile(os.DirFS(dir), file); string(content) != "99\n" {
			t.Errorf("%s now holds %q (%v)", file, content, err)
		}
	}
}
