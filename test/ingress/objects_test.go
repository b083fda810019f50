//go:build linux

package ingress_test

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

// part is a piece of an Ingress.
type part func(*networkingv1.Ingress)

// ingress creates or replaces an Ingress.
func (x *tenant) ingress(name string, parts ...part) *networkingv1.Ingress {
	x.Helper()
	ingress := &networkingv1.Ingress{ObjectMeta: x.meta(name)}
	x.put(ingress, func() {
		ingress.Annotations, ingress.Spec = nil, networkingv1.IngressSpec{}
		className(x.class)(ingress)
		for _, add := range parts {
			add(ingress)
		}
	})
	return ingress
}

func className(class string) part {
	return func(i *networkingv1.Ingress) {
		if i.Spec.IngressClassName = nil; class != "" {
			i.Spec.IngressClassName = &class
		}
	}
}

// annotation takes a name of projectcontour.io without its prefix.
func annotation(name, value string) part {
	return func(i *networkingv1.Ingress) { metav1.SetMetaDataAnnotation(&i.ObjectMeta, qualified(name), value) }
}

func qualified(name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return "projectcontour.io/" + name
}

// These take HOST/PATH, and a backend as SERVICE or SERVICE:PORT.
func exact(at, to string) part  { return path(networkingv1.PathTypeExact, at, backendAt(to)) }
func prefix(at, to string) part { return path(networkingv1.PathTypePrefix, at, backendAt(to)) }
func specific(at, to string) part {
	return path(networkingv1.PathTypeImplementationSpecific, at, backendAt(to))
}

// path adds to the last rule, if that has the same host.
func path(kind networkingv1.PathType, at string, backend networkingv1.IngressBackend) part {
	host, _, _ := strings.Cut(at, "/")
	return func(i *networkingv1.Ingress) {
		if rules := i.Spec.Rules; len(rules) == 0 || rules[len(rules)-1].Host != host {
			i.Spec.Rules = append(i.Spec.Rules, networkingv1.IngressRule{
				Host: host, IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{}},
			})
		}
		rule := i.Spec.Rules[len(i.Spec.Rules)-1].HTTP
		rule.Paths = append(rule.Paths, networkingv1.HTTPIngressPath{Path: at[len(host):], PathType: &kind, Backend: backend})
	}
}

func defaultBackend(to string) part {
	return func(i *networkingv1.Ingress) { i.Spec.DefaultBackend = new(backendAt(to)) }
}

func backendAt(to string) networkingv1.IngressBackend {
	name, text, hasPort := strings.Cut(to, ":")
	port := intstr.FromInt32(80)
	if hasPort {
		port = intstr.Parse(text)
	}
	return networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{
		Name: name, Port: networkingv1.ServiceBackendPort{Name: port.StrVal, Number: port.IntVal},
	}}
}

func secured(secret string, hosts ...string) part {
	return func(i *networkingv1.Ingress) {
		i.Spec.TLS = append(i.Spec.TLS, networkingv1.IngressTLS{Hosts: hosts, SecretName: secret})
	}
}

// backend starts a plain one.
func (x *tenant) backend(name string) *webtest.Backend {
	x.Helper()
	return (&webtest.Backend{Name: name, IP: testenv.PodIPv4}).Start(x)
}

// apps makes a Service and a backend of each name, and returns the last.
func (x *tenant) apps(names ...string) (backend *webtest.Backend) {
	x.Helper()
	for _, name := range names {
		backend = x.backend(name)
		x.service(name)
		x.slice(name, "a", "http", backend, discoveryv1.EndpointConditions{})
	}
	return backend
}

// service creates or replaces a Service, whose port 80 is named http.
func (x *tenant) service(name string, edits ...func(*corev1.Service)) *corev1.Service {
	x.Helper()
	service := &corev1.Service{ObjectMeta: x.meta(name)}
	x.put(service, func() {
		service.Annotations, service.Spec.Ports = nil, []corev1.ServicePort{{Name: "http", Port: 80}}
		for _, edit := range edits {
			edit(service)
		}
	})
	return service
}

func serviceAnnotation(name, value string) func(*corev1.Service) {
	return func(s *corev1.Service) { metav1.SetMetaDataAnnotation(&s.ObjectMeta, qualified(name), value) }
}

// slice creates or replaces one of a Service's EndpointSlices.
func (x *tenant) slice(service, suffix, port string, backend *webtest.Backend, is discoveryv1.EndpointConditions) {
	x.Helper()
	slice := &discoveryv1.EndpointSlice{ObjectMeta: x.meta(service + "-" + suffix)}
	x.put(slice, func() {
		slice.Labels, slice.AddressType = map[string]string{discoveryv1.LabelServiceName: service}, discoveryv1.AddressTypeIPv4
		if backend.Address.Addr().Is6() {
			slice.AddressType = discoveryv1.AddressTypeIPv6
		}
		slice.Ports = []discoveryv1.EndpointPort{{Name: &port, Port: new(int32(backend.Address.Port()))}}
		slice.Endpoints = []discoveryv1.Endpoint{{Addresses: []string{backend.Address.Addr().String()}, Conditions: is}}
	})
}

func (x *tenant) secret(name string, kind corev1.SecretType, chain, key []byte) {
	x.Helper()
	secret := &corev1.Secret{ObjectMeta: x.meta(name)}
	x.put(secret, func() {
		secret.Type, secret.Data = kind, map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key}
	})
}

// issue stores a new certificate in a Secret, and returns it.
func (x *tenant) issue(secret string) string {
	x.Helper()
	chain, key := webtest.Certificate(x, secret+".test")
	x.secret(secret, corev1.SecretTypeTLS, chain, key)
	return string(chain)
}

// expectCertificate waits until a host presents a certificate.
func (x *tenant) expectCertificate(host, want string) {
	x.Helper()
	becomes(x, "the certificate of "+host, func() string {
		conn, err := x.edge.Dial("https://" + host)
		if err != nil {
			return err.Error()
		}
		defer func() { _ = conn.Close() }()
		return conn.Certificate
	}, want)
}
