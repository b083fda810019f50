package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// bootstrapFixture is a cluster with no control plane, reached through a relay
// that counts requests and can be cut.
type bootstrapFixture struct {
	*testenv.APIServer
	kubeconfig     string // has the contexts admin, reader and nobody
	down           atomic.Bool
	secretRequests atomic.Int32
	refused        atomic.Int32
}

func newBootstrapFixture(t *testing.T) *bootstrapFixture {
	f := &bootstrapFixture{APIServer: testenv.Cluster(t), kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	target, err := url.Parse(f.Config.Host)
	if err != nil {
		t.Fatal(err)
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	if forward.Transport, err = rest.TransportFor(f.Config); err != nil {
		t.Fatal(err)
	}
	relay := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if f.down.Load() {
			f.refused.Add(1)
			http.Error(w, "down", http.StatusServiceUnavailable)
			return
		}
		forward.ServeHTTP(w, r)
		if strings.Contains(r.URL.Path, "/secrets") {
			f.secretRequests.Add(1)
		}
	}))
	t.Cleanup(relay.Close)

	config := clientcmdapi.NewConfig()
	config.Clusters["test"], config.CurrentContext = &clientcmdapi.Cluster{Server: relay.URL}, "admin"
	for name, user := range map[string]string{"admin": "", "reader": "reader", "nobody": "nobody"} {
		config.AuthInfos[name] = &clientcmdapi.AuthInfo{Impersonate: user}
		config.Contexts[name] = &clientcmdapi.Context{Cluster: "test", AuthInfo: name}
	}
	if err := clientcmd.WriteToFile(*config, f.kubeconfig); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *bootstrapFixture) run(ctx context.Context, fleet, out string, flags ...string) (string, error) {
	var stdout strings.Builder
	cmd := newBootstrapCommand()
	cmd.SilenceUsage = true
	cmd.SetOut(&stdout)
	cmd.SetErr(io.Discard)
	cmd.SetArgs(append([]string{fleet, "--xds-address", "127.0.0.1:18000", "--out", out, "--kubeconfig", f.kubeconfig}, flags...))
	err := cmd.ExecuteContext(ctx)
	return stdout.String(), err
}

func (f *bootstrapFixture) loadBalancer(t *testing.T, name string) *epicv1.LoadBalancer {
	lb := &epicv1.LoadBalancer{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}}
	if err := f.Client.Create(t.Context(), lb); err != nil {
		t.Fatal(err)
	}
	return lb
}

// issue does the control plane's part, and returns the certificate.
func (f *bootstrapFixture) issue(t *testing.T, lb *epicv1.LoadBalancer) string {
	certificate, key, err := cert.GenerateSelfSignedCertKey(lb.Name, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: lb.Namespace, Name: lb.Name + "-envoy",
			Labels:          map[string]string{"pennant.dev/owner-kind": "loadbalancer", "pennant.dev/owner-name": lb.Name},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(lb, epicv1.GroupVersion.WithKind("LoadBalancer"))},
		},
		Data: map[string][]byte{"tls.crt": certificate, "tls.key": key, "ca.crt": certificate},
	}
	if err := client.IgnoreNotFound(f.Client.Delete(t.Context(), secret)); err != nil {
		t.Fatal(err)
	}
	if err := f.Client.Create(t.Context(), secret); err != nil {
		t.Fatal(err)
	}
	return string(certificate)
}

