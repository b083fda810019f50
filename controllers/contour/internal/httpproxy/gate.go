package httpproxy

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

// terms reads what stands before a host's routes, and puts its defaults into policies.
func (l *lowering) terms(wish *contourv1.VirtualHost, tunnelled bool, policies *model.Policies) (terms routing.Terms) {
	tls, before := ptr.Deref(wish.TLS, contourv1.TLS{}), l.faults
	const needsHTTPS = "it needs tls.secretName, and no tcpproxy"
	seesRequests := tls.SecretName != "" && !tunnelled
	var gate model.Gate
	if clients := tls.ClientValidation; clients != nil {
		if tls.Passthrough {
			l.fail(inTLS, reasonIncompatible, tlsPath.Child("clientValidation"), "with passthrough, only the backend sees a client's certificate")
		}
		l.ignore(tunnelled && clients.ForwardClientCertificate != nil, inTLS, tlsPath.Child("clientValidation", "forwardClientCertificate"), "a tcpproxy has no headers")
		terms.Trust = l.clients(tlsPath.Child("clientValidation"), clients, &gate)
	}
	if server := wish.Authorization; server != nil && !isOptOut(server) {
		at := hostPath.Child("authorization")
		if !seesRequests {
			l.fail(inAuth, reasonAuthBarred, at, needsHTTPS)
		}
		gate.Authorize, terms.Pool = l.authorization(at, server)
		policies.Check = checkOf(server.AuthPolicy)
	}
	if len(wish.JWTProviders) > 0 {
		at := hostPath.Child("jwtProviders")
		if !seesRequests {
			l.fail(inJWT, "JWTVerificationNotPermitted", at, needsHTTPS)
		}
		gate.Providers, terms.Upstreams, policies.Token = l.providers(at, wish.JWTProviders)
	}
	if terms.Gate = unlessEmpty(gate); terms.Gate != nil && l.faults == before {
		l.check(inHost, routing.ReasonInvalidRoute, hostPath, envoy.CheckGate(terms.Gate))
	}
	return terms
}

// isOptOut knows how a root says that it wants no server at all.
func isOptOut(server *contourv1.AuthorizationServer) bool {
	return server.ExtensionServiceRef.Name == "" && server.AuthPolicy != nil && server.AuthPolicy.Disabled
}

func (l *lowering) clients(at *field.Path, wish *contourv1.DownstreamValidation, gate *model.Gate) (trust routing.Trust) {
	as := secretFaults{inTLS, reasonNoDelegation, "ClientValidationInvalid"}
	if wish.CACertificate != "" {
		trust.Authorities = l.bundle(at.Child("caSecret"), wish.CACertificate, routing.Authorities, as)
	} else if !wish.SkipClientCertValidation {
		l.fail(inTLS, as.invalid, at, "it needs caSecret, unless it has skipClientCertValidation")
	}
	if wish.CertificateRevocationList != "" {
		l.ignore(wish.SkipClientCertValidation, inTLS, at.Child("crlSecret"), "certificates are not verified")
		trust.Revocations = l.bundle(at.Child("crlSecret"), wish.CertificateRevocationList, routing.Revocations, as)
	}
	gate.Clients = model.ClientTLS{
		Authority: trust.Secret(), Optional: wish.OptionalClientCertificate, Unverified: wish.SkipClientCertValidation, LeafRevocation: wish.OnlyVerifyLeafCertCrl,
	}
	if parts := wish.ForwardClientCertificate; parts != nil {
		gate.Forwarded = &model.CertificateParts{Subject: parts.Subject, Certificate: parts.Cert, Chain: parts.Chain, DNS: parts.DNS, URI: parts.URI}
	}
	return trust
}

func (l *lowering) authorization(at *field.Path, wish *contourv1.AuthorizationServer) (*model.Authorize, frontend.Name) {
	ref, refAt := wish.ExtensionServiceRef, at.Child("extensionRef")
	name := frontend.Name{Namespace: cmp.Or(ref.Namespace, l.name.Namespace), Name: ref.Name}
	a := &model.Authorize{
		Cluster: routing.PoolCluster(name), GRPC: wish.ServiceType != "http", FailOpen: wish.FailOpen,
		Timeout: l.timeout(inAuth, "AuthResponseTimeoutInvalid", at.Child("responseTimeout"), wish.ResponseTimeout),
	}
	switch service, exists := l.extensions.Get(l.reader, name); {
	case ref.APIVersion != "" && ref.APIVersion != extensionv1.GroupVersion.String():
		l.fail(inAuth, "AuthBadResourceVersion", refAt.Child("apiVersion"), "it can only be "+extensionv1.GroupVersion.String())
	case !exists || service.invalid:
		l.fail(inAuth, reasonNoExtension, refAt, fmt.Sprintf("ExtensionService %s is missing or invalid", name))
	case a.GRPC && !service.speaksGRPC():
		l.fail(inAuth, reasonBadProtocol, refAt, fmt.Sprintf("ExtensionService %s speaks HTTP/1.1, so the serviceType must be http", name))
	default:
		a.Authority, a.Timeout = service.authority, cmp.Or(a.Timeout, service.timeout)
	}
	if body := wish.WithRequestBody; body != nil {
		a.Body = model.Body{Max: cmp.Or(count(body.MaxRequestBytes), 1024), Partial: body.AllowPartialMessage, AsBytes: body.PackAsBytes}
	}
	l.ignore(!a.GRPC && wish.AuthPolicy != nil && len(wish.AuthPolicy.Context) > 0, inAuth, at.Child("authPolicy", "context"), "only a gRPC server is sent it")
	l.ignore(a.GRPC && wish.HTTPServerSettings != nil, inAuth, at.Child("httpSettings"), "the serviceType is grpc")
	if settings := wish.HTTPServerSettings; settings != nil && !a.GRPC {
		a.PathPrefix = settings.PathPrefix
		a.Ask = l.nameTests(at.Child("httpSettings", "allowedAuthorizationHeaders"), settings.AllowedAuthorizationHeaders)
		a.Copy = l.nameTests(at.Child("httpSettings", "allowedUpstreamHeaders"), settings.AllowedUpstreamHeaders)
	}
	return a, name
}

func (l *lowering) nameTests(at *field.Path, wishes []contourv1.HTTPAuthorizationServerAllowedHeaders) (all []model.Condition) {
	for i, wish := range wishes {
		tests := setTests(false, wish.IgnoreCase, "",
			model.Condition{Kind: model.Equals, Value: wish.Exact}, model.Condition{Kind: model.Contains, Value: wish.Contains},
			model.Condition{Kind: model.HasPrefix, Value: wish.Prefix}, model.Condition{Kind: model.HasSuffix, Value: wish.Suffix})
		if len(tests) != 1 {
			l.fail(inAuth, "AuthBadAllowedHeader", at.Index(i), "it must have one of exact, prefix, suffix and contains")
		}
		all = append(all, tests...)
	}
	return all
}
