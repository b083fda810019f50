package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/pennant/pennant/internal/collector"
	"github.com/pennant/pennant/internal/controlplane"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/imagerollout"
	"github.com/pennant/pennant/internal/inspect"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/version"
)

type serveAddresses struct {
	xds, metrics, health, inspect, pprof, webhook string
}

func newServeCommand() *cobra.Command {
	var (
		cluster   clusterFlags
		addresses = serveAddresses{xds: ":18000", metrics: ":8080", health: ":8081"}
		config    controlplane.Config
		logging   logOptions
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the control plane against a cluster",
		Args:  cobra.NoArgs,
	}
	cluster.add(cmd)
	chosen := addFrontEndsFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&config.Namespace, "namespace", controlplane.DefaultNamespace, "namespace of the CA's Secret and of the lease")
	addServerFlags(cmd, &addresses, &config.DrainTime, &config.MaxConnectionAge, &logging)
	flags.StringVar(&addresses.inspect, "inspect-address", "0", "loopback address at which status, dump and diff are answered, or 0 for none")
	flags.StringVar(&config.PeerAddress, "peer-address", "", "HOST:PORT at which the other replicas reach this one's xDS port (default --xds-address, if that names a host)")
	flags.StringVar(&config.Provision.XDSAddress, "xds-advertise", "", "HOST:PORT at which Envoy Pods reach xDS (default pennant.<namespace>.svc:18000)")
	flags.StringVar(&addresses.webhook, "webhook-address", "0", "address of the mesh's webhooks, and of the exchange of Pods' tokens, or 0 for none")
	flags.StringVar(&config.WebhookAddress, "webhook-advertise", "", "HOST:PORT at which Pods reach --webhook-address (default pennant.<namespace>.svc:18443)")
	flags.BoolVar(&config.Insecure, "xds-insecure", false, "serve plain text, on a loopback address only, and take the fleet from node.cluster")
	flags.DurationVar(&config.RemovalGrace, "removal-grace", time.Minute, "how long proxies keep a removed cluster, for requests that were already routed to it")
	flags.BoolVar(&config.LeaderElect, "leader-elect", true, "write only while holding the lease")
	flags.DurationVar(&config.LeaseDuration, "lease-duration", replica.DefaultLeaseDuration, "how long after a leader's last renewal another replica takes over")
	flags.StringVar(&config.Provision.EnvoyImage, "envoy-image", provision.DefaultEnvoyImage, "Envoy image of fleets that name none")
	flags.IntVar(&config.ImageRolloutBatch, "image-rollout-batch", imagerollout.DefaultBatch, "how many fleets roll to a new default Envoy image at once")
	flags.StringVar(&config.Provision.AgentImage, "agent-image", "pennant:"+version.Get(), "image from which Envoy Pods copy /pennant-agent")
	flags.StringSliceVar(&config.AdminNamespaces, "admin-namespaces", nil, "the only namespaces in which a Contour, a Mesh or a ServiceMeshControlPlane is honoured (default all)")
	flags.DurationVar(&config.PeerGrace, "peer-grace", remote.DefaultGrace, "how long the endpoints of a peer Cluster outlast the loss of its API server")
	flags.DurationVar(&config.MeshCertificateLifetime, "mesh-certificate-lifetime", identity.DefaultLifetime, "life of a Mesh's certificates, which are renewed at half of it")
	addLoopbackFlag(cmd, &config.Backends.AllowLoopback)
	addLifetimeFlags(cmd, &config.CALifetime, &config.CertificateLifetime)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		config.Provision.XDSAddress = cmp.Or(config.Provision.XDSAddress, "pennant."+config.Namespace+".svc:18000")
		if _, _, err := bootstrap.SplitAddress(config.Provision.XDSAddress); err != nil {
			return fmt.Errorf("--xds-advertise: %w", err)
		}
		if config.ImageRolloutBatch < 1 {
			return fmt.Errorf("--image-rollout-batch %d: must be at least 1", config.ImageRolloutBatch)
		}
		if config.PeerGrace <= 0 {
			return fmt.Errorf("--peer-grace %s: must be positive", config.PeerGrace)
		}
		if config.MeshCertificateLifetime < identity.LeastLifetime {
			return fmt.Errorf("--mesh-certificate-lifetime %s: must be at least %s", config.MeshCertificateLifetime, identity.LeastLifetime)
		}
		if err := replica.CheckLeaseDuration(config.LeaseDuration); err != nil {
			return fmt.Errorf("--lease-duration: %w", err)
		}
		if err := checkLifetimes(config.CALifetime, config.CertificateLifetime); err != nil {
			return err
		}
		if config.FrontEnds, err = chosen(); err != nil {
			return err
		}
		if config.REST, err = cluster.config(); err != nil {
			return err
		}
		config.Log = logging.logger(cmd.ErrOrStderr())
		collector.Pace()
		releaseExecutable(config.Log)
		return serveReplica(cmd.Context(), config, addresses)
	}
	return cmd
}

func addLoopbackFlag(cmd *cobra.Command, allow *bool) {
	cmd.Flags().BoolVar(allow, "allow-loopback-backends", false, "admit backends at loopback addresses")
}

