package maistra

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

type (
	rollStatus   = maistrav1.ServiceMeshMemberRollStatus
	memberStatus = maistrav1.ServiceMeshMemberStatus
)

func reportRolls(b *frontend.Builder, o objects, tenants *tenants, m membership) {
	frontend.Report(b, o.rolls, status.Shape[*maistrav1.ServiceMeshMemberRoll, rollStatus]{
		Status: func(ro *maistrav1.ServiceMeshMemberRoll) *rollStatus { return &ro.Status },
		Common: func(s *rollStatus) *pennantv1.Status { return &s.Status },
		Lists:  stampMembers,
	}, func(r *graph.Reader, object *maistrav1.ServiceMeshMemberRoll) rollStatus {
		s := rollStatus{ObservedGeneration: object.Generation}
		ro, err := readRoll(object)
		tenant, hasPlane := tenants.Get(r, object.Namespace)
		var invalid, planeless status.Fault
		switch {
		case object.Name != maistrav1.DefaultName:
			invalid = status.Faultf("ErrInvalidName", "metadata.name: a roll must be named %s", maistrav1.DefaultName)
		case err != nil:
			invalid = status.Faultf("ReconcileError", "%v", err)
		}
		standings := map[string]status.Fault{}
		absent := status.Faultf("NamespaceNotExists", "the namespace does not exist")
		if !hasPlane {
			planeless = status.Faultf(reasonNoPlane, "this namespace has no control plane that is in service")
			absent = planeless
		}
		if object.Name == maistrav1.DefaultName {
			for _, name := range ro.names {
				standings[name] = absent
			}
			if hasPlane {
				s.MeshGeneration, s.MeshReconciledVersion = tenant.generation, tenant.reconciledVersion()
				s.TerminatingMembers = addSeats(standings, m.byPlane.List(r, ro.plane, bySeatName), ro.plane)
			}
			delete(standings, ro.plane) // it is in its mesh without being a member
		}
		pending := listMembers(&s, standings)
		s.Status = status.Of(nil,
			status.Condition(pennantv1.ConditionAccepted, invalid),
			because("Configured", status.Condition(pennantv1.ConditionReady, invalid, planeless, pending)))
		return s
	})
}

// addSeats returns those that are leaving.
func addSeats(standings map[string]status.Fault, seats []seat, plane string) (leaving []string) {
	for _, s := range seats {
		wanted := slices.Contains(s.suitors, plane)
		if wanted {
			standings[s.name] = s.standing(plane)
		}
		if s.name != plane && s.labelled == plane && (!wanted || s.terminating) {
			leaving = append(leaving, s.name)
		}
	}
	return leaving
}

func listMembers(s *rollStatus, standings map[string]status.Fault) (pending status.Fault) {
	s.Members = slices.Sorted(maps.Keys(standings))
	for _, name := range s.Members {
		fault := standings[name]
		s.MemberStatuses = append(s.MemberStatuses, maistrav1.MemberStatus{Namespace: name, Conditions: []metav1.Condition{status.Condition(maistrav1.ConditionReconciled, fault)}})
		switch {
		case !fault.Exists():
			s.ConfiguredMembers = append(s.ConfiguredMembers, name)
		case !slices.Contains(s.TerminatingMembers, name):
			s.PendingMembers, pending = append(s.PendingMembers, name), cmp.Or(pending, under("ReconcileError", fault.At(name)))
		}
	}
	s.Annotations = map[string]string{"configuredMemberCount": fmt.Sprintf("%d/%d", len(s.ConfiguredMembers), len(s.Members))}
	return pending
}

func stampMembers(want, stored *rollStatus, stamp status.Stamper) {
	before := make(map[string][]metav1.Condition, len(stored.MemberStatuses))
	for _, member := range stored.MemberStatuses {
		before[member.Namespace] = member.Conditions
	}
	want.Conditions, want.MemberStatuses = stamp(want.Conditions, stored.Conditions), slices.Clone(want.MemberStatuses)
	for i, member := range want.MemberStatuses {
		want.MemberStatuses[i].Conditions = stamp(member.Conditions, before[member.Namespace])
	}
}

func reportMembers(b *frontend.Builder, o objects, tenants *tenants, m membership) {
	frontend.Report(b, o.members, status.Shape[*maistrav1.ServiceMeshMember, memberStatus]{
		Status: func(member *maistrav1.ServiceMeshMember) *memberStatus { return &member.Status },
		Common: func(s *memberStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, object *maistrav1.ServiceMeshMember) memberStatus {
		ref := object.Spec.ControlPlaneRef
		s := memberStatus{ObservedGeneration: object.Generation, Annotations: map[string]string{"controlPlaneRef": ref.Namespace + "/" + ref.Name}}
		var invalid status.Fault
		if object.Name != maistrav1.DefaultName {
			invalid = status.Faultf(reasonInvalidName, "metadata.name: a member must be named %s", maistrav1.DefaultName)
		}
		fault := status.Faultf(reasonTerminating, "it was made for a roll that no longer has this namespace")
		if place, exists := m.seats.Get(r, frontend.Name{Name: object.Namespace}); exists && (place.joined || slices.Contains(place.suitors, ref.Namespace)) {
			fault = place.standing(ref.Namespace)
		}
		if tenant, exists := tenants.Get(r, ref.Namespace); exists && tenant.owner.Name == ref.Name {
			s.MeshGeneration, s.MeshReconciledVersion = tenant.generation, tenant.reconciledVersion()
		}
		s.Status = status.Of(nil,
			status.Condition(pennantv1.ConditionAccepted, invalid),
			status.Condition(maistrav1.ConditionReconciled, invalid, fault),
			status.Condition(pennantv1.ConditionReady, invalid, fault))
		return s
	})
}
