package mesh

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// circle is a mesh that has its own root, and the peers whose roots it trusts too.
type circle struct {
	*mesh
	own, bundle string // PEM
	roots       *snapshot.Resource
	peers       []string
}

type trust struct {
	*identity.Directory
	circles *graph.Collection[frontend.Name, circle]
}

func federate(meshes *graph.Collection[frontend.Name, *mesh], issuer *identity.Issuer, catalogue *endpoints.Catalogue) trust {
	same := func(a, b circle) bool {
		return a.mesh == b.mesh && a.roots.Equal(b.roots) && slices.Equal(a.peers, b.peers)
	}
	circles := graph.Map(meshes, same, func(r *graph.Reader, name frontend.Name, m *mesh) (circle, bool) {
		leaf, issued := issuer.Leaf(r, m.gateway(), m.Owner.UID)
		if !issued || m.barred {
			return circle{}, false
		}
		c := circle{mesh: m, own: leaf.Root, bundle: leaf.Root}
		for _, peer := range catalogue.Peers(r) {
			if theirs, fault := m.in(peer); !fault.Exists() {
				if c.peers = append(c.peers, peer.Name); !strings.Contains(c.bundle, theirs.Root) {
					c.bundle += theirs.Root
				}
			}
		}
		var err error
		c.roots, err = envoy.Authorities(identity.Secrets(name).Authority, c.bundle, "")
		return c, err == nil
	})
	shown := graph.Map(circles, identity.Circle.Equal, func(_ *graph.Reader, _ frontend.Name, c circle) (identity.Circle, bool) {
		return identity.Circle{
			Owner: c.Owner.UID, Domain: c.Domain, Roots: c.roots, Bundle: c.bundle, Open: c.terms().Open, Standalone: c.standalone, Gateway: c.gateway(),
		}, true
	})
	return trust{&identity.Directory{Issuer: issuer, Circles: shown}, circles}
}

// in returns the same mesh in a peer, with a clean root.
func (m *mesh) in(peer endpoints.Peer) (theirs endpoints.PeerMesh, _ status.Fault) {
	i := slices.IndexFunc(peer.Meshes, func(other endpoints.PeerMesh) bool {
		return other.Namespace == m.Owner.Namespace && other.Name == m.Owner.Name
	})
	if i < 0 || m.standalone {
		return theirs, status.Faultf(reasonNoMesh, "it has no Mesh %s with a root", m.name())
	}
	theirs = peer.Meshes[i]
	root, err := envoy.CleanAuthorities([]byte(theirs.Root))
	switch theirs.Root = string(root); {
	case theirs.Domain != m.Domain:
		return theirs, status.Faultf("TrustDomainMismatch", "its Mesh %s has the trust domain %q, and not %q", m.name(), theirs.Domain, m.Domain)
	case err != nil:
		return theirs, status.Faultf("InvalidRoot", "its Mesh %s: %v", m.name(), err)
	}
	return theirs, status.Fault{}
}

const reasonNoMesh = "NoMesh"

// bridges lead to each peer, by default, through the oldest mesh that has a gateway there.
func (t trust) bridges(catalogue *endpoints.Catalogue) *endpoints.Bridges {
	bridges := &endpoints.Bridges{Credentials: t.credentials}
	if catalogue.Federation == nil {
		return bridges
	}
	all := graph.NewIndex(t.circles, func(frontend.Name, circle) []struct{} { return []struct{}{{}} })
	bridges.ByPeer = graph.FlatMap(catalogue.Federation.Roll, graph.Deep, func(r *graph.Reader, key struct{}, roll endpoints.Roll) map[string]endpoints.Bridge {
		circles := all.List(r, key, func(a, b circle) int {
			return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.name().String(), b.name().String()))
		})
		byPeer := map[string]endpoints.Bridge{}
		for _, peer := range roll.Peers {
			byPeer[peer.Name] = bridgeTo(peer, circles, catalogue.Policy)
		}
		return byPeer
	})
	bridges.ByMesh = graph.FlatMap(t.circles, graph.Deep, func(r *graph.Reader, name frontend.Name, c circle) map[endpoints.BridgeKey]endpoints.Bridge {
		usable := map[endpoints.BridgeKey]endpoints.Bridge{}
		for _, peer := range catalogue.Peers(r) {
			if bridge := bridgeTo(peer, []circle{c}, catalogue.Policy); len(bridge.Gateways) > 0 {
				usable[endpoints.BridgeKey{Peer: peer.Name, Mesh: name}] = bridge
			}
		}
		return usable
	})
	return bridges
}

// bridgeTo names a mesh even while it has no gateway there, so that fleets have their identities in time.
func bridgeTo(peer endpoints.Peer, circles []circle, policy endpoints.Policy) endpoints.Bridge {
	best := endpoints.Bridge{Fault: status.Faultf(reasonNoMesh, "no Mesh joins the two")}
	for _, c := range circles {
		theirs, fault := c.in(peer)
		if fault.Exists() {
			if best.Fault.Reason == reasonNoMesh {
				best.Fault = fault
			}
			continue
		}
		bridge := endpoints.Bridge{Mesh: c.name(), Domain: c.Domain, Identity: c.gateway().URI(c.Domain).String()}
		bridge.Gateways = slices.DeleteFunc(slices.Clone(theirs.Gateways), func(at netip.AddrPort) bool { return policy.Check(at.Addr()) != nil || at.Port() == 0 })
		if len(bridge.Gateways) > 0 {
			return bridge
		}
		if bridge.Fault = status.Faultf("NoGateway", "its Mesh %s has no exposed gateway with a usable address", c.name()); best.Identity == "" {
			best = bridge
		}
	}
	return best
}

func (t trust) credentials(r *graph.Reader, mesh frontend.Name, id fleet.ID) (certificate, roots *snapshot.Resource) {
	leaf, c, _ := t.Credentials(r, identity.OfFleet(mesh, id))
	return leaf.Secret, c.Roots
}

// keepIdentities returns, by mesh, why some of its holders have no certificate.
func keepIdentities(b *frontend.Builder, issuer *identity.Issuer, meshes *graph.Collection[frontend.Name, *mesh]) *graph.Index[frontend.Name, identity.Holder, status.Fault] {
	signers := graph.Map(meshes, graph.Deep, func(_ *graph.Reader, _ frontend.Name, m *mesh) (identity.Mesh, bool) { return m.Mesh, m.canSign() })
	b.Certify(graph.Distinct(meshes, func(_ frontend.Name, m *mesh) []identity.Holder { return []identity.Holder{m.gateway()} }))
	return graph.NewIndex(issuer.Keep(signers, b.Holders()), func(h identity.Holder, _ status.Fault) []frontend.Name { return []frontend.Name{h.Mesh} })
}
