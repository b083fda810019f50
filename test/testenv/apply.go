package testenv

import (
	"cmp"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// Apply is a server-side apply of one object, far sooner than kubectl's. The namespace is for one that names none.
func (s *APIServer) Apply(t testing.TB, namespace, manifest string) (client.Object, error) {
	object := &metav1.PartialObjectMetadata{}
	if err := yaml.Unmarshal([]byte(manifest), object); err != nil {
		return nil, err
	}
	object.Namespace = cmp.Or(object.Namespace, namespace)
	return object, s.Client.Patch(t.Context(), object, client.RawPatch(types.ApplyPatchType, []byte(manifest)), client.FieldOwner("test"), client.ForceOwnership)
}
