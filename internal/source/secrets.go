package source

import (
	"context"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/pennant/pennant/internal/graph"
)

const (
	concurrentFetches  = 8
	fetchTimeout       = 15 * time.Second
	fetchRetryInterval = time.Second
)

// Secrets returns those of the wanted Secrets that exist. Only metadata is
// watched; a Secret is fetched when it is first wanted and when it changes. It
// is waiting until the first fetch succeeds, and keeps its value while a later one fails.
func (s *Set) Secrets(
	log *slog.Logger, wanted *graph.Collection[types.NamespacedName, struct{}],
) *graph.Collection[types.NamespacedName, *corev1.Secret] {
	if s.client == nil {
		return Objects(s, &corev1.Secret{}, Filter{})
	}
	metadata := Objects(s, &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}}, Filter{})
	versions := graph.Map(wanted, graph.Same, func(r *graph.Reader, name types.NamespacedName, _ struct{}) (string, bool) {
		secret, exists := metadata.Get(r, name)
		if !exists {
			return "", false
		}
		return secret.ResourceVersion, true
	})
	slots := make(chan struct{}, concurrentFetches)
	fetched := graph.Background(versions, graph.Never,
		// A pool each, since a fetch that keeps failing would hold its worker.
		func(name types.NamespacedName, _ string) graph.Lane[types.NamespacedName, struct{}] {
			return graph.Lane[types.NamespacedName, struct{}]{Pool: name}
		},
		func(ctx context.Context, name types.NamespacedName, version string) *corev1.Secret {
			if secret := s.atHand[name]; secret != nil && secret.ResourceVersion == version {
				return secret
			}
			return s.fetch(ctx, log, slots, name)
		})
	s.fetched = append(s.fetched, fetched)
	return graph.Map(fetched, graph.Same, func(_ *graph.Reader, _ types.NamespacedName, secret *corev1.Secret) (*corev1.Secret, bool) {
		return secret, secret != nil
	})
}

// fetch tries until it has an answer. It returns nil for a Secret that is gone.
func (s *Set) fetch(ctx context.Context, log *slog.Logger, slots chan struct{}, name types.NamespacedName) (found *corev1.Secret) {
	// The only error is the end of ctx, after which no result is read.
	_ = wait.PollUntilContextCancel(ctx, fetchRetryInterval, true, func(ctx context.Context) (bool, error) {
		slots <- struct{}{}
		defer func() { <-slots }()
		attempt, cancel := context.WithTimeout(ctx, fetchTimeout)
		defer cancel()

		secret := &corev1.Secret{}
		switch err := s.client.Get(attempt, name, secret); {
		case err == nil:
			secret.ManagedFields, secret.Annotations = nil, nil
			found = secret
		case !apierrors.IsNotFound(err):
			log.Warn("cannot fetch a Secret yet", "secret", name, "error", err)
			return false, nil
		}
		return true, nil
	})
	return found
}

// isSecretMetadata relies on Secrets being the only kind that is watched as metadata.
func isSecretMetadata(object Object) bool {
	_, partial := object.(*metav1.PartialObjectMetadata)
	return partial
}
