package routing

import (
	"net/netip"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// assignments keeps the faults of endpoints apart: they are their tenant's, and not the fleet's.
func assignments(used *graph.Collection[Use, struct{}], services *endpoints.Catalogue) (*resources, EndpointFaults) {
	all := graph.Map(used, frontend.Resource.Equal, func(r *graph.Reader, u Use, _ struct{}) (frontend.Resource, bool) {
		if u.External {
			return frontend.Resource{}, false
		}
		backends, fault := services.Service(r, u.servicePort())
		local := envoy.Group{Backends: backends, HealthPorts: healthPorts(r, services, u)}
		assignment, err := frontend.Assignment(u.Cluster(), local, services.Spread(r, u.Fleet, u.servicePort()))
		assignment.Fault = fault
		return assignment, err == nil // any valid address can be encoded
	})
	faults := graph.Map(all, graph.Same, func(_ *graph.Reader, _ Use, a frontend.Resource) (status.Fault, bool) {
		return a.Fault, a.Fault.Exists()
	})
	return graph.FlatMap(all, frontend.Resource.Equal, func(_ *graph.Reader, u Use, a frontend.Resource) map[frontend.ResourceKey]frontend.Resource {
		a.Fault = status.Fault{}
		return Built{{Fleet: u.Fleet, Ref: a.Value.Ref()}: a}
	}), EndpointFaults{faults, graph.Distinct(faults, func(u Use, _ status.Fault) []string { return []string{u.Service.Namespace} })}
}

func healthPorts(r *graph.Reader, services *endpoints.Catalogue, u Use) map[netip.Addr]uint16 {
	if u.Port = u.tuning().HealthPort; u.Port == 0 {
		return nil
	}
	ports := map[netip.Addr]uint16{}
	if spread := services.Spread(r, u.Fleet, u.servicePort()); spread != nil { // it has the local ones too
		for _, e := range spread.Endpoints {
			ports[e.Address.Addr()] = e.Address.Port()
		}
		return ports
	}
	checked, _ := services.Service(r, u.servicePort())
	for _, backend := range checked {
		ports[backend.Addr()] = backend.Port()
	}
	return ports
}

// EndpointFaults has the upstreams of which some endpoints are left out.
type EndpointFaults struct {
	faults *graph.Collection[Use, status.Fault]
	// namespaces has those with any fault, so that the routes of all others share one read.
	namespaces *graph.Collection[string, struct{}]
}

// EndpointFault says why some endpoints of an upstream are left out.
func (all EndpointFaults) EndpointFault(r *graph.Reader, id fleet.ID, upstream Upstream) (fault status.Fault) {
	if _, some := all.namespaces.Get(r, upstream.Service.Namespace); some {
		fault, _ = all.faults.Get(r, Use{id, upstream.addresses()})
	}
	return fault
}
