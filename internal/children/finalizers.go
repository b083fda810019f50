package children

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

// DropFinalizers returns the writer that removes the foreign finalizers of objects that are being deleted.
func DropFinalizers[T client.Object](objects *graph.Collection[types.NamespacedName, T], foreign func(finalizer string) bool) replica.Writer {
	var backlog replica.Backlog[types.NamespacedName, T]
	graph.Watch(graph.Map(objects, graph.Never, func(_ *graph.Reader, _ types.NamespacedName, object T) (T, bool) {
		return object, object.GetDeletionTimestamp() != nil && slices.ContainsFunc(object.GetFinalizers(), foreign)
	}), backlog.Update)
	return func(ctx context.Context, term replica.Term) {
		backlog.Work(ctx, term.Log, workers, func(ctx context.Context, _ types.NamespacedName, object T, present bool) (time.Duration, error) {
			if !present {
				return 0, nil
			}
			freed := object.DeepCopyObject().(T)
			freed.SetFinalizers(slices.DeleteFunc(freed.GetFinalizers(), foreign))
			// The patch replaces the whole list, so it must be of this very version.
			return 0, replica.UnlessOutdated(term.Client.Patch(ctx, freed, client.MergeFromWithOptions(object, client.MergeFromWithOptimisticLock{})))
		})
	}
}
