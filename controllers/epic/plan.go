package epic

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
)

// plan is a member and what it serves. It follows from stored objects alone,
// so replicas and restarts agree on it.
type plan struct {
	member
	served   *rendering // nil if no recipe renders
	fallback bool       // served is not the wanted recipe
	complete bool       // served has all its Secrets

	// What is wrong with the wanted recipe.
	templateFault, secretFault status.Fault
}

// choosePlans serves the best recipe that has all its Secrets, or else the best
// that renders. Envoy would put a listener in service without a missing one.
func choosePlans(
	members *graph.Collection[frontend.Name, member], renderings *graph.Collection[recipeKey, *rendering],
	secrets *graph.Collection[frontend.Name, *corev1.Secret],
) *graph.Collection[fleet.ID, plan] {
	// Keyed anew in a step that never waits, so that a new member's plan is waiting and not missing.
	byFleet := graph.FlatMap(members, graph.Never, func(_ *graph.Reader, _ frontend.Name, m member) map[fleet.ID]member {
		return map[fleet.ID]member{m.owner.ID(): m}
	})
	return graph.Map(byFleet, graph.Never, func(r *graph.Reader, id fleet.ID, m member) (plan, bool) {
		name, p := memberOf(id), plan{member: m}
		for _, rc := range m.recipes() {
			rendered, exists := renderings.Get(r, keyOf(name, rc))
			if !exists {
				break // it is waiting, and so is this plan
			}
			wanted, missing := rc == m.wanted, checkSecrets(r, secrets, name.Namespace, rendered)
			if wanted {
				p.templateFault, p.secretFault = m.describe(rendered.err), missing
			}
			if rendered.err == nil && (p.served == nil || !missing.Exists()) {
				p.served, p.fallback, p.complete = rendered, !wanted, !missing.Exists()
			}
			if p.complete {
				break
			}
		}
		return p, true
	})
}

// describe names the object that holds the template in which err is.
func (m member) describe(err error) status.Fault {
	if m.followsTemplate {
		return templateFault("LBServiceGroup", m.group, err)
	}
	return templateFault(m.owner.Kind, frontend.Name{Namespace: m.owner.Namespace, Name: m.owner.Name}, err)
}

func templateFault(kind string, holder frontend.Name, err error) status.Fault {
	if err == nil {
		return status.Fault{}
	}
	return status.Faultf(reasonInvalidTemplate, "%s %s: %s", kind, holder, inTemplate(err.Error()))
}

// inTemplate makes a path in the template a path in the object.
func inTemplate(message string) string {
	if strings.HasPrefix(message, "envoyResources") || strings.HasPrefix(message, "resources") {
		return "spec.envoy-template." + message
	}
	return "spec.envoy-template: " + message
}

func fleetsOf(plans *graph.Collection[fleet.ID, plan]) *graph.Collection[fleet.ID, frontend.Fleet] {
	return graph.Map(plans, graph.Deep, func(_ *graph.Reader, id fleet.ID, p plan) (frontend.Fleet, bool) {
		f := frontend.Fleet{Owner: p.owner, Hold: p.served == nil, Counter: status.Slot{Object: p.group, Key: id.Name}}
		if p.served != nil && p.workload != nil {
			f.Workload = withPorts(p.workload, p.served.recipe.PublicPorts)
		}
		return f, true
	})
}

func servedRenderings(plans *graph.Collection[fleet.ID, plan]) *graph.Collection[fleet.ID, *rendering] {
	return graph.Map(plans, graph.Same, func(_ *graph.Reader, _ fleet.ID, p plan) (*rendering, bool) {
		return p.served, p.served != nil
	})
}

func revisionsInUse(plans *graph.Collection[fleet.ID, plan]) *graph.Collection[revision.Use, string] {
	return graph.FlatMap(plans, graph.Same, func(_ *graph.Reader, id fleet.ID, p plan) map[revision.Use]string {
		uses := map[revision.Use]string{}
		for _, rc := range []*recipe{p.lastGood, cmp.Or(p.served, &rendering{}).recipe} {
			if rc != nil && rc.Revision != "" {
				uses[revision.Use{Fleet: id, Revision: rc.Revision}] = rc.template
			}
		}
		return uses
	})
}
