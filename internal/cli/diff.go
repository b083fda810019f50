package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/inspect"
	"github.com/pennant/pennant/internal/manifest"
	"github.com/pennant/pennant/internal/preview"
)

const diffName = "diff"

type diffOptions struct {
	liveFlags
	paths        []string
	fieldManager string
}

func newDiffCommand() *cobra.Command {
	var options diffOptions
	cmd := &cobra.Command{
		Use:   diffName + " -f PATH...",
		Short: "Show what applying some manifests would change in which fleets",
		Long: `Show what applying some manifests would change in which fleets, and which changes drain connections.

Nothing is written. You need the rights to apply the manifests, and to forward a port to Pennant's Pods.

The exit status is 0 if no fleet would change, 1 if any would, 2 after an error,
and 3 if applying would cause faults, which go to standard error.`,
		Example: "  pennant diff -f examples/envoyconfig.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			options.paths = append(options.paths, args...) // as the shell expands -f *.yaml
			return options.run(cmd)
		},
	}
	options.add(cmd)
	cmd.Flags().StringArrayVarP(&options.paths, "filename", "f", nil, "a file, a folder, or - for standard input")
	cmd.Flags().StringVar(&options.fieldManager, "field-manager", "", "merge as a server-side apply by this manager (default: as kubectl last applied each object)")
	cobra.CheckErr(cmd.MarkFlagRequired("filename"))
	return cmd
}

func (o *diffOptions) run(cmd *cobra.Command) error {
	found := findings{stderr: cmd.ErrOrStderr()}
	read, all, err := o.readManifests(cmd, &found)
	if err != nil {
		return err
	}
	if len(read) == 0 {
		found.warn(fmt.Sprintf("Pennant reads none of the %d objects in the manifests", len(all)))
		return nil
	}
	result, err := o.ask(cmd, read, all)
	if err != nil {
		return err
	}
	if err := preview.Print(cmd.OutOrStdout(), result.Fleets); err != nil {
		return err
	}

	for i, verdict := range result.Proposed {
		found.add(verdict, read[i].Fault)
	}
	for _, other := range result.Others {
		found.add(other.Verdict, func(message string) *manifest.Error {
			return &manifest.Error{Object: other.Object, Err: errors.New(inspect.Printable(strings.TrimPrefix(message, other.Object+": ")))}
		})
	}
	if count := found.flush(); count > 0 {
		return exitError{fmt.Errorf("faults that applying would cause: %d", count), exitFaults}
	}
	if len(result.Fleets) > 0 {
		cmd.SilenceErrors = true
		return exitError{errors.New("fleets would change"), exitDifferent}
	}
	return nil
}

// readManifests returns the objects that some front end reads, and all of them.
func (o *diffOptions) readManifests(cmd *cobra.Command, found *findings) (read, all []manifest.Object, _ error) {
	namespace, err := o.namespace()
	if err != nil {
		return nil, nil, err
	}
	frontEnds := controllers.All()
	scheme, err := frontend.NewScheme(frontEnds)
	if err != nil {
		return nil, nil, err
	}
	all, found.faults = manifest.Read(scheme, o.paths, cmd.InOrStdin(), namespace)
	if count := found.flush(); count > 0 {
		return nil, nil, fmt.Errorf("faults in the manifests: %d", count)
	}
	if len(all) == 0 {
		return nil, nil, errors.New("the manifests hold no objects")
	}
	inputs := frontend.NewPipeline(frontEnds, frontend.Options{Log: slog.New(slog.DiscardHandler)}).Sources
	for _, object := range all {
		found.checkKind(scheme, object)
	}
	return slices.DeleteFunc(slices.Clone(all), func(object manifest.Object) bool { return !inputs.Reads(object.Object) }), all, nil
}

func (o *diffOptions) ask(cmd *cobra.Command, read, all []manifest.Object) (result preview.Result, _ error) {
	replicas, err := o.replicas(cmd)
	if err != nil {
		return result, err
	}
	defer replicas.Close()
	config, err := o.config()
	if err != nil {
		return result, err
	}
	config.WarningHandler = rest.NewWarningWriter(cmd.ErrOrStderr(), rest.WarningWriterOptions{Deduplicate: true})
	merger, err := preview.NewMerger(config, o.fieldManager)
	if err != nil {
		return result, err
	}
	request, err := merger.Merge(cmd.Context(), read, all)
	if err != nil {
		return result, err
	}
	if result, err = inspect.Ask(cmd.Context(), replicas, preview.Route, request); err == nil && len(result.Proposed) != len(read) {
		err = fmt.Errorf("the replica judged %d objects of %d", len(result.Proposed), len(read))
	}
	return result, err
}
