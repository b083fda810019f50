package mesh

import (
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/status"
)

// slip is an entry of a Service's policy that names no caller.
type slip struct {
	fault status.Fault
	// Every gateway reads the policy of a global Service, and the sidecars of one mesh that of a member's.
	global bool
	mesh   frontend.Name
}

// checkPolicies returns a way to find the first slip among the policies that a mesh applies.
func checkPolicies(catalogue *endpoints.Catalogue) func(*graph.Reader, *mesh) status.Fault {
	slips := graph.Map(catalogue.Services(), graph.Same, func(r *graph.Reader, name frontend.Name, service *endpoints.Service) (slip, bool) {
		ignored := identity.Terms{}.PolicyOf(name, service.Annotations[meshv1.AllowAnnotation]).Ignored
		if len(ignored) == 0 {
			return slip{}, false
		}
		enclave, isMember := catalogue.EnclaveOf(r, name.Namespace)
		return slip{status.Faultf("InvalidAnnotation",
			"Service %s: %s: %q admits no one: it is not NAMESPACE, NAMESPACE/ACCOUNT or *, or is past the limit of %d",
			name, meshv1.AllowAnnotation, ignored[0], identity.MaxCallers), service.Global, enclave.Mesh}, service.Global || isMember
	})
	all := graph.NewIndex(slips, func(frontend.Name, slip) []struct{} { return []struct{}{{}} })
	return func(r *graph.Reader, m *mesh) status.Fault {
		for _, s := range all.List(r, struct{}{}, func(a, b slip) int { return a.fault.Compare(b.fault) }) {
			if s.mesh == m.name() || s.global && !m.standalone {
				return s.fault
			}
		}
		return status.Fault{}
	}
}
