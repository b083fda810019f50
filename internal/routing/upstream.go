package routing

import (
	"slices"
	"strconv"
	"unique"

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

// Upstream is a port of a Service. All the routes that send it the same kind of traffic share one cluster.
type Upstream struct {
	Service  frontend.Name
	Port     uint16
	Traffic  Traffic
	External bool // the Service is of type ExternalName

	tuned unique.Handle[tuned]
}

// Traffic is what is sent to an upstream.
type Traffic uint8

// The values of Traffic.
const (
	HTTP Traffic = iota
	GRPC
	TCP       // bytes as they came
	Decrypted // bytes that came over TLS
	UDP
	Tunnelled // bytes, to a cluster with the settings of one for HTTP
)

var trafficSuffixes = [...]string{GRPC: "/grpc", TCP: "/tcp", Decrypted: "/decrypted", UDP: "/udp", Tunnelled: "/tunnel"}

// Cluster returns the name of the upstream's cluster.
func (u Upstream) Cluster() string {
	name := u.Service.String() + "/" + strconv.Itoa(int(u.Port)) + trafficSuffixes[u.Traffic]
	if u.External {
		name += "/external"
	}
	if u.isTuned() {
		name += "/" + u.tuning().digest
	}
	return name
}

// Resources returns how many the upstream can add to a fleet.
func (u Upstream) Resources() int {
	if u.tuning().Verify != (Verification{}) {
		return 3
	}
	return 2
}

// addresses returns the upstream that lends its name to the endpoints of a port.
func (u Upstream) addresses() Upstream {
	if u.Traffic != UDP {
		u.Traffic = HTTP
	}
	if u.isTuned() {
		return u.With(Tuning{HealthPort: u.tuning().HealthPort})
	}
	return u
}

// Resolve finds the upstream that a route names. Whether its fleet admits an
// external one is for the caller to say.
func Resolve(r *graph.Reader, services *endpoints.Catalogue, name frontend.Name, port intstr.IntOrString, traffic Traffic) (Upstream, status.Fault) {
	service, found, fault := services.Port(r, endpoints.ServicePort{Service: name, Protocol: traffic.protocol(), Port: port})
	if fault.Exists() {
		return Upstream{}, fault
	}
	upstream := Upstream{Service: name, Port: uint16(found.Port), Traffic: traffic, External: service.ExternalName != ""}
	if upstream.External {
		if err := services.Policy.CheckName(service.ExternalName); err != nil {
			return Upstream{}, status.Faultf(status.ReasonInvalidService, "Service %s: spec.externalName: %v", name, err)
		}
	}
	return upstream, status.Fault{}
}

func (t Traffic) protocol() corev1.Protocol {
	if t == UDP {
		return corev1.ProtocolUDP
	}
	return corev1.ProtocolTCP
}

func (u Upstream) servicePort() endpoints.ServicePort {
	return endpoints.ServicePort{Service: u.Service, Protocol: u.Traffic.protocol(), Port: intstr.FromInt32(int32(u.Port))}
}

// Use is an upstream that some route of a fleet names.
type Use struct {
	Fleet fleet.ID
	Upstream
}

func usedUpstreams(hosts *graph.Collection[HostKey, Host], as func(Upstream) Upstream) *graph.Collection[Use, struct{}] {
	return graph.Distinct(hosts, func(key HostKey, host Host) []Use {
		upstreams := host.Upstreams
		if host.TLS != nil && host.TLS.Terms != nil {
			upstreams = slices.Concat(upstreams, host.TLS.Terms.Upstreams)
		}
		uses := make([]Use, len(upstreams))
		for i, upstream := range upstreams {
			uses[i] = Use{key.Fleet, as(upstream)}
		}
		return uses
	})
}

// Tune sets what a front end's own conventions say of a Service's port, such as its protocol.
type Tune func(*graph.Reader, Use, *model.HTTPCluster, *endpoints.Service, corev1.ServicePort)

// Backends is what became of some upstreams. Its resources are not joined, since each join copies them all.
type Backends struct {
	Clusters, Endpoints *resources
	EndpointFaults
}

// ServeUpstreams derives the clusters and endpoints of routes that [ServeSites] serves.
func ServeUpstreams(fleets *graph.Collection[fleet.ID, Fleet], used *graph.Collection[Use, struct{}], services *endpoints.Catalogue, tune Tune) Backends {
	assigned, faults := assignments(graph.Distinct(used, func(u Use, _ struct{}) []Use { return []Use{{u.Fleet, u.addresses()}} }), services)
	// While tune waits for a certificate, the rest of the fleet goes on changing.
	return Backends{graph.Latest(clusters(fleets, used, services, tune)), assigned, faults}
}

func clusters(
	fleets *graph.Collection[fleet.ID, Fleet], used *graph.Collection[Use, struct{}], services *endpoints.Catalogue, tune Tune,
) *resources {
	defaults := graph.Map(fleets, graph.Same, func(_ *graph.Reader, _ fleet.ID, f Fleet) (model.HTTPCluster, bool) {
		return model.HTTPCluster{Cluster: model.Cluster{ProxyProtocol: f.ToBackends}, Connect: f.Connect}, true
	})
	return graph.FlatMap(used, frontend.Resource.Equal, func(r *graph.Reader, u Use, _ struct{}) map[frontend.ResourceKey]frontend.Resource {
		cluster, _ := defaults.Get(r, u.Fleet)
		cluster.Name = u.Cluster()
		tuning := u.tuning()
		if u.Traffic == UDP || tuning.Address.Host != "" {
			cluster.ProxyProtocol = model.NoProxyProtocol
		}
		if tuning.Address.Host == "" && !describeService(r, services, tune, u, &cluster) {
			return nil
		}
		if u.isTuned() {
			tuning.apply(&cluster)
		}
		value, err := u.Traffic.encode(cluster)
		return Built{}.Add(u.Fleet, snapshot.Ref{Type: snapshot.Cluster, Name: cluster.Name}, value, err)
	})
}

// describeService can fail: a host that waits for a Secret may name a Service that has since changed or gone.
func describeService(r *graph.Reader, services *endpoints.Catalogue, tune Tune, u Use, cluster *model.HTTPCluster) bool {
	service, port, fault := services.Port(r, u.servicePort())
	if fault.Exists() || u.External && (service.ExternalName == "" || services.Policy.CheckName(service.ExternalName) != nil) {
		return false
	}
	if u.External {
		cluster.DNS = model.DNSName{Host: service.ExternalName, Port: u.Port}
	} else if u.addresses() != u.Upstream {
		cluster.Endpoints = u.addresses().Cluster()
	}
	tune(r, u, cluster, service, port)
	return true
}

func (t Traffic) encode(cluster model.HTTPCluster) (*snapshot.Resource, error) {
	if t != HTTP && t != GRPC && t != Tunnelled {
		return envoy.Cluster(cluster.Cluster)
	}
	cluster.HTTP2 = cluster.HTTP2 || t == GRPC
	return envoy.HTTPCluster(cluster)
}
