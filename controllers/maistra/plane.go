package maistra

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/controllers/maistra/internal/settings"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/internal/version"
)

// Why a control plane is not reconciled.
const (
	reasonInvalid    = "ValidationError"
	reasonMultiple   = "ErrMultipleSMCPs"
	reasonDependency = "DependencyMissingError"
)

// plane is a control plane, and what is in effect for it.
type plane struct {
	owner fleet.Owner
	// applied is its merged spec or, if that is refused, the last that was not. Without one it is out of service.
	applied    *maistrav1.ServiceMeshControlPlaneSpec
	generation int64 // of applied
	settings.Settings
	mesh     frontend.Name
	ownsMesh bool

	fault       status.Fault
	unsupported status.Unsupported
}

func (p *plane) reconciledVersion() string { return fmt.Sprintf("%s-%d", version.Get(), p.generation) }

// tenants are the control planes that are in service, by namespace.
type tenants = graph.Collection[string, *plane]

// tenantsOf is no FlatMap, since a namespace passes from one control plane to another.
func tenantsOf(planes *graph.Collection[frontend.Name, *plane]) *tenants {
	serves := func(name frontend.Name, p *plane) []string {
		if p.applied == nil {
			return nil
		}
		return []string{name.Namespace}
	}
	inService := graph.NewIndex(planes, serves)
	return graph.Map(graph.Distinct(planes, serves), graph.Same, func(r *graph.Reader, namespace string, _ struct{}) (*plane, bool) {
		first := cmp.Or(inService.List(r, namespace, func(a, b *plane) int { return cmp.Compare(a.owner.Name, b.owner.Name) })...)
		return first, first != nil
	})
}

// oldestFirst is the order in which the objects of a namespace win.
func oldestFirst[T source.Object](a, b T) int {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time), cmp.Compare(a.GetName(), b.GetName()))
}

func byNamespace[T source.Object](name frontend.Name, _ T) []string { return []string{name.Namespace} }

// planeReader has what a control plane is weighed against.
type planeReader struct {
	rivals   *graph.Index[string, frontend.Name, *maistrav1.ServiceMeshControlPlane]
	meshes   *graph.Index[string, frontend.Name, *meshv1.Mesh]
	profiles func(*graph.Reader) map[string]string

	home, image string // Pennant's namespace, and its default Envoy
	admins      []string
	backends    endpoints.Policy
}

func readPlanes(b *frontend.Builder, o objects) *graph.Collection[frontend.Name, *plane] {
	name := frontend.Name{Namespace: b.Namespace(), Name: settings.ProfilesName}
	profiles := b.ConfigMaps(graph.Distinct(o.planes, func(frontend.Name, *maistrav1.ServiceMeshControlPlane) []frontend.Name { return []frontend.Name{name} }))
	reader := planeReader{
		rivals: graph.NewIndex(o.planes, byNamespace), meshes: graph.NewIndex(o.meshes, byNamespace),
		home: name.Namespace, image: b.Contact().EnvoyImage, admins: b.AdminNamespaces(), backends: b.Endpoints().Policy,
		profiles: func(r *graph.Reader) map[string]string {
			configMap, _ := profiles.Get(r, name)
			return ptr.Deref(configMap, corev1.ConfigMap{}).Data
		},
	}
	return graph.Map(o.planes, graph.Deep, reader.read)
}

func (pr planeReader) read(r *graph.Reader, name frontend.Name, object *maistrav1.ServiceMeshControlPlane) (*plane, bool) {
	p := &plane{owner: fleet.Owner{
		APIVersion: maistrav1.GroupVersion.String(), Kind: "ServiceMeshControlPlane", Namespace: name.Namespace, Name: name.Name, UID: object.UID,
	}}
	if p.fault = pr.admit(r, object); p.fault.Exists() {
		return p, true
	}
	domain := pr.findMesh(r, p)
	merged, err := settings.Merge(&object.Spec, pr.profiles(r), pr.image)
	if err == nil {
		p.Settings, p.unsupported, err = settings.Read(merged, name.Namespace, pr.backends)
	}
	if err == nil && !p.ownsMesh && p.TrustDomain != "" && p.TrustDomain != domain {
		err = fmt.Errorf("spec.istio.global.trustDomain: the Mesh %s has the domain %s; change its annotation %s first", p.mesh.Name, domain, meshv1.TrustDomainAnnotation)
	}
	if err == nil {
		p.applied, p.generation = merged, object.Generation
		return p, true
	}
	p.fault, p.Settings = status.Faultf(reasonInvalid, "%v", err), settings.Settings{}
	if last := object.Status.LastAppliedConfiguration; last != nil {
		if kept, _, err := settings.Read(last, name.Namespace, pr.backends); err == nil {
			p.Settings, p.applied, p.generation = kept, last, object.Status.ObservedGeneration
		}
	}
	if !p.ownsMesh {
		p.TrustDomain = ""
	}
	return p, true
}

func (pr planeReader) admit(r *graph.Reader, object *maistrav1.ServiceMeshControlPlane) status.Fault {
	switch first := pr.rivals.List(r, object.Namespace, oldestFirst)[0]; {
	case object.DeletionTimestamp != nil:
		return status.Faultf("Deleting", "it is being deleted")
	case object.Namespace == pr.home:
		return status.Faultf(reasonInvalid, "metadata.namespace: Pennant's own namespace can hold no control plane")
	case len(pr.admins) > 0 && !slices.Contains(pr.admins, object.Namespace):
		return status.Faultf(reasonInvalid, "metadata.namespace: Pennant's --admin-namespaces admits control planes only in %s", strings.Join(pr.admins, ", "))
	case first.Name != object.Name:
		return status.Faultf(reasonMultiple, "a namespace holds one control plane, and %s is older", first.Name)
	}
	return status.Fault{}
}

// findMesh prefers the oldest that no control plane has made, and returns its trust domain.
func (pr planeReader) findMesh(r *graph.Reader, p *plane) (domain string) {
	for _, m := range pr.meshes.List(r, p.owner.Namespace, oldestFirst) {
		if m.Labels[provision.OwnerKindLabel] != p.owner.ID().Kind {
			p.mesh = source.NameOf(m)
			return cmp.Or(strings.TrimSpace(m.Annotations[meshv1.TrustDomainAnnotation]), meshv1.DefaultTrustDomain(m.Namespace, m.Name))
		}
	}
	p.mesh, p.ownsMesh = frontend.Name{Namespace: p.owner.Namespace, Name: p.owner.Name}, true
	return ""
}