func holdsCertificate(dir, want string) error {
	got, err := os.ReadFile(filepath.Join(dir, "tls.crt"))
	if err == nil && string(got) != want {
		return errors.New("tls.crt is another certificate")
	}
	_, pairErr := tls.LoadX509KeyPair(filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key"))
	return errors.Join(err, pairErr)
}

func awaitCount(t *testing.T, what string, counter *atomic.Int32, least int32) {
	t.Helper()
	testkit.Eventually(t, func() error {
		if got := counter.Load(); got < least {
			return fmt.Errorf("%d %s, want %d", got, what, least)
		}
		return nil
	})
}

func TestBootstrap(t *testing.T) {
	f := newBootstrapFixture(t)
	t.Run("errors", f.testErrors)
	t.Run("the right to get one Secret is enough", f.testLeastPrivilege)
	t.Run("it waits for the present owner's credentials", f.testWaiting)
	t.Run("--watch outlasts an outage", f.testWatch)
}

func (f *bootstrapFixture) testErrors(t *testing.T) {
	f.loadBalancer(t, "squatted")
	f.Kubectl(t, "", "create", "secret", "generic", "squatted-envoy")
	for _, c := range []struct{ fleet, flags, want string }{
		{"web", "", "write KIND/NAMESPACE/NAME"},
		{"lb/default/web", "", `Pennant has no kind "lb"`},
		{"loadbalancer/default/absent", "", "there is no fleet loadbalancer/default/absent"},
		{"loadbalancer/default/squatted", "", "does not belong to fleet"},
		{"loadbalancer/default/squatted", "--context nobody", "takes the right to get Secret default/squatted-envoy"},
		{"loadbalancer/default/squatted", "--xds-address :18000", `--xds-address: the xDS address ":18000" is not HOST:PORT`},
	} {
		out := filepath.Join(t.TempDir(), "out")
		if _, err := f.run(t.Context(), c.fleet, out, strings.Fields(c.flags)...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.fleet, c.flags, err, c.want)
		}
		if _, err := os.Stat(out); err == nil {
			t.Errorf("%s %s: the folder was made", c.fleet, c.flags)
		}
	}
}

func (f *bootstrapFixture) testLeastPrivilege(t *testing.T) {
	certificate := f.issue(t, f.loadBalancer(t, "web"))
	f.Kubectl(t, "", "create", "role", "join", "--verb=get", "--resource=secrets", "--resource-name=web-envoy")
	f.Kubectl(t, "", "create", "rolebinding", "join", "--role=join", "--user=reader")
	dir := t.TempDir()
	t.Chdir(dir)
	var printed string
	testkit.Eventually(t, func() (err error) { // until the authorizer has seen the binding
		printed, err = f.run(t.Context(), "LoadBalancer/default/web", "my envoy", "--context", "reader")
		return err
	})
	if want := "envoy -c '" + dir + "/my envoy/envoy.yaml' --disable-hot-restart\n"; printed != want {
		t.Errorf("printed %q, want %q", printed, want)
	}
	if err := holdsCertificate("my envoy", certificate); err != nil {
		t.Error(err)
	}
}

func (f *bootstrapFixture) testWaiting(t *testing.T) {
	earlier := f.loadBalancer(t, "again")
	f.issue(t, earlier)
	if err := f.Client.Delete(t.Context(), earlier); err != nil {
		t.Fatal(err)
	}
	lb, out, done := f.loadBalancer(t, "again"), t.TempDir(), make(chan error, 1)
	f.secretRequests.Store(0)
	go func() {
		_, err := f.run(t.Context(), "loadbalancer/default/again", out)
		done <- err
	}()
	awaitCount(t, "requests for the Secret", &f.secretRequests, 2)
	certificate := f.issue(t, lb)
	if err := errors.Join(<-done, holdsCertificate(out, certificate)); err != nil {
		t.Error(err)
	}
}

func (f *bootstrapFixture) testWatch(t *testing.T) {
	lb, out, done := f.loadBalancer(t, "watched"), t.TempDir(), make(chan error, 1)
	first := f.issue(t, lb)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go func() {
		_, err := f.run(ctx, "loadbalancer/default/watched", out, "--watch")
		done <- err
	}()
	testkit.Eventually(t, func() error { return holdsCertificate(out, first) })

	f.down.Store(true)
	second := f.issue(t, lb)
	awaitCount(t, "refused requests", &f.refused, 1)
	if err := holdsCertificate(out, first); err != nil {
		t.Errorf("during the outage: %v", err)
	}
	f.down.Store(false)
	testkit.Eventually(t, func() error { return holdsCertificate(out, second) })
	stop()
	if err := <-done; err != nil {
		t.Error(err)
	}
}
