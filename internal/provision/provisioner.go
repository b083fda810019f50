package provision

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

// Options are the same for every fleet.
type Options struct {
	EnvoyImage string // the default, unless a workload has its own
	AgentImage string // has /pennant-agent, and /pennant for relays
	XDSAddress string // HOST:PORT, as Pods reach Pennant
	NoRelays   bool   // every Envoy connects to Pennant itself
	Sites      *Sites // of the owners, if their fleets have sites
	Naming     Naming // if they have none
	// Disowned, if set, has owners that exist and are to have no objects.
	Disowned *graph.Collection[fleet.ID, types.UID]
	// NoBalancer says that addresses are only pretended, so any family and any answer will do.
	NoBalancer bool
}

// Provisioner looks after the fleets of one kind of owner.
type Provisioner struct {
	// Observed has a value for each fleet.
	Observed *graph.Collection[fleet.ID, Observed]
	// Standings has a value for each fleet that asks for Envoy Pods and has their workload.
	Standings *graph.Collection[fleet.ID, Standing]

	live      map[objectKind]*objects
	pods      *graph.Index[fleet.ID, types.NamespacedName, *corev1.Pod]
	plans     *graph.Collection[fleet.ID, *plan]
	setbacks  graph.Input[slot, setback] // from the writer
	tasks     replica.Backlog[slot, task]
	leftovers replica.Backlog[child, leftover]
	sites     *Sites
	disowned  *graph.Collection[fleet.ID, types.UID]
	borrowers *graph.Collection[string, struct{}] // the addresses of relays that Pods of other fleets use
	naming    Naming
}

// leftover is an object that should not exist.
type leftover struct {
	object client.Object
	// unseen is its owner, if the watch has not shown that.
	unseen fleet.Owner
}

// slot is one part of one fleet. The object's name would not do as a key: a
// site may pass from fleet to fleet.
type slot struct {
	fleet fleet.ID
	part
}

func (s slot) String() string { return string(s.kind) + " of " + s.fleet.String() }

// task is an object that should exist.
type task struct {
	plan *plan
	live client.Object // nil if none is known
}

