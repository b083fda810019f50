package gateway

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// gatewayStatus is a Gateway's, with its conditions where the shared parts look for them.
type gatewayStatus struct {
	pennantv1.Status     `json:",inline"`
	Addresses            []gatewayv1.GatewayStatusAddress `json:"addresses,omitempty"`
	Listeners            []gatewayv1.ListenerStatus       `json:"listeners,omitempty"`
	AttachedListenerSets *int32                           `json:"attachedListenerSets,omitempty"`
}

var gatewayShape = status.Shape[*gatewayv1.Gateway, gatewayStatus]{
	Status: func(g *gatewayv1.Gateway) *gatewayStatus {
		return &gatewayStatus{pennantv1.Status{Conditions: g.Status.Conditions}, g.Status.Addresses, g.Status.Listeners, g.Status.AttachedListenerSets}
	},
	Common: func(s *gatewayStatus) *pennantv1.Status { return &s.Status },
	Lists: func(want, stored *gatewayStatus, stamp status.Stamper) {
		want.Conditions, want.Listeners = inPlace(want.Conditions, stored.Conditions, stamp), stampListeners(want.Listeners, stored.Listeners, stamp)
	},
	Steady: true,
}

// OwnerKind describes Gateways to the commands. For them, one that is Programmed is Ready.
func OwnerKind() frontend.OwnerKind {
	return frontend.OwnsSome(&gatewayv1.Gateway{}, func(g *gatewayv1.Gateway) bool { return isMarked(g.Status.Conditions) },
		func(g *gatewayv1.Gateway) (s frontend.OwnerStatus) {
			if c := meta.FindStatusCondition(g.Status.Conditions, programmed); c != nil {
				s.Conditions = []metav1.Condition{*c, *c}
				s.Conditions[1].Type = pennantv1.ConditionReady
			}
			return s
		})
}

// parentFacts is what the status of Gateways and ListenerSets is made from.
type parentFacts struct {
	parents
	verdicts  *graph.Collection[parentKey, verdicts]
	plans     plans
	secrets   secrets
	states    *graph.Collection[fleet.ID, frontend.State]
	attached  *graph.Collection[listenerID, int]
	sets      *graph.Collection[fleet.ID, int]
	overflows *graph.Collection[fleet.ID, int]
}

func reportParents(b *frontend.Builder, f parentFacts) {
	reports := frontend.ReportShared(b, f.gatewayObjects, gatewayShape, f.gatewayStatus, func(r *graph.Reader, g *gatewayv1.Gateway) bool {
		_, served := f.gateways.Get(r, fleetOf(source.NameOf(g)))
		return (served || isMarked(g.Status.Conditions)) && f.writes(r, classNameOf(g))
	})
	f.reportSets(b, reports)
	b.Announce(graph.Map(f.gatewayObjects, status.Notice.Equal, f.gatewayNotice))
}

func (f parentFacts) gatewayStatus(r *graph.Reader, object *gatewayv1.Gateway) (s gatewayStatus) {
	name := source.NameOf(object)
	id := fleetOf(name)
	g, served := f.gateways.Get(r, id)
	if !served {
		conditions, taken := withdrawn(object.Status.Conditions, accepted, programmed)
		if taken {
			s = *gatewayShape.Status(object)
		} else if _, hasClass := f.classObjects.Get(r, classNameOf(object)); !hasClass {
			s.Addresses = object.Status.Addresses // its Pods go on serving, so its DNS records must stay
		}
		s.Conditions = conditions
		return s
	}
	p, listeners := f.plans.Need(r, id), f.verdicts.Need(r, parentKey{gatewayKind, name})
	if p == nil {
		return s // it is waiting
	}
	sets, _ := f.sets.Get(r, id)
	state := stateGiven(f.states.Need(r, id), object)
	unserved := cmp.Or(as(gatewayv1.GatewayReasonInvalid, p.refusal), p.unusable, f.unread(r, listeners), proxiesFault(state))

	isProgrammed := status.Condition(programmed, unserved, p.addressFault(state))
	if open, first := listeners.open(); open+sets == 0 && !p.refusal.Exists() {
		isProgrammed = status.Condition(programmed, as(gatewayv1.GatewayReasonInvalid, first))
	} else if isProgrammed.Status == metav1.ConditionTrue {
		isProgrammed.Message = localPorts(state.Ports)
	}
	identity, _ := f.secrets.identities.Get(r, id)
	_, unresolved := listeners.tally(verdict.unresolved)
	s.Conditions = []metav1.Condition{
		acceptance(p.refusal, listeners), isProgrammed,
		status.Condition(resolvedRefs,
			as(gatewayv1.GatewayReasonInvalidClientCertificateRef, identity.fault, reasonRefNotPermitted), as(gatewayv1.GatewayReasonListenersNotResolved, unresolved)),
		g.class.mark(),
	}
	if g.admitsUnknownClients() {
		s.Conditions = append(s.Conditions, holds(gatewayv1.GatewayConditionInsecureFrontendValidationMode, gatewayv1.GatewayReasonConfigurationChanged,
			"spec.tls.frontend: clients with no valid certificate are admitted"))
	}
	s.Addresses, s.Listeners, s.AttachedListenerSets = p.addresses, f.listenerStatuses(r, listeners, unserved), new(int32(sets))
	return s
}

