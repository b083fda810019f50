package httpproxy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
)

// direction is that of the messages whose headers a policy edits.
type direction struct{ field, reason string }

var (
	requestHeaders  = direction{"requestHeadersPolicy", "RequestHeadersPolicyInvalid"}
	responseHeaders = direction{"responseHeadersPolicy", "ResponseHeadersPolicyInvalid"}
)

// headerEdits returns the new Host apart. service is nil for a route's own policy.
func (l *lowering) headerEdits(part string, owner *field.Path, d direction, wish *contourv1.HeadersPolicy, service *contourv1.Service) (_ *model.HeaderEdits, host string) {
	if wish == nil {
		return nil, ""
	}
	at, edits := owner.Child(d.field), &model.HeaderEdits{Remove: wish.Remove}
	variables := []string{"%CONTOUR_NAMESPACE%", l.name.Namespace}
	if service != nil {
		variables = append(variables, "%CONTOUR_SERVICE_NAME%", service.Name, "%CONTOUR_SERVICE_PORT%", strconv.Itoa(int(service.Port)))
	}
	expand := strings.NewReplacer(variables...).Replace
	var names []string
	for i, header := range wish.Set {
		names = append(names, header.Name)
		switch value := expand(header.Value); {
		case !strings.EqualFold(header.Name, "host"):
			edits.Set = append(edits.Set, model.Header{Name: header.Name, Value: value, Variables: true})
		case d == responseHeaders:
			l.fail(part, d.reason, at.Child("set").Index(i), "a response has no Host")
		case strings.Contains(value, "%") && (service != nil || !hostVariable.MatchString(value)):
			l.fail(part, d.reason, at.Child("set").Index(i), "a Host must be a host, or on a route %REQ(Name)%")
		default:
			host = value
		}
	}
	l.distinct(part, d.reason, at.Child("set"), names, strings.ToLower)
	l.distinct(part, d.reason, at.Child("remove"), wish.Remove, strings.ToLower)
	l.check(part, d.reason, at, envoy.CheckRoute(model.Route{Match: everything, Respond: malformed, RequestHeaders: edits}))
	return edits, host
}

// distinct fails on a name that is listed twice.
func (l *lowering) distinct(part, reason string, at *field.Path, names []string, canonical func(string) string) {
	seen := map[string]bool{}
	for i, name := range names {
		if seen[canonical(name)] {
			l.fail(part, reason, at.Index(i), fmt.Sprintf("%q is listed twice", name))
		}
		seen[canonical(name)] = true
	}
}

// cookies returns some rewrites on top of earlier ones.
func (l *lowering) cookies(part string, owner *field.Path, wishes []contourv1.CookieRewritePolicy, earlier []model.CookieRewrite) []model.CookieRewrite {
	if len(wishes) == 0 {
		return nil
	}
	const reason = "CookieRewritePoliciesInvalid"
	at, byName := owner.Child("cookieRewritePolicies"), map[string]model.CookieRewrite{}
	for _, c := range earlier {
		byName[c.Name] = c
	}
	var names []string
	for i, wish := range wishes {
		if wish == (contourv1.CookieRewritePolicy{Name: wish.Name}) {
			l.fail(part, reason, at.Index(i), "it changes no attribute")
		}
		c := byName[wish.Name]
		names, byName[wish.Name] = append(names, wish.Name), model.CookieRewrite{
			Name: wish.Name, SameSite: cmp.Or(wish.SameSite, c.SameSite), Secure: cmp.Or(wish.Secure, c.Secure),
			Path:   cmp.Or(ptr.Deref(wish.PathRewrite, contourv1.CookiePathRewrite{}).Value, c.Path),
			Domain: cmp.Or(ptr.Deref(wish.DomainRewrite, contourv1.CookieDomainRewrite{}).Value, c.Domain),
		}
	}
	l.distinct(part, reason, at, names, strings.Clone)
	return slices.SortedFunc(maps.Values(byName), func(a, b model.CookieRewrite) int { return cmp.Compare(a.Name, b.Name) })
}
