package golden_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/source"
)

// leaves stands in for the leader, without whose certificates a service mesh has no fleets.
func leaves(t *testing.T, mesh *meshv1.Mesh) (secrets []*corev1.Secret) {
	for namespace, account := range map[string]string{mesh.Namespace: mesh.Name + "-nodegroup", "shop": "default"} {
		secret := certificate(t)
		secret.Data["ca.crt"] = secret.Data[corev1.TLSCertKey]
		secret.ObjectMeta = metav1.ObjectMeta{
			Namespace: mesh.Namespace, Name: mesh.Name + "-leaf-" + envoy.Digest(identity.Holder{Mesh: source.NameOf(mesh), Namespace: namespace, Account: account}),
			Labels:          map[string]string{"pennant.dev/owner-kind": "mesh", "pennant.dev/mesh-leaf": "built-in"},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(mesh, meshv1.GroupVersion.WithKind("Mesh"))},
		}
		secrets = append(secrets, secret)
	}
	return secrets
}
