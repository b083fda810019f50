package dns

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
)

// AddToScheme registers external-dns's kind. It is not under apis, since its CRD is not Pennant's to ship.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "externaldns.k8s.io", Version: "v1alpha1"}
	scheme.AddKnownTypes(version, &DNSEndpoint{}, &DNSEndpointList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}

// DNSEndpoint asks external-dns for records.
type DNSEndpoint struct { //nolint:revive // the type's name is the kind's
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Endpoints []epicv1.DNSEndpoint `json:"endpoints,omitempty"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	} `json:"status,omitzero"`
}

// DeepCopyObject implements [runtime.Object].
func (e *DNSEndpoint) DeepCopyObject() runtime.Object {
	out := *e
	out.ObjectMeta, out.Spec.Endpoints = *e.DeepCopy(), nil
	for _, record := range e.Spec.Endpoints {
		out.Spec.Endpoints = append(out.Spec.Endpoints, *record.DeepCopy())
	}
	return &out
}

// DNSEndpointList is a list of DNSEndpoints.
type DNSEndpointList struct { //nolint:revive // the type's name is the kind's
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []DNSEndpoint `json:"items"`
}

// DeepCopyObject implements [runtime.Object].
func (l *DNSEndpointList) DeepCopyObject() runtime.Object {
	out := &DNSEndpointList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for _, item := range l.Items {
		out.Items = append(out.Items, *item.DeepCopyObject().(*DNSEndpoint))
	}
	return out
}
