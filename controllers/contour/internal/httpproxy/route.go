package httpproxy

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

var (
	malformed    = &model.Respond{Status: http.StatusInternalServerError}
	noInclude    = &model.Respond{Status: http.StatusBadGateway}
	noBackend    = &model.Respond{Status: http.StatusServiceUnavailable}
	notServed    = &model.Respond{Status: http.StatusNotFound}
	defaultOn    = []string{"5xx"}
	hostVariable = regexp.MustCompile(`^%REQ\(([\w-]+)\)%$`)
)

// route is a route whose match has yet to get the conditions of includes.
type route struct {
	claims.Route
	owner    frontend.Name
	index    int
	rewrites []contourv1.ReplacePrefix
	size     int // encoded
	// protected says that it asks for checks of its own, even if it is malformed.
	protected bool
	// loose says that its conditions are malformed, and its match only stands in for them.
	loose bool
	// yields says that any other route with the same match comes first.
	yields bool
}

// route returns one route, or those that answer with an error in place of a malformed one.
func (l *lowering) route(index int, wish *contourv1.Route) []route {
	at, before := routesPath.Index(index), l.faults
	matches := l.conditions(inRoute, at.Child("conditions"), wish.Conditions)
	out := route{owner: l.name, index: index, loose: l.faults > before, protected: asksForChecks(wish), Route: claims.Route{
		Field: at.String(), Plain: claims.RedirectToHTTPS,
		Route: model.Route{Source: "httpproxy/" + l.name.String() + "/" + strconv.Itoa(index), Match: within(everything, matches[0])},
	}}
	if wish.PermitInsecure {
		out.Plain = claims.Serve
	}
	l.action(at, wish, &out)
	if l.faults == before {
		var err error
		out.size, err = envoy.MeasureRoute(out.withRewrite(longestRewrite(out.rewrites)))
		if out.Match = matches[0]; l.check(inRoute, routing.ReasonInvalidRoute, at, err) {
			return []route{out}
		}
	}
	standIns, tests := make([]route, len(matches)), sizeOf(model.Match{Headers: matches[0].Headers, Query: matches[0].Query})
	for i, match := range matches {
		standIns[i] = out.answering(malformed)
		standIns[i].Match, standIns[i].size = match, tests+len(match.Path.Value)
	}
	return standIns
}

// answering returns the route with nothing left but its match, and an answer.
func (r route) answering(answer *model.Respond) route {
	r.Route.Route, r.Upstreams, r.rewrites = model.Route{Source: r.Source, Match: r.Match, Respond: answer}, nil, nil
	return r
}

func asksForChecks(wish *contourv1.Route) bool {
	return len(wish.IPAllowFilterPolicy)+len(wish.IPDenyFilterPolicy) > 0 ||
		wish.AuthPolicy != nil && !wish.AuthPolicy.Disabled || wish.JWTVerificationPolicy != nil && wish.JWTVerificationPolicy.Require != ""
}

func (l *lowering) action(at *field.Path, wish *contourv1.Route, out *route) {
	if actions := howMany(len(wish.Services) > 0, wish.RequestRedirectPolicy != nil, wish.DirectResponsePolicy != nil); actions != 1 {
		l.fail(inRoute, "RouteActionCountNotValid", at, fmt.Sprintf("it has %d of services, requestRedirectPolicy and directResponsePolicy, and must have one", actions))
	}
	var host string
	out.RequestHeaders, host = l.headerEdits(inRoute, at, requestHeaders, wish.RequestHeadersPolicy, nil)
	out.ResponseHeaders, _ = l.headerEdits(inRoute, at, responseHeaders, wish.ResponseHeadersPolicy, nil)
	out.Policies = l.routePolicies(at, wish)
	switch {
	case wish.RequestRedirectPolicy != nil:
		out.Redirect = l.redirect(at.Child("requestRedirectPolicy"), wish.RequestRedirectPolicy)
	case wish.DirectResponsePolicy != nil:
		out.Respond = &model.Respond{Status: int(wish.DirectResponsePolicy.StatusCode), Body: wish.DirectResponsePolicy.Body}
	default:
		l.forward(at, wish, host, out)
		return
	}
	for name, isSet := range map[string]bool{
		"enableWebsockets": wish.EnableWebsockets, "timeoutPolicy": wish.TimeoutPolicy != nil, "retryPolicy": wish.RetryPolicy != nil,
		"healthCheckPolicy": wish.HealthCheckPolicy != nil, "loadBalancerPolicy": wish.LoadBalancerPolicy != nil,
		"pathRewritePolicy": wish.PathRewritePolicy != nil, "internalRedirectPolicy": wish.InternalRedirectPolicy != nil,
	} {
		l.ignore(isSet, inRoute, at.Child(name), "the route has no services")
	}
}

