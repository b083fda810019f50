// Package maistra is the front end for ServiceMeshControlPlanes, and the namespaces that are their members.
package maistra

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/controllers/maistra/internal/dataplane"
	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/webhook"
)

// originalFinalizer is that of Maistra's operator. Pennant needs none.
const originalFinalizer = "maistra.io/istio-operator"

// FrontEnd returns the registration of this front end. It must be declared after
// the one for Meshes, and before those whose proxies may call sidecars.
func FrontEnd() frontend.FrontEnd {
	return frontend.FrontEnd{
		Name: "maistra", Groups: []string{maistrav1.GroupVersion.Group}, PodKinds: []string{inject.Sidecar, inject.GRPCClient},
		AddToScheme: func(scheme *runtime.Scheme) error {
			return errors.Join(maistrav1.AddToScheme(scheme), meshv1.AddToScheme(scheme), operatorv1.AddToScheme(scheme))
		},
		Declare: declare,
	}
}

// objects are those that are watched.
type objects struct {
	planes     *graph.Collection[frontend.Name, *maistrav1.ServiceMeshControlPlane]
	rolls      *graph.Collection[frontend.Name, *maistrav1.ServiceMeshMemberRoll]
	members    *graph.Collection[frontend.Name, *maistrav1.ServiceMeshMember]
	namespaces *graph.Collection[frontend.Name, *corev1.Namespace]
	meshes     *graph.Collection[frontend.Name, *meshv1.Mesh]
	contours   *graph.Collection[frontend.Name, *operatorv1.Contour]
}

func declare(b *frontend.Builder) {
	o := objects{
		planes: frontend.Watch(b, &maistrav1.ServiceMeshControlPlane{}), rolls: frontend.Watch(b, &maistrav1.ServiceMeshMemberRoll{}),
		members: frontend.Watch(b, &maistrav1.ServiceMeshMember{}), namespaces: frontend.Watch(b, &corev1.Namespace{}),
		meshes: frontend.Own(b, &meshv1.Mesh{}), contours: frontend.Own(b, &operatorv1.Contour{}),
	}
	isOriginal := func(finalizer string) bool { return finalizer == originalFinalizer }
	frontend.DropFinalizers(b, o.planes, isOriginal)
	frontend.DropFinalizers(b, o.rolls, isOriginal)
	frontend.DropFinalizers(b, o.members, isOriginal)

	webhooks := b.Webhooks()
	planes := readPlanes(b, o)
	tenants := tenantsOf(planes)
	membership := seatNamespaces(b, o, tenants, webhooks)
	inputs := inputsOf(b, o, tenants, membership)
	served := dataplane.Serve(b, inputs)
	maintainChildren(b, o, tenants, membership)
	b.Answer(webhook.Hooks{Inject: injection(b, tenants, membership), Guard: guard, Enrol: served.Enrol})

	reportPlanes(b, o, components{planes, inputs.Realms, served.Standings, webhooks, b.Meshes != nil})
	reportRolls(b, o, tenants, membership)
	reportMembers(b, o, tenants, membership)
}

func inputsOf(b *frontend.Builder, o objects, tenants *tenants, m membership) dataplane.Inputs {
	meshes := b.Meshes
	if meshes == nil { // their front end does not run, so none has a root
		meshes = &identity.Directory{Circles: graph.Map(o.meshes, identity.Circle.Equal, func(*graph.Reader, frontend.Name, *meshv1.Mesh) (identity.Circle, bool) {
			return identity.Circle{}, false
		})}
	}
	return dataplane.Inputs{
		Meshes: meshes, Namespaces: m.namespaces,
		Homes: graph.FlatMap(m.seats, graph.Same, func(_ *graph.Reader, name frontend.Name, s seat) map[string]dataplane.Home {
			if s.plane == "" {
				return nil
			}
			return map[string]dataplane.Home{name.Name: {Plane: s.plane, UID: s.uid}}
		}),
		Realms: graph.Map(tenants, graph.Deep, func(r *graph.Reader, _ string, t *plane) (dataplane.Realm, bool) {
			circle, exists := meshes.Circles.Get(r, t.mesh)
			// The spec's domain too, so that leaves are admitted in it before they are issued in it.
			domains := slices.Compact(slices.Sorted(slices.Values(append([]string{circle.Domain, cmp.Or(t.TrustDomain, circle.Domain)}, t.Aliases...))))
			realm := dataplane.Realm{Enclave: endpoints.Enclave{Mesh: t.mesh, Domains: domains}, Sidecar: t.Sidecar, ClusterDomain: t.ClusterDomain, PreferLocal: t.PreferLocal}
			secrets := identity.Secrets(t.mesh)
			realm.Sidecar.Certificate, realm.Sidecar.Authority = secrets.Certificate, secrets.Authority
			return realm, exists
		}),
		Addresses: graph.Map(o.meshes, maps.Equal, func(_ *graph.Reader, _ frontend.Name, m *meshv1.Mesh) (map[string]string, bool) {
			return m.Status.VirtualAddresses, true
		}),
	}
}
