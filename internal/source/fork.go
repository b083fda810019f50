package source

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/internal/graph"
)

// Fork is inputs that began as a copy of a running graph's, and then take
// objects that are not in the cluster. Use it only while its graph is settled.
type Fork struct {
	set       *Set
	watched   map[reflect.Type]bool
	proposals int
}

// carried is an input that no watch of this cluster feeds, with its type erased.
type carried struct {
	input  any
	copyTo func(carried) // of the same declaration
}

// Carry has a fork get a copy of an input that is fed from elsewhere.
func Carry[K comparable, V any](s *Set, input graph.Input[K, V]) {
	s.carried = append(s.carried, carried{input, func(to carried) { to.input.(graph.Input[K, V]).Replace(input.Content()) }})
}

// Fork fills another set with what s holds at one moment. The objects are shared,
// not copied. The same front ends must have declared both, and s's graph must be running.
func (s *Set) Fork(ctx context.Context, into *Set) (*Fork, error) {
	// The replica adds inputs of its own after the front ends'.
	if len(into.feeds) > len(s.feeds) || !slices.EqualFunc(s.feeds[:len(into.feeds)], into.feeds, sameDeclaration) {
		return nil, errors.New("the two graphs do not have the same inputs")
	}
	fork := &Fork{set: into, watched: map[reflect.Type]bool{}}
	into.atHand = map[fetchKey]Object{}
	err := s.graph.Between(ctx, func() {
		for i, to := range into.feeds {
			from := s.feeds[i]
			from.copyTo(to)
			fork.watched[reflect.TypeOf(to.example)] = s.client == nil || from.wasListed.Load()
		}
		for i, to := range into.carried {
			s.carried[i].copyTo(to)
		}
		for _, objects := range s.fetched {
			for name, object := range objects.Content() {
				if object != nil {
					into.atHand[fetchKey{kindOf(object), name}] = object
				}
			}
		}
	})
	return fork, err
}

func sameDeclaration(a, b *feed) bool {
	return a.filter == b.filter && reflect.TypeOf(a.example) == reflect.TypeOf(b.example) && reflect.TypeOf(a.input) == reflect.TypeOf(b.input)
}

// Propose delivers an object as if it had been written, and takes ownership of
// it. It reports false for a kind that is not watched, as for want of its CRD.
func (f *Fork) Propose(object Object) bool {
	if !f.watched[reflect.TypeOf(object)] {
		return false
	}
	// A dry run leaves the version as it was, and the inputs would see no change.
	f.proposals++
	object.SetResourceVersion("proposed-" + strconv.Itoa(f.proposals))
	f.set.Put(object)
	for _, feed := range f.set.feeds {
		if partial, ok := feed.example.(*metav1.PartialObjectMetadata); ok && partial.Kind == kindOf(object) {
			f.set.atHand[fetchKey{partial.Kind, NameOf(object)}] = object
			feed.set(metadataOf(object))
		}
	}
	return true
}

// Reads says whether any input would take an object.
func (s *Set) Reads(object Object) bool {
	return slices.ContainsFunc(s.feeds, func(f *feed) bool {
		return reflect.TypeOf(f.example) == reflect.TypeOf(object) && f.filter.admits(object)
	})
}
