package frontend

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/source"
)

// Builder gives one front end the shared parts while it declares itself.
type Builder struct {
	*shared

	frontEnd string
	owners   []OwnerKind
	sites    *provision.Sites
	disowned *graph.Collection[fleet.ID, types.UID]
}

// shared is what the builders of one pipeline have in common.
type shared struct {
	// Meshes is set by their front end, if that runs.
	Meshes *identity.Directory

	pipeline  *Pipeline
	options   Options
	catalogue *endpoints.Catalogue
	images    images
	links     *remote.Links
	holders   *graph.Collection[identity.Holder, struct{}]
	finally   []func()
}

// Watch returns all the objects of the example's kind.
func Watch[T source.Object](b *Builder, example T) *graph.Collection[Name, T] {
	return source.Objects(b.pipeline.Sources, example, source.Filter{})
}

// WatchLabelled returns those that have a label, whatever its value.
func WatchLabelled[T source.Object](b *Builder, example T, label string) *graph.Collection[Name, T] {
	return source.Objects(b.pipeline.Sources, example, source.Filter{HasLabel: label})
}

// Summarize is [WatchLabelled] for objects of which only what summarize returns is kept.
func Summarize[T source.Object, V any](b *Builder, example T, label string, summarize func(T) V) *graph.Collection[Name, V] {
	return source.LabelledSummaries(b.pipeline.Sources, example, label, summarize)
}

// AdminNamespaces returns those to which an administrator's kinds are confined. None means any.
func (b *Builder) AdminNamespaces() []string { return b.options.AdminNamespaces }

// Endpoints returns the backends of the cluster's Services.
func (b *Builder) Endpoints() *endpoints.Catalogue {
	if b.catalogue == nil {
		sources, policy := b.pipeline.Sources, b.options.Backends
		b.catalogue = endpoints.NewCatalogue(policy,
			source.Summaries(sources, &corev1.Service{}, endpoints.SummarizeService),
			source.Summaries(sources, &discoveryv1.EndpointSlice{}, policy.SummarizeSlice))
	}
	return b.catalogue
}

// Secrets returns those of the wanted Secrets that exist. Pennant's own
// credentials come empty and with a type that nothing accepts: they would let
// one fleet read another's configuration.
func (b *Builder) Secrets(wanted *graph.Collection[Name, struct{}]) *graph.Collection[Name, *corev1.Secret] {
	secrets := source.Referenced(b.pipeline.Sources, b.options.Log, &corev1.Secret{}, wanted)
	return graph.Map(secrets, graph.Same, func(_ *graph.Reader, name Name, secret *corev1.Secret) (*corev1.Secret, bool) {
		if _, isCredential := provision.FleetOf(secret); isCredential || name == b.options.AuthoritySecret {
			return &corev1.Secret{ObjectMeta: secret.ObjectMeta, Type: "pennant.dev/own-credentials"}, true
		}
		return secret, true
	})
}

// ConfigMaps returns those of the wanted ConfigMaps that exist.
func (b *Builder) ConfigMaps(wanted *graph.Collection[Name, struct{}]) *graph.Collection[Name, *corev1.ConfigMap] {
	return source.Referenced(b.pipeline.Sources, b.options.Log, &corev1.ConfigMap{}, wanted)
}

// Revisions returns the front end's revision store. Call it once.
func (b *Builder) Revisions() *revision.Store {
	objects := source.Objects(b.pipeline.Sources, &appsv1.ControllerRevision{}, source.Filter{HasLabel: revision.ScopeLabel})
	store := revision.NewStore(b.frontEnd, objects)
	b.pipeline.Writers = append(b.pipeline.Writers, store.Writers()...)
	return store
}
