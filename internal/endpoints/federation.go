package endpoints

import (
	"net/netip"
	"strconv"

	"k8s.io/apimachinery/pkg/types"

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
	// ByPeer has the one that is used by default, and ByMesh each that has gateways.
	ByPeer *graph.Collection[string, Bridge]
	ByMesh *graph.Collection[BridgeKey, Bridge]
	// Credentials returns a fleet's certificate in a mesh and the roots of that, or nothing until both exist.
	Credentials func(r *graph.Reader, mesh types.NamespacedName, holder fleet.ID) (certificate, roots *snapshot.Resource)
}

// BridgeKey names one mesh in one peer.
type BridgeKey struct {
	Peer string
	Mesh types.NamespacedName
}

// to prefers the mesh, if any, whose sidecars the dialler is among: the gateways of another cannot call those.
func (b *Bridges) to(r *graph.Reader, key BridgeKey) Bridge {
	if key.Mesh.Name != "" {
		if bridge, exists := b.ByMesh.Get(r, key); exists {
			return bridge
		}
	}
	bridge, _ := b.ByPeer.Get(r, key.Peer)
	return bridge
}

// Bridge is the gateways of one mesh in one peer, or why there are none.
type Bridge struct {
	Mesh     types.NamespacedName
	Domain   string
	Identity string // the gateways' URI
	Gateways []netip.AddrPort
	Fault    status.Fault
}

// ServerName returns the name by which a gateway is asked for a port of a Service.
func ServerName(service types.NamespacedName, port int32) string {
	return strconv.Itoa(int(port)) + "." + service.Name + "." + service.Namespace + model.MeshSuffix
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
