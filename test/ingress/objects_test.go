//go:build linux

package ingress_test

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// part is a piece of an Ingress.
type part func(*networkingv1.Ingress)

// ingress creates or replaces an Ingress.
func (x *tenant) ingress(name string, parts ...part) *networkingv1.Ingress {
	x.Helper()
	ingress := &networkingv1.Ingress{ObjectMeta: x.Meta(name)}
	x.Put(ingress, func() {
		ingress.Annotations, ingress.Spec = nil, networkingv1.IngressSpec{}
		className(x.Class)(ingress)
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

func serviceAnnotation(name, value string) func(*corev1.Service) {
	return func(s *corev1.Service) { metav1.SetMetaDataAnnotation(&s.ObjectMeta, qualified(name), value) }
}
