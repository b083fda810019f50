package gateway

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// The names of a fleet's secrets that are not named after a Secret or a host. None
// ends as a host name does, or a client could have Envoy fetch it on demand.
const clientCertificate = "client-certificate"

func authoritiesOf(owner string) string { return owner + "/ca" }

const reasonInvalidKind = string(gatewayv1.RouteReasonInvalidKind)

// trust is the authorities that some references lead to, and the fault of the first that leads to none.
type trust struct {
	pem   string
	fault status.Fault
}

// bundleRef is a reference to authorities, or why it is not followed.
type bundleRef struct {
	routing.BundleRef
	field string
	fault status.Fault
}

// clientChecks is how a Gateway checks the clients of one port, or of all others.
type clientChecks struct {
	refs     []bundleRef
	optional bool
}

type clientTrust struct {
	trust
	optional bool
}

// identity is the certificate that a Gateway shows to backends, or why it has none to show.
type identity struct {
	secret frontend.Name
	fault  status.Fault
}

// secrets is the certificates and authorities that Gateways and policies name. Each goes
// on showing its last value while another object is fetched, so that no fleet waits.
type secrets struct {
	*routing.Certificates
	clients    *graph.Collection[routing.SecretKey, clientTrust]
	identities *graph.Collection[fleet.ID, identity]
	policies   *graph.Collection[frontend.Name, trust]
}

func readSecrets(b *frontend.Builder, p parents, policies *graph.Collection[frontend.Name, *gatewayv1.BackendTLSPolicy], refs references) (s secrets) {
	identities := graph.Map(p.gateways, graph.Same, refs.identityOf)
	s.Certificates = routing.NewCertificates(b, graph.Union(
		graph.Distinct(p.all, func(_ parentKey, p *parent) (names []frontend.Name) {
			for _, l := range p.listeners {
				names = append(names, l.secrets...)
			}
			return names
		}),
		graph.Distinct(identities, func(_ fleet.ID, i identity) []frontend.Name {
			if i.fault.Exists() {
				return nil
			}
			return []frontend.Name{i.secret}
		})))
	s.identities = graph.Latest(graph.Map(identities, graph.Same, func(r *graph.Reader, _ fleet.ID, i identity) (identity, bool) {
		if !i.fault.Exists() {
			i.fault = s.Fault(r, i.secret)
		}
		return identity{i.secret, i.fault.At("spec.tls.backend.clientCertificateRef")}, true
	}))

	// A policy's are fetched before any route needs them, so that moving a route to its backend fails no request.
	checks, ofPolicies := graph.FlatMap(p.gateways, graph.Deep, refs.clientChecksOf), graph.Map(policies, slices.Equal, bundleRefsOf)
	bundles := routing.Bundles(b, graph.Union(
		graph.Distinct(checks, func(_ routing.SecretKey, c clientChecks) []routing.BundleRef { return followed(c.refs) }),
		graph.Distinct(ofPolicies, func(_ frontend.Name, refs []bundleRef) []routing.BundleRef { return followed(refs) })))
	s.clients = graph.Latest(graph.Map(checks, graph.Same, func(r *graph.Reader, _ routing.SecretKey, c clientChecks) (clientTrust, bool) {
		return clientTrust{trustIn(r, bundles, c.refs), c.optional}, true
	}))
	s.policies = graph.Latest(graph.Map(ofPolicies, graph.Same, func(r *graph.Reader, _ frontend.Name, refs []bundleRef) (trust, bool) {
		return trustIn(r, bundles, refs), true
	}))
	return s
}

func (refs references) identityOf(r *graph.Reader, id fleet.ID, g *gateway) (i identity, wanted bool) {
	if wish := g.spec.TLS; wish == nil || wish.Backend == nil || wish.Backend.ClientCertificateRef == nil {
		return identity{}, false
	}
	i.secret, i.fault = refs.certificate(r, referrer{gatewayKind, id.Namespace}, *g.spec.TLS.Backend.ClientCertificateRef)
	return i, true
}

// validations yields the checks of clients by port, where zero is the default. One is nil where a port asks for none.
func (g *gateway) validations(yield func(port uint16, checks *gatewayv1.FrontendTLSValidation) bool) {
	if g.spec.TLS == nil || g.spec.TLS.Frontend == nil {
		return
	}
	for _, own := range g.spec.TLS.Frontend.PerPort {
		if !yield(uint16(own.Port), own.TLS.Validation) {
			return
		}
	}
	yield(0, g.spec.TLS.Frontend.Default.Validation)
}

