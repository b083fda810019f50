package replica_test

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pennant/pennant/internal/replica"
)

func TestAKeyIsLookedAtAgainWhenItAsksUntilItHasGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var backlog replica.Backlog[string, time.Duration]
		began, visits := time.Now(), make(chan time.Duration, 100)
		go backlog.Work(t.Context(), slog.New(slog.DiscardHandler), 1, func(_ context.Context, _ string, again time.Duration, _ bool) (time.Duration, error) {
			visits <- time.Since(began) / time.Minute
			return again, nil
		})
		synctest.Wait()
		for _, again := range []time.Duration{time.Hour, 15 * time.Minute, time.Hour} {
			backlog.Update("key", again, true)
			time.Sleep(10 * time.Minute)
		}
		backlog.Update("key", 0, false)
		time.Sleep(24 * time.Hour)

		var minutes []time.Duration
		for len(visits) > 0 {
			minutes = append(minutes, <-visits)
		}
		if want := []time.Duration{0, 10, 20, 25, 30}; !slices.Equal(minutes, want) {
			t.Errorf("the key was reconciled in the minutes %d, want %d", minutes, want)
		}
	})
}
