package graph

import (
	"cmp"
	"testing"
)

func size[K comparable, V any](t *table[K, V]) (n int) {
	for range t.all {
		n++
	}
	return n
}

func TestKeysWithTheSameHashStayApart(t *testing.T) {
	first, second, byHash := 0, 0, map[uint32]int{}
	for ; first == 0; second++ {
		first, byHash[hashOf(second+1)] = byHash[hashOf(second+1)], second+1
	}
	for _, keys := range [][2]int{{first, second}, {second, first}} {
		g := New()
		in := NewInput[int, int](g, Same)
		in.Set(first, first)
		in.Set(second, second)
		in.Delete(keys[0])
		g.pass(t.Context())
		c := coreOf(in.Collection)
		if gone, kept := c.peek(keys[0]), c.peek(keys[1]); gone.exists() || kept.value != keys[1] || size(c.entries) != 1 {
			t.Errorf("of the keys %v, the removed one has %+v and the other %+v", keys, gone, kept)
		}
	}
}

func TestWhatIsRemovedOrNoLongerReadTakesNoRoom(t *testing.T) {
	g := New()
	read, readers := NewInput[int, int](g, Same), NewInput[int, int](g, Same)
	index := NewIndex(read.Collection, func(_, value int) []int { return []int{value} })
	out := FlatMap(readers.Collection, Same, func(r *Reader, key, wanted int) map[int]int {
		value, _ := read.Get(r, wanted)
		return map[int]int{key: value + len(index.List(r, wanted, cmp.Compare))}
	})
	for round := range 3 {
		for key := range 10 {
			read.Set(key, key+round)
			readers.Set(key, key/2+4*round)
		}
		g.pass(t.Context())
	}
	for _, in := range []Input[int, int]{read, readers} {
		in.Replace(nil)
		g.pass(t.Context())
	}
	cells := func(c *Collection[int, int]) int { return size(coreOf(c).entries) }
	filed := index.buckets.(buckets[int, int, int]).table
	if left := [...]int{cells(read.Collection), cells(readers.Collection), size(filed), cells(out)}; left != [4]int{} {
		t.Errorf("the tables have %v cells", left)
	}
}

func TestAKeyThatComesBackWithinAPassIsNotShownAsRemoved(t *testing.T) {
	g := New()
	in := NewInput[int, int](g, Same)
	shown := 0
	Watch(Map(in.Collection, Same, func(_ *Reader, _, value int) (int, bool) { return value, true }), func(int, int, bool) { shown++ })
	for range 3 {
		in.Delete(1)
		in.Set(1, 1)
		g.pass(t.Context())
	}
	if shown != 1 {
		t.Errorf("the key was shown %d times", shown)
	}
}
