// Package source feeds Kubernetes objects into a graph, from an API server or by hand.
package source

import (
	"reflect"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/graph"
)

// Object is a pointer to a Kubernetes object.
type Object = client.Object

// Filter narrows a watch. The zero value admits every object of a kind.
type Filter struct {
	HasLabel  string
	Namespace string
	Only      types.NamespacedName
}

func (f Filter) admits(object Object) bool {
	_, labelled := object.GetLabels()[f.HasLabel]
	return (f.HasLabel == "" || labelled) && (f.Namespace == "" || f.Namespace == object.GetNamespace()) &&
		(f.Only.Name == "" || f.Only == NameOf(object))
}

// Set is the inputs of one graph.
type Set struct {
	graph   *graph.Graph
	client  client.WithWatch
	feeds   []*feed
	catchUp *catchUp
	owned   []reflect.Type // watched only under Pennant's own CRDs

	carried []carried
	fetched []*graph.Collection[types.NamespacedName, Object]
	atHand  map[fetchKey]Object // in a fork, those that need no fetch
}

// feed is one input, with its type erased.
type feed struct {
	example Object
	filter  Filter
	input   any // a graph.Input of what is kept
	set     func(Object)
	remove  func(types.NamespacedName)
	replace func([]Object)
	copyTo  func(*feed) // of the same declaration
	onList  []func()    // called after each list

	wasListed atomic.Bool
}

// NewSet returns inputs that [Set.Watch] fills through c. With a nil c, they
// hold only what [Set.Put] gives them.
func NewSet(g *graph.Graph, c client.WithWatch) *Set {
	return &Set{graph: g, client: c, catchUp: &catchUp{graph: g, behind: map[*watcher]*breakage{}}}
}

// Objects returns the objects of the example's kind. Callers that ask for the
// same ones share a watch.
func Objects[T Object](s *Set, example T, filter Filter) *graph.Collection[types.NamespacedName, T] {
	for _, f := range s.feeds {
		if input, ok := f.input.(graph.Input[types.NamespacedName, T]); ok && f.filter == filter && reflect.DeepEqual(f.example, example) {
			return input.Collection
		}
	}
	return newFeed(s, example, filter, sameVersion[T], func(object T) T { return object })
}

// Listed is [Objects], with a collection that has its one key once the API
// server has listed them. Until then the kind may have no CRD.
func Listed[T Object](s *Set, example T, filter Filter) (*graph.Collection[types.NamespacedName, T], *graph.Collection[struct{}, struct{}]) {
	objects, listed := Objects(s, example, filter), graph.NewInput[struct{}](s.graph, graph.Same[struct{}])
	for _, f := range s.feeds {
		if input, ok := f.input.(graph.Input[types.NamespacedName, T]); ok && input.Collection == objects {
			f.onList = append(f.onList, func() { listed.Set(struct{}{}, struct{}{}) })
		}
	}
	return objects, listed.Collection
}

// Summaries is [Objects] for a kind that is numerous and of which little is
// read. It has a watch of its own, and keeps only what summarize returns.
func Summaries[T Object, V any](s *Set, example T, summarize func(T) V) *graph.Collection[types.NamespacedName, V] {
	return newFeed(s, example, Filter{}, graph.Deep[V], summarize)
}

// LabelledSummaries is [Summaries] of the objects that have a label.
func LabelledSummaries[T Object, V any](s *Set, example T, label string, summarize func(T) V) *graph.Collection[types.NamespacedName, V] {
	return newFeed(s, example, Filter{HasLabel: label}, graph.Deep[V], summarize)
}

func newFeed[T Object, V any](s *Set, example T, filter Filter, equal graph.Equal[V], keep func(T) V) *graph.Collection[types.NamespacedName, V] {
	input := graph.NewInput[types.NamespacedName](s.graph, equal)
	f := &feed{
		example: example, filter: filter, input: input, remove: input.Delete,
		set: func(object Object) { input.Set(NameOf(object), keep(object.(T))) },
		replace: func(objects []Object) {
			byName := make(map[types.NamespacedName]V, len(objects))
			for _, object := range objects {
				byName[NameOf(object)] = keep(object.(T))
			}
			input.Replace(byName)
		},
		copyTo: func(to *feed) { to.input.(graph.Input[types.NamespacedName, V]).Replace(input.Content()) },
	}
	f.onList = []func(){func() { f.wasListed.Store(true) }}
	s.feeds = append(s.feeds, f)
	return input.Collection
}

// Put delivers an object as a watch would, and takes ownership of it.
func (s *Set) Put(object Object) {
	trim(object)
	for _, f := range s.feeds {
		switch {
		case reflect.TypeOf(f.example) != reflect.TypeOf(object):
		case f.filter.admits(object):
			f.set(object)
		default:
			f.remove(NameOf(object))
		}
	}
}

// Remove delivers an object's deletion as a watch would.
func (s *Set) Remove(object Object) {
	for _, f := range s.feeds {
		if reflect.TypeOf(f.example) == reflect.TypeOf(object) {
			f.remove(NameOf(object))
		}
	}
}

// NameOf returns an object's key in its collection.
func NameOf(object Object) types.NamespacedName { return client.ObjectKeyFromObject(object) }

func sameVersion[T Object](a, b T) bool {
	return a.GetResourceVersion() != "" && a.GetResourceVersion() == b.GetResourceVersion()
}
