//go:build linux

package edgetest

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/webtest"
)

// Backend starts a plain one.
func (x *Tenant) Backend(name string) *webtest.Backend {
	x.Helper()
	return (&webtest.Backend{Name: name, IP: testenv.PodIPv4}).Start(x)
}

// Apps makes a Service and a backend of each name, and returns the last.
func (x *Tenant) Apps(names ...string) (backend *webtest.Backend) {
	x.Helper()
	for _, name := range names {
		backend = x.Backend(name)
		x.Service(name)
		x.Slice(name, "a", "http", backend, discoveryv1.EndpointConditions{})
	}
	return backend
}

// Service creates or replaces a Service, whose port 80 is named http.
func (x *Tenant) Service(name string, edits ...func(*corev1.Service)) *corev1.Service {
	x.Helper()
	service := &corev1.Service{ObjectMeta: x.Meta(name)}
	x.Put(service, func() {
		service.Annotations, service.Spec.Ports = nil, []corev1.ServicePort{{Name: "http", Port: 80}}
		for _, edit := range edits {
			edit(service)
		}
	})
	return service
}

// Slice creates or replaces one of a Service's EndpointSlices.
func (x *Tenant) Slice(service, suffix, port string, backend *webtest.Backend, is discoveryv1.EndpointConditions) {
	x.Helper()
	slice := &discoveryv1.EndpointSlice{ObjectMeta: x.Meta(service + "-" + suffix)}
	x.Put(slice, func() {
		slice.Labels, slice.AddressType = map[string]string{discoveryv1.LabelServiceName: service}, discoveryv1.AddressTypeIPv4
		if backend.Address.Addr().Is6() {
			slice.AddressType = discoveryv1.AddressTypeIPv6
		}
		slice.Ports = []discoveryv1.EndpointPort{{Name: &port, Port: new(int32(backend.Address.Port()))}}
		slice.Endpoints = []discoveryv1.Endpoint{{Addresses: []string{backend.Address.Addr().String()}, Conditions: is}}
	})
}

// Secret creates or replaces a Secret with a certificate and its key.
func (x *Tenant) Secret(name string, kind corev1.SecretType, chain, key []byte) {
	x.Helper()
	secret := &corev1.Secret{ObjectMeta: x.Meta(name)}
	x.Put(secret, func() {
		secret.Type, secret.Data = kind, map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key}
	})
}

// Issue stores a new certificate in a Secret, and returns it.
func (x *Tenant) Issue(secret string) string {
	x.Helper()
	chain, key := webtest.Certificate(x, secret+".test")
	x.Secret(secret, corev1.SecretTypeTLS, chain, key)
	return string(chain)
}

// ExpectCertificate waits until a host presents a certificate.
func (x *Tenant) ExpectCertificate(host, want string) {
	x.Helper()
	Becomes(x, "the certificate of "+host, func() string {
		conn, err := x.Edge.Dial("https://" + host)
		if err != nil {
			return err.Error()
		}
		defer func() { _ = conn.Close() }()
		return conn.Certificate
	}, want)
}
