package tenancy

import (
	"cmp"
	"time"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// maxMembers keeps a group within etcd's 1.5 MiB. A member takes up to 187 bytes of
// its status, which leaves over 600 KiB for the template, annotations and the rest.
const maxMembers = 5_000

// ReasonMemberLimit is that of a member for which its group has no room.
const ReasonMemberLimit = "MemberLimitExceeded"

// Applicant is a member of a group.
type Applicant struct {
	Group   string
	Created time.Time
	// Serving wins a tie: creation times are in whole seconds, and a newcomer must not displace a proxy.
	Serving bool
}

type applicant struct {
	Applicant
	id fleet.ID
}

func byPrecedence(a, b applicant) int {
	rank := func(one applicant) int {
		if one.Serving {
			return 0
		}
		return 1
	}
	return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.id.Name, b.id.Name), cmp.Compare(a.id.Kind, b.id.Kind))
}

// newest returns the applicants that older ones leave no room for.
func newest[G comparable](
	applicants *graph.Collection[fleet.ID, Applicant], groupOf func(fleet.ID, Applicant) G, capacities *graph.Collection[G, int],
) *graph.Collection[fleet.ID, struct{}] {
	named := graph.Map(applicants, graph.Same, func(_ *graph.Reader, id fleet.ID, a Applicant) (applicant, bool) { return applicant{a, id}, true })
	return graph.Surplus(named, capacities, func(id fleet.ID, a applicant) (G, int) { return groupOf(id, a.Applicant), 1 }, byPrecedence)
}

// LimitMembers returns the fault of each member that is past the limit of its group.
func LimitMembers[V any](groups *graph.Collection[frontend.Name, V], members *graph.Collection[fleet.ID, Applicant]) *graph.Collection[fleet.ID, status.Fault] {
	groupOf := func(id fleet.ID, a Applicant) frontend.Name {
		return frontend.Name{Namespace: id.Namespace, Name: a.Group}
	}
	capacities := graph.Map(groups, graph.Same, func(*graph.Reader, frontend.Name, V) (int, bool) { return maxMembers, true })
	return graph.Map(newest(members, groupOf, capacities), graph.Same, func(r *graph.Reader, id fleet.ID, _ struct{}) (status.Fault, bool) {
		return status.Faultf(ReasonMemberLimit,
			"metadata.labels: LBServiceGroup %s has reached the limit of %d members with older ones; name another group",
			groupOf(id, members.Need(r, id)), maxMembers), true
	})
}
