package source

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pennant/pennant/internal/graph"
)

func TestAListWaitsForBrokenWatchesButOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, log := NewSet(graph.New(), nil).catchUp, slog.New(slog.DiscardHandler)
		quick, slow := &watcher{log: log}, &watcher{log: log}
		expectWait := func(want time.Duration) {
			t.Helper()
			c.fallBehind(quick)
			c.fallBehind(slow)
			start, waited := time.Now(), time.Duration(-1)
			if <-c.join(quick, func() { waited = time.Since(start) }); waited != want {
				t.Errorf("the list waited for %v, want %v", waited, want)
			}
		}
		time.AfterFunc(3*time.Second, func() { c.join(slow, func() {}) })
		expectWait(3 * time.Second)
		expectWait(20 * time.Second)
		expectWait(0)

		c.resume(slow)
		time.AfterFunc(time.Second, func() { c.resume(slow) })
		expectWait(time.Second)
	})
}
