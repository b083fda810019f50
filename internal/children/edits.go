package children

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

// Seed returns the writer that creates some objects.
func Seed[T client.Object](missing *graph.Collection[types.NamespacedName, T]) replica.Writer {
	return replica.Each(missing, workers, func(ctx context.Context, c client.Client, _ types.NamespacedName, object T) error {
		return client.IgnoreAlreadyExists(c.Create(ctx, object.DeepCopyObject().(T)))
	})
}

// Relabelling is a change of one state of a namespace. An empty value removes its label.
type Relabelling struct {
	Of     *corev1.Namespace
	Labels map[string]string
}

// Relabel returns the writer that makes some changes.
func Relabel(edits *graph.Collection[types.NamespacedName, Relabelling]) replica.Writer {
	return replica.Each(edits, workers, func(ctx context.Context, c client.Client, _ types.NamespacedName, edit Relabelling) error {
		wanted := edit.Of.DeepCopy()
		wanted.Labels = labels.Merge(wanted.Labels, edit.Labels)
		maps.DeleteFunc(wanted.Labels, func(key, value string) bool {
			_, edited := edit.Labels[key]
			return edited && value == ""
		})
		return c.Patch(ctx, wanted, client.MergeFromWithOptions(edit.Of, client.MergeFromWithOptimisticLock{}))
	})
}
