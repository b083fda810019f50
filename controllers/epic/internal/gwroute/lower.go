package gwroute

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/model"
)

// Lowering turns the rules of one listener into the shared model.
type Lowering struct {
	Scheme string // the listener's, http or https
	Port   uint16
	// Cluster names the cluster of a backend. It is called for those that get traffic.
	Cluster func(backend string) string
}

// Route lowers a rule that has passed [Check]. One that has nowhere to send
// its requests, or has a filter that only a template can know, answers 500.
// So does the share of a backend that has such a filter.
func (l Lowering) Route(rule Rule) model.Route {
	route := model.Route{Source: rule.Source, Match: lowerMatch(rule.Match)}
	if !HasExtension(rule.Filters) {
		route.RequestHeaders, route.ResponseHeaders = lowerEdits(rule.Filters)
		if route.Redirect = l.redirect(rule.Filters); route.Redirect == nil {
			route.Forward = l.forward(rule)
		}
	}
	if route.Redirect == nil && route.Forward == nil {
		route.Respond = &model.Respond{Status: http.StatusInternalServerError}
	}
	return route
}

// HasExtension says whether one of some filters is an ExtensionRef.
func HasExtension(filters []epicv1.HTTPRouteFilter) bool {
	return slices.ContainsFunc(filters, func(f epicv1.HTTPRouteFilter) bool { return f.ExtensionRef != nil })
}

func lowerMatch(m epicv1.HTTPRouteMatch) model.Match {
	m = withDefaults(m)
	out := model.Match{
		Path:    model.Path{Kind: model.ExactPath, Value: *m.Path.Value},
		Headers: lowerTests(m.Headers),
		Query:   lowerTests(m.QueryParams),
	}
	switch *m.Path.Type {
	case epicv1.MatchRegex:
		out.Path.Kind = model.RegexPath
	case epicv1.MatchPathPrefix:
		out.Path = model.Path{Kind: model.SegmentPrefix, Value: strings.TrimSuffix(*m.Path.Value, "/")}
	}
	if m.Method != nil {
		out.Headers = append(out.Headers, model.Condition{Name: ":method", Value: *m.Method})
	}
	return out
}

func lowerTests(tests []epicv1.HTTPValueMatch) (conditions []model.Condition) {
	for _, test := range tests {
		c := model.Condition{Name: test.Name, Value: test.Value}
		if *test.Type == epicv1.MatchRegex {
			c.Kind = model.Matches
		}
		conditions = append(conditions, c)
	}
	return conditions
}

func lowerEdits(filters []epicv1.HTTPRouteFilter) (request, response *model.HeaderEdits) {
	for _, f := range filters {
		request = cmp.Or(request, lowerHeaders(f.RequestHeaderModifier))
		response = cmp.Or(response, lowerHeaders(f.ResponseHeaderModifier))
	}
	return request, response
}

func lowerHeaders(f *epicv1.HTTPHeaderFilter) *model.HeaderEdits {
	if f == nil {
		return nil
	}
	edits := &model.HeaderEdits{Remove: f.Remove}
	for _, h := range f.Set {
		edits.Set = append(edits.Set, model.Header{Name: h.Name, Value: h.Value})
	}
	for _, h := range f.Add {
		edits.Add = append(edits.Add, model.Header{Name: h.Name, Value: h.Value})
	}
	return edits
}

// redirect takes the port that is given, or else that of the scheme that is
// given, or else the listener's.
func (l Lowering) redirect(filters []epicv1.HTTPRouteFilter) *model.Redirect {
	i := slices.IndexFunc(filters, func(f epicv1.HTTPRouteFilter) bool { return f.RequestRedirect != nil })
	if i < 0 {
		return nil
	}
	f := filters[i].RequestRedirect
	redirect := &model.Redirect{
		Scheme: ptr.Deref(f.Scheme, l.Scheme), Host: ptr.Deref(f.Hostname, ""), Port: l.Port,
		Path: lowerPath(f.Path), Status: ptr.Deref(f.StatusCode, http.StatusFound),
	}
	if f.Port != nil {
		redirect.Port = uint16(*f.Port)
	} else if f.Scheme != nil {
		redirect.Port = model.DefaultPort(*f.Scheme)
	}
	return redirect
}

func lowerPath(p *epicv1.HTTPPathModifier) *model.PathRewrite {
	if p == nil {
		return nil
	}
	return &model.PathRewrite{Prefix: p.ReplacePrefixMatch != nil, Value: ptr.Deref(cmp.Or(p.ReplacePrefixMatch, p.ReplaceFullPath), "")}
}

func (l Lowering) forward(rule Rule) *model.Forward {
	// A rule has no way to ask for more time, so only silence ends a response.
	forward := &model.Forward{Timeout: model.NoTimeout, Retry: model.RetryConnect, WebSocket: true}
	for _, ref := range rule.Backends {
		if weightOf(ref.BackendRef) == 0 {
			continue
		}
		backend := model.Backend{Cluster: model.NoCluster, Weight: uint32(weightOf(ref.BackendRef))}
		if ref.Name != NoBackend && !HasExtension(ref.Filters) {
			backend.Cluster = l.Cluster(ref.Name)
		}
		if request, response := lowerEdits(ref.Filters); request != nil || response != nil {
			backend.Edits = &model.BackendEdits{RequestHeaders: request, ResponseHeaders: response}
		}
		forward.Backends = append(forward.Backends, backend)
	}
	if !slices.ContainsFunc(forward.Backends, func(b model.Backend) bool { return b.Cluster != model.NoCluster }) {
		return nil
	}
	for _, f := range rule.Filters {
		switch {
		case f.URLRewrite != nil:
			forward.Extras = cmp.Or(forward.Extras, &model.Extras{})
			forward.Extras.Host, forward.Extras.Path = ptr.Deref(f.URLRewrite.Hostname, ""), lowerPath(f.URLRewrite.Path)
		case f.RequestMirror != nil:
			forward.Extras = cmp.Or(forward.Extras, &model.Extras{})
			forward.Extras.Mirrors = append(forward.Extras.Mirrors, model.Mirror{Cluster: l.Cluster(f.RequestMirror.BackendRef.Name)})
		}
	}
	return forward
}

func weightOf(ref epicv1.BackendRef) int32 { return ptr.Deref(ref.Weight, 1) }

// StreamRules returns, for each of a route's TCP rules, the backends that have
// weight. A port's rules are pooled, so one with no sound backend is left out:
// it would take a share of the connections.
func StreamRules(route *epicv1.GWRoute) (rules [][]epicv1.HTTPBackendRef) {
	for _, rule := range route.Spec.TCP.Rules {
		var refs []epicv1.HTTPBackendRef
		for _, ref := range rule.BackendRefs {
			if weightOf(ref) > 0 {
				refs = append(refs, epicv1.HTTPBackendRef{BackendRef: ref})
			}
		}
		if !unserved(refs) {
			rules = append(rules, refs)
		}
	}
	return rules
}

// StreamBackends pools the backends of the routes' TCP rules, which is how
// several client clusters share a port. cluster is as in [Lowering].
func StreamBackends(routes []*epicv1.GWRoute, cluster func(backend string) string) (backends []model.Backend) {
	var refs []epicv1.HTTPBackendRef
	for _, route := range routes {
		refs = append(refs, slices.Concat(StreamRules(route)...)...)
	}
	for _, ref := range pool(refs) {
		backend := model.Backend{Cluster: model.NoCluster, Weight: uint32(*ref.Weight)}
		if ref.Name != NoBackend {
			backend.Cluster = cluster(ref.Name)
		}
		backends = append(backends, backend)
	}
	return backends
}
