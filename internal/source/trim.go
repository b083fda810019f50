package source

import (
	"strings"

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
	case *corev1.Service:
		// Pennant's own are compared with what they should be.
		if !isOwn(o) {
			o.Spec.Selector = nil
		}
	}
}

func isOwn(object Object) bool {
	for label := range object.GetLabels() {
		if strings.HasPrefix(label, "pennant.dev/") {
			return true
		}
	}
	return false
}

func identity(m metav1.ObjectMeta) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: m.Namespace, Name: m.Name, ResourceVersion: m.ResourceVersion}
}

// trimEndpointSlice keeps of each endpoint its address and its conditions. The
// rest, which says where its Pod is, would be most of what a replica holds.
func trimEndpointSlice(slice *discoveryv1.EndpointSlice) {
	slice.Annotations, slice.OwnerReferences, slice.GenerateName = nil, nil, ""
	endpoints := make([]discoveryv1.Endpoint, len(slice.Endpoints)) // decoding leaves spare room
	for i, e := range slice.Endpoints {
		is := e.Conditions
		endpoints[i] = discoveryv1.Endpoint{
			Addresses:  e.Addresses,
			Conditions: discoveryv1.EndpointConditions{Ready: shared(is.Ready), Serving: shared(is.Serving), Terminating: shared(is.Terminating)},
		}
	}
	slice.Endpoints = endpoints
}

var yes, no = true, false

// shared replaces a flag, which would keep its neighbours in memory alive.
func shared(flag *bool) *bool {
	switch {
	case flag == nil:
		return nil
	case *flag:
		return &yes
	}
	return &no
}
