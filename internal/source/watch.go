package source

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const kindPollInterval = 2 * time.Second

// Watch keeps the inputs current until ctx ends. It calls synced once each has
// been listed, or is known to be empty for want of a CRD.
func (s *Set) Watch(ctx context.Context, log *slog.Logger, synced func()) error {
	watchers := make([]*watcher, len(s.feeds))
	for i, f := range s.feeds {
		kind, err := s.client.GroupVersionKindFor(f.example)
		if err != nil {
			return err
		}
		listed := make(chan struct{})
		watchers[i] = &watcher{
			feed: f, client: s.client, kind: kind, log: log.With("kind", kind.Kind),
			owned:   slices.Contains(s.owned, reflect.TypeOf(f.example)),
			catchUp: s.catchUp, stopped: ctx.Done(),
			listed: listed, markListed: sync.OnceFunc(func() { close(listed) }),
		}
	}
	var running sync.WaitGroup
	defer running.Wait()
	for _, w := range watchers {
		running.Go(func() { w.run(ctx) })
	}
	for _, w := range watchers {
		select {
		case <-w.listed:
		case <-ctx.Done():
			return nil
		}
	}
	synced()
	return nil
}

// watcher is the store of a reflector that writes straight into the graph, so
// that no informer keeps a second index of the objects.
type watcher struct {
	*feed
	client     client.WithWatch
	kind       schema.GroupVersionKind
	owned      bool
	oldCRD     string // the version of one that is known not to serve the kind
	log        *slog.Logger
	listed     <-chan struct{}
	markListed func()
	catchUp    *catchUp
	stopped    <-chan struct{}
}

func (w *watcher) run(ctx context.Context) {
	var idle error
	err := wait.PollUntilContextCancel(ctx, kindPollInterval, true, func(ctx context.Context) (bool, error) {
		err := w.watchable(ctx, idle != nil)
		switch {
		case err == nil || errors.Is(err, idle):
		case errors.As(err, new(idleness)):
			idle = err
			w.log.Info(err.Error())
			w.markListed()
		default:
			w.log.Warn("cannot watch yet", "error", err)
		}
		return err == nil, nil
	})
	if err != nil {
		return // ctx has ended
	}
	source := &cache.ListWatch{ListWithContextFunc: w.list, WatchFuncWithContext: w.watch}
	cache.NewReflectorWithOptions(source, w.example, w, cache.ReflectorOptions{
		Name:    w.kind.Kind,
		Backoff: &wait.Backoff{Duration: 250 * time.Millisecond, Factor: 2, Jitter: 1, Steps: 5, Cap: 4 * time.Second},
	}).RunWithContext(ctx)
}

func (w *watcher) list(ctx context.Context, raw metav1.ListOptions) (runtime.Object, error) {
	if raw.ResourceVersion == "0" {
		raw.ResourceVersion = "" // a lagging API server would take a restarted replica back in time
	}
	list, err := w.newList()
	if err != nil {
		return nil, err
	}
	if err := w.client.List(ctx, list, w.options(raw)...); err != nil {
		w.catchUp.failedToList(w, err)
		return nil, err
	}
	// Page by page, so that no more than one is ever held whole.
	return list, meta.EachListItem(list, func(item runtime.Object) error {
		trim(item.(Object))
		return nil
	})
}

func (w *watcher) watch(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
	list, err := w.newList()
	if err != nil {
		return nil, err
	}
	asked := time.Now()
	stream, err := w.client.Watch(ctx, list, w.options(raw)...)
	switch listing := raw.SendInitialEvents != nil; {
	case err != nil && listing:
		return nil, err
	case err != nil:
		w.catchUp.fallBehind(w)
		// With the cause hidden, the reflector lists again. A watch that resumes does not say when it has caught up.
		return nil, fmt.Errorf("cannot resume the watch: %s", err.Error())
	case !listing && !w.catchUp.resume(w, time.Since(asked)):
		stream.Stop()
		return nil, errors.New("cannot resume the watch: the API server was away, or slow")
	}
	return followed{stream, w}, nil
}

// followed is a watch whose end is noted.
type followed struct {
	watch.Interface
	by *watcher
}

func (f followed) Stop() {
	f.by.catchUp.fallBehind(f.by)
	f.Interface.Stop()
}

func (w *watcher) newList() (client.ObjectList, error) {
	kind := w.kind.GroupVersion().WithKind(w.kind.Kind + "List")
	if _, partial := w.example.(*metav1.PartialObjectMetadata); partial {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(kind)
		return list, nil
	}
	list, err := w.client.Scheme().New(kind)
	if err != nil {
		return nil, err
	}
	return list.(client.ObjectList), nil
}

func (w *watcher) options(raw metav1.ListOptions) []client.ListOption {
	base := &client.ListOptions{Raw: &raw, Limit: raw.Limit, Continue: raw.Continue, Namespace: w.filter.Namespace}
	if only := w.filter.Only; only.Name != "" {
		base.Namespace = only.Namespace
		base.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, only.Name)
	}
	if w.filter.HasLabel != "" {
		return []client.ListOption{base, client.HasLabels{w.filter.HasLabel}}
	}
	return []client.ListOption{base}
}

func (w *watcher) Add(item any) error { return w.Update(item) }

func (w *watcher) Update(item any) error {
	w.set(trimmed(item))
	return nil
}

func (w *watcher) Delete(item any) error {
	w.remove(NameOf(item.(Object)))
	return nil
}

func (w *watcher) Replace(items []any, _ string) error {
	objects := make([]Object, len(items))
	for i, item := range items {
		objects[i] = item.(Object) // trimmed as it arrived
	}
	deliver := func() {
		w.replace(objects)
		for _, notify := range w.onList {
			notify()
		}
		w.markListed()
	}
	select {
	case <-w.catchUp.join(w, deliver): // the events that follow the list must not overtake it
	case <-w.stopped:
	}
	return nil
}

func (w *watcher) Resync() error { return nil }

// Transformer trims each object of a list that comes as a stream, which the
// reflector would otherwise hold whole until the last.
func (w *watcher) Transformer() cache.TransformFunc {
	return func(item any) (any, error) { return trimmed(item), nil }
}

var _ cache.TransformingStore = (*watcher)(nil)

func trimmed(item any) Object {
	object := item.(Object)
	trim(object)
	return object
}
