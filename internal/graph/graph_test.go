package graph_test

import (
	"cmp"
	"maps"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/graph"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// mirror keeps a map equal to what a Watch has been shown.
func mirror[K comparable, V any](c *graph.Collection[K, V]) map[K]V {
	seen := map[K]V{}
	graph.Watch(c, func(key K, value V, present bool) {
		if delete(seen, key); present {
			seen[key] = value
		}
	})
	return seen
}

func settle(t *testing.T, g *graph.Graph) {
	t.Helper()
	if err := g.Settle(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func expect[V any](t *testing.T, got, want V) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}

func TestAChangeRerunsOnlyItsReaders(t *testing.T) {
	g := graph.New()
	prices := graph.NewInput[string, int](g, graph.Same)
	orders := graph.NewInput[int, string](g, graph.Same)
	var ran []int
	costs := mirror(graph.Map(orders.Collection, graph.Same, func(r *graph.Reader, order int, item string) (int, bool) {
		ran = append(ran, order)
		return prices.Get(r, item)
	}))
	step := func(wantRan []int, wantCosts map[int]int) {
		t.Helper()
		ran = nil
		settle(t, g)
		expect(t, ran, wantRan)
		expect(t, costs, wantCosts)
	}

	prices.Set("tea", 3)
	orders.Set(1, "tea")
	orders.Set(2, "cake")
	step([]int{1, 2}, map[int]int{1: 3})

	prices.Set("cake", 5) // a miss counts as a read
	step([]int{2}, map[int]int{1: 3, 2: 5})

	prices.Set("tea", 3)
	prices.Set("soup", 9)
	step(nil, map[int]int{1: 3, 2: 5})

	orders.Set(1, "soup")
	step([]int{1}, map[int]int{1: 9, 2: 5})

	prices.Delete("tea") // no longer read
	step(nil, map[int]int{1: 9, 2: 5})

	for price := range 100 { // a burst is one pass
		prices.Set("cake", price)
	}
	step([]int{2}, map[int]int{1: 9, 2: 99})
}

func TestAnEqualResultStops(t *testing.T) {
	g := graph.New()
	words := graph.NewInput[int, string](g, graph.Same)
	lengths := graph.Map(words.Collection, graph.Same, func(_ *graph.Reader, _ int, word string) (int, bool) { return len(word), true })
	var shown []int
	graph.Watch(lengths, func(_, length int, _ bool) { shown = append(shown, length) })
	for _, word := range []string{"one", "two", "three"} {
		words.Set(0, word)
		settle(t, g)
	}
	expect(t, shown, []int{3, 5})
}

func TestNoFunctionSeesHalfAnUpdate(t *testing.T) {
	g := graph.New()
	in := graph.NewInput[int, int](g, graph.Same)
	negate := func(_ *graph.Reader, _, n int) (int, bool) { return -n, true }
	far := graph.Map(graph.Map(in.Collection, graph.Same, negate), graph.Same, negate)
	var pairs [][2]int
	graph.Map(in.Collection, graph.Same, func(r *graph.Reader, key, n int) (int, bool) {
		same, _ := far.Get(r, key)
		pairs = append(pairs, [2]int{n, same})
		return 0, true
	})
	for n := 1; n <= 2; n++ {
		in.Set(0, n)
		settle(t, g)
	}
	expect(t, pairs, [][2]int{{1, 1}, {2, 2}})
}

func TestFoldIsGivenOnlyTheChange(t *testing.T) {
	g := graph.New()
	in := graph.NewInput[int, string](g, graph.Same)
	var given []graph.Change[int, string]
	steps := mirror(graph.Fold(in.Collection, graph.Same, func(key int) int { return key / 100 },
		func(steps int, changes []graph.Change[int, string]) int {
			given = changes
			return steps + 1
		}))
	for key := range 101 {
		in.Set(key, "a")
	}
	settle(t, g)
	in.Set(7, "b")
	in.Delete(8)
	in.Delete(100)
	settle(t, g)
	expect(t, given, []graph.Change[int, string]{{Key: 7, Value: "b", Present: true}, {Key: 8}})
	expect(t, steps, map[int]int{0: 2})
}

// Every operator is chained here, and checked against plain loops.
func TestIncrementalEqualsDirect(t *testing.T) {
	type letter struct{ word, position int }
	rapid.Check(t, func(rt *rapid.T) {
		g := graph.New()
		words, weights := graph.NewInput[int, string](g, graph.Same), graph.NewInput[byte, int](g, graph.Same)
		letters := graph.FlatMap(upperCased(words.Collection, nil), graph.Same, func(_ *graph.Reader, key int, word string) map[letter]byte {
			out := map[letter]byte{}
			for i := range len(word) {
				out[letter{key, i}] = word[i]
			}
			return out
		})
		weighed := graph.Map(letters, graph.Same, func(r *graph.Reader, _ letter, b byte) (int, bool) { return weights.Get(r, b) })
		folded := mirror(graph.Fold(weighed, maps.Equal, func(l letter) int { return l.word },
			func(last map[int]int, changes []graph.Change[letter, int]) map[int]int {
				next := map[int]int{}
				maps.Copy(next, last)
				for _, c := range changes {
					if delete(next, c.Key.position); c.Present {
						next[c.Key.position] = c.Value
					}
				}
				return next
			}))
		byLetter := graph.NewIndex(letters, func(_ letter, b byte) []byte { return []byte{b} })
		counts := mirror(graph.Map(weights.Collection, graph.Same, func(r *graph.Reader, b byte, _ int) (int, bool) {
			return len(byLetter.List(r, b, cmp.Compare)), true
		}))

		wordsNow, weightsNow := map[int]string{}, map[byte]int{}
		key, word, capital := rapid.IntRange(0, 3), rapid.StringMatching("[abc]{0,3}"), rapid.ByteRange('A', 'C')
		rt.Repeat(map[string]func(*rapid.T){
			"set word": func(rt *rapid.T) {
				k, w := key.Draw(rt, "key"), word.Draw(rt, "word")
				wordsNow[k] = w
				words.Set(k, w)
			},
			"delete word": func(rt *rapid.T) {
				k := key.Draw(rt, "key")
				delete(wordsNow, k)
				words.Delete(k)
			},
			"replace weights": func(rt *rapid.T) {
				weightsNow = rapid.MapOf(capital, key).Draw(rt, "weights")
				weights.Replace(weightsNow)
			},
			"settle": func(rt *rapid.T) {
				settle(t, g)
				wantFolded, wantCounts := map[int]map[int]int{}, map[byte]int{}
				for b := range weightsNow {
					wantCounts[b] = 0
				}
				for k, w := range wordsNow {
					for i, b := range []byte(strings.ToUpper(w)) {
						if weight, ok := weightsNow[b]; ok {
							if wantFolded[k] == nil {
								wantFolded[k] = map[int]int{}
							}
							wantFolded[k][i] = weight
							wantCounts[b]++
						}
					}
				}
				if diff := gocmp.Diff(wantFolded, folded) + gocmp.Diff(wantCounts, counts); diff != "" {
					rt.Fatal(diff)
				}
			},
		})
	})
}
