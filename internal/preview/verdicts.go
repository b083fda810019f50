package preview

import (
	"maps"
	"slices"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/status"
)

var notWatched = status.Faultf("NotWatched", "has no effect: the replica does not watch this kind, as its front end is off or its CRD is not Pennant's")

// compareVerdicts leaves as faults only those that the change causes. proposed
// has the label of each object of the request, or none if that is not watched.
func compareVerdicts(before, after map[string]frontend.Verdict, proposed []string) (verdicts []frontend.Verdict, others []Bystander) {
	unlisted := maps.Clone(after)
	for _, object := range proposed {
		verdict := after[object]
		if object == "" {
			verdict.Warnings = []status.Fault{notWatched}
		}
		var standing []status.Fault
		verdict.Faults, standing = split(faultsOf(verdict), faultsOf(before[object]))
		for _, fault := range standing {
			verdict.Warnings = append(slices.Clip(verdict.Warnings), status.Faultf(fault.Reason, "%s (as it is now)", fault.Message))
		}
		verdicts = append(verdicts, verdict)
		delete(unlisted, object)
	}
	for _, object := range slices.Sorted(maps.Keys(unlisted)) {
		var news frontend.Verdict
		news.Faults, _ = split(faultsOf(after[object]), faultsOf(before[object]))
		news.Warnings, _ = split(after[object].Warnings, before[object].Warnings)
		if len(news.Faults)+len(news.Warnings) > 0 {
			others = append(others, Bystander{object, news})
		}
	}
	return verdicts, others
}

// faultsOf counts a fallback, or a spec that will not be served could pass for no change.
func faultsOf(verdict frontend.Verdict) []status.Fault {
	if verdict.Fallback.Exists() {
		return append(slices.Clip(verdict.Faults), verdict.Fallback)
	}
	return verdict.Faults
}

func split(faults, earlier []status.Fault) (fresh, standing []status.Fault) {
	for _, fault := range faults {
		if slices.Contains(earlier, fault) {
			standing = append(standing, fault)
		} else {
			fresh = append(fresh, fault)
		}
	}
	return fresh, standing
}