// addServerFlags adds those that serve and relay share. The addresses hold their defaults.
func addServerFlags(cmd *cobra.Command, addresses *serveAddresses, drainTime, maxConnectionAge *time.Duration, logging *logOptions) {
	flags := cmd.Flags()
	flags.StringVar(&addresses.xds, "xds-address", addresses.xds, "address on which xDS is served")
	flags.StringVar(&addresses.metrics, "metrics-address", addresses.metrics, "address of /metrics, or 0 for none")
	flags.StringVar(&addresses.health, "health-address", addresses.health, "address of /healthz and /readyz, or 0 for none")
	flags.StringVar(&addresses.pprof, "pprof-address", "0", "address of /debug/pprof/, which asks for no credentials, or 0 for none")
	flags.DurationVar(drainTime, "drain-time", 10*time.Second, "the most time over which xDS streams are ended on shutdown")
	flags.DurationVar(maxConnectionAge, "max-connection-age", 30*time.Minute, "how often proxies connect anew, which spreads them over replicas")
	flags.TextVar(&logging.level, "log-level", slog.LevelInfo, "debug, info, warn or error")
	flags.TextVar(&logging.format, "log-format", textLog, "text or json")
}

func (a serveAddresses) listen() (net.Listener, error) {
	listener, err := net.Listen("tcp", a.xds)
	if err != nil {
		return nil, fmt.Errorf("--xds-address: %w", err)
	}
	return listener, nil
}

func serveReplica(ctx context.Context, config controlplane.Config, addresses serveAddresses) (err error) {
	if config.PeerAddress, err = peerAddress(config.PeerAddress); err != nil {
		return fmt.Errorf("--peer-address: %w", err)
	}
	listener, err := addresses.listen()
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // in case it is never served
	bound := listener.Addr().(*net.TCPAddr)
	// The server would refuse too, but only after the inputs have synced.
	if config.Insecure && !bound.IP.IsLoopback() {
		return errors.New("--xds-insecure needs a loopback --xds-address, such as 127.0.0.1:18000")
	}
	if config.PeerAddress == "" && !bound.IP.IsUnspecified() {
		config.PeerAddress = bound.String()
	}
	if err := listenForWebhooks(&config, addresses.webhook); err != nil {
		return err
	}
	if config.Webhooks != nil {
		defer func() { _ = config.Webhooks.Close() }()
	}
	replica, err := controlplane.New(config)
	if err != nil {
		return err
	}
	if addresses.inspect != "0" {
		inspection, err := inspect.Listen(addresses.inspect)
		if err != nil {
			return fmt.Errorf("--inspect-address: %w", err)
		}
		// It answers until the replica has drained, and the proxies do not depend on it.
		alive, exit := context.WithCancel(context.WithoutCancel(ctx))
		defer exit()
		go func() {
			if err := replica.Inspection.Serve(alive, inspection); err != nil {
				config.Log.Error("no longer answering at --inspect-address", "error", err)
			}
		}()
	}
	// Registering the types, building the graph and the first lists run code that is not needed again either.
	running, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-replica.Ready():
			releaseExecutable(config.Log)
		case <-running.Done():
		}
	}()
	return serve(ctx, replica, listener, addresses, "waiting for the inputs to sync and for the CA")
}

func releaseExecutable(log *slog.Logger) {
	if err := collector.ReleaseExecutable(); err != nil {
		log.Debug("the pages that start-up has touched stay in memory", "error", err)
	}
}

// peerAddress takes any host with or without brackets, since a Pod's manifest
// cannot know the family of the address that it fills in.
func peerAddress(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	if i := strings.LastIndexByte(text, ':'); i >= 0 {
		text = net.JoinHostPort(strings.Trim(text[:i], "[]"), text[i+1:])
	}
	_, _, err := bootstrap.SplitAddress(text)
	return text, err
}

// server is a central replica or a relay.
type server interface {
	Run(context.Context, net.Listener) error
	Ready() <-chan struct{}
	Metrics() http.Handler
}

// serve runs a server with its probes and metrics. Until it is ready, /readyz says what it is waiting for.
func serve(ctx context.Context, replica server, listener net.Listener, addresses serveAddresses, waiting string) error {
	group, ctx := errgroup.WithContext(ctx)
	metrics := http.NewServeMux()
	metrics.Handle("GET /metrics", replica.Metrics())
	// Probes and metrics are answered until the replica has drained.
	alive, exit := context.WithCancel(context.WithoutCancel(ctx))
	defer exit()
	group.Go(func() error {
		defer exit()
		return replica.Run(ctx, listener)
	})
	group.Go(func() error { return serveHTTP(alive, "--metrics-address", addresses.metrics, metrics) })
	group.Go(func() error { return serveHTTP(alive, "--pprof-address", addresses.pprof, profiles()) })
	group.Go(func() error {
		return serveHTTP(alive, "--health-address", addresses.health, health(ctx, replica.Ready(), waiting))
	})
	return group.Wait()
}

// health answers probes for a replica that drains when ctx ends.
func health(ctx context.Context, ready <-chan struct{}, waiting string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		select {
		case <-ready:
			if ctx.Err() != nil {
				http.Error(w, "shutting down", http.StatusServiceUnavailable)
			}
		default:
			http.Error(w, waiting, http.StatusServiceUnavailable)
		}
	})
	return mux
}

func serveHTTP(ctx context.Context, flag, address string, handler http.Handler) error {
	if address == "0" || address == "" {
		return nil
	}
	server := &http.Server{Addr: address, Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}
