package graph_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/pennant/pennant/internal/graph"
)

// upperCased works in the background, a lane to a key. A word that starts with
// "slow" takes until the gate lets it through.
func upperCased(words *graph.Collection[int, string], gate <-chan struct{}) *graph.Collection[int, string] {
	return graph.Background(words, graph.Same, func(key int, _ string) graph.Lane[int, int] { return graph.Lane[int, int]{Name: key} },
		func(ctx context.Context, _ int, word string) string {
			if strings.HasPrefix(word, "slow") {
				select {
				case <-gate:
				case <-ctx.Done():
				}
			}
			return strings.ToUpper(word)
		})
}

// gated is a running graph in which each word is shown beside its background result.
type gated struct {
	*graph.Graph
	t     *testing.T
	words graph.Input[int, string]
	gate  chan struct{}
	shown []string
}

func runGated(t *testing.T, first map[int]string, test func(*gated)) {
	synctest.Test(t, func(t *testing.T) {
		g := &gated{Graph: graph.New(), t: t, gate: make(chan struct{})}
		g.words = graph.NewInput[int, string](g.Graph, graph.Same)
		results := upperCased(g.words.Collection, g.gate)
		pairs := graph.Map(g.words.Collection, graph.Same, func(r *graph.Reader, key int, word string) (string, bool) {
			result, _ := results.Get(r, key)
			return word + "=" + result, true
		})
		// Keys of one decade are one group.
		graph.Watch(graph.Fold(pairs, graph.Same, func(key int) int { return key / 10 },
			func(_ string, changes []graph.Change[int, string]) (text string) {
				for _, c := range changes {
					text += fmt.Sprintf("[%s]", c.Value)
				}
				return text
			}), func(_ int, text string, _ bool) { g.shown = append(g.shown, text) })
		g.words.Replace(first)
		go g.Run(t.Context())
		test(g)
	})
}

func (g *gated) expectShown(want ...string) {
	g.t.Helper()
	synctest.Wait()
	expect(g.t, g.shown, want)
	g.shown = nil
}

func (g *gated) isWhole() bool {
	select {
	case <-g.Whole():
		return true
	default:
		return false
	}
}

func TestAFirstResultIsWaitedForAndDelaysNothingElse(t *testing.T) {
	runGated(t, map[int]string{0: "slow", 10: "a"}, func(g *gated) {
		g.expectShown("[a=A]")
		expect(t, g.isWhole(), false)

		g.words.Set(1, "b") // in the group that waits
		g.words.Set(20, "c")
		g.expectShown("[c=C]")

		g.gate <- struct{}{}
		g.expectShown("[slow=SLOW][b=B]")
		expect(t, g.isWhole(), true)
	})
}

func TestSteadyChangeDoesNotStarveReaders(t *testing.T) {
	runGated(t, map[int]string{0: "slow1"}, func(g *gated) {
		g.expectShown()
		g.words.Set(0, "slow2")
		g.words.Set(0, "slow3")
		g.expectShown()
		g.gate <- struct{}{}
		g.expectShown("[slow3=SLOW1]")
		g.gate <- struct{}{}
		g.expectShown("[slow3=SLOW3]")
	})
}

func TestTheResultOfADeletedKeyIsNotGivenToItsSuccessor(t *testing.T) {
	runGated(t, map[int]string{0: "slow"}, func(g *gated) {
		g.expectShown()
		g.words.Delete(0)
		g.expectShown("")
		expect(t, g.isWhole(), true)
		g.words.Set(0, "new")
		g.expectShown()
		g.gate <- struct{}{}
		g.expectShown("[new=NEW]")
	})
}

func TestAPoolRunsAFewJobsAtOnceAndSkipsThoseOfDeletedKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, gate := graph.New(), make(chan struct{})
		jobs := graph.NewInput[int, string](g, graph.Same)
		var started atomic.Int32
		done := mirror(graph.Background(jobs.Collection, graph.Same,
			func(key int, pool string) graph.Lane[string, int] {
				return graph.Lane[string, int]{Pool: pool, Name: key}
			},
			func(_ context.Context, _ int, pool string) string {
				if pool == "busy" {
					started.Add(1)
					<-gate
				}
				return pool
			}))
		for key := range 20 {
			jobs.Set(key, "busy")
		}
		jobs.Set(20, "other")
		go g.Run(t.Context())
		synctest.Wait()
		expect(t, done, map[int]string{20: "other"})
		expect(t, started.Load(), 4)

		jobs.Replace(map[int]string{19: "busy"})
		synctest.Wait()
		close(gate)
		synctest.Wait()
		expect(t, done, map[int]string{19: "busy"})
		expect(t, started.Load(), 5)
	})
}

func TestLatestGoesOnWhileNeedWaits(t *testing.T) {
	g := graph.New()
	wanted, supply := graph.NewInput[int, string](g, graph.Same), graph.NewInput[string, int](g, graph.Same)
	latest := graph.Latest(graph.Map(wanted.Collection, graph.Same, func(r *graph.Reader, _ int, item string) (int, bool) {
		return supply.Need(r, item), true
	}))
	factor := graph.NewInput[int, int](g, graph.Same)
	products := mirror(graph.Map(factor.Collection, graph.Same, func(r *graph.Reader, key, n int) (int, bool) {
		amount, _ := latest.Get(r, key)
		return amount * n, true
	}))
	step := func(want map[int]int) {
		t.Helper()
		settle(t, g)
		expect(t, products, want)
	}
	wanted.Set(0, "old")
	factor.Set(0, 1)
	step(map[int]int{})
	supply.Set("old", 3)
	step(map[int]int{0: 3})
	wanted.Set(0, "new")
	factor.Set(0, 10)
	step(map[int]int{0: 30})
	supply.Set("new", 4)
	step(map[int]int{0: 40})
}
