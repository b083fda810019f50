package source

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// trim drops what is large and never read. Trimming twice changes nothing.
func trim(object Object) {
	object.SetManagedFields(authorship(object))
	delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	if len(object.GetAnnotations()) == 0 {
		object.SetAnnotations(nil) // an emptied map keeps its room
	}
	if isRouteOfAClass(object) {
		object.SetLabels(nil)
	}
	switch o := object.(type) {
	case *metav1.PartialObjectMetadata:
		// Only the version is read, and tools copy a Secret's data into annotations.
		o.ObjectMeta = metav1.ObjectMeta{Namespace: o.Namespace, Name: o.Name, ResourceVersion: o.ResourceVersion}
	case *discoveryv1.EndpointSlice:
		trimEndpointSlice(o)
	case *gatewayv1.HTTPRoute, *gatewayv1.GRPCRoute, *gatewayv1.TLSRoute, *gatewayv1.ListenerSet:
		o.SetLabels(nil)
		o.SetAnnotations(nil)
	}
}

// trimEndpointSlice drops where each endpoint's Pod is, which is most of a list of slices.
func trimEndpointSlice(slice *discoveryv1.EndpointSlice) {
	slice.Annotations, slice.OwnerReferences, slice.GenerateName = nil, nil, ""
	for i, e := range slice.Endpoints {
		slice.Endpoints[i] = discoveryv1.Endpoint{Addresses: e.Addresses, Conditions: e.Conditions}
	}
}
