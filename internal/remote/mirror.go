package remote

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// mirror follows the objects of one kind. It holds none that summarize drops, not even while it lists.
type mirror[T client.Object, V any] struct {
	server    *apiServer
	newList   func() client.ObjectList
	options   client.ListOptions
	summarize func(T) (V, bool)

	// These are called by one goroutine.
	replaced func(map[types.NamespacedName]V)
	changed  func(name types.NamespacedName, value V, present bool)
	failed   func(error)
}

const pageSize = 500

// run lists and watches until ctx ends.
func (m mirror[T, V]) run(ctx context.Context) {
	wait.JitterUntilWithContext(ctx, func(ctx context.Context) {
		version, err := m.list(ctx)
		if err == nil {
			err = m.watch(ctx, version)
		}
		if err != nil && ctx.Err() == nil {
			m.failed(err)
		}
	}, time.Second, 1, false)
}

func (m mirror[T, V]) with(raw metav1.ListOptions) *client.ListOptions {
	options := m.options
	options.Raw, options.Limit, options.Continue = &raw, raw.Limit, raw.Continue
	return &options
}

func (m mirror[T, V]) list(ctx context.Context) (version string, _ error) {
	all := map[types.NamespacedName]V{}
	for next, first := "", true; first || next != ""; first = false {
		page := m.newList()
		if err := m.server.List(ctx, page, m.with(metav1.ListOptions{Limit: pageSize, Continue: next})); err != nil {
			return "", err
		}
		err := meta.EachListItem(page, func(item runtime.Object) error {
			if value, kept := m.summarize(item.(T)); kept {
				all[client.ObjectKeyFromObject(item.(T))] = value
			}
			return nil
		})
		if err != nil {
			return "", err
		}
		version, next = page.GetResourceVersion(), page.GetContinue()
	}
	m.replaced(all)
	return version, nil
}

// watch returns nil where only a new list can go on.
func (m mirror[T, V]) watch(ctx context.Context, version string) error {
	events, err := watchtools.NewRetryWatcherWithContext(ctx, version, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			return m.server.Watch(ctx, m.newList(), m.with(raw))
		},
	})
	if err != nil {
		return err
	}
	defer func() { events.Stop(); <-events.Done() }()
	for event := range events.ResultChan() {
		object, isObject := event.Object.(T)
		if !isObject {
			if err := apierrors.FromObject(event.Object); !apierrors.IsResourceExpired(err) && !apierrors.IsGone(err) {
				return err
			}
			return nil
		}
		value, kept := m.summarize(object)
		m.changed(client.ObjectKeyFromObject(object), value, kept && event.Type != watch.Deleted)
	}
	return nil
}
