package provision

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

// removeAnnotation says whether a namespace goes with its owner. It is kept on
// the namespace, since by then the owner may be gone or name another.
const removeAnnotation = "pennant.dev/remove-with-owner"

// The reasons of an [Obstacle], beside those of [Observed].
const (
	ReasonNamespaceTerminating = "NamespaceTerminating"
	ReasonDeleting             = "Deleting"
)

// Tenancy is what the owner of a site says about its namespace.
type Tenancy struct {
	Owner     fleet.Owner
	Namespace string // as its spec names it
	Recorded  string // where its status says that it runs
	Remove    bool   // the namespace goes with the owner, if it was made for it
	// Granted says that the owner is to have the namespace. It then gets the
	// finalizer, and after that the namespace is made.
	Granted      bool
	HasFinalizer bool
	// Leaving says that the owner is being deleted. Its fleet must be withdrawn,
	// or the objects that the finalizer waits for would stay.
	Leaving bool
	// Encumbered keeps the finalizer for the sake of objects that are not Pennant's.
	Encumbered bool
}

// SiteRules are the same for every owner of a kind.
type SiteRules struct {
	Kind      schema.GroupVersionKind
	Finalizer string
	// Labels returns what a new namespace bears beside Pennant's own labels.
	Labels func(fleet.ID) map[string]string
	// Needed reports whether anyone but an owner has a use for a namespace.
	Needed func(r *graph.Reader, namespace string, owner types.UID) bool
}

// Obstacle says why nothing can be made at a site yet, or what an owner that
// is leaving waits for. It is zero if there is none.
type Obstacle struct{ Reason, Message string }

// Sites makes and removes the namespaces of one kind of owner, and holds each
// owner by a finalizer until what was made for it is gone.
type Sites struct {
	// Obstacles has a value for each tenancy that is granted or leaving.
	Obstacles *graph.Collection[fleet.ID, Obstacle]

	rules          SiteRules
	tenancies      *graph.Collection[fleet.ID, Tenancy]
	namespaces     *graph.Collection[types.NamespacedName, *corev1.Namespace]
	made           map[objectKind]*graph.Index[types.UID, types.NamespacedName, client.Object]
	madeNamespaces *graph.Index[types.UID, types.NamespacedName, client.Object]
	refusals       graph.Input[fleet.ID, refusal] // from the writer
	steps          replica.Backlog[fleet.ID, step]
	chores         replica.Backlog[types.NamespacedName, chore]
}

// step is the next write on an owner's way in or out.
type step struct {
	Tenancy
	action action
}

type action int

const (
	addFinalizer action = iota + 1
	createNamespace
	removeFinalizer
)

// refusal is the API server's answer to a step.
type refusal struct {
	step    step
	message string
}

// chore is a write to a namespace that was made for an owner.
type chore struct {
	namespace *corev1.Namespace
	remove    bool // with the owner, or now if it is vacated
	vacated   bool
	ownerless bool // as far as the watch has shown
}

// NewSites adds to g what looks after the tenancies, given all namespaces.
// Nothing is written until [Sites.Writer] runs.
func NewSites(
	g *graph.Graph, rules SiteRules, tenancies *graph.Collection[fleet.ID, Tenancy],
	namespaces *graph.Collection[types.NamespacedName, *corev1.Namespace], live Live,
) *Sites {
	s := &Sites{
		rules: rules, tenancies: tenancies, namespaces: namespaces,
		made:     map[objectKind]*graph.Index[types.UID, types.NamespacedName, client.Object]{},
		refusals: graph.NewInput[fleet.ID](g, graph.Same[refusal]),
	}
	ownerKind := strings.ToLower(rules.Kind.Kind)
	for kind, objects := range live.of(ownerKind) {
		s.made[kind] = graph.NewIndex(objects, madeFor)
	}
	ours := labelledFor(ownerKind, namespaces)
	s.madeNamespaces = graph.NewIndex(ours, madeFor)
	graph.Watch(graph.Map(ours, graph.Same, s.nextChore), s.chores.Update)

	steps := graph.Map(tenancies, graph.Same, func(r *graph.Reader, _ fleet.ID, t Tenancy) (step, bool) {
		next := step{Tenancy: t}
		switch {
		case t.Leaving:
			if t.HasFinalizer && !t.Encumbered && s.awaited(r, t) == "" {
				next.action = removeFinalizer
			}
		case t.Granted && !t.HasFinalizer:
			next.action = addFinalizer
		case t.Granted && s.namespace(r, t.Namespace) == nil:
			next.action = createNamespace
		}
		return next, next.action != 0
	})
	graph.Watch(steps, s.steps.Update)
	s.Obstacles = graph.Map(tenancies, graph.Same, func(r *graph.Reader, id fleet.ID, t Tenancy) (Obstacle, bool) {
		next, _ := steps.Get(r, id)
		return s.obstacle(r, t, next), t.Granted || t.Leaving
	})
	return s
}

