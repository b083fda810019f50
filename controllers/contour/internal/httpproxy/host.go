package httpproxy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

var (
	tlsPath     = hostPath.Child("tls")
	tlsVersions = map[string]model.TLSVersion{"1.2": model.TLS12, "1.3": model.TLS13}
)

// host is a root's virtualhost.
type host struct {
	name     string
	created  time.Time
	tls      *routing.TLS // less its tunnel
	policies *model.Policies

	// permitted says that it may claim its name, and refused that it is not served even so.
	permitted, refused, exclusive bool
	// protected says that it asks for checks of its clients, even if it is refused.
	protected bool
}

func (h *host) gate() model.Gate {
	if h.tls == nil || h.tls.Terms == nil {
		return model.Gate{}
	}
	return ptr.Deref(h.tls.Terms.Gate, model.Gate{})
}

func (l *lowering) host(spec *contourv1.HTTPProxySpec) *host {
	wish, before := spec.VirtualHost, l.faults
	h := &host{name: wish.Fqdn, exclusive: l.server.ExclusiveHosts}
	switch roots := l.server.RootNamespaces; {
	case len(roots) > 0 && !slices.Contains(roots, l.name.Namespace):
		l.fail(inNamespace, "RootProxyNotAllowedInNamespace", hostPath, fmt.Sprintf("namespace %s is not among the rootNamespaces of %s", l.name.Namespace, l.server))
	case len(validation.IsDNS1123Subdomain(strings.TrimPrefix(wish.Fqdn, "*."))) > 0:
		l.fail(inHost, "FQDNNotSpecified", hostPath.Child("fqdn"), fmt.Sprintf("%q is not a host name in lower case, or a wildcard such as *.example.com", wish.Fqdn))
	case len(spec.Routes)+len(spec.Includes) == 0 && spec.TCPProxy == nil:
		l.fail(inSpec, "NothingDefined", specPath, "a root needs a route, an include or a tcpproxy")
		h.permitted = true
	default:
		h.permitted = true
	}
	policies := model.Policies{
		CORS: l.cors(hostPath.Child("corsPolicy"), wish.CORSPolicy), Addresses: l.addresses(hostPath, wish.IPAllowFilterPolicy, wish.IPDenyFilterPolicy),
	}
	policies.LocalLimit, policies.GlobalLimit = l.rateLimits(inHost, hostPath.Child("rateLimitPolicy"), wish.RateLimitPolicy)
	if policies.GlobalLimit == nil && l.server.RateLimits != nil {
		at := field.NewPath(l.server.String() + ": spec.rateLimitService.defaultGlobalRateLimitPolicy")
		policies.GlobalLimit = l.globalLimit(inHost, at, l.server.RateLimits.DefaultGlobalRateLimitPolicy)
	}
	terms := l.terms(wish, spec.TCPProxy != nil, &policies)
	if wish.TLS != nil {
		h.tls = l.tls(wish.TLS, spec.TCPProxy != nil, terms)
	} else if spec.TCPProxy != nil {
		l.fail(inTCP, "TLSMustBeConfigured", tunnelPath, "it needs spec.virtualhost.tls, since the server name chooses it")
	}
	if h.policies = unlessEmpty(policies); h.policies != nil && l.faults == before {
		l.check(inHost, routing.ReasonInvalidRoute, hostPath, envoy.CheckRoute(model.Route{Match: everything, Respond: malformed, Policies: h.policies}))
	}
	h.refused = l.faults > before
	h.protected = policies.Addresses != nil || wish.Authorization != nil || len(wish.JWTProviders) > 0 || wish.TLS != nil && wish.TLS.ClientValidation != nil
	return h
}

func (l *lowering) tls(wish *contourv1.TLS, tunnelled bool, terms routing.Terms) *routing.TLS {
	const reason = "TLSConfigNotValid"
	version := func(name, text string, otherwise model.TLSVersion) model.TLSVersion {
		if text != "" && tlsVersions[text] == 0 {
			l.fail(inTLS, reason, tlsPath.Child(name), fmt.Sprintf("%q is neither 1.2 nor 1.3", text))
		}
		return cmp.Or(tlsVersions[text], otherwise)
	}
	tls := &routing.TLS{
		MinVersion: version("minimumProtocolVersion", wish.MinimumProtocolVersion, model.TLS12),
		MaxVersion: version("maximumProtocolVersion", wish.MaximumProtocolVersion, model.TLS13),
	}
	switch {
	case tls.MinVersion > tls.MaxVersion:
		l.fail(inTLS, reason, tlsPath, "minimumProtocolVersion is above maximumProtocolVersion")
	case wish.Passthrough == (wish.SecretName != ""):
		l.fail(inTLS, reason, tlsPath, "it must have either secretName or passthrough")
	case wish.Passthrough:
		l.ignore(!tunnelled, inTLS, tlsPath.Child("passthrough"), "there is no tcpproxy, so connections are closed")
		l.ignore(wish.MinimumProtocolVersion+wish.MaximumProtocolVersion != "", inTLS, tlsPath, "with passthrough, the backend chooses the protocol's version")
	default:
		tls.Secret = l.certificate(tlsPath.Child("secretName"), secretNamed(wish.SecretName, l.name.Namespace), secretFaults{inTLS, reasonNoDelegation, "SecretNotValid"})
	}
	if wish.EnableFallbackCertificate {
		terms.Fallback = l.fallback(tlsPath.Child("enableFallbackCertificate"), terms.Gate != nil, tunnelled || wish.Passthrough)
	}
	tls.Terms = unlessEmpty(terms)
	return tls
}

func (l *lowering) fallback(at *field.Path, gated, tunnelled bool) frontend.Name {
	switch {
	case gated:
		l.fail(inTLS, reasonIncompatible, at, "it would let clients get round clientValidation, authorization and jwtProviders")
	case tunnelled:
		l.ignore(true, inTLS, at, "only a server name can choose a tcpproxy")
	case l.server.Fallback == nil:
		l.fail(inTLS, "FallbackNotPresent", at, fmt.Sprintf("%s has no fallbackCertificate", l.server))
	default:
		return l.certificate(at, frontend.Name(*l.server.Fallback), secretFaults{inTLS, "FallbackNotDelegated", "FallbackNotValid"})
	}
	return frontend.Name{}
}
