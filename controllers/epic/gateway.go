package epic

import (
	"encoding/json"
	"slices"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/controllers/epic/internal/gwserve"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// maxTrials bounds the renderings in which the routes that a template fails on are sought.
const maxTrials = 64

func (job *rendering) renderBuiltInGateway() (err error) {
	rc, id := job.recipe, job.key.member
	job.gateway, err = gwserve.Render(id.Name, rc.Listeners, job.routes, gwserve.Settings{
		Namespace: id.Namespace, IPv6: rc.IPv6, AcceptProxyProtocol: rc.acceptsProxyProtocol(), ToBackends: frontend.ToBackends(rc.ProxyProtocol),
	})
	if err != nil {
		return err
	}
	job.origins, job.listening = map[snapshot.Ref]origin{}, job.gateway.Listening
	for _, resource := range job.gateway.Fixed {
		job.origins[resource.Ref()] = origin{fixed: resource}
	}
	for name, parent := range job.gateway.Backends {
		job.origins[snapshot.Ref{Type: snapshot.Endpoint, Name: name}] = origin{pool: &pool{name: name, slices: parent}}
	}
	// Its hosts are encoded later, each by itself, so what they are made from stands for them.
	content, _ := json.Marshal(job.routes) // plain data
	job.config = revision.Digest(job.key.inputs + string(content))
	return nil
}

func builtInGateways(served *graph.Collection[fleet.ID, serving]) *graph.Collection[fleet.ID, *gwserve.Config] {
	return graph.Map(served, graph.Same, func(_ *graph.Reader, _ fleet.ID, s serving) (*gwserve.Config, bool) {
		return s.gateway, s.gateway != nil
	})
}

// renderRoutes renders a template with as many routes as it can take, the older
// first, so that a route on which it fails does not hold up the others.
func (job *rendering) renderRoutes() error {
	base, trials := job.templated, 0
	var kept []*epicv1.GWRoute
	var first error
	var add func(batch []*epicv1.GWRoute)
	add = func(batch []*epicv1.GWRoute) {
		if trials++; trials > maxTrials {
			return
		}
		routes := slices.Concat(kept, batch)
		t := base.withRoutes(job.recipe.Listeners, routes)
		origins, err := t.render()
		if first == nil {
			first = err
		}
		switch {
		case err == nil:
			kept, job.templated, job.origins = routes, t, origins
		case len(batch) > 1:
			add(batch[:len(batch)/2])
			add(batch[len(batch)/2:])
		case len(batch) == 1:
			job.omitted[batch[0].Name] = status.Faultf(status.ReasonInvalidTemplate,
				"the template of GWProxy %s fails on this route: %s", nameOf(job.key.member), inTemplate(err.Error()))
		}
	}
	job.omitted = map[string]status.Fault{}
	if add(job.routes); job.origins == nil && len(job.routes) > 0 {
		add(nil)
	}
	if job.origins == nil || trials > maxTrials {
		return first
	}
	job.omission = first
	return nil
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
