package source

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ownCRDAnnotation is on each CRD that Pennant ships.
const ownCRDAnnotation = "pennant.dev/own-crd"

// idleness says why a kind has no objects for now.
type idleness string

func (i idleness) Error() string { return string(i) }

const (
	errNoCRD      idleness = "the CRD is not installed; its objects will be picked up when it is"
	errOldCRD     idleness = "the CRD does not serve the version that Pennant reads; its objects will be picked up when it is upgraded"
	errForeignCRD idleness = "the CRD lacks the annotation " + ownCRDAnnotation +
		", so its objects are another installation's; they will be picked up when Pennant's CRD replaces it"
)

// RequireOwnCRD keeps the watches of a kind idle until its CRD is Pennant's.
// Another's CRD has another controller, whose objects must not be written to.
func RequireOwnCRD[T Object](s *Set) { s.owned = append(s.owned, reflect.TypeFor[T]()) }

// watchable asks for the CRD itself: an API server that is starting leaves
// kinds out of discovery, and that must not read as "no objects".
func (w *watcher) watchable(ctx context.Context, wasIdle bool) error {
	// While a kind is missing, each call of this reads discovery anew.
	mapped := func() error {
		_, err := w.client.RESTMapper().RESTMapping(w.kind.GroupKind(), w.kind.Version)
		return err
	}
	if !w.owned && !wasIdle {
		if err := mapped(); !meta.IsNoMatchError(err) {
			return err
		}
	}
	crd := &metav1.PartialObjectMetadata{}
	crd.SetGroupVersionKind(apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"))
	switch err := w.client.Get(ctx, client.ObjectKey{Name: CRDName(w.kind.GroupKind())}, crd); {
	case apierrors.IsNotFound(err):
		return errNoCRD
	case err != nil:
		return err
	case w.owned && crd.Annotations[ownCRDAnnotation] != "true":
		return errForeignCRD
	case crd.ResourceVersion == w.oldCRD:
		return errOldCRD
	}
	if err := mapped(); !meta.IsNoMatchError(err) {
		return err
	}
	whole := &apiextensionsv1.CustomResourceDefinition{}
	if err := w.client.Get(ctx, client.ObjectKeyFromObject(crd), whole); err != nil {
		return err
	}
	if slices.ContainsFunc(whole.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return v.Served && v.Name == w.kind.Version
	}) {
		return errors.New("discovery does not list the kind yet")
	}
	w.oldCRD = whole.ResourceVersion
	return errOldCRD
}

// CRDName returns the name of a kind's CRD, for when discovery cannot tell.
// apimachinery's guess has "serviceprefixs" and "gatewaies".
func CRDName(kind schema.GroupKind) string {
	name := strings.ToLower(kind.Kind)
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	}
	switch {
	case endsIn("s", "x", "ch", "sh"):
		name += "e"
	case endsIn("y") && !endsIn("ay", "ey", "oy"):
		name = strings.TrimSuffix(name, "y") + "ie"
	}
	return name + "s." + kind.Group
}
