package xds

import (
	"hash/maphash"
	"maps"
	"runtime"
	"slices"
	"sync"
	"weak"
)

// nameSet is an immutable set of names.
type nameSet struct {
	names       map[string]struct{}
	bytes       int
	list        []string // the same names
	fingerprint uint64
}

// nameSets has those that some session uses, whatever its fleet: the sidecars of many fleets ask for the
// same endpoints. A key is the fingerprint of a request's names in any order, since a delta Envoy lists
// them as its hash table has them. Its seed is secret, so no client can aim for a collision.
var nameSets sync.Map // of uint64 to weak.Pointer[nameSet]

func fingerprintOf(names []string) (sum uint64) {
	for _, name := range names {
		sum += maphash.String(listSeed, name)
	}
	return sum
}

func intern(names []string) *nameSet {
	if set := findNames(fingerprintOf(names)); set != nil {
		return set
	}
	return register(names)
}

// register takes a list that may have repeats. They do not count in the
// fingerprint, or [nameSet.after] would arrive at that of another set.
func register(list []string) *nameSet {
	set := &nameSet{names: make(map[string]struct{}, len(list))}
	for _, name := range list {
		set.names[name] = struct{}{}
	}
	set.list = slices.AppendSeq(make([]string, 0, len(set.names)), maps.Keys(set.names))
	for _, name := range set.list {
		set.bytes += len(name)
	}
	set.fingerprint = fingerprintOf(set.list)
	entry := weak.Make(set)
	nameSets.Store(set.fingerprint, entry)
	runtime.AddCleanup(set, func(key uint64) { nameSets.CompareAndDelete(key, entry) }, set.fingerprint)
	return set
}

// findNames returns the set with a fingerprint, or nil.
func findNames(fingerprint uint64) *nameSet {
	if entry, known := nameSets.Load(fingerprint); known {
		return entry.(weak.Pointer[nameSet]).Value()
	}
	return nil
}

// after returns the set with some new names and without some of its own, or nil if the change
// is of any other kind. Only the first session to arrive at a set pays for more than the change.
func (set *nameSet) after(added, removed []string) *nameSet {
	changed := make(map[string]bool, len(added)+len(removed))
	for i, name := range slices.Concat(added, removed) {
		if _, has := set.names[name]; has == (i < len(added)) || changed[name] || name == wildcard || name == "" {
			return nil
		}
		changed[name] = true
	}
	if next := findNames(set.fingerprint + fingerprintOf(added) - fingerprintOf(removed)); next != nil {
		return next
	}
	return register(append(slices.DeleteFunc(slices.Clone(set.list), func(name string) bool { return changed[name] }), added...))
}

// changeSharedNames keeps a subscription's names shared as clusters come and go, and reports whether it could.
func (sub *subscription) changeSharedNames(added, removed []string) bool {
	if sub.shared == nil || sub.wildcard || len(added)+len(removed) == 0 {
		return false
	}
	next := sub.shared.after(added, removed)
	if next == nil {
		return false
	}
	sub.shared, sub.names, sub.nameBytes = next, next.names, next.bytes
	for _, name := range removed {
		sub.dropped = sub.dropped.plus(extent{1, len(name)})
		sub.forget(name)
	}
	for _, name := range added {
		sub.touch(name, held{}, true)
	}
	return true
}
