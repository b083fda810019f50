package children

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

// DropFinalizers returns the writer that removes the foreign finalizers of objects that are being deleted.
func DropFinalizers[T client.Object](objects *graph.Collection[types.NamespacedName, T], foreign func(finalizer string) bool) replica.Writer {
	leaving := graph.Map(objects, graph.Never, func(_ *graph.Reader, _ types.NamespacedName, object T) (T, bool) {
		return object, object.GetDeletionTimestamp() != nil && slices.ContainsFunc(object.GetFinalizers(), foreign)
	})
	return replica.Each(leaving, workers, func(ctx context.Context, c client.Client, _ types.NamespacedName, object T) error {
		freed := object.DeepCopyObject().(T)
		freed.SetFinalizers(slices.DeleteFunc(freed.GetFinalizers(), foreign))
		// The patch replaces the whole list, so it must be of this very version.
		return c.Patch(ctx, freed, client.MergeFromWithOptions(object, client.MergeFromWithOptimisticLock{}))
	})
}
