package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/provision"
)

const (
	issueTimeout      = 20 * time.Second
	issuePollInterval = 200 * time.Millisecond
	// --watch polls, so that the right to get one Secret is all that it needs.
	renewalPollInterval = 5 * time.Second
	credentialsTimeout  = 30 * time.Second // of one request
)

var errNotIssued = errors.New("has no credentials")

func newBootstrapCommand() *cobra.Command {
	var (
		cluster clusterFlags
		b       bootstrapper
		watch   bool
	)
	cmd := &cobra.Command{
		Use:   "bootstrap FLEET --xds-address HOST:PORT --out DIR",
		Short: "Write the bootstrap and credentials of an Envoy that runs anywhere",
		Long: `Write DIR/envoy.yaml and the credentials with which an Envoy joins a fleet, and
print the command that runs it.

FLEET is KIND/NAMESPACE/NAME. The credentials are copied from the fleet's Secret,
so you need the right to get that one Secret. They expire: --watch copies each
renewal, and a running Envoy loads it.`,
		Example: "  pennant bootstrap loadbalancer/default/web --xds-address pennant.example.com:18000 --out envoy",
		Args:    cobra.ExactArgs(1),
	}
	cluster.add(cmd)
	cmd.Flags().StringVar(&b.options.XDSAddress, "xds-address", "", "HOST:PORT at which this Envoy reaches Pennant")
	cmd.Flags().StringVar(&b.dir, "out", "", "folder to write in, one for each Envoy")
	cmd.Flags().BoolVar(&watch, "watch", false, "keep running, and renew the credentials")
	cmd.Flags().BoolVar(&b.options.SotW, "sotw", false, "use the state-of-the-world protocol in place of delta")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("xds-address"), cmd.MarkFlagRequired("out"), cmd.MarkFlagDirname("out")))

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		log := newLogger(cmd.ErrOrStderr(), slog.LevelInfo)
		if err := b.prepare(args[0], cluster); err != nil {
			return err
		}
		secret, err := b.awaitCredentials(cmd.Context())
		if err != nil {
			return err
		}
		if err := bootstrap.WriteDir(b.dir, b.options, secret); err != nil {
			return err
		}
		// With hot restart, a second Envoy on this machine would refuse to start.
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "envoy -c %s --disable-hot-restart\n", shellWord(filepath.Join(b.dir, bootstrap.File)))
		if err == nil && watch {
			b.keepRenewed(cmd.Context(), log, secret)
		}
		return err
	}
	return cmd
}

// bootstrapper copies one fleet's credentials into a folder.
type bootstrapper struct {
	dir       string
	options   bootstrap.Options
	client    client.Client
	owner     frontend.OwnerKind
	ownerKind schema.GroupVersionKind
}

// prepare checks the command line, before the cluster is contacted.
func (b *bootstrapper) prepare(fleetID string, cluster clusterFlags) (err error) {
	if b.options.Fleet, err = fleet.Parse(fleetID); err != nil {
		return err
	}
	if isOfPods(b.options.Fleet.String()) {
		return fmt.Errorf("fleet %s has no credentials to copy: only a Pod that has been injected can join it, with its own token", b.options.Fleet)
	}
	if _, _, err := bootstrap.SplitAddress(b.options.XDSAddress); err != nil {
		return fmt.Errorf("--xds-address: %w", err)
	}
	if b.dir == "" {
		return errors.New("--out: a folder is required")
	}
	if b.dir, err = filepath.Abs(b.dir); err != nil {
		return err
	}
	// Envoys on one machine differ by their folders.
	host, _ := os.Hostname()
	digest := sha256.Sum256([]byte(b.dir))
	b.options.NodeID = fmt.Sprintf("%s-%x", cmp.Or(host, "envoy"), digest[:4])

	scheme, err := frontend.NewScheme(controllers.All())
	if err != nil {
		return err
	}
	kinds := frontend.OwnerKinds(controllers.All())
	i := slices.IndexFunc(kinds, func(kind frontend.OwnerKind) bool { return kind.Name == b.options.Fleet.Kind })
	if i < 0 {
		return fmt.Errorf("there is no fleet %s: Pennant has no kind %q that owns fleets; write it in full, as in loadbalancer/default/web", b.options.Fleet, b.options.Fleet.Kind)
	}
	b.owner = kinds[i]
	if b.ownerKind, err = apiutil.GVKForObject(b.owner.Example, scheme); err != nil {
		return err
	}
	config, err := cluster.config()
	if err != nil {
		return err
	}
	config.Timeout = credentialsTimeout
	b.client, err = client.New(config, client.Options{Scheme: scheme})
	return err
}

