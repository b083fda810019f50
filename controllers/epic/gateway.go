package epic

import (
	"cmp"
	"errors"
	"slices"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/controllers/epic/internal/gwserve"
	"github.com/pennant/pennant/internal/status"
)

// renderRoutes renders a template with as much of the routes as it can take,
// so that a rule on which it fails does not hold up the others.
func (job *rendering) renderRoutes() error {
	var open []epicv1.Listener
	open, job.listening = gwroute.Open(job.recipe.Listeners)
	base := job.templated.withRoutes(open, nil)
	job.templated, job.unserved = base, map[string]status.Fault{}
	attaches := func(route *epicv1.GWRoute) bool { return !gwroute.Attaches(base.member.Name, open, route).Exists() }
	var carried bool
	try := func(routes []*epicv1.GWRoute) error {
		origins, err := base.withRoutes(open, routes).render()
		if err == nil {
			job.origins, carried = origins, slices.ContainsFunc(routes, attaches)
		}
		return err
	}
	if job.omission = try(job.routes); job.omission != nil {
		kept, losses := gwroute.Fit(job.routes, try)
		if len(kept) == 0 && try(nil) != nil {
			return job.omission
		}
		for route, loss := range losses {
			job.unserved[route], job.omits = job.describeLoss(loss), job.omits+loss.Count
		}
	}
	for _, route := range job.routes {
		if !attaches(route) {
			job.unserved[route.Name] = status.Faultf(gwserve.ReasonNotAllowed, "parentRefs: no open listener of GWProxy %q takes it", base.member.Name)
		}
	}
	// With no route to vouch for the template, a sample tells its faults from theirs.
	if !carried {
		if _, job.unfit = base.withRoutes(open, []*epicv1.GWRoute{sampleRoute(base.member.Name, open)}).render(); job.unfit != nil {
			job.omits++
		}
	}
	return nil
}

func (job *rendering) describeLoss(loss gwroute.Loss) status.Fault {
	what, proxy := cmp.Or(loss.Rule, "this route"), nameOf(job.key.member)
	if errors.Is(loss.Err, gwroute.ErrUntried) {
		return status.Faultf("TooManyFailingRoutes", "%s is left out untried, since the template of GWProxy %s fails on too many others", what, proxy)
	}
	return status.Faultf(status.ReasonInvalidTemplate, "the template of GWProxy %s fails on %s: %s", proxy, what, inTemplate(loss.Err.Error()))
}

// withRoutes gives a GWProxy's template one cluster for each backend of some routes.
func (t templated) withRoutes(listeners []epicv1.Listener, routes []*epicv1.GWRoute) *templated {
	t.member.Gateway, t.member.Clusters = gwroute.Prepare(t.member.Name, listeners, routes), gwroute.Backends(routes)
	t.pools = make([]*pool, len(t.member.Clusters))
	for i, name := range t.member.Clusters {
		t.pools[i] = &pool{name: name, slices: name}
	}
	return &t
}
