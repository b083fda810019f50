package claims

import (
	"cmp"
	"slices"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// Delegations says which namespaces may use which Secrets.
type Delegations struct {
	Objects *graph.Collection[frontend.Name, *contourv1.TLSCertificateDelegation]

	bySecret *graph.Index[frontend.Name, frontend.Name, *contourv1.TLSCertificateDelegation]
}

// NewDelegations watches TLSCertificateDelegations.
func NewDelegations(b *frontend.Builder) Delegations {
	objects := frontend.Watch(b, &contourv1.TLSCertificateDelegation{})
	return Delegations{objects, graph.NewIndex(objects,
		func(name frontend.Name, object *contourv1.TLSCertificateDelegation) (secrets []frontend.Name) {
			for _, delegation := range object.Spec.Delegations {
				secrets = append(secrets, frontend.Name{Namespace: name.Namespace, Name: delegation.SecretName})
			}
			return secrets
		})}
}

// Fault says why a namespace may not use a Secret, but not whether that exists.
func (d Delegations) Fault(r *graph.Reader, secret frontend.Name, namespace string) status.Fault {
	if secret.Namespace == namespace {
		return status.Fault{}
	}
	byName := func(a, b *contourv1.TLSCertificateDelegation) int { return cmp.Compare(a.Name, b.Name) }
	for _, object := range d.bySecret.List(r, secret, byName) {
		for _, delegation := range object.Spec.Delegations {
			targets := delegation.TargetNamespaces
			if delegation.SecretName == secret.Name && (slices.Contains(targets, namespace) || slices.Equal(targets, []string{"*"})) {
				return status.Fault{}
			}
		}
	}
	return status.Faultf("DelegationNotPermitted", "no TLSCertificateDelegation grants Secret %s to namespace %s", secret, namespace)
}
