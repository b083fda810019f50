package gateway

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/model"
)

// The first element of a rank. The specification leaves the place of expressions open.
const (
	prefixRank int16 = iota
	regexRank
	exactRank
)

var everyPath = model.Path{Kind: model.SegmentPrefix}

func (l *lowering) http(specs []gatewayv1.HTTPRouteRule) {
	for i := range specs {
		matches := make([]match, max(1, len(specs[i].Matches)))
		matches[0].Path = everyPath
		for j, m := range specs[i].Matches {
			matches[j] = httpMatch(m)
		}
		l.add(i, &specs[i], matches)
	}
}

func httpMatch(spec gatewayv1.HTTPRouteMatch) (m match) {
	path := ptr.Deref(spec.Path, gatewayv1.HTTPPathMatch{})
	switch value := ptr.Deref(path.Value, "/"); ptr.Deref(path.Type, gatewayv1.PathMatchPathPrefix) {
	case gatewayv1.PathMatchExact:
		m.Path, m.rank[0] = model.Path{Kind: model.ExactPath, Value: value}, exactRank
	case gatewayv1.PathMatchRegularExpression:
		m.Path, m.rank[0] = model.Path{Kind: model.RegexPath, Value: value}, regexRank
	default:
		m.Path, m.rank[0] = model.Path{Kind: model.SegmentPrefix, Value: strings.TrimRight(value, "/")}, prefixRank
	}
	for _, h := range spec.Headers {
		m.Headers = withCondition(m.Headers, strings.ToLower(string(h.Name)), h.Value, ptr.Deref(h.Type, "") == gatewayv1.HeaderMatchRegularExpression)
	}
	for _, q := range spec.QueryParams {
		m.Query = withCondition(m.Query, string(q.Name), q.Value, ptr.Deref(q.Type, "") == gatewayv1.QueryParamMatchRegularExpression)
	}
	m.rank[1], m.rank[3], m.rank[4] = int16(len(m.Path.Value)), int16(len(m.Headers)), int16(len(m.Query))
	if spec.Method != nil {
		m.Headers, m.rank[2] = append(m.Headers, model.Condition{Name: ":method", Value: string(*spec.Method)}), 1
	}
	return m
}

// withCondition keeps only the first for a name, as the specification says.
func withCondition(conditions []model.Condition, name, value string, isRegex bool) []model.Condition {
	if slices.ContainsFunc(conditions, func(c model.Condition) bool { return c.Name == name }) {
		return conditions
	}
	if isRegex {
		return append(conditions, model.Condition{Name: name, Kind: model.Matches, Value: value})
	}
	return append(conditions, model.Condition{Name: name, Value: value})
}

// grpc takes each rule as that of an HTTPRoute, which has all its fields.
func (l *lowering) grpc(specs []gatewayv1.GRPCRouteRule) {
	for i, spec := range specs {
		asHTTP := &gatewayv1.HTTPRouteRule{Name: spec.Name, Filters: httpFilters(spec.Filters), SessionPersistence: spec.SessionPersistence}
		for _, ref := range spec.BackendRefs {
			asHTTP.BackendRefs = append(asHTTP.BackendRefs, gatewayv1.HTTPBackendRef{BackendRef: ref.BackendRef, Filters: httpFilters(ref.Filters)})
		}
		matches := make([]match, max(1, len(spec.Matches)))
		matches[0].Path = everyPath
		for j, m := range spec.Matches {
			matches[j] = grpcMatch(m)
		}
		l.add(i, asHTTP, matches)
	}
}

func httpFilters(filters []gatewayv1.GRPCRouteFilter) (all []gatewayv1.HTTPRouteFilter) {
	for _, f := range filters {
		all = append(all, gatewayv1.HTTPRouteFilter{
			Type:                  gatewayv1.HTTPRouteFilterType(f.Type),
			RequestHeaderModifier: f.RequestHeaderModifier, ResponseHeaderModifier: f.ResponseHeaderModifier,
			RequestMirror: f.RequestMirror, ExtensionRef: f.ExtensionRef,
		})
	}
	return all
}

func grpcMatch(spec gatewayv1.GRPCRouteMatch) (m match) {
	wish := ptr.Deref(spec.Method, gatewayv1.GRPCMethodMatch{})
	service, method := ptr.Deref(wish.Service, ""), ptr.Deref(wish.Method, "")
	switch {
	case ptr.Deref(wish.Type, "") == gatewayv1.GRPCMethodMatchRegularExpression:
		m.Path, m.err = methodsMatching(service, method)
	case service != "" && method != "":
		m.Path = model.Path{Kind: model.ExactPath, Value: "/" + service + "/" + method}
	case method != "":
		m.Path, m.err = methodsMatching("", regexp.QuoteMeta(method))
	default:
		m.Path = model.Path{Kind: model.SegmentPrefix, Value: strings.TrimSuffix("/"+service, "/")}
	}
	for _, h := range spec.Headers {
		m.Headers = withCondition(m.Headers, strings.ToLower(string(h.Name)), h.Value, ptr.Deref(h.Type, "") == gatewayv1.GRPCHeaderMatchRegularExpression)
	}
	m.rank = rank{int16(len(service)), int16(len(method)), int16(len(m.Headers))}
	return m
}

// methodsMatching joins two expressions, of which an empty one matches anything.
func methodsMatching(service, method string) (model.Path, error) {
	path := model.Path{Kind: model.RegexPath}
	for _, part := range []string{service, method} {
		part = strings.TrimPrefix(cmp.Or(part, "[^/]+"), "^")
		if !strings.HasSuffix(part, `\$`) {
			part = strings.TrimSuffix(part, "$")
		}
		// Each must stand alone, or it could close the group that it is put in.
		if _, err := regexp.Compile(part); err != nil {
			return path, err
		}
		path.Value += "/(?:" + part + ")"
	}
	return path, nil
}