func (l *lowering) redirect(at *field.Path, wish *contourv1.HTTPRequestRedirectPolicy) *model.Redirect {
	redirect := &model.Redirect{Scheme: wish.Scheme, Host: wish.Hostname, Port: uint16(wish.Port), Status: cmp.Or(int(wish.StatusCode), http.StatusFound)}
	switch {
	case wish.Path != "" && wish.Prefix != "":
		l.fail(inRoute, "RequestRedirectPolicy", at, "it can have a path or a prefix, but not both")
	case wish.Path != "":
		redirect.Path = &model.PathRewrite{Value: wish.Path}
	case wish.Prefix != "":
		redirect.Path = &model.PathRewrite{Prefix: true, Verbatim: true, Value: wish.Prefix}
	}
	return redirect
}

func (l *lowering) forward(at *field.Path, wish *contourv1.Route, host string, out *route) {
	timeouts, timeoutsAt := ptr.Deref(wish.TimeoutPolicy, contourv1.TimeoutPolicy{}), at.Child("timeoutPolicy")
	forward := &model.Forward{
		Timeout: l.timeout(inRoute, reasonBadTimeout, timeoutsAt.Child("response"), timeouts.Response),
		Retry:   l.retry(at.Child("retryPolicy"), wish.RetryPolicy), WebSocket: wish.EnableWebsockets,
	}
	extras := model.Extras{Host: host, Follow: follow(wish.InternalRedirectPolicy), Idle: l.timeout(inRoute, reasonBadTimeout, timeoutsAt.Child("idle"), timeouts.Idle)}
	if header := hostVariable.FindStringSubmatch(host); header != nil {
		extras.Host, extras.HostFrom = "", header[1]
	}
	shared := sharedSettings{host: extras.Host, cookies: ptr.Deref(out.Policies, model.Policies{}).Cookies, tuning: routing.Tuning{
		Idle: l.timeout(inRoute, reasonBadTimeout, timeoutsAt.Child("idleConnection"), timeouts.IdleConnection),
	}}
	shared.tuning.Balancing.Strategy, extras.Hashes = l.strategy(inRoute, at.Child("loadBalancerPolicy"), wish.LoadBalancerPolicy, true)
	shared.tuning.Balancing.Health = l.httpHealth(at.Child("healthCheckPolicy"), wish.HealthCheckPolicy)
	out.rewrites = l.rewrites(at.Child("pathRewritePolicy"), wish.PathRewritePolicy, out.Match.Path)

	backends := l.backends(at.Child("services"), wish.Services, shared)
	if len(backends.shares) == 0 {
		out.Respond, out.rewrites = noBackend, nil
		return
	}
	forward.Backends, extras.Mirrors, out.Upstreams, out.Forward = backends.shares, backends.mirrors, backends.upstreams, forward
	forward.Extras = unlessEmpty(extras)
}

func (l *lowering) retry(at *field.Path, wish *contourv1.RetryPolicy) *model.Retry {
	if wish == nil {
		return nil
	}
	retry := &model.Retry{Retries: count(cmp.Or(wish.NumRetries, 1)), PerTry: l.timeout(inRoute, reasonBadTimeout, at.Child("perTryTimeout"), wish.PerTryTimeout)}
	for _, condition := range wish.RetryOn {
		retry.On = append(retry.On, string(condition))
	}
	if len(retry.On) == 0 {
		retry.On = defaultOn
	}
	for _, code := range wish.RetriableStatusCodes {
		retry.Statuses = append(retry.Statuses, count(code))
	}
	l.ignore(len(retry.Statuses) > 0 && !slices.Contains(retry.On, "retriable-status-codes"), inRoute, at.Child("retriableStatusCodes"), "retryOn lacks retriable-status-codes")
	return retry
}

func follow(wish *contourv1.HTTPInternalRedirectPolicy) *model.Follow {
	if wish == nil {
		return nil
	}
	f := &model.Follow{Most: count(wish.MaxInternalRedirects), NoRepeats: wish.DenyRepeatedRouteRedirect, ToHTTPS: wish.AllowCrossSchemeRedirect == "Always"}
	f.ToHTTP = f.ToHTTPS || wish.AllowCrossSchemeRedirect == "SafeOnly"
	for _, code := range slices.Compact(slices.Sorted(slices.Values(wish.RedirectResponseCodes))) {
		f.Statuses = append(f.Statuses, uint32(code))
	}
	return f
}
