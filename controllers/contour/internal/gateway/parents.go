package gateway

import (
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

const (
	fleetKind   = "gateway"
	gatewayKind = "Gateway"
	setKind     = "ListenerSet"
)

// class is a GatewayClass whose controller name some Contour has.
type class struct {
	server
	Controller Controller
	refusal    status.Fault
}

// server is the little that routes know of a controller, since a change of it translates them all again.
type server struct {
	name                  gatewayv1.GatewayController
	contour               frontend.Name
	shadow, externalNames bool
}

// gateway is a Gateway that Pennant serves, less its status.
type gateway struct {
	owner fleet.Owner
	spec  *gatewayv1.GatewaySpec
	class *class
}

type parentKey struct {
	kind string
	frontend.Name
}

func (k parentKey) String() string { return k.kind + " " + k.Name.String() }

// parent is a Gateway or a ListenerSet, as routes see it.
type parent struct {
	key parentKey
	server
	fleet     fleet.ID
	listeners []*listener
	isDefault bool         // takes the routes that ask for default Gateways
	refusal   status.Fault // of a set that its Gateway does not allow, and so has no listeners
}

// parents are the Gateways and ListenerSets of the cluster.
type parents struct {
	controllers    *graph.Collection[string, Controller]
	classObjects   *graph.Collection[frontend.Name, *gatewayv1.GatewayClass]
	gatewayObjects *graph.Collection[frontend.Name, *gatewayv1.Gateway]
	setObjects     *graph.Collection[frontend.Name, *gatewayv1.ListenerSet]

	classes  *graph.Collection[frontend.Name, *class]
	gateways *graph.Collection[fleet.ID, *gateway]
	all      *graph.Collection[parentKey, *parent]
}

func fleetOf(gateway frontend.Name) fleet.ID {
	return fleet.ID{Kind: fleetKind, Namespace: gateway.Namespace, Name: gateway.Name}
}

func readParents(b *frontend.Builder, controllers *graph.Collection[string, Controller], refs references) parents {
	p := parents{
		controllers:    controllers,
		classObjects:   frontend.Watch(b, &gatewayv1.GatewayClass{}),
		gatewayObjects: frontend.Watch(b, &gatewayv1.Gateway{}),
		setObjects:     frontend.Watch(b, &gatewayv1.ListenerSet{}),
	}
	p.classes = graph.Map(p.classObjects, graph.Deep, func(r *graph.Reader, _ frontend.Name, object *gatewayv1.GatewayClass) (*class, bool) {
		controller, named := controllers.Get(r, string(object.Spec.ControllerName))
		return newClass(object, controller), named
	})
	p.gateways = graph.FlatMap(p.gatewayObjects, graph.Deep, func(r *graph.Reader, name frontend.Name, object *gatewayv1.Gateway) map[fleet.ID]*gateway {
		class, named := p.classes.Get(r, classNameOf(object))
		if !named || class.Controller.Idle {
			return nil
		}
		owner := fleet.Owner{APIVersion: gatewayv1.GroupVersion.String(), Kind: gatewayKind, Namespace: name.Namespace, Name: name.Name, UID: object.UID}
		return map[fleet.ID]*gateway{owner.ID(): {owner, new(object.Spec), class}}
	})
	p.all = graph.Join(
		graph.FlatMap(p.gateways, graph.Deep, func(r *graph.Reader, id fleet.ID, g *gateway) map[parentKey]*parent {
			own := g.parent(gatewayKind, frontend.Name{Namespace: id.Namespace, Name: id.Name})
			own.listeners = refs.listeners(r, g, own.key, time.Time{}, g.spec.Listeners)
			own.isDefault = g.spec.DefaultScope == gatewayv1.GatewayDefaultScopeAll
			return map[parentKey]*parent{own.key: own}
		}),
		graph.FlatMap(p.setObjects, graph.Deep, func(r *graph.Reader, _ frontend.Name, object *gatewayv1.ListenerSet) map[parentKey]*parent {
			g, served := p.gateways.Get(r, fleetOf(gatewayNameOf(object)))
			if !served {
				return nil
			}
			set := refs.set(r, g, object)
			return map[parentKey]*parent{set.key: set}
		}))
	return p
}

func newClass(object *gatewayv1.GatewayClass, c Controller) *class {
	contour := frontend.Name{Namespace: c.Contour.Namespace, Name: c.Contour.Name}
	made := &class{server: server{object.Spec.ControllerName, contour, c.Shadow, c.ExternalNames}, Controller: c}
	// Classes that were written for contour-operator name their Contour.
	if ref := object.Spec.ParametersRef; ref != nil &&
		(string(ref.Group) != operatorv1.GroupVersion.Group || string(ref.Kind) != c.Contour.Kind || nameIn("", ref.Namespace, gatewayv1.ObjectName(ref.Name)) != contour) {
		made.refusal = status.Faultf(reasonInvalidParameters, "spec.parametersRef: the parameters are those of Contour %s, and no other object can be named", contour)
	}
	return made
}

func classNameOf(g *gatewayv1.Gateway) frontend.Name {
	return frontend.Name{Name: string(g.Spec.GatewayClassName)}
}

// gatewayNameOf is zero for a set whose parent is not a Gateway.
func gatewayNameOf(set *gatewayv1.ListenerSet) frontend.Name {
	ref := set.Spec.ParentRef
	if ptr.Deref(ref.Group, gatewayv1.GroupName) != gatewayv1.GroupName || ptr.Deref(ref.Kind, gatewayKind) != gatewayKind {
		return frontend.Name{}
	}
	return nameIn(set.Namespace, ref.Namespace, ref.Name)
}

func (g *gateway) parent(kind string, name frontend.Name) *parent {
	return &parent{key: parentKey{kind, name}, server: g.class.server, fleet: g.owner.ID()}
}

func (refs references) set(r *graph.Reader, g *gateway, object *gatewayv1.ListenerSet) *parent {
	set, allowed := g.parent(setKind, source.NameOf(object)), admission{home: g.owner.Namespace}
	if wish := g.spec.AllowedListeners; wish != nil && wish.Namespaces != nil {
		allowed.from, allowed.selector = ptr.Deref(wish.Namespaces.From, ""), wish.Namespaces.Selector
	}
	if !refs.admits(r, allowed, object.Namespace) {
		set.refusal = status.Faultf(string(gatewayv1.ListenerSetReasonNotAllowed),
			"spec.parentRef: the allowedListeners of Gateway %s do not admit namespace %s", gatewayNameOf(object), object.Namespace)
		return set
	}
	specs := make([]gatewayv1.Listener, len(object.Spec.Listeners))
	for i, entry := range object.Spec.Listeners {
		specs[i] = gatewayv1.Listener(entry)
	}
	set.listeners = refs.listeners(r, g, set.key, object.CreationTimestamp.Time, specs)
	return set
}

// disowned returns the Gateways whose class is another controller's. One whose class
// is missing keeps its Pods, so that deleting a class by mistake stops no traffic.
func (p parents) disowned() *graph.Collection[fleet.ID, types.UID] {
	return graph.FlatMap(p.gatewayObjects, graph.Same, func(r *graph.Reader, name frontend.Name, object *gatewayv1.Gateway) map[fleet.ID]types.UID {
		_, exists := p.classObjects.Get(r, classNameOf(object))
		if _, named := p.classes.Get(r, classNameOf(object)); named || !exists {
			return nil
		}
		return map[fleet.ID]types.UID{fleetOf(name): object.UID}
	})
}

// writes says whether the status of a class, and of its Gateways, is for this installation to write.
func (p parents) writes(r *graph.Reader, className frontend.Name) bool {
	class, named := p.classes.Get(r, className)
	return !named || !class.Controller.Idle && !class.shadow
}
