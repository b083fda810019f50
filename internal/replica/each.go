package replica

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
)

// Each returns the writer that calls write for each value of a collection, and again while that fails.
// An outdated write is not repeated: the watch that is behind brings the next value.
func Each[K comparable, V any](work *graph.Collection[K, V], workers int, write func(context.Context, client.Client, K, V) error) Writer {
	var backlog Backlog[K, V]
	graph.Watch(work, backlog.Update)
	return func(ctx context.Context, term Term) {
		backlog.Work(ctx, term.Log, workers, func(ctx context.Context, key K, value V, present bool) (time.Duration, error) {
			if !present {
				return 0, nil
			}
			return 0, UnlessOutdated(write(ctx, term.Client, key, value))
		})
	}
}
