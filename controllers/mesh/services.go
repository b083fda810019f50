package mesh

import (
	"maps"
	"net/http"
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/snapshot"
)

// sideListeners serves DNS and metrics. DNS has only the addresses that are stored, which every replica agrees on.
func sideListeners(groups *graph.Collection[fleet.ID, *group], meshes *graph.Collection[frontend.Name, *meshv1.Mesh]) *resources {
	answers := graph.Map(meshes, maps.Equal, func(_ *graph.Reader, _ frontend.Name, m *meshv1.Mesh) (map[string]netip.Addr, bool) {
		return answersOf(&m.Status), true
	})
	return graph.FlatMap(groups, frontend.Resource.Equal, func(r *graph.Reader, id fleet.ID, g *group) map[frontend.ResourceKey]frontend.Resource {
		all := routing.Built{}
		if at := g.dns; at.Port != 0 {
			at.IPv6 = g.ipv6
			table, _ := answers.Get(r, g.mesh)
			listener, err := envoy.NameServer(model.NameServer{Name: dnsListener, At: at, Answers: table})
			all.Add(id, snapshot.Ref{Type: snapshot.Listener, Name: dnsListener}, listener, err)
		}
		if at := g.metrics; at.Port != 0 {
			listener, err := envoy.HTTPListener(model.HTTPListener{
				Name: metricsListener, IP: at.IP, Port: at.Port, IPv6: g.ipv6, Settings: model.Settings{Log: model.AccessLog{Off: true}},
			}, nil)
			all.Add(id, snapshot.Ref{Type: snapshot.Listener, Name: metricsListener}, listener, err)
			host := routing.EncodeHost(routing.HostKey{Host: model.AnyHost}, []model.Route{metricsRoute(g.metricsPath)})
			table, err := envoy.RouteTable(metricsListener, new(snapshot.Parts).Apply([]*snapshot.Part{host}, nil))
			all.Add(id, snapshot.Ref{Type: snapshot.Route, Name: metricsListener}, table, err)
		}
		return all
	})
}

func metricsRoute(path string) model.Route {
	return model.Route{
		Match:   model.Match{Path: model.Path{Kind: model.ExactPath, Value: path}, Headers: []model.Condition{{Name: ":method", Value: http.MethodGet}}},
		Forward: &model.Forward{Backends: []model.Backend{{Cluster: bootstrap.AdminCluster}}, Extras: &model.Extras{Path: &model.PathRewrite{Value: bootstrap.StatsPath}}},
	}
}

func answersOf(s *meshv1.MeshStatus) map[string]netip.Addr {
	answers := map[string]netip.Addr{}
	for service, text := range s.VirtualAddresses {
		namespace, name, _ := strings.Cut(service, "/")
		address, err := netip.ParseAddr(text)
		for _, domain := range []string{s.TrustDomain, "cluster.local"} {
			if whole := name + "." + namespace + ".svc." + domain; err == nil && len(validation.IsDNS1123Subdomain(whole)) == 0 {
				answers[whole] = address
			}
		}
	}
	return answers
}
