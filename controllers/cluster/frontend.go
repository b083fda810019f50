// Package cluster is the front end for Clusters. It has no fleet: it adds the
// endpoints of peers to the catalogue, from which every other front end gets them.
package cluster

import (
	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/remote"
)

// FrontEnd returns the registration of this front end. It must be declared before those that have fleets.
func FrontEnd() frontend.FrontEnd {
	return frontend.FrontEnd{Name: "cluster", Groups: []string{clusterv1.GroupVersion.Group}, AddToScheme: clusterv1.AddToScheme, Declare: declare}
}

func declare(b *frontend.Builder) {
	objects, links, checkpoints := frontend.Own(b, &clusterv1.Cluster{}), b.Remotes(), b.KeepCheckpoints()
	registry := readRegistry(b, objects, remote.Here(links, objects))
	peers := followPeers(registry, links, checkpoints)
	b.Endpoints().Federation = peers.federation()
	invitations := b.Invite(registry.invitations())
	// Whether a peer on another network can be reached is for the front end for Meshes to say.
	b.Finally(func() { report(b, objects, facts{peers, invitations, b.Endpoints().Bridges}) })
}
