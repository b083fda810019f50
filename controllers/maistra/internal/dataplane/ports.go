package dataplane

import (
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/share"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// portKey is a TCP port of a member's Service, in one base.
type portKey struct {
	base    fleet.ID
	service frontend.Name
	number  int32
}

func (k portKey) cluster() string { return k.service.String() + "/" + strconv.Itoa(int(k.number)) }

func (k portKey) selector() endpoints.ServicePort { return endpoints.TCP(k.service, k.number) }

// port is what a Service says of one.
type port struct {
	http, headless, global bool
	addresses              []netip.Addr // that stand for the Service
	allowed                string
}

type ports = graph.Collection[portKey, port]

// isBalanced is false where the application chooses the Pod itself.
func (k portKey) isBalanced(p port) bool {
	return !p.headless || k.base.Kind == inject.GRPCClient || len(p.addresses) > 0
}

// room leaves some of a fleet's resources to those that no Service brings.
const room = frontend.MaxResources - 100

// resourcesOfAPort is the most for each kind of base: a cluster and its endpoints, and then one for a headless Service's Pods, or three listeners.
var resourcesOfAPort = map[string]int{inject.Sidecar: 3, inject.GRPCClient: 5}

// offer is a member's Service, and what it asks of each base.
type offer struct {
	ports map[portKey]port
	asks  []share.Ask
}

// ports leaves out the Services that a base has no room for, and returns their faults. Were a
// base to be put on hold, one member could keep every sidecar from hearing that it has left.
func (t translator) ports() (*ports, *resources) {
	offers := t.offers()
	shares := share.Divide(room, share.From(offers, func(o offer) []share.Ask { return o.asks }))
	admitted := graph.FlatMap(offers, graph.Deep, func(r *graph.Reader, _ frontend.Name, o offer) map[portKey]port {
		all := maps.Clone(o.ports)
		for _, ask := range o.asks {
			if shares.Refuses(r, ask) {
				maps.DeleteFunc(all, func(key portKey, _ port) bool { return key.base == ask.Fleet })
			}
		}
		return all
	})
	return admitted, graph.FlatMap(offers, frontend.Resource.Equal, func(r *graph.Reader, name frontend.Name, o offer) built {
		faults := built{}
		for _, ask := range o.asks {
			if shares.Refuses(r, ask) {
				faults[frontend.ResourceKey{Fleet: ask.Fleet, Ref: snapshot.Ref{Type: snapshot.Cluster, Name: name.String()}}] = frontend.Resource{
					Fault: status.Faultf(frontend.ReasonResourceLimit, "Service %s is left out: its namespace has had its share of the limit of %d resources", name, frontend.MaxResources),
				}
			}
		}
		return faults
	})
}

func (t translator) offers() *graph.Collection[frontend.Name, offer] {
	return graph.Map(t.catalogue.Services(), graph.Deep, func(r *graph.Reader, name frontend.Name, service *endpoints.Service) (offer, bool) {
		enclave, isMember := t.catalogue.Sidecars.Enclaves.Get(r, name.Namespace)
		if !isMember || service.ExternalName != "" {
			return offer{}, false
		}
		p, texts := port{global: service.Global, allowed: service.Annotations[meshv1.AllowAnnotation]}, service.ClusterIPs
		if p.headless = slices.Contains(texts, corev1.ClusterIPNone); service.Global {
			virtual, _ := t.Addresses.Get(r, enclave.Mesh)
			texts = append(slices.Clip(texts), virtual[name.String()])
		}
		for _, text := range texts {
			if address, err := netip.ParseAddr(text); err == nil {
				p.addresses = append(p.addresses, address)
			}
		}
		o, declared := offer{ports: map[portKey]port{}}, service.TCPPorts()
		for _, kind := range []string{inject.Sidecar, inject.GRPCClient} {
			base := baseOf(kind, enclave.Mesh.Namespace)
			if _, isUsed := t.bases.Get(r, base); !isUsed {
				continue
			}
			o.asks = append(o.asks, share.Ask{Fleet: base, Kind: "Service", Object: name, Resources: len(declared) * resourcesOfAPort[kind]})
			for _, one := range declared {
				p.http = speaksHTTP(one)
				o.ports[portKey{base, name, one.Port}] = p
			}
		}
		return o, true
	})
}

// speaksHTTP goes by appProtocol, or else by a name such as http or grpc-admin. Any other port is passed on as bytes.
func speaksHTTP(port corev1.ServicePort) bool {
	protocol, _, _ := strings.Cut(ptr.Deref(port.AppProtocol, port.Name), "-")
	return slices.Contains([]string{"http", "http2", "grpc", "h2c", "ws"}, strings.TrimPrefix(strings.ToLower(protocol), "kubernetes.io/"))
}
