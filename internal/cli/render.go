package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/manifest"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/xds"
)

type renderOptions struct {
	paths     []string
	namespace string
	settings  frontend.Settings
}

func newRenderCommand() *cobra.Command {
	var options renderOptions
	cmd := &cobra.Command{
		Use:   "render -f PATH...",
		Short: "Print the Envoy configuration of each fleet in some manifests",
		Long: `Print the Envoy configuration of each fleet in some manifests, with secrets redacted.

Faults go to standard error, and the exit status is then 1. No cluster is read:
a Service or Secret that is not among the manifests is left out, with a warning.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.paths = append(options.paths, args...) // as the shell expands -f *.yaml
			return render(cmd.Context(), options, cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringArrayVarP(&options.paths, "filename", "f", nil, "a file, a folder, or - for standard input")
	cmd.Flags().StringVarP(&options.namespace, "namespace", "n", "default", "namespace of objects that name none")
	addLoopbackFlag(cmd, &options.settings.Backends.AllowLoopback)
	cobra.CheckErr(cmd.MarkFlagRequired("filename"))
	return cmd
}

func render(ctx context.Context, options renderOptions, stdin io.Reader, stdout, stderr io.Writer) error {
	frontEnds := controllers.All()
	scheme, err := frontend.NewScheme(frontEnds)
	if err != nil {
		return err
	}
	objects, faults := manifest.Read(scheme, options.paths, stdin, options.namespace)

	cache, fleets, verdicts := xds.NewCache(), map[string]struct{}{}, map[source.Object]frontend.Verdict{}
	pipeline := frontend.NewPipeline(frontEnds, frontend.Options{
		Settings: options.settings, Cache: cache, Log: slog.New(slog.DiscardHandler),
		OnFleet:   func(id fleet.ID, _ bool) { fleets[id.String()] = struct{}{} },
		OnVerdict: func(object source.Object, verdict frontend.Verdict) { verdicts[object] = verdict },
	})
	for _, o := range objects {
		if o.Object != nil {
			pipeline.Sources.Put(o.Object)
		}
	}
	if err := pipeline.Graph.Settle(ctx); err != nil {
		return err
	}

	for _, id := range slices.Sorted(maps.Keys(fleets)) {
		if published := cache.Snapshot(id); published != nil {
			if err := envoy.Print(stdout, id, published); err != nil {
				return err
			}
		}
	}
	found := findings{stderr: stderr, faults: faults, searched: " among these manifests"}
	for _, o := range objects {
		found.checkKind(scheme, o)
		found.add(verdicts[o.Object], o.Fault)
	}
	if len(fleets)+len(found.faults) == 0 {
		found.warn(fmt.Sprintf("none of the %d objects in the manifests has a fleet", len(objects)))
	}
	if count := found.flush(); count > 0 {
		return fmt.Errorf("faults in the manifests: %d", count)
	}
	return nil
}
