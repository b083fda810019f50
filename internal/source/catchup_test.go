package source

import (
	"io"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pennant/pennant/internal/graph"
)

// outage has two watches, which broke together.
type outage struct {
	*catchUp
	t           *testing.T
	set         *Set
	quick, slow *watcher
}

func inOutage(t *testing.T, test func(outage)) {
	synctest.Test(t, func(t *testing.T) {
		set, log := NewSet(graph.New(), nil), slog.New(slog.DiscardHandler)
		o := outage{set.catchUp, t, set, &watcher{log: log}, &watcher{log: log}}
		o.fallBehind(o.quick)
		o.fallBehind(o.slow)
		test(o)
	})
}

// expectWait breaks the quick watch, and has it list at once.
func (o outage) expectWait(want time.Duration) {
	o.t.Helper()
	o.fallBehind(o.quick)
	start, waited := time.Now(), time.Duration(-1)
	if <-o.join(o.quick, func() { waited = time.Since(start) }); waited != want {
		o.t.Errorf("the list waited for %v, want %v", waited, want)
	}
}

func TestAListWaitsForBrokenWatchesInEachOutage(t *testing.T) {
	inOutage(t, func(o outage) {
		o.expectWait(20 * time.Second)
		o.expectWait(0) // The slow one's trouble is its own.

		o.fallBehind(o.quick)
		o.failedToList(o.quick, io.EOF)
		time.AfterFunc(3*time.Second, func() { o.join(o.slow, func() {}) })
		o.expectWait(3 * time.Second)
		o.expectWait(0)

		o.fallBehind(o.slow)
		time.AfterFunc(time.Second, func() { o.resume(o.slow, 0) })
		o.expectWait(time.Second)
	})
}

func TestAWatchThatIsSlowToReopenMustList(t *testing.T) {
	inOutage(t, func(o outage) {
		if o.resume(o.slow, time.Second) {
			t.Error("it resumed")
		}
		o.expectWait(20 * time.Second)
		// Or a slow API server would be asked for lists without end.
		if !o.resume(o.quick, time.Minute) {
			t.Error("the watch that follows a list was refused")
		}
	})
}

func TestNothingWaitsForAKindThatStaysGone(t *testing.T) {
	inOutage(t, func(o outage) {
		gone := apierrors.NewNotFound(schema.GroupResource{Resource: "contours"}, "")
		for _, err := range []error{gone, io.EOF, gone} {
			o.failedToList(o.slow, err)
			time.Sleep(20 * time.Second)
		}
		time.AfterFunc(time.Second, func() { o.failedToList(o.slow, gone) })
		o.expectWait(time.Second)

		o.fallBehind(o.quick)
		o.failedToList(o.slow, io.EOF)
		o.failedToList(o.quick, io.EOF)
		o.expectWait(0)
	})
}

func TestWatchesThatWereAllRefusedComeBackTogether(t *testing.T) {
	inOutage(t, func(o outage) {
		for range 3 {
			o.failedToList(o.quick, apierrors.NewInternalError(io.EOF))
			o.failedToList(o.slow, apierrors.NewInternalError(io.EOF))
			time.Sleep(20 * time.Second)
		}
		time.AfterFunc(3*time.Second, func() { o.join(o.slow, func() {}) })
		o.expectWait(3 * time.Second)
	})
}

func TestAKindWithNoCRDDoesNotCountAsBroken(t *testing.T) {
	inOutage(t, func(o outage) {
		o.failedToList(o.quick, apierrors.NewNotFound(schema.GroupResource{Resource: "contours"}, ""))
		o.failedToList(o.slow, apierrors.NewForbidden(schema.GroupResource{Resource: "secrets"}, "", io.EOF))
		if got := o.set.Broken(); got != 1 {
			t.Errorf("%d are broken, want 1", got)
		}
		if o.resume(o.slow, 0); o.set.Broken() != 0 {
			t.Error("one that has resumed is broken")
		}
	})
}

func TestALeaderThatWaitsTakesNoTimeFromTheLists(t *testing.T) {
	inOutage(t, func(o outage) {
		go o.graph.Run(o.t.Context())
		start := time.Now()
		if o.set.AwaitCurrent(o.t.Context()); time.Since(start) != 20*time.Second {
			t.Errorf("the leader waited for %v", time.Since(start))
		}
		o.expectWait(20 * time.Second)
	})
}
