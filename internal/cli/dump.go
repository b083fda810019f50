package cli

import (
	"io"

	"github.com/spf13/cobra"
)

func newDumpCommand() *cobra.Command {
	var live liveFlags
	cmd := &cobra.Command{
		Use:   "dump FLEET",
		Short: "Print the Envoy configuration that a fleet is being served",
		Long: `Print the Envoy configuration that a fleet is being served, as YAML with secrets redacted.

FLEET is KIND/NAME or KIND/NAMESPACE/NAME. You need the right to forward a port to Pennant's Pods.`,
		Example: "  pennant dump loadbalancer/web",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := live.fleet(args[0])
			if err != nil {
				return err
			}
			replicas, err := live.replicas(cmd)
			if err != nil {
				return err
			}
			defer replicas.Close()
			document, err := replicas.Dump(cmd.Context(), id.String())
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), document)
			}
			return err
		},
	}
	live.add(cmd)
	return cmd
}