func (s *Sites) obstacle(r *graph.Reader, t Tenancy, next step) Obstacle {
	if last, ok := s.refusals.Get(r, t.Owner.ID()); ok && last.step == next {
		return Obstacle{ReasonApplyRefused, last.message}
	}
	if t.Leaving {
		if awaited := s.awaited(r, t); awaited != "" {
			return Obstacle{ReasonDeleting, "the finalizer waits for " + awaited}
		}
		return Obstacle{}
	}
	switch namespace := s.namespace(r, t.Namespace); {
	case namespace == nil || !t.HasFinalizer:
		return Obstacle{ReasonProvisioning, beingWritten(t.Namespace)}
	case !standing(namespace):
		return Obstacle{ReasonNamespaceTerminating, fmt.Sprintf("namespace %s is being deleted, and will be made again", t.Namespace)}
	default:
		return Obstacle{}
	}
}

// awaited names something that holds an owner's finalizer, if anything does.
// Anyone can forge our marks, so only the owner's own namespaces count.
func (s *Sites) awaited(r *graph.Reader, t Tenancy) string {
	own := []string{t.Recorded, t.Namespace}
	if object, ok := s.objectIn(r, t.Owner.UID, own...); ok {
		return object.String()
	}
	for _, namespace := range s.madeNamespaces.List(r, t.Owner.UID, byName) {
		// A terminating one is not waited for: the owner itself may be in it.
		if standing(namespace) && slices.Contains(own, namespace.GetName()) {
			return "namespace " + namespace.GetName()
		}
	}
	return ""
}

func beingWritten(namespace string) string {
	return fmt.Sprintf("the objects in namespace %s are being written", namespace)
}

func (s *Sites) nextChore(r *graph.Reader, _ types.NamespacedName, object client.Object) (chore, bool) {
	if !madeAtSite(object) || !standing(object) {
		return chore{}, false
	}
	id, _ := FleetOf(object)
	name, uid := object.GetName(), types.UID(object.GetLabels()[ownerUIDLabel])
	recorded := object.GetAnnotations()[removeAnnotation] == strconv.FormatBool(true)
	t, _ := s.tenancies.Get(r, id)
	c := chore{namespace: object.(*corev1.Namespace), remove: recorded, ownerless: t.Owner.UID != uid}
	if !c.ownerless && t.Namespace == name {
		c.remove = t.Remove
	}
	// A spec that is not granted may be a slip, and so vacates nothing.
	if c.vacated = c.ownerless || t.Leaving || t.Granted && t.Namespace != name; !c.vacated {
		return c, c.remove != recorded
	}
	c.remove = c.remove && !s.rules.Needed(r, name, uid)
	_, occupied := s.objectIn(r, uid, name)
	return c, !occupied
}

func (s *Sites) namespace(r *graph.Reader, name string) *corev1.Namespace {
	namespace, _ := s.namespaces.Get(r, types.NamespacedName{Name: name})
	return namespace
}

// objectIn returns the first of an owner's objects in some namespaces.
func (s *Sites) objectIn(r *graph.Reader, owner types.UID, namespaces ...string) (child, bool) {
	for _, kind := range objectKinds {
		for _, object := range s.made[kind].List(r, owner, byName) {
			if slices.Contains(namespaces, object.GetNamespace()) {
				return child{kind, client.ObjectKeyFromObject(object)}, true
			}
		}
	}
	return child{}, false
}

// ownerOf returns the owner that an object's labels name.
func (s *Sites) ownerOf(object client.Object) fleet.Owner {
	id, _ := FleetOf(object)
	apiVersion, kind := s.rules.Kind.ToAPIVersionAndKind()
	return fleet.Owner{APIVersion: apiVersion, Kind: kind, Namespace: id.Namespace, Name: id.Name, UID: types.UID(object.GetLabels()[ownerUIDLabel])}
}

// madeFor files an object of a site under its owner.
func madeFor(_ types.NamespacedName, object client.Object) []types.UID {
	if uid, sited := object.GetLabels()[ownerUIDLabel]; sited && madeAtSite(object) {
		return []types.UID{types.UID(uid)}
	}
	return nil
}

func byName(a, b client.Object) int {
	return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
}
