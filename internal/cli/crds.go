package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/deploy/crds"
	"github.com/pennant/pennant/internal/frontend"
)

func newCRDsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "crds",
		Short:   "Print the CustomResourceDefinitions",
		Example: "  pennant crds | kubectl apply --server-side -f -",
		Args:    cobra.NoArgs,
	}
	chosen := addFrontEndsFlag(cmd)
	writeGatewayAPI := addGatewayAPIFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		frontEnds, err := chosen()
		if err != nil {
			return err
		}
		var groups []string
		for _, frontEnd := range frontEnds {
			groups = append(groups, frontEnd.Groups...)
		}
		if err := writeGatewayAPI(); err != nil {
			return err
		}
		return crds.Write(cmd.OutOrStdout(), groups...)
	}
	return cmd
}

// addGatewayAPIFlag returns what prints that API's CRDs if --gateway-api is set.
func addGatewayAPIFlag(cmd *cobra.Command) func() error {
	wanted := cmd.Flags().Bool("gateway-api", false, "include the CRDs of Gateway API's standard channel")
	return func() error {
		if !*wanted {
			return nil
		}
		return crds.WriteGatewayAPI(cmd.OutOrStdout())
	}
}

// addFrontEndsFlag returns what --front-ends has chosen, once the flags are parsed.
func addFrontEndsFlag(cmd *cobra.Command) func() ([]frontend.FrontEnd, error) {
	all := controllers.All()
	var known []string
	for _, frontEnd := range all {
		known = append(known, frontEnd.Name)
	}
	names := cmd.Flags().StringSlice("front-ends", known, "front ends to include")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("front-ends", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp)))
	return func() ([]frontend.FrontEnd, error) {
		if len(*names) == 0 || slices.ContainsFunc(*names, func(name string) bool { return !slices.Contains(known, name) }) {
			return nil, fmt.Errorf("--front-ends %q: choose from %s", strings.Join(*names, ","), strings.Join(known, ", "))
		}
		return slices.DeleteFunc(all, func(f frontend.FrontEnd) bool { return !slices.Contains(*names, f.Name) }), nil
	}
}
