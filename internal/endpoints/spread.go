package endpoints

import (
	"cmp"
	"net/netip"
	"slices"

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

// Spread is the endpoints of some Services in all clusters, the local ones first, and how each is dialled.
type Spread struct {
	Endpoints []model.Endpoint
	Reach
}

// Reach is what a fleet needs to use the gateways and sidecars among them. Churn of endpoints does not change it.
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

// Dialler is who wants a [Spread]: a fleet at the edge, or else proxies of one mesh that have their secrets already.
type Dialler struct {
	Fleet fleet.ID

	Mesh    types.NamespacedName
	Secrets model.Mutual
	// Protocol is told to the far end. LocalOnly leaves out other clusters.
	Protocol  string
	LocalOnly bool
}

// Spread is [Catalogue.SpreadFor] a fleet at the edge.
func (c *Catalogue) Spread(r *graph.Reader, holder fleet.ID, ports ...ServicePort) *Spread {
	return c.SpreadFor(r, Dialler{Fleet: holder}, ports...)
}

// SpreadFor returns nil unless one of the ports is in the dialler's enclave, or is of a global Service while there is a Cluster.
func (c *Catalogue) SpreadFor(r *graph.Reader, d Dialler, ports ...ServicePort) (spread *Spread) {
	for _, want := range ports {
		service, port, fault := c.Port(r, want)
		if fault.Exists() || service.ExternalName != "" {
			continue
		}
		var roll Roll
		var isShared bool
		if service.Global && c.Federation != nil && !d.LocalOnly {
			roll, isShared = c.Federation.Roll.Get(r, struct{}{})
		}
		enclave, isMeshed := c.sharedEnclave(r, d, want)
		if !isShared && !isMeshed {
			continue
		}
		spread = cmp.Or(spread, &Spread{})
		tier, first := uint8(tierLocal), len(spread.Endpoints)
		if roll.Drained {
			tier = tierLastResort
		}
		if spread.add(tier, service.exportPort(c.byService.List(r, want.Service, byName), port)); isMeshed {
			c.shield(r, &spread.Reach, d, enclave, want.Service.Namespace, ServerName(want.Service, port.Port), spread.Endpoints[first:])
		}
		c.addPeers(r, spread, d, enclave, roll.Peers, want.Service, port)
	}
	return spread
}

// Level gives all backends an equal share, whichever cluster they are in, but for those that are on their way out.
func (s *Spread) Level() {
	for i, e := range s.Endpoints {
		if e.Tier != tierLastResort {
			s.Endpoints[i].Tier = tierLocal
		}
	}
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

func (c *Catalogue) addPeers(r *graph.Reader, s *Spread, d Dialler, shared Enclave, peers []Peer, name types.NamespacedName, port corev1.ServicePort) {
	for _, peer := range peers {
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
			if bridge := c.Bridges.to(r, BridgeKey{peer.Name, shared.Mesh}); bridge.Identity != "" {
				s.addGateways(tier, backends, bridge, c.cross(r, &s.Reach, d, bridge.Mesh, "", model.BackendTLS{
					// A gateway passes the connection through to a backend that has a sidecar.
					ServerName: ServerName(name, port.Port), URIs: []string{bridge.Identity}, URIPrefixes: []string{model.IdentitiesIn(bridge.Domain, name.Namespace)},
				}))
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
		s.Endpoints = append(s.Endpoints, model.Endpoint{Address: address, Tier: tier, Via: via, Weight: uint32(max(serving/len(bridge.Gateways), 1))})
	}
}

// cross returns the name of a crossing, or none while the dialler has no identity in the mesh.
func (c *Catalogue) cross(r *graph.Reader, reach *Reach, d Dialler, mesh types.NamespacedName, prefix string, tls model.BackendTLS) string {
	if d.Mesh.Name == "" {
		d.Mesh, d.Secrets = mesh, c.certify(r, reach, d.Fleet, mesh)
	}
	if d.Mesh != mesh || d.Secrets.Certificate == "" {
		return ""
	}
	tls.Certificate, tls.Authority, tls.Protocol = d.Secrets.Certificate, d.Secrets.Authority, d.Protocol
	name := prefix + mesh.String() + "/" + tls.ServerName
	if !slices.ContainsFunc(reach.Crossings, func(crossing model.Crossing) bool { return crossing.Name == name }) {
		reach.Crossings = append(reach.Crossings, model.Crossing{Name: name, TLS: tls})
	}
	return name
}

// certify asks for a fleet's identity in a mesh, and returns the names of its secrets once it has them.
func (c *Catalogue) certify(r *graph.Reader, reach *Reach, holder fleet.ID, mesh types.NamespacedName) model.Mutual {
	known := slices.Contains(reach.Meshes, mesh)
	if !known {
		reach.Meshes = append(reach.Meshes, mesh)
	}
	certificate, roots := c.Bridges.Credentials(r, mesh, holder)
	if certificate == nil {
		return model.Mutual{}
	}
	if !known {
		reach.Secrets = append(reach.Secrets, certificate, roots)
	}
	return model.Mutual{Certificate: certificate.Ref().Name, Authority: roots.Ref().Name}
}

// Nearest returns the ready endpoints of the first tier that has any and needs no gateway, for a list that cannot have tiers.
func (s *Spread) Nearest() (addresses []netip.AddrPort) {
	for tier := uint8(tierLocal); tier <= tierLastResort && len(addresses) == 0; tier++ {
		for _, e := range s.Endpoints {
			if e.Tier == tier && !e.Unready && !e.IsGateway() {
				addresses = append(addresses, e.Address)
			}
		}
	}
	return addresses
}
