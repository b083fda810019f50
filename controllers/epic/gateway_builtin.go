package epic

import (
	"github.com/pennant/pennant/controllers/epic/internal/gwserve"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/snapshot"
)

func (job *rendering) renderBuiltInGateway() (err error) {
	rc, id := job.recipe, job.key.member
	job.gateway, err = gwserve.Render(id.Name, rc.Listeners, job.routes, gwserve.Settings{
		Namespace: id.Namespace, IPv6: rc.IPv6, ProxyHeader: rc.proxyHeader(), ToBackends: frontend.ToBackends(rc.ProxyProtocol),
	})
	if err != nil {
		return err
	}
	job.origins, job.listening, job.unserved = map[snapshot.Ref]provenance{}, job.gateway.Listening, job.gateway.Unserved
	for _, resource := range job.gateway.Fixed {
		job.origins[resource.Ref()] = provenance{fixed: resource}
	}
	for name, parent := range job.gateway.Backends {
		job.origins[snapshot.Ref{Type: snapshot.Endpoint, Name: name}] = provenance{pool: &pool{name: name, slices: parent}}
	}
	return nil
}

func builtInGateways(served *graph.Collection[fleet.ID, serving]) *graph.Collection[fleet.ID, *gwserve.Config] {
	return graph.Map(served, graph.Same, func(_ *graph.Reader, _ fleet.ID, s serving) (*gwserve.Config, bool) {
		return s.gateway, s.gateway != nil
	})
}
