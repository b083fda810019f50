package lbtemplate

import (
	"cmp"
	"net/http"
	"slices"

	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
)

// The types below are what templates see of routes, under the Go names of the
// Gateway API. Where that embeds a struct, its name works too. A type that is
// defined from one of the API has its fields and none of its methods.

type route struct {
	ObjectMeta objectMeta
	objectMeta
	Spec routeSpec
}

type routeSpec struct {
	ClientRef clientRef
	HTTP      *httpSpec
	TCP       *tcpSpec
}

type (
	clientRef  epicv1.ClientRef
	objectRef  epicv1.ObjectRef
	pathMatch  epicv1.HTTPPathMatch
	valueMatch epicv1.HTTPValueMatch
	header     epicv1.HTTPHeader
	pathChange epicv1.HTTPPathModifier
)

type parentRef struct {
	Group, Kind, Namespace, SectionName *string
	Name                                string
	Port                                *int32
}

type tcpSpec struct {
	ParentRefs []parentRef
	Rules      []tcpRule
}

type tcpRule struct{ BackendRefs []backendRef }

type httpSpec struct {
	ParentRefs []parentRef // empty, since the rules come from many routes
	Hostnames  []string
	Rules      []httpRule
}

type httpRule struct {
	Matches     []match
	Filters     []filter
	BackendRefs []backendRef
}

type match struct {
	Path                 *pathMatch
	Headers, QueryParams []valueMatch
	Method               *string
}

type backendRef struct {
	BackendRef weightedRef
	weightedRef
	Filters []filter
}

type weightedRef struct {
	Group, Kind, Namespace *string
	Name                   string
	Port, Weight           *int32
}

type filter struct {
	Type                                          string
	RequestHeaderModifier, ResponseHeaderModifier *headerFilter
	RequestMirror                                 *mirrorFilter
	RequestRedirect                               *redirectFilter
	URLRewrite                                    *rewriteFilter
	ExtensionRef                                  *objectRef
}

type headerFilter struct {
	Set, Add []header
	Remove   []string
}

type mirrorFilter struct{ BackendRef weightedRef }

type redirectFilter struct {
	Scheme, Hostname *string
	Path             *pathChange
	Port             *int32
	StatusCode       *int
}

type rewriteFilter struct {
	Hostname *string
	Path     *pathChange
}

// nowhere stands in for the backends of a rule that has none, since Envoy
// refuses a whole listener over an empty list of clusters.
var nowhere = []backendRef{backendOf(epicv1.HTTPBackendRef{BackendRef: epicv1.BackendRef{ObjectRef: epicv1.ObjectRef{Name: gwroute.NoBackend}}})}

// routesOf returns .Routes: the TCP routes, then a nameless route for each host.
// A template that knows no redirects forwards every rule, so they need a backend too.
func routesOf(port gwroute.Port, knowsRedirects bool) []route {
	routes := streamsOf(port.Streams)
	for _, host := range port.Hosts {
		rules := each(host.Rules, func(r gwroute.Rule) httpRule { return ruleOf(r, knowsRedirects) })
		routes = append(routes, route{Spec: routeSpec{HTTP: &httpSpec{Hostnames: []string{host.Name}, Rules: rules}}})
	}
	return slices.Clip(routes)
}

// streamsOf leaves out the routes that have no backend, unless the port has no other.
func streamsOf(streams []*epicv1.GWRoute) []route {
	var routes []route
	for _, stream := range streams {
		rules := each(gwroute.StreamRules(stream), func(refs []epicv1.HTTPBackendRef) tcpRule { return tcpRule{backendsOf(refs)} })
		if len(rules) > 0 {
			routes = append(routes, streamOf(stream, rules))
		}
	}
	if len(routes) == 0 && len(streams) > 0 {
		return []route{streamOf(streams[0], []tcpRule{{nowhere}})}
	}
	return routes
}

func streamOf(r *epicv1.GWRoute, rules []tcpRule) route {
	meta := objectMeta{r.Name, r.Namespace, r.Labels, r.Annotations}
	parents := each(r.Spec.TCP.ParentRefs, func(p epicv1.ParentRef) parentRef {
		return parentRef{optional(p.Group), optional(p.Kind), optional(p.Namespace), optional(p.SectionName), p.Name, optional(p.Port)}
	})
	return route{meta, meta, routeSpec{ClientRef: clientRef(r.Spec.ClientRef), TCP: &tcpSpec{parents, rules}}}
}

func ruleOf(r gwroute.Rule, knowsRedirects bool) httpRule {
	test := func(m epicv1.HTTPValueMatch) valueMatch { return valueMatch(m) }
	rule := httpRule{
		Matches:     []match{{(*pathMatch)(r.Match.Path), each(r.Match.Headers, test), each(r.Match.QueryParams, test), r.Match.Method}},
		Filters:     filtersOf(r.Filters),
		BackendRefs: backendsOf(r.Backends),
	}
	switch redirects := ruleRedirect(rule); {
	case redirects && knowsRedirects:
		rule.BackendRefs = nil
	case redirects, len(rule.BackendRefs) == 0:
		rule.BackendRefs = nowhere
	}
	return rule
}

// backendsOf leaves out those of weight 0, which a TcpProxy refuses, as does a
// route that has no other.
func backendsOf(refs []epicv1.HTTPBackendRef) []backendRef {
	return slices.Clip(slices.DeleteFunc(each(refs, backendOf), func(b backendRef) bool { return *b.Weight == 0 }))
}

func backendOf(ref epicv1.HTTPBackendRef) backendRef {
	weighted := weightedOf(ref.BackendRef)
	return backendRef{weighted, weighted, filtersOf(ref.Filters)}
}

func weightedOf(ref epicv1.BackendRef) weightedRef {
	return weightedRef{optional(ref.Group), optional(ref.Kind), optional(ref.Namespace), ref.Name, ref.Port, new(ptr.Deref(ref.Weight, 1))}
}

// filtersOf puts redirects and rewrites first. EPIC's templates print them as
// more fields of the route's action, which any other filter's output would end.
func filtersOf(filters []epicv1.HTTPRouteFilter) []filter {
	var first, rest []filter
	for _, f := range filters {
		if f.RequestRedirect != nil || f.URLRewrite != nil {
			first = append(first, filterOf(f))
		} else {
			rest = append(rest, filterOf(f))
		}
	}
	return slices.Clip(append(first, rest...))
}

func filterOf(f epicv1.HTTPRouteFilter) filter {
	result := filter{
		Type:                   f.Type,
		RequestHeaderModifier:  headerFilterOf(f.RequestHeaderModifier),
		ResponseHeaderModifier: headerFilterOf(f.ResponseHeaderModifier),
		ExtensionRef:           (*objectRef)(f.ExtensionRef),
	}
	if m := f.RequestMirror; m != nil {
		result.RequestMirror = &mirrorFilter{weightedOf(m.BackendRef)}
	}
	if r := f.RequestRedirect; r != nil {
		result.RequestRedirect = &redirectFilter{r.Scheme, r.Hostname, (*pathChange)(r.Path), r.Port, cmp.Or(r.StatusCode, new(http.StatusFound))}
	}
	if r := f.URLRewrite; r != nil {
		result.URLRewrite = &rewriteFilter{r.Hostname, (*pathChange)(r.Path)}
	}
	return result
}

func headerFilterOf(f *epicv1.HTTPHeaderFilter) *headerFilter {
	if f == nil {
		return nil
	}
	plain := func(h epicv1.HTTPHeader) header { return header(h) }
	return &headerFilter{each(f.Set, plain), each(f.Add, plain), slices.Clip(f.Remove)}
}

func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func optional[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
