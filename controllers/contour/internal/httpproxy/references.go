package httpproxy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// references is what objects can name.
type references struct {
	services     *endpoints.Catalogue
	delegations  claims.Delegations
	bundles      *graph.Collection[routing.BundleRef, routing.Bundle]
	certificates *routing.Certificates
	extensions   *graph.Collection[frontend.Name, *extension]
}

// secretNamed reads NAME or NAMESPACE/NAME.
func secretNamed(ref, namespace string) frontend.Name {
	if own, name, found := strings.Cut(ref, "/"); found {
		return frontend.Name{Namespace: cmp.Or(own, namespace), Name: name}
	}
	return frontend.Name{Namespace: namespace, Name: ref}
}

func keySetOf(namespace string, local *contourv1.LocalJWKS) routing.BundleRef {
	return routing.BundleRef{Name: frontend.Name{Namespace: namespace, Name: local.SecretName}, InSecret: true, Holds: routing.KeySet, Key: local.Key}
}

// wanted is the Secrets that an object names and may use. Its lowering can look up no others.
type wanted struct {
	certificates []frontend.Name
	bundles      []routing.BundleRef
}

// wanting gathers them.
type wanting struct {
	wanted
	reader      *graph.Reader
	delegations claims.Delegations
	namespace   string
}

func (w *wanting) certificate(secret frontend.Name) {
	if !w.delegations.Fault(w.reader, secret, w.namespace).Exists() {
		w.certificates = append(w.certificates, secret)
	}
}

func (w *wanting) bundle(ref string, holds routing.Holds) {
	if secret := secretNamed(ref, w.namespace); !w.delegations.Fault(w.reader, secret, w.namespace).Exists() {
		w.bundles = append(w.bundles, routing.BundleRef{Name: secret, InSecret: true, Holds: holds})
	}
}

func (w *wanting) validation(v *contourv1.UpstreamValidation) {
	if v != nil {
		w.bundle(v.CACertificate, routing.Authorities)
	}
}

func (w *wanting) services(services []contourv1.Service) {
	for i := range services {
		w.validation(services[i].UpstreamValidation)
	}
}

func (w *wanting) host(host *contourv1.VirtualHost) {
	for _, provider := range host.JWTProviders {
		if provider.LocalJWKS != nil {
			w.bundles = append(w.bundles, keySetOf(w.namespace, provider.LocalJWKS))
		}
		if provider.RemoteJWKS != nil {
			w.validation(provider.RemoteJWKS.UpstreamValidation)
		}
	}
	tls := ptr.Deref(host.TLS, contourv1.TLS{})
	clients := ptr.Deref(tls.ClientValidation, contourv1.DownstreamValidation{})
	if tls.SecretName != "" {
		w.certificate(secretNamed(tls.SecretName, w.namespace))
	}
	if clients.CACertificate != "" {
		w.bundle(clients.CACertificate, routing.Authorities)
	}
	if clients.CertificateRevocationList != "" {
		w.bundle(clients.CertificateRevocationList, routing.Revocations)
	}
}

func (s Sources) wantedByProxy(r *graph.Reader, name frontend.Name, object *contourv1.HTTPProxy) (wanted, bool) {
	w, spec := wanting{reader: r, delegations: s.delegations, namespace: name.Namespace}, &object.Spec
	for i := range spec.Routes {
		w.services(spec.Routes[i].Services)
	}
	if spec.TCPProxy != nil {
		w.services(spec.TCPProxy.Services)
	}
	if host := spec.VirtualHost; host != nil {
		if w.host(host); host.TLS != nil && host.TLS.EnableFallbackCertificate {
			for _, server := range s.serving(r, object) {
				if server.Fallback != nil {
					w.certificate(frontend.Name(*server.Fallback))
				}
			}
		}
	}
	return w.wanted, len(w.certificates)+len(w.bundles) > 0 && len(s.serving(r, object)) > 0
}

func (s Sources) wantedByExtension(r *graph.Reader, name frontend.Name, object *extensionv1.ExtensionService) (wanted, bool) {
	w := wanting{reader: r, delegations: s.delegations, namespace: name.Namespace}
	w.validation(object.Spec.UpstreamValidation)
	return w.wanted, len(w.bundles) > 0
}

// secretFaults says how the faults of one reference to a Secret are reported.
type secretFaults struct{ part, undelegated, invalid string }

// require fails unless a Secret is granted and has no fault.
func (l *lowering) require(at *field.Path, secret frontend.Name, as secretFaults, faultOf func() status.Fault) {
	if fault := l.delegations.Fault(l.reader, secret, l.name.Namespace); fault.Exists() {
		l.fail(as.part, as.undelegated, at, fault.Message)
	} else if fault := faultOf(); fault.Exists() {
		l.fail(as.part, as.invalid, at, fault.Message)
	}
}

func (l *lowering) certificate(at *field.Path, secret frontend.Name, as secretFaults) frontend.Name {
	l.require(at, secret, as, func() status.Fault { return l.certificates.Fault(l.reader, secret) })
	return secret
}

func (l *lowering) bundle(at *field.Path, ref string, holds routing.Holds, as secretFaults) frontend.Name {
	secret := secretNamed(ref, l.name.Namespace)
	l.require(at, secret, as, func() status.Fault {
		return l.bundles.Need(l.reader, routing.BundleRef{Name: secret, InSecret: true, Holds: holds}).Fault
	})
	return secret
}

// verification reads how a server's certificate is checked.
func (l *lowering) verification(at *field.Path, wish *contourv1.UpstreamValidation, as secretFaults) (v routing.Verification) {
	v.Trust.Authorities = l.bundle(at.Child("caSecret"), wish.CACertificate, routing.Authorities, as)
	switch names := wish.SubjectNames; {
	case wish.SubjectName == "" || slices.Contains(names, "") || len(names) > len(v.Names):
		l.fail(as.part, as.invalid, at, fmt.Sprintf("it needs from 1 to %d subject names, none empty", len(v.Names)))
	case len(names) > 0 && names[0] != wish.SubjectName:
		l.fail(as.part, as.invalid, at.Child("subjectNames"), "the first must be the subjectName")
	}
	v.Names[0] = wish.SubjectName
	copy(v.Names[:], wish.SubjectNames)
	return v
}