// acceptance is True for a parent of which only some listeners are refused, and says which.
func acceptance(refusal status.Fault, listeners verdicts) metav1.Condition {
	if _, first := listeners.accepted(); first.Exists() && !refusal.Exists() {
		return holds(accepted, reasonListenersNotValid, first.Message)
	}
	return status.Condition(accepted, refusal)
}

// stateGiven stands in for the count of proxies that other kinds store: a Gateway that was Programmed had those of its Pods.
func stateGiven(state frontend.State, object *gatewayv1.Gateway) frontend.State {
	last := meta.FindStatusCondition(object.Status.Conditions, programmed)
	if last == nil || !isMarked(object.Status.Conditions) {
		return state
	}
	var stored pennantv1.FleetStatus
	if last.Status != metav1.ConditionFalse {
		stored.ConnectedProxies = max(1, state.AvailableReplicas)
	}
	return state.Given(stored, object.Status.Conditions, last.ObservedGeneration == object.Generation)
}

func proxiesFault(state frontend.State) status.Fault {
	switch {
	case state.Resources.Exists():
		return as(gatewayv1.GatewayReasonInvalid, state.Resources)
	case state.Programmed.Exists() && state.ConnectedProxies == 0:
		return as(gatewayv1.GatewayReasonNoResources, state.Ready, status.ReasonRejected)
	case state.Programmed.Exists():
		return state.Programmed
	case state.Unavailable.Reason == provision.ReasonNameConflict, state.Unavailable.Reason == provision.ReasonApplyRefused:
		// The proxies are current, but a new port may not be on their Service.
		return as(gatewayv1.GatewayReasonNoResources, state.Unavailable)
	default:
		return status.Fault{}
	}
}

func (p *plan) addressFault(state frontend.State) status.Fault {
	switch {
	case len(p.addresses) == 0:
		return status.Faultf(string(gatewayv1.GatewayReasonAddressNotAssigned), "Service %s has no address yet", provision.NamedAfter(fleetKind).Of(p.fleet.Owner.Name))
	case p.address != "" && state.Unavailable.Reason == provision.ReasonAddressNotAssigned:
		return as(reasonAddressNotUsable, state.Unavailable)
	default:
		return status.Fault{}
	}
}

// localPorts says where pennant dev has put the listeners, for which a Gateway's status has no field.
func localPorts(ports []pennantv1.PortStatus) string {
	var places []string
	for _, port := range ports {
		if port.LocalPort != 0 {
			places = append(places, fmt.Sprintf("%d/%s at 127.0.0.1:%d", port.Port, port.Protocol, port.LocalPort))
		}
	}
	return strings.Join(places, ", ")
}

func (g *gateway) admitsUnknownClients() bool {
	for _, checks := range g.validations {
		if checks != nil && checks.Mode == gatewayv1.AllowInsecureFallback {
			return true
		}
	}
	return false
}

func (f parentFacts) gatewayNotice(r *graph.Reader, name frontend.Name, object *gatewayv1.Gateway) (status.Notice, bool) {
	p, served := f.plans.Get(r, fleetOf(name))
	if !served {
		return status.Notice{}, false
	}
	identity, _ := f.secrets.identities.Get(r, fleetOf(name))
	faults := append(f.verdicts.Need(r, parentKey{gatewayKind, name}).faults(), p.unusable, identity.fault)
	if p.refusal.Reason != reasonListenersNotValid {
		faults = append(faults, p.refusal)
	}
	if hosts, some := f.overflows.Get(r, fleetOf(name)); some {
		faults = append(faults, status.Faultf(frontend.ReasonResourceLimit,
			"%d wildcard hosts fall back on only the first %d rules or %d bytes of broader hosts; give each a rule for the path /", hosts, maxCopiedRules, maxCopiedBytes))
	}
	return noticeOf(object, faults, nil), true
}
