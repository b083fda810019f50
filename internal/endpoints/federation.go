package endpoints

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// The tiers of a global Service's endpoints.
const (
	tierLocal = iota
	tierSameRegion
	tierElsewhere
	// tierLastResort has those that still serve, but are on their way out.
	tierLastResort
)

// Federation is the other clusters, as the front end for Clusters knows them.
type Federation struct {
	// Roll has its one key while there is any Cluster.
	Roll *graph.Collection[struct{}, Roll]
	// Watched and Restored have the peers' Services, from their API servers and from checkpoints.
	Watched, Restored *graph.Collection[ExportKey, Export]
}

// Roll is the peers by name, and whether this cluster is being drained.
type Roll struct {
	Peers   []Peer
	Drained bool
}

// Peer is another cluster.
type Peer struct {
	Name                    string
	SameRegion, SameNetwork bool
	// Withdrawn takes its endpoints away, but not the trust in its meshes: its proxies may still call.
	Withdrawn bool
	Restored  bool // its API server has yet to be heard from
	Meshes    []PeerMesh
}

// PeerMesh is what a peer publishes of a Mesh. Checkpoints store it as JSON.
type PeerMesh struct {
	Namespace string           `json:"namespace"`
	Name      string           `json:"name"`
	Domain    string           `json:"domain"`
	Root      string           `json:"root"`
	Gateways  []netip.AddrPort `json:"gateways,omitempty"`
}

// Bridges lead to the peers on other networks, as the front end for Meshes knows them.
type Bridges struct {
	ByPeer *graph.Collection[string, Bridge]
	// Credentials returns a fleet's certificate in a mesh and the roots of that, or nothing until both exist.
	Credentials func(r *graph.Reader, mesh types.NamespacedName, holder fleet.ID) (certificate, roots *snapshot.Resource)
}

// Bridge is the gateways of one mesh in one peer, or why there are none.
type Bridge struct {
	Mesh     types.NamespacedName
	Identity string // the gateways' URI
	Gateways []netip.AddrPort
	Fault    status.Fault
}

// ServerName returns the name by which a gateway is asked for a port of a Service.
func ServerName(service types.NamespacedName, port int32) string {
	return strconv.Itoa(int(port)) + "." + service.Name + "." + service.Namespace + ".mesh"
}

// Globals returns this cluster's global Services.
func (c *Catalogue) Globals() *graph.Collection[types.NamespacedName, *Service] {
	if c.globals == nil {
		c.globals = graph.Map(c.services, graph.Same, func(_ *graph.Reader, _ types.NamespacedName, s *Service) (*Service, bool) { return s, s.Global })
	}
	return c.globals
}

// Peers returns the other clusters, by name.
func (c *Catalogue) Peers(r *graph.Reader) []Peer {
	if c.Federation == nil {
		return nil
	}
	roll, _ := c.Federation.Roll.Get(r, struct{}{})
	return roll.Peers
}

// Spread is the endpoints of global Services in all clusters, the local ones first.
type Spread struct {
	Endpoints []model.Endpoint
	Reach
}

// Reach is what a fleet needs to use the gateways among them. Churn of endpoints does not change it.
type Reach struct {
	Crossings []model.Crossing
	Secrets   []*snapshot.Resource
	// Meshes are those in which it needs an identity, which it may yet lack.
	Meshes []types.NamespacedName
}

// Equal says whether nothing has changed.
func (r Reach) Equal(other Reach) bool {
	return graph.Deep(r.Crossings, other.Crossings) && slices.Equal(r.Meshes, other.Meshes) && slices.EqualFunc(r.Secrets, other.Secrets, (*snapshot.Resource).Equal)
}

// Spread returns nil unless one of the ports is of a global Service, and there is a Cluster.
func (c *Catalogue) Spread(r *graph.Reader, holder fleet.ID, ports ...ServicePort) (spread *Spread) {
	for _, want := range ports {
		service, port, fault := c.Port(r, want)
		if fault.Exists() || !service.Global || c.Federation == nil {
			continue
		}
		if roll, exists := c.Federation.Roll.Get(r, struct{}{}); exists {
			spread = cmp.Or(spread, &Spread{})
			c.gather(r, spread, holder, roll, want.Service, port, service.exportPort(c.byService.List(r, want.Service, byName), port))
		}
	}
	return spread
}

// SelectedOrSpread is [Catalogue.Selected] in a fleet's namespace, unless the selector only names a Service that has a spread.
// That then stands alone: the list has a dual-stack Service's Pods twice, and the second addresses would escape a drain.
func (c *Catalogue) SelectedOrSpread(r *graph.Reader, holder fleet.ID, selector labels.Selector, port string) ([]netip.AddrPort, *Spread, status.Fault) {
	addresses, fault := c.Selected(r, holder.Namespace, selector, port)
	spread := c.spreadOfSelected(r, holder, selector, port)
	if spread == nil {
		return addresses, nil, fault
	}
	if fault.Reason == status.ReasonServiceNotFound {
		fault = status.Fault{} // all its backends may be in other clusters
	}
	return nil, spread, fault
}

