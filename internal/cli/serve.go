package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/pennant/pennant/internal/controlplane"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/version"
)

type serveAddresses struct {
	xds, metrics, health string
}

func newServeCommand() *cobra.Command {
	var (
		cluster   clusterFlags
		addresses serveAddresses
		config    controlplane.Config
		level     slog.Level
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
	flags.StringVar(&addresses.xds, "xds-address", ":18000", "address on which xDS is served")
	flags.StringVar(&config.Provision.XDSAddress, "xds-advertise", "", "HOST:PORT at which Envoy Pods reach xDS (default pennant.<namespace>.svc:18000)")
	flags.BoolVar(&config.Insecure, "xds-insecure", false, "serve plain text, on a loopback address only, and take the fleet from node.cluster")
	flags.DurationVar(&config.RemovalGrace, "removal-grace", time.Minute, "how long proxies keep a removed cluster, for requests that were already routed to it")
	flags.DurationVar(&config.DrainTime, "drain-time", 10*time.Second, "the most time over which xDS streams are ended on shutdown")
	flags.DurationVar(&config.MaxConnectionAge, "max-connection-age", 30*time.Minute, "how often proxies connect anew, which spreads them over replicas")
	flags.StringVar(&addresses.metrics, "metrics-address", ":8080", "address of /metrics, or 0 for none")
	flags.StringVar(&addresses.health, "health-address", ":8081", "address of /healthz and /readyz, or 0 for none")
	flags.BoolVar(&config.LeaderElect, "leader-elect", true, "write only while holding the lease")
	flags.StringVar(&config.Provision.EnvoyImage, "envoy-image", provision.DefaultEnvoyImage, "Envoy image of fleets that name none")
	flags.StringVar(&config.Provision.AgentImage, "agent-image", "pennant:"+version.Get(), "image from which Envoy Pods copy /pennant-agent")
	addLoopbackFlag(cmd, &config.Backends.AllowLoopback)
	flags.TextVar(&level, "log-level", slog.LevelInfo, "debug, info, warn or error")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		config.Provision.XDSAddress = cmp.Or(config.Provision.XDSAddress, "pennant."+config.Namespace+".svc:18000")
		if _, _, err := bootstrap.SplitAddress(config.Provision.XDSAddress); err != nil {
			return fmt.Errorf("--xds-advertise: %w", err)
		}
		if config.FrontEnds, err = chosen(); err != nil {
			return err
		}
		if config.REST, err = cluster.config(); err != nil {
			return err
		}
		config.Log = newLogger(cmd.ErrOrStderr(), level)
		return serve(cmd.Context(), config, addresses)
	}
	return cmd
}

func addLoopbackFlag(cmd *cobra.Command, allow *bool) {
	cmd.Flags().BoolVar(allow, "allow-loopback-backends", false, "admit backends at loopback addresses")
}

func serve(ctx context.Context, config controlplane.Config, addresses serveAddresses) error {
	replica, err := controlplane.New(config)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", addresses.xds)
	if err != nil {
		return fmt.Errorf("--xds-address: %w", err)
	}
	// The server would refuse too, but only after the inputs have synced.
	if config.Insecure && !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		return errors.Join(errors.New("--xds-insecure needs a loopback --xds-address, such as 127.0.0.1:18000"), listener.Close())
	}
	group, ctx := errgroup.WithContext(ctx)
	metrics := http.NewServeMux()
	metrics.Handle("GET /metrics", promhttp.Handler())
	// Probes and metrics are answered until the replica has drained.
	alive, exit := context.WithCancel(context.WithoutCancel(ctx))
	defer exit()
	group.Go(func() error {
		defer exit()
		return replica.Run(ctx, listener)
	})
	group.Go(func() error { return serveHTTP(alive, "--metrics-address", addresses.metrics, metrics) })
	group.Go(func() error {
		return serveHTTP(alive, "--health-address", addresses.health, health(ctx, replica.Ready()))
	})
	return group.Wait()
}

// health answers probes for a replica that drains when ctx ends.
func health(ctx context.Context, ready <-chan struct{}) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		select {
		case <-ready:
			if ctx.Err() != nil {
				http.Error(w, "shutting down", http.StatusServiceUnavailable)
			}
		default:
			http.Error(w, "waiting for the inputs to sync and for the CA", http.StatusServiceUnavailable)
		}
	})
	return mux
}

func serveHTTP(ctx context.Context, flag, address string, handler http.Handler) error {
	if address == "0" {
		return nil
	}
	server := &http.Server{Addr: address, Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}
