package source

import (
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// StatusManager is the field manager under which Pennant writes status.
const StatusManager = "pennant"

var ownStatus = []metav1.ManagedFieldsEntry{{Manager: StatusManager, Subresource: "status"}}

// HasOwnStatus says whether Pennant was the last to write an Ingress's status,
// which it shares with other controllers.
func HasOwnStatus(ingress *networkingv1.Ingress) bool {
	return slices.ContainsFunc(ingress.ManagedFields, func(e metav1.ManagedFieldsEntry) bool {
		return e.Manager == StatusManager && e.Subresource == "status"
	})
}

// authorship returns the little of an object's managed fields that is read.
func authorship(object Object) []metav1.ManagedFieldsEntry {
	if ingress, ok := object.(*networkingv1.Ingress); ok && HasOwnStatus(ingress) {
		return ownStatus
	}
	return nil
}
