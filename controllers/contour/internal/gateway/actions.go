package gateway

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
)

// defaultRetries is for a retry policy that names no number of attempts.
const defaultRetries = 2

// Whatever else a retry policy names, it covers a connection that fails or breaks.
var retryConditions = []string{"connect-failure", "refused-stream", "reset", "retriable-status-codes"}

// actions returns what a rule does, as routes that have no match but their share. That
// is one, unless a backend has a filter that Envoy can apply only to a whole route.
func (l *lowering) actions(index int, spec *gatewayv1.HTTPRouteRule) (routes []model.Route) {
	field := ruleField(index)
	common := l.filter(filtered{session: l.session(index, spec.SessionPersistence)}, field, spec.Filters)

	var backends []model.Backend
	var each []filtered
	var total, running uint64
	for i, ref := range spec.BackendRefs {
		backend := l.backend(field, i, ref.BackendRef)
		own := l.filter(common, field+".backendRefs["+strconv.Itoa(i)+"]", ref.Filters)
		if backend.Weight > 0 {
			backends, each, total = append(backends, backend), append(each, own), total+uint64(backend.Weight)
		}
	}
	if !slices.ContainsFunc(spec.BackendRefs, hasMoreThanHeaderEdits) || len(backends) == 0 {
		for i := range backends {
			if each[i].request != common.request || each[i].response != common.response {
				backends[i].Edits = &model.BackendEdits{RequestHeaders: each[i].request, ResponseHeaders: each[i].response}
			}
		}
		return []model.Route{l.action(spec, common, backends)}
	}
	for i := range backends {
		route := l.action(spec, each[i], backends[i:i+1])
		if running += uint64(backends[i].Weight); running < total {
			route.Match.Share = max(1, uint32(running*model.Million/total))
		}
		routes = append(routes, route)
	}
	return routes
}

func hasMoreThanHeaderEdits(ref gatewayv1.HTTPBackendRef) bool {
	return slices.ContainsFunc(ref.Filters, func(f gatewayv1.HTTPRouteFilter) bool {
		return f.ResponseHeaderModifier == nil && (f.RequestHeaderModifier == nil || slices.ContainsFunc(f.RequestHeaderModifier.Set, isHost))
	})
}

func (l *lowering) action(spec *gatewayv1.HTTPRouteRule, f filtered, backends []model.Backend) model.Route {
	if f.broken {
		return l.failure()
	}
	route := model.Route{RequestHeaders: f.request, ResponseHeaders: f.response, Redirect: f.redirect}
	if f.cors != nil || f.session != nil || len(f.authorize) > 0 {
		route.Policies = &model.Policies{CORS: f.cors, Session: f.session, Authorize: f.authorize}
	}
	switch {
	case f.redirect != nil:
	case !slices.ContainsFunc(backends, func(b model.Backend) bool { return b.Cluster != l.nowhere() }):
		route.Respond = l.failure().Respond
	default:
		route.Forward = forward(spec, backends)
		if f.extras.Host != "" || f.extras.Path != nil || len(f.extras.Mirrors) > 0 {
			route.Forward.Extras = new(f.extras)
		}
		moveEditsToBackends(&route)
	}
	return route
}

// moveEditsToBackends is for backends whose own edits already have the rule's in them.
func moveEditsToBackends(route *model.Route) {
	backends := route.Forward.Backends
	if !slices.ContainsFunc(backends, func(b model.Backend) bool { return b.Edits != nil }) {
		return
	}
	for i := range backends {
		backends[i].Edits = cmp.Or(backends[i].Edits, &model.BackendEdits{RequestHeaders: route.RequestHeaders, ResponseHeaders: route.ResponseHeaders})
	}
	route.RequestHeaders, route.ResponseHeaders = nil, nil
}

func forward(spec *gatewayv1.HTTPRouteRule, backends []model.Backend) *model.Forward {
	limits := ptr.Deref(spec.Timeouts, gatewayv1.HTTPRouteTimeouts{})
	whole, eachTry := durationOf(limits.Request), durationOf(limits.BackendRequest)
	f := &model.Forward{Backends: backends, Retry: model.RetryConnect}
	if wish := spec.Retry; wish != nil {
		f.Retry = &model.Retry{
			On: retryConditions, Retries: uint32(min(max(ptr.Deref(wish.Attempts, defaultRetries), 0), math.MaxInt32)),
			PerTry: model.Timeout(eachTry), Backoff: durationOf(wish.Backoff),
		}
		for _, code := range wish.Codes {
			f.Retry.Statuses = append(f.Retry.Statuses, uint32(code))
		}
	} else {
		// Envoy's limit for a try ends when the response begins. The schema keeps this one the shorter.
		whole = cmp.Or(eachTry, whole)
	}
	f.Timeout = cmp.Or(model.Timeout(whole), model.NoTimeout)
	return f
}

// durationOf is zero for none. The schema admits only what Go can parse.
func durationOf(text *gatewayv1.Duration) time.Duration {
	duration, _ := time.ParseDuration(string(ptr.Deref(text, "")))
	return duration
}

func (l *lowering) session(index int, wish *gatewayv1.SessionPersistence) *model.Session {
	if wish == nil {
		return nil
	}
	// Rules that share a name would undo each other's sessions.
	own := sha256.Sum256(fmt.Appendf(nil, "%s/%s/%d", l.id.kind, l.id.Name, index))
	s := &model.Session{
		Name:     ptr.Deref(wish.SessionName, "session-"+hex.EncodeToString(own[:6])),
		InHeader: ptr.Deref(wish.Type, "") == gatewayv1.HeaderBasedSessionPersistence, Lifetime: durationOf(wish.AbsoluteTimeout),
	}
	if s.InHeader && s.Lifetime > 0 {
		l.ignored = cmp.Or(l.ignored, status.Faultf(reasonUnsupportedFields, "%s.sessionPersistence.absoluteTimeout: Envoy's sessions by header have no end", ruleField(index)))
	}
	return s
}
