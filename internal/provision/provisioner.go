package provision

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

// Live holds what is in the cluster: at least every object and Pod that bears
// [OwnerKindLabel], whole but for its managed fields.
type Live struct {
	Deployments *graph.Collection[types.NamespacedName, *appsv1.Deployment]
	Services    *graph.Collection[types.NamespacedName, *corev1.Service]
	ConfigMaps  *graph.Collection[types.NamespacedName, *corev1.ConfigMap]
	Secrets     *graph.Collection[types.NamespacedName, *corev1.Secret]
	Budgets     *graph.Collection[types.NamespacedName, *policyv1.PodDisruptionBudget]
	Pods        *graph.Collection[types.NamespacedName, *corev1.Pod]
}

// Options are the same for every fleet.
type Options struct {
	EnvoyImage string // unless a workload names its own
	AgentImage string // has /pennant-agent
	XDSAddress string // HOST:PORT, as Pods reach Pennant
}

// Provisioner looks after the fleets of one kind of owner.
type Provisioner struct {
	// Observed has a value for each fleet.
	Observed *graph.Collection[fleet.ID, Observed]

	kind      string
	live      Live
	plans     *graph.Collection[fleet.ID, *plan]
	setbacks  graph.Input[child, setback] // from the writer
	tasks     replica.Backlog[child, task]
	leftovers replica.Backlog[child, client.Object]
}

// child names one of a fleet's objects.
type child struct {
	part
	types.NamespacedName
}

func (c child) String() string { return string(c.part) + " " + c.NamespacedName.String() }

// task is an object that should exist.
type task struct {
	plan *plan
	live client.Object // nil if none is known
}

// New adds to g what provisions the fleets of a kind, which is in lower case.
// Nothing is written until [Provisioner.Writer] runs.
func New(g *graph.Graph, kind string, fleets *graph.Collection[fleet.ID, Fleet], live Live, o Options) *Provisioner {
	p := &Provisioner{kind: kind, live: live, setbacks: graph.NewInput[child](g, graph.Same[setback])}
	shared := bootstraps{}
	p.plans = graph.Map(fleets, graph.Deep, func(_ *graph.Reader, _ fleet.ID, f Fleet) (*plan, bool) {
		return newPlan(f, o, shared), true
	})
	for _, kind := range parts {
		p.watchTasks(kind)
	}
	watchLeftovers(p, secretPart, live.Secrets)
	watchLeftovers(p, configMapPart, live.ConfigMaps)
	watchLeftovers(p, deploymentPart, live.Deployments)
	watchLeftovers(p, servicePart, live.Services)
	watchLeftovers(p, budgetPart, live.Budgets)
	p.Observed = p.observe()
	return p
}

// get returns the live object that has the name of a fleet's part, or nil.
func (p *Provisioner) get(r *graph.Reader, kind part, id fleet.ID) client.Object {
	switch key := childKey(id); kind {
	case secretPart:
		return lookUp(r, p.live.Secrets, key)
	case configMapPart:
		return lookUp(r, p.live.ConfigMaps, key)
	case deploymentPart:
		return lookUp(r, p.live.Deployments, key)
	case servicePart:
		return lookUp(r, p.live.Services, key)
	default:
		return lookUp(r, p.live.Budgets, key)
	}
}

func lookUp[T client.Object](r *graph.Reader, objects *graph.Collection[types.NamespacedName, T], key types.NamespacedName) client.Object {
	if object, ok := objects.Get(r, key); ok {
		return object
	}
	return nil
}

func (p *Provisioner) watchTasks(kind part) {
	tasks := graph.Map(p.plans, graph.Never, func(r *graph.Reader, id fleet.ID, plan *plan) (task, bool) {
		return task{plan: plan, live: p.get(r, kind, id)}, p.due(r, plan, kind)
	})
	graph.Watch(tasks, func(id fleet.ID, t task, present bool) {
		p.tasks.Update(child{kind, childKey(id)}, t, present)
	})
}

// due reports whether a part is to be written now.
func (p *Provisioner) due(r *graph.Reader, plan *plan, kind part) bool {
	applied := func(kind part) bool { return plan.applied(kind, p.get(r, kind, plan.Owner.ID())) }
	switch {
	case plan.Workload == nil:
		// Credentials that nothing needs are not made: the owner may be on its way out.
		return kind == secretPart && (applied(secretPart) || applied(deploymentPart))
	case kind == deploymentPart:
		// No Pod may start with an outdated bootstrap, or mount what is not its own.
		return applied(configMapPart) && applied(secretPart)
	default:
		return plan.wants(kind)
	}
}

// watchLeftovers finds the objects that were made for an owner and that it no
// longer wants. A garbage collector would find only some, and there may be none.
func watchLeftovers[T client.Object](p *Provisioner, kind part, objects *graph.Collection[types.NamespacedName, T]) {
	leftovers := graph.Map(objects, graph.Never, func(r *graph.Reader, key types.NamespacedName, object T) (client.Object, bool) {
		id, _ := FleetOf(object)
		if id.Kind != p.kind || key != childKey(id) || !madeFor(id, object) || object.GetDeletionTimestamp() != nil {
			return nil, false
		}
		plan, ok := p.plans.Get(r, id)
		return object, !ok || !plan.controls(object) || plan.Workload != nil && !plan.wants(kind)
	})
	graph.Watch(leftovers, func(key types.NamespacedName, object client.Object, present bool) {
		p.leftovers.Update(child{kind, key}, object, present)
	})
}

// madeFor reports whether an object's controller is an owner of that kind and
// name, now or in the past. One that was orphaned on purpose has no controller.
func madeFor(id fleet.ID, object client.Object) bool {
	controller := metav1.GetControllerOfNoCopy(object)
	return controller != nil && strings.EqualFold(controller.Kind, id.Kind) && controller.Name == id.Name
}
