package epic

import (
	"cmp"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

func reportGroups(
	b *frontend.Builder, objects *graph.Collection[frontend.Name, *epicv1.LBServiceGroup],
	sampleFault func(*graph.Reader, frontend.Name) status.Fault,
	all *graph.Collection[fleet.ID, member], summaries *graph.Collection[fleet.ID, summary], ledger *status.Ledger,
) {
	type membership struct {
		group  frontend.Name
		member fleet.ID
	}
	byGroup := graph.NewIndex(
		graph.Map(all, graph.Same, func(_ *graph.Reader, id fleet.ID, m member) (membership, bool) { return membership{m.group, id}, true }),
		func(_ fleet.ID, m membership) []frontend.Name { return []frontend.Name{m.group} })
	byName := func(a, b membership) int {
		return cmp.Or(cmp.Compare(a.member.Name, b.member.Name), cmp.Compare(a.member.Kind, b.member.Kind))
	}
	frontend.Report(b, objects, status.Shape[*epicv1.LBServiceGroup, epicv1.LBServiceGroupStatus]{
		Status: func(g *epicv1.LBServiceGroup) *epicv1.LBServiceGroupStatus { return &g.Status },
		Common: func(s *epicv1.LBServiceGroupStatus) *pennantv1.Status { return &s.Status },
		Ledger: ledger, Versions: versionsOf, SetVersions: setVersions,
		Members: status.Members{Kinds: []source.Object{&epicv1.LoadBalancer{}, &epicv1.GWProxy{}}, Label: epicv1.GroupLabel},
	}, func(r *graph.Reader, g *epicv1.LBServiceGroup) epicv1.LBServiceGroupStatus {
		var members []summary
		for _, m := range byGroup.List(r, source.NameOf(g), byName) {
			members = append(members, summaries.Need(r, m.member))
		}
		var accepted status.Fault
		var followed bool
		for _, m := range members {
			if m.followsTemplate {
				accepted, followed = cmp.Or(accepted, m.template), true
			}
		}
		if !followed {
			accepted = sampleFault(r, source.NameOf(g))
		}
		_, programmed := sumUp(members, "MembersNotProgrammed", func(m summary) status.Fault { return m.programmed })
		unready, ready := sumUp(members, "MembersNotReady", func(m summary) status.Fault { return m.ready })
		return epicv1.LBServiceGroupStatus{
			Status: status.Of(nil,
				status.Condition(pennantv1.ConditionAccepted, accepted),
				status.Condition(pennantv1.ConditionProgrammed, programmed),
				status.Condition(pennantv1.ConditionReady, accepted, ready)),
			ObservedGeneration: g.Generation,
			Members:            int32(len(members)),
			ReadyMembers:       int32(len(members) - unready),
		}
	})
}

// sumUp counts the members that have a fault, and quotes the first.
func sumUp(members []summary, reason string, faultOf func(summary) status.Fault) (count int, fault status.Fault) {
	if len(members) == 0 {
		// Or a group that is applied with its members would be Ready just before they arrive.
		return 0, status.Faultf("NoMembers", "no LoadBalancer or GWProxy has the label %s with this group's name", epicv1.GroupLabel)
	}
	var first summary
	for _, m := range members {
		if faultOf(m).Exists() {
			if count++; count == 1 {
				first = m
			}
		}
	}
	if count > 0 {
		fault = status.Faultf(reason, "%d of %d members, such as %s: %s", count, len(members), first.name, faultOf(first).Message)
	}
	return count, fault
}
