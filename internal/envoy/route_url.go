package envoy

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	previousroutesv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/internal_redirect/previous_routes/v3"
	safeschemev3 "github.com/envoyproxy/go-control-plane/envoy/extensions/internal_redirect/safe_cross_scheme/v3"
	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

var redirectCodes = map[int]routev3.RedirectAction_RedirectResponseCode{
	http.StatusMovedPermanently:  routev3.RedirectAction_MOVED_PERMANENTLY,
	http.StatusFound:             routev3.RedirectAction_FOUND,
	http.StatusSeeOther:          routev3.RedirectAction_SEE_OTHER,
	http.StatusTemporaryRedirect: routev3.RedirectAction_TEMPORARY_REDIRECT,
	http.StatusPermanentRedirect: routev3.RedirectAction_PERMANENT_REDIRECT,
}

func redirect(r *model.Redirect, matched model.Path) *routev3.RedirectAction {
	action := &routev3.RedirectAction{
		HostRedirect: r.Host,
		ResponseCode: redirectCodes[r.Status],
	}
	if r.Scheme != "" {
		action.SchemeRewriteSpecifier = &routev3.RedirectAction_SchemeRedirect{SchemeRedirect: r.Scheme}
	}
	if r.Scheme == "" || r.Port != model.DefaultPort(r.Scheme) {
		action.PortRedirect = uint32(r.Port)
	}
	switch {
	case r.Path == nil:
	case !r.Path.Prefix:
		action.PathRewriteSpecifier = &routev3.RedirectAction_PathRedirect{PathRedirect: cmp.Or(r.Path.Value, "/")}
	default:
		if prefix, regex := rewritePath(r.Path, matched); regex != nil {
			action.PathRewriteSpecifier = &routev3.RedirectAction_RegexRewrite{RegexRewrite: regex}
		} else {
			action.PathRewriteSpecifier = &routev3.RedirectAction_PrefixRewrite{PrefixRewrite: prefix}
		}
	}
	return action
}

// keepsStrayPort says that Envoy, given neither a host nor a port, would copy
// a port that the request names into a URL that is meant to have its scheme's.
func keepsStrayPort(r *model.Redirect) bool {
	return r.Host == "" && r.Scheme != "" && r.Port == model.DefaultPort(r.Scheme)
}

// replacePort redirects the requests that name a port. Envoy can replace that
// port but not drop it, so these alone are told the scheme's port in so many words.
func (p *packer) replacePort(host string, r model.Route) *routev3.Route {
	out, action := p.withoutAction(host, r), redirect(r.Redirect, r.Match.Path)
	action.PortRedirect = uint32(r.Redirect.Port)
	out.Action = &routev3.Route_Redirect{Redirect: action}
	out.Match.Headers = append(out.Match.Headers, matchHeader(model.Condition{Name: ":authority", Kind: model.Matches, Value: `.*:\d+`}))
	return out
}

func (p *packer) follow(f *model.Follow) *routev3.InternalRedirectPolicy {
	policy := &routev3.InternalRedirectPolicy{RedirectResponseCodes: f.Statuses, AllowCrossSchemeRedirect: f.ToHTTP || f.ToHTTPS}
	if f.Most > 0 {
		policy.MaxInternalRedirects = wrapperspb.UInt32(f.Most)
	}
	only := func(name string, config proto.Message) {
		policy.Predicates = append(policy.Predicates, &corev3.TypedExtensionConfig{Name: "envoy.internal_redirect_predicates." + name, TypedConfig: p.pack(config)})
	}
	if f.ToHTTP && !f.ToHTTPS {
		only("safe_cross_scheme", &safeschemev3.SafeCrossSchemeConfig{})
	}
	if f.NoRepeats {
		only("previous_routes", &previousroutesv3.PreviousRoutesConfig{})
	}
	return policy
}

// rewritePath returns either what replaces the matched prefix, or a substitution.
func rewritePath(rewrite *model.PathRewrite, matched model.Path) (string, *matcherv3.RegexMatchAndSubstitute) {
	prefix := strings.TrimRight(rewrite.Value, "/")
	switch {
	case !rewrite.Prefix:
		return "", substitute(`^/.*$`, cmp.Or(rewrite.Value, "/"))
	case rewrite.Verbatim:
		return cmp.Or(rewrite.Value, "/"), nil
	case matched.Value == "" || strings.HasSuffix(matched.Value, "/"): // Envoy has matched the slash, which must stay.
		return prefix + "/", nil
	case prefix == "": // What is left may be empty, or start with a slash of its own.
		return "", substitute("^"+regexp.QuoteMeta(matched.Value)+"/*", "/")
	}
	return prefix, nil
}

func substitute(pattern, text string) *matcherv3.RegexMatchAndSubstitute {
	// A backslash would name a group of the pattern.
	return &matcherv3.RegexMatchAndSubstitute{Pattern: &matcherv3.RegexMatcher{Regex: pattern}, Substitution: strings.ReplaceAll(text, `\`, `\\`)}
}
