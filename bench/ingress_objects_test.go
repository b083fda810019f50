package bench_test

import (
	"bytes"
	"fmt"
	"net/netip"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
)

const (
	appsEachNamespace = 100
	endpointsEach     = 10
	ingressAddress    = "192.0.2.1"
)

// contourObject has no relays, and an address for the status of its Ingresses.
// The API server's defaults are spelt out for the benchmarks that bypass it.
func contourObject() *operatorv1.Contour {
	return &operatorv1.Contour{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "edge"},
		Spec: operatorv1.ContourSpec{
			Replicas: new(int32(0)), Namespace: operatorv1.NamespaceSpec{Name: "projectcontour"}, IngressStatusAddresses: []string{ingressAddress},
			NetworkPublishing: operatorv1.NetworkPublishing{Envoy: operatorv1.EnvoyNetworkPublishing{
				Type: "ClusterIPService", ContainerPorts: []operatorv1.ContainerPort{{Name: "http", PortNumber: 8080}, {Name: "https", PortNumber: 8443}},
			}},
		},
	}
}

// app is a route with a host of its own, a Service and an EndpointSlice. They
// have the fields that kubectl and Kubernetes' controllers would give them.
type app int

func (a app) name() string      { return fmt.Sprintf("app-%05d", a) }
func (a app) namespace() string { return fmt.Sprintf("team-%03d", a/appsEachNamespace) }
func (a app) host() string      { return a.name() + ".example.com" }

func (a app) meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace: a.namespace(), Name: a.name(), Labels: map[string]string{"app.kubernetes.io/name": a.name()},
		Annotations: map[string]string{corev1.LastAppliedConfigAnnotation: strings.Repeat("x", 400)},
	}
}

func (a app) uid(part int) types.UID {
	return types.UID(fmt.Sprintf("%08x-0000-4000-8000-%012x", int(a), part))
}

// pathAfter is the path of a route after a change. None starts with another.
func pathAfter(change int) string { return fmt.Sprintf("/v%06d", change) }

func (a app) ingress(change int) *networkingv1.Ingress {
	return &networkingv1.Ingress{ObjectMeta: a.meta(), Spec: networkingv1.IngressSpec{Rules: []networkingv1.IngressRule{{
		Host: a.host(),
		IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{{
			Path: pathAfter(change), PathType: new(networkingv1.PathTypePrefix),
			Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: a.name(), Port: networkingv1.ServiceBackendPort{Number: 80}}},
		}}}},
	}}}}
}

// service is headless, since the API server takes ever longer to allocate an
// address, and none is read.
func (a app) service() *corev1.Service {
	return &corev1.Service{ObjectMeta: a.meta(), Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeClusterIP, ClusterIP: corev1.ClusterIPNone, Selector: a.meta().Labels,
		Ports: []corev1.ServicePort{{Name: "http", Protocol: corev1.ProtocolTCP, Port: 80, TargetPort: intstr.FromInt32(8080)}},
	}}
}

// addressAfter is that of an app's first endpoint after a change. Nothing dials it.
func addressAfter(change int) string {
	return netip.AddrFrom4([4]byte{172, byte(16 + change>>16), byte(change >> 8), byte(change)}).String()
}

func (a app) slice(change int) *discoveryv1.EndpointSlice {
	s := &discoveryv1.EndpointSlice{
		ObjectMeta: a.meta(), AddressType: discoveryv1.AddressTypeIPv4,
		Ports: []discoveryv1.EndpointPort{{Name: new("http"), Protocol: new(corev1.ProtocolTCP), Port: new(int32(8080))}},
	}
	s.Name, s.GenerateName = a.name()+"-x7k2p", a.name()+"-"
	s.Labels[discoveryv1.LabelServiceName], s.Labels[discoveryv1.LabelManagedBy] = a.name(), "endpointslice-controller.k8s.io"
	s.Annotations = map[string]string{corev1.EndpointsLastChangeTriggerTime: time.Unix(int64(change), 0).UTC().Format(time.RFC3339)}
	s.OwnerReferences = []metav1.OwnerReference{{
		APIVersion: "v1", Kind: "Service", Name: a.name(), UID: a.uid(endpointsEach), Controller: new(true), BlockOwnerDeletion: new(true),
	}}
	for i := range endpointsEach {
		s.Endpoints = append(s.Endpoints, discoveryv1.Endpoint{
			Addresses:  []string{netip.AddrFrom4([4]byte{10, byte(i), byte(a >> 8), byte(a)}).String()},
			Conditions: discoveryv1.EndpointConditions{Ready: new(true), Serving: new(true), Terminating: new(false)},
			TargetRef:  &corev1.ObjectReference{Kind: "Pod", Namespace: a.namespace(), Name: fmt.Sprintf("%s-6d4cf56db6-%05d", a.name(), i), UID: a.uid(i)},
			NodeName:   new(fmt.Sprintf("node-%03d.example.internal", i)), Zone: new("zone-a"),
		})
	}
	if change > 0 {
		s.Endpoints[0].Addresses[0] = addressAfter(change)
	}
	return s
}

// spareSecret is one that nothing refers to, of the size of a certificate, with
// the copy of its data that kubectl apply leaves.
func spareSecret(i, apps int) *corev1.Secret {
	s := &corev1.Secret{ObjectMeta: app(i % apps).meta(), Data: map[string][]byte{"data": bytes.Repeat([]byte{byte(i)}, 2048)}}
	s.Name, s.Annotations[corev1.LastAppliedConfigAnnotation] = fmt.Sprintf("spare-%05d", i), strings.Repeat("x", 3000)
	return s
}
