// Package cli holds the commands of pennant.
package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pennant/pennant/internal/version"
)

// New returns the root command.
func New() *cobra.Command {
	root := &cobra.Command{
		Use:          "pennant",
		Short:        "An Envoy control plane that is driven with kubectl",
		SilenceUsage: true,
	}
	root.SetErrPrefix("pennant:")
	root.AddCommand(
		newDevCommand(), newServeCommand(), newRelayCommand(), newCRDsCommand(), newInstallCommand(),
		newBootstrapCommand(), newStatusCommand(), newDumpCommand(), newDiffCommand(), newRenderCommand(), newVersionCommand(),
	)
	if filepath.Base(os.Args[0]) == "kubectl-pennant" {
		actAsPlugin(root)
	}
	return root
}

// actAsPlugin makes the help show commands as the user types them.
func actAsPlugin(root *cobra.Command) {
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl pennant"}
	for _, cmd := range root.Commands() {
		cmd.Example = strings.ReplaceAll(cmd.Example, "  pennant ", "  kubectl pennant ")
	}
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "pennant %s (%s, %s/%s)\n", version.Get(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