// clientsSecret has a colon, which no namespace has, so no policy's authorities can take its name.
func clientsSecret(port uint16) string { return authoritiesOf("clients:" + strconv.Itoa(int(port))) }

// clientsOf returns the secret by which the clients of a port are checked, if they are.
func (g *gateway) clientsOf(number uint16) string {
	for port, checks := range g.validations {
		if port == number || port == 0 {
			if checks == nil {
				break
			}
			return clientsSecret(port)
		}
	}
	return ""
}

func (refs references) clientChecksOf(r *graph.Reader, id fleet.ID, g *gateway) map[routing.SecretKey]clientChecks {
	all := map[routing.SecretKey]clientChecks{}
	for port, wish := range g.validations {
		if wish == nil {
			continue
		}
		field, checks := "spec.tls.frontend.default", clientChecks{optional: wish.Mode == gatewayv1.AllowInsecureFallback}
		if port != 0 {
			field = fmt.Sprintf("spec.tls.frontend.perPort[port=%d].tls", port)
		}
		for i, ref := range wish.CACertificateRefs {
			bundle := newBundleRef(ref.Group, ref.Kind, field+".validation", i)
			if !bundle.fault.Exists() {
				bundle.Name, bundle.fault = refs.permit(r, referrer{gatewayKind, id.Namespace}, string(ref.Kind), ref.Namespace, ref.Name)
			}
			checks.refs = append(checks.refs, bundle)
		}
		all[routing.SecretKey{Fleet: id, Name: clientsSecret(port)}] = checks
	}
	return all
}

func bundleRefsOf(_ *graph.Reader, name frontend.Name, policy *gatewayv1.BackendTLSPolicy) (refs []bundleRef, _ bool) {
	for i, ref := range policy.Spec.Validation.CACertificateRefs {
		bundle := newBundleRef(ref.Group, ref.Kind, "spec.validation", i)
		bundle.Name = nameIn(name.Namespace, nil, ref.Name)
		refs = append(refs, bundle)
	}
	return refs, true
}

func newBundleRef(group gatewayv1.Group, kind gatewayv1.Kind, validation string, index int) bundleRef {
	ref := bundleRef{field: fmt.Sprintf("%s.caCertificateRefs[%d]", validation, index)}
	if ref.InSecret = kind == "Secret"; group != corev1.GroupName || !ref.InSecret && kind != "ConfigMap" {
		ref.fault = status.Faultf(reasonInvalidKind, "only a ConfigMap or a Secret can hold authorities, and no %s", kind)
	}
	return ref
}

func followed(refs []bundleRef) (bundles []routing.BundleRef) {
	for _, ref := range refs {
		if !ref.fault.Exists() {
			bundles = append(bundles, ref.BundleRef)
		}
	}
	return bundles
}

func trustIn(r *graph.Reader, bundles *graph.Collection[routing.BundleRef, routing.Bundle], refs []bundleRef) (t trust) {
	for _, ref := range refs {
		bundle := routing.Bundle{Fault: ref.fault}
		if !ref.fault.Exists() {
			bundle = bundles.Need(r, ref.BundleRef)
		}
		t.pem, t.fault = t.pem+bundle.Text, cmp.Or(t.fault, bundle.Fault.At(ref.field))
	}
	return t
}

// clientsOf returns whom a listener trusts. It is zero for one that checks no client.
func (s secrets) clientsOf(r *graph.Reader, l *listener) clientTrust {
	if l.clients == "" {
		return clientTrust{}
	}
	return s.clients.Need(r, routing.SecretKey{Fleet: l.host.fleet, Name: l.clients})
}

// resources returns each Gateway's own certificate, and the authorities of its clients.
func (s secrets) resources() *resources {
	return graph.Join(
		s.Under(graph.FlatMap(s.identities, graph.Same, func(_ *graph.Reader, id fleet.ID, i identity) map[routing.SecretKey]frontend.Name {
			if i.fault.Exists() {
				return nil
			}
			return map[routing.SecretKey]frontend.Name{{Fleet: id, Name: clientCertificate}: i.secret}
		})),
		routing.ServeAuthorities(graph.Map(s.clients, graph.Same, func(_ *graph.Reader, _ routing.SecretKey, c clientTrust) (string, bool) {
			return c.pem, c.pem != ""
		})))
}
