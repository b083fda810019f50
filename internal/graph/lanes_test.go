package graph

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestALargeTeamHasOneTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var workers sync.WaitGroup
		s, start := newScheduler[string, int](&workers), time.Now()
		for i := range 399 {
			s.add(Lane[string, int]{Name: i, Team: "large"}, func() { time.Sleep(time.Second) })
		}
		synctest.Wait()
		var began []time.Duration
		s.add(Lane[string, int]{Team: "small"}, func() { began = append(began, time.Since(start)) })
		workers.Wait()
		if began, want := append(began, time.Since(start)), []time.Duration{time.Second, 100 * time.Second}; !slices.Equal(began, want) {
			t.Errorf("the small team's job began, and all ended, after %v, want %v", began, want)
		}
	})
}
