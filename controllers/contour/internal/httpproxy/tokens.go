package httpproxy

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

// maxKeysURI keeps a URI, once escaped, far below the 64 KiB that Envoy can parse.
const maxKeysURI = 4096

// unsafeInQuery is what Go leaves in a query as it was written. For some of it Envoy rejects every host's listener.
var unsafeInQuery = regexp.MustCompile(`[^\w.~!$&'()*+,;=:@/?%-]`)

var families = map[string]model.Family{"v4": model.IPv4Only, "v6": model.IPv6Only}

// providers also returns the servers of their keys, and the token that routes need by default.
func (l *lowering) providers(list *field.Path, wishes []contourv1.JWTProvider) (all []model.TokenProvider, servers []routing.Upstream, usual *model.Token) {
	var names []string
	for i, wish := range wishes {
		at := list.Index(i)
		provider := model.TokenProvider{Name: wish.Name, Issuer: wish.Issuer, Audiences: wish.Audiences, Forward: wish.ForwardJWT}
		if wish.Default {
			if usual != nil {
				l.fail(inJWT, "MultipleDefaultProvidersSpecified", at.Child("default"), "an earlier provider is the default")
			}
			usual = &model.Token{Provider: wish.Name}
		}
		switch {
		case (wish.LocalJWKS == nil) == (wish.RemoteJWKS == nil):
			l.fail(inJWT, "JWKSSourceNotValid", at, "it must have either localJWKS or remoteJWKS")
		case wish.LocalJWKS != nil:
			keys := l.bundles.Need(l.reader, keySetOf(l.name.Namespace, wish.LocalJWKS))
			if provider.Keys = keys.Text; keys.Fault.Exists() {
				l.fail(inJWT, "LocalJWKSInvalid", at.Child("localJWKS"), keys.Fault.Message)
			}
		default:
			var server routing.Upstream
			provider.Remote, server = l.remoteKeys(at.Child("remoteJWKS"), wish.RemoteJWKS)
			servers = append(servers, server)
		}
		names, all = append(names, wish.Name), append(all, provider)
	}
	l.distinct(inJWT, "DuplicateProviderName", list, names, strings.Clone)
	return all, servers, usual
}

func (l *lowering) remoteKeys(at *field.Path, wish *contourv1.RemoteJWKS) (*model.RemoteKeys, routing.Upstream) {
	const badURI = "RemoteJWKSURIInvalid"
	uri, err := url.Parse(wish.URI)
	if err != nil || uri.Hostname() == "" || uri.User != nil || len(wish.URI) > maxKeysURI {
		l.fail(inJWT, badURI, at.Child("uri"), fmt.Sprintf("it must be a URL of at most %d bytes, with a host and with no password", maxKeysURI))
		return nil, routing.Upstream{}
	}
	if uri.Scheme != "http" && uri.Scheme != "https" {
		l.fail(inJWT, "RemoteJWKSSchemeInvalid", at.Child("uri"), "its scheme must be http or https")
	}
	port, err := strconv.ParseUint(cmp.Or(uri.Port(), strconv.Itoa(int(model.DefaultPort(uri.Scheme)))), 10, 16)
	if err != nil || port == 0 {
		l.fail(inJWT, "RemoteJWKSPortInvalid", at.Child("uri"), "its port must be from 1 to 65535")
	}
	name := serverName(uri.Host)
	if net.ParseIP(uri.Hostname()) == nil && len(validation.IsDNS1123Subdomain(strings.ToLower(name))) > 0 {
		l.fail(inJWT, badURI, at.Child("uri"), fmt.Sprintf("%q is not a host name", uri.Hostname()))
	}
	l.check(inJWT, badURI, at.Child("uri"), l.services.Policy.CheckName(uri.Hostname()))
	tuning := routing.Tuning{
		Address: model.DNSName{Host: uri.Hostname(), Port: uint16(port), Family: families[wish.DNSLookupFamily]},
		Speaks:  routing.Speaks{Set: true, TLS: uri.Scheme == "https"}, ServerName: name,
	}
	if wish.UpstreamValidation != nil {
		as := secretFaults{inJWT, "RemoteJWKSCACertificateNotDelegated", "RemoteJWKSUpstreamValidationInvalid"}
		if !tuning.Speaks.TLS {
			l.fail(inJWT, as.invalid, at.Child("validation"), "it needs an https URI")
		}
		tuning.Verify = l.verification(at.Child("validation"), wish.UpstreamValidation, as)
	}
	server := routing.Upstream{Service: frontend.Name{Namespace: l.name.Namespace}, Port: uint16(port), External: true}.With(tuning)
	uri.Fragment, uri.Path = "", cmp.Or(uri.Path, "/")
	uri.Host = strings.TrimSuffix(uri.Host, ":")
	uri.RawQuery = unsafeInQuery.ReplaceAllStringFunc(uri.RawQuery, url.PathEscape)
	return &model.RemoteKeys{
		URL: uri.String(), Cluster: server.Cluster(),
		Timeout: cmp.Or(l.duration(inJWT, "RemoteJWKSTimeoutInvalid", at.Child("timeout"), wish.Timeout), time.Second),
		Keep:    l.duration(inJWT, "RemoteJWKSCacheDurationInvalid", at.Child("cacheDuration"), cmp.Or(wish.CacheDuration, "5m")),
	}, server
}
