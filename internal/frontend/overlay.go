package frontend

import (
	"slices"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/snapshot"
)

// overlays remembers the last snapshot of each fleet that has a base, and what it was made of. That
// changes no result, but an endpoint's change then costs each of a thousand fleets next to nothing.
type overlays map[fleet.ID]overlay

type overlay struct{ base, own, result *snapshot.Snapshot }

// over returns base with a fleet's own few resources laid over it.
func (all overlays) over(id fleet.ID, base, own *snapshot.Snapshot) *snapshot.Snapshot {
	last := all[id]
	result, ok := last.result.Rebase(last.base, base)
	if !ok || last.own != own || own.Len(snapshot.Endpoint) > 0 {
		var put []*snapshot.Resource
		for _, t := range snapshot.Types() {
			put = slices.AppendSeq(put, own.All(t))
		}
		result = base.Apply(put, nil)
	}
	all[id] = overlay{base, own, result}
	return result
}
