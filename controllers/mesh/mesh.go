package mesh

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"

	cmmeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// originalImage is the original's default, which is no Envoy.
const originalImage = "ghcr.io/webmeshproj/node:latest"

const (
	reasonNotPermitted = "NamespaceNotPermitted"
	reasonUnsupported  = "UnsupportedField"
)

var specPath = field.NewPath("spec")

// mesh is a Mesh, less its status.
type mesh struct {
	identity.Mesh
	created    time.Time
	spec       meshv1.MeshSpec
	labels     map[string]string // that its groups inherit
	guests     []string          // the other namespaces whose groups may join
	standalone bool

	// barred takes it out of service. With any other fault, what runs goes on.
	barred      bool
	fault       status.Fault
	unsupported status.Unsupported
}

func (m *mesh) name() frontend.Name {
	return frontend.Name{Namespace: m.Owner.Namespace, Name: m.Owner.Name}
}

// gateway is the identity of all its groups. No other fleet's ends so.
func (m *mesh) gateway() identity.Holder {
	return identity.Holder{Mesh: m.name(), Namespace: m.Owner.Namespace, Account: m.Owner.Name + "-" + groupKind}
}

func (m *mesh) terms() identity.Terms {
	return identity.Terms{Domains: []string{m.Domain}, Open: m.spec.DefaultNetworkPolicy == meshv1.PolicyAccept}
}

func readMeshes(b *frontend.Builder, objects *graph.Collection[frontend.Name, *meshv1.Mesh], issuer *identity.Issuer) *graph.Collection[frontend.Name, *mesh] {
	admins, offline := b.AdminNamespaces(), b.IsOffline()
	return graph.Map(objects, graph.Deep, func(r *graph.Reader, name frontend.Name, object *meshv1.Mesh) (*mesh, bool) {
		m := &mesh{
			created: object.CreationTimestamp.Time, spec: object.Spec, labels: inherited(object.Labels),
			standalone: object.Annotations[meshv1.StandaloneAnnotation] == "true",
			guests:     identity.SplitList(object.Annotations[meshv1.GroupNamespacesAnnotation]), barred: len(admins) > 0 && !slices.Contains(admins, name.Namespace),
			Mesh: identity.Mesh{
				Owner:  fleet.Owner{APIVersion: meshv1.GroupVersion.String(), Kind: "Mesh", Namespace: name.Namespace, Name: name.Name, UID: object.UID},
				Labels: map[string]string{meshv1.MeshNameLabel: provision.LabelValue(name.Name), meshv1.MeshNamespaceLabel: name.Namespace},
			},
		}
		faults := m.readDomain(object)
		if !object.Spec.Issuer.Create {
			m.Issuer = cmmeta.IssuerReference(object.Spec.Issuer.IssuerRef)
		}
		m.unsupported = unsupportedInMesh(name.Name, &object.Spec)
		switch err := provision.Summarize(append(faults, validateMesh(&object.Spec)...)); {
		case m.barred:
			m.fault = status.Faultf(reasonNotPermitted, "metadata.namespace: Pennant's --admin-namespaces admits Meshes only in %s", strings.Join(admins, ", "))
		case err != nil:
			m.fault = status.Faultf(status.ReasonInvalidSpec, "%v", err)
		case m.Issuer.Name != "" && !offline && !issuer.HasCertManager(r):
			m.fault = status.Faultf("CertManagerNotInstalled", "spec.issuer.issuerRef: it needs cert-manager, whose CRDs are not installed")
		default:
			m.fault = refusalOf(&object.Spec.Bootstrap, specPath.Child("bootstrap"))
		}
		return m, true
	})
}

// readDomain keeps the last domain in place of a bad one, since another would part the mesh from its peers.
func (m *mesh) readDomain(object *meshv1.Mesh) field.ErrorList {
	usual := meshv1.DefaultTrustDomain(object.Namespace, object.Name)
	m.Domain = cmp.Or(strings.TrimSpace(object.Annotations[meshv1.TrustDomainAnnotation]), usual)
	problems := validation.IsDNS1123Subdomain(m.Domain)
	if len(problems) == 0 {
		return nil
	}
	fault := field.Invalid(field.NewPath("metadata", "annotations").Key(meshv1.TrustDomainAnnotation), m.Domain, problems[0])
	m.Domain = cmp.Or(object.Status.TrustDomain, "invalid")
	return field.ErrorList{fault}
}

