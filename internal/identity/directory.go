package identity

import (
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// Circle is what the holders of a mesh have in common.
type Circle struct {
	Owner  types.UID
	Domain string
	// Roots has those of its peers too. Bundle is the same as PEM.
	Roots  *snapshot.Resource
	Bundle string
	// Open says that its policy admits callers by default, and Standalone that it has no gateways or peers.
	Open, Standalone bool
	// Gateway is the holder that stands for all its gateways.
	Gateway Holder
}

// Equal is the graph.Equal of circles.
func (c Circle) Equal(other Circle) bool {
	same := c.Roots.Equal(other.Roots)
	c.Roots = other.Roots
	return same && c == other
}

// Directory is the meshes that have a root, as their front end shows them to the others.
type Directory struct {
	Issuer  *Issuer
	Circles *graph.Collection[types.NamespacedName, Circle]
}

// Credentials returns a holder's certificate and its mesh, once both exist.
func (d *Directory) Credentials(r *graph.Reader, h Holder) (Leaf, Circle, bool) {
	circle, exists := d.Circles.Get(r, h.Mesh)
	if !exists {
		return Leaf{}, circle, false
	}
	leaf, issued := d.Issuer.Leaf(r, h, circle.Owner)
	return leaf, circle, issued
}

// OfFleet names a fleet at the edge as its workload usually is, in its owner's namespace.
func OfFleet(mesh types.NamespacedName, id fleet.ID) Holder {
	return Holder{Mesh: mesh, Namespace: id.Namespace, Account: id.Name + "-" + id.Kind}
}

// Secrets returns the names of a mesh's certificate and roots in Envoy. They are the same for each holder.
func Secrets(mesh types.NamespacedName) model.Mutual {
	return model.Mutual{Certificate: "mesh:" + mesh.String() + "/certificate", Authority: "mesh:" + mesh.String() + "/ca"}
}
