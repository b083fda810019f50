package status

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/client-go/tools/reference"
	"sigs.k8s.io/controller-runtime/pkg/client"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/source"
)

const (
	workers = 8
	// A write that hangs is given up after this time, which doubles with each in a row, in case the API server is only slow.
	patience = 5 * time.Second
	// unseenRecheck is the wait for what no watch may report: that a member which it never showed has gone.
	unseenRecheck = 5 * time.Second
)

// errSuperseded leaves a write to the report that will follow, and lets its lag run on.
var errSuperseded = errors.New("the object has changed since the report")

// Writer is the one owner of a kind's status.
type Writer[T client.Object, S any] struct {
	Lag     Lag
	shape   Shape[T, S]
	backlog replica.Backlog[types.NamespacedName, Report[T, S]]
}

// NewWriter returns a writer with nothing to write.
func NewWriter[T client.Object, S any](shape Shape[T, S]) *Writer[T, S] {
	if shape.Common == nil {
		shape.Common = func(*S) *pennantv1.Status { return &pennantv1.Status{} }
	}
	w := &Writer[T, S]{shape: shape}
	if shape.Ledger != nil {
		shape.Ledger.changed = func(name types.NamespacedName) {
			w.Lag.changed(name)
			w.backlog.Touch(name)
		}
	}
	return w
}

// Update takes the latest report on an object. It never blocks.
func (w *Writer[T, S]) Update(name types.NamespacedName, report Report[T, S], present bool) {
	if present && w.shape.Ledger == nil {
		present = w.shape.Differs(report)
	}
	if present {
		w.Lag.changed(name)
	}
	w.backlog.Update(name, report, present)
}

// history is what one term knows about its writes to one object.
type history[T client.Object] struct {
	pace
	uncertain bool // the last write met a conflict, or may have been stored
	latest    *T   // what the API server last answered; the watch may lag behind it
	uid       types.UID
	counters  map[string]entry
	hangs     int  // attempts in a row that ran out of time
	unseen    bool // a counter is stored whose member exists, and is unknown to the ledger
}

// Write is a [replica.Writer].
func (w *Writer[T, S]) Write(ctx context.Context, term replica.Term) {
	defer w.Lag.startTerm()()
	var mu sync.Mutex
	histories := map[types.NamespacedName]history[T]{}
	w.backlog.Work(ctx, term.Log, workers, func(ctx context.Context, name types.NamespacedName, report Report[T, S], present bool) (time.Duration, error) {
		mu.Lock()
		h := histories[name]
		mu.Unlock()
		now := time.Now()
		if wait := max(h.outlast(now, present && w.shape.isFleeting(report)), h.wait(now, present && h.isNews(w.shape.Common(&report.Status)))); wait > 0 {
			mu.Lock()
			defer mu.Unlock()
			histories[name] = h
			return wait, nil
		}
		w.Lag.startAttempt(name)
		unspent := h.pace
		var err error
		if present {
			err = client.IgnoreNotFound(w.attempt(ctx, term, report, &h))
		}
		w.Lag.endAttempt(name, h.pace != unspent && !h.uncertain, err)
		if errors.Is(err, errSuperseded) {
			err = nil
		}
		mu.Lock()
		defer mu.Unlock()
		if histories[name] = h; !present {
			delete(histories, name)
		}
		if apierrors.IsConflict(err) {
			return max(h.wait(time.Now(), true), time.Millisecond), nil // routine: someone edited the spec
		}
		if present && h.unseen {
			return unseenRecheck, err
		}
		return 0, err
	})
}

func (w *Writer[T, S]) attempt(ctx context.Context, term replica.Term, report Report[T, S], h *history[T]) error {
	ctx, cancel := context.WithTimeout(ctx, patience<<min(h.hangs, 3))
	defer cancel()
	err := w.reconcile(ctx, term, report, h)
	if h.hangs++; ctx.Err() == nil {
		h.hangs = 0
	}
	return err
}

func (w *Writer[T, S]) reconcile(ctx context.Context, term replica.Term, report Report[T, S], h *history[T]) error {
	base, err := h.base(ctx, term, report.Object)
	if err != nil || base.GetUID() != report.Object.GetUID() {
		return err // a report on the new object of this name will follow
	}
	if (w.shape.Ledger == nil || w.shape.OwnVersions) && base.GetResourceVersion() != report.Object.GetResourceVersion() {
		return errSuperseded // a report may carry stored fields forward, so it must be of this very state
	}
	stored := w.shape.Status(base)
	want := w.shape.stamp(report, stored)
	counters, inherited, err := w.count(ctx, term.Client, base, want, h)
	if err != nil {
		return err
	}
	if equality.Semantic.DeepEqual(want, stored) {
		h.counters = counters
		return nil
	}
	if inherited {
		// A deposed leader would otherwise count its stale hashes on top of its successor's.
		if err := term.Confirm(ctx); err != nil {
			return err
		}
	}
	if err := store(ctx, term.Client, base, want, h); err != nil {
		return err
	}
	h.rejection = rejectionIn(w.shape.Common(want))
	if h.counters = counters; w.shape.Ledger == nil {
		// Only counters are written on top of an answer, and thousands of these may await their watch.
		*h.latest = versionOf(*h.latest)
	}
	return w.announce(term, base, stored, want)
}

