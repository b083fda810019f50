package endpoints

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
)

// Sidecars are the Pods that take mutual TLS, as the front end for control planes knows them.
type Sidecars struct {
	// Enclaves has that of each namespace which is in one.
	Enclaves *graph.Collection[string, Enclave]
	Pods     *graph.Index[PodAddress, types.NamespacedName, Sidecar]
}

// Enclave is the namespaces whose sidecars have their identities from one mesh.
type Enclave struct {
	Mesh    types.NamespacedName
	Domains []string // sorted
}

// Within returns the starts of the URIs of a namespace's workloads. To verify the namespace
// is enough, since whoever can run a Pod there can choose its account. It also never changes with the Pods.
func (e Enclave) Within(namespace string) (prefixes []string) {
	for _, domain := range e.Domains {
		prefixes = append(prefixes, model.IdentitiesIn(domain, namespace))
	}
	return prefixes
}

// PodAddress is the address of a Pod in some namespace.
type PodAddress struct {
	Namespace string
	IP        netip.Addr
}

// Sidecar is that of one Pod.
type Sidecar struct {
	Created time.Time
	Account string
	IPs     []netip.Addr
	Bare    []uint16 // the ports that it does not capture
}

// At returns the account of the sidecar that takes the connections to an address, if any does.
func (s *Sidecars) At(r *graph.Reader, namespace string, address netip.AddrPort) (account string, captured bool) {
	// An address can pass to a new Pod before the old one's status says that it has ended.
	pods := s.Pods.List(r, PodAddress{namespace, address.Addr()}, func(a, b Sidecar) int {
		return cmp.Or(b.Created.Compare(a.Created), cmp.Compare(a.Account, b.Account), slices.Compare(a.Bare, b.Bare))
	})
	if len(pods) == 0 || slices.Contains(pods[0].Bare, address.Port()) {
		return "", false
	}
	return pods[0].Account, true
}

// Shielded counts the local backends of a port that have a sidecar of a mesh, and the others. While any gets
// connections, the rest do not count: a slice lists a Pod that has ended for a moment after its sidecar is forgotten.
func (c *Catalogue) Shielded(r *graph.Reader, mesh types.NamespacedName, want ServicePort) (with, without int) {
	enclave, _ := c.EnclaveOf(r, want.Service.Namespace)
	if enclave.Mesh != mesh {
		return 0, 0
	}
	serving, _ := c.Service(r, want)
	if len(serving) == 0 {
		serving = c.Addresses(r, want)
	}
	for _, address := range serving {
		if _, captured := c.Sidecars.At(r, want.Service.Namespace, address); captured {
			with++
		} else {
			without++
		}
	}
	return with, without
}

// EnclaveOf returns that of a namespace, if it is in one.
func (c *Catalogue) EnclaveOf(r *graph.Reader, namespace string) (Enclave, bool) {
	if c.Sidecars == nil {
		return Enclave{}, false
	}
	return c.Sidecars.Enclaves.Get(r, namespace)
}

// sharedEnclave returns that of a Service, if the dialler is in it too.
func (c *Catalogue) sharedEnclave(r *graph.Reader, d Dialler, want ServicePort) (Enclave, bool) {
	enclave, exists := c.EnclaveOf(r, want.Service.Namespace)
	if !exists || want.Protocol != corev1.ProtocolTCP {
		return Enclave{}, false
	}
	if d.Mesh.Name == "" {
		own, _ := c.EnclaveOf(r, d.Fleet.Namespace)
		d.Mesh = own.Mesh
	}
	if enclave.Mesh != d.Mesh {
		return Enclave{}, false
	}
	return enclave, true
}

// shield has some local endpoints dialled under mutual TLS, if they have sidecars.
// The crossing is there even if none has, so that their coming and going changes no cluster.
func (c *Catalogue) shield(r *graph.Reader, reach *Reach, d Dialler, enclave Enclave, namespace, serverName string, local []model.Endpoint) {
	via := c.cross(r, reach, d, enclave.Mesh, "sidecars/", model.BackendTLS{ServerName: serverName, URIPrefixes: enclave.Within(namespace)})
	for i := range local {
		if _, captured := c.Sidecars.At(r, namespace, local[i].Address); captured {
			local[i].Via = via
		}
	}
}
