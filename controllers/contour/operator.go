package contour

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
)

// operatorLabels are those by which contour-operator knows a Contour's objects.
// Ours bear them too, for the sake of users' selectors, but they decide nothing.
func operatorLabels(id fleet.ID) map[string]string {
	return map[string]string{operatorv1.OwnerNameLabel: provision.LabelValue(id.Name), operatorv1.OwnerNamespaceLabel: id.Namespace}
}

// operatorObject has the operator's labels, and none of Pennant's.
type operatorObject struct {
	name    string // with its kind and namespace
	contour frontend.Name
}

func (o operatorObject) madeFor(id fleet.ID) bool {
	return o.contour == frontend.Name{Namespace: id.Namespace, Name: id.Name}
}

// operatorObjects has an index by namespace for each kind that shows an installation.
type operatorObjects []*graph.Index[string, frontend.Name, operatorObject]

func watchOperator(b *frontend.Builder) operatorObjects {
	return operatorObjects{
		indexOperated("DaemonSet", frontend.WatchLabelled(b, &appsv1.DaemonSet{}, operatorv1.OwnerNameLabel)),
		indexOperated("Deployment", frontend.WatchLabelled(b, &appsv1.Deployment{}, operatorv1.OwnerNameLabel)),
		indexOperated("Service", frontend.WatchLabelled(b, &corev1.Service{}, operatorv1.OwnerNameLabel)),
		indexOperated("ConfigMap", frontend.WatchLabelled(b, &corev1.ConfigMap{}, operatorv1.OwnerNameLabel)),
	}
}

func indexOperated[T source.Object](kind string, objects *graph.Collection[frontend.Name, T]) *graph.Index[string, frontend.Name, operatorObject] {
	operated := graph.Map(objects, graph.Same, func(_ *graph.Reader, name frontend.Name, object T) (operatorObject, bool) {
		labels := object.GetLabels()
		contour := frontend.Name{Namespace: labels[operatorv1.OwnerNamespaceLabel], Name: labels[operatorv1.OwnerNameLabel]}
		// The operator uses two names. Anything else is a user's own, with copied labels.
		if contour.Name == "" || contour.Namespace == "" || labels[provision.OwnerKindLabel] != "" || name.Name != envoysName && name.Name != relaysName {
			return operatorObject{}, false
		}
		return operatorObject{kind + " " + name.String(), contour}, true
	})
	return graph.NewIndex(operated, func(name frontend.Name, _ operatorObject) []string { return []string{name.Namespace} })
}

func (indexes operatorObjects) in(r *graph.Reader, namespace string) (objects []operatorObject) {
	for _, index := range indexes {
		objects = append(objects, index.List(r, namespace, func(a, b operatorObject) int { return cmp.Compare(a.name, b.name) })...)
	}
	return objects
}
