package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/inspect"
)

// How often --watch asks. With no leader to keep a connection to, each look costs the API server lists.
const (
	leaderPollInterval     = 500 * time.Millisecond
	leaderlessPollInterval = 3 * time.Second
)

// formatReport takes the value of --output.
func formatReport(r inspect.Report, format string) ([]byte, error) {
	switch {
	case format == "json":
		text, err := json.MarshalIndent(r, "", "  ")
		return append(text, '\n'), err
	case format == "yaml":
		text, err := yaml.Marshal(r)
		return append([]byte("---\n"), text...), err
	case len(r.Fleets) == 0:
		return nil, nil
	default:
		return []byte(r.Table()), nil
	}
}

func newStatusCommand() *cobra.Command {
	var (
		s                    statusCommand
		watch, allNamespaces bool
	)
	cmd := &cobra.Command{
		Use:   "status [FLEET]...",
		Short: "Show each fleet's version, and what each of its proxies runs",
		Long: `Show each fleet's version, and what each of its proxies runs.

FLEET is KIND/NAME or KIND/NAMESPACE/NAME. Without the right to forward a port to
Pennant's Pods, this shows what the objects' own status holds.`,
		Example: "  pennant status -A\n  pennant status loadbalancer/web --watch",
	}
	s.live.add(cmd)
	cmd.Flags().BoolVarP(&allNamespaces, "all-namespaces", "A", false, "show the fleets of every namespace")
	cmd.Flags().BoolVarP(&watch, "watch", "w", false, "keep running, and print again after each change")
	cmd.Flags().StringVarP(&s.format, "output", "o", "", "json or yaml (default: tables)")

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if s.format != "" && s.format != "json" && s.format != "yaml" {
			return fmt.Errorf("--output: %q is neither json nor yaml", s.format)
		}
		if err := s.choose(args, allNamespaces); err != nil {
			return err
		}
		if s.replicas, err = s.live.replicas(cmd); err != nil {
			return err
		}
		defer s.replicas.Close()
		s.stdout, s.stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
		if watch {
			return s.watch(cmd.Context())
		}
		return s.once(cmd.Context())
	}
	return cmd
}

type statusCommand struct {
	live           liveFlags
	format         string
	query          inspect.Query
	stdout, stderr io.Writer

	replicas  *inspect.Replicas
	forbidden error         // why the replicas are asked no more
	objects   client.Client // nil until stored status is needed

	printed string
	warned  []string
}

func (s *statusCommand) choose(fleets []string, allNamespaces bool) (err error) {
	for _, text := range fleets {
		id, err := s.live.fleet(text)
		if err != nil {
			return err
		}
		if !slices.Contains(s.query.Fleets, id.String()) {
			s.query.Fleets = append(s.query.Fleets, id.String())
		}
	}
	if len(fleets) == 0 && !allNamespaces {
		s.query.Namespace, err = s.live.namespace()
	}
	return err
}

func (s *statusCommand) once(ctx context.Context) error {
	report, warnings, err := s.read(ctx)
	s.warn(warnings)
	if err != nil {
		return err
	}
	return errors.Join(s.print(report), s.missing(report))
}

// watch gives up only if its first look fails, which is likely a mistake in the command line.
func (s *statusCommand) watch(ctx context.Context) error {
	for first := true; ; first = false {
		report, warnings, err := s.read(ctx)
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil && first:
			s.warn(warnings)
			return err
		case err != nil:
			s.warn([]string{"will keep trying: " + err.Error()})
		default:
			if err := s.missing(report); err != nil {
				warnings = append(warnings, err.Error())
			}
			s.warn(warnings)
			if err := s.print(report); err != nil {
				return err
			}
		}
		interval := leaderPollInterval
		if report.Source != inspect.FromLeader {
			interval = leaderlessPollInterval
		}
		select {
		case <-time.After(interval):
		case <-ctx.Done():
			return nil
		}
	}
}

// read returns the fullest report that can be had, and what it lacks.
func (s *statusCommand) read(ctx context.Context) (report inspect.Report, warnings []string, err error) {
	if err = s.forbidden; err == nil {
		report, err = s.replicas.Status(ctx, s.query)
	}
	if errors.Is(err, inspect.ErrForbidden) {
		s.forbidden = err
	}
	switch {
	case err != nil && (len(s.live.addresses) > 0 || ctx.Err() != nil):
		return report, nil, err
	case err != nil:
		warnings = []string{"showing the objects' own status, which lists no proxies: " + err.Error()}
		var unread []string
		if report, unread, err = s.readStored(ctx); err != nil {
			return report, warnings, err
		}
		for _, refusal := range unread {
			warnings = append(warnings, "left out: "+refusal)
		}
	case report.Source == inspect.FromFollowers:
		warnings = []string{"no leader answered, so the proxies of relays and of replicas that did not answer are left out"}
	}
	if len(report.Fleets)+len(s.query.Fleets) == 0 {
		where := ""
		if s.query.Namespace != "" {
			where = " in namespace " + s.query.Namespace
		}
		warnings = append(warnings, "no fleets found"+where)
	}
	return report, warnings, nil
}

func (s *statusCommand) readStored(ctx context.Context) (inspect.Report, []string, error) {
	frontEnds := controllers.All()
	if s.objects == nil {
		scheme, err := frontend.NewScheme(frontEnds)
		if err != nil {
			return inspect.Report{}, nil, err
		}
		config, err := s.live.config()
		if err != nil {
			return inspect.Report{}, nil, err
		}
		config.QPS, config.Timeout = -1, time.Minute // one request at a time; discovery heeds no context
		if s.objects, err = client.New(config, client.Options{Scheme: scheme}); err != nil {
			return inspect.Report{}, nil, err
		}
	}
	return inspect.Stored(ctx, s.objects, frontend.OwnerKinds(frontEnds), s.query)
}

// missing names the fleets that were asked for and are not in the report.
func (s *statusCommand) missing(report inspect.Report) error {
	missing := slices.DeleteFunc(slices.Clone(s.query.Fleets), func(id string) bool {
		return slices.ContainsFunc(report.Fleets, func(f inspect.Fleet) bool { return f.ID == id })
	})
	if len(missing) == 0 {
		return nil
	}
	var why string
	if report.Source == inspect.FromObjects && slices.ContainsFunc(missing, isOfPods) {
		why = "; only a replica knows the fleets of sidecars and gRPC clients"
	}
	return fmt.Errorf("found no fleet %s%s", strings.Join(missing, ", "), why)
}

// print writes a report unless it is the same as the last.
func (s *statusCommand) print(report inspect.Report) error {
	text, err := formatReport(report, s.format)
	if err != nil || string(text) == s.printed {
		return err
	}
	var gap string
	if s.printed != "" && s.format == "" {
		gap = "\n"
	}
	s.printed = string(text)
	_, err = io.WriteString(s.stdout, gap+s.printed)
	return err
}

// warn writes each warning once for as long as it lasts.
func (s *statusCommand) warn(warnings []string) {
	for _, warning := range warnings {
		if !slices.Contains(s.warned, warning) {
			_, _ = fmt.Fprintln(s.stderr, "warning:", inspect.Printable(warning))
		}
	}
	s.warned = warnings
}
