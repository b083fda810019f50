package cli

import (
	"io"
	"log"
	"log/slog"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/dev"
)

func newDevCommand() *cobra.Command {
	var options dev.Options
	cmd := &cobra.Command{
		Use:   "dev [-f PATH]...",
		Short: "Run the control plane and its Envoys on this machine, with no cluster",
		Long: `Run the control plane and its Envoys on this machine, with no cluster.

etcd, kube-apiserver and envoy must be on PATH. Each fleet is one Envoy process,
whose listeners get ports on 127.0.0.1 that stay the same across restarts.`,
		Example: "  pennant dev -f examples/local.yaml",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(options.Paths) == 0 {
				return cobra.NoArgs(cmd, args)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			// Only on Linux do the children die by themselves when the terminal is closed.
			if !signal.Ignored(syscall.SIGHUP) {
				var stop func()
				ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
				defer stop()
			}
			out := log.New(cmd.OutOrStdout(), "", 0)
			options.Paths = append(options.Paths, args...) // as the shell expands -f *.yaml
			options.FrontEnds, options.Stdin, options.Out = controllers.All(), cmd.InOrStdin(), out
			options.NewLog = func(file io.Writer) *slog.Logger { return newLogger(file, slog.LevelInfo) }
			options.OnStart = func(s dev.Started) {
				out.Printf("Pennant serves xDS at %s and logs to %s. Ctrl-C stops it.\n  export KUBECONFIG=%s",
					s.XDSAddress, s.Log, shellWord(s.Kubeconfig))
			}
			return dev.Run(ctx, options)
		},
	}
	cmd.Flags().StringArrayVarP(&options.Paths, "filename", "f", nil, "manifests to apply: a file, a folder, or - for standard input")
	cmd.Flags().StringVar(&options.DataDir, "data-dir", ".pennant", "where the cluster's objects, the ports and the logs are kept")
	cobra.CheckErr(cmd.MarkFlagDirname("data-dir"))
	return cmd
}
