package claims

import (
	"slices"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// Delegations says which namespaces may use which Secrets.
type Delegations struct {
	Objects *graph.Collection[frontend.Name, *contourv1.TLSCertificateDelegation]

	bySecret *graph.Index[frontend.Name, frontend.Name, []contourv1.CertificateDelegation]
}

// NewDelegations watches TLSCertificateDelegations.
func NewDelegations(b *frontend.Builder) Delegations {
	objects := frontend.Watch(b, &contourv1.TLSCertificateDelegation{})
	// Apart from the status, or each write of that would reach all who use the Secret.
	grants := graph.Map(objects, graph.Deep, func(_ *graph.Reader, _ frontend.Name, object *contourv1.TLSCertificateDelegation) ([]contourv1.CertificateDelegation, bool) {
		return object.Spec.Delegations, true
	})
	return Delegations{objects, graph.NewIndex(grants,
		func(name frontend.Name, delegations []contourv1.CertificateDelegation) (secrets []frontend.Name) {
			for _, delegation := range delegations {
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
	anyOrder := func(_, _ []contourv1.CertificateDelegation) int { return 0 } // one grant is enough
	for _, delegations := range d.bySecret.List(r, secret, anyOrder) {
		for _, delegation := range delegations {
			targets := delegation.TargetNamespaces
			if delegation.SecretName == secret.Name && (slices.Contains(targets, namespace) || slices.Equal(targets, []string{"*"})) {
				return status.Fault{}
			}
		}
	}
	return status.Faultf("DelegationNotPermitted", "no TLSCertificateDelegation grants Secret %s to namespace %s", secret, namespace)
}
