package provision

import (
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// schemas know which lists merge by key and which values are atomic.
var schemas = sync.OnceValue(func() managedfields.TypeConverter {
	return applyconfigurations.NewTypeConverter(scheme.Scheme)
})

// drifted reports whether applying m would change a field of live. It merges
// the two as the API server would, so defaults and others' fields do not count.
func drifted(live client.Object, m manifest) (bool, error) {
	wanted := &unstructured.Unstructured{}
	if err := wanted.UnmarshalJSON(encode(m.object)); err != nil {
		return false, err
	}
	typedWanted, err := schemas().ObjectToTyped(wanted)
	if err != nil {
		return false, fmt.Errorf("read the wanted object: %w", err)
	}
	// A watch's objects are shared, and do not say their kind.
	object := live.DeepCopyObject()
	object.GetObjectKind().SetGroupVersionKind(wanted.GroupVersionKind())
	typedLive, err := schemas().ObjectToTyped(object)
	if err != nil {
		return false, fmt.Errorf("read the live object: %w", err)
	}
	merged, err := typedLive.Merge(typedWanted)
	if err != nil {
		return false, err
	}
	comparison, err := typedLive.Compare(merged)
	return err == nil && !comparison.IsSame(), err
}
