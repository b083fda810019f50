package epic

import (
	"cmp"
	"maps"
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
	served   serving // zero if no recipe renders
	fallback bool    // served is not the wanted recipe
	complete bool    // served has all its Secrets

	// What is wrong with the wanted recipe.
	templateFault, secretFault status.Fault
}

// serving is a rendering with its secrets, by their names in Envoy.
type serving struct {
	*rendering
	secrets map[string]frontend.Resource
}

func (s serving) equal(other serving) bool {
	return s.rendering == other.rendering && maps.EqualFunc(s.secrets, other.secrets, frontend.Resource.Equal)
}

// choosePlans serves the best recipe that has all its Secrets, or else the best
// that renders. Envoy would put a listener in service without a missing one.
func choosePlans(
	members *graph.Collection[fleet.ID, member], renderings *graph.Collection[recipeKey, *rendering],
	secrets *graph.Collection[frontend.Name, *corev1.Secret],
) *graph.Collection[fleet.ID, plan] {
	return graph.Map(members, graph.Never, func(r *graph.Reader, id fleet.ID, m member) (plan, bool) {
		p := plan{member: m}
		for _, rc := range m.recipes() {
			rendered := renderings.Need(r, keyOf(memberOf(id), rc))
			if rendered == nil {
				break
			}
			resolved, missing := frontend.ResolveSecrets(r, secrets, id.Namespace, "spec.envoy-template.", rendered.secretSources())
			if rc == m.wanted {
				p.templateFault, p.secretFault = m.describe(rendered.err), missing
			}
			if rendered.err == nil && (p.served.rendering == nil || !missing.Exists()) {
				p.served, p.fallback, p.complete = serving{rendered, resolved}, rc != m.wanted, !missing.Exists()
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
	return status.Faultf(status.ReasonInvalidTemplate, "%s %s: %s", kind, holder, inTemplate(err.Error()))
}

// inTemplate makes a path in the template a path in the object.
func inTemplate(message string) string {
	if strings.HasPrefix(message, "envoyResources") || strings.HasPrefix(message, "resources") {
		return "spec.envoy-template." + message
	}
	return "spec.envoy-template: " + message
}

func fleetsOf(plans *graph.Collection[fleet.ID, plan]) *graph.Collection[fleet.ID, frontend.Fleet] {
	return graph.Map(plans, graph.Deep, func(_ *graph.Reader, _ fleet.ID, p plan) (frontend.Fleet, bool) {
		f := frontend.Fleet{Owner: p.owner, Hold: p.served.rendering == nil, Counter: p.slot()}
		if p.served.rendering != nil && p.workload != nil {
			f.Workload = withPorts(p.workload, p.served.recipe.PublicPorts)
		}
		return f, true
	})
}

func servedRenderings(plans *graph.Collection[fleet.ID, plan]) *graph.Collection[fleet.ID, serving] {
	return graph.Map(plans, serving.equal, func(_ *graph.Reader, _ fleet.ID, p plan) (serving, bool) {
		return p.served, p.served.rendering != nil
	})
}

func revisionsInUse(plans *graph.Collection[fleet.ID, plan]) *graph.Collection[revision.Use, string] {
	return graph.FlatMap(plans, graph.Same, func(_ *graph.Reader, id fleet.ID, p plan) map[revision.Use]string {
		uses := map[revision.Use]string{}
		for _, rc := range []*recipe{p.lastGood, cmp.Or(p.served.rendering, &rendering{}).recipe} {
			if rc != nil && rc.Revision != "" {
				uses[revision.Use{Fleet: id, Revision: rc.Revision}] = rc.template
			}
		}
		return uses
	})
}
