package gateway

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

// defaultPreflightAge is the schema's.
const defaultPreflightAge = 5

// filtered is what some filters do, one after the other.
type filtered struct {
	request, response *model.HeaderEdits
	redirect          *model.Redirect
	extras            model.Extras
	cors              *model.CORS
	authorize         []model.Authorize
	session           *model.Session
	// broken says that one which cannot be applied may be what guards the backend.
	broken bool
}

// filter adds filters to earlier ones, which it leaves as they are.
func (l *lowering) filter(f filtered, owner string, filters []gatewayv1.HTTPRouteFilter) filtered {
	for i, filter := range filters {
		switch field := fmt.Sprintf("%s.filters[%d]", owner, i); {
		case filter.RequestHeaderModifier != nil:
			edits := *filter.RequestHeaderModifier
			if at := slices.IndexFunc(edits.Set, isHost); at >= 0 {
				f.extras.Host, edits.Set = edits.Set[at].Value, slices.DeleteFunc(slices.Clone(edits.Set), isHost)
			}
			f.request = model.InTurn(f.request, headerEdits(edits))
		case filter.ResponseHeaderModifier != nil:
			f.response = model.InTurn(f.response, headerEdits(*filter.ResponseHeaderModifier))
		case filter.RequestRedirect != nil:
			f.redirect = cmp.Or(f.redirect, redirect(filter.RequestRedirect))
		case filter.URLRewrite != nil:
			f.extras.Host = cmp.Or(string(ptr.Deref(filter.URLRewrite.Hostname, "")), f.extras.Host)
			f.extras.Path = cmp.Or(pathRewrite(filter.URLRewrite.Path), f.extras.Path)
		case filter.RequestMirror != nil:
			f.extras.Mirrors = l.withMirror(f.extras.Mirrors, field, filter.RequestMirror)
		case filter.CORS != nil:
			f.cors = cors(filter.CORS)
		case filter.ExternalAuth != nil:
			server, resolved := l.authorize(field, filter.ExternalAuth)
			f.authorize, f.broken = append(slices.Clip(f.authorize), server), f.broken || !resolved
		default:
			f.broken, l.unresolved = true, cmp.Or(l.unresolved, status.Faultf(reasonInvalidKind, "%s: Pennant has no filter of type %s", field, filter.Type))
		}
	}
	return f
}

func isHost(h gatewayv1.HTTPHeader) bool { return strings.EqualFold(string(h.Name), "host") }

func headerEdits(f gatewayv1.HTTPHeaderFilter) *model.HeaderEdits {
	lower := func(headers []gatewayv1.HTTPHeader) (all []model.Header) {
		for _, h := range headers {
			// Of names that differ only by case, the first counts.
			if !slices.ContainsFunc(all, func(seen model.Header) bool { return strings.EqualFold(seen.Name, string(h.Name)) }) {
				all = append(all, model.Header{Name: string(h.Name), Value: h.Value})
			}
		}
		return all
	}
	return &model.HeaderEdits{Set: lower(f.Set), Add: lower(f.Add), Remove: f.Remove}
}

// redirect has a port of zero where that and the scheme are to be the listener's.
func redirect(f *gatewayv1.HTTPRequestRedirectFilter) *model.Redirect {
	r := &model.Redirect{
		Scheme: ptr.Deref(f.Scheme, ""), Host: string(ptr.Deref(f.Hostname, "")), Port: uint16(ptr.Deref(f.Port, 0)),
		Path: pathRewrite(f.Path), Status: ptr.Deref(f.StatusCode, http.StatusFound),
	}
	if f.Scheme != nil {
		r.Port = cmp.Or(r.Port, model.DefaultPort(r.Scheme))
	}
	return r
}

