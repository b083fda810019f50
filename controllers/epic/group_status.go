package epic

import (
	"cmp"
	"context"
	"reflect"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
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
		if g.template.Name == "" {
			return nil
		}
		return map[groupTemplate]string{{name, g.template.Name}: g.template.Content}
	})
	faults := graph.Background(contents, graph.Same,
		func(key groupTemplate, _ string) lane { return laneOf(key.group) },
		func(_ context.Context, key groupTemplate, content string) status.Fault {
			template, err := compile(key.group.Namespace, content)
			if err == nil {
				sample := &recipe{LastGood: epicv1.LastGood{Forwarding: epicv1.Forwarding{
					DisplayName: "sample", UpstreamClusters: []string{"sample"}, PublicPorts: []epicv1.PublicPort{{Protocol: "TCP", Port: 80}},
				}}}
				// References are left to real members: a fixed route may name one of their clusters.
				_, err = template.Config(bind(template, frontend.Name{Namespace: key.group.Namespace, Name: "sample"}, sample, policy).member)
			}
			return templateFault("LBServiceGroup", key.group, err)
		})
	return func(r *graph.Reader, name frontend.Name) status.Fault {
		g, _ := groups.Get(r, name)
		fault, _ := faults.Get(r, groupTemplate{name, g.template.Name})
		return fault
	}
}

func reportGroups(
	b *frontend.Builder, objects *graph.Collection[frontend.Name, *epicv1.LBServiceGroup],
	sampleFault func(*graph.Reader, frontend.Name) status.Fault,
	all *graph.Collection[fleet.ID, member], summaries *graph.Collection[frontend.Name, summary], ledger *status.Ledger,
) {
	byGroup := graph.NewIndex(
		graph.Map(all, graph.Same, func(_ *graph.Reader, _ fleet.ID, m member) (status.Slot, bool) { return m.slot(), true }),
		func(_ fleet.ID, slot status.Slot) []frontend.Name { return []frontend.Name{slot.Object} })
	frontend.Report(b, objects, status.Shape[*epicv1.LBServiceGroup, epicv1.LBServiceGroupStatus]{
		Status: func(g *epicv1.LBServiceGroup) *epicv1.LBServiceGroupStatus { return &g.Status },
		Common: func(s *epicv1.LBServiceGroupStatus) *pennantv1.Status { return &s.Status },
		Ledger: ledger, Versions: versionsOf, SetVersions: setVersions,
	}, func(r *graph.Reader, g *epicv1.LBServiceGroup) epicv1.LBServiceGroupStatus {
		var members []summary
		for _, slot := range byGroup.List(r, source.NameOf(g), func(a, b status.Slot) int { return cmp.Compare(a.Key, b.Key) }) {
			members = append(members, summaries.Need(r, frontend.Name{Namespace: g.Namespace, Name: slot.Key}))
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
			Status: status.Of(unsupportedInGroup(&g.Spec),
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
		return 0, status.Faultf("NoMembers", "no LoadBalancer has the label %s with this group's name", epicv1.GroupLabel)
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

// defaultDNSTemplate is the schema's default, which the user did not ask for.
var defaultDNSTemplate = &epicv1.DNSEndpoint{RecordType: "A", RecordTTL: 180, DNSName: "{{.PureLBServiceName}}.{{.LBSGName}}.client.acnodal.io"}

func unsupportedInGroup(spec *epicv1.LBServiceGroupSpec) []pennantv1.UnsupportedField {
	if spec.EndpointTemplate == nil || reflect.DeepEqual(spec.EndpointTemplate, defaultDNSTemplate) {
		return nil
	}
	return []pennantv1.UnsupportedField{{Field: "spec.endpoint-template", Reason: noDNS}}
}
