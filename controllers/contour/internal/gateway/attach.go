package gateway

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
)

// attacher finds the listeners that take a route.
type attacher struct {
	references
	parents  *graph.Collection[parentKey, *parent]
	defaults *graph.Index[struct{}, parentKey, *parent]
}

func newAttacher(parents *graph.Collection[parentKey, *parent], refs references) attacher {
	return attacher{refs, parents, graph.NewIndex(parents, func(_ parentKey, p *parent) []struct{} {
		if !p.isDefault {
			return nil
		}
		return []struct{}{{}}
	})}
}

func (a attacher) attach(r *graph.Reader, id routeID, spec routeSpec) (attachments []attachment) {
	lowered := map[terms]*rules{}
	rulesUnder := func(t terms) *rules {
		if lowered[t] == nil {
			l := lowering{references: a.references, reader: r, id: id, terms: t, rules: &rules{}}
			spec.lower(&l)
			lowered[t] = l.rules
		}
		return lowered[t]
	}
	size := 0
	for i, ref := range a.refsOf(r, id, spec) {
		p, served := a.parents.Get(r, parentOf(id, ref))
		if !served {
			continue
		}
		made := attachment{ref: ref, parent: p, rules: rulesUnder(termsOf(id.kind, p, nil))}
		made.bindings, made.refusal = a.bind(r, id, spec.hostnames, ref, p)
		for j := range made.bindings {
			b := &made.bindings[j]
			b.rules = rulesUnder(termsOf(id.kind, p, b.listener))
			size += len(b.hosts) * b.rules.size
		}
		if i < len(spec.ParentRefs) {
			made.refusal = made.refusal.At(fmt.Sprintf("spec.parentRefs[%d]", i))
		} else if made.refusal.Exists() {
			continue // the route did not ask for this very Gateway
		}
		made.refusal = cmp.Or(made.refusal, made.rules.refusal())
		attachments = append(attachments, made)
	}
	for i := 0; size > maxRouteBytes && i < len(attachments); i++ {
		attachments[i].refuse(status.Faultf(frontend.ReasonResourceLimit, "spec.rules: over all their hosts they take more than %d bytes", maxRouteBytes))
	}
	return attachments
}

// refuse leaves the route's requests to whichever others match them.
func (a *attachment) refuse(fault status.Fault) {
	a.refusal, a.bindings = cmp.Or(a.refusal, fault), nil
}

// refsOf adds the default Gateways to those that a route names, if it asks for them.
func (a attacher) refsOf(r *graph.Reader, id routeID, spec routeSpec) []gatewayv1.ParentReference {
	refs := spec.ParentRefs
	if spec.UseDefaultGateways != gatewayv1.GatewayDefaultScopeAll {
		return refs
	}
	for _, p := range a.defaults.List(r, struct{}{}, func(a, b *parent) int { return compareNames(a.key.Name, b.key.Name) }) {
		if !slices.ContainsFunc(refs, func(ref gatewayv1.ParentReference) bool { return parentOf(id, ref) == p.key }) {
			refs = append(slices.Clip(refs), refTo(p.fleet))
		}
	}
	return refs
}

func refTo(gateway fleet.ID) gatewayv1.ParentReference {
	return gatewayv1.ParentReference{
		Group: new(gatewayv1.Group(gatewayv1.GroupName)), Kind: new(gatewayv1.Kind(gatewayKind)),
		Namespace: new(gatewayv1.Namespace(gateway.Namespace)), Name: gatewayv1.ObjectName(gateway.Name),
	}
}

// parentOf is zero for a reference to another API's object.
func parentOf(id routeID, ref gatewayv1.ParentReference) parentKey {
	if ptr.Deref(ref.Group, gatewayv1.GroupName) != gatewayv1.GroupName {
		return parentKey{}
	}
	return parentKey{string(ptr.Deref(ref.Kind, gatewayKind)), nameIn(id.Namespace, ref.Namespace, ref.Name)}
}

// bind says, if no listener takes the route, how far the best of them came.
func (a attacher) bind(r *graph.Reader, id routeID, hostnames []gatewayv1.Hostname, ref gatewayv1.ParentReference, p *parent) (bindings []binding, _ status.Fault) {
	var selected, allowed bool
	for _, l := range p.listeners {
		if ptr.Deref(ref.SectionName, l.id.name) != l.id.name || ref.Port != nil && uint16(*ref.Port) != l.host.number {
			continue
		}
		if selected = true; !slices.Contains(l.kinds, id.kind) || !a.admits(r, l.allowed, id.Namespace) {
			continue
		}
		allowed = true
		if hosts := sharedHosts(l.host.name, hostnames); len(hosts) > 0 {
			bindings = append(bindings, binding{listener: l, hosts: hosts})
		}
	}
	switch {
	case len(bindings) > 0:
		return bindings, status.Fault{}
	case allowed:
		return nil, status.Faultf(string(gatewayv1.RouteReasonNoMatchingListenerHostname), "the selected listeners of %s serve none of the hostnames", p.key)
	case selected:
		return nil, status.Faultf(string(gatewayv1.RouteReasonNotAllowedByListeners), "the selected listeners of %s allow no %s from namespace %s", p.key, id.kind, id.Namespace)
	case p.refusal.Exists():
		return nil, status.Faultf(string(gatewayv1.RouteReasonNoMatchingParent), "%s is not allowed by its Gateway", p.key)
	default:
		return nil, status.Faultf(string(gatewayv1.RouteReasonNoMatchingParent), "%s has no listener with that sectionName and port", p.key)
	}
}

func sharedHosts(served string, wanted []gatewayv1.Hostname) (hosts []string) {
	if len(wanted) == 0 {
		return []string{served}
	}
	for _, name := range wanted {
		if host, shared := model.Narrower(served, string(name)); shared && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
