package envoy

import (
	"fmt"
	"strings"

	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"

	"github.com/pennant/pennant/internal/model"
)

func match(host string, m model.Match) *routev3.RouteMatch {
	out := matchPath(m.Path)
	if m.Depth != model.AnyDepth && model.IsWildcard(host) {
		out.Headers = append(out.Headers, matchHeader(depth(host, m.Depth)))
	}
	if m.Share != 0 {
		out.RuntimeFraction = ofAMillion(m.Share)
	}
	for _, c := range m.Headers {
		out.Headers = append(out.Headers, matchHeader(c))
	}
	for _, c := range m.Query {
		out.QueryParameters = append(out.QueryParameters, matchQuery(c))
	}
	return out
}

func matchPath(p model.Path) *routev3.RouteMatch {
	switch {
	case p.Kind == model.ExactPath:
		return &routev3.RouteMatch{PathSpecifier: &routev3.RouteMatch_Path{Path: p.Value}}
	case p.Kind == model.RegexPath:
		return &routev3.RouteMatch{PathSpecifier: &routev3.RouteMatch_SafeRegex{SafeRegex: &matcherv3.RegexMatcher{Regex: p.Value}}}
	case p.Kind == model.StringPrefix:
		return &routev3.RouteMatch{PathSpecifier: &routev3.RouteMatch_Prefix{Prefix: p.Value}}
	case p.Value == "": // no segments, which Envoy has no way to say
		return &routev3.RouteMatch{PathSpecifier: &routev3.RouteMatch_Prefix{Prefix: "/"}}
	}
	return &routev3.RouteMatch{PathSpecifier: &routev3.RouteMatch_PathSeparatedPrefix{PathSeparatedPrefix: p.Value}}
}

// depth only counts dots. The virtual host has matched the name already, and
// neither a port nor the case of a letter changes the count.
func depth(wildcard string, d model.Depth) model.Condition {
	dots := strings.Count(wildcard, ".")
	pattern := fmt.Sprintf(`[^.]*(?:\.[^.]*){%d}`, dots)
	if d == model.SeveralLabels {
		pattern += `\..*`
	}
	return model.Condition{Name: ":authority", Kind: model.Matches, Value: pattern}
}

func matchHeader(c model.Condition) *routev3.HeaderMatcher {
	out := &routev3.HeaderMatcher{Name: c.Name, InvertMatch: c.Invert, TreatMissingHeaderAsEmpty: c.MissingIsEmpty}
	if c.Kind == model.Present {
		out.HeaderMatchSpecifier = &routev3.HeaderMatcher_PresentMatch{PresentMatch: true}
	} else {
		out.HeaderMatchSpecifier = &routev3.HeaderMatcher_StringMatch{StringMatch: matchValue(c)}
	}
	return out
}

func matchQuery(c model.Condition) *routev3.QueryParameterMatcher {
	out := &routev3.QueryParameterMatcher{Name: c.Name}
	if c.Kind == model.Present {
		out.QueryParameterMatchSpecifier = &routev3.QueryParameterMatcher_PresentMatch{PresentMatch: true}
	} else {
		out.QueryParameterMatchSpecifier = &routev3.QueryParameterMatcher_StringMatch{StringMatch: matchValue(c)}
	}
	return out
}

func matchValue(c model.Condition) *matcherv3.StringMatcher {
	out := &matcherv3.StringMatcher{IgnoreCase: c.AnyCase}
	switch c.Kind {
	case model.Matches:
		out.MatchPattern = &matcherv3.StringMatcher_SafeRegex{SafeRegex: &matcherv3.RegexMatcher{Regex: c.Value}}
	case model.Contains:
		out.MatchPattern = &matcherv3.StringMatcher_Contains{Contains: c.Value}
	case model.HasPrefix:
		out.MatchPattern = &matcherv3.StringMatcher_Prefix{Prefix: c.Value}
	case model.HasSuffix:
		out.MatchPattern = &matcherv3.StringMatcher_Suffix{Suffix: c.Value}
	default:
		out.MatchPattern = &matcherv3.StringMatcher_Exact{Exact: c.Value}
	}
	return out
}
