package status

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/snapshot"
)

func TestAdvance(t *testing.T) {
	a, b := snapshot.Hash{0xa}, snapshot.Hash{0xb}
	at := func(counter int64, hash snapshot.Hash) Version { return Version{counter, hash.String()} }
	wrote := entry{at(7, a), tally{run: 1, snapshots: 3, hash: a}}
	for name, c := range map[string]struct {
		now       tally
		stored    Version
		last      entry
		want      Version
		inherited bool
	}{
		"a new member starts at 1":           {now: tally{run: 1, snapshots: 4, hash: a}, want: at(1, a)},
		"nothing to serve, nothing to count": {now: tally{run: 1}},
		"nothing to serve keeps the counter": {now: tally{run: 1}, stored: at(7, a), want: at(7, a), inherited: true},
		"a vacant slot loses it":             {now: tally{run: 1, vacant: true}, stored: at(7, a), inherited: true},
		"a new leader that agrees":           {now: tally{run: 1, snapshots: 9, hash: a}, stored: at(7, a), want: at(7, a), inherited: true},
		"a new leader that differs":          {now: tally{run: 1, snapshots: 9, hash: b}, stored: at(7, a), want: at(8, b), inherited: true},
		"a counter stored without a hash":    {now: tally{run: 1, snapshots: 1, hash: a}, stored: Version{Counter: 40}, want: at(41, a), inherited: true},
		"no change":                          {now: tally{run: 1, snapshots: 3, hash: a}, stored: at(7, a), last: wrote, want: at(7, a)},
		"a batch":                            {now: tally{run: 1, snapshots: 8, hash: b}, stored: at(7, a), last: wrote, want: at(12, b)},
		"there and back in one batch":        {now: tally{run: 1, snapshots: 5, hash: a}, stored: at(7, a), last: wrote, want: at(9, a)},
		"an uncertain write had been stored": {now: tally{run: 1, snapshots: 8, hash: b}, stored: at(12, b), last: wrote, want: at(12, b), inherited: true},
		"status was wiped":                   {now: tally{run: 1, snapshots: 4, hash: b}, last: wrote, want: at(8, b)},
		"the member left and came back":      {now: tally{run: 2, snapshots: 1, hash: b}, stored: at(7, a), last: wrote, want: at(8, b), inherited: true},
		"the first snapshot after a hold": {
			now: tally{run: 1, snapshots: 1, hash: a}, stored: at(7, a), last: entry{at(7, a), tally{run: 1}}, want: at(7, a),
		},
	} {
		t.Run(name, func(t *testing.T) {
			stored, last := map[string]Version{"deleted": at(3, b)}, map[string]entry{}
			if c.stored != (Version{}) {
				stored["m"] = c.stored
			}
			if c.last != (entry{}) {
				last["m"] = c.last
			}
			next, inherited := advance(map[string]tally{"m": c.now}, stored, last)
			if _, kept := next["deleted"]; kept || next["m"].Version != c.want || inherited != c.inherited {
				t.Errorf("got %v and inherited=%v, want only m at %v and %v", next, inherited, c.want, c.inherited)
			}
		})
	}
}

func TestASlotPassesFromOneFleetToAnother(t *testing.T) {
	l, slot := NewLedger(), Slot{Object: types.NamespacedName{Name: "group"}, Key: "web"}
	l.changed = func(types.NamespacedName) {}
	leaving, coming := fleet.ID{Kind: "a", Name: "web"}, fleet.ID{Kind: "b", Name: "web"}
	l.Record(leaving, Slot{slot.Object, slot.Key, true}, &snapshot.Snapshot{})
	l.Record(coming, slot, &snapshot.Snapshot{})
	l.Record(leaving, Slot{}, nil)
	if got := l.read(slot.Object)["web"]; got.snapshots != 1 {
		t.Errorf("the fleet that came has %+v", got)
	}
	if l.Record(coming, Slot{}, nil); len(l.read(slot.Object)) > 0 {
		t.Error("the slot outlasts both")
	}
}