// base returns the newest known state of an object.
func (h *history[T]) base(ctx context.Context, term replica.Term, watched T) (T, error) {
	if h.uncertain {
		if err := term.Confirm(ctx); err != nil {
			return watched, err
		}
		fresh := blank(watched)
		if err := term.Client.Get(ctx, client.ObjectKeyFromObject(watched), fresh); err != nil {
			return watched, err
		}
		h.latest, h.uncertain = &fresh, false
	}
	if h.latest != nil {
		order, err := resourceversion.CompareResourceVersion((*h.latest).GetResourceVersion(), watched.GetResourceVersion())
		if err == nil && order > 0 {
			return *h.latest, nil
		}
		h.latest = nil
	}
	return watched, nil
}

// count puts the counters that follow base's into want.
func (w *Writer[T, S]) count(ctx context.Context, c client.Client, base T, want *S, h *history[T]) (counters map[string]entry, inherited bool, err error) {
	if w.shape.Ledger == nil {
		return nil, false, nil
	}
	if h.uid != base.GetUID() {
		h.uid, h.counters = base.GetUID(), nil
	}
	tallies := w.shape.Ledger.read(client.ObjectKeyFromObject(base))
	stored := w.shape.Versions(w.shape.Status(base))
	counters, inherited = advance(tallies, stored, h.counters)
	versions := make(map[string]Version, len(counters))
	if w.shape.OwnVersions {
		maps.Copy(versions, stored)
	} else {
		unknown := map[string]Version{}
		for key, version := range stored {
			_, known := tallies[key]
			if _, seenToLeave := h.counters[key]; !known && !seenToLeave {
				unknown[key] = version
			}
		}
		unseen, err := w.shape.Members.existing(ctx, c, base, unknown)
		if err != nil {
			return nil, false, err
		}
		maps.Copy(versions, unseen)
		h.unseen = len(unseen) > 0
	}
	for key, e := range counters {
		versions[key] = e.Version
	}
	w.shape.SetVersions(want, versions)
	return counters, inherited, nil
}

// store replaces the status, provided that the object is still base.
func store[T client.Object, S any](ctx context.Context, c client.Client, base T, want *S, h *history[T]) error {
	status, err := json.Marshal(want)
	if err != nil {
		return err
	}
	patch := fmt.Appendf(nil, `[{"op":"replace","path":"/metadata/resourceVersion","value":%q},{"op":"add","path":"/status","value":%s}]`,
		base.GetResourceVersion(), status)
	result, size := blank(base), len(patch)
	err = c.Status().Patch(ctx, result, client.RawPatch(types.JSONPatchType, patch), client.FieldOwner(source.StatusManager))
	if h.uncertain = err != nil; err == nil {
		h.latest = &result
		whole, _ := json.Marshal(result) // it has just been decoded from JSON
		size = len(whole)
	}
	h.spend(time.Now(), size)
	return err
}

// announce records an Event for each mistake that is new in status.
func (w *Writer[T, S]) announce(term replica.Term, object T, before, after *S) error {
	var events []Event
	if w.shape.Events != nil {
		events = w.shape.Events(before, after)
	}
	for _, c := range w.shape.Common(after).Conditions {
		if old := meta.FindStatusCondition(w.shape.Common(before).Conditions, c.Type); needsAttention(c) && (old == nil || old.Message != c.Message) {
			events = append(events, Event{c.Reason, c.Message, true})
		}
	}
	for _, event := range events {
		ref, err := reference.GetReference(term.Client.Scheme(), object)
		if err != nil {
			return err
		}
		if event.Warning {
			term.Warn(ref, event.Reason, event.Message)
		} else {
			term.Tell(ref, event.Reason, event.Message)
		}
	}
	return nil
}

// blank returns an empty object with the kind and name of like.
func blank[T client.Object](like T) T {
	object := reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
	object.SetNamespace(like.GetNamespace())
	object.SetName(like.GetName())
	return object
}

// versionOf returns an object that says only which state of which one it stands for.
func versionOf[T client.Object](whole T) T {
	object := blank(whole)
	object.SetUID(whole.GetUID())
	object.SetResourceVersion(whole.GetResourceVersion())
	return object
}