// canSign says that it is clear what is to sign its certificates.
func (m *mesh) canSign() bool {
	ref := m.spec.Issuer.IssuerRef
	return !m.barred && (m.spec.Issuer.Create || ref.Name != "" && ref.Kind != "" && m.fault.Reason != "CertManagerNotInstalled")
}

func validateMesh(spec *meshv1.MeshSpec) (faults field.ErrorList) {
	switch issuer, at := spec.Issuer, specPath.Child("issuer"); {
	case issuer.Create:
	case issuer.IssuerRef.Name == "":
		faults = append(faults, field.Required(at, "it needs create or issuerRef.name"))
	case issuer.IssuerRef.Kind == "":
		faults = append(faults, field.Required(at.Child("issuerRef", "kind"), "beside a name"))
	}
	if prefix, err := netip.ParsePrefix(spec.IPv4); err != nil || !prefix.Addr().Is4() || prefix.Bits() > 30 {
		faults = append(faults, field.Invalid(specPath.Child("ipv4"), spec.IPv4, "must be an IPv4 range of at least four addresses"))
	}
	_, ofGroups := settingsOf(&spec.Bootstrap, spec, specPath.Child("bootstrap"))
	return append(faults, ofGroups...)
}

func unsupportedInMesh(name string, spec *meshv1.MeshSpec) status.Unsupported {
	fields, issuer := unsupportedInGroup(&spec.Bootstrap, specPath.Child("bootstrap")), spec.Issuer
	fields.Note(spec.Image == originalImage, "spec.image", notEnvoy)
	fields.Note(spec.Bootstrap.Mesh.Name != "" && spec.Bootstrap.Mesh.Name != name, "spec.bootstrap.mesh", "a Mesh's own groups belong to it")
	fields.Note(issuer.Create && issuer.Kind == "ClusterIssuer", "spec.issuer.type", "it would let any namespace mint identities, so the CA stays in this namespace")
	fields.Note(issuer.Create && issuer.IssuerRef.Name != "" && issuer.IssuerRef.Name != name+"-ca", "spec.issuer.issuerRef", "create comes first")
	for _, preset := range slices.Sorted(maps.Keys(spec.ConfigGroups)) {
		fields = append(fields, unsupportedInConfig(new(spec.ConfigGroups[preset]), specPath.Child("configGroups").Key(preset))...)
	}
	return fields
}

// inherited leaves out Pennant's own labels, and those by which GitOps tools would take a child for theirs.
func inherited(labels map[string]string) map[string]string {
	kept := maps.Clone(labels)
	maps.DeleteFunc(kept, func(key, _ string) bool {
		domain, _, _ := strings.Cut(key, "/")
		return key == "app.kubernetes.io/instance" || key == "app.kubernetes.io/managed-by" ||
			slices.ContainsFunc(trackers, func(tracker string) bool { return strings.HasSuffix("."+domain, "."+tracker) })
	})
	return kept
}

var trackers = []string{"pennant.dev", "argoproj.io", "fluxcd.io", "helm.sh", "applyset.kubernetes.io", "k14s.io", "configmanagement.gke.io", "configsync.gke.io", "rio.cattle.io"}

// ownGroups are made even of a spec with a fault, so that one never deletes them. They refuse it in turn, and go on as they were.
func ownGroups(_ *graph.Reader, name frontend.Name, m *mesh) map[frontend.Name]*meshv1.NodeGroup {
	if m.barred || m.standalone {
		return nil
	}
	groups, internal := map[frontend.Name]*meshv1.NodeGroup{}, name.Name+"-bootstrap"
	add := func(called string) *meshv1.NodeGroup {
		group := &meshv1.NodeGroup{ObjectMeta: m.Owner.Child(called), Spec: *m.spec.Bootstrap.DeepCopy()}
		group.Labels = merged(map[string]string{meshv1.ZoneLabel: provision.LabelValue(internal)}, m.labels, m.Labels, map[string]string{meshv1.BootstrapLabel: "true"})
		group.Spec.Mesh, group.Spec.Replicas = corev1.ObjectReference{Namespace: name.Namespace, Name: name.Name}, cmp.Or(group.Spec.Replicas, new(int32(1)))
		groups[frontend.Name{Namespace: name.Namespace, Name: called}] = group
		return group
	}
	founder := add(internal)
	founder.Annotations = map[string]string{meshv1.BootstrapLabel: "true"}
	if cluster := founder.Spec.Cluster; cluster != nil && cluster.Service != nil {
		cluster.Service, add(internal+"-lb").Spec.Replicas = nil, new(int32(1))
	}
	return groups
}

// merged lets the later maps win.
func merged(layers ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	return all
}