// awaitCredentials gives the control plane time to notice a fleet that is new.
func (b *bootstrapper) awaitCredentials(ctx context.Context) (*corev1.Secret, error) {
	for deadline := time.Now().Add(issueTimeout); ; {
		secret, err := b.credentials(ctx)
		if !errors.Is(err, errNotIssued) {
			return secret, err
		}
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("%w; check that the fleet exists and is Accepted, and that Pennant is running", err)
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(issuePollInterval):
		}
	}
}

// credentials gets the Secret by its name and checks its owner labels. Listing
// by those would take the right to read every Secret of the namespace.
func (b *bootstrapper) credentials(ctx context.Context) (*corev1.Secret, error) {
	id := b.options.Fleet
	owner, sited := b.owner.Example.DeepCopyObject().(client.Object), b.owner.Credentials != nil
	switch err := b.client.Get(ctx, client.ObjectKey{Namespace: id.Namespace, Name: id.Name}, owner); {
	case meta.IsNoMatchError(err):
		return nil, fmt.Errorf("there is no fleet %s: this cluster has no CRD for %s", id, b.ownerKind.GroupKind())
	case apierrors.IsNotFound(err):
		return nil, fmt.Errorf("there is no fleet %s: namespace %s has no %s %s", id, id.Namespace, b.ownerKind.Kind, id.Name)
	case err != nil && (sited || !apierrors.IsForbidden(err)): // without a site, the owner only makes for better errors
		return nil, fmt.Errorf("look for fleet %s: %w", id, err)
	}

	name := client.ObjectKey{Namespace: id.Namespace, Name: b.owner.Naming.Of(id.Name)}
	if sited {
		var placed bool
		if name, placed = b.owner.Credentials(owner); !placed {
			return nil, fmt.Errorf("fleet %s %w: its status names no namespace", id, errNotIssued)
		}
	}
	secret := &corev1.Secret{}
	switch err := b.client.Get(ctx, name, secret); {
	case apierrors.IsNotFound(err):
		return nil, fmt.Errorf("fleet %s %w: Secret %s does not exist", id, errNotIssued, name)
	case apierrors.IsForbidden(err):
		return nil, fmt.Errorf("joining fleet %s takes the right to get Secret %s: %w", id, name, err)
	case err != nil:
		return nil, fmt.Errorf("get Secret %s: %w", name, err)
	}
	if holder, _ := provision.FleetOf(secret); holder != id {
		return nil, fmt.Errorf("the Secret %s does not belong to fleet %s", name, id)
	}
	if uid := owner.GetUID(); uid != "" && !provision.BelongsTo(secret, fleet.Owner{Kind: id.Kind, Namespace: id.Namespace, Name: id.Name, UID: uid}) {
		return nil, fmt.Errorf("fleet %s %w: Secret %s is that of an earlier %s", id, errNotIssued, name, b.ownerKind.Kind)
	}
	return secret, nil
}

// keepRenewed never gives up: the files stay as they are until there are better ones.
func (b *bootstrapper) keepRenewed(ctx context.Context, log *slog.Logger, written *corev1.Secret) {
	var trouble string
	_ = wait.PollUntilContextCancel(ctx, renewalPollInterval, false, func(ctx context.Context) (bool, error) {
		secret, err := b.credentials(ctx)
		if err == nil {
			err = bootstrap.WriteDir(b.dir, b.options, secret)
		}
		switch {
		case ctx.Err() != nil:
		case err != nil && err.Error() != trouble:
			trouble = err.Error()
			log.Warn("cannot renew the credentials, and will keep trying", "error", err)
		case err == nil && (trouble != "" || secret.ResourceVersion != written.ResourceVersion):
			trouble, written = "", secret
			log.Info("the credentials are up to date", "folder", b.dir)
		}
		return false, nil
	})
}

var plainShellWord = regexp.MustCompile(`^[\w./:@+-]+$`)

// shellWord quotes text for a command line that a person will paste.
func shellWord(text string) string {
	if plainShellWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
