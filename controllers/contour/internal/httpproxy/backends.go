package httpproxy

import (
	"cmp"
	"fmt"
	"math"
	"net"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

var backendSecrets = secretFaults{inService, "CACertificateNotDelegated", "TLSUpstreamValidation"}

var protocols = map[string]routing.Speaks{
	"h2": {Set: true, HTTP2: true, TLS: true}, "h2c": {Set: true, HTTP2: true}, "tls": {Set: true, TLS: true}, "http/1.1": {Set: true},
}

// sharedSettings are what a route or a tunnel says of all its services.
type sharedSettings struct {
	traffic routing.Traffic
	tuning  routing.Tuning
	host    string
	cookies []model.CookieRewrite
}

// backends are those of some services that exist.
type backends struct {
	shares    []model.Backend // none if no traffic can be sent
	mirrors   []model.Mirror
	upstreams []routing.Upstream
	missing   bool
}

func (l *lowering) backends(list *field.Path, services []contourv1.Service, shared sharedSettings) (out backends) {
	tunnelled := shared.traffic == routing.Tunnelled
	weighted := slices.ContainsFunc(services, func(s contourv1.Service) bool { return s.Weight > 0 && (!s.Mirror || tunnelled) })
	var total uint64
	mirrors := 0
	for i := range services {
		at, service := list.Index(i), &services[i]
		var edits *model.BackendEdits
		if tunnelled {
			l.ignore(service.Mirror || hasEdits(service), inTCP, at, "a tcpproxy has no mirror, headers or cookies")
		} else {
			edits = l.backendEdits(at, service, shared.cookies)
			if mirrors += howMany(service.Mirror); service.Mirror && mirrors > 1 {
				l.fail(inService, "OnlyOneMirror", at, "a route can have only one mirror")
			}
		}
		upstream, found := l.upstream(at, service, shared, ptr.Deref(edits, model.BackendEdits{}).Host)
		switch {
		case !found:
			out.missing = true
			continue
		case service.Mirror && !tunnelled:
			l.ignore(edits != nil, inService, at, "a mirror gets the request as it is, whatever its own header and cookie policies")
			out.mirrors = append(out.mirrors, model.Mirror{Cluster: upstream.Cluster(), Share: min(count(service.Weight), 100) * (model.Million / 100), Marked: true})
		default:
			share := model.Backend{Cluster: upstream.Cluster(), Weight: 1, Edits: edits}
			if weighted {
				share.Weight = count(service.Weight)
			}
			total, out.shares = total+uint64(share.Weight), append(out.shares, share)
		}
		out.upstreams = append(out.upstreams, upstream)
	}
	if total > math.MaxUint32 {
		l.fail(inService, routing.ReasonInvalidRoute, list, fmt.Sprintf("the weights add up to more than %d", uint32(math.MaxUint32)))
	}
	if total == 0 {
		out.shares = nil
	}
	return out
}

func hasEdits(s *contourv1.Service) bool {
	return s.RequestHeadersPolicy != nil || s.ResponseHeadersPolicy != nil || len(s.CookieRewritePolicies) > 0
}

func (l *lowering) backendEdits(at *field.Path, service *contourv1.Service, cookies []model.CookieRewrite) *model.BackendEdits {
	if !hasEdits(service) {
		return nil
	}
	edits := &model.BackendEdits{Cookies: l.cookies(inService, at, service.CookieRewritePolicies, cookies)}
	edits.RequestHeaders, edits.Host = l.headerEdits(inService, at, requestHeaders, service.RequestHeadersPolicy, service)
	edits.ResponseHeaders, _ = l.headerEdits(inService, at, responseHeaders, service.ResponseHeadersPolicy, service)
	return edits
}

// upstream notes a Service that cannot be found, which spoils nothing else.
func (l *lowering) upstream(at *field.Path, service *contourv1.Service, shared sharedSettings, host string) (_ routing.Upstream, found bool) {
	name, part := frontend.Name{Namespace: l.name.Namespace, Name: service.Name}, inService
	if shared.traffic == routing.Tunnelled {
		part = inTCP
	}
	upstream, fault := l.server.Resolve(l.reader, l.services, name, intstr.FromInt32(service.Port), shared.traffic)
	tuning := shared.tuning
	if checked := cmp.Or(service.HealthPort, service.Port); checked != service.Port && !fault.Exists() {
		_, fault = l.server.Resolve(l.reader, l.services, name, intstr.FromInt32(checked), shared.traffic)
		if tuning.Balancing.Health.Interval > 0 {
			tuning.HealthPort = uint16(checked)
		}
		l.ignore(tuning.HealthPort == 0, part, at.Child("healthPort"), "there is no healthCheckPolicy")
	}
	if fault.Exists() {
		l.note(part, reasonUnresolved, at, fault.Message)
		return routing.Upstream{}, false
	}
	before := l.faults
	tuning.Balancing.SlowStart = l.slowStart(at.Child("slowStartPolicy"), service.SlowStartPolicy, tuning.Balancing.Strategy)
	l.secure(at, service, cmp.Or(host, shared.host), &tuning)
	if tuning != (routing.Tuning{}) && l.faults == before {
		l.check(part, routing.ReasonInvalidRoute, at, tuning.Check())
	}
	return upstream.With(tuning), true
}

func (l *lowering) secure(at *field.Path, wish *contourv1.Service, host string, tuning *routing.Tuning) {
	service, port, _ := l.services.Port(l.reader, endpoints.ServicePort{
		Service: frontend.Name{Namespace: l.name.Namespace, Name: wish.Name}, Protocol: corev1.ProtocolTCP, Port: intstr.FromInt32(wish.Port),
	})
	speaks := protocols[wish.Protocol]
	if tuning.Speaks = speaks; !speaks.Set {
		speaks.HTTP2, speaks.TLS = annotation.ProtocolOf(service, port)
	}
	if wish.UpstreamValidation != nil {
		if !speaks.TLS {
			l.fail(inService, backendSecrets.invalid, at.Child("validation"), "it needs the protocol tls or h2")
		}
		tuning.Verify, host = l.verification(at.Child("validation"), wish.UpstreamValidation, backendSecrets), cmp.Or(host, service.ExternalName)
	}
	if speaks.TLS {
		tuning.ServerName = serverName(host)
	}
}

// serverName returns a host as TLS can name it: with no port or final dot, and never an address.
func serverName(host string) string {
	name := strings.TrimSuffix((&url.URL{Host: host}).Hostname(), ".")
	if net.ParseIP(name) != nil {
		return ""
	}
	return name
}
