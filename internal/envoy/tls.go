package envoy

import (
	"net"
	"strings"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	sniv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/cert_mappers/sni/v3"
	ondemandv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/cert_selectors/on_demand_secret/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

// systemAuthorities is where Envoy's own images have them.
const systemAuthorities = "/etc/ssl/certs/ca-certificates.crt"

var httpProtocols = []string{"h2", "http/1.1"}

func secretNamed(name string) *tlsv3.SdsSecretConfig {
	return &tlsv3.SdsSecretConfig{Name: name, SdsConfig: untilAnswered}
}

func serverTLS(versions *tlsv3.TlsParameters, protocols []string, certificates ...string) *tlsv3.DownstreamTlsContext {
	context := &tlsv3.CommonTlsContext{TlsParams: versions, AlpnProtocols: protocols}
	for _, name := range certificates {
		context.TlsCertificateSdsSecretConfigs = append(context.TlsCertificateSdsSecretConfigs, secretNamed(name))
	}
	return &tlsv3.DownstreamTlsContext{CommonTlsContext: context}
}

func (p *packer) siteTLS(site model.Site, protocols []string) *corev3.TransportSocket {
	context := serverTLS(tlsVersions(model.TLS12, model.TLS13), protocols, site.Certificates...)
	if site.OnDemand {
		context.CommonTlsContext.CustomTlsCertificateSelector = &corev3.TypedExtensionConfig{Name: "on-demand", TypedConfig: p.pack(&ondemandv3.Config{
			ConfigSource:      untilAnswered,
			CertificateMapper: &corev3.TypedExtensionConfig{Name: "sni", TypedConfig: p.pack(&sniv3.SNI{DefaultValue: "unnamed"})},
		})}
	}
	if site.OnDemand {
		resumeNoSessions(context) // the selector cannot
	}
	checkClients(context, site.Clients)
	return p.tlsSocket(context)
}

func checkClients(context *tlsv3.DownstreamTlsContext, clients model.ClientTLS) {
	checks := &tlsv3.CertificateValidationContext{OnlyVerifyLeafCertCrl: clients.LeafRevocation}
	if clients.Unverified {
		checks.TrustChainVerification = tlsv3.CertificateValidationContext_ACCEPT_UNTRUSTED
	}
	switch {
	case clients.Authority != "":
		context.RequireClientCertificate = wrapperspb.Bool(!clients.Optional)
		context.CommonTlsContext.ValidationContextType = trusting(clients.Authority, checks)
	case clients.Unverified:
		context.CommonTlsContext.ValidationContextType = &tlsv3.CommonTlsContext_ValidationContext{ValidationContext: checks}
	default:
		return
	}
	resumeNoSessions(context) // one would outlast a change of authorities
}

func resumeNoSessions(context *tlsv3.DownstreamTlsContext) {
	context.SessionTicketKeysType = &tlsv3.DownstreamTlsContext_DisableStatelessSessionResumption{DisableStatelessSessionResumption: true}
	context.DisableStatefulSessionResumption = true
}

func trusting(authority string, checks *tlsv3.CertificateValidationContext) *tlsv3.CommonTlsContext_CombinedValidationContext {
	return &tlsv3.CommonTlsContext_CombinedValidationContext{CombinedValidationContext: &tlsv3.CommonTlsContext_CombinedCertificateValidationContext{
		DefaultValidationContext: checks, ValidationContextSdsSecretConfig: secretNamed(authority),
	}}
}

// backendTLS verifies nothing unless verify is set.
func backendTLS(verify *model.BackendTLS, host string, http2 bool) *tlsv3.UpstreamTlsContext {
	common := &tlsv3.CommonTlsContext{TlsParams: tlsVersions(model.TLS12, model.TLS13)}
	context := &tlsv3.UpstreamTlsContext{CommonTlsContext: common}
	if http2 {
		common.AlpnProtocols = []string{"h2"}
	}
	if verify == nil {
		// A server name is never an address, and has no final dot.
		if net.ParseIP(host) == nil {
			context.Sni = strings.TrimSuffix(host, ".")
		}
		return context
	}
	context.Sni = verify.ServerName
	if verify.Certificate != "" {
		common.TlsCertificateSdsSecretConfigs = []*tlsv3.SdsSecretConfig{secretNamed(verify.Certificate)}
	}
	checks := &tlsv3.CertificateValidationContext{MatchTypedSubjectAltNames: append(
		alternativeNames(tlsv3.SubjectAltNameMatcher_DNS, verify.DNSNames), alternativeNames(tlsv3.SubjectAltNameMatcher_URI, verify.URIs)...)}
	for _, prefix := range verify.URIPrefixes {
		checks.MatchTypedSubjectAltNames = append(checks.MatchTypedSubjectAltNames, urisFrom(prefix))
	}
	if verify.Protocol != "" {
		common.AlpnProtocols = []string{verify.Protocol}
	}
	if verify.Authority != "" {
		common.ValidationContextType = trusting(verify.Authority, checks)
	} else {
		checks.TrustedCa = &corev3.DataSource{Specifier: &corev3.DataSource_Filename{Filename: systemAuthorities}}
		common.ValidationContextType = &tlsv3.CommonTlsContext_ValidationContext{ValidationContext: checks}
	}
	return context
}

func urisFrom(prefix string) *tlsv3.SubjectAltNameMatcher {
	return &tlsv3.SubjectAltNameMatcher{SanType: tlsv3.SubjectAltNameMatcher_URI, Matcher: matchValue(model.Condition{Kind: model.HasPrefix, Value: prefix})}
}

func alternativeNames(kind tlsv3.SubjectAltNameMatcher_SanType, names []string) (matchers []*tlsv3.SubjectAltNameMatcher) {
	for _, name := range names {
		matcher := &tlsv3.SubjectAltNameMatcher{SanType: kind, Matcher: matchValue(model.Condition{Value: name})}
		if net.ParseIP(name) != nil {
			matcher.SanType = tlsv3.SubjectAltNameMatcher_IP_ADDRESS
		}
		matchers = append(matchers, matcher)
	}
	return matchers
}

// tlsVersions reads zero as the widest bound. The ciphers are left to Envoy,
// whose defaults are all ECDHE with AES-GCM or ChaCha20.
func tlsVersions(lowest, highest model.TLSVersion) *tlsv3.TlsParameters {
	params := &tlsv3.TlsParameters{
		TlsMinimumProtocolVersion: tlsv3.TlsParameters_TLSv1_2, TlsMaximumProtocolVersion: tlsv3.TlsParameters_TLSv1_3,
	}
	if lowest == model.TLS13 {
		params.TlsMinimumProtocolVersion = tlsv3.TlsParameters_TLSv1_3
	}
	if highest == model.TLS12 {
		params.TlsMaximumProtocolVersion = tlsv3.TlsParameters_TLSv1_2
	}
	return params
}
