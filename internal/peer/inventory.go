package peer

import (
	"iter"
	"slices"

	"github.com/pennant/pennant/snapshot"
)

// fingerprint is a resource's type and hash.
type fingerprint [1 + len(snapshot.Hash{})]byte

func fingerprintOf(r *snapshot.Resource) (f fingerprint) {
	hash := r.Hash()
	f[0] = byte(r.Ref().Type)
	copy(f[1:], hash[:])
	return f
}

func resourcesOf(s *snapshot.Snapshot) iter.Seq[*snapshot.Resource] {
	return func(yield func(*snapshot.Resource) bool) {
		for _, t := range snapshot.Types() {
			for r := range s.All(t) {
				if !yield(r) {
					return
				}
			}
		}
	}
}

// inventory is the resources that a relay says it has, in the order that it says them.
type inventory []*snapshot.Resource

// inventoryOf lists as many resources as fit in room bytes.
func inventoryOf(s *snapshot.Snapshot, room int) inventory {
	all := slices.Collect(resourcesOf(s))
	return all[:min(len(all), room/len(fingerprint{}))]
}

func (v inventory) encode() []byte {
	encoded := make([]byte, 0, len(v)*len(fingerprint{}))
	for _, r := range v {
		f := fingerprintOf(r)
		encoded = append(encoded, f[:]...)
	}
	return encoded
}

// kept is the relay's side of [common].
func (v inventory) kept(keep []byte) *snapshot.Snapshot {
	var kept []*snapshot.Resource
	for i, r := range v {
		if i/8 < len(keep) && keep[i/8]&(1<<(i%8)) != 0 {
			kept = append(kept, r)
		}
	}
	return new(snapshot.Snapshot).Apply(kept, nil)
}

// common returns the part of s that an encoded inventory has too, and a bit for
// each of the inventory's entries that is in it.
func common(s *snapshot.Snapshot, encoded []byte) (shared *snapshot.Snapshot, keep []byte) {
	if len(encoded) == 0 {
		return &snapshot.Snapshot{}, nil
	}
	lacking := map[fingerprint]snapshot.Ref{}
	for r := range resourcesOf(s) {
		lacking[fingerprintOf(r)] = r.Ref()
	}
	const size = len(fingerprint{})
	keep = make([]byte, len(encoded)/size/8+1)
	for i := range len(encoded) / size {
		f := fingerprint(encoded[i*size:])
		if _, ok := lacking[f]; ok {
			keep[i/8] |= 1 << (i % 8)
			delete(lacking, f)
		}
	}
	remove := make([]snapshot.Ref, 0, len(lacking))
	for _, ref := range lacking {
		remove = append(remove, ref)
	}
	return s.Apply(nil, remove), keep
}
