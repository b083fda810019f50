package source

import (
	"context"
	"log/slog"
	"reflect"
	"time"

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

// fetchKey names an object that is fetched.
type fetchKey struct {
	kind string
	types.NamespacedName
}

// Referenced returns those of the wanted objects that exist, of a kind in the
// core group that is numerous and large. Only metadata is watched; an object is
// fetched when it is first wanted and when it changes. It is waiting until the
// first fetch succeeds, and keeps its value while a later one fails.
func Referenced[T Object](
	s *Set, log *slog.Logger, example T, wanted *graph.Collection[types.NamespacedName, struct{}],
) *graph.Collection[types.NamespacedName, T] {
	if s.client == nil {
		return Objects(s, example, Filter{})
	}
	kind := kindOf(example)
	metadata := Objects(s, metadataOf(example), Filter{})
	versions := graph.Map(wanted, graph.Same, func(r *graph.Reader, name types.NamespacedName, _ struct{}) (string, bool) {
		object, exists := metadata.Get(r, name)
		if !exists {
			return "", false
		}
		return object.ResourceVersion, true
	})
	slots := make(chan struct{}, concurrentFetches)
	fetched := graph.Background(versions, graph.Never,
		// A pool each, since a fetch that keeps failing would hold its worker.
		func(name types.NamespacedName, _ string) graph.Lane[types.NamespacedName, struct{}] {
			return graph.Lane[types.NamespacedName, struct{}]{Pool: name}
		},
		func(ctx context.Context, name types.NamespacedName, version string) Object {
			if object := s.atHand[fetchKey{kind, name}]; object != nil && object.GetResourceVersion() == version {
				return object
			}
			return s.fetch(ctx, log, slots, example, name)
		})
	s.fetched = append(s.fetched, fetched)
	return graph.Map(fetched, graph.Never, func(_ *graph.Reader, _ types.NamespacedName, object Object) (T, bool) {
		typed, exists := object.(T)
		return typed, exists
	})
}

// fetch tries until it has an answer. It returns nil for an object that is gone.
func (s *Set) fetch(ctx context.Context, log *slog.Logger, slots chan struct{}, example Object, name types.NamespacedName) (found Object) {
	// The only error is the end of ctx, after which no result is read.
	_ = wait.PollUntilContextCancel(ctx, fetchRetryInterval, true, func(ctx context.Context) (bool, error) {
		slots <- struct{}{}
		defer func() { <-slots }()
		attempt, cancel := context.WithTimeout(ctx, fetchTimeout)
		defer cancel()

		object := example.DeepCopyObject().(Object)
		switch err := s.client.Get(attempt, name, object); {
		case err == nil:
			object.SetManagedFields(nil)
			object.SetAnnotations(nil)
			found = object
		case !apierrors.IsNotFound(err):
			log.Warn("cannot fetch a "+kindOf(example)+" yet", "object", name, "error", err)
			return false, nil
		}
		return true, nil
	})
	return found
}

func kindOf(object Object) string { return reflect.TypeOf(object).Elem().Name() }

func metadataOf(object Object) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: kindOf(object)},
		ObjectMeta: metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName(), ResourceVersion: object.GetResourceVersion()},
	}
}
