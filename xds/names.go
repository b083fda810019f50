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
	names map[string]struct{}
	bytes int
	list  []string // the same names
}

// nameSets has those that some session uses, whatever its fleet: the sidecars of many fleets ask for the
// same endpoints. A key is the fingerprint of a request's names in any order, since a delta Envoy lists
// them as its hash table has them. Its seed is secret, so no client can aim for a collision.
var nameSets sync.Map // of uint64 to weak.Pointer[nameSet]

func intern(names []string) *nameSet {
	var fingerprint uint64
	for _, name := range names {
		fingerprint += maphash.String(listSeed, name)
	}
	if set := findNames(fingerprint); set != nil {
		return set
	}
	set := &nameSet{names: make(map[string]struct{}, len(names))}
	for _, name := range names {
		set.names[name] = struct{}{}
	}
	set.list = slices.AppendSeq(make([]string, 0, len(set.names)), maps.Keys(set.names))
	for _, name := range set.list {
		set.bytes += len(name)
	}
	entry := weak.Make(set)
	nameSets.Store(fingerprint, entry)
	runtime.AddCleanup(set, func(key uint64) { nameSets.CompareAndDelete(key, entry) }, fingerprint)
	return set
}

// findNames returns the set with a fingerprint, or nil.
func findNames(fingerprint uint64) *nameSet {
	if entry, known := nameSets.Load(fingerprint); known {
		return entry.(weak.Pointer[nameSet]).Value()
	}
	return nil
}
