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
	"github.com/pennant/pennant/internal/status"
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
	for _, o := range objects {
		if kind := o.GroupVersionKind; o.Object == nil && scheme.IsGroupRegistered(kind.Group) {
			_, _ = fmt.Fprintf(stderr, "warning: %s:%d: Pennant does not serve the kind %s of %s\n", o.File, o.Line, kind.Kind, kind.GroupVersion())
		}
		verdict := verdicts[o.Object]
		for _, u := range verdict.Unsupported {
			_, _ = fmt.Fprintln(stderr, "warning:", o.Fault(u.Field+": has no effect: "+u.Reason))
		}
		for _, warning := range verdict.Warnings {
			_, _ = fmt.Fprintln(stderr, "warning:", o.Fault(warning.Message))
		}
		for _, fault := range verdict.Faults {
			if fault.Reason == status.ReasonServiceNotFound || fault.Reason == status.ReasonSecretNotFound {
				// These are seldom kept with the manifests that refer to them.
				_, _ = fmt.Fprintln(stderr, "warning:", o.Fault(fault.Message+" among these manifests"))
			} else {
				faults = append(faults, o.Fault(fault.Message))
			}
		}
	}
	if len(fleets)+len(faults) == 0 {
		_, _ = fmt.Fprintf(stderr, "warning: none of the %d objects in the manifests has a fleet\n", len(objects))
	}
	for _, fault := range faults {
		_, _ = fmt.Fprintln(stderr, fault)
	}
	if len(faults) > 0 {
		return fmt.Errorf("faults in the manifests: %d", len(faults))
	}
	return nil
}
