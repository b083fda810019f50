package status

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Members says whose counters an object stores: those of the objects of these
// kinds, in its namespace, whose label has its name.
type Members struct {
	Kinds []client.Object
	Label string
}

// existing returns those of the versions whose members exist. A new leader's
// watch may not have shown them yet, and a counter that it dropped would start again at 1.
func (m Members) existing(ctx context.Context, c client.Client, of client.Object, versions map[string]Version) (map[string]Version, error) {
	found := map[string]Version{}
	if len(versions) == 0 {
		return found, nil
	}
	for _, example := range m.Kinds {
		kind, err := c.GroupVersionKindFor(example)
		if err != nil {
			return nil, err
		}
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		err = c.List(ctx, list, client.InNamespace(of.GetNamespace()), client.MatchingLabels{m.Label: of.GetName()})
		if client.IgnoreNotFound(err) != nil && !meta.IsNoMatchError(err) {
			return nil, err
		}
		for _, member := range list.Items {
			if version, asked := versions[member.Name]; asked {
				found[member.Name] = version
			}
		}
	}
	return found, nil
}
