// Package localcluster runs etcd and kube-apiserver as children: a real
// Kubernetes API with no nodes and no controller manager, which needs no root.
// Without controllers, owner references collect no garbage and a deleted
// namespace stays Terminating.
package localcluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/pennant/pennant/internal/process"
)

const (
	// startTimeout allows for a machine under heavy load. A child that fails is
	// noticed at once.
	startTimeout = 5 * time.Minute
	stopGrace    = 3 * time.Second
	pollInterval = 100 * time.Millisecond
)

// etcd listens only on Unix sockets, in a folder that other users cannot enter.
// The names are relative to that folder because a socket's path is limited to
// about 100 bytes, and etcd 3.4 wants them to look like host:port.
const (
	etcdClientURL = "unix://etcd-client:0"
	etcdPeerURL   = "unix://etcd-peer:0"
)

// Options configure a Cluster.
type Options struct {
	// DataDir is created if need be. The cluster keeps all its state there, in the
	// file kubeconfig and the folder cluster; the caller may use other names.
	DataDir string
	// WithoutCRDs leaves Pennant's CRDs out until ApplyCRDs is called.
	WithoutCRDs bool
	// GatewayAPI installs the CRDs of that API's experimental channel.
	GatewayAPI bool
	// Disposable keeps etcd from waiting for the disk. A crash can then lose data.
	Disposable bool
	// DualStack lets Services have IPv6 as well as IPv4.
	DualStack bool
}

// Cluster is a running API server and its store.
type Cluster struct {
	// Config has an administrator's credentials and no client-side rate limit.
	Config *rest.Config
	// Kubeconfig is the absolute path of a file with the same credentials.
	Kubeconfig string

	options   Options
	dir       *dataDir
	port      *process.Port
	etcd      *process.Process
	apiServer *process.Process
	// excuse keeps the exit of the API server from ending the cluster.
	excuse context.CancelFunc

	// running ends with the first child's exit as its cause, or with errStopped.
	running context.Context
	end     context.CancelCauseFunc
	stop    sync.Once
}

var errStopped = errors.New("the cluster was stopped")

// Start returns once the API server is ready and the CRDs are established. The
// context bounds only the start: the cluster runs until Stop.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	dir, err := openDataDir(options.DataDir)
	if err != nil {
		return nil, err
	}
	c := &Cluster{Kubeconfig: dir.kubeconfig, options: options, dir: dir}
	c.running, c.end = context.WithCancelCause(context.Background())
	if err := c.start(ctx, options); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context, options Options) (err error) {
	if c.port, err = process.ReservePort(c.dir.lastPort()); err != nil {
		return err
	}
	if c.Config, err = c.dir.writeAccess(c.port.Number); err != nil {
		return err
	}
	// An etcd that was killed leaves its sockets, and the next does not replace them.
	for _, url := range []string{etcdClientURL, etcdPeerURL} {
		_ = os.Remove(c.dir.path(strings.TrimPrefix(url, "unix://")))
	}
	if c.etcd, err = c.startChild(c.running, "etcd", etcdArgs(options)); err != nil {
		return err
	}
	if err := c.RestartAPIServer(ctx); err != nil || options.WithoutCRDs {
		return err
	}
	if err := c.ApplyCRDs(ctx); err != nil || !options.GatewayAPI {
		return err
	}
	return c.ApplyGatewayAPI(ctx)
}

// KillAPIServer ends kube-apiserver alone, which does not count as a child's death.
func (c *Cluster) KillAPIServer() {
	c.excuse()
	c.apiServer.Kill()
}

// RestartAPIServer starts kube-apiserver, which must not be running, and waits until it is ready.
func (c *Cluster) RestartAPIServer(ctx context.Context) (err error) {
	var needed context.Context
	needed, c.excuse = context.WithCancel(c.running)
	if c.apiServer, err = c.startChild(needed, "kube-apiserver", apiServerArgs(c.options, c.port.Number)); err != nil {
		return err
	}
	return c.awaitReady(ctx)
}

// EtcdSocket returns the path at which etcd serves its clients.
func (c *Cluster) EtcdSocket() string {
	return c.dir.path(strings.TrimPrefix(etcdClientURL, "unix://"))
}

// Done is closed when a child has died or Stop was called.
func (c *Cluster) Done() <-chan struct{} { return c.running.Done() }

