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
	tally := tallyMembers(all, summaries)
	members := tally(func(summary) bool { return true })
	followers := tally(func(m summary) bool { return m.followsTemplate })
	misled := tally(func(m summary) bool { return m.followsTemplate && m.template.Exists() })
	unprogrammed := tally(func(m summary) bool { return m.programmed.Exists() })
	unready := tally(func(m summary) bool { return m.ready.Exists() })

	frontend.Report(b, objects, status.Shape[*epicv1.LBServiceGroup, epicv1.LBServiceGroupStatus]{
		Status: func(g *epicv1.LBServiceGroup) *epicv1.LBServiceGroupStatus { return &g.Status },
		Common: func(s *epicv1.LBServiceGroupStatus) *pennantv1.Status { return &s.Status },
		Ledger: ledger, Versions: versionsOf, SetVersions: setVersions,
		Members: status.Members{Kinds: []source.Object{&epicv1.LoadBalancer{}, &epicv1.GWProxy{}}, Label: epicv1.GroupLabel},
	}, func(r *graph.Reader, g *epicv1.LBServiceGroup) epicv1.LBServiceGroupStatus {
		name := source.NameOf(g)
		of := func(tallies *graph.Collection[frontend.Name, memberTally]) memberTally {
			t, _ := tallies.Get(r, name)
			return t
		}
		accepted := of(misled).First.template
		if of(followers).Count == 0 {
			accepted = sampleFault(r, name)
		}
		size, notProgrammed, notReady := of(members).Count, of(unprogrammed), of(unready)
		return epicv1.LBServiceGroupStatus{
			Status: status.Of(nil,
				status.Condition(pennantv1.ConditionAccepted, accepted),
				status.Condition(pennantv1.ConditionProgrammed, sumUp(size, "MembersNotProgrammed", notProgrammed, notProgrammed.First.programmed)),
				status.Condition(pennantv1.ConditionReady, accepted, sumUp(size, "MembersNotReady", notReady, notReady.First.ready))),
			ObservedGeneration: g.Generation,
			Members:            int32(size),
			ReadyMembers:       int32(size - notReady.Count),
		}
	})
}

type memberTally = graph.Tally[summary]

// tallyMembers returns a function that counts those of each group's members
// that match. No group is listed, so one member's change does not cost the others.
func tallyMembers(
	all *graph.Collection[fleet.ID, member], summaries *graph.Collection[fleet.ID, summary],
) func(match func(summary) bool) *graph.Collection[frontend.Name, memberTally] {
	// With its group in the key, a member that has no summary yet makes that group wait.
	type membership struct {
		group  frontend.Name
		member fleet.ID
	}
	memberships := graph.FlatMap(all, graph.Same, func(_ *graph.Reader, id fleet.ID, m member) map[membership]struct{} {
		return map[membership]struct{}{{m.group, id}: {}}
	})
	byGroup := graph.Map(memberships, graph.Same, func(r *graph.Reader, m membership, _ struct{}) (summary, bool) {
		return summaries.Need(r, m.member), true
	})
	return func(match func(summary) bool) *graph.Collection[frontend.Name, memberTally] {
		return graph.Count(byGroup, func(m membership) frontend.Name { return m.group }, match, func(a, b summary) int {
			return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.kind, b.kind))
		})
	}
}

// sumUp counts the members that have a fault, and quotes that of the first.
func sumUp(members int, reason string, faulty memberTally, first status.Fault) status.Fault {
	switch {
	case members == 0:
		// Or a group that is applied with its members would be Ready just before they arrive.
		return status.Faultf("NoMembers", "no LoadBalancer or GWProxy has the label %s with this group's name", epicv1.GroupLabel)
	case faulty.Count == 0:
		return status.Fault{}
	}
	return status.Faultf(reason, "%d of %d members, such as %s: %s", faulty.Count, members, faulty.First.name, first.Message)
}