func (c *Catalogue) spreadOfSelected(r *graph.Reader, holder fleet.ID, selector labels.Selector, port string) *Spread {
	name, named := selector.RequiresExactMatch(discoveryv1.LabelServiceName)
	if requirements, _ := selector.Requirements(); !named || len(requirements) > 1 {
		return nil
	}
	want := ServicePort{Service: types.NamespacedName{Namespace: holder.Namespace, Name: name}, Protocol: corev1.ProtocolTCP, Port: intstr.FromString(port)}
	overUDP := want
	overUDP.Protocol = corev1.ProtocolUDP
	return c.Spread(r, holder, want, overUDP) // a name is that of only one port
}

func (c *Catalogue) gather(r *graph.Reader, s *Spread, holder fleet.ID, roll Roll, name types.NamespacedName, port corev1.ServicePort, local ExportedPort) {
	if roll.Drained {
		s.add(tierLastResort, local)
	} else {
		s.add(tierLocal, local)
	}
	for _, peer := range roll.Peers {
		exports, tier := c.Federation.Watched, uint8(tierElsewhere)
		if peer.Restored {
			exports = c.Federation.Restored
		}
		if peer.SameRegion {
			tier = tierSameRegion
		}
		var backends ExportedPort
		if !peer.Withdrawn {
			export, _ := exports.Get(r, ExportKey{peer.Name, name})
			backends = export.port(port)
		}
		if peer.SameNetwork {
			s.add(tier, backends)
		} else if c.Bridges != nil && port.Protocol == corev1.ProtocolTCP {
			// Even for a peer that has no backends now, so that their coming and going changes no cluster.
			if bridge, _ := c.Bridges.ByPeer.Get(r, peer.Name); bridge.Identity != "" {
				s.addGateways(tier, backends, bridge, c.cross(r, &s.Reach, holder, bridge, ServerName(name, port.Port)))
			}
		}
	}
}

func (s *Spread) add(tier uint8, backends ExportedPort) {
	for _, address := range backends.Ready {
		s.Endpoints = append(s.Endpoints, model.Endpoint{Address: address, Tier: tier})
	}
	if len(backends.Ready) == 0 {
		for _, address := range backends.Draining {
			s.Endpoints = append(s.Endpoints, model.Endpoint{Address: address, Tier: tierLastResort})
		}
	}
	for _, address := range backends.Unready {
		s.Endpoints = append(s.Endpoints, model.Endpoint{Address: address, Tier: tier, Unready: true})
	}
}

func (s *Spread) addGateways(tier uint8, backends ExportedPort, bridge Bridge, via string) {
	serving := len(backends.Ready)
	if serving == 0 {
		serving, tier = len(backends.Draining), tierLastResort
	}
	if serving == 0 || via == "" {
		return
	}
	for _, address := range bridge.Gateways {
		s.Endpoints = append(s.Endpoints, model.Endpoint{Address: address, Tier: tier, Via: via, Weight: uint32(serving / len(bridge.Gateways))})
	}
}

// cross returns the name of a crossing, or none while the fleet has no identity.
func (c *Catalogue) cross(r *graph.Reader, reach *Reach, holder fleet.ID, bridge Bridge, serverName string) string {
	known := slices.Contains(reach.Meshes, bridge.Mesh)
	if !known {
		reach.Meshes = append(reach.Meshes, bridge.Mesh)
	}
	certificate, roots := c.Bridges.Credentials(r, bridge.Mesh, holder)
	if certificate == nil {
		return ""
	}
	if !known {
		reach.Secrets = append(reach.Secrets, certificate, roots)
	}
	name := bridge.Mesh.String() + "/" + serverName
	if !slices.ContainsFunc(reach.Crossings, func(crossing model.Crossing) bool { return crossing.Name == name }) {
		reach.Crossings = append(reach.Crossings, model.Crossing{Name: name, TLS: model.BackendTLS{
			ServerName: serverName, Certificate: certificate.Ref().Name, Authority: roots.Ref().Name, URIs: []string{bridge.Identity},
		}})
	}
	return name
}

// Nearest returns the ready endpoints of the first tier that has any and needs no gateway, for a list that cannot have tiers.
func (s *Spread) Nearest() (addresses []netip.AddrPort) {
	for tier := uint8(tierLocal); tier <= tierLastResort && len(addresses) == 0; tier++ {
		for _, e := range s.Endpoints {
			if e.Tier == tier && !e.Unready && e.Via == "" {
				addresses = append(addresses, e.Address)
			}
		}
	}
	return addresses
}
