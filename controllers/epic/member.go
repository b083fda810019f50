package epic

import (
	"cmp"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/controllers/epic/internal/addresses"
	"github.com/pennant/pennant/controllers/epic/internal/tenancy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
)

// group is an LBServiceGroup less its status, which changes with every snapshot.
type group struct {
	generation      int64
	spec            *epicv1.LBServiceGroupSpec
	template        revision.Revision
	prefix, account string
}

func readGroups(objects *graph.Collection[frontend.Name, *epicv1.LBServiceGroup]) *graph.Collection[frontend.Name, group] {
	return graph.Map(objects, graph.Deep, func(_ *graph.Reader, _ frontend.Name, g *epicv1.LBServiceGroup) (group, bool) {
		return group{
			generation: g.Generation, spec: &g.Spec, template: revisionOf(g.Spec.EnvoyTemplate),
			prefix: g.Labels[epicv1.PrefixLabel], account: g.Labels[epicv1.AccountLabel],
		}, true
	})
}

func revisionOf(template *marin3rv1alpha1.EnvoyConfigSpec) revision.Revision {
	if template == nil {
		return revision.Revision{Name: revision.BuiltIn}
	}
	content, _ := json.Marshal(template) // it was decoded from JSON
	return revision.New(frontEndName, content)
}

// recipe is all that a member's listeners and clusters are made from, but for a GWProxy's routes.
type recipe struct {
	epicv1.LastGood
	template string // the content of the revision
}

func (rc *recipe) builtIn() bool { return rc.Revision == revision.BuiltIn }

func (rc *recipe) ofGateway() bool { return len(rc.Listeners) > 0 }

// with returns the same ports and upstreams under another template.
func (rc *recipe) with(template revision.Revision) *recipe {
	mixed := &recipe{rc.LastGood, template.Content}
	mixed.Revision = template.Name
	return mixed
}

// sameInputs says that only the template can set two recipes apart.
func (rc *recipe) sameInputs(other *recipe) bool {
	inputs := other.LastGood
	inputs.Revision = rc.Revision
	return equality.Semantic.DeepEqual(rc.LastGood, inputs)
}

// member is a LoadBalancer or a GWProxy with its group's settings filled in.
type member struct {
	*declaration
	groupGeneration int64
	followsTemplate bool // that of its group
	fault           status.Fault
	address         addresses.Grant

	wanted    *recipe // nil if the spec cannot be used
	lastGood  *recipe
	fallbacks []revision.Revision // the last good template, then any other that was last accepted
	workload  *provision.Workload // less its ports, which follow what is served
}

// slot is the place of the member's counter.
func (m member) slot() status.Slot {
	if m.fault.Reason == reasonNameTaken {
		return status.Slot{}
	}
	return status.Slot{Object: m.group, Key: m.owner.Name, Vacant: m.fault.Reason == tenancy.ReasonMemberLimit}
}

// hasAccepted says that proxies last accepted this very recipe.
func (m member) hasAccepted(rc *recipe) bool {
	return m.accepted != nil && m.accepted.Revision == rc.Revision && m.accepted.sameInputs(rc)
}

// recipes returns what the member may serve, best first. An earlier template
// is tried on the spec first, so that edits of ports and upstreams go through.
func (m member) recipes() (recipes []*recipe) {
	if m.wanted != nil {
		recipes = append(recipes, m.wanted)
	}
	for _, template := range m.fallbacks {
		for _, inputs := range []*recipe{m.wanted, m.lastGood, m.accepted} {
			if inputs != nil {
				recipes = append(recipes, inputs.with(template))
			}
		}
	}
	return recipes
}

