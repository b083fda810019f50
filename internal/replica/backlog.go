package replica

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
)

const (
	firstRetry = 50 * time.Millisecond
	lastRetry  = 15 * time.Second
	// A call that hangs must not hold its worker for good.
	attemptTimeout = 30 * time.Second
)

// Backlog holds the latest value of each key on every replica, so that the one
// that becomes leader can work through all of them. The zero value is empty.
type Backlog[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
	queue  workqueue.TypedRateLimitingInterface[K] // nil outside a term
}

// Reconcile makes the cluster agree with a key's value, or with its absence.
// It is called again after the time that it returns, if that is positive, and
// after an error, with a growing delay.
type Reconcile[K comparable, V any] func(ctx context.Context, key K, value V, present bool) (time.Duration, error)

// Update sets or removes a key, and has it reconciled. It never blocks, and
// has the signature that graph.Watch calls.
func (b *Backlog[K, V]) Update(key K, value V, present bool) {
	b.mu.Lock()
	switch {
	case !present:
		if delete(b.values, key); len(b.values) == 0 {
			b.values = nil // an emptied map keeps its room
		}
	case b.values == nil:
		b.values = map[K]V{key: value}
	default:
		b.values[key] = value
	}
	b.mu.Unlock()
	b.Touch(key)
}

// Touch has a key reconciled again.
func (b *Backlog[K, V]) Touch(key K) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.queue != nil {
		b.queue.Add(key)
	}
}

// TouchAll has every key reconciled again.
func (b *Backlog[K, V]) TouchAll() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.queue != nil {
		for key := range b.values {
			b.queue.Add(key)
		}
	}
}

// Work reconciles every key, and then each that changes, until ctx ends. No
// two workers have the same key at once.
func (b *Backlog[K, V]) Work(ctx context.Context, log *slog.Logger, workers int, reconcile Reconcile[K, V]) {
	queue := workqueue.NewTypedRateLimitingQueue(
		workqueue.NewTypedItemExponentialFailureRateLimiter[K](firstRetry, lastRetry))
	b.setQueue(queue)
	defer b.setQueue(nil)
	context.AfterFunc(ctx, queue.ShutDown)
	later := &alarms[K]{ring: queue.Add, byKey: map[K]*alarm{}}
	defer later.cancelAll()
	b.TouchAll()

	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for key, closed := queue.Get(); !closed && ctx.Err() == nil; key, closed = queue.Get() {
				again, present, err := b.attempt(ctx, key, reconcile)
				if err == nil {
					queue.Forget(key)
				} else if ctx.Err() == nil {
					log.Warn("write failed and will be retried", "object", key, "error", err)
					queue.AddRateLimited(key)
				}
				if again > 0 {
					later.set(key, again)
				} else if !present {
					later.cancel(key)
				}
				queue.Done(key)
			}
		})
	}
	running.Wait()
}

func (b *Backlog[K, V]) attempt(ctx context.Context, key K, reconcile Reconcile[K, V]) (again time.Duration, present bool, err error) {
	b.mu.Lock()
	value, present := b.values[key]
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	again, err = reconcile(ctx, key, value, present)
	return again, present, err
}

func (b *Backlog[K, V]) setQueue(queue workqueue.TypedRateLimitingInterface[K]) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.queue = queue
}
