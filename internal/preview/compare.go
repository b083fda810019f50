package preview

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/snapshot"
)

func compareFleets(before, after state) (fleets []Fleet, _ error) {
	// Every fleet has an outlook, and so has a kind that only runs Pods for one.
	for id := range keysOfEither(before.outlooks, after.outlooks) {
		f, err := compareFleet(id, before, after)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", id, err)
		}
		if f.Action != Changed || len(f.Changes) > 0 {
			fleets = append(fleets, f)
		}
	}
	slices.SortFunc(fleets, func(a, b Fleet) int { return cmp.Compare(a.ID, b.ID) })
	return fleets, nil
}

func compareFleet(id fleet.ID, before, after state) (f Fleet, err error) {
	was, existed := before.outlooks[id]
	will, exists := after.outlooks[id]
	f = Fleet{ID: id.String(), Action: actionOf(existed, exists), Before: hashOf(before.snapshots[id]), After: hashOf(after.snapshots[id])}
	if exists { // or else its proxies are sent nothing, not even removals
		f.Changes, err = compareSnapshots(before.snapshots[id], after.snapshots[id])
	}
	if existed && exists {
		f.Changes = append(f.Changes, compareObjects(was, will)...)
	}
	if effect := effectOnPods(was, will, exists); effect != (Effect{}) {
		f.Changes = append(f.Changes, Change{Name: "Pods", Action: f.Action, Effect: effect})
	}
	return f, err
}

func compareSnapshots(before, after *snapshot.Snapshot) (changes []Change, _ error) {
	for _, t := range snapshot.Types() {
		for was, will := range before.Diff(after, t) {
			change, err := compareResources(was, will)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", change.Name, err)
			}
			changes = append(changes, change)
		}
	}
	slices.SortFunc(changes, byName)
	return changes, nil
}

func compareResources(before, after *snapshot.Resource) (c Change, err error) {
	ref := cmp.Or(before, after).Ref()
	c = Change{Name: ref.String(), Action: actionOf(before != nil, after != nil)}
	if c.Effect, err = effectOf(before, after); err != nil || ref.Type == snapshot.Secret {
		return c, err
	}
	if c.Before, err = shown(before); err == nil {
		c.After, err = shown(after)
	}
	return c, err
}

func shown(resource *snapshot.Resource) (json.RawMessage, error) {
	if resource == nil {
		return nil, nil
	}
	return envoy.RedactedJSON(resource)
}

func compareObjects(before, after provision.Outlook) (changes []Change) {
	if after.Objects == nil {
		return nil
	}
	for name := range keysOfEither(before.Objects, after.Objects) {
		was, existed := before.Objects[name]
		will, exists := after.Objects[name]
		if existed != exists || was != will {
			// With no earlier plan, the object may be there all the same.
			changes = append(changes, Change{Name: name, Action: actionOf(existed || before.Objects == nil && before.Pods != "", exists)})
		}
	}
	slices.SortFunc(changes, byName)
	return changes
}

func keysOfEither[K comparable, V any](a, b map[K]V) map[K]V {
	either := map[K]V{}
	maps.Copy(either, a)
	maps.Copy(either, b)
	return either
}

func actionOf(existed, exists bool) Action {
	switch {
	case !existed:
		return Added
	case !exists:
		return Removed
	default:
		return Changed
	}
}

func hashOf(s *snapshot.Snapshot) string {
	if s == nil {
		return ""
	}
	return s.Hash().String()
}

func byName(a, b Change) int { return cmp.Compare(a.Name, b.Name) }