// Err says which child died and quotes its log. It is nil if none did before Stop.
func (c *Cluster) Err() error {
	if err := context.Cause(c.running); !errors.Is(err, errStopped) {
		return err
	}
	return nil
}

// Stop ends the children and frees the data directory for another Start. It may
// be called more than once, and is needed after a child has died too.
func (c *Cluster) Stop() {
	c.stop.Do(func() {
		c.end(errStopped)
		if c.apiServer != nil {
			// It holds no state, and after SIGTERM it would wait for its clients.
			c.apiServer.Kill()
		}
		if c.etcd != nil {
			c.etcd.Stop(stopGrace)
		}
		if c.port != nil {
			c.port.Release()
		}
		c.dir.close()
	})
}

// startChild starts a child whose exit, while it is needed, ends the cluster.
func (c *Cluster) startChild(needed context.Context, name string, args []string) (*process.Process, error) {
	child, err := process.Start(process.Command{
		Path: name,
		Args: args,
		Dir:  c.dir.private,
		// etcd takes flags from its environment too.
		Env: slices.DeleteFunc(os.Environ(), func(variable string) bool {
			return strings.HasPrefix(variable, "ETCD_") && !strings.HasPrefix(variable, "ETCD_UNSUPPORTED_ARCH=")
		}),
		Log: c.dir.path(name + ".log"),
	})
	if err != nil {
		return nil, err
	}
	go func() {
		<-child.Done()
		if needed.Err() == nil {
			c.end(child.Err())
		}
	}()
	return child, nil
}

func etcdArgs(options Options) []string {
	args := []string{
		"--data-dir=etcd",
		"--logger=zap",
		"--listen-client-urls=" + etcdClientURL,
		"--advertise-client-urls=" + etcdClientURL,
		"--listen-peer-urls=" + etcdPeerURL,
		"--initial-advertise-peer-urls=" + etcdPeerURL,
		"--initial-cluster=default=" + etcdPeerURL,
		"--enable-grpc-gateway=false",
	}
	if options.Disposable {
		args = append(args, "--unsafe-no-fsync")
	}
	return args
}

func apiServerArgs(options Options, port int) []string {
	serviceRanges := "10.96.0.0/16"
	if options.DualStack {
		serviceRanges += ",fd00:10:96::/112"
	}
	return []string{
		"--etcd-servers=" + etcdClientURL,
		"--bind-address=127.0.0.1",
		"--secure-port=" + strconv.Itoa(port),
		// By default it looks for a routable address to publish to Pods.
		"--advertise-address=127.0.0.1",
		"--endpoint-reconciler-type=none",
		"--tls-cert-file=" + servingCertFile,
		"--tls-private-key-file=" + servingKeyFile,
		"--token-auth-file=" + tokenFile,
		"--anonymous-auth=false",
		"--authorization-mode=RBAC",
		"--service-account-issuer=https://kubernetes.default.svc.cluster.local",
		"--service-account-key-file=" + accountKeyFile,
		"--service-account-signing-key-file=" + accountKeyFile,
		"--service-cluster-ip-range=" + serviceRanges,
		// This plug-in refuses Pods until a controller has made their ServiceAccount.
		"--disable-admission-plugins=ServiceAccount",
	}
}

func (c *Cluster) awaitReady(ctx context.Context) error {
	api, err := discovery.NewDiscoveryClientForConfig(c.Config)
	if err != nil {
		return err
	}
	return c.await(ctx, "kube-apiserver", func(ctx context.Context) error {
		// Readiness does not wait for the default namespace.
		for _, path := range []string{"/readyz", "/api/v1/namespaces/default"} {
			if err := api.RESTClient().Get().AbsPath(path).MaxRetries(0).Do(ctx).Error(); err != nil {
				return err
			}
		}
		return nil
	})
}

// await polls until check passes, a child dies or time is up.
func (c *Cluster) await(ctx context.Context, what string, check func(context.Context) error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, pollInterval, startTimeout, true, func(ctx context.Context) (bool, error) {
		if err := context.Cause(c.running); err != nil {
			return false, err
		}
		last = check(ctx)
		return last == nil, nil
	})
	if errors.Is(err, context.DeadlineExceeded) && last != nil {
		return fmt.Errorf("wait for %s: %w (logs are in %s): %w", what, err, c.dir.private, last)
	}
	if err != nil {
		return fmt.Errorf("wait for %s: %w", what, err)
	}
	return nil
}
