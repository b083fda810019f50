package frontend

import (
	"reflect"
	"strings"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// OwnerKind is a kind whose objects own fleets, as commands need to know it.
type OwnerKind struct {
	Name    string // as in a fleet's ID
	Example source.Object
	// Has says whether an object of the kind is Pennant's.
	Has func(object source.Object) bool
	// Status returns what an owner's stored status says.
	Status func(owner source.Object) OwnerStatus
	// Version, if the fleets have counters, returns the stored one of an owner.
	Version func(owner source.Object, get Getter) status.Version
	// Statuses returns what each owner's stored status says.
	Statuses func(*source.Set) *graph.Collection[Name, OwnerStatus]
	// Credentials, if the fleets have sites, returns the Secret of an owner's
	// Envoys, or false while there is none.
	Credentials func(owner source.Object) (Name, bool)
	// Naming names the objects of fleets that have none.
	Naming provision.Naming
}

// Getter returns an object of the same kind as empty, or nil if it cannot be read.
type Getter func(name Name, empty source.Object) source.Object

// OwnerStatus is the part of a status that all owners have.
type OwnerStatus struct {
	pennantv1.Status
	pennantv1.FleetStatus
}

// Owns describes the example's kind. credentials is nil for fleets that run beside their owners.
func Owns[T source.Object](example T, stored func(T) OwnerStatus, credentials func(T) (Name, bool)) OwnerKind {
	kind := OwnsSome(example, func(T) bool { return true }, stored)
	if credentials != nil {
		kind.Credentials = func(owner source.Object) (Name, bool) { return credentials(owner.(T)) }
	}
	return kind
}

// OwnsSome is [Owns] for a kind that other controllers serve too, and whose fleets run beside their owners.
func OwnsSome[T source.Object](example T, has func(T) bool, stored func(T) OwnerStatus) OwnerKind {
	return OwnerKind{
		Name: kindName[T](), Example: example, Naming: provision.NamedAfter(kindName[T]()),
		Has:    func(object source.Object) bool { return has(object.(T)) },
		Status: func(owner source.Object) OwnerStatus { return stored(owner.(T)) },
		Statuses: func(sources *source.Set) *graph.Collection[Name, OwnerStatus] {
			return graph.Map(source.Objects(sources, example, source.Filter{}), graph.Deep,
				func(_ *graph.Reader, _ Name, owner T) (OwnerStatus, bool) { return stored(owner), has(owner) })
		},
	}
}

func kindName[T source.Object]() string { return strings.ToLower(reflect.TypeFor[T]().Elem().Name()) }

// Named gives the objects of the kind's fleets other names than NAME-KIND.
func (k OwnerKind) Named(naming provision.Naming) OwnerKind {
	k.Naming = naming
	return k
}

// Counted says where the counters of the kind's fleets are stored.
func (k OwnerKind) Counted(version func(owner source.Object, get Getter) status.Version) OwnerKind {
	k.Version = version
	return k
}

// OwnerKinds returns those of all the front ends.
func OwnerKinds(frontEnds []FrontEnd) (kinds []OwnerKind) {
	for _, frontEnd := range frontEnds {
		kinds = append(kinds, frontEnd.Owners...)
	}
	return kinds
}
