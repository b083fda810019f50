package ingress

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

const reasonInvalidTLS = "InvalidTLS"

var (
	everyPath = model.Path{Kind: model.StringPrefix, Value: "/"}
	forbidden = &model.Respond{Status: http.StatusForbidden}
)

// translation is one Ingress as all its fleets see it.
type translation struct {
	ingress *networkingv1.Ingress
	claims.Bid
	refused          bool
	faults, warnings []status.Fault
}

// references looks up what an Ingress names.
type references struct {
	reader      *graph.Reader
	services    *endpoints.Catalogue
	delegations claims.Delegations
}

// lowering is the work on one Ingress for one fleet.
type lowering struct {
	*translation
	references
	server  claims.Server
	options options
	byHost  map[string]*claims.Claim
}

func (t *translation) serveBy(server claims.Server, refs references) {
	l := lowering{translation: t, references: refs, server: server, options: readOptions(t.ingress.Annotations), byHost: map[string]*claims.Claim{}}
	t.warnings = append(t.warnings, l.options.warnings...)
	t.refused = t.fail(accessControl(t.ingress.Annotations))

	spec := &t.ingress.Spec
	for i, rule := range spec.Rules {
		if rule.HTTP == nil || len(rule.HTTP.Paths) == 0 || rule.Host != "" && t.fail(hostFault(rule.Host).At(fmt.Sprintf("spec.rules[%d].host", i))) {
			continue
		}
		claim := l.claim(cmp.Or(rule.Host, model.AnyHost))
		for j, path := range rule.HTTP.Paths {
			l.addRoute(claim, fmt.Sprintf("spec.rules[%d].http.paths[%d]", i, j), path)
		}
	}
	if spec.DefaultBackend != nil {
		claim := l.claim(model.AnyHost)
		if !slices.ContainsFunc(claim.Routes, func(route claims.Route) bool { return route.Match.Path == everyPath }) {
			l.addRoute(claim, "spec.defaultBackend", networkingv1.HTTPIngressPath{Backend: *spec.DefaultBackend})
		}
	}
	for i, tls := range spec.TLS {
		l.addTLS(fmt.Sprintf("spec.tls[%d]", i), tls)
	}
	l.warnOfUnlistedHosts()
	t.Close(server.Fleet)
}

// fail notes a fault, if it is one.
func (t *translation) fail(fault status.Fault) bool {
	if fault.Exists() {
		t.faults = append(t.faults, fault)
	}
	return fault.Exists()
}

func (l *lowering) claim(host string) *claims.Claim {
	if l.byHost[host] == nil {
		l.byHost[host] = &claims.Claim{Source: l.Source, Created: l.Created, Exclusive: l.server.ExclusiveHosts}
		l.Claims = append(l.Claims, claims.SiteClaim{Site: claims.Site{Fleet: l.server.Fleet, Host: host}, Claim: l.byHost[host]})
	}
	return l.byHost[host]
}

func (l *lowering) addRoute(claim *claims.Claim, field string, path networkingv1.HTTPIngressPath) {
	claim.Routed = true
	spelled := cmp.Or(path.Path, "/")
	route := claims.Route{Field: field, Plain: l.options.plain, Route: model.Route{
		Source: "ingress/" + claim.Source.Name.String(),
		Match:  model.Match{Path: pathOf(spelled, path.PathType)},
	}}
	if l.refused {
		// Left out, its requests would go to a shorter path, which may lead to the same backend.
		route.Match.Path, route.Respond, route.Plain, route.Guard = guarded(route.Match.Path), forbidden, claims.Serve, true
	} else {
		upstream, fault := l.resolve(path.Backend)
		if l.fail(fault.At(field)) {
			return
		}
		if route.Plain == claims.RedirectToHTTPS && claims.IsChallenge(route.Match.Path) {
			route.Plain = claims.Serve
		}
		route.Upstreams = []routing.Upstream{upstream}
		route.Forward = &model.Forward{
			Backends:  []model.Backend{{Cluster: upstream.Cluster()}},
			Timeout:   l.options.timeout,
			Retry:     l.options.retry,
			WebSocket: slices.Contains(l.options.webSockets, spelled),
		}
	}
	if err := envoy.CheckRoute(route.Route); err != nil {
		l.fail(status.Faultf(routing.ReasonInvalidRoute, "%s: %v", field, err))
		return
	}
	claim.Routes = append(claim.Routes, route)
}