// New adds to g what provisions the fleets of a kind, which is in lower case.
// Nothing is written until [Provisioner.Writer] runs.
func New(g *graph.Graph, kind string, fleets *graph.Collection[fleet.ID, Fleet], live Live, o Options) *Provisioner {
	p := &Provisioner{live: live.of(kind), sites: o.Sites, disowned: o.Disowned, naming: o.Naming, setbacks: graph.NewInput[slot](g, graph.Same[setback])}
	p.pods = graph.NewIndex(live.Pods, func(_ types.NamespacedName, pod *corev1.Pod) []fleet.ID {
		if id, _ := FleetOf(pod); id.Kind == kind {
			return []fleet.ID{id}
		}
		return nil
	})
	p.borrowers = graph.Distinct(live.Pods, func(_ types.NamespacedName, pod *corev1.Pod) []string {
		if address := pod.Annotations[relayedByAnnotation]; address != "" && !hasEnded(pod) {
			return []string{address}
		}
		return nil
	})
	shared := bootstraps{}
	// A stage of its own, or each change of a workload's status would make a plan.
	images := graph.Map(fleets, graph.Same, func(r *graph.Reader, _ fleet.ID, f Fleet) (string, bool) {
		return p.keptImage(r, &plan{Fleet: f, options: o}), true
	})
	p.plans = graph.Map(fleets, graph.Deep, func(r *graph.Reader, id fleet.ID, f Fleet) (*plan, bool) {
		return newPlan(f, o, images.Need(r, id), shared), true
	})
	for _, part := range allParts {
		if p.live[part.kind] != nil {
			p.watchTasks(part)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(p.live)) {
		p.watchLeftovers(kind)
	}
	p.Observed = graph.Map(p.plans, graph.Deep, p.observe)
	p.Standings = graph.Map(p.plans, graph.Same, p.standingOf)
	return p
}

// get returns the live object that has the name of a fleet's part, or nil.
func (p *Provisioner) get(r *graph.Reader, plan *plan, part part) client.Object {
	if p.live[part.kind] == nil || !slices.Contains(plan.parts(), part) {
		return nil
	}
	object, _ := p.live[part.kind].Get(r, plan.key(part))
	return object
}

// own is get for an object that is this very owner's.
func (p *Provisioner) own(r *graph.Reader, plan *plan, part part) client.Object {
	if object := p.get(r, plan, part); object != nil && BelongsTo(object, plan.Owner) {
		return object
	}
	return nil
}

// podsOf returns the Pods of a role by name. Anyone can label a Pod of their
// own, so only those in the fleet's namespace count.
func (p *Provisioner) podsOf(r *graph.Reader, plan *plan, role role) []*corev1.Pod {
	selector := labels.ValidatedSetSelector(plan.selector(role))
	pods := p.pods.List(r, plan.Owner.ID(), func(a, b *corev1.Pod) int { return strings.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool {
		return pod.Namespace != plan.namespace() || !selector.Matches(labels.Set(pod.Labels))
	})
}

func (p *Provisioner) watchTasks(part part) {
	tasks := graph.Map(p.plans, graph.Never, func(r *graph.Reader, _ fleet.ID, plan *plan) (task, bool) {
		if !p.due(r, plan, part) {
			return task{}, false
		}
		return task{plan: plan, live: p.get(r, plan, part)}, true
	})
	graph.Watch(tasks, func(id fleet.ID, t task, present bool) { p.tasks.Update(slot{id, part}, t, present) })
}

// due reports whether a part is to be written now.
func (p *Provisioner) due(r *graph.Reader, plan *plan, which part) bool {
	sibling := func(kind objectKind) part { return part{which.role, kind} }
	applied := func(kind objectKind) bool { return plan.applied(sibling(kind), p.get(r, plan, sibling(kind))) }
	exists := func(kind objectKind) bool { return standing(p.own(r, plan, sibling(kind))) }
	switch {
	case which.kind == secretKind && plan.identity() == fleet.Owner{}:
		return false
	case which.kind == secretKind && plan.Workload == nil:
		// Credentials that nothing needs are not made: the owner may be on its way out.
		return plan.Credentials && which == envoySecret || exists(secretKind) || exists(deploymentKind) || exists(daemonSetKind)
	case which.kind == secretKind:
		return plan.wants(which) || exists(deploymentKind) && p.relaysInUse(r, plan)
	case !plan.wants(which):
		return false
	case which.kind == autoscalerKind:
		return exists(deploymentKind) // or it might scale another's of that name
	case !which.kind.runsPods():
		return true
	case plan.Site != nil && plan.wants(sibling(serviceKind)) && !exists(serviceKind) && !exists(which.kind):
		// Another's Service of that name is likely to select Pods by the label app.
		return false
	default:
		// No Pod may start with an outdated bootstrap, or mount what is not its own.
		return applied(secretKind) && (which.role == relayRole || applied(configMapKind))
	}
}

// watchLeftovers finds the objects that were made for an owner and that it no
// longer wants. A garbage collector would find only some, and there may be none.
func (p *Provisioner) watchLeftovers(kind objectKind) {
	leftovers := graph.Map(p.live[kind], graph.Never, func(r *graph.Reader, key types.NamespacedName, object client.Object) (leftover, bool) {
		if !provisioned(object, p.naming) || !standing(object) {
			return leftover{}, false
		}
		id, _ := FleetOf(object)
		if plan, ok := p.plans.Get(r, id); ok && BelongsTo(object, plan.Owner) {
			return leftover{object: object}, plan.Workload != nil && !p.needs(r, plan, child{kind, key})
		}
		return leftover{object, p.unseenOwner(r, id, object)}, true
	})
	graph.Watch(leftovers, func(key types.NamespacedName, l leftover, present bool) {
		p.leftovers.Update(child{kind, key}, l, present)
	})
}

// unseenOwner returns the owner of an object that no fleet has, or zero if a
// tenancy shows that the owner is known and is to have no fleet.
func (p *Provisioner) unseenOwner(r *graph.Reader, id fleet.ID, object client.Object) fleet.Owner {
	if _, sited := object.GetLabels()[ownerUIDLabel]; sited && p.sites != nil {
		owner := p.sites.ownerOf(object)
		if t, _ := p.sites.tenancies.Get(r, id); t.Owner.UID != owner.UID {
			return owner
		}
	} else if ref := metav1.GetControllerOfNoCopy(object); ref != nil && !p.isDisowned(r, id, ref.UID) {
		return fleet.Owner{APIVersion: ref.APIVersion, Kind: ref.Kind, Namespace: id.Namespace, Name: id.Name, UID: ref.UID}
	}
	return fleet.Owner{}
}

func (p *Provisioner) isDisowned(r *graph.Reader, id fleet.ID, owner types.UID) bool {
	if p.disowned == nil {
		return false
	}
	uid, _ := p.disowned.Get(r, id)
	return uid == owner
}

// needs reports whether an object is wanted, or has to outlast the wish for it.
func (p *Provisioner) needs(r *graph.Reader, plan *plan, object child) bool {
	if object.Namespace == plan.leaves() {
		return p.moveAwaits(r, plan) != ""
	}
	for _, part := range plan.parts() {
		switch {
		case object != child{part.kind, plan.key(part)}:
		case plan.wants(part):
			return true
		case part.role == relayRole:
			return !plan.relayed() && p.relaysInUse(r, plan)
		case part.kind.runsPods():
			successor := p.get(r, plan, plan.envoyWorkload())
			return !plan.applied(plan.envoyWorkload(), successor) || !rolloutOf(successor).complete()
		}
	}
	return false
}

// relaysInUse reports whether an Envoy's bootstrap names the relays, or that of one yet to start.
func (p *Provisioner) relaysInUse(r *graph.Reader, plan *plan) bool {
	for _, part := range []part{envoyDeployment, envoyDaemonSet} {
		if workload := p.own(r, plan, part); workload != nil && TemplateOf(workload).Annotations[relayedAnnotation] != "" {
			return true
		}
	}
	// A terminating Pod counts: it needs current endpoints until it has drained.
	_, borrowed := p.borrowers.Get(r, plan.Site.RelaysOf(plan.Owner).Address)
	return borrowed || slices.ContainsFunc(p.podsOf(r, plan, envoyRole), func(pod *corev1.Pod) bool {
		return pod.Annotations[relayedAnnotation] != "" && !hasEnded(pod)
	})
}

func hasEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// standing reports whether an object exists and is not being deleted.
func standing(object client.Object) bool {
	return object != nil && object.GetDeletionTimestamp() == nil
}
