package epic

import (
	"cmp"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/epic/internal/dns"
	"github.com/pennant/pennant/controllers/epic/internal/tenancy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

const noTunnels = tenancy.NoTunnels

// memberFacts are what a member's status is made from.
type memberFacts struct {
	plans     *graph.Collection[fleet.ID, plan]
	states    *graph.Collection[fleet.ID, frontend.State]
	records   *graph.Collection[fleet.ID, dns.Result]
	revisions *revision.Store
}

// summary is what a group's status needs to know of a member.
type summary struct {
	kind, name                  string
	followsTemplate             bool
	template, programmed, ready status.Fault
}

func (k memberKind[T]) report(b *frontend.Builder, facts memberFacts) *graph.Collection[fleet.ID, summary] {
	statuses := frontend.Report(b, frontend.Watch(b, k.example), status.Shape[T, epicv1.MemberStatus]{
		Status: k.status,
		Common: func(s *epicv1.MemberStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, object T) epicv1.MemberStatus {
		return facts.statusOf(r, k.fleet(source.NameOf(object)), object.GetGeneration(), k.status(object))
	})
	return graph.FlatMap(statuses, graph.Same, func(r *graph.Reader, name frontend.Name, report status.Report[T, epicv1.MemberStatus]) map[fleet.ID]summary {
		p, conditions := facts.plans.Need(r, k.fleet(name)), report.Status.Conditions
		return map[fleet.ID]summary{k.fleet(name): {
			kind: k.kind, name: name.Name, followsTemplate: p.followsTemplate && p.wanted != nil, template: p.templateFault,
			programmed: status.FaultOf(conditions, pennantv1.ConditionProgrammed), ready: status.FaultOf(conditions, pennantv1.ConditionReady),
		}}
	})
}

func (f memberFacts) statusOf(r *graph.Reader, id fleet.ID, generation int64, stored *epicv1.MemberStatus) epicv1.MemberStatus {
	p, records := f.plans.Need(r, id), f.records.Need(r, id)
	if p.declaration == nil {
		return *stored // its first plan is awaited
	}
	sameSpec := stored.ObservedGeneration == generation && stored.ObservedGroupGeneration == p.groupGeneration
	state := f.states.Need(r, id).Given(stored.FleetStatus, stored.Conditions, sameSpec)
	s := epicv1.MemberStatus{
		Status:                  status.Of(p.unsupported(), p.conditions(state, records.Fault)...),
		FleetStatus:             state.FleetStatus,
		ObservedGeneration:      generation,
		ObservedGroupGeneration: p.groupGeneration,
		PublicAddress:           p.address.Address,
		Endpoints:               records.Records,
		LastGood:                stored.LastGood,
		Accepted:                stored.Accepted,
	}
	var wanted string
	if p.wanted != nil {
		wanted = p.wanted.Revision
	}
	var good bool
	choice, verdict := p.choice, p.verdict(state)
	if choice.Renders && verdict.Refusal != "" {
		choice.Config = p.served.taintKey(verdict.Refusal)
	}
	if s.History, good = f.revisions.Record(r, p.past, wanted, choice, verdict); good {
		s.LastGood, s.Accepted = &p.served.recipe.LastGood, nil
		if !state.Accepted && p.accepted != nil && !p.accepted.sameInputs(p.served.recipe) {
			s.Accepted = &p.accepted.LastGood
		}
	}
	return s
}

// verdict returns what the proxies' answers say of the recipe that is served.
func (p plan) verdict(state frontend.State) revision.Verdict {
	v := state.Verdict
	if state.Resources.Reason == status.ReasonInvalidTemplate || p.choice.Renders && p.served.unfit != nil {
		v.Proven, v.Accepted = false, false
	}
	return v
}

// programmed points to the routes where nothing else is new to the proxies that reject a GWProxy's configuration.
func (p plan) programmed(state frontend.State) status.Fault {
	fault := p.choice.Programmed(state.Programmed)
	if fault.Reason == status.ReasonRejected && state.Refusal != "" && p.choice.Accepted && p.served.recipe.ofGateway() {
		return status.Faultf(fault.Reason,
			"%s; this template and these listeners were accepted before, so the cause may be a GWRoute, and routes are not rolled back", fault.Message)
	}
	return fault
}

func (p plan) conditions(state frontend.State, records status.Fault) []metav1.Condition {
	accepted := status.Worst(p.secretFault, state.Resources)
	if p.choice.Renders {
		accepted = status.Worst(accepted, p.served.backends)
	}
	// What is wrong with the spec comes before what is wrong with a fallback.
	accepted = p.choice.WithFallback(cmp.Or(p.templateFault, p.fault, p.address.Fault, accepted), state.Resources)
	programmed, unready := p.programmed(state), state.Ready
	switch {
	case p.choice.Fallback():
		unready = programmed
	case p.address.Pending:
		unready = status.Faultf("AddressPending", "the leader has yet to allocate the public address")
	}
	conditions := []metav1.Condition{
		status.Condition(pennantv1.ConditionAccepted, accepted),
		status.Condition(pennantv1.ConditionProgrammed, programmed),
		status.Condition(pennantv1.ConditionReady, accepted, unready),
	}
	// Neither is a fault of the spec: a template may leave a port out on purpose, and few ask for DNS.
	if p.choice.Renders && p.served.listening.Exists() {
		conditions = append(conditions, status.Condition(pennantv1.ConditionListening, p.served.listening))
	}
	if records.Exists() {
		conditions = append(conditions, status.Condition(pennantv1.ConditionDNSReady, records))
	}
	return conditions
}

func (m member) unsupported() (fields status.Unsupported) {
	fields.Note(len(m.spec.GUETunnelEndpoints) > 0, "spec.gue-tunnel-endpoints", noTunnels)
	fields.Note(m.spec.TunnelKey != "", "spec.tunnel-key", noTunnels)
	fields.Note(len(m.spec.ProxyInterfaces) > 0, "spec.proxy-if-info", noTunnels)
	proxy := m.spec.proxy
	if proxy == nil {
		return fields
	}
	fields.Note(proxy.AltAddress != "", "spec.alt-address", "Pods get no second interface from Multus; the public address is on their Service")
	fields.Note(len(proxy.Gateway.Addresses) > 0, "spec.gateway.addresses", "they are the client cluster's; spec.public-address asks for an address")
	for i, l := range proxy.Gateway.Listeners {
		field := fmt.Sprintf("spec.gateway.listeners[%d]", i)
		fields.Note(l.TLS != nil && m.wanted != nil && !m.wanted.builtIn(), field+".tls", "the template decides how TLS is served")
		fields.Note(l.TLS != nil && len(l.TLS.Options) > 0, field+".tls.options", "they are those of other implementations")
		fields.Note(restricts(l.AllowedRoutes), field+".allowedRoutes", "it is for the client cluster to enforce; any GWRoute of this namespace can attach")
	}
	return fields
}

// restricts says whether a listener asks for more than the defaults that client clusters fill in.
func restricts(allowed *epicv1.AllowedRoutes) bool {
	return allowed != nil && (len(allowed.Kinds) > 0 || allowed.Namespaces != nil && allowed.Namespaces.From == "Selector")
}