// on returns a route with what its redirect, if any, takes from a listener.
func on(route model.Route, p port) model.Route {
	if route.Redirect == nil || route.Redirect.Scheme != "" {
		return route
	}
	route.Redirect = new(*route.Redirect)
	route.Redirect.Scheme, route.Redirect.Port = "http", cmp.Or(route.Redirect.Port, p.number)
	if p.carrier == overTLS {
		route.Redirect.Scheme = "https"
	}
	return route
}

func pathRewrite(p *gatewayv1.HTTPPathModifier) *model.PathRewrite {
	if p == nil {
		return nil
	}
	return &model.PathRewrite{Prefix: p.ReplacePrefixMatch != nil, Value: ptr.Deref(cmp.Or(p.ReplacePrefixMatch, p.ReplaceFullPath), "")}
}

// withMirror leaves out one that cannot be reached, which harms no request.
func (l *lowering) withMirror(mirrors []model.Mirror, field string, f *gatewayv1.HTTPRequestMirrorFilter) []model.Mirror {
	part, whole := int64(ptr.Deref(f.Percent, 100)), int64(100)
	if f.Fraction != nil {
		part, whole = int64(f.Fraction.Numerator), int64(ptr.Deref(f.Fraction.Denominator, 100))
	}
	cluster, resolved := l.cluster(field+".requestMirror.backendRef", f.BackendRef, l.traffic)
	if !resolved || part <= 0 {
		return mirrors
	}
	mirror := model.Mirror{Cluster: cluster}
	if part < whole {
		mirror.Share = max(1, uint32(part*model.Million/whole))
	}
	return append(slices.Clip(mirrors), mirror)
}

func cors(f *gatewayv1.HTTPCORSFilter) *model.CORS {
	c := &model.CORS{
		Methods: texts(f.AllowMethods), Headers: texts(f.AllowHeaders), Exposed: texts(f.ExposeHeaders),
		Credentials: ptr.Deref(f.AllowCredentials, false), MaxAge: time.Duration(cmp.Or(f.MaxAge, defaultPreflightAge)) * time.Second,
	}
	for _, origin := range texts(f.AllowOrigins) {
		// Browsers write an origin in lower case, and without its scheme's own port.
		origin = strings.ToLower(origin)
		scheme, _, _ := strings.Cut(origin, ":")
		c.Origins = append(c.Origins, strings.TrimSuffix(origin, ":"+strconv.Itoa(int(model.DefaultPort(scheme)))))
	}
	return c
}

func texts[T ~string](typed []T) (all []string) {
	for _, text := range typed {
		all = append(all, string(text))
	}
	return all
}

const authorizeTimeout = model.Timeout(10 * time.Second)

func named(headers []string) (tests []model.Condition) {
	for _, name := range headers {
		tests = append(tests, model.Condition{Value: strings.ToLower(name)})
	}
	return tests
}

func (l *lowering) authorize(field string, f *gatewayv1.HTTPExternalAuthFilter) (a model.Authorize, resolved bool) {
	traffic := routing.HTTP
	if a.GRPC = f.ExternalAuthProtocol == gatewayv1.HTTPRouteExternalAuthGRPCProtocol; a.GRPC {
		traffic, a.Ask = routing.GRPC, named(ptr.Deref(f.GRPCAuthConfig, gatewayv1.GRPCAuthConfig{}).AllowedRequestHeaders)
	} else if wish := f.HTTPAuthConfig; wish != nil {
		a.PathPrefix, a.Ask, a.Copy = strings.TrimSuffix(wish.Path, "/"), named(wish.AllowedRequestHeaders), named(wish.AllowedResponseHeaders)
	}
	a.CopyAll, a.Timeout = len(a.Copy) == 0, authorizeTimeout
	a.Body = model.Body{Max: uint32(ptr.Deref(f.ForwardBody, gatewayv1.ForwardBodyConfig{}).MaxSize), AsBytes: a.GRPC}
	a.Cluster, resolved = l.cluster(field+".externalAuth.backendRef", f.BackendRef, traffic)
	return a, resolved
}
