package frontend

import (
	"github.com/pennant/pennant/internal/children"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
)

// Maintain keeps the labels, annotations, owner and spec of a kind's objects equal to those
// wanted, and deletes its own that are not. Each needs a controller reference,
// from which it gets Pennant's owner labels; an object without those is never
// touched. It is idle while the kind has no CRD. Call it once for a kind, with
// the rights get, list, watch, create, patch and delete.
func Maintain[T source.Object](b *Builder, example T, wanted *graph.Collection[Name, T]) {
	live, listed := source.Listed(b.pipeline.Sources, example, source.Filter{HasLabel: provision.OwnerKindLabel})
	b.pipeline.Writers = append(b.pipeline.Writers, children.Maintain(wanted, live, listed))
}

// Seed creates each wanted object that does not exist. It is then its user's, and is never changed or deleted.
func Seed[T source.Object](b *Builder, missing *graph.Collection[Name, T]) {
	b.pipeline.Writers = append(b.pipeline.Writers, children.Seed(missing))
}

// Relabel merges labels into some namespaces. An empty value removes its label.
func (b *Builder) Relabel(edits *graph.Collection[Name, children.Relabelling]) {
	b.pipeline.Writers = append(b.pipeline.Writers, children.Relabel(edits))
}

// DropFinalizers removes the finalizers of a system that Pennant has replaced,
// once an object is being deleted. It needs the right to patch the kind.
func DropFinalizers[T source.Object](b *Builder, objects *graph.Collection[Name, T], foreign func(finalizer string) bool) {
	source.RequireOwnCRD[T](b.pipeline.Sources) // under its own CRD, that system may still be running
	b.pipeline.Writers = append(b.pipeline.Writers, children.DropFinalizers(objects, foreign))
}
