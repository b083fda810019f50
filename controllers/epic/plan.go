package epic

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/origin"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
)

const templatePath = "spec.envoy-template."

// plan is a member and what it serves. It follows from stored objects alone,
// so replicas and restarts agree on it.
type plan struct {
	member
	choice revision.Choice
	served serving // zero if no recipe renders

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

func choosePlans(
	members *graph.Collection[fleet.ID, member], renderings *graph.Collection[recipeKey, *rendering],
	secrets origin.Secrets,
) *graph.Collection[fleet.ID, plan] {
	return graph.Map(members, graph.Never, func(r *graph.Reader, id fleet.ID, m member) (plan, bool) {
		p := plan{member: m}
		var omission error
		p.choice, p.served = revision.Choose(m.past, func(yield func(revision.Option, serving) bool) {
			recipes := m.recipes()
			var accepted *rendering
			if i := slices.IndexFunc(recipes, m.hasAccepted); i >= 0 {
				accepted = renderings.Need(r, keyOf(id, recipes[i]))
			}
			// Earlier listeners omit fewer rules only because those do not attach to them.
			omits := map[string]int{}
			for _, rc := range recipes {
				rendered := renderings.Need(r, keyOf(id, rc))
				if rendered == nil {
					return
				}
				resolved, missing := secrets.Resolve(r, id.Namespace, rendered.secretSources())
				if rc == m.wanted {
					p.templateFault, p.secretFault, omission = m.describe(cmp.Or(rendered.err, rendered.unfit)), missing, rendered.omission
				}
				omits[rc.Revision] = max(omits[rc.Revision], rendered.omits)
				option := revision.Option{
					Revision: rc.Revision, Wanted: rc == m.wanted, Config: rendered.keyAmong(m.past.Taints),
					Accepted: accepted != nil && accepted.config == rendered.config,
					Renders:  rendered.err == nil, Complete: !missing.Exists(), Omits: omits[rc.Revision],
				}
				if !yield(option, serving{rendered, resolved}) {
					return
				}
			}
		})
		// If an earlier template takes the routes, the fault is not theirs.
		if p.choice.Fallback() && omission != nil {
			p.templateFault = m.describe(omission)
		}
		return p, true
	})
}

// describe names the object that holds the template in which err is.
func (m member) describe(err error) status.Fault {
	if m.followsTemplate {
		return templateFault("LBServiceGroup", m.group, err)
	}
	return templateFault(m.owner.Kind, nameOf(m.owner.ID()), err)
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
		return templatePath + message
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
