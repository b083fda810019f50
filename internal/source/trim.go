package source

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// trim drops what is large and never read. Trimming twice changes nothing.
func trim(object Object) {
	object.SetManagedFields(authorship(object))
	delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	if len(object.GetAnnotations()) == 0 {
		object.SetAnnotations(nil) // an emptied map keeps its room
	}
	switch o := object.(type) {
	case *metav1.PartialObjectMetadata:
		// Only a Secret's version is read, and tools copy its data into annotations.
		o.ObjectMeta = identity(o.ObjectMeta)
	case *discoveryv1.EndpointSlice:
		trimEndpointSlice(o)
	case *networkingv1.Ingress:
		o.Labels = nil
	}
}

func identity(m metav1.ObjectMeta) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: m.Namespace, Name: m.Name, ResourceVersion: m.ResourceVersion}
}

// trimEndpointSlice drops where each endpoint's Pod is, which is most of a list of slices.
func trimEndpointSlice(slice *discoveryv1.EndpointSlice) {
	slice.Annotations, slice.OwnerReferences, slice.GenerateName = nil, nil, ""
	for i, e := range slice.Endpoints {
		slice.Endpoints[i] = discoveryv1.Endpoint{Addresses: e.Addresses, Conditions: e.Conditions}
	}
}