func readMembers(
	b *frontend.Builder, declared *graph.Collection[fleet.ID, *declaration],
	groups *graph.Collection[frontend.Name, group], revisions *revision.Store,
) *graph.Collection[fleet.ID, member] {
	refused, defaultImage, catalogue := refusals(b, declared, groups), tenancy.DefaultImage(b), b.Endpoints()
	members := graph.Map(declared, graph.Deep, func(r *graph.Reader, id fleet.ID, d *declaration) (member, bool) {
		m := member{declaration: d}
		m.recall(r, revisions)
		g, exists := groups.Get(r, m.group)
		switch m.groupGeneration, m.fault = g.generation, refused.Need(r, id); {
		case m.fault.Exists():
		case m.group.Name == "":
			m.fault = status.Faultf("GroupNotFound", "metadata.labels: %s must name an LBServiceGroup", epicv1.GroupLabel)
		case !exists:
			m.fault = status.Faultf("GroupNotFound", "LBServiceGroup %s does not exist", m.group)
		default:
			m.readSpec(g, m.workloadIn(g.spec, defaultImage(r), catalogue.PrefersIPv6(r)))
		}
		if d.deleting {
			m.workload = nil // Each child that the garbage collector deletes would be made again.
		}
		return m, true
	})
	return withAddresses(b, members, groups)
}

// recall finds what the member can fall back on.
func (m *member) recall(r *graph.Reader, revisions *revision.Store) {
	if m.storedGood != nil {
		m.fallbacks, m.lastGood = revisions.Fallbacks(r, m.past), &recipe{LastGood: *m.storedGood}
	}
}

func (m *member) readSpec(g group, workload *provision.Workload) {
	m.followsTemplate = m.spec.EnvoyTemplate == nil
	inputs := epicv1.LastGood{Forwarding: m.spec.Forwarding, ProxyProtocol: workload.Proxies.ProxyProtocol, IPv6: workload.IPv6}
	if m.fault = checkPorts(inputs.PublicPorts); !m.fault.Exists() && m.spec.proxy != nil {
		inputs.CanBeShared = g.spec.CanBeShared
		inputs.Listeners, inputs.PublicPorts, m.fault = listenersOf(m.spec.proxy)
	}
	if m.fault.Exists() {
		return
	}
	if err := provision.Validate(*withPorts(workload, inputs.PublicPorts)); err != nil {
		m.fault = status.Faultf(status.ReasonInvalidSpec, "spec, with the settings of LBServiceGroup %s: %v", m.group, err)
		return
	}
	if inputs.UpstreamClusters = unique(inputs.UpstreamClusters); len(inputs.UpstreamClusters) > 1 && !g.spec.CanBeShared {
		m.fault = status.Faultf(reasonNotShareable,
			"spec.upstream-clusters: has %d clusters, but LBServiceGroup %s has can-be-shared: false; only %q is served",
			len(inputs.UpstreamClusters), m.group, inputs.UpstreamClusters[0])
		inputs.UpstreamClusters = inputs.UpstreamClusters[:1]
	}
	template := g.template
	if !m.followsTemplate {
		template = revisionOf(m.spec.EnvoyTemplate)
	}
	m.workload, m.wanted = workload, (&recipe{LastGood: inputs}).with(template)
}

func (m member) workloadIn(g *epicv1.LBServiceGroupSpec, defaultImage string, clusterPrefersIPv6 bool) *provision.Workload {
	labels := map[string]string{epicv1.LoadBalancerLabel: m.owner.Name}
	if m.spec.proxy != nil {
		labels = map[string]string{epicv1.ProxyLabel: m.owner.Name, "app.kubernetes.io/part-of": "epic"}
	}
	w := &provision.Workload{
		Replicas:  ptr.Deref(m.spec.EnvoyReplicaCount, 0),
		PodLabels: labels,
		Proxies:   provision.Overlay(g.Proxies, m.spec.Proxies),
	}
	if w.Replicas < 1 {
		w.Replicas = ptr.Deref(g.EnvoyReplicaCount, 1)
	}
	w.Proxies.Image, w.DefaultImage = cmp.Or(w.Proxies.Image, g.EnvoyImage), defaultImage
	w.IPv6 = clusterPrefersIPv6 || frontend.IsDualStack(w.Proxies)
	return w
}

// unique drops repeats, and keeps the order.
func unique(names []string) (kept []string) {
	for _, name := range names {
		if !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

func revisionsInUse(members *graph.Collection[fleet.ID, member]) *graph.Collection[revision.Use, string] {
	return graph.FlatMap(members, graph.Same, func(_ *graph.Reader, id fleet.ID, m member) map[revision.Use]string {
		known := slices.Clone(m.fallbacks)
		if m.wanted != nil {
			known = append(known, revision.Revision{Name: m.wanted.Revision, Content: m.wanted.template})
		}
		return m.past.Uses(id, known...)
	})
}
