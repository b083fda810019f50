package source

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// StatusManager is the field manager under which Pennant writes status.
const StatusManager = "pennant"

var ownStatus = []metav1.ManagedFieldsEntry{{Manager: StatusManager, Subresource: "status"}}

// HasOwnStatus says whether Pennant was the last to write the status of an
// Ingress or an HTTPProxy, which it shares with other controllers.
func HasOwnStatus(object Object) bool {
	return slices.ContainsFunc(object.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool {
		return e.Manager == StatusManager && e.Subresource == "status"
	})
}

// authorship returns the little of an object's managed fields that is read.
func authorship(object Object) []metav1.ManagedFieldsEntry {
	if isRouteOfAClass(object) && HasOwnStatus(object) {
		return ownStatus
	}
	return nil
}

// isRouteOfAClass goes by name, since this package knows no front end's types.
func isRouteOfAClass(object Object) bool {
	kind := kindOf(object)
	return kind == "Ingress" || kind == "HTTPProxy"
}
