package mesh

import (
	"net/netip"

	"k8s.io/apimachinery/pkg/api/meta"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// member is a NodeGroup as its Mesh's status needs it.
type member struct {
	name                 frontend.Name
	mesh                 frontend.Name
	zone                 string
	public               []netip.AddrPort
	own, programmed      bool
	available, connected int32
	unready              status.Fault
}

type members = graph.Index[frontend.Name, frontend.Name, member]

func reportGroups(
	b *frontend.Builder, objects *graph.Collection[frontend.Name, *meshv1.NodeGroup], groups *graph.Collection[fleet.ID, *group],
	t trust, states *graph.Collection[fleet.ID, frontend.State], ledger *status.Ledger,
) *members {
	idOf := func(object *meshv1.NodeGroup) fleet.ID {
		return fleet.ID{Kind: groupKind, Namespace: object.Namespace, Name: object.Name}
	}
	reports := frontend.Report(b, objects, status.Shape[*meshv1.NodeGroup, meshv1.NodeGroupStatus]{
		Status: func(g *meshv1.NodeGroup) *meshv1.NodeGroupStatus { return &g.Status },
		Common: func(s *meshv1.NodeGroupStatus) *pennantv1.Status { return &s.Status },
	}.Counting(ledger, func(s *meshv1.NodeGroupStatus) (*int64, *string) { return &s.SnapshotVersion, &s.SnapshotHash }), func(r *graph.Reader, object *meshv1.NodeGroup) meshv1.NodeGroupStatus {
		g, stored := groups.Need(r, idOf(object)), &object.Status
		if g == nil {
			return *stored // it is waiting
		}
		last := meta.FindStatusCondition(stored.Conditions, pennantv1.ConditionProgrammed)
		state := states.Need(r, idOf(object)).Given(stored.FleetStatus, stored.Conditions, last != nil && last.ObservedGeneration == object.Generation)
		var uncertified, hidden status.Fault
		if _, trusted := t.circles.Get(r, g.mesh); !trusted {
			uncertified = status.Faultf("NoCertificate", "Mesh %s has no certificate for its gateways", g.mesh)
		}
		if exposureOf(&object.Spec) != nil && len(g.public) == 0 {
			hidden = status.Faultf("NoPublicAddress", "spec.cluster.service: peers need an externalURL, a load balancer's IP address or a cluster IP that is not private")
		}
		return meshv1.NodeGroupStatus{FleetStatus: state.FleetStatus, Status: status.Of(unsupportedInGroup(&object.Spec, specPath),
			status.Condition(pennantv1.ConditionAccepted, g.fault),
			status.Condition(pennantv1.ConditionProgrammed, state.Resources, state.Programmed),
			status.Condition(pennantv1.ConditionReady, g.fault, uncertified, state.Resources, state.Ready, hidden))}
	})
	all := graph.Map(reports, graph.Deep, func(r *graph.Reader, name frontend.Name, report status.Report[*meshv1.NodeGroup, meshv1.NodeGroupStatus]) (member, bool) {
		g, s := groups.Need(r, idOf(report.Object)), &report.Status
		if g == nil || !g.joined {
			return member{}, false
		}
		return member{
			name: name, mesh: g.mesh, zone: g.zone, public: g.public, available: s.AvailableReplicas, connected: s.ConnectedProxies,
			own:        report.Object.Labels[provision.OwnerKindLabel] == "mesh",
			programmed: !status.FaultOf(s.Conditions, pennantv1.ConditionProgrammed).Exists(), unready: status.FaultOf(s.Conditions, pennantv1.ConditionReady),
		}, true
	})
	return graph.NewIndex(all, func(_ frontend.Name, m member) []frontend.Name { return []frontend.Name{m.mesh} })
}
