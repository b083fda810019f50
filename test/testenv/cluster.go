// Package testenv gives tests the real parts: an API server, kubectl, Pennant and
// its fleets' Envoys. They are found on PATH, where `make test` puts them.
package testenv

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	marin3roperatorv1alpha1 "github.com/pennant/pennant/apis/marin3roperator/v1alpha1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/internal/localcluster"
	"github.com/pennant/pennant/internal/process"
	"github.com/pennant/pennant/test/testkit"
)

// APIServer is a real etcd and kube-apiserver. No controller manager runs, so
// nothing collects garbage or turns Deployments into Pods.
type APIServer struct {
	// Config has an administrator's credentials and no client-side rate limit.
	Config *rest.Config
	// Client knows client-go's, apiextensions' and Pennant's types.
	Client client.WithWatch
	// Kubeconfig is the path of a file with the same credentials.
	Kubeconfig string

	cluster *localcluster.Cluster
	dir     string
}

// Cluster starts an API server with Pennant's CRDs that ends with the test.
// That takes seconds, so prefer Shared where a namespace is isolation enough.
func Cluster(t testing.TB) *APIServer {
	t.Helper()
	return startFor(t, localcluster.Options{})
}

// ClusterWithoutCRDs is Cluster, with the CRDs left for ApplyCRDs.
func ClusterWithoutCRDs(t testing.TB) *APIServer {
	t.Helper()
	return startFor(t, localcluster.Options{WithoutCRDs: true})
}

// DualStackCluster is Cluster, with IPv6 as the second family of Services.
func DualStackCluster(t testing.TB) *APIServer {
	t.Helper()
	return startFor(t, localcluster.Options{DualStack: true})
}

// shared starts the package's API server on first use. It is nil outside Main.
var shared func() (*APIServer, error)

// Main runs a package's tests and then stops the API server of Shared:
//
//	func TestMain(m *testing.M) { testenv.Main(m) }
func Main(m *testing.M) {
	stop := func() {}
	shared = sync.OnceValues(func() (*APIServer, error) {
		server, err := start(localcluster.Options{})
		if err == nil {
			stop = server.stop
		}
		return server, err
	})
	m.Run()
	stop()
	_ = os.RemoveAll(binDir)
}

// Shared returns the one API server of a package whose TestMain calls Main. It
// starts when a test first asks for it.
func Shared(t testing.TB) *APIServer {
	t.Helper()
	if shared == nil {
		t.Fatal("testenv.Shared needs a TestMain that calls testenv.Main")
	}
	server, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	server.reportDeath(t)
	return server
}

func startFor(t testing.TB, options localcluster.Options) *APIServer {
	t.Helper()
	server, err := start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.stop)
	server.reportDeath(t)
	return server
}

func start(options localcluster.Options) (_ *APIServer, err error) {
	scheme := runtime.NewScheme()
	types := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, epicv1.AddToScheme, operatorv1.AddToScheme, contourv1.AddToScheme,
		extensionv1.AddToScheme, marin3rv1alpha1.AddToScheme, marin3roperatorv1alpha1.AddToScheme, gatewayv1.Install, clusterv1.AddToScheme, meshv1.AddToScheme, maistrav1.AddToScheme)
	if err := types.AddToScheme(scheme); err != nil {
		return nil, err
	}
	// Left without a logger, controller-runtime prints a stack trace.
	log.SetLogger(klog.Background())

	s := &APIServer{}
	if s.dir, err = os.MkdirTemp("", "pennant-test-"); err != nil {
		return nil, err
	}
	options.DataDir, options.Disposable = s.dir, true
	if s.cluster, err = localcluster.Start(context.Background(), options); err != nil {
		_ = os.RemoveAll(s.dir)
		return nil, err
	}
	s.Config, s.Kubeconfig = s.cluster.Config, s.cluster.Kubeconfig
	if s.Client, err = client.NewWithWatch(s.Config, client.Options{Scheme: scheme}); err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

func (s *APIServer) stop() {
	s.cluster.Stop()
	_ = os.RemoveAll(s.dir)
}

func (s *APIServer) reportDeath(t testing.TB) {
	t.Cleanup(func() {
		if err := s.cluster.Err(); err != nil {
			t.Error(err)
		}
	})
}

// ApplyCRDs installs Pennant's CRDs of the given API groups, or all when none is given.
func (s *APIServer) ApplyCRDs(t testing.TB, groups ...string) {
	t.Helper()
	if err := s.cluster.ApplyCRDs(t.Context(), groups...); err != nil {
		t.Fatal(err)
	}
}

// ApplyGatewayAPI installs the CRDs of Gateway API's experimental channel.
func (s *APIServer) ApplyGatewayAPI(t testing.TB) {
	t.Helper()
	testkit.Must(t, s.cluster.ApplyGatewayAPI(t.Context()))
}

// Namespace creates a namespace and returns its name. It is never deleted.
func (s *APIServer) Namespace(t testing.TB) string {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	if err := s.Client.Create(t.Context(), namespace); err != nil {
		t.Fatalf("create a namespace: %v", err)
	}
	return namespace.Name
}

// Kubectl runs kubectl and returns its standard output. A failure ends the test.
func (s *APIServer) Kubectl(t testing.TB, stdin string, args ...string) string {
	t.Helper()
	output, err := s.TryKubectl(t, stdin, args...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// TryKubectl is Kubectl for a command that may fail. The error quotes its
// standard error.
func (s *APIServer) TryKubectl(t testing.TB, stdin string, args ...string) (string, error) {
	t.Helper()
	path, err := process.Find("kubectl")
	if err != nil {
		t.Fatal(err)
	}
	// Not the test's context, which has ended by the time that clean-ups run.
	ctx, cancel := context.WithTimeout(context.Background(), 2*testkit.Patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, args...)
	// The user's own cluster, cache and preferences stay out of it.
	cmd.Env = append(os.Environ(), "KUBECONFIG="+s.Kubeconfig, "KUBECACHEDIR="+filepath.Join(s.dir, "kubectl"), "KUBERC=off")
	var stdout, stderr strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("kubectl %s: %w: %s", strings.Join(args, " "), err, strings.TrimSpace(stderr.String()))
	}
	return stdout.String(), nil
}
