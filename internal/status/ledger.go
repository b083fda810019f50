package status

import (
	"maps"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/snapshot"
)

// Slot is where a fleet's counter is stored. The zero value is nowhere.
type Slot struct {
	Object types.NamespacedName
	Key    string
	// Vacant drops the counter of a member that still exists.
	Vacant bool
}

const ownKey = "fleet"

// OwnSlot is in the object that a fleet is named after.
func OwnSlot(id fleet.ID) Slot {
	return Slot{Object: types.NamespacedName{Namespace: id.Namespace, Name: id.Name}, Key: ownKey}
}

func (s Slot) place() Slot { return Slot{Object: s.Object, Key: s.Key} }

// Version is a stored counter and the hash of the snapshot that it names.
type Version struct {
	Counter int64
	Hash    string
}

// Ledger counts the snapshots that this replica publishes, so that a [Writer]
// can store the counters behind the publish and in batches.
type Ledger struct {
	changed func(object types.NamespacedName)

	mu      sync.Mutex
	slots   map[fleet.ID]Slot
	holders map[Slot]fleet.ID
	tallies map[types.NamespacedName]map[string]tally
	runs    uint64
}

// tally is what has been published for one slot.
type tally struct {
	run       uint64 // snapshots can be compared only within one stay of a fleet in the slot
	snapshots int64  // 0 while the fleet has nothing to serve
	hash      snapshot.Hash
	vacant    bool
}

// NewLedger returns an empty ledger.
func NewLedger() *Ledger {
	return &Ledger{slots: map[fleet.ID]Slot{}, holders: map[Slot]fleet.ID{}, tallies: map[types.NamespacedName]map[string]tally{}}
}

// Record notes that a fleet counts in slot, and that it has published a
// snapshot, unless that is nil. The zero slot removes the fleet.
func (l *Ledger) Record(id fleet.ID, slot Slot, published *snapshot.Snapshot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if left, known := l.slots[id]; known && left != slot {
		delete(l.slots, id)
		delete(l.holders, left.place())
		delete(l.tallies[left.Object], left.Key)
		if len(l.tallies[left.Object]) == 0 {
			delete(l.tallies, left.Object)
		}
		l.changed(left.Object)
	}
	if slot == (Slot{}) {
		return
	}
	if l.tallies[slot.Object] == nil {
		l.tallies[slot.Object] = map[string]tally{}
	}
	t, known := l.tallies[slot.Object][slot.Key]
	if !known || l.holders[slot.place()] != id {
		delete(l.slots, l.holders[slot.place()]) // its leaving may be recorded later
		l.runs++
		t, l.slots[id], l.holders[slot.place()] = tally{run: l.runs, vacant: slot.Vacant}, slot, id
	}
	if published != nil && !slot.Vacant && (t.snapshots == 0 || t.hash != published.Hash()) {
		t.snapshots, t.hash = t.snapshots+1, published.Hash()
		l.changed(slot.Object)
	}
	l.tallies[slot.Object][slot.Key] = t
}

func (l *Ledger) read(object types.NamespacedName) map[string]tally {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.tallies[object])
}

// entry is a stored version, and the tally that it covers.
type entry struct {
	Version
	covers tally
}

// advance returns the entries to store, given those that this term stored last.
// inherited says that a stored version is not this term's own.
func advance(tallies map[string]tally, stored map[string]Version, last map[string]entry) (next map[string]entry, inherited bool) {
	next = make(map[string]entry, len(tallies))
	for key, t := range tallies {
		version, isStored := stored[key]
		own, isOwn := last[key]
		isOwn = isOwn && own.covers.run == t.run
		if isOwn && version.Counter < own.Counter {
			version, isStored = own.Version, true // a counter never falls, whoever edits status
		}
		isOwn = isOwn && version == own.Version
		inherited = inherited || isStored && !isOwn

		switch hash := t.hash.String(); {
		case t.vacant, t.snapshots == 0 && !isStored:
			continue
		case t.snapshots == 0:
		case isOwn && own.covers.snapshots > 0:
			version = Version{version.Counter + t.snapshots - own.covers.snapshots, hash}
		case version.Hash != hash:
			version = Version{version.Counter + 1, hash}
		}
		next[key] = entry{version, t}
	}
	return next, inherited
}
