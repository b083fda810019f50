package frontendtest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/snapshot"
)

// CheckIncremental applies and removes the variants at random, and holds the
// result equal, byte for byte, to a translation from scratch in any order.
// Variants of one kind, namespace and name replace each other.
func CheckIncremental(t *testing.T, frontEnd frontend.FrontEnd, variants []string) {
	CheckIncrementalFrom(t, frontEnd, nil, variants)
}

// CheckIncrementalFrom starts from some objects, for kinds of which little is served until many meet.
func CheckIncrementalFrom(t *testing.T, frontEnd frontend.FrontEnd, start, variants []string) {
	variants = slices.Concat(start, variants)
	var objects []source.Object
	for parser := New(t, frontEnd); len(objects) < len(variants); {
		objects = append(objects, parser.Parse(variants[len(objects)])[0])
	}
	draw := rapid.IntRange(0, len(objects)-1)
	copyOf := func(i int) source.Object { return objects[i].DeepCopyObject().(source.Object) }
	rapid.Check(t, func(rt *rapid.T) {
		w, stored := New(t, frontEnd), map[string]int{}
		for i := range start {
			stored[fullLabel(objects[i])] = i
			w.Sources.Put(copyOf(i))
		}
		rt.Repeat(map[string]func(*rapid.T){
			"put": func(rt *rapid.T) {
				for _, i := range rapid.SliceOfN(draw, 1, 5).Draw(rt, "objects") {
					stored[fullLabel(objects[i])] = i
					w.Sources.Put(copyOf(i))
				}
			},
			"remove": func(rt *rapid.T) {
				object := objects[draw.Draw(rt, "object")]
				delete(stored, fullLabel(object))
				w.Sources.Remove(object)
			},
			"compare": func(rt *rapid.T) {
				w.Settle()
				scratch := New(t, frontEnd)
				for _, i := range rapid.Permutation(slices.Sorted(maps.Values(stored))).Draw(rt, "order") {
					scratch.Sources.Put(copyOf(i))
				}
				scratch.Settle()
				w.expectSameAs(rt, scratch)
			},
		})
	})
}

func (w *World) expectSameAs(rt *rapid.T, scratch *World) {
	for object, want := range scratch.everyVerdict {
		if diff := cmp.Diff(want, w.everyVerdict[object]); diff != "" {
			rt.Fatalf("%s (-want +got)\n%s", object, diff)
		}
	}
	for id, exists := range w.fleets {
		if exists != scratch.fleets[id] {
			rt.Fatalf("fleet %s exists: got %v", id, exists)
		}
	}
	for id := range scratch.fleets {
		// With nothing valid to serve, the cache keeps what it had.
		if want := scratch.Cache.Snapshot(id.String()); want != nil && encoded(w.Cache.Snapshot(id.String())) != encoded(want) {
			rt.Fatalf("got\n%s\nwant\n%s", w.Printed(id.String()), scratch.Printed(id.String()))
		}
	}
}

func encoded(s *snapshot.Snapshot) string {
	var all strings.Builder
	for _, t := range snapshot.Types() {
		for resource := range s.All(t) {
			bytes, _ := resource.Encoded()
			all.Write(bytes)
		}
	}
	return all.String()
}
