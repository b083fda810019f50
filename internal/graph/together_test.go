package graph_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pennant/pennant/internal/graph"
)

func TestChangesMadeTogetherShowOnceTheirBackgroundWorkIsDone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, start := graph.New(), time.Now()
		work := graph.NewInput[string](g, graph.Same[time.Duration])
		graph.Background(work.Collection, graph.Same,
			func(key string, _ time.Duration) graph.Lane[string, struct{}] {
				return graph.Lane[string, struct{}]{Pool: key}
			},
			func(_ context.Context, _ string, d time.Duration) bool { time.Sleep(d); return true })
		heard := make(chan time.Duration, 10)
		graph.Watch(work.Collection, func(string, time.Duration, bool) { heard <- time.Since(start) })
		go g.Run(t.Context())

		g.Together(5*time.Second, func() { work.Set("quick", time.Second) })
		got := []time.Duration{<-heard}
		g.Together(5*time.Second, func() { work.Set("slow", time.Minute) })
		if <-g.Heard(); len(heard) == 0 {
			t.Error("Heard was closed before the watch had heard")
		}
		got = append(got, <-heard)
		work.Delete("quick")
		got = append(got, <-heard)
		if want := []time.Duration{time.Second, 6 * time.Second, 6 * time.Second}; !slices.Equal(got, want) {
			t.Errorf("the changes showed after %v, want %v", got, want)
		}
		time.Sleep(time.Minute)
	})
}

func TestAGraphIsNotWholeUntilItsWatchesHaveHeard(t *testing.T) {
	g := graph.New()
	input, early := graph.NewInput[string](g, graph.Same[int]), make(chan bool, 1)
	graph.Watch(input.Collection, func(string, int, bool) {
		select {
		case <-g.Whole():
			early <- true
		default:
			early <- false
		}
	})
	g.Together(time.Minute, func() { input.Set("a", 1) })
	go g.Run(t.Context())
	if <-early {
		t.Error("it was whole first")
	}
	<-g.Whole()
}
