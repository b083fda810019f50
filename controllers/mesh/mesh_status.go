package mesh

import (
	"cmp"
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/netip"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// These conditions are False while something is amiss, and absent otherwise.
const (
	conditionAddresses = "AddressesAllocated"
	conditionPolicies  = "PoliciesValid"
)

// facts are what a Mesh's status is made from.
type facts struct {
	meshes      *graph.Collection[frontend.Name, *mesh]
	trust       trust
	members     *members
	uncertified *graph.Index[frontend.Name, identity.Holder, status.Fault]
	catalogue   *endpoints.Catalogue
	here        func(*graph.Reader) remote.Sighting
}

func reportMeshes(b *frontend.Builder, objects *graph.Collection[frontend.Name, *meshv1.Mesh], f facts) {
	globals := graph.NewIndex(graph.Map(f.catalogue.Globals(), graph.Same, func(_ *graph.Reader, name frontend.Name, _ *endpoints.Service) (string, bool) {
		return name.String(), true
	}), func(frontend.Name, string) []struct{} { return []struct{}{{}} })
	policyFault := checkPolicies(f.catalogue)

	frontend.Report(b, objects, status.Shape[*meshv1.Mesh, meshv1.MeshStatus]{
		Status: func(m *meshv1.Mesh) *meshv1.MeshStatus { return &m.Status },
		Common: func(s *meshv1.MeshStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, object *meshv1.Mesh) meshv1.MeshStatus {
		name := source.NameOf(object)
		m := f.meshes.Need(r, name)
		if m == nil {
			return object.Status // it is waiting
		}
		s := meshv1.MeshStatus{TrustDomain: m.Domain}
		uncertified := status.Worst(f.uncertified.List(r, name, status.Fault.Compare)...)
		if c, trusted := f.trust.circles.Get(r, name); trusted {
			s.Root, s.FederatedClusters = rootOf(c.own), c.peers
		} else if !m.barred {
			s.Root = object.Status.Root // peers go on trusting it while its leaves are replaced
		}
		if !m.canSign() {
			uncertified = m.fault
		}
		unready := f.addGroups(r, m, &s, object.Status.Gateways)
		conditions := []metav1.Condition{
			status.Condition(pennantv1.ConditionAccepted, m.fault),
			status.Condition(meshv1.ConditionCertificatesReady, uncertified),
			status.Condition(pennantv1.ConditionReady, m.fault, uncertified, unready),
		}
		if fault := f.addAddresses(r, m, &s, object.Status.VirtualAddresses, globals.List(r, struct{}{}, cmp.Compare)); fault.Exists() {
			conditions = append(conditions, status.Condition(conditionAddresses, fault))
		}
		if fault := policyFault(r, m); fault.Exists() {
			conditions = append(conditions, status.Condition(conditionPolicies, fault))
		}
		s.Status = status.Of(m.unsupported, conditions...)
		return s
	})
}

func rootOf(text string) *meshv1.Root {
	block, _ := pem.Decode([]byte(text))
	certificate, err := x509.ParseCertificate(block.Bytes) // it has been cleaned
	if err != nil {
		return nil
	}
	return &meshv1.Root{Certificate: text, Fingerprint: fmt.Sprintf("%x", sha256.Sum256(block.Bytes)), Expires: metav1.NewTime(certificate.NotAfter)}
}

// addGroups tells peers of an address once its proxies have their configuration, and from then on
// for as long as it is the group's: they go on serving while they are out of touch with Pennant.
func (f facts) addGroups(r *graph.Reader, m *mesh, s *meshv1.MeshStatus, told []meshv1.Gateway) (unready status.Fault) {
	missing := len(ownGroups(r, m.name(), m))
	for _, g := range f.members.List(r, m.name(), func(a, b member) int { return cmp.Compare(a.name.String(), b.name.String()) }) {
		s.AvailableReplicas, s.ConnectedProxies = s.AvailableReplicas+g.available, s.ConnectedProxies+g.connected
		if g.own {
			missing, unready = missing-1, cmp.Or(unready, g.unready.At("NodeGroup "+g.name.Name))
		}
		for _, address := range g.public {
			known := slices.ContainsFunc(told, func(old meshv1.Gateway) bool {
				return old.Address == address.String() && old.NodeGroup == g.name.String()
			})
			if known || g.programmed && s.Root != nil {
				s.Gateways = append(s.Gateways, meshv1.Gateway{Address: address.String(), NodeGroup: g.name.String(), Zone: g.zone})
			}
		}
	}
	if missing > 0 {
		return status.Faultf(status.ReasonPending, "its own NodeGroups do not all exist")
	}
	return unready
}

func (f facts) addAddresses(r *graph.Reader, m *mesh, s *meshv1.MeshStatus, stored map[string]string, services []string) status.Fault {
	whole, err := netip.ParsePrefix(m.spec.IPv4)
	if m.barred || m.standalone || err != nil || !whole.Addr().Is4() || whole.Bits() > 30 {
		return status.Fault{} // it has no use for them, or Accepted says why
	}
	here := f.here(r)
	if s.VirtualAddresses = stored; here.NodesPending || here.Problem != "" && here.ID == "" {
		return status.Faultf("RangesUnknown", "the ranges of this cluster cannot be read: %s", cmp.Or(here.Problem, "its Nodes have not been listed"))
	}
	var unserved int
	if s.VirtualAddresses, unserved = allocate(whole, here.Reserved, stored, services); unserved > 0 {
		return status.Faultf("AddressesExhausted", "spec.ipv4: %d global Services have no virtual address: the range is full, or there are more than the limit of %d", unserved, maxAddresses)
	}
	return status.Fault{}
}
