package epic

import (
	"cmp"
	"context"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/epic/internal/lbtemplate"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// groupTemplate names one template of one group.
type groupTemplate struct {
	group    frontend.Name
	revision string
}

// checkTemplates tries each group's template on a sample member, for the sake
// of groups that no member follows yet.
func checkTemplates(groups *graph.Collection[frontend.Name, group], policy endpoints.Policy) func(*graph.Reader, frontend.Name) status.Fault {
	contents := graph.FlatMap(groups, graph.Same, func(_ *graph.Reader, name frontend.Name, g group) map[groupTemplate]string {
		if g.template.Name == revision.BuiltIn {
			return nil
		}
		return map[groupTemplate]string{{name, g.template.Name}: g.template.Content}
	})
	faults := graph.Background(contents, graph.Same,
		func(key groupTemplate, _ string) lane { return laneOf(key.group) },
		func(_ context.Context, key groupTemplate, content string) status.Fault {
			template, err := compile(key.group.Namespace, content)
			if err == nil {
				err = trySamples(template, frontend.Name{Namespace: key.group.Namespace, Name: "sample"}, policy)
			}
			return templateFault("LBServiceGroup", key.group, err)
		})
	return func(r *graph.Reader, name frontend.Name) status.Fault {
		g, _ := groups.Get(r, name)
		fault, _ := faults.Get(r, groupTemplate{name, g.template.Name})
		return fault
	}
}

// trySamples passes a template that suits either kind of member. References are
// left to real members: a fixed route may name one of their clusters.
func trySamples(template *lbtemplate.Template, name frontend.Name, policy endpoints.Policy) error {
	balancer := &recipe{LastGood: epicv1.LastGood{Forwarding: epicv1.Forwarding{
		DisplayName: "sample", UpstreamClusters: []string{"sample"}, PublicPorts: []epicv1.PublicPort{{Protocol: "TCP", Port: 80}},
	}}}
	_, err := template.Config(bind(template, name, balancer, policy).member)
	if err == nil {
		return nil
	}
	parent := epicv1.ParentRef{ObjectRef: epicv1.ObjectRef{Name: name.Name}}
	route := &epicv1.GWRoute{Spec: epicv1.GWRouteSpec{HTTP: &epicv1.HTTPRouteSpec{
		ParentRefs: []epicv1.ParentRef{parent},
		Rules: []epicv1.HTTPRouteRule{{
			Matches:     []epicv1.HTTPRouteMatch{{Path: &epicv1.HTTPPathMatch{Type: new(epicv1.MatchPathPrefix), Value: new("/")}}},
			BackendRefs: []epicv1.HTTPBackendRef{{BackendRef: epicv1.BackendRef{ObjectRef: parent.ObjectRef, Weight: new(int32(1))}}},
		}},
	}}}
	proxy := &recipe{LastGood: epicv1.LastGood{Listeners: []epicv1.Listener{{Name: "sample", Protocol: "HTTP", Port: 80}}}}
	if _, asProxy := template.Config(bind(template, name, proxy, policy).withRoutes(proxy.Listeners, []*epicv1.GWRoute{route}).member); asProxy == nil {
		return nil
	}
	return err
}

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

func versionsOf(s *epicv1.LBServiceGroupStatus) map[string]status.Version {
	versions := make(map[string]status.Version, len(s.ProxySnapshotVersions))
	for name, counter := range s.ProxySnapshotVersions {
		versions[name] = status.Version{Counter: counter, Hash: s.ProxySnapshotHashes[name]}
	}
	return versions
}

func setVersions(s *epicv1.LBServiceGroupStatus, versions map[string]status.Version) {
	s.ProxySnapshotVersions, s.ProxySnapshotHashes = make(map[string]int64, len(versions)), make(map[string]string, len(versions))
	for name, version := range versions {
		s.ProxySnapshotVersions[name], s.ProxySnapshotHashes[name] = version.Counter, version.Hash
	}
}
