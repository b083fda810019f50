package routing

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// Upstream is a port of a Service. All the routes to it share one cluster.
type Upstream struct {
	Service  frontend.Name
	Port     uint16
	External bool // the Service is of type ExternalName
}

// Cluster returns the name of the upstream's cluster.
func (u Upstream) Cluster() string {
	name := u.Service.String() + "/" + strconv.Itoa(int(u.Port))
	if u.External {
		return name + "/external"
	}
	return name
}

// Resolve finds the upstream that a route names. Whether its fleet admits an
// external one is for the caller to say.
func Resolve(r *graph.Reader, services *endpoints.Catalogue, name frontend.Name, port intstr.IntOrString) (Upstream, status.Fault) {
	service, found, fault := services.Port(r, endpoints.ServicePort{Service: name, Protocol: corev1.ProtocolTCP, Port: port})
	if fault.Exists() {
		return Upstream{}, fault
	}
	upstream := Upstream{Service: name, Port: uint16(found.Port), External: service.ExternalName != ""}
	if upstream.External {
		if err := services.Policy.CheckName(service.ExternalName); err != nil {
			return Upstream{}, status.Faultf(status.ReasonInvalidService, "Service %s: spec.externalName: %v", name, err)
		}
	}
	return upstream, status.Fault{}
}

func (u Upstream) servicePort() endpoints.ServicePort {
	return endpoints.ServicePort{Service: u.Service, Protocol: corev1.ProtocolTCP, Port: intstr.FromInt32(int32(u.Port))}
}

// use is an upstream that some route of a fleet names.
type use struct {
	fleet fleet.ID
	Upstream
}

func usedUpstreams(hosts *graph.Collection[HostKey, Host]) *graph.Collection[use, struct{}] {
	return graph.Distinct(hosts, func(key HostKey, host Host) []use {
		uses := make([]use, len(host.Upstreams))
		for i, upstream := range host.Upstreams {
			uses[i] = use{key.Fleet, upstream}
		}
		return uses
	})
}

// Tune sets what a front end's own conventions say of a Service's port, such as its protocol.
type Tune func(*model.HTTPCluster, *endpoints.Service, corev1.ServicePort)

func clusters(
	fleets *graph.Collection[fleet.ID, Fleet], used *graph.Collection[use, struct{}], services *endpoints.Catalogue, tune Tune,
) *resources {
	toBackends := graph.Map(fleets, graph.Same, func(_ *graph.Reader, _ fleet.ID, f Fleet) (model.ProxyProtocol, bool) {
		return f.ToBackends, true
	})
	return graph.FlatMap(used, frontend.Resource.Equal, func(r *graph.Reader, u use, _ struct{}) map[frontend.ResourceKey]frontend.Resource {
		cluster := model.HTTPCluster{Name: u.Cluster()}
		cluster.ProxyProtocol, _ = toBackends.Get(r, u.fleet)
		// A host that waits for a Secret may name a Service that has since changed or gone.
		service, port, fault := services.Port(r, u.servicePort())
		if fault.Exists() || u.External && (service.ExternalName == "" || services.Policy.CheckName(service.ExternalName) != nil) {
			return nil
		}
		if u.External {
			cluster.DNS = model.DNSName{Host: service.ExternalName, Port: u.Port}
		}
		tune(&cluster, service, port)
		value, err := envoy.HTTPCluster(cluster)
		return built{}.add(u.fleet, snapshot.Ref{Type: snapshot.Cluster, Name: cluster.Name}, value, err)
	})
}

// assignments keeps the faults of endpoints apart: they are their tenant's, and not the fleet's.
func assignments(used *graph.Collection[use, struct{}], services *endpoints.Catalogue) (*resources, *graph.Collection[use, status.Fault]) {
	all := graph.Map(used, frontend.Resource.Equal, func(r *graph.Reader, u use, _ struct{}) (frontend.Resource, bool) {
		if u.External {
			return frontend.Resource{}, false
		}
		backends, fault := services.Service(r, u.servicePort())
		value, err := envoy.Assignment(u.Cluster(), backends)
		return frontend.Resource{Value: value, Fault: fault}, err == nil // any valid address can be encoded
	})
	return graph.FlatMap(all, frontend.Resource.Equal, func(_ *graph.Reader, u use, a frontend.Resource) map[frontend.ResourceKey]frontend.Resource {
			return built{{Fleet: u.fleet, Ref: a.Value.Ref()}: {Value: a.Value}}
		}),
		graph.Map(all, graph.Same, func(_ *graph.Reader, _ use, a frontend.Resource) (status.Fault, bool) {
			return a.Fault, a.Fault.Exists()
		})
}
