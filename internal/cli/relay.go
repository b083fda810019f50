package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/relay"
)

func newRelayCommand() *cobra.Command {
	var (
		addresses   = serveAddresses{xds: ":8001", health: ":8000", metrics: "0"}
		config      relay.Config
		credentials string
		logging     logOptions
	)
	cmd := &cobra.Command{
		Use:   "relay --upstream HOST:PORT --credentials DIR",
		Short: "Serve one owner's fleets from the central replicas, with no Kubernetes access",
		Args:  cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&config.Upstream, "upstream", "", "HOST:PORT at which the central replicas serve xDS")
	flags.StringVar(&credentials, "credentials", "", "folder with the relay's tls.crt, tls.key and ca.crt")
	_, _ = cmd.MarkFlagRequired("upstream"), cmd.MarkFlagRequired("credentials") // both exist
	addServerFlags(cmd, &addresses, &config.DrainTime, &config.MaxConnectionAge, &logging)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if _, _, err := bootstrap.SplitAddress(config.Upstream); err != nil {
			return fmt.Errorf("--upstream: %w", err)
		}
		config.Log = logging.logger(cmd.ErrOrStderr())
		if config.Credentials, err = pki.RelayFolder(credentials, config.Log); err != nil {
			return fmt.Errorf("--credentials: %w", err)
		}
		listener, err := addresses.listen()
		if err != nil {
			return err
		}
		return serve(cmd.Context(), relay.New(config), listener, addresses, "waiting for snapshots from "+config.Upstream)
	}
	return cmd
}
