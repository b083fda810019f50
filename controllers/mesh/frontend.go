// Package mesh is the front end for Meshes, and the NodeGroups that are their
// gateways. It gives the catalogue its bridges to peers on other networks.
package mesh

import (
	"errors"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	"k8s.io/apimachinery/pkg/runtime"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

const groupKind = "nodegroup"

// FrontEnd returns the registration of this front end. It must be declared after
// the one for Clusters, and before the others.
func FrontEnd() frontend.FrontEnd {
	return frontend.FrontEnd{
		Name: "mesh", Groups: []string{meshv1.GroupVersion.Group},
		AddToScheme: func(scheme *runtime.Scheme) error {
			return errors.Join(meshv1.AddToScheme(scheme), certmanagerv1.AddToScheme(scheme))
		},
		Declare: declare,
		Owners:  []frontend.OwnerKind{frontend.Owns(&meshv1.NodeGroup{}, storedStatus, credentialsOf).Counted(storedVersion)},
	}
}

func declare(b *frontend.Builder) {
	meshObjects, groupObjects := frontend.Watch(b, &meshv1.Mesh{}), frontend.Watch(b, &meshv1.NodeGroup{})
	catalogue, issuer, ledger := b.Endpoints(), b.Identities(), status.NewLedger()
	here := remote.Here(b.Remotes(), meshObjects)

	meshes := readMeshes(b, meshObjects, issuer)
	frontend.Maintain(b, &meshv1.NodeGroup{}, graph.FlatMap(meshes, graph.Deep, ownGroups))
	trust := federate(meshes, issuer, catalogue)
	catalogue.Bridges, b.Meshes = trust.bridges(catalogue), trust.Directory

	// Only the other front ends know which backends have sidecars, and who needs an identity.
	b.Finally(func() {
		groups := readGroups(b, groupObjects, meshes)
		states := b.Serve(groupKind, fleetsOf(groups), serveGateways(groups, meshObjects, trust, catalogue), ledger)
		members := reportGroups(b, groupObjects, groups, trust, states, ledger)
		reportMeshes(b, meshObjects, facts{meshes, trust, members, keepIdentities(b, issuer, meshes), catalogue, here})
	})
}

func storedStatus(g *meshv1.NodeGroup) frontend.OwnerStatus {
	return frontend.OwnerStatus{Status: g.Status.Status, FleetStatus: g.Status.FleetStatus}
}

func credentialsOf(g *meshv1.NodeGroup) (frontend.Name, bool) {
	return frontend.Name{Namespace: g.Namespace, Name: baseName(g)}, true
}

func storedVersion(group source.Object, _ frontend.Getter) status.Version {
	s := &group.(*meshv1.NodeGroup).Status
	return status.Version{Counter: s.SnapshotVersion, Hash: s.SnapshotHash}
}