func pathOf(path string, pathType *networkingv1.PathType) model.Path {
	switch ptr.Deref(pathType, networkingv1.PathTypeImplementationSpecific) {
	case networkingv1.PathTypeExact:
		return model.Path{Kind: model.ExactPath, Value: path}
	case networkingv1.PathTypePrefix:
		if path = strings.TrimRight(path, "/"); path == "" {
			return everyPath
		}
		return model.Path{Kind: model.SegmentPrefix, Value: path}
	}
	if strings.ContainsAny(path, "^+*[]%") {
		return model.Path{Kind: model.RegexPath, Value: path}
	}
	return model.Path{Kind: model.StringPrefix, Value: path}
}

func (l *lowering) resolve(backend networkingv1.IngressBackend) (routing.Upstream, status.Fault) {
	if backend.Service == nil {
		return routing.Upstream{}, status.Faultf("UnsupportedBackend", "the backend must be a Service")
	}
	port := intstr.FromInt32(backend.Service.Port.Number)
	if backend.Service.Port.Name != "" {
		port = intstr.FromString(backend.Service.Port.Name)
	}
	name := frontend.Name{Namespace: l.ingress.Namespace, Name: backend.Service.Name}
	return l.server.Resolve(l.reader, l.services, name, port, routing.HTTP)
}

func (l *lowering) addTLS(field string, tls networkingv1.IngressTLS) {
	secret := frontend.Name{Namespace: cmp.Or(l.options.secretNamespace, l.ingress.Namespace), Name: tls.SecretName}
	var fault status.Fault
	switch {
	case len(tls.Hosts) == 0:
		fault = status.Faultf(reasonInvalidTLS, "hosts is empty, and HTTPS is served only for the hosts that it lists")
	case tls.SecretName == "":
		fault = status.Faultf(reasonInvalidTLS, "secretName is empty, and there is no default certificate")
	case l.options.minVersion > l.options.maxVersion:
		fault = status.Faultf(reasonInvalidTLS, "the annotation %s is above %s", minVersionAnnotation, maxVersionAnnotation)
	default:
		fault = l.delegations.Fault(l.reader, secret, l.ingress.Namespace)
	}
	if l.fail(fault.At(field)) {
		return
	}
	wish := claims.TLS{Field: field, TLS: routing.TLS{Secret: secret, MinVersion: l.options.minVersion, MaxVersion: l.options.maxVersion}}
	for i, host := range tls.Hosts {
		if !l.fail(hostFault(host).At(fmt.Sprintf("%s.hosts[%d]", field, i))) {
			claim := l.claim(host)
			claim.TLS = append(claim.TLS, wish)
		}
	}
}

// warnOfUnlistedHosts speaks of a layout that other controllers serve over HTTPS.
func (l *lowering) warnOfUnlistedHosts() {
	listed := func(host string) bool { return l.byHost[host] != nil && len(l.byHost[host].TLS) > 0 }
	for i, rule := range l.ingress.Spec.Rules {
		if _, parent, _ := strings.Cut(rule.Host, "."); !listed(rule.Host) && listed("*."+parent) {
			l.warnings = append(l.warnings, status.Faultf(reasonInvalidTLS,
				"spec.rules[%d].host: for HTTPS, list %s itself in spec.tls; *.%s secures only the rules for that wildcard", i, rule.Host, parent))
		}
	}
}

// hostFault repeats the API server's check, which files and old objects have not passed.
func hostFault(host string) status.Fault {
	if len(validation.IsDNS1123Subdomain(strings.TrimPrefix(host, "*."))) > 0 {
		return status.Faultf("InvalidHost", "%q is not a host name in lower case, or a wildcard such as *.example.com", host)
	}
	return status.Fault{}
}
